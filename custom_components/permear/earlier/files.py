"""Reading the earlier PERMEAR's two files, without changing either. All of it blocks."""

import json
import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from homeassistant.core import valid_entity_id

from ..core.fact import MAX_FACT_LENGTH, Category, Draft
from ..core.judging.tiers import Tier
from ..core.text import clean
from ..facts.document import identity_of
from ..facts.store import MAX_FACTS
from ..language.reading.signs import telling
from ..language.reading.statements import statements

_LOGGER = logging.getLogger(__name__)

_DATABASE, _ENTITIES = "memory/permear_memory.db", "memory/monitored_entities.json"
# Years of its use come to a few megabytes. The copy may be held in memory.
_MOST_BYTES = 200 * 2**20
# What matters most comes first, so that a limit costs the least.
_SELECT = """SELECT content, kind, tier, key, last_seen, source, metadata FROM memory_items WHERE tier IS NOT 'faded'
ORDER BY kind IS 'behavior_rule' DESC, tier IS 'stable' DESC, tier IS 'active' DESC, last_seen DESC LIMIT ?"""
_MOST_ROWS = 5 * MAX_FACTS
_PRIORITIES = range(3)


@dataclass(frozen=True, slots=True)
class Note:
    """A memory that is worth keeping in words."""

    draft: Draft
    at: float


@dataclass(slots=True)
class Legacy:
    """What the files hold, in our terms."""

    notes: dict[str, Note] = field(default_factory=dict)
    """By what is equal for facts that merge. Those that matter most come first."""
    too_long: int = 0
    hear_less: list[str] = field(default_factory=list)
    priorities: dict[str, int] = field(default_factory=dict)
    familiar: dict[str, tuple[Tier, float]] = field(default_factory=dict)
    """The entities that kept coming up, each with its tier and when it last did."""
    unreadable: list[str] = field(default_factory=list)


def has_files(folder: Path) -> bool:
    """Tell whether the earlier PERMEAR has run in this configuration folder."""
    return any((folder / name).exists() for name in (_DATABASE, _ENTITIES))


def read(folder: Path, zone: tzinfo, now: float, *, gives_up: bool) -> Legacy:
    """Read what can be read. A file that is not there holds nothing. Unless it `gives_up`, OSError is raised."""
    legacy = Legacy()

    @contextmanager
    def reading(name: str) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError, sqlite3.Error) as error:
            _LOGGER.warning("Cannot read the earlier PERMEAR's %s: %s", name, type(error).__name__)
            if isinstance(error, OSError) and not gives_up:
                raise
            legacy.unreadable.append(name)

    with reading(_DATABASE):
        for row in _rows(folder / _DATABASE):
            _take(legacy, row, min(_moment(row["last_seen"], zone) or now, now))
    with reading(_ENTITIES):
        legacy.priorities = _priorities(folder / _ENTITIES)
    return legacy


def _within_limit(path: Path) -> Path:
    if path.stat().st_size > _MOST_BYTES:
        raise ValueError("too large")
    return path


def _rows(path: Path) -> list[sqlite3.Row]:
    """Read a copy. Even to read a database in WAL mode, SQLite writes beside it, and the log has the latest rows."""
    with TemporaryDirectory() as folder:
        copy = shutil.copyfile(_within_limit(path), Path(folder) / path.name)
        with suppress(FileNotFoundError):
            shutil.copyfile(_within_limit(Path(f"{path}-wal")), f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as connection:
            connection.row_factory = sqlite3.Row
            connection.text_factory = lambda text: text.decode(errors="replace")
            return connection.execute(_SELECT, (_MOST_ROWS,)).fetchall()


def _take(legacy: Legacy, row: sqlite3.Row, at: float) -> None:
    metadata, text = _metadata(row["metadata"]), clean(str(row["content"] or ""))
    named = (metadata.get("entity_id"), str(row["key"]).partition(":")[2])
    entity_id = next(filter(_is_an_entity_id, named), None)
    if is_a_wish := row["kind"] == "behavior_rule":
        if metadata.get("restriction") and entity_id:
            legacy.hear_less.append(entity_id)
            return
    elif entity_id and row["tier"] in (Tier.ACTIVE, Tier.STABLE):
        legacy.familiar.setdefault(entity_id, (Tier(row["tier"]), at))
    was_said = "interaction" in (row["kind"], row["source"])
    if not text or not (is_a_wish or (_states_a_fact(text) if was_said else row["source"] != "heartbeat")):
        return  # its own alerts are no facts about the home, and neither is most of what was said to it
    if len(text) > MAX_FACT_LENGTH:
        legacy.too_long += 1
        return
    category = Category.PREFERENCE if is_a_wish or was_said else Category.PATTERN
    draft = Draft(text, category, entity_ids=(entity_id,) if entity_id else (), kept=is_a_wish)
    legacy.notes.setdefault(identity_of(draft), Note(draft, at))


def _states_a_fact(said: str) -> bool:
    """Tell a statement from a question, a command and an "ok"."""
    opening = said[:MAX_FACT_LENGTH]
    return not said.startswith("/") and any(len(telling(sentence)) > 1 for sentence in statements(opening))


def _metadata(text: Any) -> dict[str, Any]:
    try:
        metadata = json.loads(text)
    except (TypeError, ValueError):
        return {}
    return metadata if isinstance(metadata, dict) else {}


def _moment(text: Any, zone: tzinfo) -> float | None:
    try:
        moment = datetime.fromisoformat(text)
        return max(moment.replace(tzinfo=moment.tzinfo or zone).timestamp(), 0)
    except (TypeError, ValueError, OverflowError):
        return None


def _is_an_entity_id(value: Any) -> bool:
    return isinstance(value, str) and valid_entity_id(value)


def _priorities(path: Path) -> dict[str, int]:
    """Return those that the user set. It learned the others from habits, as we do."""
    match json.loads(_within_limit(path).read_bytes()):
        case {"entities": list(entities)}:
            return dict(filter(None, map(_priority, entities)))
    raise ValueError("no list of entities")


def _priority(entity: Any) -> tuple[str, int] | None:
    match entity:
        case {"monitor": False}:  # a rule would make it watched
            pass
        case {"entity_id": entity_id, "priority": priority, "priority_source": "user"} if _is_an_entity_id(entity_id):
            with suppress(TypeError, ValueError, OverflowError):
                return entity_id, min(max(int(priority), _PRIORITIES[0]), _PRIORITIES[-1])
    return None
