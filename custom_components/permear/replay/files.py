"""Reading a history file, as downloaded or as a spreadsheet saves it again."""

import csv
import gzip
import re
import sys
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from itertools import islice
from operator import itemgetter
from pathlib import Path

from ..core.clock import DAY
from ..core.detectors import DETECTORS
from .player import FullState, Row
from .spreadsheet import mend_attribute, mend_numbers
from .start import find_start

# About eight million rows, which take a gigabyte of memory. A large home records that in a month.
_MOST_MEGABYTES = 500
# Home Assistant's statistics are younger than this, so a longer history holds a wrong date.
_MOST_YEARS = 15
_COLUMNS = ("entity_id", "state", "last_changed")
_ATTRIBUTES = {name for detectors in DETECTORS.values() for detector in detectors for name in detector.attributes}
_DELIMITERS = ",;\t|"
_LINES_ABOVE_THE_HEADER = 20
_ENTITY_ID = re.compile(r"[a-z0-9_]+\.[a-z0-9_]+")
_EXTERNAL_STATISTIC = re.compile(r"(?!\d+:)[a-z0-9_]+:[a-z0-9_]+")
_LIKE = "like 2025-01-31T20:30:00Z"


class InputError(Exception):
    """A file cannot be used. The message names the cause."""


@dataclass(frozen=True, slots=True)
class HistoryFile:
    """The rows to replay, in order of time, and what was left out."""

    rows: list[Row]
    days_of_statistics: float
    external_statistics: list[str]


