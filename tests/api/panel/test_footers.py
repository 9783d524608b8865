"""A mute is worded whole, and a message promises only what the rules still say."""

import pytest

from tests.core.detectors.upkeep.test_error import log_hourly
from tests.home import Holding
from tests.scenarios.test_delivery import FRIDGE, know, leave_open

MUTED, NORMAL, BINS = "I will not tell you this again", "Noted as normal", "Bins go out at 7"
LEAK = "binary_sensor.sink"


@pytest.fixture(autouse=True)
async def _admin(home):
    await home.chat_as_admin()
    await home.wait_until("09:00")


async def mute_a_message(home, **about):
    await home.call("submit", message=BINS, priority=2, **about)
    await home.press("Not this again")
    assert home.messages == [Holding(MUTED)]
    return home.chat.messages[0]


async def leave_the_fridge_open(home):
    await know(home, FRIDGE)
    await leave_open(home)
    return home.chat.messages[0]


@pytest.mark.parametrize(
    ("about", "named"),
    [
        ({}, f"like “{BINS}”"),
        ({"key": "bins"}, f"like “{BINS}”"),
        ({"key": "bins.full"}, f"like “{BINS}”"),
        ({"entity_id": "sensor.bins"}, "about Wheelie bin"),
    ],
)
async def test_the_mute_of_a_submitted_message_says_which_wherever_it_is_shown(home, connect, about, named):
    await home.add("sensor.bins", "3", name="Wheelie bin")
    await mute_a_message(home, **about)
    await home.restart()
    panel, what = await connect(), f"when an automation passes on a message {named}."
    assert await panel.listed("rules") == await panel.listed("quietened") == [f"I will not tell you {what}"]
    assert await home.say("What rules are there?") == Holding(what)
    [rule_id] = await panel.listed("rules", "id")
    assert (await panel("rules/remove", rule_id=rule_id))["text"] == f"I will tell you again {what}"


async def test_the_mute_of_an_entity_that_was_removed_still_names_it(home, connect):
    await leave_the_fridge_open(home)
    await home.press("Not this again")
    home.hass.states.async_remove(FRIDGE)
    await home.restart()
    [mute] = await (await connect()).listed("rules", search="mute")
    assert mute.casefold() == "i will not tell you when fridge is left open or on."


@pytest.mark.allow_errors("^custom_components.printer")
async def test_the_mute_of_an_error_names_its_source_and_quotes_it(home, connect):
    await log_hourly(home, "Tray is stuck")
    await home.wait_until("08:00")
    await home.press("Not this again")
    assert await (await connect()).listed("rules") == [
        "I will not tell you when printer logs an error like “Tray is stuck”."
    ]


async def test_a_model_is_not_shown_what_a_mute_quotes(home, agent, ana):
    await mute_a_message(home)
    assert await ana("What rules are there?") == Holding(BINS)
    await ana("Tell me a joke")
    assert "a certain message" in agent.last.everything
    assert f"like “{BINS}" not in agent.last.everything


@pytest.mark.parametrize("about", [{}, {"key": "Wheelie bins"}])
async def test_such_a_mute_goes_through_an_export(home, about):
    await mute_a_message(home, **about)
    export = await home.call("export")
    await home.press("Undo")
    report = (await home.call("import", data=export))["rules"]
    assert (report["added"], report["waiting_for"]) == (1, [])
    await home.wait(hours=2)
    assert (await home.call("submit", message=BINS, priority=2, **about))["reason"] == "muted"


@pytest.mark.parametrize("way", ["panel", "action", "chat", "button"])
async def test_a_message_stops_saying_that_it_is_muted_however_that_ends(home, connect, way):
    alert, panel = await mute_a_message(home), await connect()
    [rule_id] = await panel.listed("rules", "id")
    await {
        "panel": lambda: panel("rules/remove", rule_id=rule_id),
        "action": lambda: home.call("remove_rule", id=rule_id),
        "chat": lambda: home.say("Undo"),
        "button": lambda: home.press("Undo"),
    }[way]()
    await home.wait(seconds=1)
    assert (alert.text, "Undo" in alert.buttons, "Not this again" in alert.buttons) == (BINS, False, True)
    assert MUTED not in str(await panel("today"))


async def test_what_is_still_wrong_is_back_on_the_card_when_its_mute_is_removed(home, connect):
    alert = await leave_the_fridge_open(home)
    await home.press("Not this again")
    await home.call("remove_rule", kind="mute", entity_id=FRIDGE)
    await home.wait(seconds=1)
    [problem] = (await (await connect()).board())["problems"]["items"]
    assert [each["label"] for each in problem["buttons"]] == list(alert.buttons)
    assert (MUTED in alert.text, "Not this again" in alert.buttons) == (False, True)


async def test_undoing_the_removal_brings_the_promise_back(home, connect):
    alert, panel = await mute_a_message(home), await connect()
    await panel("rules/remove", rule_id=(await panel.listed("rules", "id"))[0])
    await home.settle()
    assert alert.text == BINS
    await panel("rules/undo")
    await home.settle()
    assert (alert.text, "Undo" in alert.buttons) == (Holding(MUTED), True)


async def test_a_mute_that_runs_out_leaves_its_message(home):
    alert = await leave_the_fridge_open(home)
    await home.press("Not this again")
    await home.set(FRIDGE, "off")
    await home.call(
        "add_rule", kind="mute", entity_id=FRIDGE, finding="left_on", until=home.now.replace(hour=12, minute=0)
    )
    assert MUTED in alert.text
    await home.wait_until("12:01")
    assert MUTED not in alert.text


@pytest.mark.parametrize(("minutes", "still_holds"), [(600, True), (5, False), (None, False)])
async def test_noted_as_normal_lasts_while_a_rule_allows_as_much(home, minutes, still_holds):
    alert = await leave_the_fridge_open(home)
    await home.press("That's normal")
    await home.set(FRIDGE, "off")
    assert NORMAL in alert.text
    limit = {"kind": "limit", "entity_id": FRIDGE}
    await (
        home.call("add_rule", **limit, expectation="runs", limit=minutes)
        if minutes
        else home.call("remove_rule", **limit)
    )
    assert (NORMAL in alert.text) is still_holds


async def test_a_reminder_that_is_taught_again_is_no_longer_said_to_be_muted(home):
    reminder = {"kind": "notice", "at": "10:00", "message": "Water the plants"}
    await home.call("add_rule", **reminder)
    await home.wait_until("10:01")
    await home.press("Not this again")
    assert home.messages == [Holding(MUTED)]
    await home.call("add_rule", **reminder)
    assert MUTED not in home.messages[0]


async def test_a_snooze_ends_in_its_message_even_while_its_sensor_is_gone(home):
    await home.add(LEAK, "off", "moisture")
    await home.set(LEAK, "on")
    [problem] = (await home.call("problems"))["problems"]
    await home.call("snooze", id=problem["id"], duration="00:02:00")
    assert home.messages == [Holding("snoozed")]
    home.hass.states.async_remove(LEAK)
    await home.wait(minutes=3)
    assert ["snoozed" in text for text in home.messages] == [False]
    await home.set(LEAK, "on")
    await home.wait(minutes=1)
    assert home.messages[1:] == [Holding("Sink")]
