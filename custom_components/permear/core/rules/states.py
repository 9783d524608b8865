"""The states that Home Assistant's domains can have."""

ARMED = ("armed_away", "armed_custom_bypass", "armed_home", "armed_night", "armed_vacation")
NO_STATE = ("unavailable", "unknown")
"""Any entity can be in these."""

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
