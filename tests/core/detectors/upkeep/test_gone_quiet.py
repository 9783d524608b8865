from tests.core.detectors.verbs import briefing, pulse, told
from tests.home import opens, reads

ROOM = "sensor.study"
DAILY = reads(ROOM, 19, 22, hours_apart=4)


async def a_room(home, routine=DAILY):
    await home.add(ROOM, 20, "temperature", unit="°C")
    await home.live(days=7, routine=routine)


async def test_a_dependable_sensor_that_is_unavailable_is_briefed_once(home):
    await a_room(home)
    await home.set(ROOM, "unavailable")
    await home.live(days=3)
    assert told(home) == [briefing("Study has been unreachable since 00:10.")]


async def test_a_frozen_sensor_is_briefed_once(home):
    await a_room(home)
    await home.live(days=4)
    text = "Study has read 20 °C since Sunday. It usually changes through the day, so it may be stuck."
    assert told(home) == [briefing(text)]


async def test_a_smoke_alarm_that_has_gone_does_not_wait_for_the_briefing(home):
    await home.add("binary_sensor.hall_smoke", "off", "smoke")
    await home.wait_until("09:00")
    await home.set("binary_sensor.hall_smoke", "unavailable")
    await home.wait(hours=7)
    assert told(home) == ["Hall smoke has been unreachable since 09:00."]


async def test_silent_on_one_that_is_always_flat(home):
    await a_room(home, routine=())
    await home.live(days=4)
    assert told(home) == []


async def test_silent_on_one_that_is_off_every_night(home):
    await home.add("sensor.inverter", 0, "power", unit="W")
    by_day = opens("sensor.inverter", at=["09:00"], seconds=8 * 3600, states=("900", "unavailable"))
    await home.live(days=10, routine=by_day)
    assert told(home) == []


async def test_silent_on_a_restart_blip(home):
    await a_room(home)
    await home.wait_until("07:59")
    await pulse(home, ROOM, seconds=120, states=("unavailable", 20))
    await home.live(days=2, routine=DAILY)
    assert told(home) == []


async def test_silent_on_a_hygrometer_in_fog(home):
    await home.add("sensor.garden", 80, "humidity", unit="%")
    await home.live(days=7, routine=reads("sensor.garden", 70, 98, hours_apart=4))
    await home.set("sensor.garden", 99.9)
    await home.live(days=3)
    assert told(home) == []
