"""What must be remembered of a rule between one look and the next."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(slots=True)
class Progress:
    """It is stored under the rule's id, and begins afresh when the rule is taught again."""

    is_met: bool | None = None
    """The last answer that the trigger had. None until it has had one."""
    since: float = 0.0
    """When that answer became so."""
    last_met: float = 0.0
    """For a rule with a deadline: the latest moment at which it was met, or may have been."""
    day: int | None = None
    """The last local date, as an ordinal, that it was dealt with for. A clock change cannot make that come twice."""

    def move(self, move: Callable[[float], float]) -> None:
        self.since, self.last_met = move(self.since), move(self.last_met)
