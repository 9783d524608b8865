"""Months in generated homes, whose entity ids are numbers and whose history does not say who caused what."""

from dataclasses import replace
from datetime import date
from functools import cache
from zoneinfo import ZoneInfo

import pytest

from custom_components.permear.core.clock import HOUR
from custom_components.permear.core.engine.message import Channel
from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.language.writing.words import Words
from custom_components.permear.replay.run import replay
from rig.generated_home import Plan
from tests.core.detectors.verbs import NEW

GERMAN = {"front_door": "Haustür", "fridge_door": "Kühlschrank", "freezer": "Gefriertruhe", "pump": "Teichpumpe"}
HINDI = {"front_door": "मुख्य द्वार", "room": "बैठक", "water": "पानी", "garage": "गैराज"}
# Those with a clock change begin two weeks before it.
HOMES = {
    "autumn in Berlin": Plan(ZoneInfo("Europe/Berlin"), date(2025, 10, 13), 1, holiday=range(50, 62), names=GERMAN),
    "spring in Chicago": Plan(ZoneInfo("America/Chicago"), date(2026, 2, 23), 2, imperial=True, pet=True),
    "summer in India": Plan(
        ZoneInfo("Asia/Kolkata"), date(2026, 4, 6), 3, pet=True, holiday=range(30, 50), names=HINDI
    ),
    "autumn in Sydney": Plan(ZoneInfo("Australia/Sydney"), date(2026, 3, 23), 4, southern=True),
}
TUESDAY = 15


def said(plan, rows):
    words = Words.load("en", plan.zone)
    messages = replay(rows, plan.home, Settings(plan.zone), words, 10, lambda _: None).said
    return [
        message
        for message in messages
        if message.channel is not Channel.SUMMARY and not message.is_for_want_of_an_answer
    ]


@pytest.mark.parametrize("name", HOMES)
def test_three_months_in_which_nothing_goes_wrong_raise_no_alarm(name):
    texts = [message.text for message in said(HOMES[name], HOMES[name].history(90))]
    assert [text for text in texts if not text.startswith(NEW)] == []
    assert len(texts) <= 3  # such as the heating's first day


@cache
def first_weeks(name):
    # A pet that roams at night cannot be told from someone who is up.
    plan = replace(HOMES[name], pet=False)
    return plan, plan.history(TUESDAY + 4)


# The thing, the hour of that Tuesday, its state, the hours that it holds, the hours to tell it in, and what is said.
INCIDENTS = {
    "leak": ("leak", 2.5, "on", 1, 0.001, "turned wet at 02:30"),
    "entry at night": ("front_door", 2.5, "on", 0.01, 0.001, "opened at 02:30, with nobody up"),
    "entry while at work": ("front_door", 12, "on", 0.01, 0.2, "opened at 12:00, while everyone was out"),
    "fridge left open": ("fridge_door", 21, "on", 3, 0.5, "has been open for 20 min"),
    "garage left open": ("garage", 21, "open", 9, 0.5, "has been open for 20 min"),
    "door left unlocked": ("lock", 21, "unlocked", 9, 0.5, "has been unlocked for 20 min"),
    "sprinkler stuck": ("sprinkler", 29, "open", 6, 1, "has been open for 50 min"),
    "burst pipe": ("water", 13, "12", 6, 1, "A pipe may have burst"),
    "freezer warming": ("freezer", 1, -5, 8, 1.1, "has been high for 60 min"),
    "heating failed": ("room", 9, 10, 10, 2, "has been low"),
    "damp": ("bathroom", 11, 95, 10, 5, "has been high"),
    "oven left on": ("load", 9, 2500, 10, 5, "has been high"),
    "pump did not run": ("pump", 9, "off", 20, 4, "was due to come on at 10:00"),
    "frozen sensor": ("room", 9, 20, 60, 48, "may be stuck"),
    "dead sensor": ("hall", 9, "unavailable", 60, 24, "has been unreachable"),
    "flat coin cell": ("cell", 9, 11, 60, 24, "is low, at 11 %"),
}


@pytest.mark.parametrize("incident", INCIDENTS)
@pytest.mark.parametrize("name", ["spring in Chicago", "summer in India"])
def test_an_incident_is_told_once_and_in_time(name, incident):
    thing, hour, value, lasts, deadline, words = INCIDENTS[incident]
    plan, rows = first_weeks(name)
    entity_id, start = plan.entity_id(thing), plan.moment(TUESDAY, hour)
    end = start + lasts * HOUR
    resumed = [state for at, subject, state in rows if subject == entity_id and at <= end][-1]
    rows = [row for row in rows if row[0] < end + HOUR and not (row[1] == entity_id and start <= row[0] <= end)]
    rows = sorted([*rows, (start, entity_id, plan.state(thing, value)), (end, entity_id, resumed)])

    [message] = [m for m in said(plan, rows) if m.at >= start and entity_id in m.entities]
    assert message.at <= start + deadline * HOUR
    assert plan.home.entities[entity_id].name in message.text
    assert words in message.text
