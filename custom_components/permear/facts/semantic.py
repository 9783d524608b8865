"""Opt-in semantic recall: loading the model, and blending what it finds with what the words found."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.fact import SemanticUnavailableError
from ..language.reading.lexicon import LANGUAGES, language_of, split

if TYPE_CHECKING:
    from .vectors import Vectors

# Installed only when the option is switched on. Each has wheels for musl on ARM.
REQUIREMENTS = ("huggingface-hub>=0.30.0", "numpy>=2.0.0", "safetensors>=0.5.0", "tokenizers>=1.0.0")

# Unrelated sentences about a home reach about this similarity.
UNRELATED = 0.2
# In English the model leads: a close sentence counts as two rare words do. Words add nicknames and codes.
ENGLISH_WEIGHT = 5
# It knows no other language, and there takes any two sentences in the same one for alike.
OTHER_WEIGHT = 1


def load(folder: Path) -> "Vectors":
    """Load the model in a folder. This blocks, and raises `ImportError` if the requirements do not work."""
    from . import encoder, vectors

    try:
        return vectors.Vectors(encoder.Encoder(folder))
    # The libraries raise anything from KeyError to a bare Exception, and the remedy is the same.
    except Exception as error:
        raise SemanticUnavailableError(f"Cannot load the embedding model in {folder}: {error}") from error


def blend(query: str, lexical: Mapping[int, float], vectors: "Vectors", hidden: Collection[int]) -> dict[int, float]:
    """Add to the lexical scores what the model finds. This blocks."""
    weight = ENGLISH_WEIGHT if language_of(split(query)) is LANGUAGES[0] else OTHER_WEIGHT
    scores = dict(lexical)
    for fact_id, similarity in vectors.similarities(query).items():
        if similarity > UNRELATED and fact_id not in hidden:
            scores[fact_id] = scores.get(fact_id, 0) + weight * (similarity - UNRELATED)
    return scores
