"""Recall with no model.

Each word of a query is looked up in several ways, from the word itself down to a related concept, and gives a fact
the score of the best way that finds it. FTS5's own BM25 would add the ways up, so that one word with many synonyms
outweighs the rest of the question.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ..language.reading.concepts import broader, concepts_of, narrower
from ..language.reading.lexicon import LANGUAGES, Word, read, split
from ..storage.tables.fact_index import Column, FactIndex, Lookup
from .document import tag
from .names import NameMatcher
from .spelling import Vocabulary

# What each way of finding a word is worth, beside finding it in the fact's own text.
ENTITY = 0.9
CUE = 0.8
CONCEPT = 0.7
MISSPELT = 0.7
NARROWER = 0.55
COMPOUND = 0.5
BROADER = 0.3
# Two words side by side, as in the query, on top of what each earned: "front door", "AB-7734".
PAIR = 0.3
# The kind of thing that the query names, which reaches facts that were never linked to it.
KIND = 0.3
# Words such as "high" or "time" order the facts that other words found, and alone find none.
WEAK = 0.2
# A question has fewer; a pasted page must not cost more.
MAX_WORDS = 32
# Rarity is judged as if there were this many more facts, or in a young home every word would look common.
PRIOR_FACTS = 30

_TEXT = (Column.SAID, Column.STEMS)
_WORDS = (*_TEXT, Column.ENTITIES, Column.CUES)
# Built at the first misspelling, in a thread.
_concept_words = cache(lambda: Vocabulary(phrase for language in LANGUAGES for phrase in language.phrases))


@dataclass(frozen=True, slots=True)
class _Clue:
    """One part of a query, and the ways to look it up, the best first."""

    ways: tuple[tuple[float, Lookup], ...]
    word: Word | None = None
    is_weak: bool = False


def _way(weight: float, columns: tuple[Column, ...], terms: Iterable[str]) -> tuple[float, Lookup]:
    return weight, Lookup(columns, tuple(sorted(terms)))


def _concept_ways(concepts: frozenset[str], weight: float = 1) -> list[tuple[float, Lookup]]:
    related = (CONCEPT, concepts), (NARROWER, narrower(concepts)), (BROADER, broader(concepts))
    return [_way(weight * worth, (Column.CONCEPTS,), map(tag, found)) for worth, found in related]


def _clues(query: str, vocabulary: Vocabulary, names: NameMatcher) -> list[_Clue]:
    words = read(query)[:MAX_WORDS]
    if not words:
        # "How's it?" is all grammar, so only a fact that quotes it can be meant.
        tokens = split(query)[:MAX_WORDS]
        return [_Clue((_way(1, (Column.SAID,), [" ".join(tokens)]),))] if len(tokens) > 1 else []
    clues = {}
    for word, before in zip(words, [None, *words], strict=False):
        ways = [
            _way(1, _TEXT, word.forms),
            _way(ENTITY, (Column.ENTITIES,), word.forms),
            _way(CUE, (Column.CUES,), word.forms),
        ]
        # The words of a phrase share its concept, which must count once.
        if not (before and before.concepts == word.concepts):
            ways += _concept_ways(word.concepts)
        if not word.is_weak:
            ways.append(_way(COMPOUND, _WORDS, vocabulary.compounds(word)))
        ways.sort(key=lambda way: -way[0])
        clues[word.stem] = _Clue(tuple(ways), word, word.is_weak and not word.concepts)
    for first, second in pairwise(words):
        if second.position == first.position + 1:
            pair = f"{first.text} {second.text}"
            clues[pair] = _Clue((_way(PAIR, (Column.SAID,), [pair]),))
    kinds = {concept for entity_id in names.mentioned(query) for concept in concepts_of(names.entities[entity_id])}
    kinds = kinds.difference(*(word.concepts for word in words))
    return [*clues.values(), _Clue((_way(KIND, (Column.CONCEPTS,), map(tag, kinds)),))]


def _respelt(words: Iterable[Word], vocabulary: Vocabulary) -> list[_Clue]:
    clues = []
    for word in words:
        meant = [found for spelling in _concept_words().corrections(word) for found in read(spelling)]
        concepts = frozenset[str]().union(*(found.concepts for found in meant))
        clues.append(_Clue((_way(MISSPELT, _WORDS, vocabulary.corrections(word)), *_concept_ways(concepts, MISSPELT))))
    return clues


def _add_up(clues: Sequence[_Clue], hits: dict[Lookup, list[int]], total: int) -> dict[int, float]:
    """Score the facts. A word that only one fact has gives that fact 1."""
    size = total + PRIOR_FACTS
    scores: dict[int, float] = defaultdict(float)
    has_strong = any(clue.word and not clue.is_weak for clue in clues)
    for clue in sorted(clues, key=lambda clue: clue.is_weak):
        seen: set[int] = set()
        for weight, lookup in clue.ways:
            if not (new := set(hits[lookup]) - seen):
                continue
            seen |= new
            score = weight * math.log(size / len(seen)) / math.log(size)
            if clue.is_weak and has_strong:
                new &= scores.keys()
                score *= WEAK
            for fact_id in new:
                scores[fact_id] += score
    return scores


async def search(
    query: str, viewer: str | None, index: FactIndex, vocabulary: Vocabulary, names: NameMatcher
) -> dict[int, float]:
    """Score the facts that a viewer may see and that a query bears on."""
    clues = await asyncio.to_thread(_clues, query, vocabulary, names)
    hits = await index.look_up({lookup for clue in clues for _, lookup in clue.ways}, viewer)
    unknown = [
        clue.word
        for clue in clues
        if clue.word and not (clue.is_weak or clue.word.concepts or any(hits[lookup] for _, lookup in clue.ways[:3]))
    ]
    if unknown:
        respelt = await asyncio.to_thread(_respelt, unknown, vocabulary)
        hits |= await index.look_up({lookup for clue in respelt for _, lookup in clue.ways}, viewer)
        clues += respelt
    return await asyncio.to_thread(_add_up, clues, hits, await index.size(viewer))
