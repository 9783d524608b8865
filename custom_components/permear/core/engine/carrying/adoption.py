"""Taking over what another engine learned from the history at set-up."""

from dataclasses import replace
from itertools import islice

from ...finding import key_of
from ...kinds import Kind
from ...watching.habits import pack
from ...watching.track import Track
from ..rulebook import Rulebook
from ..state import State
from ..watcher import Watcher

# A moisture or safety sensor that went off on this many days of the history may be a rain sensor or a weather warning.
# It may as well be a leak that keeps coming back, so it is asked about and not silenced.
DAYS_OF_RAIN = 4


def pass_on(watcher: Watcher, teacher: Watcher, count: int) -> None:
    """Move the habits of so many entities ahead of `adopt`, which takes those that are left."""
    for entity_id in list(islice(teacher.tracks, count)):
        watcher.inherit(teacher.tracks.pop(entity_id))


def adopt(state: State, watcher: Watcher, rulebook: Rulebook, learned: State, teacher: Watcher) -> None:
    """Copy habits and memories. What the other engine would have said, and its open conditions, stay behind."""
    overall, past = state.overall, learned.overall
    overall.days_lived, overall.last_day_lived = past.days_lived, past.last_day_lived
    overall.empty_days.days, overall.empty_days.today = past.empty_days.days, past.empty_days.today
    adopt_household(watcher, state, learned)
    overall.downtime[:0] = past.downtime
    for key, memory in learned.memories.items():
        if memory.is_consolidated or state.novelty(key):  # what came with a migration may be known for longer
            state.memories.put(key, memory)
    state.tallies = learned.tallies
    pass_on(watcher, teacher, len(teacher.tracks))
    for entity_id in filter(rulebook.may_dismiss, watcher.tracks):
        if went_off_often(learned, entity_id):
            rulebook.doubt(entity_id)
    watcher.recount()
    dismantle(learned, teacher)


def went_off_often(learned: State, entity_id: str) -> bool:
    """Tell whether a hazard sensor went off on so many days of the history that it is to be asked about."""
    alarms = learned.memories.get(key_of(Kind.HAZARD, entity_id))
    return alarms is not None and len(alarms.mentions) >= DAYS_OF_RAIN


def adopt_newcomer(state: State, watcher: Watcher, rulebook: Rulebook, learned: State, taught: Track) -> None:
    """Copy one entity's habits and memories, and leave what is known of the rest of the home as it is."""
    if (entity_id := taught.entity.entity_id) not in watcher.tracks:
        return
    watcher.inherit(taught)
    shift = state.overall.days_lived - learned.overall.days_lived
    for key in (key_of(kind, entity_id) for kind in Kind):
        if memory := learned.memories.get(key):
            mentions = [day + shift for day in memory.mentions]
            state.memories.put(key, replace(memory, mentions=mentions, silent_since=memory.silent_since + shift))
    if rulebook.may_dismiss(entity_id) and went_off_often(learned, entity_id):
        rulebook.doubt(entity_id)


def adopt_household(watcher: Watcher, state: State, learned: State) -> None:
    """Take the household's habits of being still, and the rooms' of cooling."""
    overall, past = state.overall, learned.overall
    if past.day != overall.day:  # midnight has passed since the history ended
        for habit in (past.life, past.warmth.falls):
            habit.close_day(keep=True)
    # The other engine also lived through the days before the history begins, and those must not pass for quiet ones.
    recorded = max((habits.days for habits in learned.habits.values()), default=0)
    for peaks in (past.life.days, past.life.rises, past.life.bedtimes, past.warmth.falls):
        peaks.days = pack(peaks.values[-recorded:] if recorded else ())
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
