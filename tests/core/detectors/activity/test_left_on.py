import pytest
from homeassistant.helpers import entity_registry as er

from tests.core.detectors.verbs import briefing, pulse, told
from tests.home import opens

DOOR, LAMP = "binary_sensor.door", "light.lamp"


async def leave_open(home, entity_id, state="on", at="12:00", **span):
    await home.wait_until(at)
    await home.set(entity_id, state)
    await home.wait(**span)


async def label(home, entity_id, name):
    er.async_get(home.hass).async_update_entity(entity_id, labels={name})
    await home.wait(seconds=5)


@pytest.mark.parametrize(
    ("entity_id", "device_class", "states", "text"),
    [
        (DOOR, "door", ("on", "off"), "Door has been open for 20 min. It usually shuts within 30 s."),
        ("cover.car", "garage", ("open", "closed"), "Car has been open for 20 min. It usually shuts within 30 s."),
        (
            "lock.porch",
            None,
            ("unlocked", "locked"),
            "Porch has been unlocked for 20 min. It is usually locked again within 30 s.",
        ),
        ("valve.hose", "water", ("open", "closed"), "Hose has been open for 45 min. It usually shuts within 30 s."),
        (
            "sensor.water",
            "volume_flow_rate",
            ("6.5", "0"),
            "Water has shown a flow without a break for 45 min. It usually stops within 30 s.",
        ),
    ],
)
async def test_what_cannot_wait_is_told_after_the_last_heartbeat(home, entity_id, device_class, states, text):
    await home.add(entity_id, states[1], device_class)
    await home.live(days=5, routine=opens(entity_id, times_a_day=3, seconds=30, states=states))
    await leave_open(home, entity_id, states[0], at="22:05", hours=1)
    assert told(home) == [text]


async def test_the_second_fridge_door_of_the_month_is_told_like_the_first(home):
    await home.add(DOOR, "off", "opening")
    for number in (1, 2, 3):
        await home.live(days=5, routine=opens(DOOR, times_a_day=3))
        await leave_open(home, DOOR, minutes=25)
        assert told(home)[number - 1 :] == ["Door has been open for 20 min. It usually shuts within 10 s."]
        await home.wait(hours=2)
        await home.set(DOOR, "off")


async def test_an_appliance_on_far_longer_than_ever_is_told(home):
    await home.add("switch.fountain", "off")
    await home.live(days=6, routine=opens("switch.fountain", at=["22:00"], seconds=1200))
    await leave_open(home, "switch.fountain", at="22:10", hours=10)
    assert told(home) == [briefing("Fountain has been on since 22:10. It is usually off again within 20 min.")]


async def test_a_window_open_overnight_waits_for_the_morning(home):
    await home.add("binary_sensor.window", "off", "window")
    await home.live(days=6, routine=opens("binary_sensor.window", at=["10:00"], seconds=1800))
    await leave_open(home, "binary_sensor.window", at="21:00", hours=10)
    assert told(home) == []
    await home.wait(hours=2)
    assert told(home) == [briefing("Window has been open since 21:00. It usually shuts within 30 min.")]


async def test_a_label_guards_a_door_that_the_guess_would_not(home):
    await home.add(DOOR, "off", "door", integration="zigbee")
    await label(home, DOOR, "permear_guarded")
    await home.live(days=5, routine=opens(DOOR, at=["10:00"], seconds=1200))
    await leave_open(home, DOOR, at="22:05", hours=1)
    assert told(home) == ["Door has been open for 40 min. It usually shuts within 20 min."]


async def test_a_label_unguards_a_cupboard(home):
    await home.add(DOOR, "off", "door", integration="zigbee")
    await label(home, DOOR, "permear_unguarded")
    await home.live(days=8, routine=opens(DOOR, times_a_day=3))
    await leave_open(home, DOOR, at="03:00", hours=2)
    assert told(home) == []


async def test_lights_are_told_together_once_the_home_has_been_empty_for_two_hours(home):
    await home.add("person.sam", "home")
    await home.add(LAMP, "on")
    await home.add("light.desk", "on")
    await leave_open(home, "person.sam", "not_home", at="09:30", minutes=110)
    assert told(home) == []
    await home.wait(hours=1)
    [message] = told(home)
    assert "Lamp is still on, and nobody has been home since 09:30." in message
    assert "Desk is still on" in message


async def test_silent_on_a_light_while_someone_is_home(home):
    await home.add("person.sam", "home")
    await home.add(LAMP, "off")
    await home.live(days=5, routine=opens(LAMP, at=["19:00"], seconds=600))
    await leave_open(home, LAMP, days=1)
    assert told(home) == []


async def test_silent_on_a_door_that_often_stands_open(home):
    await home.add(DOOR, "off", "door")
    await home.live(days=5, routine=opens(DOOR, at=["09:00"], seconds=4 * 3600))
    await home.wait_until("09:00")
    await pulse(home, DOOR, seconds=7 * 3600)
    await home.wait(days=1)
    assert told(home) == []


async def test_silent_on_a_mains_valve_that_is_always_open(home):
    await home.add("valve.mains", "open", "water")
    await home.live(days=6)
    assert told(home) == []


async def test_one_long_opening_does_not_unguard_a_door(home):
    await home.add(DOOR, "off", "opening")
    await home.live(days=8, routine=opens(DOOR, times_a_day=3))
    await pulse(home, DOOR, seconds=19 * 60)
    await home.live(days=1, routine=opens(DOOR, times_a_day=3))
    await leave_open(home, DOOR, minutes=25)
    assert told(home) == ["Door has been open for 20 min. It usually shuts within 10 s."]


async def test_a_few_short_airings_do_not_guard_a_window(home):
    await home.add(DOOR, "off", "window")
    for _ in range(4):
        await home.live(days=2)
        await pulse(home, DOOR, seconds=300)
    before = told(home)
    await leave_open(home, DOOR, hours=2)
    assert told(home) == before
