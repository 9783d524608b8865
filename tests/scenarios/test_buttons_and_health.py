import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import issue_registry as ir

from tests.home import Holding, opens
from tests.telegram_server import add_bot

from .test_delivery import FRIDGE, SMOKE, SMOKE_TOLD, know, leave_open, smoke

# Buttons


async def test_why_answers_and_useful_is_noted(home):
    await know(home, FRIDGE)
    await leave_open(home)
    [alert] = home.chat.messages
    assert list(alert.buttons) == ["I'm on it", "Snooze", "Why?", "That's normal", "Not this again"]
    await home.set(FRIDGE, "off")
    await home.press("Useful")
    await home.press("Why?")
    assert home.messages == [Holding("Noted as useful."), Holding("Fridge: It stayed that way far longer")]
    assert "Useful" not in alert.buttons


async def test_not_this_again_mutes_over_a_restart_until_it_is_undone(home):
    await know(home, FRIDGE)
    await leave_open(home)
    await home.press("Not this again")
    await home.set(FRIDGE, "off")
    await home.restart()
    await home.wait(hours=2)
    await leave_open(home)
    await home.set(FRIDGE, "off")
    assert home.messages == [Holding("I will not tell you this again.")]
    assert "You asked not to be told" in (await home.call("explain", entity_id=FRIDGE))["summary"]

    await home.press("Undo")
    await home.wait(hours=2)
    await home.set(FRIDGE, "on")
    await home.wait(hours=4)
    assert home.messages[1:] == [Holding("Fridge has been open")]
    assert "again" not in home.messages[0]


async def test_an_entrys_mute_ends_after_30_days(home):
    door = "binary_sensor.front_door"

    async def someone_comes_in():
        await home.hass.services.async_call("switch", "turn_on", {"entity_id": "switch.permear_away_mode"}, True)
        await home.wait(hours=1)
        await home.set(door, "on")
        await home.set(door, "off")
        await home.hass.services.async_call("switch", "turn_off", {"entity_id": "switch.permear_away_mode"}, True)
        return sum("while everyone was out" in text for text in home.messages)

    await home.chat_as_admin()
    await home.add(door, "off", "door")
    assert await someone_comes_in() == 1
    await home.press("Not this again")
    assert home.messages == [Holding("I will not tell you this again for 30 days.")]
    await home.live(days=1)
    assert await someone_comes_in() == 1
    await home.live(days=29, routine=opens(door, at=["12:00"]))
    assert await someone_comes_in() == 2


@pytest.mark.parametrize("device_class", ["smoke", "moisture", "safety"])
async def test_a_hazard_offers_no_way_to_silence_it_and_takes_none(home, device_class):
    await home.chat_as_admin()
    await home.add(SMOKE, "off", device_class)
    await home.set(SMOKE, "on")
    [alert] = home.chat.messages
    assert list(alert.buttons) == ["I'm on it", "Snooze", "Why?"]
    for action in ("mute", "not_a_hazard", "normal"):
        alert.buttons["Other"] = alert.buttons["Why?"].replace("why", action)
        await home.press("Other")
    await home.set(SMOKE, "off")
    await home.wait(hours=1)
    await home.set(SMOKE, "on")
    assert home.messages[1:] == [Holding("at 01:10.")]


async def test_a_button_of_a_forgotten_message_says_so(home):
    await smoke(home)
    home.chat.messages[0].buttons["Snooze"] += "99"
    await home.press("Snooze")
    assert home.messages[1:] == ["That message is too old for me to act on."]


# The budget and the briefing


async def test_three_messages_a_day_and_the_rest_in_the_briefing_but_a_hazard_always(home):
    tanks = [f"sensor.tank_{letter}" for letter in "abcd"]
    for tank in tanks:
        await home.add(tank, 50, unit="%")
        await home.call("add_rule", kind="limit", entity_id=tank, expectation="above", limit=60)
    await home.wait_until("08:00")
    for tank in tanks:
        await home.set(tank, 70)
        await home.wait(hours=1)
    assert [text[:6] for text in home.messages] == ["Tank a", "Tank b", "Tank c"]

    for message in list(home.chat.messages):
        await home.press("Not this again", message)
    await smoke(home)
    assert home.messages[3:] == ["Smoke! Smoke went off at 12:00."]

    await home.press("I'm on it")
    await home.wait_until("07:59")
    assert len(home.messages) == 4
    await home.wait_until("08:00")
    assert home.messages[4:] == ["Morning briefing\n• Tank d is at 70 %, above its limit of 60 %."]


