"""Keeping the database's files fit to be copied, one after the other, while it is in use. It blocks."""

import sqlite3
from contextlib import closing
from pathlib import Path

_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"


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
