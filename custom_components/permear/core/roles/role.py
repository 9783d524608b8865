"""The roles that a thing can have, and where the knowledge of one comes from."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Role(StrEnum):
    """What a thing is. Rules store these names, so none is ever changed."""

    COLD_STORE = auto()
    """A fridge or a freezer."""
    SHORT_HEATER = auto()
    """A kettle, a toaster or an iron."""
    OVEN = auto()
    WASHER = auto()
    """A washing machine, a dryer or a dishwasher."""
    PUMP = auto()
    HEATING = auto()
    ROOM = auto()
    OUTDOORS = auto()
    WATER_MAIN = auto()
    SOLAR = auto()
    WAY_IN = auto()
    INNER_DOOR = auto()
    CUPBOARD = auto()
    INDOOR_PRESENCE = auto()
    OUTDOOR_PRESENCE = auto()
    VEHICLE = auto()
    ROBOT = auto()
    WARNING_FEED = auto()
    EQUIPMENT = auto()
    DISK = auto()
    CALL_BUTTON = auto()
    OTHER = auto()
    """None of these. It is judged by its habits alone."""


class Source(StrEnum):
    """What a role rests on, in order of authority."""

    RESIDENT = auto()
    REGISTRY = auto()
    BEHAVIOUR = auto()
    NAME = auto()


@dataclass(frozen=True, slots=True)
class Identity:
    """What an entity is taken for."""

    role: Role | None = None
    source: Source | None = None
    is_sure: bool = True
    """If not, it only behaves like one. It is then worded plainly, and waits longer before it wakes anyone."""
