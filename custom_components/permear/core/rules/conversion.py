"""Keeping a rule's meaning when the unit of its sensor changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .rule import Check, Rule
from .states import is_in_its_unit


@dataclass(frozen=True, slots=True)
class Conversion:
    """From one unit to another. Between units that are each other's inverse, zero raises ZeroDivisionError."""

    convert: Callable[[float], float]

    @property
    def is_inverse(self) -> bool:
        return self.convert(1) > self.convert(100)

    def of_check(self, check: Check | None, entity_id: str) -> Check | None:
        if check is None or not is_in_its_unit(check, entity_id):
            return check
        return check.restated(self.convert, is_inverse=self.is_inverse)

    def of_rule(self, rule: Rule, entity_id: str) -> Rule:
        """Restate every limit that concerns an entity: "above -12" in °C is "above 10.4" in °F."""
        if rule.subject == entity_id:
            ends = sorted(map(self.convert, rule.normal or ()))
            rule = replace(
                rule, trigger=self.of_check(rule.trigger, entity_id), normal=(ends[0], ends[1]) if ends else None
            )
        if rule.subject == entity_id and rule.shape and rule.shape.is_a_level and rule.limit is not None:
            rule = replace(rule, limit=self.convert(rule.limit))
        if rule.when and rule.when.other == entity_id:
            rule = replace(rule, when=replace(rule.when, other_is=self.of_check(rule.when.other_is, entity_id)))
        return rule


def has_limits_on(rule: Rule, entity_id: str) -> bool:
    """Tell whether a rule holds a number in an entity's unit."""
    checks = [rule.trigger] if rule.subject == entity_id else []
    checks += [rule.when.other_is] if rule.when and rule.when.other == entity_id else []
    has_a_level = rule.normal is not None or (rule.shape is not None and rule.shape.is_a_level)
    return (rule.subject == entity_id and has_a_level) or any(is_in_its_unit(check, entity_id) for check in checks)


def restated(rule: Rule, entity_id: str, conversion: Conversion | None) -> Rule | None:
    """Return a rule in an entity's new unit, or None if it cannot be put so."""
    try:
        return conversion.of_rule(rule, entity_id) if conversion else None
    except ZeroDivisionError:
        return None
