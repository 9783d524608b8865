"""How often PERMEAR may interrupt, and how often an alert may also ask one calm question."""

from collections.abc import Sequence

from ..finding import Lane
from .aras import Decision

MESSAGES_A_DAY = 3
_MOST_A_WEEK = 3


def is_exempt(decision: Decision) -> bool:
    """Tell what is sent however much has been said already."""
    finding, description = decision.finding, decision.finding.kind.description
    return description.is_always_told or finding.is_entry or (description.does_harm and finding.lane is Lane.AT_ONCE)


def allows(decision: Decision, sent_today: Sequence[Decision]) -> bool:
    """Tell whether there is room for one more message. Each message is given by its leading decision."""
    if is_exempt(decision):
        return True
    counted = [sent for sent in sent_today if not is_exempt(sent)]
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
