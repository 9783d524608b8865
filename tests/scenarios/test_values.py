"""Who is at home, and what a number means."""

from datetime import timedelta

import pytest
from homeassistant.components.sensor.const import UNIT_CONVERTERS

from tests.core.detectors.verbs import pulse
from tests.home import Holding
from tests.scenarios.faults.conftest import rules_of

DOOR, PERSON, SENSOR = "binary_sensor.back_door", "person.resident", "sensor.probe"
HERE = {"latitude": 52.0, "longitude": 13.0}


@pytest.mark.parametrize(
    ("zone", "attributes", "is_an_entry"),
    [
        ("Garden", {"in_zones": ["zone.garden", "zone.home"]}, False),
        ("Garden", {}, False),
        ("Unlisted", HERE, False),
        ("Town", {}, True),
        ("Work", {"in_zones": ["zone.work"]}, True),
    ],
)
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_resident_in_a_zone_inside_home_is_at_home(home, zone, attributes, is_an_entry, restarts):
    for name, radius in (("Home", 100), ("Garden", 20), ("Town", 5000)):
        home.hass.states.async_set(f"zone.{name.lower()}", "0", HERE | {"radius": radius, "friendly_name": name})
    await home.add(DOOR, "off", "door")
    home.hass.states.async_set(PERSON, "home")
    await home.wait(minutes=1)
    home.hass.states.async_set(PERSON, zone, attributes)
    if restarts:
        await home.restart()
    await home.wait(hours=1)
    await pulse(home, DOOR)
    await home.wait(minutes=10)
    assert home.messages == [Holding("while everyone was out")] * is_an_entry


async def test_leaving_home_within_one_zone_is_noticed(home):
    await home.add(DOOR, "off", "door")
    for zones in (["zone.home", "zone.street"], ["zone.street"]):
        home.hass.states.async_set(PERSON, "Street", {"in_zones": zones})
        await home.tick(home.now + timedelta(hours=1))
    await pulse(home, DOOR)
    await home.wait(minutes=10)
    assert home.messages == [Holding("while everyone was out")]


def needs(device_class):
    return pytest.mark.skipif(device_class not in UNIT_CONVERTERS, reason="Home Assistant does not convert it yet")


@pytest.mark.parametrize(
    ("device_class", "old", "new", "before", "after"),
    [
        pytest.param("ozone", "ppb", "μg/m³", {"above": 100}, {"above": 199.5}, marks=needs("ozone")),
        pytest.param("temperature_delta", "°F", "°C", {"above": 9}, {"above": 5}, marks=needs("temperature_delta")),
        ("energy_distance", "mi/kWh", "kWh/100km", {"below": 3}, {"above": 20.71}),
    ],
)
async def test_a_limit_is_converted_as_its_kind_of_sensor_asks(home, device_class, old, new, before, after):
    await home.add(SENSOR, 4, device_class, unit=old)
    await home.call("add_rule", kind="watch", entity_id=SENSOR, **before)
    await home.add(SENSOR, 1, device_class, unit=new)
    [rule] = await rules_of(home)
    assert {key: rule[key] for key in rule.keys() - {"kind", "entity_id"}} == pytest.approx(after, rel=0.01)


@needs("temperature_delta")
async def test_a_spoken_difference_is_no_temperature(home):
    await home.add(SENSOR, 1, "temperature_delta", unit="°C")
    assert await home.say("Tell me if the probe goes above 9 °F") == "I will tell you when Probe goes above 5 °C."


@pytest.mark.parametrize(
    ("device_class", "old", "new", "limit"), [("energy_distance", "mi/kWh", "kWh/100km", 0), (None, "ppb", "μg/m³", 9)]
)
async def test_a_limit_that_cannot_be_converted_raises_a_repair_until_it_is_taught_again(
    home, device_class, old, new, limit
):
    await home.add(SENSOR, -1, device_class, unit=old)
    await home.call("add_rule", kind="watch", entity_id=SENSOR, above=limit)
    await home.add(SENSOR, -1, device_class, unit=new)
    await home.wait(minutes=4)
    assert home.repairs["unit_changed"].translation_placeholders == {"sensors": "Probe"}
    await home.call("add_rule", kind="watch", entity_id=SENSOR, above=20)
    assert home.repairs == {}


async def test_a_limit_that_replaces_another_says_so_in_the_actions_response(home):
    await home.add(SENSOR, 1, "power", unit="kW")
    await home.call("add_rule", kind="watch", entity_id=SENSOR, above=3)
    response = await home.call("add_rule", kind="watch", entity_id=SENSOR, above=5)
    assert [rule["above"] for rule in response["replaced"]] == [3]


@pytest.mark.parametrize("gap", ["removed", "stopped"])
async def test_a_limit_on_a_total_follows_a_unit_that_changed_out_of_sight(home, gap):
    await home.add(SENSOR, 1, "energy", unit="kWh")
    await home.call("add_rule", kind="watch", entity_id=SENSOR, above=5)
    if gap == "stopped":
        await home.stop()
    home.hass.states.async_remove(SENSOR)
    await home.add(SENSOR, 1000, "energy", unit="Wh")
    if gap == "stopped":
        await home.start()
    await home.wait(minutes=5)
    assert ([rule["above"] for rule in await rules_of(home)], home.messages) == ([5000], [])


async def test_the_other_sign_for_micro_is_no_new_unit(home):
    await home.add(SENSOR, 1, "pm25", unit="\u00b5g/m³")
    await home.call("add_rule", kind="watch", entity_id=SENSOR, above=50)
    await home.add(SENSOR, 1, "pm25", unit="\u03bcg/m³")
    await home.wait(minutes=4)
    assert not home.repairs
