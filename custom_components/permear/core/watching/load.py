"""Telling from power whether something runs, by levels learned from its own past."""

from array import array
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from math import inf

from ..clock import HOUR, MINUTE
from ..entity import Entity
from ..units import scale_of
from .activity import Activity
from .habits import Use

# Power is followed in steps of half an octave, in watts. Most readings stay on their step, and so cost nothing.
_EDGES = (0.0, *(4 * 2 ** (step / 2) for step in range(25)), inf)
_WATTS = (0.0, *(1.2 * edge for edge in _EDGES[1:-1]))
# From 11 W it is more than standby, and from 16 W a pump or a drum. Until its levels are known, it runs from 23 W.
_STIRS, _BUSY, _RUNS = 4, 5, 6
# It rests for at least this share of the time, or else it is never seen to.
_RESTING_SHARE = 0.04
# It stirs at twice its standby, and runs at a third of its working level.
_OVER_STANDBY, _UNDER_WORK = 2, 3


@dataclass(slots=True, eq=False)
class Load:
    """The part of a load's state that is rebuilt at start."""

    use: Use
    scale: float
    step: int = 0
    since: float = inf
    """Up to when its time on this step has been counted."""
    low: float = inf
    high: float = inf
    """The readings, in its own unit, that are on this step."""
    stirs_from: int = _STIRS
    runs_from: int = _RUNS
    standby: float = 0.0
    working: float = 0.0
    """The level, in watts, at which it uses most of its energy."""

    def __post_init__(self) -> None:
        self.use.time_at = self.use.time_at or array("f", bytes(4 * len(_WATTS)))

    @property
    def days(self) -> int:
        """Count the days that its levels rest on."""
        return len(self.use.rests.values)

    @property
    def is_busy(self) -> bool:
        return self.step >= max(_BUSY, self.stirs_from)

    @property
    def reaches(self) -> float:
        """Return the highest level that it has held for some minutes in all, in watts."""
        return max((level for level, time in zip(_WATTS, self.use.time_at, strict=True) if time > MINUTE), default=0)

    def share_between(self, low: float, high: float) -> float:
        """Return how much of its time in use it spends between two levels, in watts."""
        times = list(zip(_WATTS, self.use.time_at, strict=True))[self.stirs_from :]
        return sum(time for level, time in times if low < level < high) / (sum(time for _, time in times) or 1)

    def take(self, value: float, now: float) -> None:
        """Move to a reading's step. A meter that is fitted the other way round counts down."""
        step = self.step = bisect_right(_EDGES, abs(value) / self.scale) - 1
        low, high = _EDGES[step] * self.scale, _EDGES[step + 1] * self.scale
        self.low, self.high = (low if step else -high, high) if value >= 0 else (-high, -low)
        self.since = now

    def count(self, activity: Activity, now: float) -> None:
        """Count its time on this step so far."""
        if (seconds := now - self.since) > 0:
            self.use.time_at[self.step] += seconds
            self.since = now
            if programme := activity.programme:
                programme.window_watt_hours += _WATTS[self.step] * seconds / HOUR
                programme.window_busy += seconds * self.is_busy

    def interrupt(self) -> None:
        """Count nothing until the next reading."""
        self.since = self.low = self.high = inf

    def set_levels(self) -> None:
        """Work out its standby and its working level, once a day."""
        times = list(accumulate(self.use.time_at))
        resting = bisect_left(times, _RESTING_SHARE * times[-1])
        stirs = self.stirs_from = max(_STIRS, resting + _OVER_STANDBY)
        energies = list(
            accumulate(time * level for time, level in zip(self.use.time_at[stirs:], _WATTS[stirs:], strict=True))
        )
        self.standby, self.working, self.runs_from = _WATTS[resting], 0.0, max(_RUNS, stirs)
        if energies and energies[-1]:
            working = stirs + bisect_left(energies, energies[-1] / 2)
            self.working, self.runs_from = _WATTS[working], max(stirs, working - _UNDER_WORK)
        elif resting > _STIRS:  # it has only ever been seen at work, as some fridges are
            self.stirs_from = self.runs_from = max(_STIRS, resting - _UNDER_WORK)


def running_level(entity: Entity, load: Load | None, *, at_all: bool = False) -> float:
    """Return the reading, in its own unit, above which a load runs or, `at_all`, draws more than its standby."""
    stirs, runs = (load.stirs_from, load.runs_from) if load else (_STIRS, _RUNS)
    return _EDGES[min(stirs if at_all else runs, len(_WATTS) - 1)] * scale_of(entity)