def read_history(path: Path, zone: tzinfo | None = None) -> HistoryFile:
    """Read a history. `zone` is that of times which state none."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        if path.is_file():  # a pipe can be read only once
            with opener(path, "rb") as raw:
                raw.seek(_MOST_MEGABYTES * 10**6)
                if raw.read(1):
                    raise ValueError(f"it holds over {_MOST_MEGABYTES} MB of text. Download fewer days or entities.")
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            return _recording(*_rows(file, zone))
    except UnicodeDecodeError as error:
        raise InputError(f'{path}: it is not UTF-8 text. Unpack it, or save it as "CSV UTF-8".') from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: it is damaged, or not gzipped as its name says ({error}).") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from error


def seconds_of(stamp: str, zone: tzinfo | None) -> float:
    """Read a time. Dates such as 01/02/2025 are refused, since they can be read two ways."""
    try:
        moment = datetime.fromisoformat(stamp.strip())
    except ValueError:
        raise ValueError(f"cannot read the time {stamp[:60]!r}. Write it {_LIKE}.") from None
    if not (moment.tzinfo or zone):
        raise ValueError(
            f"the time {stamp!r} has no time zone. Write it {_LIKE}, or give --times-in UTC or another zone."
        )
    return moment.replace(tzinfo=moment.tzinfo or zone).timestamp()


def _names(cells: list[str]) -> list[str]:
    return [name.strip().strip('"').lower().replace(" ", "_") for name in cells]


def _header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """Return its line number, delimiter and names."""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_THE_HEADER), 1):
        for delimiter in _DELIMITERS:
            names = _names(line.split(delimiter))
            if all(column in names for column in _COLUMNS):
                return number, delimiter, names
    raise ValueError(f"line 1 must name the columns {', '.join(_COLUMNS)}, as the History page's download does.")


def _rows(lines: Iterator[str], zone: tzinfo | None) -> tuple[list[Row], list[str]]:
    """Return the rows of entities, and the ids of the external statistics that were among them."""
    above, delimiter, names = _header(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    pick, parse = itemgetter(*map(names.index, _COLUMNS)), datetime.fromisoformat
    # Ids and states repeat, so each spelling is checked and stored once.
    ids: dict[str, str] = {}
    states: dict[str, str] = {}
    first_seen: dict[str, int] = {}
    external: set[str] = set()
    thermostats = _Thermostats(names)
    rows: list[Row] = []
    try:
        for cells in reader:
            try:
                entity_id, state, stamp = pick(cells)
                if (moment := parse(stamp)).tzinfo:
                    rows.append((moment.timestamp(), ids[entity_id], states[state]))
                    continue
            except (LookupError, ValueError):
                pass
            if not "".join(cells).strip():
                continue
            if _COLUMNS[0] in cells:  # downloads joined end to end repeat the header, each with its own attributes
                thermostats = _Thermostats(_names(cells))
                continue
            if len(cells) <= max(map(names.index, _COLUMNS)):
                raise ValueError(f"{delimiter.join(cells)[:80]!r} lacks a column. Complete the row or delete it.")
            entity_id, state, stamp = pick(cells)
            if entity_id not in ids:
                if _EXTERNAL_STATISTIC.fullmatch(statistic_id := entity_id.strip().lower()):
                    external.add(statistic_id)
                    continue
                if (checked := sys.intern(_entity_id(entity_id))).startswith("climate."):
                    # It is kept out of `ids`, so that each of its rows comes this way and no other row pays for it.
                    rows.append((seconds_of(stamp, zone), checked, thermostats.state(state.strip(), cells)))
                    continue
                ids[entity_id] = checked
            first_seen.setdefault(states.setdefault(state, state.strip()), above + reader.line_num)
            rows.append((seconds_of(stamp, zone), ids[entity_id], states[state]))
    except UnicodeDecodeError:
        raise
    except csv.Error as error:
        raise ValueError(f"line {above + reader.line_num}: {error}. Look for a stray quote at or above it.") from error
    except ValueError as error:
        raise ValueError(f"line {above + reader.line_num}: {error}") from error
    return mend_numbers(rows, first_seen), sorted(external)


class _Thermostats:
    """Reads the columns that climate entities add. A water heater adds some of the same names again."""

    def __init__(self, names: list[str]) -> None:
        self._columns = [(position, name) for position, name in enumerate(names) if name in _ATTRIBUTES]
        self._known: dict[tuple[object, ...], FullState] = {}

    def state(self, state: str, cells: list[str]) -> FullState:
        given = [(name, cell) for at, name in self._columns if at < len(cells) and (cell := cells[at].strip())]
        if (key := (state, *given)) not in self._known:
            self._known[key] = FullState.of(state, {name: mend_attribute(cell) for name, cell in given})
        return self._known[key]


def _entity_id(cell: str) -> str:
    if not _ENTITY_ID.fullmatch(entity_id := cell.strip().lower()):
        raise ValueError(f"{cell[:80]!r} is not an entity id. Write it like sensor.kitchen_temperature.")
    return entity_id


def _recording(rows: list[Row], external: list[str]) -> HistoryFile:
    """Put rows in order, leave the hourly statistics out, and move the opening states to the start."""
    if not rows:
        held = f"only external statistics, such as {external[0]}" if external else "no rows"
        raise ValueError(f"it holds {held}. Pick some entities on the History page, and download it again.")
    ordered = sorted(rows, key=itemgetter(0))
    start = find_start(ordered)
    statistics = set(start.statistics)
    # Like any rows of one moment, these keep the order that they have in the file.
    opening = [(start.at, row[1], row[2]) for row in rows if row[0] <= start.at and row not in statistics]
    ordered[: bisect_right(ordered, start.at, key=itemgetter(0))] = opening
    first = (start.statistics or ordered)[0]
    _check_dates(first, ordered[-1])
    return HistoryFile(ordered, (start.at - first[0]) / DAY, external)


def _check_dates(first: Row, last: Row) -> None:
    if last[0] - first[0] > _MOST_YEARS * 365 * DAY:
        start, end = (f"{datetime.fromtimestamp(at, UTC).date()} ({name})" for at, name, _ in (first, last))
        raise ValueError(f"it runs from {start} to {end}, over {_MOST_YEARS} years. Delete the rows with a wrong date.")
