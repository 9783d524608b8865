"""The one message after set-up, and the panel's first view."""

import logging
import sqlite3
from datetime import timedelta
from unittest.mock import patch

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.util import dt as dt_util

from custom_components.permear.app.cycles.welcoming import SORTS
from custom_components.permear.language.writing.words import Words
from custom_components.permear.storage.tables.records import Store

from .api.panel.conftest import connect  # noqa: F401
from .api.panel.test_things import CYCLING, add_plug
from .ha.recorder.pasts import on_days, record
from .home import Holding, opens
from .scripted_agent import add_agent
from .telegram_server import add_bot
from .test_config_flow import TEST_MESSAGE, begin, save_page, submit

DOOR, MOTION, LIGHT = "binary_sensor.front_door", "binary_sensor.hall_motion", "light.hall"


@pytest.fixture
async def home(recorder_mock, bare_home):
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)
    await add_bot(bare_home.hass, bare_home.telegram)
    await bare_home.add(DOOR, "off", "door")
    await bare_home.add("binary_sensor.smoke", "off", "smoke")
    for place in ("sink", "cellar"):
        await bare_home.add(f"binary_sensor.{place}", "off", "moisture")
    return bare_home


async def live_ten_days(home, *routines):
    """On the ninth, the front door stands open for an hour."""
    rows = on_days(home, range(10), [*opens(DOOR, times_a_day=4), *(row for rows in routines for row in rows)])
    rows += on_days(home, [8], opens(DOOR, at=["15:00"], seconds=3600))
    await record(home, rows, home.now + timedelta(days=10))


async def set_up(home, **fields):
    await submit(home, await begin(home), **fields)


async def test_one_message_says_what_it_found_what_it_would_have_told_and_what_to_answer(home, connect):  # noqa: F811
    await add_plug(home)
    await live_ten_days(home, CYCLING)
    await set_up(home)
    test, welcome = home.chat.messages
    assert test.text == TEST_MESSAGE
    assert welcome.text.split("\n") == [
        "I am watching 5 things, among them 1 smoke alarm, 2 leak sensors and 1 way in.",
        "",
        "Had I been here for the last 5 days, I would have sent 1 alert.",
        Holding("• On Tuesday at 15:"),
        "",
        "An admin can answer in the PERMEAR panel, in Home Assistant's sidebar:",
        Holding("a fridge or freezer?"),
        "",
        Holding("Test alarm"),
    ]
    assert "Front door has been open for" in welcome.text
    assert (welcome.silent, welcome.buttons) == (True, {})  # it is ten past midnight

    panel = await connect()
    shown = await panel("welcome", hour12=True)
    assert (shown["found"], shown["examples"]) == (welcome.text.split("\n")[0], [Holding("On Tuesday at 3:")])
    assert (await panel("welcome", language="de"))["found"] == Holding("5 Dinge, darunter 1 Rauchmelder")
    assert (await panel("today"))["messages"] == []
    await panel("welcome/dismiss")
    assert [message["text"] for message in (await panel("today"))["messages"]] == [welcome.text]
    await home.restart()
    assert await panel("welcome") == {"is_coming": False}
    assert len(home.messages) == 2


async def test_with_no_history_it_says_that_it_must_learn_and_the_view_goes_by_itself(home, connect):  # noqa: F811
    await set_up(home)
    assert home.messages[1] == Holding("4 things: 1 smoke alarm, 2 leak sensors and 1 way in.\n\nThere is too little")
    await home.tick(home.now + timedelta(days=15))
    assert await (await connect())("welcome") == {"is_coming": False}


async def test_a_fridge_with_several_sensors_is_one_fridge(home):
    await home.add("binary_sensor.fridge_door", "off", "door")
    await home.add("sensor.fridge_temperature", "4", "temperature", unit="°C")
    await home.add("sensor.fridge_power", "1", "power", unit="W")
    await set_up(home)
    assert home.messages[1] == Holding("7 things, among them 1 smoke alarm, 2 leak sensors, 1 way in and 1 fridge or")


async def test_suggestions_are_there_at_once_and_their_message_waits_for_the_week(home, connect):  # noqa: F811
    await home.add(MOTION, "off", "motion")
    await home.add(LIGHT, "off")
    rows = []
    for day in range(10):
        for second in (7 * 3600 + 1900 * day, 15 * 3600 + 2300 * day % 9000, 22 * 3600 - 700 * day):
            steps = [(0, MOTION, "on"), (5, LIGHT, "on"), (40, MOTION, "off"), (400 + 97 * day, LIGHT, "off")]
            rows += on_days(home, [day], [(second + after, entity_id, state) for after, entity_id, state in steps])
    await record(home, rows, home.now + timedelta(days=10))
    await set_up(home)
    assert home.messages[1] == Holding("I also found 1 habit that could be an automation.")
    assert await (await connect()).listed("suggestions", "title") == [Holding("Hall")]
    await home.wait(days=2)
    assert len(home.messages) == 2
    await home.wait(days=2)
    assert home.messages[2:] == [Holding("This week")]


async def test_a_restart_while_it_reads_the_history_loses_no_welcome(home, connect):  # noqa: F811
    await live_ten_days(home)
    with patch("custom_components.permear.first_start.FirstStart.begin"):
        await set_up(home)
    assert await (await connect())("welcome") == {"is_coming": True}
    await home.restart()
    assert home.messages == [TEST_MESSAGE, Holding("I would have sent 1 alert")]


async def test_it_is_sent_once_though_the_disk_failed_just_then(home, allow_errors):
    allow_errors("Cannot use the database")
    save = Store.save

    async def save_but_for_the_welcome(store, state, output):
        if state.overall.welcome:
            raise sqlite3.OperationalError("database is locked")
        await save(store, state, output)

    with patch.object(Store, "save", save_but_for_the_welcome):
        await set_up(home)
    await home.restart()
    assert len(home.messages) == 2


@pytest.mark.parametrize("said", ["Yes, it is a fridge", "Stop telling me this"])
async def test_a_word_after_it_is_not_taken_to_be_about_whatever_it_mentions(home, said):
    await add_plug(home)
    await live_ten_days(home, CYCLING)
    await set_up(home)
    await home.chat_as_admin()
    await home.say(said)
    await home.chat.say(said, reply_to=home.chat.messages[1])
    await home.settle()
    assert (await home.call("export"))["rules"] == []


async def test_it_does_not_come_between_an_alarm_and_the_question_why(home):
    await home.set("binary_sensor.smoke", "on")
    await set_up(home)
    assert home.messages[-1] == Holding("I am watching")
    assert await home.say("Why?") == Holding("Hazards are always told")


async def test_there_is_none_for_a_home_that_it_knows(home):
    await set_up(home)
    await save_page(home, "erase", confirm=True)
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    await submit(home, await submit(home, await begin(home), start_afresh=False))
    assert home.messages[2:] == [TEST_MESSAGE]


async def test_a_model_does_not_read_in_it_of_what_is_not_exposed(home):
    await live_ten_days(home)
    async_expose_entity(home.hass, "conversation", DOOR, False)
    agent = await add_agent(home.hass)
    await set_up(home, conversation_provider=agent.entity_id)
    assert home.messages[1] == Holding("has been open")
    await home.say("Write me a poem about your last message")
    assert "A message about" in agent.last.everything
    assert "has been open" not in agent.last.everything


def test_every_sort_has_its_words():
    words = Words.load("en", dt_util.UTC)
    assert all(words.say(f"welcome.sort.{sort}.many", n=2).startswith("2 ") for sort in SORTS)
