"""The states that Home Assistant's domains can have, and the units of their attributes."""

from ..entity import Entity
from .rule import Check

ARMED = ("armed_away", "armed_custom_bypass", "armed_home", "armed_night", "armed_vacation")
NO_STATE = ("unavailable", "unknown")
"""Any entity can be in these."""

PERCENT_ATTRIBUTES = ("battery_level", "current_humidity", "humidity", "current_position", "percentage")
TEMPERATURE_DOMAINS = ("climate", "water_heater")
"""Their temperatures are attributes, in the unit of the whole system."""

_TEMPERATURES = ("current_temperature", "temperature", "target_temp_high", "target_temp_low")
_ON_OFF = ("on", "off")
_OPENING = ("open", "closed", "opening", "closing")
KNOWN_STATES: dict[str, tuple[str, ...]] = {
    "alarm_control_panel": (*ARMED, "disarmed", "arming", "disarming", "pending", "triggered"),
    "climate": ("off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only"),
    "cover": _OPENING,
    "lawn_mower": ("mowing", "docked", "paused", "returning", "error"),
    "lock": ("locked", "unlocked", "locking", "unlocking", "jammed", "open", "opening"),
    "media_player": (*_ON_OFF, "idle", "playing", "paused", "standby", "buffering"),
    "sun": ("above_horizon", "below_horizon"),
    "timer": ("idle", "active", "paused"),
    "vacuum": ("cleaning", "docked", "idle", "paused", "returning", "error"),
    "valve": _OPENING,
    "weather": (
        "clear-night", "cloudy", "exceptional", "fog", "hail", "lightning", "lightning-rainy", "partlycloudy",
        "pouring", "rainy", "snowy", "snowy-rainy", "sunny", "windy", "windy-variant",
    ),
} | dict.fromkeys(
    (
        "automation", "binary_sensor", "calendar", "fan", "humidifier", "input_boolean", "light", "remote", "schedule",
        "script", "siren", "switch", "update",
    ),
    _ON_OFF,
)  # fmt: skip


def is_in_its_unit(check: Check | None, entity_id: str) -> bool:
    """Tell whether a check has limits that are in its entity's unit."""
    if check is None or not check.is_numeric:
        return False
    has_temperatures = entity_id.partition(".")[0] in TEMPERATURE_DOMAINS
    return check.attribute is None or (has_temperatures and check.attribute in _TEMPERATURES)


def unit_of_check(check: Check, entity: Entity) -> str | None:
    """Return the unit of a check's limits, if that is known."""
    if is_in_its_unit(check, entity.entity_id):
        return entity.unit
    return "%" if check.attribute in PERCENT_ATTRIBUTES else None
