"""Moving all that is known of an entity to its new id."""

from dataclasses import replace

from ...finding import Finding, key_of
from ...kinds import Kind
from ...sequences.habit_pairs import Fate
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
    for finding in state.findings_of(old):
        if condition := state.conditions.drop(finding.key):
            condition.finding = _moved(finding, new)
            state.conditions.put(condition.finding.key, condition)
    new_ids = {}
    for records in (state.rules, state.expired):
        for rule in list(records.values()):
            if (moved := rule.renamed(old, new)) != rule:
                records.drop(rule.id)
                records.put(moved.id, moved)
                new_ids[rule.id] = moved.id
                if rule.among and (members := state.overall.members.pop(rule.group_id, None)) is not None:
                    state.overall.members[moved.group_id] = members
                if rule.id in state.overall.unconverted:
                    state.overall.unconverted.remove(rule.id)
                    state.overall.unconverted.add(moved.id)
    _follow_rules(state, new_ids)
    for members in state.overall.members.values():
        if old in members:
            members.remove(old)
            members.add(new)
    for key, message in state.messages.items():
        message.made, message.replaced = (
            [rule.renamed(old, new) for rule in rules] for rules in (message.made, message.replaced)
        )
        for position, decision in enumerate(message.decisions):
            if decision.finding.subject == old:
                finding = _moved(decision.finding, new)
                message.decisions[position] = replace(decision, finding=finding)
                if decision.finding.key in message.ended:
                    message.ended[finding.key] = message.ended.pop(decision.finding.key)
                state.messages.dirty.add(key)
    overall = state.overall
    overall.spoken_of = {new if entity_id == old else entity_id for entity_id in overall.spoken_of}
    overall.lowered = {new if entity_id == old else entity_id: at for entity_id, at in overall.lowered.items()}
    if overall.life.last_entity == old:
        overall.life.last_entity = new
    if old in overall.doubted:
        overall.doubted[new] = overall.doubted.pop(old)
    state.tallies = state.tallies.renamed(old, new)
    for key, suggestion in list(state.suggestions.items()):
        if (pair := suggestion.pair.renamed(old, new)) != suggestion.pair:
            state.suggestions.drop(key)
            if suggestion.fate is not Fate.OPEN:  # an open one's YAML has the old id, so Systems makes it anew
                state.suggestions.put(pair.id, replace(suggestion, pair=pair))


def _follow_rules(state: State, new_ids: dict[str, str]) -> None:
    """Follow the ids of watches, which change with their subject's and with that of the entity that they depend on."""
    for old, new in new_ids.items():
        if progress := state.overall.progress.pop(old, None):
            state.overall.progress[new] = progress
    for key, condition in state.conditions.items():
        if not new_ids.keys().isdisjoint(rule_ids := condition.finding.rule_ids):
            condition.finding = condition.finding.with_rules([new_ids.get(each, each) for each in rule_ids])
            state.conditions.dirty.add(key)


def _moved(finding: Finding, new: str) -> Finding:
    rule_ids = [each.removesuffix(finding.subject) + new for each in finding.rule_ids]
    return replace(finding.with_rules(rule_ids), subject=new)
