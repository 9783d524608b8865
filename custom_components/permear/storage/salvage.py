"""Reading the rows of a damaged database without trusting its header or its schema. It blocks.

Both are on the first page, and what they should say is known. So a copy gets a first page that is made here, and that
names each table with the page where its rows begin.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import compress, takewhile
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


# These hold what residents gave, and no other table's rows look like theirs.
_WORTH_A_SEARCH = ("facts", "records")
# The first byte of a page that holds a table's rows.
_HOLDS_ROWS = 0x0D

type _Column = tuple[str, str, int]


class _Listed(NamedTuple):
    root: object
    sql: object


def _leniently(text: bytes) -> str:
    return text.decode(errors="replace")


class DamagedFile:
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
            with closing(self._open(root, columns, self._pages[self._page_size :])) as sql:
                found = dict(_walk(sql, 1)) | dict(_walk(sql, -1))
                if table in _WORTH_A_SEARCH and not _is_whole(sql):
                    found = self._search(model, table, columns) | found
            if rows := [found[row_id] for row_id in sorted(found) if _fits(found[row_id], columns)]:
                return rows
        return []

    def _search(self, model: sqlite3.Connection, table: str, columns: list[_Column]) -> dict[int, tuple[Any, ...]]:
        """Find a table's rows by their shape, on pages that nothing leads to any more. Freed pages are blank."""
        required = [bool(flag) for (flag,) in model.execute("SELECT [notnull] FROM pragma_table_info(?)", [table])]

        def belongs(row: tuple[Any, ...]) -> bool:
            is_complete = all(value is not None for value in compress(row, required))
            return row[-1] is None and is_complete and _fits(row[:-1], columns)

        found = {}
        for start in range(self._page_size, len(self._pages), self._page_size):
            if self._pages[start] == _HOLDS_ROWS:
                page = self._pages[start : start + self._page_size]
                with closing(self._open(2, [*columns, ("one_more", "", 0)], page)) as sql, suppress(*_UNREADABLE):
                    for row_id, row in takewhile(lambda each: belongs(each[1]), _walk(sql, 1)):
                        found[row_id] = row[:-1]
        return found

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

    def _likeness(self, version: int) -> tuple[int, bool, bool]:
        """Go by the schema, then by the header and, if both are lost, by whether the notes have all its columns."""
        with blank(version) as model:
            same = sum(self._listed.get(name, _Listed(0, "")).sql == each.sql for name, each in _listing(model).items())
            is_complete = any(row[-1] is not None for row in self.rows(model, "observations"))
        return same, int.from_bytes(self._pages[_VERSION]) == version, is_complete

    def _open(self, root: object, columns: list[_Column], pages: bytes) -> sqlite3.Connection:
        """Return a database whose one table `t` begins at `root`, and whose pages after the first are these."""
        names = (name + " INTEGER PRIMARY KEY" * (kind == "INTEGER" and key) for name, kind, key in columns)
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as sql:
            sql.execute("PRAGMA writable_schema = ON")
            definition = f"CREATE TABLE t ({', '.join(names)})"
            sql.execute("INSERT INTO sqlite_master VALUES ('table', 't', 't', ?, ?)", [root, definition])
            first_page = bytearray(sql.serialize())
        first_page[_PAGE_COUNT] = bytes(4)
        sql = sqlite3.connect(":memory:")
        sql.text_factory = _leniently
        sql.deserialize(first_page + pages)
        return sql


def _fits(row: tuple[Any, ...], columns: list[_Column]) -> bool:
    return all(
        value is None or isinstance(value, _TYPES.get(kind, (object,)))
        for value, (_, kind, _) in zip(row, columns, strict=True)
    )


def _is_whole(sql: sqlite3.Connection) -> bool:
    try:
        sql.execute("SELECT count(*) FROM t")
    except _UNREADABLE:
        return False
    return True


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
