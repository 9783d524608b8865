"""Whether facts bear on a query at all, whatever their order.

A sentence and the fact that fits it best earn points, for how much of it the fact explains and for how much it sounds
like talk of this household. Someone who tells of a burst pipe says much that no fact has, while "how tall is a lily?"
shares a word with a fact by chance.
"""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum, auto

from ..language.reading.lexicon import split
from ..language.reading.signs import COMMAND, QUESTION, shows
from ..language.reading.topics import Manner, manner_of
from .clues import Clue, Role


class Evidence(Enum):
    """What speaks for or against a fact's bearing on a sentence."""

    SHARE = auto()  # of the sentence, that the fact explains
    KNOWN = auto()  # the share that any facts explain
    CLUES = auto()  # how many telling ones the fact has, and one more for a phrase word for word
    TOLD = auto()  # the worth of the surest of those, if the sentence tells of something
    OTHER_PLACE = auto()  # a command for the porch light is not one for any light
    WORLD = auto()
    OWN = auto()
    PERSONAL = auto()
    DEFINITE = auto()
    GENERAL = auto()
    REFERENCE = auto()


# Fitted by logistic regression on the labelled households of docs/benchmarks.md, then rounded. OWN was raised,
# so that one related topic will do for a question about "our" home.
POINTS = {
    Evidence.SHARE: 4,
    Evidence.KNOWN: 3,
    Evidence.CLUES: 1.5,
    Evidence.TOLD: 3.5,
    Evidence.OTHER_PLACE: -2.5,
    Evidence.WORLD: -3,
    Evidence.OWN: 2,
    Evidence.PERSONAL: 3,
    Evidence.DEFINITE: 1,
    Evidence.GENERAL: -2.5,
    Evidence.REFERENCE: -3,
}
MIN_POINTS = 6.75
# How much of a sentence each clue is. A word that is not of home life may as well be a mere verb.
WEIGHTS = {
    Role.WORLD: 2,
    Role.NAME: 1.2,
    Role.SUBJECT: 1,
    Role.PERSON: 0.7,
    Role.UNKNOWN: 0.8,
    Role.PLACE: 0.7,
    Role.ASPECT: 0.3,
    Role.COMMON: 0.15,
}
# A part of a word is worth this, and a topic that only goes with it less.
MIN_WORTH_ALONE = 0.6
# The topic of a cue is worth a little more.
MIN_WORTH_OF_A_KEYWORD = 0.75
# Once one fact bears on a sentence, so do those that explain this much of what it does.
MIN_SHARE_OF_BEST = 0.3
# Fewer words before a comma are a greeting or a name.
MIN_CLAUSE_WORDS = 3

_VAGUE = frozenset({Role.ASPECT, Role.COMMON})

# For each clue, the facts that it found and how surely.
type Found = Mapping[Clue, Mapping[int, float]]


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


def _bearing_on(sentence: str, found: Found) -> set[int]:
    explained: dict[int, float] = defaultdict(float)
    for clue, worths in found.items():
        for fact_id, worth in worths.items():
            explained[fact_id] += WEIGHTS[clue.role] * worth
    if not explained:
        return set()
    best = max(explained, key=explained.__getitem__)
    points = sum(POINTS[kind] * amount for kind, amount in _evidence(sentence, found, best).items())
    if points < MIN_POINTS and not _is_a_keyword(sentence, found, best):
        return set()
    return {fact_id for fact_id, weight in explained.items() if weight >= MIN_SHARE_OF_BEST * explained[best]}


def _is_a_keyword(sentence: str, found: Found, fact_id: int) -> bool:
    """Tell a search for one word or phrase, such as "spare part", that a fact or its cues have."""
    (clue, worths), *others = found.items()
    is_bare = not (others or shows(QUESTION, sentence) or shows(COMMAND, sentence))
    return is_bare and clue.role is not Role.COMMON and worths[fact_id] >= MIN_WORTH_OF_A_KEYWORD


def _evidence(sentence: str, found: Found, fact_id: int) -> dict[Evidence, float]:
    had = {clue: worths[fact_id] for clue, worths in found.items() if fact_id in worths}
    telling = [worth for clue, worth in had.items() if clue.role not in _VAGUE]
    roles, lacking = {clue.role for clue in found}, {clue.role for clue in found if clue not in had}
    manner, commands = manner_of(sentence), shows(COMMAND, sentence)
    asks = shows(QUESTION, sentence) and not commands
    # "Why is the camel so quiet?" is about this home if something in it is called that. "What is a camel?" is not.
    has_a_nickname = any(clue.is_a_nickname and (clue.role is Role.NAME or Manner.DEFINITE in manner) for clue in had)
    is_own = Manner.OWN in manner or (has_a_nickname and Manner.REFERENCE not in manner)
    is_personal = (Manner.PERSONAL in manner or Role.PERSON in roles) and Manner.REFERENCE not in manner
    # A lamp may be called "the comet", and be switched on by that name.
    is_worldly = Role.WORLD in (roles if asks and not is_own else lacking)
    tells = (_has_clauses(sentence) or not (asks or commands)) and (is_own or not is_worldly)
    return {
        Evidence.SHARE: _share({clue: had.get(clue, 0) for clue in found}),
        Evidence.KNOWN: _share({clue: max(worths.values(), default=0) for clue, worths in found.items()}),
        Evidence.CLUES: len(telling) + any(worth == 1 and len(clue.words) > 1 for clue, worth in had.items()),
        Evidence.TOLD: max(telling, default=0) if tells else 0,
        Evidence.OTHER_PLACE: commands and Role.PLACE in lacking,
        Evidence.WORLD: is_worldly,
        Evidence.OWN: is_own,
        Evidence.PERSONAL: is_personal and any(clue.role is not Role.COMMON for clue in had),
        Evidence.DEFINITE: Manner.DEFINITE in manner,
        Evidence.GENERAL: asks and not is_personal and manner - {Manner.REFERENCE, Manner.PERSONAL} == {Manner.GENERAL},
        Evidence.REFERENCE: not is_own and Manner.REFERENCE in manner,
    }


def _share(worths: Mapping[Clue, float]) -> float:
    """Return how much of a sentence is explained."""
    explained = sum(WEIGHTS[clue.role] * worth for clue, worth in worths.items())
    return explained / sum(WEIGHTS[clue.role] for clue in worths)


def _has_clauses(sentence: str) -> bool:
    """Tell whether it has more than one, as "the tap drips, whom do I call?" has."""
    return sum(len(split(clause)) >= MIN_CLAUSE_WORDS for clause in sentence.split(", ")) > 1
