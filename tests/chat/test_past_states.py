"""What an agent is told of an entity's past, from the real recorder."""

import json
import re
from datetime import timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from tests.scripted_agent import Use

DOOR, ROOM = "binary_sensor.pantry", "sensor.pantry"


async def record(home, entity_id, steps):
    """Hold each state for so many minutes."""
    attributes = home.hass.states.get(entity_id).attributes
    for state, minutes in steps:
        home.hass.states.async_set(entity_id, str(state), attributes)
        home.freezer.tick(minutes * 60)
    await async_wait_recording_done(home.hass)


def openings(days):
    return [("off", 280), ("on", 8)] * 5 * days


@pytest.fixture
def history(agent, ana):
    async def ask(hours=None, **arguments):
        agent.will(Use("history", name="pantry", hours=hours, **arguments), "So it was.")
        await ana("How has the pantry been?")
        return agent.last.results[0]

    return ask


async def test_two_weeks_of_a_door_are_counted_day_by_day(recorder_mock, home, history):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, openings(15))
    answer = await history(336)
    lines = answer["history_in_local_time"]
    assert answer["covers"].startswith("All 336 hours, from Tue 2026-02-03 00:10 until now.")
    assert len(lines) == 15
    assert lines[1] == "Wed 2026-02-04 00:00: 10 changes; 5 to off (23.3 h in all), 5 to on (40 min in all)"
    assert sum(int(count) for count in re.findall(r"(\d+) to on", " ".join(lines))) == 14 * 5
    assert answer["latest_changes"][-2:] == ["Mon 2026-02-16 19:22: off", "Tue 2026-02-17 00:02: on"]


async def test_two_weeks_of_readings_have_no_silent_gap(recorder_mock, home, history):
    await home.add(ROOM, 20, "temperature", unit="°C")
    busy = [(20, 45), (24, 15)] * 24
    await record(home, ROOM, [*busy, *busy, (12345.67, 3 * 1440), ("unavailable", 2 * 1440), *busy * 8])
    lines = (await history(336))["history_in_local_time"]
    assert lines[0].startswith("Tue 2026-02-03 00:10: 20 to 24")
    assert lines[2] == "Thu 2026-02-05 00:00: 12345.67 throughout"
    assert lines[4] == "Sat 2026-02-07 00:00: 12345.67; no reading for 23.8 h"
    assert lines[5] == "Sun 2026-02-08 00:00: no reading for 24 h"
    assert lines[-2] == "Mon 2026-02-16 00:00: 20 to 24, mean 21"


async def test_coming_back_from_unavailable_is_no_change(recorder_mock, home, history):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, [("off", 50), ("unavailable", 10)] * 24)
    lines = (await history(24))["history_in_local_time"]
    assert lines[1] == "Mon 2026-02-02 01:10: off; no reading for 10 min"


@pytest.mark.parametrize("hours", [2000, 1e300])
async def test_the_cap_is_said(recorder_mock, home, history, hours, monkeypatch):
    monkeypatch.setattr("custom_components.permear.ha.recorder.changes._MOST_ROWS", 309)
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, openings(33))
    answer = await history(hours)
    assert answer["covers"].startswith(
        "Only the last 744 hours, from Wed 2026-02-04 00:10 until now. It has too many earlier states to read."
    )
    assert answer["history_in_local_time"][0].startswith("Wed 2026-02-04 00:10: ")


async def test_days_that_the_recorder_has_purged_are_said(recorder_mock, home, history):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, openings(15))
    await home.hass.services.async_call("recorder", "purge", {"keep_days": 10}, blocking=True)
    for _ in range(3):
        await async_wait_recording_done(home.hass)
    assert (await history(336))["covers"].startswith(
        "Only the last 240 hours, from Sat 2026-02-07 00:10 until now. The recorder has nothing earlier of it."
    )


