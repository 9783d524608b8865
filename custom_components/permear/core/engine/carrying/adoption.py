"""Taking over what another engine learned from the history at set-up."""

from dataclasses import replace
from itertools import islice

from ...finding import key_of
from ...kinds import Kind
from ..rulebook import Rulebook
from ..state import State
from ..watcher import Watcher

# A moisture or safety sensor that went off on this many days of the history may be a rain sensor or a weather warning.
# It may as well be a leak that keeps coming back, so it is asked about and not silenced.
_DAYS_OF_RAIN = 4


def pass_on(watcher: Watcher, teacher: Watcher, count: int) -> None:
    """Move the habits of so many entities ahead of `adopt`, which takes those that are left."""
    for entity_id in list(islice(teacher.tracks, count)):
        watcher.inherit(teacher.tracks.pop(entity_id))


def adopt(state: State, watcher: Watcher, rulebook: Rulebook, learned: State, teacher: Watcher) -> None:
    """Copy habits and memories. What the other engine would have said, and its open conditions, stay behind."""
    overall, past = state.overall, learned.overall
    overall.days_lived, overall.last_day_lived = past.days_lived, past.last_day_lived
    overall.empty_days.days, overall.empty_days.today = past.empty_days.days, past.empty_days.today
    _adopt_household(watcher, state, learned)
    overall.downtime[:0] = past.downtime
    for key, memory in learned.memories.items():
        state.memories.put(key, memory)
    state.tallies = learned.tallies
    pass_on(watcher, teacher, len(teacher.tracks))
    for entity_id in filter(rulebook.may_dismiss, watcher.tracks):
        alarms = learned.memories.get(key_of(Kind.HAZARD, entity_id))
        if alarms and len(alarms.mentions) >= _DAYS_OF_RAIN:
            rulebook.doubt(entity_id)
    watcher.recount()
    dismantle(learned, teacher)


def adopt_newcomers(state: State, watcher: Watcher, learned: State, teacher: Watcher, entity_ids: set[str]) -> None:
    """Copy the habits and memories of some entities, and leave what is known of the rest of the home as it is."""
    shift = state.overall.days_lived - learned.overall.days_lived
    adopted = sorted(entity_ids & teacher.tracks.keys() & watcher.tracks.keys())
    for entity_id in adopted:
        watcher.inherit(teacher.tracks[entity_id])
        for key in (key_of(kind, entity_id) for kind in Kind):
            if memory := learned.memories.get(key):
                mentions = [day + shift for day in memory.mentions]
                state.memories.put(key, replace(memory, mentions=mentions, silent_since=memory.silent_since + shift))
    watcher.recount()
    watcher.reconsider([watcher.tracks[entity_id] for entity_id in adopted])
    dismantle(learned, teacher)


def _adopt_household(watcher: Watcher, state: State, learned: State) -> None:
    overall, past = state.overall, learned.overall
    if (overall.life.last_at or 0) > (past.life.last_at or 0):
        life = overall.life
        past.life.last_at, past.life.last_entity, past.life.door_at = life.last_at, life.last_entity, life.door_at
    watcher.house.life = overall.life = past.life
    watcher.house.warmth = overall.warmth = past.warmth


def dismantle(state: State, watcher: Watcher) -> None:
    """Empty an engine that has served. Its parts refer to each other, so it would linger until a full collection."""
    watcher.house.release_all()
    for records in (state.statuses, state.habits, state.memories, state.conditions, state.sequences):
        records.clear()
        records.dirty.clear()
