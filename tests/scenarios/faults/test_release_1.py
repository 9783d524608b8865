"""All that the first release stored must open whole in every later one.

These tests go only through what users see, and compare only the fields and words that matter, so that they hold
without being edited.
"""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from homeassistant.core import Context
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr
from pytest_homeassistant_custom_component.common import MockConfigEntry, MockUser, async_mock_service

from tests.home import Holding
from tests.scripted_agent import Talker, add_agent
from tests.scripted_model import add_data_model
from tests.telegram_server import CHAT, OTHER_CHAT, Message, add_bot

from .conftest import errors

FOLDER = Path(__file__).parents[2] / "fixtures" / "release-1"
HOME, ENTRY, EXPORT = (
    json.loads((FOLDER / f"{name}.json").read_bytes()) for name in ("home", "config_entry", "export")
)
ADMIN, RESIDENT = HOME["user_id"], HOME["other_user_id"]

FRIDGE, DOOR, LEAK = "binary_sensor.fridge_door", "binary_sensor.back_door", "binary_sensor.sink_leak"
# What becomes of these two is for each release to decide.
GUESSED, LOCKER_CODE = "binary_sensor.rain", "4471"
FACTS = [fact for fact in EXPORT["facts"] if LOCKER_CODE not in fact["text"]]


async def rebuild(home):
    """Put back all that surrounded PERMEAR, a minute after the capture.

    The home gains `agents` and `models` (each the first choice, then the fallback), and the calls that `notified`
    and `announced`.
    """
    hass = home.hass
    await hass.config.async_set_time_zone(HOME["time_zone"])
    home.freezer.move_to(datetime.fromisoformat(HOME["captured_at"]) + timedelta(minutes=1))
    for user_id, name, group in ((ADMIN, "Admin", "system-admin"), (RESIDENT, "Resident", "system-users")):
        MockUser(id=user_id, name=name, groups=[await hass.auth.async_get_group(group)]).add_to_hass(hass)
    for entity in HOME["entities"]:
        entity_id, state, attributes = entity["entity_id"], entity["state"], entity["attributes"]
        if not entity["area"]:  # a person
            hass.states.async_set(entity_id, state, attributes)
            continue
        name, unit = attributes["friendly_name"], attributes.get("unit_of_measurement")
        await home.add(entity_id, state, attributes.get("device_class"), name=name, unit=unit, area=entity["area"])
        labels = {lr.async_get(hass).async_create(label).label_id for label in entity["labels"]}
        er.async_get(hass).async_update_entity(entity_id, labels=labels)

    home.chat.restore([Message(**message) for message in HOME["chat"]])
    await add_bot(hass, home.telegram, chats=(OTHER_CHAT, CHAT), entry_id=ENTRY["options"]["telegram_bot"])
    home.notified = async_mock_service(hass, "notify", "wall_panel")
    home.announced = async_mock_service(hass, "script", "announce")
    home.agents = [await add_agent(hass, name) for name in ("Agent", "Spare agent")]
    home.models = [await add_data_model(hass, name) for name in ("Model", "Spare model")]
    for model in home.models:
        model.answer = {"facts": [], "observations": [], "verdicts": [], "message": ""}


@pytest.fixture
async def upgraded(bare_home, path):
    """The first release's home, started on this code with its database and its config entry."""
    home = bare_home
    await rebuild(home)
    shutil.copyfile(FOLDER / "permear.db", path)
    stored = ("domain", "entry_id", "title", "source", "unique_id", "version", "minor_version", "data", "options")
    home.entry = MockConfigEntry(**{key: ENTRY[key] for key in stored})
    home.entry.add_to_hass(home.hass)
    assert await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.settle()
    return home


def news(home, about=""):
    """The Telegram messages since the upgrade."""
    return [text for text in home.messages[len(HOME["chat"]) :] if about in text]


def earlier(home, about):
    """A Telegram message from before the upgrade."""
    [message] = [message for message in home.chat.messages[: len(HOME["chat"])] if about in message.text]
    return message


def missing(wanted, found):
    """Return the records that are not among those found, which may have more fields."""
    return [record for record in wanted if not any(record.items() <= other.items() for other in found)]


async def recalled(home, query, user_id=None):
    return [fact["text"] for fact in (await home.call("recall", query=query, context=Context(user_id)))["facts"]]


async def summary(home, entity_id):
    return (await home.call("explain", entity_id=entity_id))["summary"]


async def assert_holds_the_export(home):
    export = await home.call("export", context=Context(ADMIN))
    assert missing(FACTS, export["facts"]) == []
    assert missing(EXPORT["rules"], export["rules"]) == []
    assert len([rule for rule in export["rules"] if rule.get("entity_id") != GUESSED]) == len(EXPORT["rules"])
    assert Holding(LOCKER_CODE) in await recalled(home, "locker code", ADMIN)


