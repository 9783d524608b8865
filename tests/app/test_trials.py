"""Trying a rule on Home Assistant's real recorder."""

import logging
from datetime import timedelta
from unittest.mock import patch

import pytest
import voluptuous as vol
from sqlalchemy.exc import OperationalError

from custom_components.permear.app.operations import trials
from custom_components.permear.app.operations.trials import Trial
from custom_components.permear.core.rules.fields import RULE_FIELDS
from tests.ha.recorder.pasts import on_days, record
from tests.home import opens, reads
from tests.telegram_server import add_bot

DOOR, FREEZER, WASHER, ANA = "binary_sensor.door", "sensor.freezer", "sensor.washer_power", "person.ana"
OPENS = {"kind": "watch", "entity_id": DOOR, "active": True}


@pytest.fixture
async def home(recorder_mock, bare_home):
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)
    await add_bot(bare_home.hass, bare_home.telegram)
    await bare_home.add(DOOR, "off", "door")
    await bare_home.add(FREEZER, "-19", "temperature", unit="°C")
    return bare_home


async def after(home, rows, days=10):
    await record(home, rows, home.now + timedelta(days=days))
    await home.install()


async def trial(home, *fields):
    app = home.coordinator.app
    rules = [app.rules.from_fields(vol.Schema(RULE_FIELDS)(each)) for each in fields]
    return await app.trials.run(app.rules.shared_out(rules))


async def sentence(home, *fields):
    app = home.coordinator.app
    return app.trials.describe(app.view.words, await trial(home, *fields))


async def test_it_counts_what_the_rule_would_have_told_and_changes_nothing(home):
    rows = on_days(home, range(10), opens(DOOR, times_a_day=4) + reads(FREEZER, -19, -18))
    rows += on_days(home, [2, 7], opens(DOOR, at=["23:00"], seconds=1800))
    rows += on_days(home, [4], opens(FREEZER, at=["13:00"], seconds=1800, states=("-11", "-17")))
    await after(home, rows)
    assert await sentence(home, OPENS | {"after": "22:00"}) == "In the last 10 days I would have told you twice."
    assert (await trial(home, OPENS | {"minutes": 10})).times == 2
    warm = {"kind": "watch", "entity_id": FREEZER, "above": -12}
    assert await sentence(home, warm) == "In the last 10 days I would have told you once."
    assert await sentence(home, warm | {"above": 12}) == "In the last 10 days I would never have told you."
    assert await trial(home, warm, OPENS | {"after": "22:00"}) == Trial(3, 10, is_whole=True)
    assert not (await trial(home, warm)).is_noisy
    assert await sentence(home, OPENS) == "In the last 10 days I would have told you 42 times."
    assert (await trial(home, OPENS)).is_noisy
    assert (home.messages, home.coordinator.app.rules.newest_first()) == ([], [])


async def test_it_knows_who_was_home(home):
    await home.add(ANA, "home")
    rows = on_days(home, range(10), opens(DOOR, at=["12:00"]))
    await after(home, rows + on_days(home, [1, 2, 3], opens(ANA, at=["09:00"], seconds=20000, states=("Work", "home"))))
    assert (await trial(home, OPENS | {"someone_home": False})).times == 3


async def test_it_counts_washes_by_the_load_of_the_plug_that_is_named(home):
    await home.add(WASHER, "0", "power", unit="W", device="plug")
    await home.add("switch.washer", "on", device="plug")
    await after(home, on_days(home, [1, 4, 8], opens(WASHER, at=["10:00"], seconds=5400, states=("900", "0"))))
    assert (await trial(home, {"kind": "finished", "entity_id": WASHER})).times == 3
    assert (await trial(home, {"kind": "finished", "entity_id": "switch.washer"})).times == 3


async def test_it_tries_an_entity_that_is_not_watched_yet(home):
    await home.add("input_boolean.flag", "off")
    await after(home, on_days(home, [3], opens("input_boolean.flag", at=["10:00"], seconds=600)))
    assert "input_boolean.flag" not in home.coordinator.app.view.tracks
    assert (await trial(home, OPENS | {"entity_id": "input_boolean.flag"})).times == 1


async def test_counting_stops_at_a_hundred(home):
    await after(home, on_days(home, range(10), opens(DOOR, times_a_day=12)))
    assert await sentence(home, OPENS) == "In the last 10 days I would have told you more than 100 times."


@pytest.mark.parametrize(
    ("most", "span"), [(13, "3 days I would have told you 6 times"), (5, "day I would have told you twice")]
)
async def test_a_busy_sensor_gets_the_latest_days_that_fit(home, most, span):
    await after(home, on_days(home, range(10), opens(DOOR, times_a_day=2)))
    with patch.object(trials, "_MOST_ROWS", most):
        assert await sentence(home, OPENS) == f"In the last {span}."


