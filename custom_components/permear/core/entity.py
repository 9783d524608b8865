"""What an entity is, judged by its domain and device class and never by its name."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import isfinite


class Role(StrEnum):
    """The part that an entity plays, which decides the detectors that look at it."""

    HAZARD = auto()
    OPENING = auto()
    LOCK = auto()
    VALVE = auto()
    FLOW = auto()
    MOTION = auto()
    LIGHT = auto()
    APPLIANCE = auto()
    PERSON = auto()
    BUTTON = auto()
    MEASUREMENT = auto()
    BATTERY = auto()
    STATUS = auto()
    BACKGROUND = auto()
    """Its state is known, but its changes mean nothing by themselves: the sun, a meter's total, an automation."""


class Verb(StrEnum):
    """What an entity does when it is active. The catalogues have sentences for each."""

    OPEN = auto()
    LOCK = auto()
    FLOW = auto()
    MOTION = auto()
    BUTTON = auto()
    PERSON = auto()
    ON = auto()

    @property
    def plain(self) -> "Verb":
        """In a rule or a suggestion, a flow is simply on."""
        return Verb.ON if self is Verb.FLOW else self


class Cause(StrEnum):
    """Who made an event happen. A switch on the wall, and anything unknown, count as a person."""

    PERSON = auto()
    AUTOMATION = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """A real change of state."""

    at: float
    entity_id: str
    state: str
    cause: Cause


@dataclass(frozen=True, slots=True)
class Entity:
    """What the registries say of an entity."""

    entity_id: str
    name: str
    device_class: str | None = None
    unit: str | None = None
    state_class: str | None = None
    area: str | None = None
    device: str | None = None
    integration: str | None = None
    uid: str | None = None
    """Stays the same when the entity id changes."""
    guarded: bool | None = None
    """A resident's label, which overrides the guess."""
    exposed: bool = True

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]


MISSING = frozenset({"unavailable", "unknown", ""})
GASES = frozenset({
    "nitrogen_dioxide", "nitrogen_monoxide", "nitrous_oxide", "ozone", "sulphur_dioxide",
    "volatile_organic_compounds", "volatile_organic_compounds_parts",
})  # fmt: skip
DOUBTFUL_HAZARDS = frozenset({"moisture", "safety"})
"""Home Assistant also gives these classes to rain sensors and weather warnings."""

_DOMAINS = {
    "alarm_control_panel": Role.HAZARD,
    "event": Role.BUTTON,
    "light": Role.LIGHT,
    "lock": Role.LOCK,
    "person": Role.PERSON,
    "valve": Role.VALVE,
} | dict.fromkeys(
    ("climate", "fan", "humidifier", "lawn_mower", "media_player", "siren", "switch", "vacuum", "water_heater"),
    Role.APPLIANCE,
)
_BINARY_CLASSES = (
    {"battery": Role.BATTERY, "lock": Role.LOCK, "battery_charging": Role.BACKGROUND, "light": Role.BACKGROUND}
    | dict.fromkeys(("carbon_monoxide", "gas", "smoke", *DOUBTFUL_HAZARDS), Role.HAZARD)
    | dict.fromkeys(("door", "garage_door", "opening", "window"), Role.OPENING)
    | dict.fromkeys(("motion", "occupancy", "presence"), Role.MOTION)
    | dict.fromkeys(("power", "running"), Role.APPLIANCE)
)
_TOTALS = frozenset({"date", "duration", "energy", "gas", "monetary", "timestamp", "uptime", "volume", "water"})

_AT_REST = frozenset({"off", "closed", "locked", "standby", "idle", "docked"})
_ONLY_ACTIVE_STATE = {"alarm_control_panel": "triggered", "person": "home"}


def role_of(entity: Entity) -> Role:
    """Classify an entity."""
    match entity.domain:
        case "binary_sensor":
            return _BINARY_CLASSES.get(entity.device_class or "", Role.STATUS)
        case "cover":
            return Role.OPENING if entity.device_class in ("door", "garage", "gate", "window") else Role.APPLIANCE
        case "sensor":
            return _sensor_role(entity)
        case domain:
            return _DOMAINS.get(domain, Role.BACKGROUND)


def _sensor_role(entity: Entity) -> Role:
    if entity.device_class == "battery":
        return Role.BATTERY if entity.unit in ("%", None) else Role.BACKGROUND
    if entity.device_class == "volume_flow_rate":
        return Role.FLOW
    if entity.device_class in _TOTALS or entity.state_class in ("total", "total_increasing"):
        return Role.BACKGROUND
    if entity.unit or entity.state_class or entity.device_class not in (None, "enum"):
        return Role.MEASUREMENT
    return Role.STATUS


def is_active(domain: str, state: str) -> bool:
    """Tell whether a state is part of a run: `cool` and `dry` both are, as are `playing` and `paused`."""
    if only := _ONLY_ACTIVE_STATE.get(domain):
        return state == only
    return state not in _AT_REST


def verb_of(entity: Entity) -> Verb:
    """Name what an entity does when it is active."""
    role = role_of(entity)
    if role in (Role.OPENING, Role.VALVE) or entity.domain == "cover":
        return Verb.OPEN
    return Verb(role.value) if role.value in Verb else Verb.ON


def is_numeric(entity: Entity, state: str = "") -> bool:
    """Tell whether an entity's state is a number. A sensor that says nothing of itself shows that by its state."""
    if entity.domain != "sensor":
        return entity.domain in ("number", "input_number", "counter")
    return role_of(entity) is not Role.STATUS or state.lstrip("-").replace(".", "", 1).isdecimal()


def number_in(state: str) -> float | None:
    """Return a state as a number, if it is one that a sensor could mean."""
    try:
        value = float(state)
    except ValueError:
        return None
    return value if abs(value) < 1e15 and isfinite(value) else None
