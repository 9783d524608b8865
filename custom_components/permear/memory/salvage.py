"""Reading the rows of a damaged database without trusting its header or its schema. It blocks.

Both are on the first page, and what they should say is known. So a copy gets a first page that is made here, and that
names each table with the page where its rows begin.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from .files import beside
from .migrations import MIGRATIONS, blank

# Where the header keeps the number of pages, and the version. With no number of pages, the file's size counts.
_PAGE_COUNT, _VERSION = slice(28, 32), slice(60, 64)
# A bad page ends a scan. So many row ids beyond it are tried one by one, which is more than a few pages hold.
_MOST_SKIPPED = 2_000
_TYPES: dict[str, tuple[type, ...]] = {"TEXT": (str,), "REAL": (int, float), "INTEGER": (int,)}
_UNREADABLE = (sqlite3.DatabaseError, UnicodeError, MemoryError)


class _Listed(NamedTuple):
    root: object
    sql: object


def _leniently(text: bytes) -> str:
    return text.decode(errors="replace")


class Wreck:
    """What is left of a database. `version` is that of its tables."""

    def __init__(self, path: Path) -> None:
        with blank(1) as model:
            self._page_size: int = model.execute("PRAGMA page_size").fetchone()[0]
        copy = beside(path, ".copy")
        try:
            self._listed = self._read_copy(path, copy)
            self._pages = copy.read_bytes()
        finally:
            for ending in ("", "-wal", "-shm"):
                beside(copy, ending).unlink(missing_ok=True)
        self.version = max(range(1, len(MIGRATIONS) + 1), key=self._likeness)

    def rows(self, model: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
        """Return the rows that can be read and have the right types. `model` is an empty database of this version."""
        columns = model.execute("SELECT name, type, pk FROM pragma_table_info(?)", [table]).fetchall()
        # Tables never move, so where the schema is lost, a new file shows where they are.
        usual = _listing(model)[table].root
        roots = [self._listed[table].root] if table in self._listed else []
        if not any(self._listed[other].root == usual for other in self._listed.keys() & _listing(model).keys()):
            roots.append(usual)
        for root in roots:
            rows = [
                row
                for row in self._scan(root, columns)
                if all(
                    value is None or isinstance(value, _TYPES.get(kind, (object,)))
                    for value, (_, kind, _) in zip(row, columns, strict=True)
                )
            ]
            if rows:
                return rows
        return []

    def _read_copy(self, path: Path, copy: Path) -> dict[str, _Listed]:
        """Make a copy of whole pages that includes the write-ahead log, and return what its schema still says."""
        for ending in ("", "-wal"):
            beside(copy, ending).unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(beside(path, ending), beside(copy, ending))
        with copy.open("ab") as file:
            file.write(bytes(-file.tell() % self._page_size if file.tell() else self._page_size))
        with closing(sqlite3.connect(copy)) as sql:
            sql.text_factory = _leniently
            with suppress(*_UNREADABLE):
                sql.executescript("PRAGMA writable_schema = ON; PRAGMA wal_checkpoint(TRUNCATE)")
            with suppress(*_UNREADABLE):
                return _listing(sql)
        return {}

    def _likeness(self, version: int) -> tuple[int, bool]:
        with blank(version) as model:
            same = sum(self._listed.get(name, _Listed(0, "")).sql == each.sql for name, each in _listing(model).items())
        return same, int.from_bytes(self._pages[_VERSION]) == version

    def _scan(self, root: object, columns: list[tuple[str, str, int]]) -> list[tuple[Any, ...]]:
        names = (name + " INTEGER PRIMARY KEY" * (kind == "INTEGER" and key) for name, kind, key in columns)
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as sql:
            sql.execute("PRAGMA writable_schema = ON")
            definition = f"CREATE TABLE t ({', '.join(names)})"
            sql.execute("INSERT INTO sqlite_master VALUES ('table', 't', 't', ?, ?)", [root, definition])
            first_page = bytearray(sql.serialize())
        first_page[_PAGE_COUNT] = bytes(4)
        with closing(sqlite3.connect(":memory:")) as sql:
            sql.text_factory = _leniently
            sql.deserialize(first_page + self._pages[self._page_size :])
            found = dict(_walk(sql, 1)) | dict(_walk(sql, -1))
        return [found[row_id] for row_id in sorted(found)]


def _listing(sql: sqlite3.Connection) -> dict[str, _Listed]:
    return {
        name: _Listed(root, text) for name, root, text in sql.execute("SELECT name, rootpage, sql FROM sqlite_master")
    }


def _walk(sql: sqlite3.Connection, step: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Read a row at a time from one end, and step over the bad pages."""
    beyond = "rowid >= ? ORDER BY rowid" if step > 0 else "rowid <= ? ORDER BY rowid DESC"
    position, skipped = 0 if step > 0 else 2**62, 0
    while skipped < _MOST_SKIPPED:
        try:
            row = sql.execute(f"SELECT rowid, * FROM t WHERE {beyond} LIMIT 1", [position]).fetchone()
        except _UNREADABLE:
            position, skipped = position + step, skipped + 1
            continue
        if row is None or (row[0] - position) * step < 0 or abs(row[0]) > 2**62:
            return
        yield row[0], row[1:]
        position, skipped = row[0] + step, 0
