"""How the time and memory of a replay grow with the entities and the days. Neither may outgrow the rows."""

import csv
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rig.load_home import history, next_monday, things

PERMEAR = Path(__file__).parents[2] / "scripts/permear"


@dataclass(frozen=True)
class Usage:
    """What a command took: CPU time, and memory at its peak."""

    seconds: float
    megabytes: float


def usage_of(*command: str | Path) -> Usage:
    """Run a command to its end, and discard its output."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{command[0]} failed.")
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def _replay(entities: int, days: int) -> tuple[int, Usage]:
    with TemporaryDirectory() as scratch:
        rows, home = Path(scratch, "history.csv"), Path(scratch, "home.json")
        with rows.open("w", encoding="utf-8", newline="") as file:
            writer, count = csv.writer(file), 0
            writer.writerow(("entity_id", "state", "last_changed"))
            for at, entity_id, state in history(entities, next_monday(), days):
                writer.writerow((entity_id, state, datetime.fromtimestamp(at, UTC).isoformat()))
                count += 1
        described = {
            thing.entity_id: {
                "device_class": thing.kind.device_class,
                "unit": thing.kind.unit,
                "state_class": thing.kind.state_class,
                "area": thing.room,
            }
            for thing in things(entities)
        }
        home.write_text(json.dumps({"time_zone": "UTC", "entities": described}))
        return count, usage_of(PERMEAR, "replay", rows, "--home", home, "--learn-days", str(days // 2), "--json")


def main() -> None:
    """Print each size's cost per row, start-up aside, and last how it compares with the smallest's."""
    usage_of(PERMEAR, "--help")  # builds the environment, on a new machine
    _, start_up = _replay(2, 0)
    per_row = []
    for entities, days in ((300, 10), (3000, 10), (300, 100)):
        rows, usage = _replay(entities, days)
        micros, size = (
            (usage.seconds - start_up.seconds) / rows * 1e6,
            (usage.megabytes - start_up.megabytes) / rows * 1e6,
        )
        per_row.append((micros, size))
        print(f"{entities:5} entities, {days:3} days, {rows:9,} rows: {micros:.1f} µs and {size:.0f} bytes a row")
    (time, memory), *larger = per_row
    figures: dict[str, float] = {}
    for name, (micros, size) in zip(("10x_entities", "10x_days"), larger, strict=True):
        figures |= {f"time_per_row_{name}": round(micros / time, 2), f"memory_per_row_{name}": round(size / memory, 2)}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
