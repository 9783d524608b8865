"""A small history with something to tell: a fridge left open, a freezer that warms, and smoke."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest

from custom_components.permear.replay.cli import main

START = datetime(2025, 1, 6, 0, 0, 7, tzinfo=UTC)
HEADER = "entity_id,state,last_changed"
FRIDGE, FREEZER, SMOKE = "binary_sensor.fridge_door", "sensor.freezer_temperature", "binary_sensor.rauchmelder"
HOME = {
    "time_zone": "Europe/Berlin",
    "entities": {
        FRIDGE: {"name": "Fridge", "device_class": "door"},
        FREEZER: {"name": "Freezer", "device_class": "temperature", "unit": "°C"},
        SMOKE: {"name": "Attic", "device_class": "smoke"},
    },
}


def stamp(**since_start):
    return (START + timedelta(**since_start)).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def sample():
    rows = [(SMOKE, "off", stamp()), (FRIDGE, "off", stamp(seconds=1)), (SMOKE, "on", stamp(days=13, hours=1.1))]
    for day in range(14):
        for hour in range(7, 21, 2):
            seconds = 5400 if (day, hour) == (11, 11) else 10
            rows.append((FRIDGE, "on", stamp(days=day, hours=hour, seconds=2)))
            rows.append((FRIDGE, "off", stamp(days=day, hours=hour, seconds=2 + seconds)))
        for half in range(48):
            level = -2.5 if day == 12 and 20 <= half < 30 else -18.5
            rows.append((FREEZER, f"{level + half % 3 * 0.2:.1f}", stamp(days=day, hours=half / 2, seconds=30)))
    return sorted(rows, key=lambda row: row[2])


def text_of(rows, header=HEADER, delimiter=","):
    return "".join(f"{delimiter.join(row)}\n" for row in (header.split(","), *rows))


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def messages(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def replay(tmp_path, capsys):
    """Run `permear replay` on a history and a home, each given as its file's content."""

    def run(history, *options, home=HOME, name="history.csv"):
        (tmp_path / name).write_bytes(history if isinstance(history, bytes) else history.encode())
        if home is not None:
            (tmp_path / "home.json").write_text(home if isinstance(home, str) else json.dumps(home), encoding="utf-8")
            options = (*options, "--home", str(tmp_path / "home.json"))
        try:
            code = main(["replay", str(tmp_path / name), *options])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run
