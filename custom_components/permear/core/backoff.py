"""Leaving something that fails alone for a while."""

from dataclasses import dataclass


@dataclass(slots=True)
class Backoff:
    """A pause that doubles with each failure in a row.

    The defaults suit a model: a rate limit by the minute has passed after the first, and one by the day costs a call
    an hour.
    """

    first: float = 60
    longest: float = 3600
    pause: float = 0.0
    until: float = 0.0

    def is_ready(self, now: float) -> bool:
        return now >= self.until

    def failed(self, now: float) -> None:
        if self.is_ready(now):  # calls that were under way together fail together, and count once
            self.until = now + self.lengthen()

    def lengthen(self) -> float:
        self.pause = min(self.pause * 2 or self.first, self.longest)
        return self.pause

    def succeeded(self) -> None:
        self.pause = self.until = 0.0
