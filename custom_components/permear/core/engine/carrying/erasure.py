"""Erasing what was learned of an entity. What residents said of it, in rules and facts, stays."""

from collections.abc import Iterable
from dataclasses import replace

from ...finding import key_of
from ...kinds import Kind
from ...sequences.habit_pairs import Fate
from ..engine import Engine


def erase_entity(engine: Engine, entity_id: str, note_keys: Iterable[str]) -> None:
    """Leave it unwatched and unknown. `note_keys` name the memories of a model's notes on it."""
    state, overall, tallies = engine.state, engine.state.overall, engine.state.tallies
    engine.unwatch(entity_id)
    state.statuses.drop(entity_id)
    state.habits.drop(entity_id)
    for key in (*note_keys, *(key_of(kind, entity_id) for kind in Kind)):
        state.memories.drop(key)
    overall.lowered.pop(entity_id, None)
    overall.doubted.pop(entity_id, None)
    state.tallies = replace(
        tallies,
        candidates=[c for c in tallies.candidates if entity_id not in (c.trigger.entity_id, c.action.entity_id)],
        recent={other: times for other, times in tallies.recent.items() if other != entity_id},
    )
    for key, suggestion in list(state.suggestions.items()):
        if suggestion.fate is not Fate.REFUSED and entity_id in (suggestion.pair.trigger, suggestion.pair.action):
            state.suggestions.drop(key)
    if summary := overall.summary:
        summary.suggestions = [held for held in summary.suggestions if held.pair.id in state.suggestions]
    engine.judge.recount_maturity()
