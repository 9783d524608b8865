"""What PERMEAR costs a real Home Assistant, beside what the recorder costs it.

Four processes hold the same entities and ten days of recorded history. They take turns to play each hour of one
seeded day, so that the machine's moods fall on all alike:

    bare      the recorder is loaded, but told to record nothing
    recorder  it records everything
    install   as bare, with a new PERMEAR, which first learns from that history
    permear   as bare, with PERMEAR started on the database that `install` learned

The figures are those of `permear`, but the stalls of `install` count too. Its memory is given apart: the allocator
keeps some of what learning used until the next restart. So is that of `permear` once a resident has spoken to it,
and last of all its memory and stalls through a preview.

Their clocks skip the idle time between changes and every timer still fires, so the day holds its true number of
saves, commits and Heartbeats. Its Sleep finds few events, so one over the rest of the day is added, and a seventh of
a run of Systems. One more process lives a year.

A full garbage collection stalls even the bare process every few hours. So learning, starting, each cycle and that chat
are timed from just after one, and longest_stall_ms counts all their stalls: it shows whether they set one off by
themselves. Of the day it leaves the full collections out, whoever's garbage they were for. Those are given apart.
"""

import argparse
import json
import os
import shutil
import sqlite3
import struct
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil  # type: ignore[import-untyped]

from custom_components.permear.storage.files import connect_read_only
from rig.launcher import Instance, RigError, free_port, launch
from rig.load_home import HOUR, history, next_monday, things
from rig.sample_entities import ENTITIES
from rig.sample_home import Row
from rig.sample_recorder import write_recorder

from . import load_year

RECORDER_FILE = "home-assistant_v2.db"
_DAYS_RECORDED = 10
# Seconds an entity, in which PERMEAR goes on to judge each by its new habits.
_AFTERMATH = 0.003
# Seconds in which Home Assistant writes the registries that the new entities are in.
_SAVED_WITHIN = 300
_CYCLES = ("heartbeat", "sleep", "systems")


@dataclass(frozen=True)
class Cost:
    """What a stretch of work took. Times are in seconds."""

    cpu: float = 0
    """In all threads."""
    stall: float = 0
    """The longest that the event loop was held up, by anything: other processes and garbage collection too."""
    other_stall: float = 0
    """The longest that was not a full collection."""
    full_collections: int = 0
    """Each stops every thread while it walks all of Home Assistant's objects, so even the bare process stalls."""
    changes: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        stalls = max(self.stall, other.stall), max(self.other_stall, other.other_stall)
        collections = self.full_collections + other.full_collections
        return Cost(self.cpu + other.cpu, *stalls, collections, self.changes + other.changes)

    def __str__(self) -> str:
        return (
            f"{self.cpu:6.2f} s of CPU, longest stall {self.stall * 1e3:4.0f} ms, "
            f"{self.other_stall * 1e3:3.0f} ms without its {self.full_collections} full collections"
        )


