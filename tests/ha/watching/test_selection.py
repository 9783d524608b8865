import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import EntityCategory
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from tests.home import Holding

SMOKE, SIGNAL, DOOR = "binary_sensor.smoke", "sensor.signal", "binary_sensor.door"
NEEDED = {
    "light.lamp": None,
    "binary_sensor.smoke": "smoke",
    "binary_sensor.gas": "gas",
    "binary_sensor.co": "carbon_monoxide",
    "binary_sensor.leak": "moisture",
    "binary_sensor.occupancy": "occupancy",
    "binary_sensor.battery": "battery",
    "lock.door": None,
    "alarm_control_panel.house": None,
    "valve.mains": "water",
    "person.resident": None,
    "event.bell": "doorbell",
    "event.remote": "button",
    "sensor.battery": "battery",
    "sensor.temperature": "temperature",
    "sensor.humidity": "humidity",
    "sensor.dust": "pm25",
    "sensor.power": "power",
    "sensor.flow": "volume_flow_rate",
}
NOT_NEEDED = {SIGNAL: "signal_strength", "sensor.energy": "energy", "update.firmware": None, "number.delay": None}


async def watched(home, *entity_ids):
    await home.wait(seconds=2)  # changes to the registries are taken together
    return [entity_id for entity_id in entity_ids if (await home.call("explain", entity_id=entity_id))["watched"]]


async def test_what_assist_exposes_and_what_a_home_needs_is_watched(home):
    for entity_id, device_class in (NEEDED | NOT_NEEDED).items():
        await home.add(entity_id, "unknown", device_class, integration="test")
    assert await watched(home, *NEEDED, *NOT_NEEDED) == list(NEEDED)


async def test_a_devices_own_temperature_is_not_watched_but_its_battery_is(bare_home):
    for kind in ("temperature", "battery"):
        await bare_home.add(f"sensor.{kind}", 50, kind, device="plug")
        er.async_get(bare_home.hass).async_update_entity(f"sensor.{kind}", entity_category=EntityCategory.DIAGNOSTIC)
    await bare_home.install()
    assert await watched(bare_home, "sensor.temperature", "sensor.battery") == ["sensor.battery"]


async def test_exposing_to_assist_is_followed_but_a_hazard_stays_watched(home):
    await home.add(SIGNAL, -60, "signal_strength", integration="test")
    await home.add(SMOKE, "off", "smoke", integration="test")
    for exposed, expected in ((True, [SIGNAL, SMOKE]), (False, [SMOKE])):
        for entity_id in (SIGNAL, SMOKE):
            async_expose_entity(home.hass, "conversation", entity_id, exposed)
        assert await watched(home, SIGNAL, SMOKE) == expected


async def test_its_own_entities_are_never_watched(home):
    own = [entry.entity_id for entry in er.async_entries_for_config_entry(er.async_get(home.hass), home.entry.entry_id)]
    assert "switch.permear_away_mode" in own
    await home.configure(include_entities=own)
    assert await watched(home, *own) == []


@pytest.mark.parametrize(
    ("what", "holder"),
    [("entities", None), ("areas", None), ("labels", "entity"), ("labels", "device"), ("labels", "area")],
)
async def test_options_include_and_exclude(home, what, holder):
    hass = home.hass
    for entity_id, device_class in ((SIGNAL, "signal_strength"), (SMOKE, "smoke"), (DOOR, "door")):
        name = entity_id.partition(".")[2]
        await home.add(entity_id, "off", device_class, area=name)
        match holder:
            case "entity":
                er.async_get(hass).async_update_entity(entity_id, labels={name})
            case "device":
                dr.async_get(hass).async_update_device(er.async_get(hass).async_get(entity_id).device_id, labels={name})
            case "area":
                ar.async_get(hass).async_update(name, labels={name})
    wanted, *unwanted = (SIGNAL, SMOKE, DOOR) if what == "entities" else ("signal", "smoke", "door")
    await home.configure(**{f"include_{what}": [wanted], f"exclude_{what}": unwanted})
    await home.set(SMOKE, "on")
    is_named = what == "entities"  # only that excludes a hazard sensor
    assert await watched(home, SIGNAL, SMOKE, DOOR) == ([SIGNAL] if is_named else [SIGNAL, SMOKE])
    assert len(home.messages) == (not is_named)


