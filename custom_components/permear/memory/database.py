"""The one SQLite file: opening it, migrating it, and taking turns on its connection."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, Self

import aiosqlite

from .schema import MIGRATIONS

# Only another program can hold the lock. Waiting longer for it would keep a start from watching for hazards.
_LOCK_WAIT = 1.0
# The engine reads its records once, and the system caches the file anyway.
_CACHE_KIB = 250
_THREAD = "permear_database"

# At debug level aiosqlite logs each statement with its values, which are what residents said. Others use it too.
logging.getLogger("aiosqlite").addFilter(lambda record: record.threadName != _THREAD)


class NewerDatabaseError(Exception):
    """The file was written by a later release, whose tables this one could damage."""


class DamageError(sqlite3.DatabaseError):
    """The file opens, but something in it cannot be read."""


def is_damage(error: BaseException) -> bool:
    """Tell a corrupt file from one that is only locked, full or out of reach, and may yet be used as it is."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, DamageError) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Open a file without ever moving its write-ahead log into it, as closing another connection does."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", timeout=_LOCK_WAIT, uri=True)


class _NamedConnection(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        threading.current_thread().name = _THREAD
        super().__init__(*args, **kwargs)


class Database:
    """An open, migrated database. `on_error` hears of every failure, whoever goes on to catch it."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Tasks share the connection, so without turns one would commit another's half-done work.
        self._turn = asyncio.Lock()
        self._refusal: str | None = None
        self.on_error: Callable[[sqlite3.Error], None] = lambda _: None

    @classmethod
    async def open(cls, path: Path | str) -> Self:
        await asyncio.to_thread(_check_version_in_log, Path(path))
        connection = await aiosqlite.connect(path, isolation_level=None, timeout=_LOCK_WAIT, factory=_NamedConnection)
        database = cls(connection)
        try:
            await database._prepare()
        except BaseException:
            await connection.close()
            raise
        return database

    @classmethod
    async def stand_in(cls, reason: str) -> Self:
        """Return an empty one that refuses every write, so that nobody is told that something was stored."""
        database = await cls.open(":memory:")
        database._refusal = reason
        return database

    async def _prepare(self) -> None:
        [(version,)] = await self.fetch("PRAGMA user_version")
        _check_version(version)
        await self.fetch(f"PRAGMA cache_size = -{_CACHE_KIB}")
        [(verdict,), *_] = await self.fetch("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise DamageError("database disk image is malformed")
        await self._connection.executescript(
            # FULL, because what a resident was told is stored must survive a power cut; commits are few.
            # secure_delete, because what is forgotten must not stay readable in the file.
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        if version < len(MIGRATIONS):
            await self._connection.executescript(migration_from(version))

    async def fetch(self, sql: str, parameters: Sequence[Any] = ()) -> list[sqlite3.Row]:
        async with self._taking_a_turn():
            return list(await self._connection.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Commit all that the block wrote, or none of it. Inside, read through the connection, not `fetch`."""
        async with self._taking_a_turn():
            if self._refusal:
                raise sqlite3.OperationalError(self._refusal)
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

    @asynccontextmanager
    async def _taking_a_turn(self) -> AsyncIterator[None]:
        async with self._turn:
            try:
                yield
            except sqlite3.Error as error:
                self.on_error(error)
                raise


def migration_from(version: int) -> str:
    """Return one transaction, so that an upgrade which fails leaves a file that the earlier release still opens."""
    return f"BEGIN; {';'.join(MIGRATIONS[version:])}; PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"


def _check_version(version: int) -> None:
    if version > len(MIGRATIONS):
        raise NewerDatabaseError(version)


def _check_version_in_log(path: Path) -> None:
    """Look before touching: a crash or a restored backup leaves the latest writes in the log."""
    if path.exists() and Path(f"{path}-wal").exists():
        with closing(connect_read_only(path)) as connection:
            _check_version(connection.execute("PRAGMA user_version").fetchone()[0])
