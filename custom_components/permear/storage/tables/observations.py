"""The notes on entities that earlier releases had a model write. They are shown until their memories are pruned."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from ..database import Database

_SELECT = "SELECT entity_id, key, text, id, last_at FROM observations"
_NEWEST_FIRST = "ORDER BY last_at DESC, id DESC"
_GIVEN = "(SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class StoredObservation:
    """A note on one entity. The key names its kind."""

    entity_id: str
    key: str
    text: str
    id: int
    last_at: float


class Observations:
    """The notes in the database."""

    def __init__(self, database: Database) -> None:
        self._database = database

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

    async def keep_only(self, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(f"DELETE FROM observations WHERE id NOT IN {_GIVEN}", (json.dumps(list(ids)),))

    async def erase(self, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(f"DELETE FROM observations WHERE id IN {_GIVEN}", (json.dumps(list(ids)),))
            # Until its segments are merged, the index keeps the words of a deleted row.
            await connection.execute("INSERT INTO observation_index (observation_index) VALUES ('optimize')")
