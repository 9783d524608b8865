"""When the cycles are due: in local time, once a period across clock changes, and once after downtime."""

from datetime import time
from enum import StrEnum, auto
from math import inf

from ...clock import HOUR, MINUTE, Clock
from ..settings import Settings

BRIEFING_TIME = time(8)
# Integrations need a few minutes after a start to report their entities.
_SETTLING = 5 * MINUTE
# A briefing that was missed is not worth sending in the night.
_BRIEFING_KEEPS = 13 * HOUR


class Cycle(StrEnum):
    """In the order that they run when due together."""

    SLEEP = auto()
    SYSTEMS = auto()
    HEARTBEAT = auto()
    BRIEFING = auto()


class Schedule:
    """Goes by when each cycle last ran."""

    def __init__(self, settings: Settings, clock: Clock, last_run: dict[str, float]) -> None:
        self._settings = settings
        self._clock = clock
        self._last_run = last_run
        self._ready = 0.0

    def start(self) -> None:
        now = self._clock.now
        self._ready = now + _SETTLING
        for cycle in Cycle:
            self._last_run[cycle.value] = min(self._last_run.get(cycle, now), now)

    def take_due(self) -> list[Cycle]:
        """Return the cycles to run now, and count them as run."""
        now, due = self._clock.now, []
        for cycle in Cycle:
            passed = [at for at in self._times(cycle) if self._last_run[cycle] < at <= now]
            if passed and now >= self._ready:
                self._last_run[cycle.value] = now
                if now - passed[-1] < {Cycle.HEARTBEAT: HOUR, Cycle.BRIEFING: _BRIEFING_KEEPS}.get(cycle, inf):
                    due.append(cycle)
        return due

    def next_due(self) -> float:
        return max(self._ready, min(at for cycle in Cycle for at in self._times(cycle) if at > self._last_run[cycle]))

    def next_run(self, cycle: Cycle) -> float:
        return min(at for at in self._times(cycle) if at > self._clock.now)

    def _times(self, cycle: Cycle) -> list[float]:
        """Return a cycle's moments in the last period, this one and the next."""
        clock, settings = self._clock, self._settings
        if cycle is Cycle.SYSTEMS:
            latest = clock.day - (clock.day - 1 - settings.systems_weekday) % 7
            return [clock.at(latest + days, settings.systems_time) for days in (-7, 0, 7)]
        days = range(clock.day - 1, clock.day + 2)
        if cycle is not Cycle.HEARTBEAT:
            return [clock.at(day, settings.sleep_time if cycle is Cycle.SLEEP else BRIEFING_TIME) for day in days]
        times = []
        for day in days:
            first = clock.at(day, settings.heartbeat_start)
            last = clock.at(day + (settings.heartbeat_end <= settings.heartbeat_start), settings.heartbeat_end)
            times += [*map(float, range(int(first), int(last), int(HOUR))), last]
        return times
