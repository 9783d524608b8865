"""Keeping each person's rules apart, so that nobody's words change what another has asked to hear."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from .rule import THAT_TELL, Rule


def as_taught(rules: Mapping[str, Rule], rule: Rule, teacher: str | None) -> Rule:
    """Have a rule tell its teacher, unless it says whom it tells, or corrects one of theirs that is for everyone."""
    if rule.kind not in THAT_TELL or teacher is None or rule.tells is not None:
        return rule
    own, shared = replace(rule, tells=(teacher,)), rules.get(rule.id)
    # "Wake me" must not wake the whole house, nor "tell me" let it sleep.
    corrects = shared and (shared.author_id, shared.wakes, shared.until) == (teacher, rule.wakes, rule.until)
    return replace(rule, tells=()) if corrects and own.id not in rules else own


def widened_by(rules: Mapping[str, Rule], rule: Rule, teacher: str | None) -> Rule | None:
    """Return the teacher's own rule that one for everyone takes the place of, if they lose nothing by that."""
    own = rules.get(replace(rule, tells=(teacher,)).id) if teacher and rule.tells == () else None
    return own if own and rule.wakes >= own.wakes and (rule.until or inf) >= (own.until or inf) else None


def meant_by(user: str | None, rules: list[Rule]) -> list[Rule]:
    """Narrow "stop watching it": whoever has a watch of their own on it does not mean anyone else's."""
    if user is None or not any(rule.kind in THAT_TELL and rule.owner_id == user for rule in rules):
        return rules
    return [rule for rule in rules if rule.kind not in THAT_TELL or rule.owner_id in (user, None)]
