import gzip
import json

import pytest

from custom_components.permear.replay.files import InputError, read_history

from .conftest import FREEZER, FRIDGE, HEADER, HOME, SMOKE, sample, stamp, text_of

ROWS = sample()
CLEAN = text_of(ROWS)
COMMAS = [(name, state.replace(".", ","), at) for name, state, at in ROWS]
STATISTICS = [(FREEZER, "-18.2833333", stamp(hours=hour, seconds=-7)) for hour in range(-20 * 24, 0)]

FORMS = {
    "grouped by entity": text_of(sorted(ROWS, key=lambda row: row[0])),
    "newest first": text_of(ROWS[::-1]),
    "columns in another order": text_of([row[::-1] for row in ROWS], "last_changed,state,entity_id"),
    "columns that only climate rows fill": text_of(ROWS, f"{HEADER},current_temperature,hvac_action"),
    "long-term statistics": text_of(STATISTICS + ROWS),
    "byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "a title": "My history\n\n" + CLEAN,
    "tabs": text_of(ROWS, delimiter="\t"),
    "padding": text_of(ROWS, "Entity ID,State,Last changed", " , "),
    "semicolons and decimal commas": "sep=;\n" + text_of(COMMAS, delimiter=";"),
    "quoted decimal commas": text_of([[f'"{cell}"' for cell in row] for row in COMMAS]),
    "two downloads joined": text_of(ROWS[:400]) + text_of(ROWS[400:]),
    "an offset for Z": CLEAN.replace("Z\n", "+00:00\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_in_another_form_replays_like_the_clean_one(replay, form):
    assert replay(FORMS[form], "--json").messages == replay(CLEAN, "--json").messages != []


def test_a_gzipped_file_replays_like_the_clean_one(replay):
    assert replay(gzip.compress(CLEAN.encode()), name="history.csv.gz") == replay(CLEAN)


def test_times_that_lost_their_zone_replay_once_it_is_given(replay):
    assert replay(CLEAN.replace("T", " ").replace(".000Z", ""), "--times-in", "UTC") == replay(CLEAN)


def test_leaving_out_statistics_is_said(replay):
    assert "the first 20.0 days hold only hourly averages" in replay(FORMS["long-term statistics"]).err


def test_a_sensor_that_reports_on_the_hour_is_not_taken_for_statistics(replay):
    assert replay(text_of([*STATISTICS, (SMOKE, "on", stamp())])).err == ""


def states_in(tmp_path, *rows):
    (tmp_path / "history.csv").write_text(text_of(rows, delimiter=";"))
    return [state for _, _, state in read_history(tmp_path / "history.csv").rows]


def test_cells_that_no_column_names_are_passed_over(tmp_path):
    assert states_in(tmp_path, ("climate.hall", "heat", stamp(), "20,5", "idle")) == ["heat"]


def test_text_that_looks_like_a_spoiled_number_stays_as_it_is(tmp_path):
    states = ["1,2", "25 Dec", "none"]
    rows = [("sensor.bins", state, stamp()) for state in states] + [("sensor.ip", "192.168.100.100", stamp())]
    assert states_in(tmp_path, *rows) == [*states, "192.168.100.100"]


def test_one_clear_decimal_comma_settles_the_others(tmp_path):
    assert states_in(tmp_path, (FREEZER, "1,234", stamp()), (FREEZER, "0,5", stamp())) == ["1.234", "0.5"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{FRIDGE},on,01/02/2025 20:30", "'01/02/2025 20:30'. Write it like 2025-01-31T20:30:00Z"),
        (f"{FRIDGE},on,45688.85", "cannot read the time '45688.85'"),
        (f"{FRIDGE},on,2025-01-31 20:30:00", "--times-in"),
        (f"{FRIDGE},on", "lacks a column"),
        (f"Fridge door,on,{stamp()}", "'Fridge door' is not an entity id"),
        (f'{FREEZER},"1,234",{stamp()}', "'1,234' may hold a thousands separator"),
        (f'{FREEZER},"1.234,5",{stamp()}', "'1.234,5' may hold a thousands separator"),
        (f"{FREEZER},(18.5),{stamp()}", "'(18.5)' has an unusual minus sign"),
        (f"sensor.cold,\N{MINUS SIGN}18.5,{stamp()}", "has an unusual minus sign"),
        (f"{FREEZER},21. Mai,{stamp()}", "'21. Mai' looks like a number that a spreadsheet turned into a date"),
        (f'{FRIDGE},"on,{stamp()}', "stray quote"),
    ],
)
def test_a_bad_row_is_named_with_its_line_and_its_fix(replay, row, cause):
    result = replay(f"{CLEAN}\n{row}\n")
    assert (result.code, result.out) == (2, "")
    assert f"history.csv: line {len(ROWS) + 3}: " in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "must name the columns entity_id, state, last_changed"),
        ("a.csv", HEADER.encode(), "holds no rows"),
        ("a.csv", CLEAN.encode("utf-16"), "CSV UTF-8"),
        ("a.csv", CLEAN.encode() + b"sensor.k\xfcche", "CSV UTF-8"),
        ("a.csv", f"{CLEAN}{FRIDGE},on,1900-01-01T00:00:00Z".encode(), f"from 1900-01-01 ({FRIDGE})"),
        ("a.csv.gz", CLEAN.encode(), "not gzipped"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-50], "damaged"),
    ],
    ids=["empty", "no rows", "UTF-16", "Latin-1", "a wild date", "not gzip", "cut short"],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(replay, name, content, cause):
    result = replay(content, name=name)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: No such file"):
        read_history(tmp_path / "gone.csv")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(InputError, match="over 500 MB"):
        read_history(tmp_path / "big.csv")


