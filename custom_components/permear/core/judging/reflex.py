"""The orienting reflex: now and then, an alert also asks one calm question."""

from collections.abc import Sequence

from .aras import Decision

_MOST_A_WEEK = 3


def asks(decision: Decision, today: int, days_asked: Sequence[int]) -> bool:
    """Tell whether this emission earns a question: at most three a week, and never two days running."""
    if not decision.finding.kind.description.may_ask or not decision.score.is_anomalous or decision.score.priority < 2:
        return False
    recent = [today - day for day in days_asked if 0 <= today - day < 7]
    return len(recent) < _MOST_A_WEEK and all(age > 1 for age in recent)
