"""The short notes that Sleep keeps on entities. Their tiers are the engine's business."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import aiosqlite

from ...core.text import clean
from ...language.reading.claims import claim_of
from ...language.reading.lexicon import read
from ..database import Database

MAX_KEY_LENGTH = 40
MAX_TEXT_LENGTH = 200
# Few enough to show all of one entity's. Beyond either bound, the longest unmentioned goes.
MAX_PER_ENTITY = 8
MAX_OBSERVATIONS = 2_000
# The share of their words that two notes must have in common. An entity's name alone must not be enough.
MIN_SIMILARITY = 0.75

_SELECT = "SELECT entity_id, key, text, id, last_at FROM observations"
_NEWEST_FIRST = "ORDER BY last_at DESC, id DESC"
_GIVEN = "(SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class Observation:
    """A note on one entity. The key names its kind."""

    entity_id: str
    key: str
    text: str


@dataclass(frozen=True, slots=True)
class StoredObservation(Observation):
    """A note in its latest wording. Ids are never used twice."""

    id: int
    last_at: float


class Observations:
    """The notes in the database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def merge(self, observations: Iterable[Observation], now: float) -> list[int]:
        """Store each note, over the one that it repeats if any. Return the ids that were mentioned, each once."""
        mentioned: dict[int, None] = {}
        async with self._database.transaction() as connection:
            for note in observations:
                key, text = clean(note.key)[:MAX_KEY_LENGTH], clean(note.text)[:MAX_TEXT_LENGTH]
                if key and text:
                    mentioned[await _store(connection, Observation(note.entity_id, key, text), now)] = None
            await _trim(connection)
            kept = {row[0] for row in await connection.execute_fetchall("SELECT id FROM observations")}
        return [note_id for note_id in mentioned if note_id in kept]

    async def about(self, entity_id: str) -> list[StoredObservation]:
        rows = await self._database.fetch(f"{_SELECT} WHERE entity_id = ? {_NEWEST_FIRST}", (entity_id,))
        return [StoredObservation(*row) for row in rows]

    async def all(self) -> list[StoredObservation]:
        """Return the notes, the latest mentioned first."""
        rows = await self._database.fetch(f"{_SELECT} {_NEWEST_FIRST}")
        return [StoredObservation(*row) for row in rows]

    async def rename(self, old: str, new: str) -> None:
        """Move an entity's notes. They displace those of the same kind that a former holder of the id left."""
        async with self._database.transaction() as connection:
            await connection.execute(
                """DELETE FROM observations WHERE entity_id = :new AND :new != :old
                AND key IN (SELECT key FROM observations WHERE entity_id = :old)""",
                {"old": old, "new": new},
            )
            await connection.execute("UPDATE observations SET entity_id = ? WHERE entity_id = ?", (new, old))
            await _trim(connection)

    async def keep_only(self, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(f"DELETE FROM observations WHERE id NOT IN {_GIVEN}", (json.dumps(list(ids)),))

    async def erase(self, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(f"DELETE FROM observations WHERE id IN {_GIVEN}", (json.dumps(list(ids)),))
            # Until its segments are merged, the index keeps the words of a deleted row.
            await connection.execute("INSERT INTO observation_index (observation_index) VALUES ('optimize')")


def _terms(text: str) -> set[str]:
    """Return the stems of a note. Its numbers differ from day to day, but a "not" makes it another note."""
    stems = {word.stem for word in read(text) if word.text[0].isalpha()}
    return {f"not_{stem}" for stem in stems} if claim_of(text).is_negated else stems


async def _store(connection: aiosqlite.Connection, note: Observation, now: float) -> int:
    terms = _terms(note.text)
    [(note_id,)] = await connection.execute_fetchall(
        """INSERT INTO observations VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET text = excluded.text, last_at = excluded.last_at RETURNING id""",
        (await _repeated(connection, note, terms), note.entity_id, note.key, note.text, now),
    )
    await connection.execute(
        "INSERT OR REPLACE INTO observation_index (rowid, terms) VALUES (?, ?)", (note_id, " ".join(sorted(terms)))
    )
    return int(note_id)


async def _repeated(connection: aiosqlite.Connection, note: Observation, terms: set[str]) -> int | None:
    for (note_id,) in await connection.execute_fetchall(
        "SELECT id FROM observations WHERE entity_id = ? AND key = ?", (note.entity_id, note.key)
    ):
        return int(note_id)
    if not terms:
        return None
    for note_id, stored in await connection.execute_fetchall(
        """SELECT id, terms FROM observation_index JOIN observations ON id = observation_index.rowid
        WHERE observation_index MATCH ? AND entity_id = ? ORDER BY rank""",
        (" OR ".join(f'"{term}"' for term in terms), note.entity_id),
    ):
        if len(terms.intersection(stored.split())) >= len(terms.union(stored.split())) * MIN_SIMILARITY:
            return int(note_id)
    return None


async def _trim(connection: aiosqlite.Connection) -> None:
    for among, limit in (("PARTITION BY entity_id", MAX_PER_ENTITY), ("", MAX_OBSERVATIONS)):
        await connection.execute(
            f"""DELETE FROM observations WHERE id IN (
                SELECT id FROM (SELECT id, row_number() OVER ({among} {_NEWEST_FIRST}) AS place FROM observations)
                WHERE place > ?
            )""",
            (limit,),
        )
