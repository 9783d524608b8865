"""Whether facts bear on a query at all, whatever their order.

A fact bears on a sentence if it explains enough of it. How much is enough depends on the sort of sentence: someone who
tells of a burst pipe says much that no fact has, while "how tall is a giraffe?" shares a word with a fact by chance.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..language.reading.signs import COMMAND, QUESTION, shows
from ..language.reading.topics import is_about_own, is_general
from .clues import Clue, Role

# How much of a sentence each clue is. A word that is not of home life may as well be a mere verb.
WEIGHTS = {
    Role.WORLD: 2,
    Role.NAME: 1.2,
    Role.SUBJECT: 1,
    Role.UNKNOWN: 0.7,
    Role.PLACE: 0.7,
    Role.ASPECT: 0.4,
    Role.COMMON: 0.15,
}
# A part of a word is worth this, and a topic that only goes with it less.
MIN_WORTH_ALONE = 0.6
# Once one fact bears on a sentence, so do those that explain this much of what it does.
MIN_SHARE_OF_BEST = 0.4
# With no telling clue, a fact needs most of the others.
MIN_SHARE_OF_VAGUE = 0.55

_VAGUE = frozenset({Role.ASPECT, Role.COMMON})

# For each clue, the facts that it found and how surely.
type Found = Mapping[Clue, Mapping[int, float]]


@dataclass(frozen=True, slots=True)
class _Demand:
    """What the best fact must do for any to bear on a sentence."""

    share: float  # of the sentence, which it must explain
    most: float = math.inf  # that the whole sentence weighs
    # How surely it must have one telling clue. A broader topic falls just short: the computer is not the printer.
    worth: float = 0.42
    weights: Mapping[Role, float] = field(default_factory=lambda: WEIGHTS)


# However long these two are, one related topic will do for a statement, and one telling word for a question.
_STATEMENT = _Demand(0.19, most=2.5, worth=0.4)
_OWN_QUESTION = _Demand(0.27, most=2.5)
_QUESTION = _Demand(0.4)
# Just over half: the porch light is neither any light nor anything on the porch.
_COMMAND = _Demand(0.52, weights=WEIGHTS | {Role.PLACE: 1, Role.UNKNOWN: 1, Role.COMMON: 0.01})
_GENERAL = _Demand(0.66)


def bearing(found: Found) -> set[int]:
    """Return the facts that bear on any sentence of a query. This blocks."""
    sentences: dict[str, dict[Clue, Mapping[int, float]]] = defaultdict(dict)
    for clue, worths in found.items():
        if clue.role in WEIGHTS:
            sentences[clue.sentence][clue] = worths
    return {fact_id for sentence, each in sentences.items() for fact_id in _bearing_on(sentence, each)}


def touching(found: Found) -> set[int]:
    """Return the facts that have any word of a query, or one that means as much."""
    clues = (worths for clue, worths in found.items() if clue.role in WEIGHTS)
    return {fact_id for worths in clues for fact_id, worth in worths.items() if worth >= MIN_WORTH_ALONE}


def _demand(sentence: str, found: Found) -> _Demand:
    is_own, asks, commands = is_about_own(sentence), shows(QUESTION, sentence), shows(COMMAND, sentence)
    names_a_stranger = any(clue.role is Role.NAME and not worths for clue, worths in found.items())
    is_worldly = any(clue.role is Role.WORLD for clue in found)
    if not is_own and (is_worldly or (asks and (names_a_stranger or is_general(sentence)))):
        return _GENERAL
    if commands:
        return _COMMAND
    if asks:
        return _OWN_QUESTION if is_own else _QUESTION
    return _STATEMENT


def _bearing_on(sentence: str, found: Found) -> set[int]:
    roles = {clue.role for clue in found}
    demand = _demand(sentence, found)
    whole = min(sum(demand.weights[clue.role] for clue in found), demand.most)
    shares: dict[int, float] = defaultdict(float)
    for clue, worths in found.items():
        part = demand.weights[clue.role] / whole
        for fact_id, worth in worths.items():
            shares[fact_id] += part * worth
    telling, needed = roles - _VAGUE, demand.share
    if not telling:
        telling, needed = roles, max(needed, MIN_SHARE_OF_VAGUE)
    if demand is _GENERAL and shows(QUESTION, sentence):
        telling -= {Role.WORLD}  # a lamp may be called "the moon"
    anchors = (worths for clue, worths in found.items() if clue.role in telling)
    sure = (fact_id for worths in anchors for fact_id, worth in worths.items() if worth >= demand.worth)
    best = max((shares[fact_id] for fact_id in sure), default=0)
    return {each for each, share in shares.items() if share >= MIN_SHARE_OF_BEST * best} if best >= needed else set()
