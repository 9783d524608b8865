"""Opt-in semantic recall: loading the model, and blending what it finds with what the words found."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.fact import SemanticUnavailableError
from ..language.reading.lexicon import LANGUAGES, language_of, split
from ..language.reading.signs import COMMAND, QUESTION, shows
from ..language.reading.topics import Manner, manner_of

if TYPE_CHECKING:
    from .vectors import Vectors

# Installed only when the option is switched on. Each has wheels for musl on ARM.
REQUIREMENTS = ("huggingface-hub>=0.30.0", "numpy>=2.0.0", "safetensors>=0.5.0", "tokenizers>=1.0.0")

# A close sentence counts as one rare word does.
WEIGHT = 2
# Some of a query's likeness to off-topic talk is only that both are questions.
OFF_TOPIC_SHARE = 0.75
# The standard deviation of the likeness of unrelated sentences.
SCATTER = 0.08
# A fact that only the model finds must be about as close as the closest.
NEAR_THE_BEST = 0.15
# Evidence, in rare words, from the sort of sentence. People tell of their own lives, and ask about anything.
STATEMENT = 0.5
ABOUT_OWN = 0.3
GENERAL = -0.5


@dataclass(frozen=True, slots=True)
class _Trust:
    """How much a model's lead over off-topic talk says."""

    worth: float  # in rare words
    needed: float  # the evidence of the lead and the sort of sentence together
    enough: float  # a lead that needs no other evidence, but for a command or a general question


_ENGLISH = _Trust(worth=4, needed=0.1, enough=-0.04)
_MULTILINGUAL = _Trust(worth=2, needed=0.8, enough=0.15)


def load(folder: Path) -> "Vectors":
    """Load the model in a folder. This blocks, and raises `ImportError` if the requirements do not work."""
    from . import encoder, vectors

    try:
        return vectors.Vectors(encoder.Encoder(folder))
    # The libraries raise anything from KeyError to a bare Exception, and the remedy is the same.
    except Exception as error:
        raise SemanticUnavailableError(f"Cannot load the embedding model in {folder}: {error}") from error


def blend(query: str, lexical: Mapping[int, float], vectors: "Vectors", hidden: Collection[int]) -> Mapping[int, float]:
    """Reorder what the words found, and add what they missed. This blocks."""
    # The English model takes any two sentences in another language for alike.
    if not (vectors.is_multilingual or language_of(split(query)) is LANGUAGES[0]):
        return lexical
    likeness, off_topic = vectors.likeness(query, hidden)
    if not likeness:
        return lexical
    best = max(likeness.values())
    # Some fact is always the closest. The highest of n normal draws lies about this far up, but for the first few.
    chance = SCATTER * math.sqrt(2 * math.log(len(likeness) + 4))
    lead = best - OFF_TOPIC_SHARE * off_topic - chance
    trust = _MULTILINGUAL if vectors.is_multilingual else _ENGLISH
    if not (lexical or _fits(query, lead, trust)):
        return {}
    least = max(off_topic, best - NEAR_THE_BEST)
    found = lexical.keys() | {fact_id for fact_id, alike in likeness.items() if alike > least}
    return {fact_id: lexical.get(fact_id, 0) + WEIGHT * max(0, likeness.get(fact_id, 0)) for fact_id in found}


def _fits(query: str, lead: float, trust: _Trust) -> bool:
    """Tell whether the model and the sort of sentence together say that some fact bears on a query."""
    commands = shows(COMMAND, query)
    manner = manner_of(query)
    is_general = Manner.GENERAL in manner and Manner.DEFINITE not in manner
    scope = ABOUT_OWN if Manner.OWN in manner else GENERAL if is_general else 0
    # To a model, any light is much like another, and a moose like a goat.
    if lead >= trust.enough and not (commands or scope == GENERAL):
        return True
    tells = 0 if commands or shows(QUESTION, query) else STATEMENT
    return trust.worth * lead + scope + tells >= trust.needed
