"""Learning from which alerts residents respond to."""

from collections import Counter
from collections.abc import Iterable

# Residents answer about one alert in eight, so a few unanswered ones mean nothing.
_FEWEST_IGNORED = 6
_FEWEST_ANSWERED_ELSEWHERE = 2
# How likely so long a run of silence may be, at the rate that the home's other alerts are answered.
_CHANCE = 0.25


def ignored(alerts: Iterable[tuple[str, bool]]) -> list[str]:
    """Return the entities that are ignored again and again where others are not. Each alert says if it was answered."""
    sent, answered = Counter[str](), Counter[str]()
    for entity_id, was_answered in alerts:
        sent[entity_id] += 1
        answered[entity_id] += was_answered
    if answered.total() < _FEWEST_ANSWERED_ELSEWHERE:
        return []
    return [
        entity_id
        for entity_id, count in sent.items()
        if not answered[entity_id]
        and count >= _FEWEST_IGNORED
        and (1 - answered.total() / (sent.total() - count)) ** count <= _CHANCE
    ]
