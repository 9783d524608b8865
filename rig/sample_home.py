"""A seeded, believable history of a made-up home in which nothing goes wrong. Standard library only."""

import argparse
import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count, takewhile
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from .appliances import Draw, fridge, plug_readings
from .sample_entities import ENTITIES, FRIDGE
from .sample_readings import Readings
from .sample_routine import HOUR, Routine


@dataclass(frozen=True, order=True)
class Row:
    """One state change."""

    at: datetime
    entity_id: str
    state: str


def life(start: datetime, zone: ZoneInfo, seed: int = 0) -> Iterator[Row]:
    """Yield every entity's state at `start`, then the changes in order, without end."""
    states = {entity.entity_id: entity.initial for entity in ENTITIES}
    started = False
    for row in _days(start, zone, seed):
        if not started and row.at > start:
            started = True
            yield from (Row(start.astimezone(UTC), entity_id, state) for entity_id, state in states.items())
        if states[row.entity_id] != row.state:
            states[row.entity_id] = row.state
            if started:
                yield row


def history(start: datetime, end: datetime, zone: ZoneInfo, seed: int = 0) -> list[Row]:
    """Return the part of `life` up to `end`."""
    return list(takewhile(lambda row: row.at <= end, life(start, zone, seed)))


def write(directory: Path, rows: list[Row], zone: ZoneInfo) -> None:
    """Write history.csv, in the form of Home Assistant's History download, and home.json."""
    directory.mkdir(parents=True, exist_ok=True)
    with (directory / "history.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("entity_id", "state", "last_changed"))
        for row in rows:
            writer.writerow((row.entity_id, row.state, _iso(row.at).replace("+00:00", "Z")))
    entities = {
        entity.entity_id: {
            key: value
            for key in ("name", "device_class", "state_class", "area", "unit")
            if (value := getattr(entity, key))
        }
        for entity in ENTITIES
    }
    home = {"name": "Sample home (generated)", "time_zone": zone.key, "downtime": [], "entities": entities}
    (directory / "home.json").write_text(json.dumps(home, indent=1) + "\n", encoding="utf-8")


def _days(start: datetime, zone: ZoneInfo, seed: int) -> Iterator[Row]:
    random = Random(seed)
    readings = Readings(random)
    for offset in count():
        day = start.astimezone(zone).date() + timedelta(days=offset)
        midnight = datetime.combine(day, time(), zone)
        routine = Routine(random, weekend=day.weekday() >= 5)
        rings = [(seconds, "event.doorbell", "") for seconds in routine.doorbell]
        # The fridge does not go by the wall clock, so it gains no hour of rest when the clocks go back.
        begins, ends = midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()
        runs = fridge(seed, begins, ends + HOUR)
        rows = [
            Row(datetime.fromtimestamp(round(seconds, 3), UTC), FRIDGE, state)
            for seconds, state in plug_readings(runs, 60, random)
            if begins <= seconds < ends
        ]
        cooling = [Draw(run.start - begins, run.end - begins, run.rate) for run in runs]
        for seconds, entity_id, state in (*routine.changes(), *readings.day(routine, cooling), *rings):
            local = midnight + timedelta(seconds=round(seconds, 3))
            at = local.astimezone(UTC)
            # The hour that the clocks skip in spring does not exist.
            if at.astimezone(zone).hour == local.hour:
                # An event entity's state is the time of its last event.
                rows.append(Row(at, entity_id, state or _iso(at)))
        yield from sorted(rows)


def _iso(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds")


def main() -> None:
    """Write a history that ends now, to try replay on."""
    parser = argparse.ArgumentParser(prog="python -m rig.sample_home", description=main.__doc__)
    parser.add_argument("directory", type=Path, help="where to write history.csv and home.json")
    parser.add_argument("--days", type=int, default=28, help="default: %(default)s")
    parser.add_argument("--time-zone", default="UTC", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    args = parser.parse_args()
    if args.days < 1:
        parser.error("--days must be at least 1")
    try:
        zone = ZoneInfo(args.time_zone)
    except (ZoneInfoNotFoundError, ValueError):
        parser.error(f"unknown time zone: {args.time_zone}")
    end = datetime.now(UTC)
    rows = history(end - timedelta(days=args.days), end, zone, args.seed)
    try:
        write(args.directory, rows, zone)
    except OSError as error:
        parser.error(str(error))
    print(f"Wrote {len(rows):,} state changes of {len(ENTITIES)} entities to {args.directory}")


if __name__ == "__main__":
    main()
