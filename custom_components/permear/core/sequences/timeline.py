"""When one step was taken, and so how likely it is to be taken after any given moment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import expm1

from ..clock import DAY, HOUR, MINUTE

WINDOW = 5 * MINUTE
"""Time to put the shopping down and cross the house."""

# About as long as a busy spell, such as breakfast, in which everything follows everything.
_SPELL = HOUR
_DAYS_COMPARED = 14


class Timeline:
    """Times are local, so that a day earlier is the same time on the clock."""

    def __init__(self, done: Sequence[float], undone: Iterable[float]) -> None:
        self._done = done
        changes = sorted([(at, False) for at in done] + [(at, True) for at in undone])
        self._times = [at for at, _ in changes]
        # One entry for each gap around the changes. Before the first, the entity was in the other state.
        self._possible = [not changes[0][1], *(possible for _, possible in changes)]
        self._waited = [0.0]
        for gap in range(1, len(changes)):
            self._waited.append(self._waited[-1] + self._possible[gap] * (self._times[gap] - self._times[gap - 1]))

    def is_possible(self, at: float) -> bool:
        """Tell whether the entity was not in that state already."""
        return self._possible[bisect_left(self._times, at)]

    def follows(self, at: float) -> float | None:
        """Return when the step was taken, if that was soon after."""
        position = bisect_left(self._done, at)
        if position < len(self._done) and self._done[position] - at <= WINDOW:
            return self._done[position]
        return None

    def chance(self, at: float) -> float:
        """Return how likely the step was to follow anyway: by its rate in this spell, or by this time on other days."""
        count = bisect_right(self._done, at + _SPELL) - bisect_left(self._done, at - _SPELL)
        waited = self._waited_until(at + _SPELL) - self._waited_until(at - _SPELL)
        by_spell = -expm1(-count * WINDOW / max(waited, 1))
        days = min(int((at + _SPELL - self._times[0]) // DAY), _DAYS_COMPARED)
        others = [then for back in range(1, days + 1) if self.is_possible(then := at - back * DAY)]
        by_clock = sum(self.follows(then) is not None for then in others) / max(len(others), 1)
        return max(by_spell, by_clock)

    def _waited_until(self, at: float) -> float:
        gap = bisect_left(self._times, at)
        last = max(gap - 1, 0)
        return self._waited[last] + self._possible[gap] * (at - self._times[last])