async def is_refused_as_forgotten(home, text):
    """What was forgotten does not come back as a fact that nobody asked to keep."""
    fact = {"text": text, "category": "preference", "at": HOME["captured_at"], "kept": False, "private": False}
    outcome = await home.call("import", data=EXPORT | {"facts": [fact], "rules": []})
    return outcome["facts"]["forgotten"] == 1


async def test_it_is_healthy_and_whole_through_every_cycle_and_a_restart(upgraded, caplog):
    home = upgraded
    assert home.health == "ok"
    assert not home.hass.states.get("sensor.permear_health").attributes["learning"]
    await assert_holds_the_export(home)
    for cycle in ("heartbeat", "sleep", "systems"):
        await home.call("run_cycle", cycle=cycle)
    await home.restart()
    await assert_holds_the_export(home)
    assert (home.health, errors(caplog)) == ("ok", [])
    assert not [r for r in caplog.get_records("setup") if r.levelname == "ERROR" and "permear" in r.name]


async def test_the_export_gives_a_fresh_install_its_facts_and_rules(bare_home):
    await rebuild(bare_home)
    await bare_home.install()
    await bare_home.call("import", data=EXPORT, context=Context(ADMIN))
    await assert_holds_the_export(bare_home)
    assert Holding("9052") not in await recalled(bare_home, "bicycle lock", RESIDENT)


async def test_the_households_facts_are_for_everyone_and_private_ones_for_their_owner(upgraded):
    for user_id in (ADMIN, RESIDENT, None):
        for query, answer in (("filter", "AB-7734"), ("bedtime", "22:30"), ("rubbish", "Thursday")):
            assert Holding(answer) in await recalled(upgraded, query, user_id)
        for query, secret in (("bicycle lock", "9052"), ("allergic", "penicillin")):
            assert (Holding(secret) in await recalled(upgraded, query, user_id)) == (user_id == ADMIN)


async def test_what_was_forgotten_stays_forgotten(upgraded):
    assert await is_refused_as_forgotten(upgraded, "The spare key is under the flowerpot")
    assert Holding("flowerpot") not in await recalled(upgraded, "spare key")


async def test_an_earlier_version_is_not_recalled_and_is_forgotten_with_its_fact(upgraded):
    assert Holding("22:00") not in await recalled(upgraded, "bedtime")
    await upgraded.call("forget", text="bedtime", context=Context(RESIDENT))
    assert await is_refused_as_forgotten(upgraded, "Bedtime is 22:00")


async def test_speech_that_no_model_had_read_becomes_a_fact_of_its_speaker(upgraded):
    def answer(call):
        said = [said for said in call.data.get("said", ()) if "chimney" in said["text"]]
        rest = {"category": "pattern", "cues": "", "replaces": 0}
        return {"facts": [{"source": each["id"], "text": each["text"], **rest} for each in said], "observations": []}

    upgraded.models[0].answer = answer
    await upgraded.call("run_cycle", cycle="sleep")
    facts = (await upgraded.call("recall", query="chimney", context=Context(ADMIN)))["facts"]
    assert missing([{"text": "The chimney sweep comes in October.", "speaker": "Admin"}], facts) == []


async def test_the_rules_act(upgraded):
    await upgraded.set("binary_sensor.plant_tray", "on")
    await upgraded.set("sensor.freezer", -10)
    await upgraded.wait(minutes=15)
    assert news(upgraded, "Freezer")
    assert not news(upgraded, "Plant tray")


async def test_the_guests_stay_until_their_end(upgraded):
    for state in ("on", "off"):
        await upgraded.live(days=1)
        assert upgraded.hass.states.get("switch.permear_guest_mode").state == state


async def test_habits_memories_and_decisions_are_there(upgraded):
    for entity_id, figures in (
        (FRIDGE, ["10 s"]),
        (DOOR, ["30 s"]),
        ("sensor.freezer", ["-20", "-18"]),
        ("sensor.lock_battery", []),
        ("switch.dryer", ["30 min"]),
    ):
        text = await summary(upgraded, entity_id)
        assert all(figure in text for figure in ("14 days", *figures)), text
    assert upgraded.hass.states.get("sensor.permear_memory").attributes["stable"] >= 10
    for entity_id, kind, verdict in ((FRIDGE, "left_on", "tell"), ("sensor.lock_battery", "low_battery", "brief")):
        decisions = (await upgraded.call("explain", entity_id=entity_id))["decisions"]
        assert missing([{"kind": kind, "verdict": verdict}], decisions) == []


async def test_a_door_left_open_is_told_with_its_usual_time_and_as_late_as_quiet_asks(upgraded):
    await upgraded.set(DOOR, "on")
    await upgraded.wait(minutes=25)
    assert not news(upgraded, "Back door")
    await upgraded.wait(minutes=10)
    assert news(upgraded, "Back door") == [Holding("30 s")]


async def test_sleeps_observations_are_known(upgraded):
    assert "Dryer was used once, at 10:00." in await Talker(upgraded, RESIDENT)("What do you know about the dryer?")


