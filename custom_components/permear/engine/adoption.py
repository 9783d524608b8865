"""Taking over what another engine learned from the history at set-up."""

from ..attention.finding import Kind, key_of
from ..attention.rules import Rule, RuleKind
from .rulebook import Rulebook
from .state import State
from .watcher import Watcher

# A moisture or safety sensor that went off on this many days of the history is a rain sensor or a weather warning.
_DAYS_OF_RAIN = 4


def adopt(state: State, watcher: Watcher, rulebook: Rulebook, learned: State, teacher: Watcher) -> None:
    """Copy habits and memories. What the other engine would have said, and its open conditions, stay behind."""
    ledger, past = state.ledger, learned.ledger
    ledger.days_lived, ledger.last_day_lived = past.days_lived, past.last_day_lived
    ledger.empty_days.days, ledger.empty_days.today = past.empty_days.days, past.empty_days.today
    ledger.downtime[:0] = past.downtime
    for key, memory in learned.memories.items():
        state.memories.put(key, memory)
    state.tallies = learned.tallies
    for entity_id, taught in teacher.tracks.items():
        watcher.inherit(taught)
        alarms = learned.memories.get(key_of(Kind.HAZARD, entity_id))
        if alarms and len(alarms.mentions) >= _DAYS_OF_RAIN and rulebook.may_dismiss(entity_id):
            rulebook.add(Rule(kind=RuleKind.NOT_A_HAZARD, subject=entity_id, created=ledger.alive, guessed=True))
    watcher.recount()
    # The other engine's parts refer to each other, so left alone it would linger until a full garbage collection.
    teacher.release_all()
    for shelf in (learned.statuses, learned.habits, learned.memories, learned.conditions):
        shelf.clear()
        shelf.dirty.clear()
