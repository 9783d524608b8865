"""The one SQLite file: opening it, migrating it, and taking turns on its connection."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from .schema import MIGRATIONS


class NewerDatabaseError(Exception):
    """The file was written by a later release, whose tables this one could damage."""


class Database:
    """An open, migrated database."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Tasks share the connection, so without turns one would commit another's half-done work.
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path | str) -> Self:
        connection = await aiosqlite.connect(path, isolation_level=None)
        database = cls(connection)
        try:
            await database._prepare()
        except BaseException:
            await connection.close()
            raise
        return database

    async def _prepare(self) -> None:
        [(version,)] = await self.fetch("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise NewerDatabaseError(version)
        await self._connection.executescript(
            # FULL, because what a resident was told is stored must survive a power cut; commits are few.
            # secure_delete, because what is forgotten must not stay readable in the file.
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    async def fetch(self, sql: str, parameters: Sequence[Any] = ()) -> list[sqlite3.Row]:
        async with self._turn:
            return list(await self._connection.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Commit all that the block wrote, or none of it. Inside, read through the connection, not `fetch`."""
        async with self._turn:
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()
