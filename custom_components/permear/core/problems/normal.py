"""What "That's normal" means: the rule under which this level, or this length, would not have been told."""

from math import ceil

from ..clock import HOUR, MINUTE
from ..finding import Excursion, Finding, Shift
from ..kinds import Kind
from ..roles.shape import Shape
from ..rules.rule import Rule, RuleKind, Rules

# Whoever says it is mostly still at it, and must not be told again within minutes.
_ROOM_FOR_A_LENGTH = 2
_ROOM_FOR_A_LEVEL = 0.1


def may_be_normal(finding: Finding) -> bool:
    """Tell whether a finding is about a level or a length that a rule could allow."""
    return isinstance(finding.evidence, Excursion) or _shape_of(finding) is not None


def rule_that_allows(finding: Finding, until: float, rules: Rules, now: float) -> Rule:
    """Return it for a finding that `may_be_normal`, and that has lasted until then."""
    evidence, shape = finding.evidence, _shape_of(finding)
    if isinstance(evidence, Excursion):
        stated = rules.find(RuleKind.BASELINE, finding.subject)
        levels = [round(evidence.value, 2), *((stated and stated.normal) or ())]
        return Rule(kind=RuleKind.BASELINE, subject=finding.subject, created=now, normal=(min(levels), max(levels)))
    if isinstance(evidence, Shift):
        room = max(1.0, _ROOM_FOR_A_LEVEL * abs(evidence.value))
        limit = float(round(evidence.value + (room if shape is Shape.ABOVE else -room)))
    else:
        length = _ROOM_FOR_A_LENGTH * (until - finding.since)
        step = HOUR if length > 2 * HOUR else 5 * MINUTE
        limit = max(1, ceil(length / step)) * step
    return Rule(kind=RuleKind.LIMIT, subject=finding.subject, created=now, shape=shape, limit=limit)


def allows_as_much(rule: Rule | None, made: Rule) -> bool:
    """Tell whether a rule that has the id of one from `rule_that_allows` still allows all that this did."""
    if rule and rule.normal and made.normal:
        return rule.normal[0] <= made.normal[0] and made.normal[1] <= rule.normal[1]
    if rule is None or rule.limit is None or made.limit is None:
        return False
    return rule.limit <= made.limit if made.shape is Shape.BELOW else rule.limit >= made.limit


def _shape_of(finding: Finding) -> Shape | None:
    match finding.kind, finding.phrase, finding.evidence:
        case Kind.LEFT_ON, "in_use", _:
            return Shape.IN_USE
        case Kind.LEFT_ON, phrase, _ if phrase != "light":
            return Shape.RUNS
        case Kind.STOPPED, "rests" | "cold_store" | "solar", _:
            return Shape.RESTS
        case Kind.TRICKLE, _, _:
            return Shape.TRICKLES
        case Kind.LIMIT, _, Shift(value, origin=origin):
            return Shape.ABOVE if value > origin else Shape.BELOW
    return None
