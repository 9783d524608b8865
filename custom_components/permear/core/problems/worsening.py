"""Whether a problem that someone has answered has got worse since."""

from ..finding import Excursion, Finding, Shift

# The least further change that is news. For other units it is a share of the limit.
_DEGREES, _SHARE = {"°C": 4.0, "K": 4.0, "°F": 7.0}, 0.5


def excess_of(finding: Finding) -> float | None:
    """Return how far a reading lies beyond its limit, or from where it began."""
    if isinstance(evidence := finding.evidence, Shift | Excursion):
        return abs(evidence.value - _edge(evidence))
    return None


def has_worsened(finding: Finding, answered_at: float | None) -> bool:
    """Tell whether a reading is at least twice as far out as the excess that it was answered at."""
    evidence, excess = finding.evidence, excess_of(finding)
    if answered_at is None or excess is None or finding.easing or not isinstance(evidence, Shift | Excursion):
        return False
    least = _DEGREES.get(evidence.unit or "", _SHARE * abs(_edge(evidence)))
    return excess - answered_at > max(answered_at, least)


def _edge(evidence: Shift | Excursion) -> float:
    return evidence.origin if isinstance(evidence, Shift) else min(max(evidence.value, evidence.low), evidence.high)
