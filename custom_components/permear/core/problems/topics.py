"""What a finding is about, in the few words that people choose between."""

from enum import StrEnum, auto

from ..entity import Signal
from ..finding import Finding
from ..kinds import Kind
from ..roles.form import Form
from ..roles.role import Role
from ..watching.track import Track


class ProblemTopic(StrEnum):
    """Options store these names, so none is ever changed."""

    SECURITY = auto()
    WATER = auto()
    APPLIANCES = auto()
    CLIMATE = auto()
    UPKEEP = auto()


_OF_UPKEEP = (Kind.UPKEEP, Kind.ERROR, Kind.OUTAGE, Kind.GONE_QUIET, Kind.LOW_BATTERY)
_BY_ROLE = {
    **dict.fromkeys(
        (Role.COLD_STORE, Role.SHORT_HEATER, Role.OVEN, Role.WASHER, Role.SOLAR, Role.ROBOT, Role.CUPBOARD),
        ProblemTopic.APPLIANCES,
    ),
    **dict.fromkeys((Role.WATER_MAIN, Role.PUMP), ProblemTopic.WATER),
    **dict.fromkeys((Role.HEATING, Role.ROOM, Role.WARNING_FEED), ProblemTopic.CLIMATE),
    **dict.fromkeys((Role.EQUIPMENT, Role.DISK), ProblemTopic.UPKEEP),
}
_BY_FORM = {
    **dict.fromkeys((Form.DOOR, Form.MOTION), ProblemTopic.SECURITY),
    **dict.fromkeys((Form.WATER, Form.VALVE), ProblemTopic.WATER),
    **dict.fromkeys((Form.LOAD, Form.ENERGY, Form.SWITCH), ProblemTopic.APPLIANCES),
    **dict.fromkeys((Form.THERMOMETER, Form.THERMOSTAT), ProblemTopic.CLIMATE),
}
_BY_CLASS = {
    "tamper": ProblemTopic.SECURITY,
    "moisture": ProblemTopic.WATER,
    **dict.fromkeys(
        ("humidity", "carbon_dioxide", "aqi", "pm1", "pm25", "pm10", "radon", "cold"), ProblemTopic.CLIMATE
    ),
}


def topic_of(finding: Finding, track: Track | None) -> ProblemTopic | None:
    """Return None for what fits no topic, which everyone takes."""
    if finding.kind in _OF_UPKEEP and not (track and track.signal is Signal.HAZARD):
        return ProblemTopic.UPKEEP
    if finding.is_entry:
        return ProblemTopic.SECURITY
    return topic_of_thing(track) if track else None


def topic_of_thing(track: Track) -> ProblemTopic | None:
    """Go by its role, then by the form that it shows, then by its class."""
    by_role = _BY_ROLE.get(track.role) if track.role else None
    return by_role or _BY_FORM.get(track.form) or _BY_CLASS.get(track.entity.device_class or "")
