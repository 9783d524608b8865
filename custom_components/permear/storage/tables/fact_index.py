"""The statements that find facts: the full-text index and the vectors."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from ..database import Database

_HIDDEN = "SELECT id FROM facts INDEXED BY facts_by_owner WHERE owner IS NOT NULL AND owner IS NOT ?"


class Column(StrEnum):
    """A column of the full-text index."""

    SAID = "said"
    STEMS = "stems"
    CUES = "cues"
    ENTITIES = "entities"
    CONCEPTS = "concepts"


@dataclass(frozen=True, slots=True)
class Lookup:
    """Asks for the facts that have any of these terms in any of these columns."""

    columns: tuple[Column, ...]
    terms: tuple[str, ...]

    @property
    def expression(self) -> str:
        """Quote every term, so that none is taken for FTS5 syntax."""
        quoted = ('"' + term.replace('"', '""') + '"' for term in self.terms)
        return f"{{{' '.join(self.columns)}}}: ({' OR '.join(quoted)})"


class FactIndex:
    """Reads the index, which `FactTable` writes, and keeps the vectors."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def look_up(self, lookups: Collection[Lookup], viewer: str | None) -> dict[Lookup, list[int]]:
        asked = [lookup for lookup in lookups if lookup.terms]
        # One statement and one row a lookup: crossing into Python costs more than the search does.
        rows = await self._database.fetch(
            f"""SELECT (
                SELECT json_group_array(rowid) FROM fact_index
                WHERE fact_index MATCH asked.value AND +rowid NOT IN ({_HIDDEN})
            ) FROM json_each(?) AS asked ORDER BY asked.key""",
            (viewer, json.dumps([lookup.expression for lookup in asked])),
        )
        found = {lookup: json.loads(ids) for lookup, (ids,) in zip(asked, rows, strict=True)}
        return {lookup: found.get(lookup, []) for lookup in lookups}

    async def size(self, viewer: str | None) -> int:
        [(size,)] = await self._database.fetch(
            f"SELECT (SELECT count(*) FROM facts) - (SELECT count(*) FROM ({_HIDDEN}))", (viewer,)
        )
        return int(size)

    async def hidden(self, viewer: str | None) -> set[int]:
        return {fact_id for (fact_id,) in await self._database.fetch(_HIDDEN, (viewer,))}

    async def terms(self) -> list[str]:
        return [term for (term,) in await self._database.fetch("SELECT term FROM fact_terms")]

    async def vectors(self, model: str) -> dict[int, bytes]:
        rows = await self._database.fetch("SELECT fact_id, vector FROM fact_vectors WHERE model = ?", (model,))
        return {row[0]: row[1] for row in rows}

    async def without_vector(self, model: str, fact_id: int | None, limit: int) -> dict[int, str]:
        """Return the passages that this model has not embedded: one fact's, or any."""
        rows = await self._database.fetch(
            """SELECT id, passage FROM facts LEFT JOIN fact_vectors ON fact_id = id
            WHERE id = coalesce(?, id) AND model IS NOT ? ORDER BY id DESC LIMIT ?""",
            (fact_id, model, limit),
        )
        return {row[0]: row[1] for row in rows}

    async def store_vectors(self, model: str, vectors: Mapping[int, bytes]) -> None:
        async with self._database.transaction() as connection:
            await connection.executemany(
                "INSERT OR REPLACE INTO fact_vectors VALUES (?, ?, ?)",
                [(fact_id, model, vector) for fact_id, vector in vectors.items()],
            )
