"""Leaving a failing provider alone for a while."""

from homeassistant.util import dt as dt_util

# A rate limit by the minute has passed after the first pause. One by the day costs a call an hour.
FIRST_PAUSE = 60
LONGEST_PAUSE = 3600


class Backoff:
    """One provider's pause, which doubles with each failure in a row."""

    def __init__(self, first: float = FIRST_PAUSE, longest: float = LONGEST_PAUSE) -> None:
        self._first = first
        self._longest = longest
        self._pause = 0.0
        self._until = 0.0

    @property
    def is_ready(self) -> bool:
        return dt_util.utcnow().timestamp() >= self._until

    def failed(self) -> None:
        if self.is_ready:  # calls that were under way together fail together, and count once
            self._pause = min(self._pause * 2 or self._first, self._longest)
            self._until = dt_util.utcnow().timestamp() + self._pause

    def succeeded(self) -> None:
        self._pause = self._until = 0.0
