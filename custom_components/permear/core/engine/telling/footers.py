"""Keeping what a message says of its answer true while the rules change."""

from collections.abc import Mapping, Set

from ...judging.aras import Reason
from ...kinds import Feedback
from ...problems.normal import allows_as_much
from ...rules.rule import Rule, RuleKind
from ..message import Message


def feedback_after(message: Message, changed: Set[str], in_force: Mapping[str, Rule]) -> Feedback | None:
    """Return the answer that a message should show, now that the rules with these ids have come, gone or changed."""
    feedback = message.feedback
    if feedback in (Feedback.REAL_HAZARD, Feedback.NOT_A_HAZARD):
        return _of_a_hazard(message, changed, in_force)
    if feedback is None:  # the removal of its rules may have been undone
        is_back = any(rule.id in changed for rule in message.made)
        return _made_by(message.made[0]) if is_back and all(in_force.get(r.id) == r for r in message.made) else None
    if feedback is Feedback.MUTE and message.replaced and not message.made:  # it took a rule away, and made none
        return None if any(rule.id in changed and rule.id in in_force for rule in message.replaced) else feedback
    if feedback is Feedback.NORMAL:
        made = (rule for rule in message.made if rule.id in changed)
        return feedback if all(allows_as_much(in_force.get(rule.id), rule) for rule in made) else None
    if feedback is Feedback.MUTE:
        mutes = (Rule(kind=RuleKind.MUTE, subject=f.subject, finding=f.kind, created=0) for f in message.findings)
        return None if any(mute.id in changed and mute.id not in in_force for mute in mutes) else feedback
    return feedback


def _made_by(rule: Rule) -> Feedback:
    return {RuleKind.MUTE: Feedback.MUTE, RuleKind.NOT_A_HAZARD: Feedback.NOT_A_HAZARD}.get(rule.kind, Feedback.NORMAL)


def _of_a_hazard(message: Message, changed: Set[str], in_force: Mapping[str, Rule]) -> Feedback | None:
    """Never have one that has had its answer ask again: while it asks, it is not repeated."""
    mark = Rule(kind=RuleKind.NOT_A_HAZARD, subject=message.findings[0].subject, created=0)
    if mark.id not in changed:
        return message.feedback
    if mark.id in in_force:
        return Feedback.NOT_A_HAZARD
    return Feedback.REAL_HAZARD if any(each.reason is Reason.DOUBTED for each in message.decisions) else None
