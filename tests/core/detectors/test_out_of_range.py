from tests.home import opens, reads

from .verbs import expose, mode, pulse, told

ROOM, FREEZER, BATH, POWER = "sensor.study", "sensor.freezer", "sensor.bath", "sensor.mains"


async def hold(home, entity_id, value, at="10:10", **span):
    await home.wait_until(at)
    await home.set(entity_id, value)
    await home.wait(**span)


async def a_room(home):
    await home.add(ROOM, 20, "temperature", unit="°C")
    await home.live(days=10, routine=reads(ROOM, 19, 22, hours_apart=4))


async def test_a_cold_room_is_told_once_and_edited_when_warm(home):
    await a_room(home)
    await hold(home, ROOM, 12, hours=5)
    assert told(home) == ["Study is at 12 °C, and has been low for 110 min. It usually stays between 19 and 22 °C."]
    await home.set(ROOM, 20)
    assert told(home) == ["Study was low for 5 h. It was back to normal at 15:10."]


async def test_a_warming_freezer_is_told_in_the_night(home):
    await home.add(FREEZER, 0, "temperature", unit="°F")
    await home.live(days=10, routine=reads(FREEZER, -2, 2, hours_apart=4))
    await hold(home, FREEZER, 20, at="01:00", minutes=61)
    assert told(home) == ["Freezer is at 20 °F, and has been high for 60 min. It usually stays between -2 and 2 °F."]


async def test_a_usual_level_held_for_an_unusual_time_is_told(home):
    await home.add(POWER, 0.2, "power", unit="kW")
    await home.live(days=10, routine=opens(POWER, at=["18:00"], seconds=5400, states=("3.0", "0.2")))
    await hold(home, POWER, 3, hours=3)
    assert told(home) == []
    await home.wait(hours=2)
    assert told(home) == [
        "Mains is at 3 kW, and has been high since 10:10. It does not usually stay above 0.2 kW for that long."
    ]


async def test_three_sensors_in_one_cold_room_are_one_message(home):
    sensors = [f"sensor.{name}" for name in ("wall", "desk", "shelf")]
    for sensor in sensors:
        await home.add(sensor, 20, "temperature", unit="°C")
    await home.live(days=10, routine=[row for sensor in sensors for row in reads(sensor, 19, 22, hours_apart=4)])
    await home.wait_until("10:10")
    for sensor in sensors:
        await home.set(sensor, 12)
        await home.wait(minutes=50)
    await home.wait(hours=3)
    [message] = told(home)
    assert [line.partition(" is at 12 °C")[0] for line in message.splitlines()] == ["Wall", "Desk", "Shelf"]


async def test_a_holiday_does_not_become_the_norm(home):
    await a_room(home)
    await mode(home, "away", on=True)
    await home.live(days=8, routine=reads(ROOM, 11, 13, hours_apart=4))
    await mode(home, "away", on=False)
    await home.live(days=1, routine=reads(ROOM, 19, 22, hours_apart=4))
    await hold(home, ROOM, 12, hours=2)
    assert told(home)[-1].endswith("It usually stays between 19 and 22 °C.")


async def test_silent_on_the_seasons(home):
    await home.add(ROOM, 17, "temperature", unit="°C")
    for week in range(5):
        await home.live(days=5, routine=reads(ROOM, 16 + 1.5 * week, 19 + 1.5 * week, hours_apart=6))
    assert told(home) == []


async def test_silent_on_a_shower(home):
    await home.add(BATH, 50, "humidity", unit="%")
    await home.live(days=10, routine=reads(BATH, 45, 55, hours_apart=4))
    await home.wait_until("10:10")
    await pulse(home, BATH, seconds=45 * 60, states=(95, 55))
    await home.wait(hours=2)
    assert told(home) == []


async def test_silent_on_a_compressor_and_its_defrost(home):
    await home.add(FREEZER, -20, "temperature", unit="°C")
    await home.live(days=8, routine=opens(FREEZER, times_a_day=6, seconds=1200, states=("-16", "-21")))
    await home.wait_until("10:10")
    await pulse(home, FREEZER, seconds=40 * 60, states=(-6, -21))
    await home.wait(hours=2)
    assert told(home) == []


async def test_silent_on_a_rising_total_that_does_not_say_it_is_one(home):
    expose(home, "sensor.counter")
    await home.add("sensor.counter", 0, unit="pulses")
    for day in range(12):
        await home.live(days=1, routine=[(h * 3600, "sensor.counter", str(30 * 2**day + h)) for h in (6, 12, 18)])
    assert told(home) == []


async def test_silent_on_a_glitch_of_one_sample(home):
    await a_room(home)
    await home.wait_until("10:55")
    await pulse(home, ROOM, seconds=600, states=(85, 21))
    await home.wait(hours=3)
    assert told(home) == []


async def test_silent_on_a_frost_out_of_doors(home):
    await home.add("sensor.garden", 5, "temperature", unit="°C")
    for low in (2, 4, 1, 3, 5, 2, 4, 6, 3, 1, -6):
        await home.live(days=1, routine=reads("sensor.garden", low, low + 4, hours_apart=4))
    assert told(home) == []


async def test_while_away_a_cool_room_is_no_news_but_a_freezing_one_is(home):
    await a_room(home)
    await mode(home, "away", on=True)
    await hold(home, ROOM, 13, hours=4)
    assert told(home) == []
    await home.set(ROOM, 5)
    await home.wait(hours=2)
    [message] = told(home)
    assert message.startswith("Study is at 5 °C")


async def test_a_night_that_passed_untold_is_not_the_start_of_a_later_episode(home):
    await a_room(home)
    await hold(home, ROOM, 26, at="22:30", hours=2)
    await home.set(ROOM, 23)
    await home.live(days=4, routine=reads(ROOM, 22.5, 23.5, hours_apart=4))
    await hold(home, ROOM, 30, hours=2)
    [message] = told(home)
    assert message.startswith("Study is at 30 °C, and has been high for 110 min.")
