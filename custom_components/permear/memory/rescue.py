"""Setting a damaged database aside, and starting a new one with all that can still be read. It blocks."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from .database import connect_read_only, is_damage, migration_from
from .store import is_readable

_ASIDE = ".corrupt-"
_INDEXES = {"fact_index": "rowid, said, stems, cues, entities, concepts", "observation_index": "rowid, terms"}
_TABLES = (
    "records", "events", "decisions", "facts", "fact_history", "fact_tombstones", "fact_night", "observations", "turns",
)  # fmt: skip
_MEND = """
    DELETE FROM records WHERE NOT is_readable(shelf, data);
    DELETE FROM decisions WHERE NOT is_readable('decisions', data);
    DELETE FROM fact_history WHERE fact_id NOT IN (SELECT id FROM facts);
    DELETE FROM fact_index WHERE rowid NOT IN (SELECT id FROM facts);
    DELETE FROM observation_index WHERE rowid NOT IN (SELECT id FROM observations);
    -- The next relinking finds these stale, and fills them in.
    INSERT INTO fact_index (rowid, said, stems, cues, entities, concepts)
    SELECT id, '', '', '', '', '' FROM facts WHERE id NOT IN (SELECT rowid FROM fact_index);
"""


def files_set_aside(path: Path) -> list[Path]:
    """Return the damaged databases that lie beside this one."""
    return sorted(path.parent.glob(f"{path.name}{_ASIDE}*[0-9]"))


def rescue(path: Path) -> None:
    """Replace the file. If that fails, as on a full disk, it stays where it is for another try."""
    draft = Path(f"{path}.new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as new:
        new.executescript(migration_from(0))
        with closing(connect_read_only(path)) as old:
            for table, columns in (dict.fromkeys(_TABLES, "*") | _INDEXES).items():
                # From both ends, since reading stops at the first bad page.
                for order in ("ASC", "DESC"):
                    _copy(old, new, table, columns, order)
        new.create_function("is_readable", 2, is_readable)
        new.executescript(_MEND)
    aside = next(name for number in count(1) if not (name := Path(f"{path}{_ASIDE}{number}")).exists())
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    draft.rename(path)


def _copy(old: sqlite3.Connection, new: sqlite3.Connection, table: str, columns: str, order: str) -> None:
    rows: list[tuple[object, ...]] = []
    try:
        cursor = old.execute(f"SELECT {columns} FROM {table} ORDER BY rowid {order}")
        rows.extend(cursor)
    except sqlite3.Error as error:
        is_garbled = getattr(error, "sqlite_errorcode", None) in (None, sqlite3.SQLITE_ERROR)  # no text, no such table
        if not (is_garbled or is_damage(error)):
            raise
    if rows:
        names = [name for name, *_ in cursor.description]
        insert = f"INSERT OR REPLACE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
        for row in rows:
            with suppress(sqlite3.IntegrityError):
                new.execute(insert, row)
