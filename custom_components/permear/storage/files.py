"""The database's files: making, checking and erasing them, and holding them still for a backup. It blocks."""

import sqlite3
from contextlib import closing
from pathlib import Path

from .migrations import MIGRATIONS, blank, migrate, version_of

# Only another program can hold the lock. Waiting longer for it would keep a start from watching for hazards.
LOCK_WAIT = 1.0
# The engine reads its records once, and the system caches the file anyway.
CACHE_KIB = 250
# A version above this is a flipped bit.
_LAST_LIKELY_VERSION = 100
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"


class NewerDatabaseError(Exception):
    """The file was written by a later release, whose tables this one could damage."""


class DamageError(sqlite3.DatabaseError):
    """The file opens, but something in it cannot be read. The message never quotes what."""


def is_damage(error: BaseException) -> bool:
    """Tell a corrupt file from one that is only locked, full or out of reach, and may yet be used as it is."""
    return isinstance(error, DamageError) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_garbled_text(error: BaseException) -> bool:
    """Tell Python's complaint about text that is not UTF-8, which quotes the text."""
    return isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode")


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def beside(path: Path, ending: str) -> Path:
    """Name a file that belongs to the database."""
    return Path(f"{path}{ending}")


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Open a file without ever moving its write-ahead log into it, as closing another connection does."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", timeout=LOCK_WAIT, uri=True)


def new_draft(path: Path) -> Path:
    """Return a free name to build a database under, so that a half-made one is never taken for the real one."""
    for ending in (".new", ".new-journal"):
        beside(path, ending).unlink(missing_ok=True)
    return beside(path, ".new")


def create(path: Path) -> None:
    """Make an empty database."""
    draft = new_draft(path)
    with closing(sqlite3.connect(draft)) as sql:
        migrate(sql)
    draft.rename(path)


def erase(path: Path) -> None:
    """Delete the database, and the damaged ones that were set aside."""
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink(missing_ok=True)


def connect(path: Path) -> sqlite3.Connection:
    """Open a file that has passed every check, or a new one if there is none."""
    has_log = beside(path, "-wal").exists()
    if not path.exists() and not has_log:
        create(path)
    # SQLite takes an empty file for a new database, and deletes the log beside it.
    if not path.exists() or not path.stat().st_size:
        raise DamageError("the file is empty")
    if has_log:  # a crash or a restored backup leaves the latest writes there
        with closing(connect_read_only(path)) as reader:
            _check(reader)
    sql = sqlite3.connect(path, isolation_level=None, timeout=LOCK_WAIT)
    try:
        if not has_log:
            _check(sql)
    except BaseException:
        sql.close()
        raise
    return sql


def _check(sql: sqlite3.Connection) -> None:
    try:
        if not 1 <= (version := version_of(sql)) <= _LAST_LIKELY_VERSION:
            raise DamageError("the file has no version")
        if version > len(MIGRATIONS):
            raise NewerDatabaseError(version)
        with blank(version) as model:
            if not _layout(model) <= _layout(sql):
                raise DamageError("the tables are not as they were made")
        sql.execute(f"PRAGMA cache_size = -{CACHE_KIB}")  # the check reads every page
        if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamageError("database disk image is malformed")
    except (sqlite3.Error, UnicodeError) as error:
        # SQLite quotes the broken part of a schema, which Python may then fail to decode.
        if isinstance(error, UnicodeError) or is_garbled_text(error) or _code(error) == sqlite3.SQLITE_ERROR:
            raise DamageError("the tables cannot be read") from None
        raise


def _layout(sql: sqlite3.Connection) -> set[tuple[object, ...]]:
    """One flipped bit can leave a schema that is valid, with another name for a column.

    The text index's own tables are worded by SQLite, and so are compared by their columns.
    """
    return set(
        sql.execute(
            """SELECT type, name, tbl_name, iif(
                sql LIKE 'CREATE TABLE ''%',
                (SELECT group_concat(c.name || c.pk) FROM pragma_table_info(m.name) AS c),
                sql
            ) FROM sqlite_master AS m"""
        )
    )


def hold(path: Path) -> sqlite3.Connection:
    """Checkpoint, and then keep writes out of the main file until `release`.

    While a read is under way SQLite only appends to the log, and a log that is cut short anywhere still opens. So
    nobody waits for the copy to end, and what is stored meanwhile is as safe as ever.
    """
    reader = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None, check_same_thread=False)
    try:
        reader.executescript(f"{_CHECKPOINT}; BEGIN; SELECT count(*) FROM sqlite_master")
    except sqlite3.Error:
        reader.close()
        raise
    return reader


def release(reader: sqlite3.Connection) -> None:
    """Empty the log too, which may still hold something that was forgotten meanwhile."""
    with closing(reader):
        reader.rollback()
        reader.execute(_CHECKPOINT)