def main() -> None:
    """Print the figures as they come, and last of all as one JSON object."""
    parser = argparse.ArgumentParser("scripts/bench load", description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--entities", type=int, default=3000)
    parser.add_argument("--hours", type=int, default=24, help="fewer than 24 misweighs the cycles")
    parser.add_argument("--year-days", type=int, default=365)
    options = parser.parse_args()
    os.environ |= {"TZ": "UTC"}
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as pool:
        year = pool.submit(load_year.sizes, options.year_days)
        try:
            figures = _measure(Path(scratch), options.entities, options.hours)
        except RigError as error:
            sys.exit(str(error))
        figures |= load_year.report(year.result())
    print(json.dumps({key: round(value, 3) for key, value in figures.items()}))


def _start(stack: ExitStack, scratch: Path, name: str, entities: int, at: float) -> Instance:
    (scratch / name / "packages").mkdir(parents=True)
    shutil.copy(scratch / RECORDER_FILE, scratch / name)
    recorder = {} if name == "recorder" else {"recorder": {"exclude": {"entity_globs": ["*.*"]}}}
    (scratch / name / "packages/load.yaml").write_text(json.dumps({"load_probe": {}, **recorder}))
    home = stack.enter_context(launch(scratch / name, free_port(), sample_home=False, permear=False))
    probe(home, "populate", entities=entities, at=at)
    return home


def _measure(scratch: Path, entities: int, hours: int) -> dict[str, float]:
    origin = next_monday()
    write_history(scratch / RECORDER_FILE, entities, origin)
    with ExitStack() as stack:
        homes = {"install": _start(stack, scratch, "install", entities, origin - HOUR)}
        probe(homes["install"], "rest", until=origin - HOUR + _SAVED_WITHIN)
        setting_up = _shown("learning", _set_up(homes["install"], entities, entities * _AFTERMATH))
        for name in ("bare", "recorder", "permear"):
            homes[name] = _start(stack, scratch, name, entities, origin - _SAVED_WITHIN)
        with closing(connect_read_only(homes["install"].directory / "permear.db")) as learned:
            learned.execute("VACUUM INTO ?", [str(homes["permear"].directory / "permear.db")])
        setting_up += _shown("starting", _set_up(homes["permear"], entities))
        for home in homes.values():
            probe(home, "rest", until=origin)
        return _compare(homes, setting_up, origin, hours)


def write_history(path: Path, entities: int, origin: float) -> None:
    """Write a recorder's database with the ten days before `origin`."""
    first = datetime.fromtimestamp(origin - _DAYS_RECORDED * 24 * HOUR, UTC)
    write_recorder(path, [Row(first, ENTITIES[0].entity_id, ENTITIES[0].initial)], datetime.now(UTC))
    ids = {thing.entity_id: number for number, thing in enumerate(things(entities), len(ENTITIES) + 1)}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -200000")
        database.executemany("INSERT INTO states_meta (entity_id, metadata_id) VALUES (?, ?)", ids.items())
        written = database.executemany(
            "INSERT INTO states (last_updated_ts, metadata_id, state, origin_idx) VALUES (?, ?, ?, 0)",
            ((at, ids[entity_id], state) for at, entity_id, state in history(entities, origin, _DAYS_RECORDED)),
        )
    print(f"{entities:,} entities, with {written.rowcount:,} recorded rows in {_DAYS_RECORDED} days", flush=True)


def _compare(homes: dict[str, Instance], setting_up: Cost, origin: float, hours: int) -> dict[str, float]:
    commits = -_commits(homes["permear"])
    days = dict.fromkeys(homes, Cost())
    for hour in range(hours):
        for name, home in homes.items():
            days[name] += Cost(**probe(home, "play", origin=origin, hour=hour))
    commits += _commits(homes["permear"])
    count = days["bare"].changes
    print(f"{count:,} changes in {hours} hours, {count / hours / HOUR:.1f} a second")
    bare, recorder, install, permear = (_shown(name, days[name]) for name in ("bare", "recorder", "install", "permear"))
    cycles = {cycle: _shown(cycle, _run_cycle(homes["permear"], cycle)) for cycle in _CYCLES}
    sizes = {name: megabytes(home) for name, home in homes.items()}
    chat = _shown("chat", _chat(homes["permear"]))
    chat_size = megabytes(homes["permear"])
    preview = _shown("preview", _preview(homes["permear"]))
    stall = max(sum(cycles.values(), setting_up + chat).stall, install.other_stall, permear.other_stall)
    by_recorder = recorder.cpu - bare.cpu
    by_permear = permear.cpu - bare.cpu + cycles["sleep"].cpu + cycles["systems"].cpu * hours / (7 * 24)
    return {
        "cpu_vs_recorder": by_permear / by_recorder,
        "added_rss_mb": sizes["permear"] - sizes["bare"],
        "longest_stall_ms": stall * 1e3,
        "commits_per_hour": commits / hours,
        "permear_us_per_change": by_permear / count * 1e6,
        "recorder_us_per_change": by_recorder / count * 1e6,
        "install_added_rss_mb": sizes["install"] - sizes["bare"],
        "chat_added_rss_mb": chat_size - sizes["bare"],
        "preview_added_rss_mb": megabytes(homes["permear"]) - sizes["bare"],
        "preview_longest_stall_ms": preview.stall * 1e3,
        "day_longest_stall_ms": permear.stall * 1e3,
        "day_full_collections": permear.full_collections,
        "bare_longest_stall_ms": bare.stall * 1e3,
        "bare_full_collections": bare.full_collections,
    }


def _shown(name: str, cost: Cost) -> Cost:
    print(f"{name:10} {cost}", flush=True)
    return cost


def _set_up(home: Instance, entities: int, aftermath: float = 0) -> Cost:
    def health() -> Any:
        return home.api("states/sensor.permear_health")["attributes"]

    probe(home, "begin")
    home.set_up_permear(seconds=1800)
    time.sleep(aftermath)
    cost = Cost(**probe(home, "end"))
    if (watched := health()["watched"]) < entities:
        raise home.failure(f"PERMEAR watches only {watched} of {entities} entities.")
    # PERMEAR carries on if it cannot read the history, and would then look very light.
    with closing(connect_read_only(home.directory / "permear.db")) as database:
        query = "SELECT json_extract(data, '$.days_lived') FROM records WHERE collection = 'overall'"
        [(days,)] = database.execute(query)
    if days < _DAYS_RECORDED - 1 or "Could not read the recorder" in (home.directory / "console.log").read_text():
        raise home.failure("PERMEAR did not learn from the recorder.")
    return cost


def _run_cycle(home: Instance, cycle: str) -> Cost:
    probe(home, "begin")
    home.api("services/permear/run_cycle", {"cycle": cycle})
    return Cost(**probe(home, "end"))


def _chat(home: Instance) -> Cost:
    """Have it load what the first conversation does: the sentences, the index of names and the spelling library."""
    probe(home, "begin")
    for text in ("Remember that the freezer door sticks", "What do you know about the frezer?"):
        answer = home.api("conversation/process", {"text": text, "agent_id": "conversation.permear"})
    if "door sticks" not in answer["response"]["speech"]["plain"]["speech"]:
        raise home.failure("PERMEAR did not recall what it was told.")
    return Cost(**probe(home, "end"))


def _preview(home: Instance) -> Cost:
    probe(home, "begin")
    if not home.api("services/permear/preview?return_response", {})["service_response"]["changes"]:
        raise home.failure("The preview judged no changes.")
    return Cost(**probe(home, "end"))


def probe(home: Instance, action: str, **data: object) -> Any:
    """Call an action of the `load_probe` integration."""
    return home.api(f"services/load_probe/{action}?return_response", data)["service_response"]


def megabytes(home: Instance) -> float:
    """Return the resident size."""
    return float(psutil.Process(home.process.pid).memory_info().rss / 1e6)


def _commits(home: Instance) -> int:
    """Read SQLite's own count of transactions that wrote: `iChange`, in the header of the WAL's index."""
    return int(struct.unpack_from("=I", (home.directory / "permear.db-shm").read_bytes(), 8)[0])


if __name__ == "__main__":
    main()
