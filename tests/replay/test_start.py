"""Where a download's recording starts, among the old rows of entities that did not change."""

import pytest

from .conftest import FREEZER, FRIDGE, SMOKE, sample, stamp, text_of

ROWS = sample()
LEAK, PRICE = "binary_sensor.cellar_leak", "sensor.price"
AGES = {
    "25 days": [25],
    "minutes": [0.003],
    "scattered": [0.001, 0.4, 0.5, 3, 3, 11, 19.5, 25, 400, 1500],
    "every few hours": [n / 8 for n in range(1, 200)],
    "a clock that was not set": [20_000],
}


def hourly(entity_id, first_day, last_day):
    return [(entity_id, "-18.28", stamp(hours=hour, seconds=-7)) for hour in range(first_day * 24, last_day * 24)]


def unchanged(ages):
    kinds = [("binary_sensor.door_{}", "on"), ("sensor.battery_{}", "5"), ("light.lamp_{}", "unavailable")]
    return [(kinds[n % 3][0].format(n), kinds[n % 3][1], stamp(days=-age)) for n, age in enumerate(ages)]


@pytest.mark.parametrize("statistics", [[], hourly(FREEZER, -20, 0)], ids=["alone", "among statistics"])
@pytest.mark.parametrize("ages", AGES.values(), ids=AGES)
def test_old_rows_of_unchanged_entities_replay_as_if_they_stood_at_the_start(replay, ages, statistics):
    result = replay(text_of(statistics + ROWS + unchanged(ages)))
    assert result == replay(text_of(statistics + ROWS + unchanged([0] * len(ages))))
    assert "Fridge has been open for 20 min. It usually shuts within 10 s." in result.out
    assert "In 4.0 days and 249 state changes" in result.out
    assert ("the first 20.0 days hold only hourly averages" in result.err) == bool(statistics)


def test_an_old_row_still_gives_its_entity_a_state(replay):
    assert "Cellar leak" in replay(text_of([(LEAK, "on", stamp(days=-25)), *ROWS]), "--learn-days", "0").out


@pytest.mark.parametrize(
    "old",
    [
        [(LEAK, "off", stamp(days=-25))] * 2,
        [("sensor.tank", "80", stamp(days=-25, seconds=-7))],
        [*hourly(FREEZER, -20, 0), *hourly("sensor.tank", -20, -15), ("sensor.tank", "80", stamp(days=-15))],
        [*hourly(FREEZER, -20, 0), *hourly("sensor.removed", -20, -15), (LEAK, "off", stamp(days=-18))],
    ],
    ids=["in two joined downloads", "on the hour", "after its own statistics", "beside statistics that end"],
)
def test_an_old_row_is_known_in_any_company(replay, old):
    assert replay(text_of(old + ROWS)).out == replay(text_of(ROWS)).out


@pytest.mark.parametrize(
    "rows",
    [
        [(SMOKE, "off", stamp()), (SMOKE, "on", stamp(days=14))],
        [(FRIDGE, "off", stamp()), (SMOKE, "on", stamp(days=14))],
        [(LEAK, "off", stamp(days=-25)), (SMOKE, "off", stamp()), (SMOKE, "on", stamp(days=14))],
        [(SMOKE, "off", stamp()), *(row for row in ROWS if row[2] > stamp(days=9)), (SMOKE, "off", stamp(days=14))],
        [(FREEZER, "-18", stamp(seconds=-7)), (FREEZER, "-19", stamp(days=6)), (FREEZER, "-18", stamp(days=14))],
        [(LEAK, "off", stamp(days=-25)), *hourly(PRICE, 0, 14)],
        [(LEAK, "off", stamp(seconds=-7)), *hourly(PRICE, 0, 14), (PRICE, "unavailable", stamp(days=8))],
    ],
    ids=[
        "one change",
        "no entity has two rows",
        "one change and an old row",
        "a quiet first week",
        "a slow sensor",
        "an hourly sensor and an old row",
        "an hourly sensor that the recorder has from the start",
    ],
)
def test_a_sparse_file_keeps_its_days(replay, rows):
    result = replay(text_of(rows), "--learn-days", "0")
    assert "In 14.0 days" in result.out
    assert "left out" not in result.err
