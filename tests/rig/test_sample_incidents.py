from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from rig.config_dir import prepare, read_store
from rig.sample_entities import FRIDGE, WASHER, WATER_METER
from rig.sample_home import history
from rig.sample_incidents import INCIDENTS, Incidents, backdate, untroubled

END = datetime(2026, 3, 20, 12, tzinfo=UTC)
AGE = timedelta(hours=3)


@pytest.fixture(scope="module")
def rows():
    return history(END - timedelta(days=1), END, ZoneInfo("UTC"))


@pytest.fixture
def incidents():
    return Incidents(untroubled({FRIDGE: "70.0", WASHER: "0.0", WATER_METER: "1000"}))


def test_the_meter_counts_a_burst_beside_the_routine_and_never_runs_back(incidents):
    incidents.start("pipe_burst", 0)
    assert incidents.develop(180) == {WATER_METER: "1300"}
    assert incidents.follow(WATER_METER, "1006", 240) == {WATER_METER: "1406"}
    incidents.end("pipe_burst", 240)
    assert incidents.develop(900) == {}
    assert incidents.follow(WATER_METER, "1007", 900) == {WATER_METER: "1407"}


def test_a_stopped_fridge_ignores_its_routine_and_runs_as_soon_as_it_is_put_right(incidents):
    assert incidents.start("fridge_stops", 0)[FRIDGE] == "0.0"
    assert incidents.follow(FRIDGE, "71.0", 60) == {}
    assert incidents.end("fridge_stops", 120)[FRIDGE] == "72.0"
    assert incidents.follow(FRIDGE, "0.0", 600) == {FRIDGE: "0.0"}


def test_a_wash_ends_by_itself_and_stays_ended_though_the_routine_was_washing(incidents):
    incidents.start("wash", 0)
    watts = [float(incidents.develop(second)[WASHER]) for second in range(0, 720, 5)]
    assert sum(watts) * 5 / 3600 > 100
    incidents.follow(WASHER, "150.0", 700)
    assert incidents.develop(720) == {WASHER: "0.0"}
    assert not incidents.began
    assert incidents.follow(WASHER, "430.0", 730) == {}
    incidents.follow(WASHER, "0.0", 900)
    assert incidents.follow(WASHER, "9.0", 9000) == {WASHER: "9.0"}


def test_a_fridge_has_one_fault_at_a_time(incidents):
    incidents.start("fridge_never_rests", 0)
    assert incidents.start("fridge_stops", 60)[FRIDGE] == "0.0"
    assert list(incidents.began) == ["fridge_stops"]


def test_a_history_without_incidents_stays_as_it_is(rows):
    assert backdate(rows, END, {})[0] == rows


@pytest.mark.parametrize("key", INCIDENTS)
def test_a_backdated_incident_changes_only_the_end_of_the_history(rows, key):
    rewritten, course = backdate(rows, END, {key: AGE})
    assert rewritten != rows
    assert [row for row in rewritten if row.at < END - AGE] == [row for row in rows if row.at < END - AGE]
    assert all(a.at <= b.at <= END for a, b in pairwise(rewritten))
    assert course["incidents"] == ({} if key == "wash" else {key: (END - AGE).timestamp()})


def test_a_backdated_toilet_never_lets_the_meter_pause(rows):
    rewritten, _ = backdate(rows, END, {"toilet_running": AGE})
    rises = [row.at for row in rewritten if row.entity_id == WATER_METER and row.at > END - AGE]
    assert max(b - a for a, b in pairwise((END - AGE, *rises, END))) < timedelta(minutes=2)


def test_a_demo_from_before_the_water_meter_gains_one(tmp_path):
    prepare(tmp_path, 18350, sample_home=True)
    store, before = tmp_path / ".storage/sample_home", read_store(tmp_path, "sample_home")
    store.write_text(store.read_text().replace(WATER_METER, "sensor.gone").replace('"routine"', '"gone"'))
    prepare(tmp_path, 18350, sample_home=True)
    after = read_store(tmp_path, "sample_home")
    assert after["states"][WATER_METER] == after["routine"][WATER_METER] == before["states"][WATER_METER]
