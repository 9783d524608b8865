"""The columns that the History page adds for climate entities."""

import pytest

from custom_components.permear.replay.files import read_history

from .conftest import HEADER, stamp, text_of

HALL = "climate.hall"
CLIMATE = "current_temperature,hvac_action,target_temp_high,target_temp_low,temperature"
BOILER = "current_temperature,operation_mode,temperature"
HOME = {"time_zone": "UTC", "entities": {HALL: {"name": "Hall", "unit": "°C"}}}
WARM = [(hour, "idle" if hour % 2 else "heating", 20.5 + hour % 2 / 2) for hour in range(54)]
COLD = [(54 + hour, "heating", 20.5 - hour) for hour in range(8)]
ROWS = [(HALL, "heat", stamp(hours=hour), str(degrees), action, "", "", "21") for hour, action, degrees in WARM + COLD]
CLEAN = text_of(ROWS, f"{HEADER},{CLIMATE}")
AFTER_A_BOILER = [(*row[:3], "", "", "", *row[3:]) for row in ROWS]

FORMS = {
    "as downloaded": CLEAN,
    "a range for a setting": text_of([(*row[:5], "24", "21") for row in ROWS], f"{HEADER},{CLIMATE}"),
    "a water heater's columns first": text_of(AFTER_A_BOILER, f"{HEADER},{BOILER},{CLIMATE}"),
    "a water heater's columns last": text_of(ROWS, f"{HEADER},{CLIMATE},{BOILER}"),
    "two downloads with other columns": text_of(ROWS[:9], f"{HEADER},{CLIMATE}")
    + text_of(AFTER_A_BOILER[9:], f"{HEADER},{BOILER},{CLIMATE}"),
    "decimal commas": CLEAN.replace(",", ";").replace(".5;", ",5;"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("learn_days", ["0", "2"])
def test_heat_that_is_called_for_in_vain_is_told(replay, form, learn_days):
    [said] = replay(FORMS[form], "--json", "--learn-days", learn_days, home=HOME).messages
    assert "Hall has called for heat" in said["text"]
    assert "from 20.5 °C" in said["text"]


def test_without_the_columns_there_is_nothing_to_tell(replay):
    assert replay(text_of([row[:3] for row in ROWS]), "--json", "--learn-days", "2", home=HOME).messages == []


def test_a_thermostat_that_is_unavailable_has_no_attributes(tmp_path):
    (tmp_path / "history.csv").write_text(f"{CLEAN}{HALL},unavailable,{stamp(days=3)}\n")
    *_, (_, _, before), (_, _, last) = read_history(tmp_path / "history.csv").rows
    assert before.attributes == {"current_temperature": 13.5, "hvac_action": "heating", "temperature": 21}
    assert (last, last.attributes) == ("unavailable", {})


@pytest.mark.parametrize("cell", ["null", "unknown", "1e999", "nan"])
def test_a_temperature_that_is_no_number_is_no_reading(replay, cell):
    history = text_of([(*row[:3], cell, *row[4:]) for row in ROWS], f"{HEADER},{CLIMATE}")
    assert replay(history, "--json", "--learn-days", "2", home=HOME).messages == []


def test_a_temperature_that_was_turned_into_a_date_is_refused(replay):
    result = replay(CLEAN.replace("20.5", "20. Mai"), home=HOME)
    assert result.code == 2
    assert "line 2: '20. Mai' looks like a number that a spreadsheet turned into a date" in result.err
