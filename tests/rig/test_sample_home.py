import csv
import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from rig.sample_entities import ENTITIES, FRIDGE, WASHER, WATER_METER
from rig.sample_home import history, write

ZONE = ZoneInfo("Europe/Berlin")
# The clocks go forward on 29 March.
START = datetime(2026, 3, 20, 12, tzinfo=UTC)
END = START + timedelta(days=14)


@pytest.fixture(scope="module")
def rows():
    return history(START, END, ZONE)


def times(rows, entity_id, state):
    return [row.at for row in rows if (row.entity_id, row.state) == (entity_id, state) and row.at > START]


def test_starts_with_every_entity_and_then_holds_only_changes_in_order(rows):
    assert {row.entity_id for row in rows if row.at == START} == {entity.entity_id for entity in ENTITIES}
    assert all(a.at <= b.at <= END for a, b in pairwise(rows))
    for entity in ENTITIES:
        assert all(a != b for a, b in pairwise(row.state for row in rows if row.entity_id == entity.entity_id))


def test_a_seed_is_one_life_wherever_it_is_cut(rows):
    day = history(START, START + timedelta(days=1), ZONE)
    assert day == rows[: len(day)]
    assert day != history(START, START + timedelta(days=1), ZONE, seed=1)


def test_the_pump_follows_the_wall_clock_across_daylight_saving(rows):
    assert {f"{at.astimezone(ZONE):%H:%M}" for at in times(rows, "switch.pond_pump", "on")} == {"09:00", "21:00"}


def test_the_lamp_follows_the_tv_on_most_days(rows):
    lamp = times(rows, "light.living_room_lamp", "on")
    tv = times(rows, "media_player.tv", "on")
    assert sum(0 < (b - a).total_seconds() < 60 for a in tv for b in lamp) >= 10


def test_nothing_goes_wrong(rows):
    assert not times(rows, "binary_sensor.kitchen_smoke", "on")
    assert max(float(row.state) for row in rows if row.entity_id == "sensor.freezer_temperature") < -16
    fridge = [row for row in rows if row.entity_id == "binary_sensor.fridge_door"]
    assert max(b.at - a.at for a, b in pairwise(fridge) if a.state == "on") < timedelta(minutes=1)


def test_writes_the_files_that_replay_reads(rows, tmp_path):
    write(tmp_path, rows, ZONE)
    written = list(csv.DictReader((tmp_path / "history.csv").read_text().splitlines()))
    home = json.loads((tmp_path / "home.json").read_text())
    assert len(written) == len(rows)
    assert written[0] == {
        "entity_id": "person.resident_1",
        "state": "not_home",
        "last_changed": "2026-03-20T12:00:00.000Z",
    }
    assert home["time_zone"] == "Europe/Berlin"
    assert home["entities"]["switch.dryer"] == {"name": "Dryer", "device_class": "outlet", "area": "Utility room"}


def readings(rows, entity_id):
    return [(row.at, float(row.state)) for row in rows if row.entity_id == entity_id]


def spells(rows, entity_id):
    """Return the minutes of each whole run, and of each whole rest."""
    edges = [(at, bool(now)) for (_, was), (at, now) in pairwise(readings(rows, entity_id)) if bool(was) != bool(now)]
    spans = [(running, (end - start) / timedelta(minutes=1)) for (start, running), (end, _) in pairwise(edges)]
    return tuple([minutes for running, minutes in spans if running is wanted] for wanted in (True, False))


@pytest.mark.parametrize("start", [START, datetime(2026, 10, 15, tzinfo=UTC)])
def test_the_fridge_cycles_day_and_night_also_when_the_clocks_change(start):
    runs, rests = spells(history(start, start + timedelta(days=14), ZONE), FRIDGE)
    assert 10 <= min(runs) < max(runs) <= 14
    assert 17 <= min(rests) < max(rests) <= 33


def test_there_are_several_washes_a_week(rows):
    washes, _ = spells(rows, WASHER)
    assert 6 <= len(washes) <= 14
    assert 60 < min(washes) < max(washes) < 100


def test_the_water_meter_only_rises_and_is_still_for_hours_each_night(rows):
    meter = readings(rows, WATER_METER)
    assert all(a < b for (_, a), (_, b) in pairwise(meter))
    assert 150 < (meter[-1][1] - meter[0][1]) / 14 < 350
    assert len({b.date() for (a, _), (b, _) in pairwise(meter) if b - a > timedelta(hours=3) and b.hour < 9}) == 14
