"""Opt-in semantic recall: loading the model, and blending what it finds with what the words found."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.fact import SemanticUnavailableError
from ..language.reading.lexicon import LANGUAGES, language_of, split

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


@dataclass(frozen=True, slots=True)
class _Bars:
    """How far the closest fact must stand out from off-topic talk and from chance, on one model's scale."""

    alone: float  # about one off-topic query in ten gets this far
    with_words: float  # hardly any query that a fact answers stays below this, though the model misses nicknames


_ENGLISH = _Bars(alone=-0.07, with_words=-0.21)
_MULTILINGUAL = _Bars(alone=0.03, with_words=-0.2)


def load(folder: Path) -> "Vectors":
    """Load the model in a folder. This blocks, and raises `ImportError` if the requirements do not work."""
    from . import encoder, vectors

    try:
        return vectors.Vectors(encoder.Encoder(folder))
    # The libraries raise anything from KeyError to a bare Exception, and the remedy is the same.
    except Exception as error:
        raise SemanticUnavailableError(f"Cannot load the embedding model in {folder}: {error}") from error


def blend(
    query: str, lexical: Mapping[int, float], vectors: "Vectors", hidden: Collection[int], *, loose: bool = False
) -> Mapping[int, float]:
    """Reorder what the words found, and add what they missed. Unless `loose`, drop it if nothing fits. This blocks.

    Some fact is always the closest. It fits if it is closer than off-topic talk is, by more than chance would make it.
    """
    # The English model takes any two sentences in another language for alike.
    if not (vectors.is_multilingual or language_of(split(query)) is LANGUAGES[0]):
        return lexical
    likeness, off_topic = vectors.likeness(query, hidden)
    if not likeness:
        return lexical
    best = max(likeness.values())
    bars = _MULTILINGUAL if vectors.is_multilingual else _ENGLISH
    # The highest of n normal draws lies about this many deviations up. That is too low for the first few.
    chance = SCATTER * math.sqrt(2 * math.log(len(likeness) + 4))
    lead = best - OFF_TOPIC_SHARE * off_topic - chance
    if lead < bars.with_words and not loose:
        # The model cannot speak of facts that it has not embedded yet.
        return {fact_id: score for fact_id, score in lexical.items() if fact_id not in likeness}
    if not lexical and lead < bars.alone:
        return {}
    least = max(off_topic, best - NEAR_THE_BEST)
    found = lexical.keys() | {fact_id for fact_id, alike in likeness.items() if alike > least}
    return {fact_id: lexical.get(fact_id, 0) + WEIGHT * max(0, likeness.get(fact_id, 0)) for fact_id in found}