def test_the_limit_is_on_the_unpacked_size(replay, monkeypatch):
    monkeypatch.setattr("custom_components.permear.replay.files._MOST_MEGABYTES", 1)
    assert "over 1 MB" in replay(gzip.compress(CLEAN.encode() * 30), name="a.csv.gz").err


@pytest.mark.parametrize(
    ("home", "cause"),
    [
        ('{\n"time_zone": Europe/Berlin}', "line 2: not valid JSON at 'Europe/Berlin}'"),
        ([], "the whole file must be an object"),
        ({"time_zone": "Berlin"}, "no time zone 'Berlin'. Write it like Europe/Berlin"),
        ({"language": 7}, "language must be text, in quotes, not 7"),
        ({"entities": [FRIDGE]}, "entities must be an object"),
        ({"entities": {FRIDGE: "door"}}, f'{FRIDGE} must be an object, in {{ }}, not "door"'),
        ({"entities": {FRIDGE: {"area": 3}}}, f"the area of {FRIDGE} must be text"),
        ({"entities": {FRIDGE: {"device_class": "Door"}}}, f"the device_class of {FRIDGE} is 'Door'"),
        ({"downtime": [[stamp(days=1), stamp()]]}, "two times, the earlier first"),
        ({"downtime": [["Monday", stamp()]]}, "cannot read the time 'Monday'"),
    ],
)
def test_a_bad_home_file_is_refused_with_the_cause(replay, home, cause):
    result = replay(CLEAN, home=home)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err.partition("home.json: ")[2]


def test_a_home_file_may_have_a_byte_order_mark(replay):
    assert replay(CLEAN, home="\ufeff" + json.dumps(HOME)) == replay(CLEAN)


def test_external_statistics_are_left_out_and_named(replay):
    external = [("tibber:energy_total", f'"1,{234 + hour}"', stamp(hours=hour)) for hour in range(-100, 400)]
    result = replay(text_of([*external, *ROWS, ("opower:gas", "3", stamp())]))
    assert result.out == replay(CLEAN).out
    assert (
        result.err == "Note: external statistics are not entities, and are left out: opower:gas, tibber:energy_total.\n"
    )


def test_only_a_few_of_many_external_statistics_are_named(replay):
    result = replay(text_of([*ROWS, *((f"grid:meter_{n}", "3", stamp()) for n in range(9))]))
    assert result.err.endswith("left out: grid:meter_0, grid:meter_1, grid:meter_2 and 6 more.\n")


def test_a_home_file_may_describe_an_external_statistic(replay):
    home = {**HOME, "entities": {**HOME["entities"], "opower:gas": {"unit": "m³"}}}
    assert replay(text_of([*ROWS, ("opower:gas", "3", stamp())]), home=home).out == replay(CLEAN).out


def test_a_file_of_external_statistics_alone_is_refused_with_the_cause(replay):
    result = replay(text_of([("opower:gas", "3", stamp())]))
    assert (result.code, result.out) == (2, "")
    assert "holds only external statistics, such as opower:gas. Pick some entities" in result.err


def test_a_time_of_day_is_not_taken_for_an_external_statistic(replay):
    assert "'20:30' is not an entity id" in replay(f"{CLEAN}20:30,on,{stamp()}\n").err


@pytest.mark.parametrize(("zones", "is_an_entry"), [([], True), (["Garden"], False)])
def test_a_resident_in_a_zone_that_the_home_file_lists_is_at_home(replay, zones, is_an_entry):
    door, person = "binary_sensor.back_door", "person.resident"
    rows = [(person, "home", stamp()), (door, "off", stamp()), (person, "Garden", stamp(days=12, hours=10))]
    rows += [(door, "on", stamp(days=12, hours=12)), (door, "off", stamp(days=12, hours=12, seconds=20))]
    home = HOME | {"entities": HOME["entities"] | {door: {"device_class": "door"}}, "zones_at_home": zones}
    result = replay(
        text_of(sorted([row for row in sample() if row[0] != FRIDGE] + rows, key=lambda row: row[2])),
        "--json",
        home=home,
    )
    assert any(door in said["entities"] and said["channel"] == "alert" for said in result.messages) == is_an_entry
