"""What happens around the times when an entity says nothing, or changes what it is."""

from tests.core.detectors.verbs import told
from tests.home import Holding

SMOKE, DOOR = "binary_sensor.smoke", "binary_sensor.door"


async def test_an_alarm_that_had_never_reported_went_off_now(home):
    await home.add(SMOKE, "unknown", "smoke")
    await home.live(days=2)
    await home.wait_until("09:00")
    await home.set(SMOKE, "on")
    assert told(home) == ["Smoke! Smoke went off at 09:00."]


async def test_a_door_that_has_not_reported_since_a_restart_is_told_when_it_opens(home):
    await home.add("person.sam", "not_home")
    await home.add(DOOR, "off", "door")
    await home.stop()
    await home.set(DOOR, "unknown")
    await home.start()
    await home.wait_until("14:00")
    await home.set(DOOR, "on")
    await home.wait(minutes=10)
    assert told(home) == ["Door opened at 14:00, while everyone was out."]


async def test_what_was_found_under_another_class_is_not_told(home):
    await home.add("person.sam", "home")
    await home.add("binary_sensor.cell", "on", "battery")
    await home.wait(hours=2)
    await home.add("binary_sensor.cell", "off", "motion")
    await home.wait_until("08:01")
    assert told(home) == []


async def test_sensors_that_go_together_are_one_item_with_no_integration_to_name(home):
    sensors = [f"binary_sensor.node_{number}" for number in range(30)]
    for sensor in sensors:
        await home.add(sensor, "off", "motion")
    await home.live(days=4)
    for sensor in sensors[:12]:
        await home.set(sensor, "unavailable")
    await home.live(days=3)
    assert told(home) == [Holding("The same goes for 7 more.")]


async def test_smoke_alarms_that_go_together_are_one_message(home):
    for number in range(4):
        await home.add(f"light.lamp_{number}", "off")
    alarms = [f"{SMOKE}_{number}" for number in range(3)]
    for state in ("off", "unavailable"):
        for alarm in alarms:
            await home.add(alarm, state, "smoke")
    await home.wait_until("12:00")
    [message] = told(home)
    assert message.count("has been unreachable") == 3


async def test_going_blind_on_the_first_day_is_told_within_hours(home):
    await home.wait_until("09:00")
    for state in ("off", "unavailable"):
        for number in range(3):
            await home.add(f"{DOOR}_{number}", state, "door", integration="zigbee")
            await home.add(f"light.lamp_{number}", state, integration="zigbee")
    await home.wait(hours=3)
    assert home.health == "reduced_perception"
    assert told(home) == ["zigbee has been unreachable since 09:00. I cannot see 6 of its sensors and controls."]


async def test_a_home_that_is_still_blind_is_not_said_to_be_back(home):
    doors = [f"{DOOR}_{number}" for number in range(7)]
    for door in doors:
        await home.add(door, "off", "door", integration="zigbee")
    await home.live(days=3)
    await home.wait_until("09:00")
    for some in (doors[:4], doors[4:]):
        for door in some:
            await home.set(door, "unavailable")
        await home.wait(hours=4)
    assert told(home) == [Holding("Most of what I watch has been unreachable")]


async def test_an_outage_is_not_over_because_its_entities_have_yet_to_load(home):
    doors = [f"{DOOR}_{number}" for number in range(6)]
    for door in doors:
        await home.add(door, "off", "door", integration="zigbee")
    await home.live(days=3)
    for door in doors:
        await home.set(door, "unavailable")
    await home.wait_until("11:59")
    await home.stop()
    for door in doors:
        home.hass.states.async_remove(door)
    await home.start()
    await home.wait(minutes=2)
    for door in doors:
        await home.set(door, "unavailable")
    await home.wait(hours=3)
    assert told(home) == [Holding("zigbee has been unreachable")]
