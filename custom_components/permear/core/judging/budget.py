"""How often PERMEAR may interrupt, and how often an alert may also ask one calm question."""

from collections.abc import Sequence

from ..kinds import Kind
from .aras import Decision

MESSAGES_A_DAY = 3
_MOST_A_WEEK = 3


def is_exempt(decision: Decision) -> bool:
    """Tell what is sent however much has been said already."""
    return decision.finding.kind.description.is_always_told or decision.finding.urgency.is_pressing


def allows(decision: Decision, sent_today: Sequence[Decision]) -> bool:
    """Tell whether there is room for one more message. Each message is given by its leading decision."""
    if is_exempt(decision):
        return True
    # Automations have a budget of their own, so that they cannot use up PERMEAR's.
    is_submitted = decision.finding.kind is Kind.SUBMITTED
    counted = [s for s in sent_today if not is_exempt(s) and (s.finding.kind is Kind.SUBMITTED) == is_submitted]
    if not decision.score.is_anomalous and any(not sent.score.is_anomalous for sent in counted):
        return False  # things that are merely new share one message
    # The last one is kept for something that matters: the evening's open freezer, not the morning's curiosities.
    return len(counted) < MESSAGES_A_DAY - (decision.score.priority == 0)


def asks(decision: Decision, today: int, days_asked: Sequence[int]) -> bool:
    """Tell whether this emission earns a question: at most three a week, and never two days running."""
    if not decision.finding.kind.description.may_ask or not decision.score.is_anomalous or decision.score.priority < 2:
        return False
    recent = [today - day for day in days_asked if 0 <= today - day < 7]
    return len(recent) < _MOST_A_WEEK and all(age > 1 for age in recent)
