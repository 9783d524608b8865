"""Moving all that is known of an entity to its new id."""

from dataclasses import replace

from ...finding import Kind, key_of
from ...sequences.suggestion import Fate
from ..state import State


def rename(state: State, old: str, new: str) -> None:
    """Whatever was stored under the new id belonged to some other entity, and gives way."""
    if status := state.statuses.drop(old):
        state.statuses.put(new, status)
    if habits := state.habits.drop(old):
        state.habits.put(new, habits)
    for kind in Kind:
        if memory := state.memories.drop(key_of(kind, old)):
            state.memories.put(key_of(kind, new), memory)
        if condition := state.conditions.drop(key_of(kind, old)):
            detail = condition.finding.detail  # a taught finding names its rule
            detail = detail.removesuffix(old) + new if detail and kind is Kind.TAUGHT else detail
            condition.finding = replace(condition.finding, subject=new, detail=detail)
            state.conditions.put(key_of(kind, new), condition)
    for shelf in (state.rules, state.expired):
        for rule in list(shelf.values()):
            if (moved := rule.renamed(old, new)) != rule:
                shelf.drop(rule.id)
                shelf.put(moved.id, moved)
                if rule.id in state.ledger.unconverted:
                    state.ledger.unconverted.remove(rule.id)
                    state.ledger.unconverted.add(moved.id)
    for key, message in state.messages.items():
        for position, decision in enumerate(message.decisions):
            if decision.finding.subject == old:
                finding = replace(decision.finding, subject=new)
                message.decisions[position] = replace(decision, finding=finding)
                if decision.finding.key in message.ended:
                    message.ended[finding.key] = message.ended.pop(decision.finding.key)
                state.messages.dirty.add(key)
    ledger = state.ledger
    ledger.spoken_of = {new if entity_id == old else entity_id for entity_id in ledger.spoken_of}
    ledger.lowered = {new if entity_id == old else entity_id: at for entity_id, at in ledger.lowered.items()}
    if old in ledger.doubted:
        ledger.doubted[new] = ledger.doubted.pop(old)
    state.tallies = state.tallies.renamed(old, new)
    for key, suggestion in list(state.suggestions.items()):
        if (pair := suggestion.pair.renamed(old, new)) != suggestion.pair:
            state.suggestions.drop(key)
            if suggestion.fate is not Fate.OPEN:  # an open one's YAML has the old id, so Systems makes it anew
                state.suggestions.put(pair.id, replace(suggestion, pair=pair))