async def test_a_new_sensor_is_not_said_to_have_been_tried_on_days_before_it_came(home):
    await record(home, [], home.now + timedelta(days=7))
    await home.add("sensor.loft", "20", "temperature", unit="°C")
    await after(home, [], days=3)
    hot = {"kind": "watch", "entity_id": "sensor.loft", "above": 30}
    assert await sentence(home, hot) == "In the last 3 days I would never have told you."


async def test_there_is_none_with_under_a_day_or_for_a_rule_that_tells_nothing(home):
    await after(home, [], days=0.9)
    assert await trial(home, OPENS) is None
    await record(home, [], home.now + timedelta(days=0.2))
    assert (await trial(home, OPENS)).times == 0
    assert await trial(home, {"kind": "less", "entity_id": DOOR}) is None


async def test_there_is_none_without_a_recorder(bare_home):
    await bare_home.add(DOOR, "off", "door")
    await bare_home.install()
    assert await trial(bare_home, OPENS) is None


@pytest.mark.allow_errors("Could not try a rule", "Error executing query")
async def test_there_is_none_if_the_recorder_fails(home, caplog):
    await after(home, [])
    with patch("sqlalchemy.orm.Session.execute", side_effect=OperationalError("select", {}, OSError("malformed"))):
        assert await trial(home, OPENS) is None
    assert "Could not try a rule" in caplog.text


async def test_it_tells_a_door_that_is_open_from_one_that_opens(home):
    rows = on_days(home, [1, 2, 3], opens(DOOR, at=["21:00"], seconds=7200))
    await after(home, rows + on_days(home, [5], opens(DOOR, at=["23:00"])))
    assert (await trial(home, OPENS | {"after": "22:00"})).times == 1
    assert (await trial(home, OPENS | {"after": "22:00", "standing": True})).times == 4
    assert (await trial(home, OPENS | {"at": "22:30"})).times == 3
    assert (await trial(home, OPENS | {"at": "22:30", "weekdays": ["tue", "sun"]})).times == 1
    assert (await trial(home, OPENS | {"by": "22:00"})).times == 6  # the history misses the start of the first day


async def test_it_counts_states_and_attributes_but_not_an_attribute_that_was_never_recorded(home):
    robot = "vacuum.robot"
    await home.add(robot, "docked")
    for state, level in [("docked", 90), ("docked", 10), ("error", 90), ("docked", 15), ("docked", 80)]:
        home.hass.states.async_set(robot, state, {"battery_level": level})
        await record(home, [], home.now + timedelta(days=1))
    await home.install()
    watch = {"kind": "watch", "entity_id": robot}
    assert (await trial(home, watch | {"state": "error"})).times == 1
    assert (await trial(home, watch | {"attribute": "battery_level", "below": 20})).times == 2
    assert await trial(home, watch | {"attribute": "fan_speed", "state": "max"}) is None


async def test_it_counts_for_every_member_of_a_group(home):
    await home.add("binary_sensor.back", "off", "door")
    rows = on_days(home, [1, 2], opens(DOOR, at=["10:00"]) + opens("binary_sensor.back", at=["15:00"]))
    await after(home, rows)
    assert (await trial(home, {"kind": "watch", "any_device_class": "door", "active": True})).times == 4


async def test_it_counts_the_mornings_on_which_nobody_was_up(home):
    hall = "binary_sensor.hall"
    await home.add(hall, "off", "motion")
    rows = on_days(home, {*range(10)} - {3, 6}, opens(hall, at=["07:30"]))
    await after(home, rows + on_days(home, range(10), opens(hall, at=["11:00", "21:00"])))
    assert (await trial(home, {"kind": "up_by", "by": "10:00"})).times == 2


async def test_a_spoken_rule_is_tried_and_a_noisy_one_gets_a_question(home):
    rows = on_days(home, range(10), opens(DOOR, times_a_day=4)) + on_days(home, [2, 7], opens(DOOR, at=["23:00"]))
    await after(home, rows)
    confirmed = await home.say("Tell me if the door opens after 22:00")
    assert confirmed == "I will tell you when Door opens after 22:00. In the last 10 days I would have told you twice."
    question = await home.say("Tell me when the door opens")
    assert question.startswith("In the last 10 days I would have told you 42 times.")
    assert len((await home.call("export"))["rules"]) == 1
    assert await home.say("Yes") == "I will tell you when Door opens."
