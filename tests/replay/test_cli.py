import pytest

from .conftest import FREEZER, FRIDGE, HOME, SMOKE, sample, stamp, text_of

ROWS = sample()
CLEAN = text_of(ROWS)


def alerts(result):
    first = [m for m in result.messages if m["channel"] == "alert" and "reminder" not in m]
    return [entity for message in first for entity in message["entities"]]


def test_the_account_gives_each_message_in_local_time_and_a_total(replay):
    result = replay(CLEAN)
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith("Learned from the first 10.0 days.\n")
    assert "\nSun 2025-01-19 02:06  alert\n    " in result.out
    assert "Fridge has been open for" in result.out
    assert "In 4.0 days and 249 state changes: 3 alerts" in result.out


def test_json_is_one_line_for_each_message(replay):
    result = replay(CLEAN, "--json")
    assert alerts(result) == [FRIDGE, FREEZER, SMOKE]
    [smoke] = [message for message in result.messages if message["at"] == stamp(days=13, hours=1.1)]
    assert list(smoke) == ["at", "channel", "entities", "text", "urgency"]
    assert "Attic" in smoke["text"]


def test_json_gives_each_messages_urgency(replay):
    low = [("sensor.lock_battery", "80", stamp()), ("sensor.lock_battery", "9", stamp(days=10, hours=15))]
    urgencies = {said["entities"][0]: said["urgency"] for said in replay(text_of(ROWS + low), "--json").messages[::-1]}
    assert urgencies == {"sensor.lock_battery": "low", FRIDGE: "urgent", FREEZER: "urgent", SMOKE: "critical"}


def test_json_marks_a_reminder_and_nothing_else(replay):
    battery = "sensor.lock_battery"
    rows = [(battery, "80", stamp()), (battery, "18", stamp(days=1)), (battery, "18", stamp(days=20))]
    messages = replay(text_of(rows), "--json", "--learn-days", "0").messages
    first, *later = [said for said in messages if battery in said["entities"]]
    assert "reminder" not in first
    assert later[0]["reminder"] is True


def test_the_days_of_learning_are_silent(replay):
    assert alerts(replay(CLEAN, "--json", "--learn-days", "13")) == [SMOKE]


def test_a_file_with_nothing_left_to_judge_says_so(replay):
    assert "Give a smaller --learn-days" in replay(CLEAN, "--learn-days", "30").out


def test_a_long_file_shows_progress_but_not_among_json(replay):
    long = text_of([("sensor.energy", str(n), stamp(seconds=n)) for n in range(50_001)])
    assert "\rReplaying 50,001 rows: 40%\r" in replay(long, "--learn-days", "0").err
    assert "Replaying" not in replay(long, "--json").err


def test_with_no_home_file_it_goes_by_ids_and_says_what_it_lacks(replay):
    result = replay(CLEAN, "--json", home=None)
    assert alerts(result) == [FRIDGE, FREEZER]
    assert "nothing describes the 3 entities" in result.err
    assert "A hazard sensor or a door whose id does not say what it is goes unnoticed" in result.err


def test_what_a_home_file_lacks_is_said(replay):
    result = replay(CLEAN, home={"entities": {SMOKE: HOME["entities"][SMOKE]}})
    assert "lacks 2 of the history's entities" in result.err
    assert "has no time_zone" in result.err


def test_quiet_says_less_than_sensitive_but_still_tells_a_hazard(replay):
    new = [("binary_sensor.problem", "off", stamp()), ("binary_sensor.problem", "on", stamp(hours=12.1))]
    history = text_of([*new, *ROWS])
    sensitive, quiet = (
        alerts(replay(history, "--json", "--learn-days", "0", "--sensitivity", level))
        for level in ("sensitive", "quiet")
    )
    assert SMOKE in quiet
    assert len(quiet) < len(sensitive)


@pytest.mark.parametrize("option", [("--learn-days", "-1"), ("--sensitivity", "loud"), ("--times-in", "Mars")])
def test_a_bad_option_is_named(replay, option):
    result = replay(CLEAN, *option)
    assert (result.code, result.out) == (2, "")
    assert f"argument {option[0]}" in result.err


@pytest.mark.parametrize("days", [11.6, 12.45, 12.9, 13.2])
def test_cutting_off_the_future_changes_nothing_before_the_cut(replay, days):
    past = [row for row in ROWS if row[2] <= stamp(days=days)]
    before = [message for message in replay(CLEAN, "--json").messages if message["at"] <= past[-1][2]]
    assert replay(text_of(past), "--json").messages == before != []
