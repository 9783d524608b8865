"""The statements that store facts, their history and the tombstones of forgotten ones."""

import json
from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from aiosqlite import Connection

from ...core.fact import Category, Document, Draft, Fact, Page, Speaker, Version
from ..database import Database

# Enough to see how a value drifted; a sentence that is repeated daily with a new number must not grow for ever.
MAX_HISTORY = 10
# About 2 MB. The oldest go first, long after the speech that they guard against has been consolidated.
MAX_TOMBSTONES = 20_000
# A few milliseconds' worth, for whoever goes through them.
_AT_A_TIME = 100

_DRAFT = "text, category, words, speaker_id, speaker_name, cues, entity_ids, kept, owner, until"
_INDEX = "INSERT OR REPLACE INTO fact_index (rowid, said, stems, cues, entities, concepts) VALUES (?, ?, ?, ?, ?, ?)"
_VISIBLE = "(owner IS NULL OR owner = ?)"
_LISTED = "(SELECT value FROM json_each(?))"
_LINKED = "EXISTS (SELECT 1 FROM json_each(entity_ids) WHERE value = ?)"


@dataclass(frozen=True, slots=True)
class Among:
    """The facts that a viewer sees, or some of them."""

    viewer: str | None
    category: Category | None = None
    entity_id: str | None = None
    speaker_id: str | None = None

    @property
    def sql(self) -> tuple[str, list[str | None]]:
        """Return a WHERE clause, and its parameters."""
        narrowing = {"category = ?": self.category, _LINKED: self.entity_id, "speaker_id = ?": self.speaker_id}
        filters = {_VISIBLE: self.viewer} | {sql: value for sql, value in narrowing.items() if value}
        return " AND ".join(filters), list(filters.values())


@dataclass(frozen=True, slots=True)
class New:
    """A fact that is ready to be stored."""

    draft: Draft
    document: Document
    at: float
    fingerprints: Collection[str]
    """Storing it lifts the tombstones that have these hashes."""


