"""The engine's part of Sleep: the day's events become memories, and tiers move."""

from collections.abc import Iterable

from ...clock import DAY, Clock
from ...entity import Event
from ...finding import key_of
from ...kinds import Kind
from ..state import State
from ..telling.judge import Judge
from ..watcher import Watcher

# An entity that is missing at a start may only be slow. After this long it is gone.
_ABSENT_FOR = 60 * DAY
# Some integrations make thousands that last an hour. With no day learned, there is little to wait for.
_PASSING_FOR = 2 * DAY


class Sleep:
    """Driven from outside, because the buffer is a database live and in memory in a replay."""

    def __init__(self, state: State, clock: Clock, watcher: Watcher, judge: Judge) -> None:
        self._state = state
        self._clock = clock
        self._watcher = watcher
        self._judge = judge

    def consolidate(self, events: Iterable[Event]) -> None:
        """Take some of the buffer. An entity's events count as one mention a day."""
        if not self.is_paused:
            for entity_id, at in {event.entity_id: event.at for event in events}.items():
                self._state.mention(key_of(Kind.CHANGE, entity_id), at)

    def finish(self) -> None:
        """Move tiers and let go of what is spent. However often it runs, a date counts as one day."""
        state, overall = self._state, self._state.overall
        if not self.is_paused and overall.last_day_lived != self._clock.day:
            for key, memory in list(state.memories.items()):
                if memory.is_spent(overall.days_lived):
                    state.memories.drop(key)
                elif memory.settle(overall.days_lived):
                    state.memories.dirty.add(key)
            overall.days_lived += 1
            overall.last_day_lived = self._clock.day
        forgotten = set()
        for entity_id in state.statuses.keys() - self._watcher.tracks.keys():
            habits = state.habits.get(entity_id)
            kept_for = _ABSENT_FOR if habits and habits.days else _PASSING_FOR
            if habits is None or self._clock.elapsed(self._clock.at(habits.day)) > kept_for:
                overall.doubted.pop(entity_id, None)
                state.statuses.drop(entity_id)
                state.habits.drop(entity_id)
                forgotten.add(entity_id)
                for kind in Kind:
                    state.memories.drop(key_of(kind, entity_id))
        for key in [key for key, condition in state.conditions.items() if condition.finding.subject in forgotten]:
            state.conditions.drop(key)
        self._judge.recount_maturity()

    @property
    def is_paused(self) -> bool:
        return self._clock.day - 1 in self._state.overall.paused_days