async def test_there_is_no_briefing_when_what_was_held_is_over(home):
    await home.add("sensor.lock_battery", 80, "battery", unit="%")
    await home.wait_until("12:00")
    await home.set("sensor.lock_battery", 15)
    await home.wait_until("06:00")
    await home.set("sensor.lock_battery", 100)
    await home.wait(days=2)
    assert home.messages == []


# Health, Repairs and explanations


async def test_going_blind_outranks_failing_delivery_and_is_told_once(home):
    sensors = [f"binary_sensor.smoke_{number}" for number in range(4)]
    for sensor in sensors:
        await home.add(sensor, "off", "smoke")
    await home.wait_until("09:00")
    assert home.health == "ok"
    home.telegram.fail()
    for sensor in sensors:
        await home.set(sensor, "unavailable")
    await home.wait(hours=4)
    assert home.health == "reduced_perception"

    home.telegram.recover()
    await home.wait(days=1)
    assert home.messages == [Holding("Most of what I watch has been unreachable")]
    for sensor in sensors:
        await home.set(sensor, "off")
    await home.wait(hours=1)
    assert (home.health, home.messages) == ("ok", [Holding("It is back.")])


async def test_a_repair_asks_for_telegram_until_a_bot_is_added(bare_home):
    await bare_home.install()
    assert "no_phone" in bare_home.repairs
    await add_bot(bare_home.hass, bare_home.telegram)
    await smoke(bare_home)
    assert "no_phone" not in bare_home.repairs
    assert (bare_home.messages, bare_home.notifications) == ([SMOKE_TOLD], [])


async def test_the_repair_that_asked_for_log_events_is_cleared(bare_home):
    ir.async_create_issue(
        bare_home.hass, "permear", "log_events_off", is_fixable=False, severity="warning", translation_key="gone"
    )
    await bare_home.install()
    assert "log_events_off" not in bare_home.repairs


@pytest.mark.allow_errors("Cannot use the database")
async def test_a_database_that_cannot_be_written_raises_a_repair_and_loses_nothing(home):
    database = home.coordinator.storage.records._database
    await database.fetch("PRAGMA query_only = ON")
    await smoke(home)
    assert home.told == [SMOKE_TOLD]
    assert "storage_failing" in home.repairs

    await database.fetch("PRAGMA query_only = OFF")
    await home.wait(minutes=4)
    assert "storage_failing" not in home.repairs
    await home.restart()
    assert home.told == [SMOKE_TOLD]


async def test_explain_gives_the_habits_and_the_decisions_even_after_a_restart(home):
    await know(home, FRIDGE)
    assert "It usually shuts within 10 s." in (await home.call("explain", entity_id=FRIDGE))["summary"]
    await leave_open(home)
    await home.restart()
    answer = await home.call("explain", entity_id=FRIDGE)
    assert "Fridge has been open for 20 min." in answer["summary"]
    assert {"kind": "left_on", "verdict": "tell", "priority": 1}.items() <= answer["decisions"][0].items()


async def test_explain_says_what_is_not_watched(home):
    await home.add("sensor.signal", -60, "signal_strength", unit="dBm")
    answer = await home.call("explain", entity_id="sensor.signal")
    assert (answer["watched"], answer["summary"]) == (False, Holding("I do not watch Signal."))


async def test_explain_is_refused_without_the_right_to_read_or_while_unloaded(home, hass_read_only_user):
    hass_read_only_user.mock_policy({"entities": {"entity_ids": {FRIDGE: True}}})
    with pytest.raises(Unauthorized):
        await home.call("explain", entity_id=SMOKE, context=Context(user_id=hass_read_only_user.id))
    await home.stop()
    with pytest.raises(ServiceValidationError):
        await home.call("explain", entity_id=SMOKE)
