"""A problem's life cycle: open, told, taken or snoozed, over."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import inf

from ..clock import HOUR, MINUTE

# A critical problem is told again after these waits, and from then on at the last, until the time is up.
_FIRST_REPEATS, _REPEATS_EVERY, REPEATS_FOR = (3 * MINUTE, 10 * MINUTE), 30 * MINUTE, 12 * HOUR
_REPEATS = [*_FIRST_REPEATS[:-1], *range(int(_FIRST_REPEATS[-1]), int(REPEATS_FOR), int(_REPEATS_EVERY))]


class ProblemState(StrEnum):
    """Actions, entities and events show these names."""

    OPEN = auto()
    TOLD = auto()
    TAKEN = auto()
    SNOOZED = auto()
    OVER = auto()


@dataclass(slots=True)
class Handling:
    """What has been done about a problem."""

    since: float
    """When it was raised, or when its last snooze ended."""
    repeats: int = 0
    answered: float | None = None
    """When it was taken or snoozed."""
    by: str | None = None
    snoozed_until: float | None = None
    over: float | None = None
    is_dropped: bool = False
    """It is over only in that it is no longer followed, as when its sensor was deleted."""
    is_replaced: bool = False
    """It is over only in that a later problem has taken its place."""
    excess: dict[str, float] = field(default_factory=dict)
    """By finding: how far out its reading was when the problem was answered."""
    is_due_again: bool = False
    """Its snooze has ended, and it is told again once it is seen to be still there."""

    def state(self, *, is_told: bool) -> ProblemState:
        if self.over is not None:
            return ProblemState.OVER
        if self.answered is not None:
            return ProblemState.TAKEN if self.snoozed_until is None else ProblemState.SNOOZED
        return ProblemState.TOLD if is_told else ProblemState.OPEN

    @property
    def is_unanswered(self) -> bool:
        return self.answered is None and self.over is None

    @property
    def next_repeat(self) -> float:
        return self.since + _REPEATS[self.repeats] if self.repeats < len(_REPEATS) else inf

    def count_repeat(self, now: float) -> None:
        """Count every repeat that is due, so that those missed in a restart make one."""
        self.repeats = sum(self.since + wait <= now for wait in _REPEATS)

    def begin_again(self, now: float) -> None:
        self.since, self.repeats, self.excess = now, 0, {}
        self.answered = self.by = self.snoozed_until = None
        self.is_due_again = False

    def move(self, move: Callable[[float], float]) -> None:
        """Follow a change of the clock. A snooze keeps its length."""
        if self.answered is not None:
            shift = move(self.answered) - self.answered
            self.answered += shift
            self.snoozed_until = self.snoozed_until and self.snoozed_until + shift
        self.since, self.over = move(self.since), self.over and move(self.over)
