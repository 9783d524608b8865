"""The roles that integrations are known to give, and that the tables match Home Assistant's source."""

import json
from pathlib import Path

import homeassistant
import pytest
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION

from custom_components.permear.core.roles import integrations
from custom_components.permear.core.roles.registry import registered_role
from custom_components.permear.core.roles.role import Role

COMPONENTS = Path(homeassistant.__file__).parent / "components"
PLATFORMS = set(integrations.BY_PLATFORM) | {
    platform
    for table in (
        integrations.HARMLESS_CLASSES,
        integrations.HARMLESS_KEYS,
        integrations.BY_KEY,
        integrations.WITHOUT_KEY,
        integrations.BY_CLASS,
    )
    for platform, _ in table
}
KEYS = set(integrations.BY_KEY) | {(platform, name.partition(".")[2]) for platform, name in integrations.HARMLESS_KEYS}
VERSION = (MAJOR_VERSION, MINOR_VERSION)
KEYS_OF_2026_12 = {("midea", "keep_warm")}

reads_the_source = pytest.mark.skipif(VERSION < (2026, 10), reason="The tables name what older versions lack")


@pytest.mark.parametrize(
    ("platform", "device_class", "key", "role"),
    [
        ("matter", "moisture", "rain", Role.OUTDOORS),
        ("homematicip_cloud", "moisture", "raining", Role.OUTDOORS),
        ("rachio", "moisture", "rain", Role.OUTDOORS),
        ("nina", "safety", None, Role.WARNING_FEED),
        ("irm_kmi", "safety", "warning", Role.WARNING_FEED),
        ("synology_dsm", "safety", "status", Role.EQUIPMENT),
        ("romy", "moisture", "water_tank_present", Role.EQUIPMENT),
        ("midea", "heat", "keep_warm", Role.EQUIPMENT),
        ("opentherm_gw", "heat", "flame", Role.HEATING),
        ("overkiz", "heat", None, Role.HEATING),
        ("tessie", "heat", "climate_state_battery_heater", Role.VEHICLE),
    ],
)
def test_what_is_no_hazard_has_a_role(platform, device_class, key, role):
    assert registered_role(platform, "binary_sensor", device_class, key) is role


@pytest.mark.parametrize(
    ("platform", "device_class", "key"),
    [
        ("matter", "moisture", "water_leak"),
        ("matter", "cold", "water_freeze"),
        ("homee", "moisture", "flood"),
        ("homematicip_cloud", "moisture", None),
        ("homematicip_cloud", "safety", "water_alarm"),
        ("ecowitt", "moisture", None),  # rain and leak look the same
        ("overkiz", "moisture", None),
        ("tuya", "safety", "carbon_monoxide"),
        ("zwave_js", "heat", None),
        ("hikvision", "heat", "temperature_alarm"),
        ("zinvolt", "heat", "temperature"),
        ("roborock", "moisture", None),  # one that an integration might gain
        ("mqtt", "moisture", "rain"),
        (None, "moisture", "rain"),
    ],
)
def test_what_may_be_a_hazard_has_none(platform, device_class, key):
    assert registered_role(platform, "binary_sensor", device_class, key) is None


@pytest.mark.parametrize("device_class", ["smoke", "gas", "carbon_monoxide", "glass_break"])
def test_no_integration_or_key_silences_an_alarm(device_class):
    entities = KEYS | {(platform, None) for platform in PLATFORMS}
    assert not [entity for entity in entities if registered_role(entity[0], "binary_sensor", device_class, entity[1])]


@pytest.mark.parametrize(
    ("platform", "domain", "device_class", "key", "role"),
    [
        ("openweathermap", "sensor", "carbon_monoxide", None, Role.OUTDOORS),
        ("tuya", "sensor", "carbon_monoxide", "carbon_monoxide", None),
        ("nut", "sensor", "carbon_monoxide", None, None),
        ("ambient_station", "sensor", "temperature", None, Role.OUTDOORS),
        ("ambient_station", "sensor", "temperature", "inside_temperature", None),
        ("netatmo", "sensor", "temperature", None, None),
        ("volvo", "lock", None, "lock", Role.VEHICLE),
        ("renault", "sensor", "temperature", "outside_temperature", Role.VEHICLE),
        ("teslemetry", "cover", "door", "vehicle_state_rt", Role.VEHICLE),
        ("teslemetry", "sensor", "battery", "charge_state_battery_level", Role.VEHICLE),
        ("teslemetry", "sensor", "battery", "percentage_charged", Role.EQUIPMENT),
        ("teslemetry", "sensor", "power", "solar_power", Role.SOLAR),
        ("teslemetry", "sensor", "power", "load_power", None),
        ("roborock", "sensor", "battery", None, Role.ROBOT),
        ("roborock", "sensor", "enum", "zeo_state", Role.WASHER),
        ("home_connect", "binary_sensor", "door", "freezer_door", Role.COLD_STORE),
        ("home_connect", "sensor", "temperature", "oven_current_cavity_temperature", Role.OVEN),
        ("miele", "binary_sensor", "door", None, Role.OTHER),
        ("smartthings", "binary_sensor", "door", None, None),
        ("august", "binary_sensor", "motion", None, Role.OUTDOOR_PRESENCE),
        ("august", "binary_sensor", "door", None, None),
        ("unifiprotect", "binary_sensor", "occupancy", "doorbell", Role.OUTDOOR_PRESENCE),
        ("unifiprotect", "binary_sensor", "motion", None, None),
        ("forecast_solar", "sensor", "power", "power_production_now", None),
        ("flume", "sensor", "volume_flow_rate", "current_interval", Role.WATER_MAIN),
        ("flume", "sensor", "volume_flow_rate", "last_24_hrs", None),
        ("nibe_heatpump", "sensor", "volume_flow_rate", None, Role.HEATING),
        ("synology_dsm", "sensor", None, "volume_percentage_used", Role.DISK),
        ("freebox", "sensor", None, "partition_free_space", None),
        ("freebox", "binary_sensor", "door", None, None),
        ("fritz", "device_tracker", None, None, None),
        ("totalconnect", "binary_sensor", None, "police", Role.CALL_BUTTON),
        ("esphome", "sensor", "temperature", None, None),
    ],
)
def test_other_entities(platform, domain, device_class, key, role):
    assert registered_role(platform, domain, device_class, key) is role


@reads_the_source
def test_every_integration_exists_unless_it_is_custom():
    missing = {platform for platform in PLATFORMS if not (COMPONENTS / platform / "manifest.json").exists()}
    assert missing == integrations.CUSTOM


def sets_key(platform, key):
    """Find a key that has no text of its own."""
    files = (COMPONENTS / platform).glob("*.py")
    return any(f'translation_key="{key}"' in file.read_text(encoding="utf-8") for file in files)


@reads_the_source
def test_every_translation_key_is_in_its_integration():
    known = set() if VERSION >= (2026, 12) else set(KEYS_OF_2026_12)
    for platform in {platform for platform, _ in KEYS}:
        strings = json.loads((COMPONENTS / platform / "strings.json").read_text(encoding="utf-8"))
        known |= {(platform, key) for keys in strings.get("entity", {}).values() for key in keys}
    assert [(platform, key) for platform, key in sorted(KEYS - known) if not sets_key(platform, key)] == []
