"""The fact store.

A `viewer` is the id of whoever will see the answer, or None where anyone might: a voice satellite, a group chat.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from operator import attrgetter
from pathlib import Path
from typing import Self

from ..core.clock import DAY
from ..core.fact import MAX_QUERY_LENGTH, Category, Document, Draft, Fact, NamedEntity, Page, Version, checked, within
from ..core.refusal import RefusalError
from ..core.text import clean
from ..language.reading import claims
from ..storage.database import Database
from ..storage.tables.fact_index import FactIndex
from ..storage.tables.fact_table import Among, FactTable, New
from . import semantic
from .document import describe
from .finder import Finder
from .names import NameMatcher

# Nights until an unused fact has half its strength. It is gone after three halvings.
HALF_LIFE = {
    Category.PATTERN: 45,  # routines change with the season
    Category.CORRECTION: 90,  # what was wrong tends to get fixed
    Category.PREFERENCE: 150,  # must outlast the year between two winters
    Category.BASELINE: 180,  # holds until the sensor is moved
    Category.DEVICE: 365,  # a part number is asked for once in years
    Category.IDENTITY: 730,  # people stay who they are
}
FADED = 1 / 8
# A use restores a new fact's strength at least. Much use buys two more half-lives, not eternity.
GAIN = 0.5
MAX_STRENGTH = 4
# A cycle that catches up after downtime can be followed by the next within a day, but not within half of one.
MIN_NIGHT = DAY / 2
# A plan that was picked up in passing stays listed for so long after it is over.
PAST_PLANS_KEPT = 7 * DAY

# Several a day for years, and still only 15 MB of vectors.
MAX_FACTS = 10_000
# More than any prompt budget or screen holds.
MAX_RESULTS = 200
# As many as can be read out in a question.
MAX_CANDIDATES = 5
# Facts are indexed anew in batches, between which other writes get their turn.
REINDEX_BATCH = 50
# Nobody means an automation called "Dryer done" by "the dryer".
_NOT_THINGS = frozenset({
    "ai_task", "automation", "button", "conversation", "notify", "scene", "script", "stt", "tts", "update", "zone",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class Remembered:
    """What came of storing a draft."""

    fact: Fact
    is_new: bool
    replaced: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class Meant:
    """The fact that a description surely means, or else those to ask about. Both are empty if none is near."""

    fact: Fact | None = None
    candidates: tuple[Fact, ...] = ()


class Facts:
    """What residents have said, in the database. Work that takes time runs in threads."""

    def __init__(self, database: Database) -> None:
        self._table = FactTable(database)
        self._index = FactIndex(database)
        self._finder = Finder(self._index)
        self._uses: dict[int, float] = {}
        # A write reads first, and two that overlapped would both find themselves new.
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, database: Database) -> Self:
        facts = cls(database)
        await facts._finder.load_vocabulary()
        return facts

    @property
    def names(self) -> NameMatcher:
        return self._finder.names

    async def remember(
        self, draft: Draft, now: float, *, viewer: str | None = None, replaces: Collection[int] = ()
    ) -> Remembered:
        """Store a fact in place of those in `replaces` that the viewer sees.

        The successor of a private fact is private. A private fact never displaces one of the household's.
        """
        draft = checked(draft)
        async with self._writing:
            named = await self._table.get(replaces, viewer)
            owner = draft.owner or next((fact.owner for fact in named if fact.owner), None)
            draft, document = await asyncio.to_thread(self._prepare, replace(draft, owner=owner))
            same = await self._table.identical(document, owner)
            replaced = {old.id: old for old in named if old.owner == owner and old != same}
            kept = draft.kept or any(old.kept for old in replaced.values())
            if same:
                fact = replace(same, kept=same.kept or kept)
                if replaced or fact != same:
                    await self._rewrite([fact], replaced)
            else:
                prints = await asyncio.to_thread(claims.fingerprints, draft.text)
                if await self._stays_forgotten(draft, prints, viewer):
                    raise RefusalError("forgotten")
                if not replaced and await self._table.total() >= MAX_FACTS:
                    raise RefusalError("memory_full", limit=MAX_FACTS)
                fact_id = await self._table.insert(New(replace(draft, kept=kept), document, now, prints), replaced)
                self._finder.added([document])
                fact = await self.get(fact_id, owner)
            await self._finder.removed(replaced)
            await self._finder.embed(fact.id)
        return Remembered(fact, same is None, tuple(replaced.values()))

    async def remember_all(self, drafts: Sequence[tuple[Draft, float]], viewer: str | None) -> tuple[int, int]:
        """Store different facts that replace none, each with its date, in one commit. Follow with `backfill`.

        Return how many were added, and how many stay forgotten.
        """

        def ready(draft: Draft, at: float) -> New:
            return New(*self._prepare(checked(draft)), at, claims.fingerprints(clean(draft.text)))

        async with self._writing:
            news, forgotten = list[New](), 0
            for new in await asyncio.to_thread(lambda: list(starmap(ready, drafts))):
                if await self._table.identical(new.document, new.draft.owner):
                    continue
                if await self._stays_forgotten(new.draft, new.fingerprints, viewer):
                    forgotten += 1
                else:
                    news.append(new)
            if await self._table.total() + len(news) > MAX_FACTS:
                raise RefusalError("memory_full", limit=MAX_FACTS)
            await self._table.insert_all(news)
            self._finder.added(new.document for new in news)
        return len(news), forgotten

    async def _stays_forgotten(self, draft: Draft, fingerprints: Iterable[str], viewer: str | None) -> bool:
        """Only a request to keep it brings a forgotten fact back."""
        return not draft.kept and await self._table.has_tombstone(fingerprints, draft.owner or viewer)

    async def recall(self, query: str, viewer: str | None, limit: int = 10, *, loose: bool = False) -> list[Fact]:
        """Return the relevant facts, the best first. Any text will do: a long one is read up to the query limit.

        `loose` gives all that have any word or topic of it instead, for a caller with a test of its own.
        """
        scores = await self._finder.rank(clean(query[:MAX_QUERY_LENGTH]), viewer, min(limit, MAX_RESULTS), loose=loose)
        facts = await self._table.get(scores, viewer)
        return sorted(facts, key=lambda fact: (-scores[fact.id], -fact.at, -fact.id))

    async def get(self, fact_id: int, viewer: str | None) -> Fact:
        if not (facts := await self._table.get([fact_id], viewer)):
            raise RefusalError("no_such_fact")  # also for another viewer's private one: the two must look alike
        return facts[0]

    async def whoever_owns(self, fact_ids: Iterable[int]) -> list[Fact]:
        """Return those that are still stored, private ones too. It is for upkeep, and never for showing."""
        return await self._table.whoever_owns(fact_ids)

    async def resting_on(self, words: str, at: float, speaker_id: str | None, viewer: str | None) -> list[Fact]:
        """Return the facts that were drawn from an utterance, one that is being written included.

        One that does not quote it is known by its moment and its speaker.
        """
        async with self._writing:
            return await self._table.resting_on(clean(words), at, speaker_id, viewer)

    async def set_history(self, fact: Fact, versions: Sequence[Version]) -> None:
        async with self._writing:
            if await self._table.get([fact.id], fact.owner):
                await self._table.set_history(fact.id, versions)

    async def history(self, fact_id: int, viewer: str | None) -> list[Version]:
        """Return what a fact replaced, the latest first."""
        return await self._table.history([fact_id], viewer)

    async def count(self, viewer: str | None) -> int:
        return await self._index.size(viewer)

    async def consolidated_entities(self) -> set[str]:
        """Return the entities that the household's facts concern, where those were asked for or have been of use."""
        return await self._table.linked_from_stronger_than(1)

    async def page(
        self,
        viewer: str | None,
        *,
        is_wanted: Callable[[Fact], bool] | None = None,
        category: Category | None = None,
        entity_id: str | None = None,
        speaker_id: str | None = None,
        offset: int = 0,
        limit: int = 50,
    ) -> Page:
        """List facts, the newest first."""
        among, most = Among(viewer, category, entity_id, speaker_id), max(0, min(limit, MAX_RESULTS))
        if is_wanted is None:
            return await self._table.page(among, offset, most)
        shown, total = list[Fact](), 0
        async for fact in self._table.newest_first(among):
            if is_wanted(fact):
                shown += [fact] if 0 <= total - offset < most else []
                total += 1
        return Page(tuple(shown), total)

    async def seen_by(self, viewer: str | None) -> list[Fact]:
        """Return all that a viewer sees, the oldest first."""
        return sorted([fact async for fact in self._table.newest_first(Among(viewer))], key=attrgetter("at", "id"))

    async def edit(self, edited: Fact, viewer: str | None) -> Fact:
        """Store a changed copy of a fact. Its speaker, date and strength stay as they were.

        The words that it came from, and what it replaced, go if its text changes or it is shared.
        """
        edited = checked(edited)
        async with self._writing:
            old = await self.get(edited.id, viewer)
            if edited.owner not in (None, viewer):
                raise RefusalError("no_such_fact")  # a fact can be made private only to oneself
            fact = replace(edited, words=old.words, speaker=old.speaker, at=old.at, strength=old.strength)
            if fact.text != old.text:
                # What described the old text goes with it, unless the edit sets it too.
                cues = () if fact.cues == old.cues else fact.cues
                fact = replace(fact, cues=cues, entity_ids=() if fact.entity_ids == old.entity_ids else fact.entity_ids)
            fact, document = await asyncio.to_thread(self._prepare, fact)
            if (same := await self._table.identical(document, fact.owner)) and same.id != fact.id:
                raise RefusalError("duplicate")
            if claims.wording(fact.text) == claims.wording(old.text) and (fact.owner or not old.owner):
                await self._rewrite([fact])
            else:
                await self._table.revise(replace(fact, words=""), document, old.words)
                await self._finder.load_vocabulary()
            await self._finder.embed(fact.id)
            return await self.get(fact.id, viewer)

    async def supersede(self, new: Fact, old: Fact) -> None:
        """Move a fact into the history of a later one of the same owner, unless either has changed meanwhile."""
        async with self._writing:
            stored = await self._table.get([new.id, old.id], new.owner)
            if {(fact.text, fact.owner) for fact in stored} == {(new.text, new.owner), (old.text, new.owner)}:
                await self._rewrite([replace(await self.get(new.id, new.owner), kept=new.kept or old.kept)], [old.id])
                await self._finder.removed([old.id])

    async def which(self, description: str, viewer: str | None, speaker_id: str | None = None) -> Meant:
        """Find the fact that "forget ..." means. It is sure only of one that alone has all of the words."""
        description = within(MAX_QUERY_LENGTH, description)
        near = await self.recall(description, viewer, MAX_RESULTS, loose=True)
        fact, candidates = await asyncio.to_thread(claims.single_out, near, description, speaker_id or viewer)
        return Meant(fact, tuple(candidates[:MAX_CANDIDATES]))

    async def forget(self, fact_ids: Iterable[int], viewer: str | None) -> None:
        """Erase those of these facts that the viewer sees, leaving only hashes."""
        async with self._writing:
            facts = await self._table.get(fact_ids, viewer)
            history: list[Version] = []
            tombstones: list[tuple[str, str]] = []
            for fact in facts:
                versions = await self._table.history([fact.id], viewer)
                history += versions
                tombstones += await asyncio.to_thread(_tombstones, fact, versions)
            if facts:
                erased = [fact.id for fact in facts]
                words = {fact.words for fact in facts} | {version.words for version in history}
                await self._table.erase(erased, words - {""}, tombstones)
                await self._finder.removed(erased)
                await self._finder.load_vocabulary()

    def strengthen(self, fact_ids: Iterable[int], now: float) -> None:
        """Note that these facts were retrieved as relevant. It counts once a day, and is written by `flush`."""
        for fact_id in fact_ids:
            if len(self._uses) < MAX_FACTS:
                self._uses[fact_id] = now

    async def flush(self) -> None:
        uses, self._uses = self._uses, {}
        if uses:
            await self._table.strengthen(uses, GAIN, MAX_STRENGTH, DAY)

    async def fade(self, now: float) -> int:
        """Age the facts by one night, however far the clock has moved, and return how many faded away."""
        await self.flush()
        factors = {category: 0.5 ** (1 / nights) for category, nights in HALF_LIFE.items()}
        async with self._writing:
            if faded := await self._table.fade(now, factors, FADED, now - PAST_PLANS_KEPT, MIN_NIGHT):
                await self._finder.removed(faded)
                await self._finder.load_vocabulary()
        return len(faded)

    async def set_names(self, entities: Iterable[NamedEntity]) -> bool:
        """Take the home's entities. Tell whether they differ from the last, which calls for `relink`."""
        things = {each.entity_id: each for each in entities if each.entity_id.partition(".")[0] not in _NOT_THINGS}
        if is_new := things != self.names.entities:
            async with self._writing:
                self._finder.names = await asyncio.to_thread(NameMatcher, things.values())
        return is_new

    async def relink(self) -> None:
        """Bring links and the index in line with the names. It is safe to cancel."""
        last = 0
        while True:
            async with self._writing:
                if not (batch := await self._table.after(last, REINDEX_BATCH)):
                    break
                stored = await self._table.documents(fact.id for fact in batch)
                await self._rewrite(await asyncio.to_thread(self._stale, batch, stored))
            last = batch[-1].id
        await self.backfill()

    async def rename_entity(self, old_id: str, new_id: str) -> None:
        """Follow a change of entity id. Call it before `set_names` brings the new one."""
        async with self._writing:
            if entity := self.names.entities.get(old_id):
                others = [other for other in self.names.entities.values() if other is not entity]
                self._finder.names = await asyncio.to_thread(NameMatcher, [replace(entity, entity_id=new_id), *others])
            linked = await self._table.linked_to(old_id)
            links = [tuple({new_id if e == old_id else e: None for e in fact.entity_ids}) for fact in linked]
            await self._rewrite([replace(fact, entity_ids=ids) for fact, ids in zip(linked, links, strict=True)])

    async def enable_semantic(self, folder: Path) -> None:
        """Load the model in a folder, or raise `SemanticUnavailableError`. Follow with `backfill`."""
        vectors = await asyncio.to_thread(semantic.load, folder)
        async with self._writing:
            await self._finder.use(vectors)

    async def backfill(self) -> None:
        """Embed the facts that lack a vector. It can take minutes, is safe to cancel, and recall works meanwhile."""
        while True:
            async with self._writing:
                if not await self._finder.embed():
                    return

    def _prepare[T: Draft](self, fact: T) -> tuple[T, Document]:
        """Link a fact and describe it. Links last while their entities do, even if these get other names."""
        names = self.names
        if names.entities.keys().isdisjoint(fact.entity_ids):
            fact = replace(fact, entity_ids=names.mentioned(fact.text) or fact.entity_ids)
        return fact, describe(fact, names.entities)

    def _stale(self, facts: Iterable[Fact], stored: dict[int, Document]) -> list[Fact]:
        return [fact for fact in facts if self._prepare(fact) != (fact, stored[fact.id])]

    async def _rewrite(self, facts: Sequence[Fact], replaced: Collection[int] = ()) -> None:
        if facts:
            changed = await asyncio.to_thread(lambda: dict(map(self._prepare, facts)))
            await self._table.update(changed, replaced)
            self._finder.added(changed.values())


def _tombstones(fact: Fact, history: Sequence[Version]) -> list[tuple[str, str]]:
    texts = [fact.text, fact.words, *(text for version in history for text in (version.text, version.words))]
    return [(hashed, fact.owner or "") for text in texts if text for hashed in claims.fingerprints(text)]
