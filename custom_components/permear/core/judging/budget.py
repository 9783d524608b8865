"""How many times a day PERMEAR may interrupt."""

from collections.abc import Sequence

from .aras import Decision

MESSAGES_A_DAY = 3


def is_exempt(decision: Decision) -> bool:
    """Tell what is sent however much has been said already."""
    return decision.finding.kind.description.is_always_told or decision.finding.is_entry


def allows(decision: Decision, sent_today: Sequence[Decision]) -> bool:
    """Tell whether there is room for one more message. Each message is given by its leading decision."""
    if is_exempt(decision):
        return True
    counted = [sent for sent in sent_today if not is_exempt(sent)]
    if not decision.score.is_anomalous and any(not sent.score.is_anomalous for sent in counted):
        return False  # things that are merely new share one message
    # The last one is kept for something that matters: the evening's open freezer, not the morning's curiosities.
    return len(counted) < MESSAGES_A_DAY - (decision.score.priority == 0)
