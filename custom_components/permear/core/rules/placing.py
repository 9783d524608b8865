"""Keeping each person's rules apart, so that nobody's words change what another has asked to hear."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from .rule import THAT_TELL, Rule

_FOR_EVERYONE = "us"


def placed_among(rules: Iterable[Rule], rule: Rule, teacher: str | None) -> Rule:
    """Say whom a new rule tells, and have it take the place of one on the same matter or stand beside it."""
    if rule.kind not in THAT_TELL:
        return rule
    if teacher and rule.tells is None:
        rule = replace(rule, tells=(teacher,))
    on_the_matter = [other for other in rules if replace(other, variant=None).id == rule.id]
    if same := next((other for other in on_the_matter if other.audience == rule.audience), None):
        return replace(rule, variant=same.variant)
    if old := next((other for other in on_the_matter if _gives_way(other, rule, teacher)), None):
        return replace(rule, variant=old.variant, tells=old.tells and rule.tells)
    taken = {other.variant for other in on_the_matter}
    variants = (None, teacher if rule.tells else _FOR_EVERYONE, *map(str, range(len(taken))))
    return replace(rule, variant=next(variant for variant in variants if variant not in taken))


def meant_by(user: str | None, rules: list[Rule]) -> list[Rule]:
    """Narrow "stop watching it": whoever has a watch of their own on it does not mean anyone else's."""
    if user is None or not any(rule.kind in THAT_TELL and rule.owner_id == user for rule in rules):
        return rules
    return [rule for rule in rules if rule.kind not in THAT_TELL or rule.owner_id in (user, None)]


def _gives_way(old: Rule, new: Rule, teacher: str | None) -> bool:
    """Tell whether the teacher is only widening a rule of their own, or correcting one that is for everyone."""
    if old.tells:
        loses_nothing = new.wakes >= old.wakes and (new.until or inf) >= (old.until or inf)
        return not new.tells and old.tells == (teacher,) and loses_nothing
    # "Wake me" must not wake the whole house, nor "tell me" let it sleep.
    return old.author_id in (None, teacher) and (old.wakes, old.until) == (new.wakes, new.until)
