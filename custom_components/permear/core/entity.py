"""An entity, and what it reports, judged by the registries and never by its name."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import isfinite

from .roles.registry import registered_role
from .roles.role import Role


class Signal(StrEnum):
    """What kind of thing an entity reports, which decides how its states are read and the detectors that look."""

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
    TOTAL = auto()
    """A meter of water or energy, whose rises show that something runs."""
    BATTERY = auto()
    STATUS = auto()
    BACKGROUND = auto()
    """Its state is known, but its changes mean nothing by themselves: the sun, a price, an automation."""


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
    platform: str | None = None
    """The integration's domain. `integration` is the name that users know it by."""
    translation_key: str | None = None
    is_diagnostic: bool = False
    is_on_a_camera: bool = False
    """Its device has a camera, which may well look out of doors."""
    members: tuple[str, ...] = ()
    """The entities that it only sums up or copies."""
    appliance: str | None = None
    """For a meter whose name ends in a word such as "power": its name without that."""
    hints: tuple[Role, ...] = ()
    """What its names suggest, the likeliest first."""

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def registered_role(self) -> Role | None:
        if self.is_diagnostic and (self.platform, self.device_class) == ("deconz", "smoke"):
            return Role.EQUIPMENT  # it shows that the alarm is in its test mode
        return registered_role(self.platform, self.domain, self.device_class, self.translation_key)


MISSING = frozenset({"unavailable", "unknown", ""})
COPIERS = ("battery_notes",)
"""Integrations whose battery entities repeat those that another has put on the same device."""
JAMMED = "jammed"
GASES = frozenset({
    "nitrogen_dioxide", "nitrogen_monoxide", "nitrous_oxide", "ozone", "sulphur_dioxide",
    "volatile_organic_compounds", "volatile_organic_compounds_parts",
})  # fmt: skip
DOUBTFUL_HAZARDS = frozenset({"heat", "moisture", "safety"})
"""Home Assistant also gives these classes to boilers' flames, rain sensors and weather warnings."""

_DOMAINS = {
    "alarm_control_panel": Signal.HAZARD,
    "event": Signal.BUTTON,
    "light": Signal.LIGHT,
    "lock": Signal.LOCK,
    "person": Signal.PERSON,
    "valve": Signal.VALVE,
} | dict.fromkeys(
    ("climate", "fan", "humidifier", "lawn_mower", "media_player", "siren", "switch", "vacuum", "water_heater"),
    Signal.APPLIANCE,
)
_BINARY_CLASSES = (
    {"battery": Signal.BATTERY, "lock": Signal.LOCK, "battery_charging": Signal.BACKGROUND, "light": Signal.BACKGROUND}
    | dict.fromkeys(("carbon_monoxide", "gas", "glass_break", "smoke", *DOUBTFUL_HAZARDS), Signal.HAZARD)
    | dict.fromkeys(("door", "garage_door", "opening", "window"), Signal.OPENING)
    | dict.fromkeys(("motion", "occupancy", "presence"), Signal.MOTION)
    | dict.fromkeys(("power", "running"), Signal.APPLIANCE)
)
_TOTALS = frozenset({"date", "duration", "gas", "monetary", "timestamp", "uptime", "volume"})

_AT_REST = frozenset({"off", "closed", "locked", "standby", "idle", "docked"})
_ONLY_ACTIVE_STATE = {"alarm_control_panel": "triggered", "person": "home"}


def signal_of(entity: Entity) -> Signal:
    """Classify an entity."""
    match entity.domain:
        case "binary_sensor":
            signal = _BINARY_CLASSES.get(entity.device_class or "", Signal.STATUS)
            return Signal.STATUS if signal is Signal.HAZARD and entity.registered_role else signal
        case "cover":
            return Signal.OPENING if entity.device_class in ("door", "garage", "gate", "window") else Signal.APPLIANCE
        case "sensor":
            return _sensor_signal(entity)
        case domain:
            return _DOMAINS.get(domain, Signal.BACKGROUND)


def _sensor_signal(entity: Entity) -> Signal:
    if entity.device_class == "battery":
        return Signal.BATTERY if entity.unit in ("%", None) else Signal.BACKGROUND
    if entity.device_class == "volume_flow_rate":
        return Signal.FLOW
    if entity.device_class in ("energy", "water"):
        return Signal.TOTAL
    if entity.device_class in _TOTALS or entity.state_class in ("total", "total_increasing"):
        return Signal.BACKGROUND
    if entity.unit or entity.state_class or entity.device_class not in (None, "enum"):
        return Signal.MEASUREMENT
    return Signal.STATUS


def is_active(domain: str, state: str) -> bool:
    """Tell whether a state is part of a run: `cool` and `dry` both are, as are `playing` and `paused`."""
    if only := _ONLY_ACTIVE_STATE.get(domain):
        return state == only
    return state not in _AT_REST


def verb_of(entity: Entity) -> Verb:
    """Name what an entity does when it is active."""
    signal = signal_of(entity)
    if signal in (Signal.OPENING, Signal.VALVE) or entity.domain == "cover":
        return Verb.OPEN
    return Verb(signal.value) if signal.value in Verb else Verb.ON


def is_numeric(entity: Entity, state: str = "") -> bool:
    """Tell whether an entity's state is a number. A sensor that says nothing of itself shows that by its state."""
    if entity.domain != "sensor":
        return entity.domain in ("number", "input_number", "counter")
    return signal_of(entity) is not Signal.STATUS or state.lstrip("-").replace(".", "", 1).isdecimal()


def number_in(state: str) -> float | None:
    """Return a state as a number, if it is one that a sensor could mean."""
    try:
        value = float(state)
    except ValueError:
        return None
    return value if abs(value) < 1e15 and isfinite(value) else None


def reports_actions(entity: Entity) -> bool:
    """Tell the sensor in which a Zigbee button says what was done to it."""
    return entity.domain == "sensor" and (entity.entity_id.endswith("_action") or entity.translation_key == "action")