@pytest.mark.parametrize("running", [True, False])
async def test_an_entity_stays_included_or_excluded_when_it_is_renamed(home, running):
    await home.add(SMOKE, "on", "smoke", area="Shed")
    await home.add(SIGNAL, "-60", "signal_strength", area="Shed")
    await home.configure(exclude_entities=[SMOKE], include_entities=[SIGNAL])
    home.chat.messages.clear()
    if not running:
        await home.stop()
    await home.rename(SMOKE, "binary_sensor.barbecue")
    await home.rename(SIGNAL, "sensor.reception")
    if not running:
        await home.start()
    for _ in range(2):
        assert await watched(home, "binary_sensor.barbecue", "sensor.reception") == ["sensor.reception"]
        await home.restart()
    assert home.messages == []


async def test_an_exclusion_follows_its_sensor_when_two_swap_ids_while_stopped(home):
    other = "binary_sensor.other"
    for entity_id in (SMOKE, other):
        await home.add(entity_id, "off", "smoke", area="Shed")
    await home.configure(exclude_entities=[SMOKE])
    await home.stop()
    for old, new in ((SMOKE, "binary_sensor.spare"), (other, SMOKE), ("binary_sensor.spare", other)):
        await home.rename(old, new)
    await home.start()
    assert await watched(home, SMOKE, other) == [SMOKE]


async def test_what_vanishes_is_no_longer_watched_but_the_loss_of_a_hazard_sensor_is_told(home):
    def count():
        return home.hass.states.get("sensor.permear_health").attributes["watched"]

    await home.add(SMOKE, "off", "smoke")
    for number in range(300):
        home.hass.states.async_set(f"light.passing_{number}", "on")
    await home.wait(minutes=5)
    assert count() == 301
    for entity_id in home.hass.states.async_entity_ids(("light", "binary_sensor")):
        home.hass.states.async_remove(entity_id)
    await home.wait(minutes=5)
    assert count() == 1
    await home.live(days=3)
    await home.wait(minutes=5)
    assert (count(), home.messages) == (0, [Holding("Smoke has been unreachable")])
    assert len(home.coordinator.engine.state.habits) <= 1


async def test_a_named_entity_beats_its_area_and_moving_one_is_followed(home):
    for entity_id in ("light.a", "light.b", "light.c"):
        await home.add(entity_id, "off", area="Shed")
    await home.configure(exclude_areas=["shed"], include_entities=["light.a"])
    er.async_get(home.hass).async_update_entity("light.c", area_id=None)
    assert await watched(home, "light.a", "light.b", "light.c") == ["light.a", "light.c"]


@pytest.mark.skipif(not hasattr(dr, "ChildDeviceEntry"), reason="this Home Assistant has no child devices")
async def test_a_part_of_a_device_is_in_that_devices_area(home):
    devices, entities = dr.async_get(home.hass), er.async_get(home.hass)
    for entity_id in ("light.a", "light.b"):
        await home.add(entity_id, "off", device="strip")
    entry = entities.async_get("light.a")
    outlet = devices.async_get_or_create_child(
        config_entry_id=entry.config_entry_id, identifiers={("test", "outlet")}, parent_device_id=entry.device_id
    )
    entities.async_update_entity("light.a", device_id=outlet.id)
    devices.async_update_device(entry.device_id, area_id=ar.async_get(home.hass).async_create("Shed").id)
    assert await watched(home, "light.a", "light.b") == ["light.a", "light.b"]
    await home.configure(exclude_areas=["shed"])
    assert await watched(home, "light.a", "light.b") == []


async def test_a_hazard_that_appears_already_on_is_told(home):
    await home.add(SMOKE, "on", "smoke")
    assert home.messages == ["Smoke! Smoke went off at 00:10."]


async def test_a_sensor_that_is_given_a_hazard_class_is_one_from_then_on(home):
    await home.add(SMOKE, "off")
    await home.set(SMOKE, "on")
    await home.add(SMOKE, "off", "smoke")
    assert home.messages == []
    await home.set(SMOKE, "on")
    assert home.messages == ["Smoke! Smoke went off at 00:10."]


async def test_a_door_that_is_shown_as_a_leak_sensor_is_one_from_then_on(home):
    await home.add("binary_sensor.probe", "off", "door")
    await home.wait(minutes=5)
    await home.add("binary_sensor.probe", "off", "moisture")
    await home.set("binary_sensor.probe", "on")
    assert home.messages == ["Leak! Probe turned wet at 00:15."]


async def test_a_deleted_entity_is_no_longer_watched(home):
    await home.add(SMOKE, "off", "smoke", integration="test")
    er.async_get(home.hass).async_remove(SMOKE)
    home.hass.states.async_remove(SMOKE)
    assert await watched(home, SMOKE) == []
