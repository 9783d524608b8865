"""Keeping what facts are found by up to date, and ranking them for a query."""

import asyncio
import heapq
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from ..core.fact import Document
from ..storage.tables.fact_index import FactIndex
from . import lexical, semantic
from .names import NameMatcher
from .spelling import Vocabulary

if TYPE_CHECKING:
    from .vectors import Vectors

# Below this, a fact shares no more with the query than a distant concept or a word that most facts have.
MIN_SCORE = 0.1
# Beside a good answer, one that scores a small part of it is noise.
MIN_SHARE_OF_BEST = 0.15
# Writes wait for a batch, and eight passages take about a second on a Raspberry Pi.
EMBED_BATCH = 8


class Finder:
    """The in-memory side of the index. Only `rank` may run beside other calls."""

    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._vocabulary = Vocabulary()
        self._vectors: Vectors | None = None
        self.names = NameMatcher()

    async def load_vocabulary(self) -> None:
        self._vocabulary = await asyncio.to_thread(Vocabulary, await self._index.terms())

    def added(self, documents: Iterable[Document]) -> None:
        self._vocabulary.add(term for document in documents for column in document.columns for term in column.split())

    async def removed(self, fact_ids: Collection[int]) -> None:
        if self._vectors and fact_ids:
            await asyncio.to_thread(self._vectors.drop, fact_ids)

    async def use(self, vectors: "Vectors") -> None:
        await asyncio.to_thread(vectors.put, await self._index.vectors(vectors.model))
        self._vectors = vectors

    async def embed(self, fact_id: int | None = None) -> bool:
        """Give a vector to one fact, or to a batch of those that lack one. Tell whether any did."""
        if not (vectors := self._vectors):
            return False
        if passages := await self._index.without_vector(vectors.model, fact_id, EMBED_BATCH):
            stored = await asyncio.to_thread(vectors.embed, passages)
            await self._index.store_vectors(vectors.model, stored)
            await asyncio.to_thread(vectors.put, stored)
        return bool(passages)

    async def rank(self, query: str, viewer: str | None, limit: int, *, loose: bool = False) -> dict[int, float]:
        """Return the scores of the best facts that are relevant at all."""
        scores = await lexical.search(query, viewer, self._index, self._vocabulary, self.names, loose=loose)
        if (vectors := self._vectors) and query.strip():
            hidden = await self._index.hidden(viewer)
            return await asyncio.to_thread(lambda: _best(semantic.blend(query, scores, vectors, hidden), limit))
        return await asyncio.to_thread(_best, scores, limit)


def _best(scores: Mapping[int, float], limit: int) -> dict[int, float]:
    best = heapq.nlargest(limit, zip(scores.values(), scores, strict=True))
    return {fact_id: score for score, fact_id in best if score >= max(MIN_SCORE, MIN_SHARE_OF_BEST * best[0][0])}