async def test_a_few_changes_are_all_given(recorder_mock, home, history):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, [("off", 600), ("on", 5), ("unavailable", 55)])
    answer = await history(2)
    assert answer["covers"] == "All 2 hours, from Mon 2026-02-02 09:10 until now."
    assert answer["history_in_local_time"] == [
        "Mon 2026-02-02 09:10: off",
        "Mon 2026-02-02 10:10: on",
        "Mon 2026-02-02 10:15: unavailable",
    ]


async def test_ever_new_texts_give_an_answer_of_bounded_size(recorder_mock, home, history):
    await home.add(ROOM, "none")
    async_expose_entity(home.hass, "conversation", ROOM, True)
    await record(home, ROOM, [(f"text {n} " * (1 + n % 2 * 25), 30) for n in range(600)])
    answer = await history(288)
    assert len(json.dumps(answer)) < 6000
    assert ": 24 changes, among them " in answer["history_in_local_time"][1]


@pytest.mark.parametrize("recorder_config", [{"exclude": {"entities": [DOOR]}}])
async def test_an_entity_that_is_not_recorded_is_said_to_be_so(recorder_mock, home, history):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, [("off", 60), ("on", 60)])
    assert (await history(336))["covers"] == (
        "No history. The recorder has no states of it for that time. It has been on since Mon 2026-02-02 01:10."
    )


async def test_having_no_recorder_is_said(home, history):
    await home.add(DOOR, "off", "door")
    answer = await history(336)
    assert answer["history_in_local_time"] == []
    assert answer["covers"].startswith("No history. The recorder is not running.")


@pytest.mark.parametrize(("hours", "short"), [(30, False), (20, True)])
async def test_the_prompt_has_the_whole_of_a_busy_day_or_says_what_it_has(
    recorder_mock, home, agent, ana, hours, short
):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, [("off", 9), ("on", 1)] * 6 * hours)
    first = dt_util.now() - timedelta(hours=min(hours, 24))
    agent.will("Busy.")
    await ana("What is usual for the pantry?")
    assert f"- {first:%a %Y-%m-%d %H:%M}: " in agent.last.prompt
    assert f"- {dt_util.now() - timedelta(minutes=1):%a %Y-%m-%d %H:%M}: on" in agent.last.prompt
    assert ("Only the last 20 hours" in agent.last.prompt) == short


async def test_any_span_of_dates_is_counted(recorder_mock, home, history):
    await home.add(DOOR, "off", "door")
    await record(home, DOOR, openings(45))
    answer = await history(start="2026-02-04 00:05", end="2026-02-06 00:05")
    assert answer["covers"] == "All 48 hours, from Wed 2026-02-04 00:05 until Fri 2026-02-06 00:05."
    assert (answer["counts"]["times"], answer["counts"]["minutes_in_all"]) == (10, 80)
    assert (await history(start="2026-02-04", end="2026-02-04"))["covers"].startswith("All 24 hours")
    assert (await history(start="2026-02-03"))["counts"]["times"] == 44 * 5 + 1


async def test_readings_have_extremes_a_total_and_counts_beyond_a_level(recorder_mock, home, history):
    await home.add(ROOM, 100, "power", unit="W")
    async_expose_entity(home.hass, "conversation", ROOM, True)
    await record(home, ROOM, [(100, 60), (2000, 30), (0, 30)])
    answer = await history(2, above=1000)
    assert answer["readings"] == {
        "total": "1.1 kWh",
        "lowest": "0 at Mon 2026-02-02 01:40",
        "highest": "2000 at Mon 2026-02-02 01:10",
        "mean": 550,
        "cover": "2 hours from Mon 2026-02-02 00:10 on.",
    }
    assert (answer["counts"]["times"], answer["counts"]["minutes_in_all"]) == (1, 30)


async def test_a_span_that_makes_no_sense_gets_a_clear_error(home, history):
    await home.add(DOOR, "off", "door")
    for span in ({"start": "Tuesday"}, {"end": "9999-12-31"}):
        assert "YYYY-MM-DD" in (await history(**span))["error"]
    for span in ({"start": "2026-03-01"}, {"start": "2026-01-05", "end": "2026-01-02"}, {"end": "1960-01-01"}):
        assert "must be before the end" in (await history(**span))["error"]
