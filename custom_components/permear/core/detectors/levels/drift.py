"""A level that creeps, so that no day is much worse than the last."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from ...entity import Signal
from ...finding import Finding, Lane, Shift
from ...kinds import Kind
from ...roles.form import Form
from ...roles.role import Role
from ...rules.rule import RuleKind
from ...units import scale_of
from ...watching.gauge import is_about
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

_FIRST_DAYS = 5
# The anchor follows a level by the whole of its margin in this many days: toward the harm, and away from it.
_TOWARD, _AWAY = 90, 20
_DAYS_BEYOND = 2
# A disk's pace is judged over a week. It matters once it would be full in a fortnight, or all but is.
_WEEK, _FULL_WITHIN, _NEARLY_FULL = 7, 14, 95
# Mould grows above the first humidity. Only the air out of doors stays above the second all day.
_DAMP, _FOG = 70, 92
_OF_A_CIRCUIT = ("bar", "psi")


@dataclass(frozen=True, slots=True)
class Creep:
    """The side on which a level does harm, and how far from its anchor it may go."""

    side: int
    margin: float


def creep_of(track: Track, level: float) -> Creep | None:
    """Return what would count as a drift, for something that is usually at this level."""
    entity = track.entity
    if track.role in (Role.OUTDOORS, Role.VEHICLE, Role.OTHER):
        return None
    if track.form is Form.THERMOMETER and track.role is Role.COLD_STORE:
        return Creep(1, 3 * scale_of(entity))
    if entity.device_class == "pressure" and entity.unit in _OF_A_CIRCUIT:  # a boiler's, which loses its water
        return Creep(-1, 0.3 * abs(level))
    is_indoors = track.habits.levels is not None and track.habits.levels.lasting.wander < 2.5
    return Creep(1, 15) if entity.device_class == "humidity" and is_indoors else None


def may_fill(track: Track) -> bool:
    """Tell a disk, or any other share that nothing describes."""
    return track.entity.unit == "%" and track.entity.device_class is None and track.role in (Role.DISK, None)


def move_anchor(track: Track) -> None:
    """Let the anchor follow the day that has ended, a little."""
    if (levels := track.habits.levels) is None or len(daily := levels.lasting.daily) < _FIRST_DAYS:
        return
    anchor = median(daily[:_FIRST_DAYS]) if levels.anchor is None else levels.anchor
    if creep := creep_of(track, anchor):
        step = min(max((daily[-1] - anchor) * creep.side, -creep.margin / _AWAY), creep.margin / _TOWARD)
        levels.anchor = anchor + step * creep.side


class Drift(Detector):
    """It goes by whole days, so it has something new to say only after midnight."""

    kind = Kind.DRIFT
    signals = frozenset({Signal.MEASUREMENT})

    def check(self, track: Track, house: House) -> Finding | None:
        levels, current = track.habits.levels, track.findings.get(self.kind)
        if levels is None or (levels.anchor is None and not may_fill(track)):
            return None
        daily, anchor = levels.lasting.daily, levels.anchor
        if anchor is None:
            return self._filling(track, house, daily[-_WEEK:])
        if (creep := creep_of(track, anchor)) is None or len(daily) < _DAYS_BEYOND:
            return None
        beyond = min((level - anchor) * creep.side for level in daily[-_DAYS_BEYOND:])
        if current:
            return current if beyond > creep.margin / 2 else None
        if beyond < creep.margin * house.patience or self._is_known(track, house, daily[-1]):
            return None
        lane = Lane.HEARTBEAT if track.role is Role.COLD_STORE and track.identity.is_sure else Lane.BRIEFING
        shift, phrase = Shift(daily[-1], track.entity.unit, origin=anchor), "up" if creep.side > 0 else "down"
        cause = f"drift:{track.entity.device_class}"
        return self.found(track, phrase, house.clock.now, lane, shift, priority=1, cause=cause)

    def _is_known(self, track: Track, house: House, level: float) -> bool:
        """Tell what has been told in other words, what a resident calls normal, and what comes with the season."""
        levels, entity = track.habits.levels, track.entity
        baseline = house.rules.find(RuleKind.BASELINE, entity.entity_id)
        if baseline and baseline.normal and is_about(level, baseline.normal, entity):
            return True
        if levels and entity.device_class == "humidity":
            season = levels.season(house.clock.local(house.clock.now).month)
            if not _DAMP <= level < _FOG or (levels.anchor or 0) >= _DAMP or (season and level <= season[1] + 5):
                return True
        return Kind.OUT_OF_RANGE in track.findings or Kind.LIMIT in track.findings

    def _filling(self, track: Track, house: House, week: list[float]) -> Finding | None:
        current, value = track.findings.get(self.kind), track.status.value
        if value is None or len(week) < _WEEK:
            return None
        if current and isinstance(current.evidence, Shift):
            return current if value > current.evidence.value - 5 else None
        pace, is_a_disk = (week[-1] - week[0]) / (_WEEK - 1), track.role is Role.DISK
        # Of a share that may be anything, only an unbroken rise says that it fills.
        rises = pace > 0.05 and (is_a_disk or all(before < after for before, after in pairwise(week)))
        if not rises or value < 80 or (value < _NEARLY_FULL and 100 - value > _FULL_WITHIN * pace):
            return None
        shift = Shift(value, "%", origin=week[0])
        return self.found(track, "filling", house.clock.now, Lane.BRIEFING, shift, priority=1, cause="filling")
