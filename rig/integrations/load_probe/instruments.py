"""A clock that can skip ahead, and a meter of what the process spends."""

import asyncio
import gc
import time
from datetime import UTC, datetime

from homeassistant.helpers import event
from homeassistant.util import dt as dt_util

_TICK = 0.002


class Clock:
    """Runs at the real speed between skips. Wall time and the event loop's timers both follow it."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._ahead = 0.0
        wall, monotonic = time.time, time.monotonic
        time.time = event.time_tracker_timestamp = lambda: wall() + self._ahead
        loop.time = lambda: monotonic() + self._ahead  # type: ignore[method-assign]
        dt_util.utcnow = event.time_tracker_utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)  # type: ignore[assignment]
        dt_util.now = lambda time_zone=None: dt_util.utcnow().astimezone(time_zone or dt_util.get_default_time_zone())

    def skip_to(self, moment: float) -> None:
        self._ahead += max(0.0, moment - time.time())


def _full_collections() -> int:
    return int(gc.get_stats()[-1]["collections"])


class Meter:
    """Counts the CPU time of all threads, and times the gaps between the turns that the event loop gives it."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._cpu = time.process_time()
        self._stall = self._other_stall = 0.0
        self._collections = _full_collections()
        self._last = time.perf_counter(), self._collections
        self._timer = loop.call_later(_TICK, self._tick)

    def _tick(self) -> None:
        (then, collections), self._last = self._last, (time.perf_counter(), _full_collections())
        gap = self._last[0] - then
        self._stall = max(self._stall, gap)
        if collections == self._last[1]:
            self._other_stall = max(self._other_stall, gap)
        self._timer = self._loop.call_later(_TICK, self._tick)

    def stop(self) -> dict[str, float]:
        """Return the fields of the benchmark's `Cost`."""
        self._timer.cancel()
        self._tick()
        self._timer.cancel()
        return {
            "cpu": time.process_time() - self._cpu,
            "stall": self._stall,
            "other_stall": self._other_stall,
            "full_collections": _full_collections() - self._collections,
        }
