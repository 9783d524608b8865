"""Setting a damaged database aside, and starting a new one with all that can still be read. It blocks."""

import json
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from ..core.entity import Cause
from ..core.fact import Category
from .files import beside, new_draft
from .migrations import blank, migrate
from .salvage import DamagedFile
from .tables.records import is_readable

_ASIDE = ".corrupt-"
_MEND = f"""
    DELETE FROM records WHERE NOT is_readable(collection, data);
    DELETE FROM decisions WHERE NOT is_readable('decisions', data);
    DELETE FROM events WHERE cause NOT IN {tuple(cause.value for cause in Cause)};
    UPDATE facts SET category = '{Category.PREFERENCE}' WHERE category NOT IN {tuple(each.value for each in Category)};
    UPDATE facts SET cues = list_or_empty(cues), entity_ids = list_or_empty(entity_ids);
    DELETE FROM fact_history WHERE fact_id NOT IN (SELECT id FROM facts);
    DELETE FROM fact_vectors WHERE fact_id NOT IN (SELECT id FROM facts);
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
    damaged, draft = DamagedFile(path), new_draft(path)
    with closing(sqlite3.connect(draft)) as new, blank(damaged.version) as model:
        new.execute("PRAGMA secure_delete = ON")
        # Rows are brought up to date like any others, once they are in tables of their time.
        migrate(new, damaged.version)
        for table, source, columns in _tables(model):
            insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
            for row in damaged.rows(model, source):
                with suppress(sqlite3.IntegrityError):
                    new.execute(insert, row)
        new.commit()
        migrate(new)
        new.create_function("is_readable", 2, is_readable)
        new.create_function("list_or_empty", 1, _list_or_empty)
        new.executescript(_MEND)
    aside = next(name for number in count(1) if not (name := beside(path, f"{_ASIDE}{number}")).exists())
    path.touch()  # only its log may be left
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            beside(path, ending).rename(beside(aside, ending))
    draft.rename(path)


def _tables(model: sqlite3.Connection) -> list[tuple[str, str, list[str]]]:
    """Return each table with the one that holds its rows, and its columns. A text index is built anew from its own."""
    kinds = dict(model.execute("SELECT name, type FROM pragma_table_list WHERE name NOT LIKE 'sqlite%'"))
    tables = []
    for name, kind in kinds.items():
        columns = [column for (column,) in model.execute("SELECT name FROM pragma_table_info(?)", [name])]
        if kind == "table":
            tables.append((name, name, columns))
        elif f"{name}_content" in kinds:
            tables.append((name, f"{name}_content", ["rowid", *columns]))
    return tables


def _list_or_empty(text: str) -> str:
    with suppress(ValueError):
        if isinstance(items := json.loads(text), list) and all(isinstance(item, str) for item in items):
            return text
    return "[]"
