"""A clock that can skip ahead, and a meter of what the process spends."""

import asyncio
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


class Meter:
    """Counts the CPU time of all threads, and times the gaps between the turns that the event loop gives it."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._cpu = time.process_time()
        self._stall = self._busy = 0.0
        self._last = time.perf_counter(), time.thread_time()
        self._timer = loop.call_later(_TICK, self._tick)

    def _tick(self) -> None:
        wall, own = now = time.perf_counter(), time.thread_time()
        self._stall, self._busy = max(self._stall, wall - self._last[0]), max(self._busy, own - self._last[1])
        self._last = now
        self._timer = self._loop.call_later(_TICK, self._tick)

    def stop(self) -> dict[str, float]:
        """Return seconds: of CPU, of the longest gap, and of the loop thread's own CPU in any one gap."""
        self._timer.cancel()
        self._tick()
        self._timer.cancel()
        return {"cpu": time.process_time() - self._cpu, "stall": self._stall, "busy": self._busy}
