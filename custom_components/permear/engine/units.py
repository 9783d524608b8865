"""Keeping a rule's meaning when the unit of its sensor changes."""

from collections.abc import Callable
from dataclasses import replace

from ..attention.rules import Check, Rule
from .state import State

type Convert = Callable[[float], float]


def convert_rules(state: State, entity_id: str, convert: Convert) -> None:
    """Restate every limit that concerns an entity: "above -12" in °C is "above 10.4" in °F."""
    for rule in list(state.rules.values()):
        if (restated := _restated(rule, entity_id, convert)) != rule:
            state.rules.drop(rule.id)
            state.rules.put(restated.id, restated)


def _restated(rule: Rule, entity_id: str, convert: Convert) -> Rule:
    def limits(check: Check | None) -> Check | None:
        if check is None:
            return None
        above, below = (None if limit is None else convert(limit) for limit in (check.above, check.below))
        return replace(check, above=above, below=below)

    if rule.subject == entity_id:
        normal = rule.normal and (convert(rule.normal[0]), convert(rule.normal[1]))
        rule = replace(rule, trigger=limits(rule.trigger), normal=normal)
    if rule.when and rule.when.other == entity_id:
        rule = replace(rule, when=replace(rule.when, other_is=limits(rule.when.other_is)))
    return rule
