"""The one SQLite connection, and taking turns on it."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from . import files
from .files import DamageError
from .migrations import migrate

_ROWS_A_FETCH = 64
_THREAD = "permear_database"

# At debug level aiosqlite logs each statement with its values, which are what residents said. Others use it too.
logging.getLogger("aiosqlite").addFilter(lambda record: record.threadName != _THREAD)


class ClosedError(sqlite3.OperationalError):
    """It was used after it was closed."""


def _connect(path: Path | None) -> sqlite3.Connection:
    threading.current_thread().name = _THREAD
    sql = files.connect(path) if path else sqlite3.connect(":memory:", isolation_level=None)
    try:
        sql.executescript(
            # FULL, because what a resident was told is stored must survive a power cut; commits are few.
            # secure_delete, because what is forgotten must not stay readable in the file.
            f"""PRAGMA cache_size = -{files.CACHE_KIB}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
            PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"""
        )
        migrate(sql)
    except BaseException as error:
        sql.close()
        if files.is_garbled_text(error):
            raise DamageError("a stored text cannot be read") from None
        raise
    return sql


class Database:
    """An open, migrated database. `on_error` hears of every failure, whoever catches it, and `on_write` of success."""

    def __init__(self, connection: aiosqlite.Connection, thread: threading.Thread) -> None:
        self._connection = connection
        self._thread = thread
        # Tasks share the connection, so without turns one would commit another's half-done work.
        self._turn = asyncio.Lock()
        self._refusal: str | None = None
        self._is_closed = False
        self.on_error: Callable[[sqlite3.Error], None] = lambda _: None
        self.on_write: Callable[[], None] = lambda: None

    @classmethod
    async def open(cls, path: Path | None) -> Self:
        """Open a file or, with no path, a database in memory."""
        threads: list[threading.Thread] = []

        def connect() -> sqlite3.Connection:
            threads.append(threading.current_thread())
            return _connect(path)

        try:
            return cls(await aiosqlite.Connection(connect, _ROWS_A_FETCH), threads[0])
        except Exception:
            await asyncio.to_thread(threads[0].join)
            raise

    @classmethod
    async def stand_in(cls, reason: str) -> Self:
        """Return an empty one that refuses every write, so that nobody is told that something was stored."""
        database = await cls.open(None)
        database._refusal = reason
        return database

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
        self.on_write()

    @contextmanager
    def decoding(self, what: str) -> Iterator[None]:
        """Report a row that the block cannot make sense of as damage."""
        try:
            yield
        except (ValueError, TypeError):
            raise self._damage(what) from None

    async def close(self) -> None:
        async with self._turn:
            self._is_closed = True
            await self._connection.close()
            await asyncio.to_thread(self._thread.join)  # aiosqlite answers a moment before its thread ends

    @asynccontextmanager
    async def _taking_a_turn(self) -> AsyncIterator[None]:
        async with self._turn:
            if self._is_closed:  # a reload has overtaken a request, which is no fault of the file's
                raise ClosedError("the database has been closed")
            try:
                yield
            except sqlite3.Error as error:
                if files.is_garbled_text(error):
                    raise self._damage("text") from None
                self.on_error(error)
                raise

    def _damage(self, what: str) -> DamageError:
        error = DamageError(f"a stored {what} cannot be read")
        self.on_error(error)
        return error
