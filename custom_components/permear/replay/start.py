"""Finding where a download's recording starts.

Two kinds of row come before it. An entity that did not change has one row, dated when it was last updated, however
long ago. A sensor has hourly averages, from long-term statistics, for the days that the recorder has purged.
"""

from dataclasses import dataclass
from itertools import takewhile

from ..core.clock import DAY, HOUR
from .player import Row


@dataclass(frozen=True, slots=True)
class Start:
    """The moment the recording starts. Each earlier row is one of `statistics`, or else an opening state."""

    at: float
    statistics: list[Row]
    """They would teach too narrow a range, and use up the days of learning before any door or light appears."""


def find_start(rows: list[Row]) -> Start:
    """Go by the first entity that has rows at two times, statistics aside. `rows` are in order of time."""
    last_seen = {entity_id: at for at, entity_id, _ in rows}

    def is_followed(row: Row) -> bool:
        return row[0] < last_seen[row[1]]

    recorded = next((row for row in rows if is_followed(row) and not _is_hourly(row)), rows[-1])[0]
    earlier = list(takewhile(lambda row: row[0] < recorded, rows))
    sensors = {row[1] for row in earlier if is_followed(row)}
    hourly = [row for row in earlier if row[1] in sensors and _is_hourly(row)]
    if hourly and _are_statistics(hourly, sensors, rows):
        return Start(recorded, hourly)
    return Start(next(filter(is_followed, rows), rows[0])[0], [])


def _is_hourly(row: Row) -> bool:
    return row[0] % HOUR == 0 and row[1].startswith("sensor.")


def _are_statistics(hourly: list[Row], sensors: set[str], rows: list[Row]) -> bool:
    """Tell averages from the readings of sensors that report on the hour."""
    first = hourly[0][0]
    # Only the recorder can give another kind of entity a state at the very moment that the download begins.
    has_states = any(row[0] == first and not _is_hourly(row) for row in takewhile(lambda row: row[0] <= first, rows))
    if has_states or hourly[-1][0] - first < DAY:
        return False
    return any(at % HOUR and entity_id in sensors for at, entity_id, _ in rows)
