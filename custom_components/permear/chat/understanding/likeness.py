"""Whether a rule in force is the one that a resident describes, so that no other is removed in its place."""

from ...app.view import View
from ...core.rules.rule import Check, Rule, RuleKind, When
from .commands import AddRule
from .doings import Load, meaning_for, negated

_TIMES = ("after", "before", "at", "by", "on", "weekdays", "lasting")


def is_like(view: View, described: AddRule, rule: Rule) -> bool:
    """Tell whether all that was said of it is so. What was not said does not count."""
    readings = filter(None, (described.rule, described.later))
    has_its_times = any(_has_times(rule.when or When(), each.when or When()) for each in readings)
    return has_its_times and rule.wakes >= described.rule.wakes and _has_its_trigger(view, described, rule)


def _has_times(own: When, said: When) -> bool:
    return all(getattr(own, name) == getattr(said, name) for name in _TIMES if getattr(said, name))


def _has_its_trigger(view: View, described: AddRule, rule: Rule) -> bool:
    own = rule.trigger or Check()
    if said := described.rule.trigger:
        return (said.above is None or own.above is not None) and (said.below is None or own.below is not None)
    if not described.doings:
        return True
    if not (found := meaning_for(described.doings, view.entity(rule.subject))):
        return False
    meaning = negated(found[1]) if described.is_negated else found[1]
    if isinstance(meaning, Load):
        return own.above is not None if meaning is Load.RUNS else not own.active and own.above is None
    # An alarm that is triggered is also active.
    return rule.kind is RuleKind.WATCH and (own == meaning or (meaning.states == ("triggered",) and bool(own.active)))
