"""A state that says that something is wrong."""

from ..clock import MINUTE
from ..entity import JAMMED, Signal
from ..finding import LANES, Finding
from ..kinds import Kind
from ..roles.role import Role
from ..roles.shape import Urgency
from ..rules.rule import RuleKind
from ..watching.habits import REPEATS_MAKE_A_HABIT
from ..watching.house import House
from ..watching.track import Track
from .base import Detector

# For each fault: its urgency, and how long it must last. Whoever is at a jammed lock tries it again at once, a robot
# often frees itself, and a cover is off for a few minutes while a battery is changed.
_FAULTS = {
    JAMMED: (Urgency.URGENT, 3 * MINUTE),
    "stuck": (Urgency.NORMAL, 15 * MINUTE),
    "warning": (Urgency.NORMAL, 0.0),
    "cold": (Urgency.NORMAL, 15 * MINUTE),
    "tamper": (Urgency.NORMAL, 15 * MINUTE),
    "problem": (Urgency.LOW, 30 * MINUTE),
}
_FAULTY_STATES = frozenset({"error", "fault", "failure", "failed", "problem", JAMMED})
# When one of these has a problem, food spoils, a cellar floods or a house cools.
_MUST_WORK = (Role.COLD_STORE, Role.PUMP, Role.HEATING)


def fault_of(track: Track) -> str | None:
    """Name the fault that an entity can report, if any."""
    device_class = track.entity.device_class
    if track.domain == "binary_sensor":
        if device_class == "safety" and track.signal is Signal.STATUS:
            return {Role.WARNING_FEED: "warning", Role.EQUIPMENT: "problem"}.get(track.role or Role.OTHER)
        return device_class if device_class in _FAULTS else None
    if track.domain == "sensor":
        return "problem" if track.signal is Signal.STATUS else None
    return JAMMED if track.domain == "lock" else "stuck" if track.role is Role.ROBOT else None


def is_faulty(track: Track) -> bool:
    """Tell whether an entity reports its fault now."""
    status = track.status
    is_so = status.active if track.domain == "binary_sensor" else (status.state or "").lower() in _FAULTY_STATES
    return is_so and fault_of(track) is not None


class Fault(Detector):
    """A problem that is always on, or comes as often as a full dust bin, is how the device works."""

    kind = Kind.FAULT
    signals = frozenset({Signal.LOCK, Signal.APPLIANCE, Signal.STATUS})

    def check(self, track: Track, house: House) -> Finding | None:
        status, runs = track.status, track.habits.runs
        if not is_faulty(track) or (phrase := fault_of(track)) is None or runs is None:
            status.moments.pop(self.kind, None)
            return None
        if current := track.findings.get(self.kind):
            return current
        urgency, wait = _FAULTS[phrase]
        if track.domain in ("binary_sensor", "sensor") and self._is_its_way(track, house, phrase):
            return None
        if phrase == "tamper" and (
            house.empty_since is not None or (house.clock.is_night and not house.is_anyone_up())
        ):
            urgency, wait = Urgency.URGENT, MINUTE
        elif phrase == "problem" and track.role in _MUST_WORK:
            urgency = Urgency.NORMAL
        if not house.lasted(track, since := status.moments.setdefault(self.kind.value, house.clock.now), wait):
            return None
        cause = f"fault:{track.entity.device or track.entity.entity_id}"
        return self.found(track, phrase, since, LANES[urgency], priority=1, cause=cause)

    def _is_its_way(self, track: Track, house: House, phrase: str) -> bool:
        runs = track.habits.runs
        if house.rules.find(RuleKind.NOT_A_HAZARD, track.entity.entity_id):
            return True
        if phrase == "warning":
            return False
        is_frequent = (
            track.domain == "binary_sensor" and runs is not None and runs.rhythm.days_used >= REPEATS_MAKE_A_HABIT
        )
        is_long = (track.usual.longest_run or 0) >= _FAULTS[phrase][1]
        return track.status.since <= track.habits.first_seen or (is_frequent and is_long)