async def test_sleep_reads_the_buffered_events(upgraded, hass_ws_client):
    await upgraded.call("run_cycle", cycle="sleep")
    socket = await hass_ws_client(upgraded.hass)
    await socket.send_json_auto_id({"type": "permear/memories/list", "search": "dryer"})
    latest = (await socket.receive_json())["result"]["items"][0]
    assert f"{datetime.fromtimestamp(latest['at'], upgraded.now.tzinfo):%d %H}" == "16 10"


async def test_sleep_runs_at_the_chosen_time(upgraded):
    model = upgraded.models[0]
    await upgraded.wait_until("02:29")
    assert Holding("chimney") not in model.prompts
    await upgraded.wait(minutes=2)
    assert Holding("chimney") in model.prompts


async def test_the_suggestion_stands_and_its_old_button_works(upgraded):
    suggestions = (await upgraded.call("run_cycle", cycle="systems"))["suggestions"]
    assert [suggestion["yaml"] for suggestion in suggestions] == [Holding("light.shelf")]
    await upgraded.press("Show the YAML", earlier(upgraded, "Pantry"))
    assert news(upgraded, "light.shelf")


@pytest.mark.parametrize(("entity_id", "name"), [(FRIDGE, "Fridge door"), (LEAK, "Sink leak")])
async def test_what_was_told_is_not_told_again_and_its_end_is_noticed(upgraded, entity_id, name):
    message = earlier(upgraded, name)
    await upgraded.wait(minutes=5)
    await upgraded.call("run_cycle", cycle="heartbeat")
    assert [text for text in news(upgraded, name) if not text.startswith("Reminder: Leak!")] == []
    before = message.text
    await upgraded.set(entity_id, "off")
    await upgraded.wait(minutes=15)
    assert message.text != before


async def test_what_was_held_comes_in_the_next_briefing_for_the_primary_resident(upgraded):
    await upgraded.wait_until("07:59")
    assert not news(upgraded, "Lock battery")
    await upgraded.wait(minutes=2)
    assert news(upgraded, "Lock battery") == [Holding("Resident")]


async def test_what_was_undelivered_arrives_once_at_each_chosen_target(upgraded):
    await upgraded.wait(minutes=2)
    await upgraded.restart()
    await upgraded.wait(minutes=2)
    for texts in (news(upgraded), [call.data["message"] for call in upgraded.notified]):
        assert sum(not text.startswith("Reminder: ") for text in texts) == 2
        assert Holding("Smoke") in texts
        assert Holding("The washing machine has finished.") in texts
    assert not upgraded.telegram.chat(OTHER_CHAT).texts
    assert upgraded.hass.states.get("sensor.permear_health").attributes["undelivered"] == 0


async def test_the_choice_of_what_is_watched_holds(upgraded):
    included = ("sensor.tank_level", "sensor.workshop_dust", "sensor.well_level")  # by entity, area and label
    excluded = ("binary_sensor.cat_flap", "binary_sensor.garage_window", "binary_sensor.letterbox")
    for entity_id in included + excluded:
        assert (await upgraded.call("explain", entity_id=entity_id))["watched"] == (entity_id in included), entity_id


async def test_the_agents_the_persona_the_telegram_user_and_the_voice_hook_hold(upgraded):
    first, spare = upgraded.agents
    assert "9052" in await upgraded.say("What do you know about my bicycle lock?")
    first.fails = True
    await Talker(upgraded, RESIDENT)("Tell me a story")
    for agent in (first, spare):
        assert "Housekeeper" in agent.last.prompt
        assert "Answer briefly and politely." in agent.last.prompt
    await upgraded.call("speak", message="Dinner is ready.")
    assert [call.data["message"] for call in upgraded.announced] == ["Dinner is ready."]


async def test_the_spare_model_stands_in(upgraded):
    first, spare = upgraded.models
    first.fails = True
    await upgraded.call("run_cycle", cycle="sleep")
    assert first.calls
    assert spare.calls


async def test_what_was_taken_for_rain_is_told_and_asked_about(upgraded):
    await upgraded.wait(minutes=1)
    await upgraded.set(GUESSED, "on")
    assert news(upgraded, "Rain") == [Holding("Is it a real hazard?")]


async def test_what_was_confided_and_shared_all_the_same_is_private_now(upgraded):
    for user_id in (RESIDENT, None):
        assert Holding(LOCKER_CODE) not in await recalled(upgraded, "locker code", user_id)
    await upgraded.call("import", data=EXPORT)
    assert Holding(LOCKER_CODE) not in await recalled(upgraded, "locker code", RESIDENT)


async def test_what_was_undelivered_is_logged_as_told_once(upgraded):
    decisions = (await upgraded.call("explain", entity_id="binary_sensor.smoke"))["decisions"]
    assert [decision["verdict"] for decision in decisions] == ["tell"]
