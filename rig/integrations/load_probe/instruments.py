"""A clock that can skip ahead, and a meter of what the process spends."""

import asyncio
import gc
import threading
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
        self._stall = self._busy = self._collecting = self._collecting_since = 0.0
        self._thread = threading.get_ident()
        self._collections = gc.get_stats()[-1]["collections"]
        gc.callbacks.append(self._on_collection)
        self._last = time.perf_counter(), time.thread_time()
        self._timer = loop.call_later(_TICK, self._tick)

    def _on_collection(self, phase: str, _: dict[str, int]) -> None:
        if threading.get_ident() != self._thread:
            return
        if phase == "start":
            self._collecting_since = time.thread_time()
        else:
            self._collecting += time.thread_time() - self._collecting_since

    def _own_cpu(self) -> float:
        return time.thread_time() - self._collecting

    def _tick(self) -> None:
        wall, own = now = time.perf_counter(), self._own_cpu()
        self._stall, self._busy = max(self._stall, wall - self._last[0]), max(self._busy, own - self._last[1])
        self._last = now
        self._timer = self._loop.call_later(_TICK, self._tick)

    def stop(self) -> dict[str, float]:
        """Return the fields of the benchmark's `Cost`."""
        gc.callbacks.remove(self._on_collection)
        self._timer.cancel()
        self._tick()
        self._timer.cancel()
        cpu, collections = time.process_time() - self._cpu, gc.get_stats()[-1]["collections"] - self._collections
        return {"cpu": cpu, "stall": self._stall, "busy": self._busy, "full_collections": collections}
