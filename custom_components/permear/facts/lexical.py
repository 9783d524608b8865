"""Recall with no model.

Each clue of a query is looked up in several ways, from the word itself down to a related topic, and gives a fact
the score of the best way that finds it. FTS5's own BM25 would add the ways up, so that one word with many synonyms
outweighs the rest of the question.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..storage.tables.fact_index import FactIndex, Lookup
from .clues import Clue, Role, Way, clues_of, respelt
from .names import NameMatcher
from .relevance import bearing, touching
from .spelling import Vocabulary

# What a clue counts for in the order of the facts, beside a subject or a name.
WEIGHTS = {Role.PERSON: 0.8, Role.PLACE: 0.7, Role.ASPECT: 0.5, Role.COMMON: 0.25}
# On top of the best way: a fact starts with the topic, or has a further topic that is near the clue.
LEAD = 0.3
FURTHER = 0.25
# Rarity is judged as if there were this many more facts, or in a young home every word would look common.
PRIOR_FACTS = 30

type _Hits = Mapping[Lookup, list[int]]


def _scores(ways: Iterable[Way], hits: _Hits, size: int) -> tuple[dict[int, float], dict[int, float]]:
    """Return one clue's scores, and the worth of the best way to each fact. A word of just one fact gives it 1."""
    worths: dict[int, float] = {}
    best: dict[int, float] = {}
    lead: dict[int, float] = {}
    further: dict[int, float] = defaultdict(float)
    by_topic: set[int] = set()
    for way in ways:
        ids = hits[way.lookup]
        if not ids or (way.only_if and not hits[way.only_if]):
            continue
        worths |= {fact_id: way.worth for fact_id in ids if fact_id not in worths}
        # A rare topic is telling, but less so where better ways have found much.
        score = way.worth * math.log(2 * size / (len(ids) + len(worths))) / math.log(size)
        best |= {fact_id: score for fact_id in ids if score > best.get(fact_id, 0)}
        if way.lead:
            lead = dict.fromkeys(hits[way.lead], LEAD * score) | lead
            for fact_id in by_topic.intersection(ids):
                further[fact_id] += FURTHER * score
            by_topic.update(ids)
    return {each: score + lead.get(each, 0) + further.get(each, 0) for each, score in best.items()}, worths


def _add_up(clues: Sequence[Clue], hits: _Hits, total: int, *, loose: bool) -> dict[int, float]:
    scores: dict[int, float] = defaultdict(float)
    found = {}
    for clue in clues:
        own, found[clue] = _scores(clue.ways, hits, total + PRIOR_FACTS)
        weight = WEIGHTS.get(clue.role, 1)
        for fact_id, score in own.items():
            scores[fact_id] += weight * score
    return {fact_id: scores[fact_id] for fact_id in (touching if loose else bearing)(found)}


def _lookups(clues: Iterable[Clue]) -> set[Lookup]:
    return {each for clue in clues for way in clue.ways for each in (way.lookup, way.lead, way.only_if) if each}


async def search(
    query: str, viewer: str | None, index: FactIndex, vocabulary: Vocabulary, names: NameMatcher, *, loose: bool = False
) -> dict[int, float]:
    """Score the facts that a viewer may see and that bear on a query or, if `loose`, have a word or topic of it."""
    clues = await asyncio.to_thread(clues_of, query, vocabulary, names)
    hits = await index.look_up(_lookups(clues), viewer)
    # The first three ways look for the word as it is written.
    if odd := {clue for clue in clues if clue.may_be_misspelt and not any(hits[way.lookup] for way in clue.ways[:3])}:
        clues = await asyncio.to_thread(lambda: [respelt(clue, vocabulary) if clue in odd else clue for clue in clues])
        hits |= await index.look_up(_lookups(clues) - hits.keys(), viewer)
    return await asyncio.to_thread(_add_up, clues, hits, await index.size(viewer), loose=loose)