def _json(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def _values(draft: Draft) -> tuple[Any, ...]:
    speaker, lists = draft.speaker, map(_json, (draft.cues, draft.entity_ids))
    return (
        draft.text,
        draft.category,
        draft.words,
        speaker.id,
        speaker.name,
        *lists,
        draft.kept,
        draft.owner,
        draft.until,
    )


def _fact(row: Sequence[Any]) -> Fact:
    text, category, words, speaker_id, name, cues, entity_ids, kept, owner, until, fact_id, at, strength = row
    lists = tuple(json.loads(cues)), tuple(json.loads(entity_ids))
    draft = text, Category(category), words, Speaker(speaker_id, name), *lists, bool(kept), owner, until
    return Fact(*draft, id=fact_id, at=at, strength=strength)


class FactTable:
    """Each method that writes is one transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _select(self, clauses: str, *parameters: Any) -> list[Fact]:
        rows = await self._database.fetch(f"SELECT {_DRAFT}, id, at, strength FROM facts WHERE {clauses}", parameters)
        with self._database.decoding("fact"):
            return list(map(_fact, rows))

    async def get(self, fact_ids: Iterable[int], viewer: str | None) -> list[Fact]:
        return await self._select(f"id IN {_LISTED} AND {_VISIBLE}", _json(fact_ids), viewer)

    async def identical(self, document: Document, owner: str | None) -> Fact | None:
        return next(iter(await self._select("identity = ? AND owner IS ?", document.identity, owner)), None)

    async def resting_on(self, words: str, at: float, speaker_id: str | None, viewer: str | None) -> list[Fact]:
        unquoted = "words = '' AND at = ? AND speaker_id IS ?"
        return await self._select(f"(words = ? OR ({unquoted})) AND {_VISIBLE}", words, at, speaker_id, viewer)

    async def whoever_owns(self, fact_ids: Iterable[int]) -> list[Fact]:
        return await self._select(f"id IN {_LISTED} ORDER BY id", _json(fact_ids))

    async def linked_to(self, entity_id: str) -> list[Fact]:
        return await self._select(_LINKED, entity_id)

    async def after(self, fact_id: int, limit: int) -> list[Fact]:
        return await self._select("id > ? ORDER BY id LIMIT ?", fact_id, limit)

    async def documents(self, fact_ids: Iterable[int]) -> dict[int, Document]:
        rows = await self._database.fetch(
            f"""SELECT id, identity, said, stems, fact_index.cues, entities, concepts, passage
            FROM facts JOIN fact_index ON fact_index.rowid = id WHERE id IN {_LISTED}""",
            (_json(fact_ids),),
        )
        return {row[0]: Document(*row[1:]) for row in rows}

    async def linked_from_stronger_than(self, strength: float) -> set[str]:
        rows = await self._database.fetch(
            "SELECT DISTINCT value FROM facts, json_each(entity_ids) WHERE owner IS NULL AND (kept OR strength > ?)",
            (strength,),
        )
        return {entity_id for (entity_id,) in rows}

    async def total(self) -> int:
        [(total,)] = await self._database.fetch("SELECT count(*) FROM facts")
        return int(total)

    async def page(self, among: Among, offset: int, limit: int) -> Page:
        where, parameters = among.sql
        [(total,)] = await self._database.fetch(f"SELECT count(*) FROM facts WHERE {where}", parameters)
        facts = await self._select(f"{where} ORDER BY id DESC LIMIT ? OFFSET ?", *parameters, limit, min(offset, total))
        return Page(tuple(facts), total)

    async def newest_first(self, among: Among) -> AsyncIterator[Fact]:
        """Yield them all. They are read a few at a time, and the event loop runs meanwhile."""
        (where, parameters), before = among.sql, inf
        while facts := await self._select(
            f"id < ? AND {where} ORDER BY id DESC LIMIT ?", before, *parameters, _AT_A_TIME
        ):
            before = facts[-1].id
            for fact in facts:
                yield fact

    async def history(self, fact_ids: Iterable[int], viewer: str | None) -> list[Version]:
        rows = await self._database.fetch(
            f"""SELECT text, words, speaker_id, speaker_name, at FROM fact_history
            WHERE fact_id IN (SELECT id FROM facts WHERE id IN {_LISTED} AND {_VISIBLE}) ORDER BY id DESC""",
            (_json(fact_ids), viewer),
        )
        return [Version(text, words, Speaker(speaker_id, name), at) for text, words, speaker_id, name, at in rows]

    async def insert(self, new: New, replaced: Collection[int]) -> int:
        """Store a fact in place of those that it replaces."""
        async with self._database.transaction() as connection:
            return await _insert(connection, new, replaced)

    async def insert_all(self, news: Iterable[New]) -> None:
        async with self._database.transaction() as connection:
            for new in news:
                await _insert(connection, new, ())

    async def update(self, changed: Mapping[Fact, Document], replaced: Collection[int] = ()) -> None:
        """Rewrite facts. If it is one, it can take the place of others."""
        async with self._database.transaction() as connection:
            for fact, document in changed.items():
                await _rewrite(connection, fact, document)
                await _retire(connection, replaced, fact.id)
            for fact in changed:
                await _guard_private_words(connection, fact)

    async def revise(self, fact: Fact, document: Document, words: str) -> None:
        """Rewrite a fact, and leave nothing of what it said before: its history, or any quote of `words`."""
        async with self._database.transaction() as connection:
            await _rewrite(connection, fact, document)
            await connection.execute("DELETE FROM fact_history WHERE fact_id = ?", (fact.id,))
            await _unquote(connection, [words])
        await self._database.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    async def erase(self, fact_ids: Iterable[int], words: Iterable[str], tombstones: Iterable[tuple[str, str]]) -> None:
        """Delete facts, and their `words` wherever other facts came from the same utterance."""
        async with self._database.transaction() as connection:
            await connection.execute(f"DELETE FROM facts WHERE id IN {_LISTED}", (_json(fact_ids),))
            await _unquote(connection, words)
            await connection.executemany(
                "INSERT OR REPLACE INTO fact_tombstones (hash, owner) VALUES (?, ?)", tombstones
            )
            await connection.execute(
                "DELETE FROM fact_tombstones WHERE id <= (SELECT max(id) FROM fact_tombstones) - ?", (MAX_TOMBSTONES,)
            )
        await self._database.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    async def set_history(self, fact_id: int, versions: Sequence[Version]) -> None:
        """Give a fact these earlier versions, the latest first, in place of those that it has."""
        rows = [(fact_id, v.text, v.words, v.speaker.id, v.speaker.name, v.at) for v in reversed(versions)]
        async with self._database.transaction() as connection:
            await connection.execute("DELETE FROM fact_history WHERE fact_id = ?", (fact_id,))
            await connection.executemany(
                """INSERT INTO fact_history (fact_id, text, words, speaker_id, speaker_name, at)
                VALUES (?, ?, ?, ?, ?, ?)""",
                rows,
            )

    async def has_tombstone(self, hashes: Iterable[str], viewer: str | None) -> bool:
        sql = f"SELECT 1 FROM fact_tombstones WHERE hash IN {_LISTED} AND owner IN ('', ?)"
        return bool(await self._database.fetch(sql, (_json(hashes), viewer)))

    async def strengthen(self, uses: Mapping[int, float], gain: float, ceiling: float, interval: float) -> None:
        async with self._database.transaction() as connection:
            await connection.executemany(
                """UPDATE facts SET strength = min(max(strength + :gain, 1), :ceiling), used_at = :at
                WHERE id = :id AND abs(:at - used_at) >= :interval""",
                [{"id": i, "at": at, "gain": gain, "ceiling": ceiling, "interval": interval} for i, at in uses.items()],
            )

    async def fade(
        self, now: float, factors: Mapping[Category, float], floor: float, over_before: float, interval: float
    ) -> list[int]:
        """Weaken facts, unless that was done within the interval. Delete and return the faint and the past."""
        async with self._database.transaction() as connection:
            if await connection.execute_fetchall("SELECT 1 FROM fact_night WHERE abs(? - at) < ?", (now, interval)):
                return []
            await connection.execute("INSERT OR REPLACE INTO fact_night VALUES (1, ?)", (now,))
            await connection.executemany(
                "UPDATE facts SET strength = strength * ? WHERE category = ? AND NOT kept",
                [(factor, category) for category, factor in factors.items()],
            )
            rows = await connection.execute_fetchall(
                "DELETE FROM facts WHERE (strength < ? OR until < ?) AND NOT kept RETURNING id", (floor, over_before)
            )
        return [fact_id for (fact_id,) in rows]


async def _insert(connection: Connection, new: New, replaced: Collection[int]) -> int:
    draft, document = new.draft, new.document
    [(fact_id,)] = await connection.execute_fetchall(
        f"""INSERT INTO facts ({_DRAFT}, at, used_at, strength, identity, passage)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?) RETURNING id""",
        (*_values(draft), new.at, new.at, document.identity, document.passage),
    )
    await connection.execute(_INDEX, (fact_id, *document.columns))
    await _retire(connection, replaced, fact_id)
    await _guard_private_words(connection, draft)
    await connection.execute(
        f"DELETE FROM fact_tombstones WHERE owner = ? AND hash IN {_LISTED}",
        (draft.owner or "", _json(new.fingerprints)),
    )
    return int(fact_id)


async def _rewrite(connection: Connection, fact: Fact, document: Document) -> None:
    await connection.execute(
        f"UPDATE facts SET ({_DRAFT}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?", (*_values(fact), fact.id)
    )
    await _index(connection, fact.id, document)


async def _unquote(connection: Connection, words: Iterable[str]) -> None:
    """Take utterances out of every fact that came from them, and deleted terms out of the index."""
    quoted = _json(words)
    for table in ("facts", "fact_history"):
        await connection.execute(f"UPDATE {table} SET words = '' WHERE words IN {_LISTED}", (quoted,))
    # FTS5 only marks a row as deleted. Its terms stay until the index is merged.
    await connection.execute("INSERT INTO fact_index (fact_index) VALUES ('optimize')")


async def _index(connection: Connection, fact_id: int, document: Document) -> None:
    await connection.execute(
        "DELETE FROM fact_vectors WHERE fact_id = (SELECT id FROM facts WHERE id = ? AND passage != ?)",
        (fact_id, document.passage),
    )
    await connection.execute(
        "UPDATE facts SET identity = ?, passage = ? WHERE id = ?",
        (document.identity, document.passage, fact_id),
    )
    await connection.execute(_INDEX, (fact_id, *document.columns))


async def _retire(connection: Connection, fact_ids: Collection[int], successor: int) -> None:
    """Move facts, and the history that they have, into their successor's history."""
    if not fact_ids:
        return
    parameters = successor, _json(fact_ids)
    await connection.execute(f"UPDATE fact_history SET fact_id = ? WHERE fact_id IN {_LISTED}", parameters)
    await connection.execute(
        f"""INSERT INTO fact_history (fact_id, text, words, speaker_id, speaker_name, at)
        SELECT ?, text, words, speaker_id, speaker_name, at FROM facts WHERE id IN {_LISTED}""",
        parameters,
    )
    await connection.execute(f"DELETE FROM facts WHERE id IN {_LISTED}", parameters[1:])
    await connection.execute(
        """DELETE FROM fact_history
        WHERE id IN (SELECT id FROM fact_history WHERE fact_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (successor, MAX_HISTORY),
    )


async def _guard_private_words(connection: Connection, fact: Draft) -> None:
    """One utterance can give a private fact and a shared one, and the shared one must not quote it."""
    private = "SELECT 1 FROM facts WHERE owner IS NOT NULL AND words = ?"
    if fact.words and await connection.execute_fetchall(private, (fact.words,)):
        await connection.execute("UPDATE facts SET words = '' WHERE owner IS NULL AND words = ?", (fact.words,))
        await connection.execute(
            """UPDATE fact_history SET words = ''
            WHERE words = ? AND fact_id IN (SELECT id FROM facts WHERE owner IS NULL)""",
            (fact.words,),
        )
