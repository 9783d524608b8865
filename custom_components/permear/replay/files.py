"""Reading a history file, and the file that describes its home."""

import csv
import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from operator import itemgetter
from pathlib import Path
from sys import intern
from zoneinfo import ZoneInfo

from ..attention.entity import Entity
from .player import Home, Row

_COLUMNS = ("entity_id", "state", "last_changed")


class InputError(Exception):
    """A file cannot be used. The message names the cause."""


@dataclass(frozen=True, slots=True)
class HomeFile:
    """What `--home` gives."""

    home: Home
    zone: tzinfo = UTC
    language: str = "en"


def read_history(path: Path) -> list[Row]:
    """Return the rows in order of time. Home Assistant's own download groups them by entity."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
            rows = sorted(_rows(csv.reader(file)), key=itemgetter(0))
    except (OSError, EOFError, ValueError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from error
    if not rows:
        raise InputError(f"{path}: it holds no rows")
    return rows


def _rows(lines: Iterator[list[str]]) -> Iterator[Row]:
    header = next(lines, [])
    if not set(_COLUMNS) <= set(header):
        raise ValueError(f"the first line must name the columns {', '.join(_COLUMNS)}")
    pick = itemgetter(*map(header.index, _COLUMNS))
    for number, line in enumerate(lines, 2):
        if any(line):
            try:
                entity_id, state, changed = pick(line)
                yield _seconds(changed), intern(entity_id), state
            except (IndexError, ValueError) as error:
                raise ValueError(f"line {number}: {error}") from error


def _seconds(stamp: str) -> float:
    moment = datetime.fromisoformat(stamp)
    if moment.tzinfo is None:
        raise ValueError(f"the time {stamp!r} has no time zone; write it like 2025-01-31T20:30:00Z")
    return moment.timestamp()


def read_home(path: Path) -> HomeFile:
    """Read the description of a home."""
    try:
        about = json.loads(path.read_bytes())
        entities = {
            entity_id: Entity(
                entity_id,
                details.get("name") or entity_id,
                **{
                    key: details.get(key)
                    for key in ("device_class", "unit", "state_class", "area", "device", "integration")
                },
            )
            for entity_id, details in about.get("entities", {}).items()
        }
        downtime = tuple((_seconds(down), _seconds(up)) for down, up in about.get("downtime", ()))
        return HomeFile(Home(entities, downtime), ZoneInfo(about.get("time_zone", "UTC")), about.get("language", "en"))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: {error}") from error
