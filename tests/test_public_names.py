"""The names that users' automations and scripts rely on. Each stays until CHANGELOG.md gives its upgrade step."""

import tomllib

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.util.yaml import load_yaml_dict

from custom_components.permear.app.health import Health
from custom_components.permear.core.detectors.upkeep.chores import Topic
from custom_components.permear.core.engine.cycles.schedule import Cycle
from custom_components.permear.core.engine.message import Channel
from custom_components.permear.core.fact import Category
from custom_components.permear.core.judging.aras import Sensitivity, Verdict
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.problems.handling import ProblemState
from custom_components.permear.core.problems.topics import ProblemTopic
from custom_components.permear.core.roles.role import Role
from custom_components.permear.core.roles.shape import Shape, Urgency
from custom_components.permear.core.rules.rule import RuleKind
from custom_components.permear.facts.model_files import EmbeddingModel
from custom_components.permear.replay.cli import main

from .test_config_flow import open_page, save_page
from .test_packaging import PACKAGE, ROOT

ACTIONS = {
    "explain": "entity_id",
    "remember": "text category private",
    "recall": "query limit",
    "forget": "text id",
    "add_rule": "text kind entity_id until finding priority normal_min normal_max active above below after before "
    "someone_home minutes other_entity_id other_active other_above other_below role expectation limit wake tell "
    "state not_state attribute other_state other_not_state other_attribute standing at by weekdays day_of_month date "
    "message urgency any_domain any_device_class any_area any_label",
    "remove_rule": "id entity_id kind",
    "submit": "message entity_id key priority",
    "problems": "",
    "acknowledge": "id",
    "snooze": "id duration",
    "speak": "message",
    "run_cycle": "cycle",
    "preview": "days",
    "export": "",
    "import": "data path",
}
ENTITIES = {
    "sensor.permear_health": "learning watched unreachable undelivered",
    "sensor.permear_threshold": "maturity",
    "sensor.permear_decisions": "suppressed held told messages",
    "sensor.permear_memory": "ephemeral active stable faded facts rules",
    "event.permear_alert": "event_type message entities kinds urgent urgency problem_id hazards",
    "event.permear_problem": "event_type problem_id message urgency entities kinds hazards by until",
    "binary_sensor.permear_problem": "count urgency problems",
    "button.permear_test_alarm": "",
    "switch.permear_away_mode": "until",
    "switch.permear_guest_mode": "until",
    "switch.permear_daily_briefing": "",
    "conversation.permear": "",
}
VALUES = {
    Kind: "hazard odd_hour while_away left_on out_of_range missed_routine gone_quiet outage low_battery error taught "
    "submitted change upkeep stopped trickle drift limit fault cooling finished stillness call test not_up notice",
    RuleKind: "less not_a_hazard mute priority baseline watch condition away guests role limit finished care "
    "up_by notice",
    Role: "cold_store short_heater oven washer pump heating room outdoors water_main solar way_in inner_door cupboard "
    "indoor_presence outdoor_presence vehicle robot warning_feed equipment disk call_button other",
    Shape: "runs in_use rests trickles draws above below",
    Urgency: "low normal urgent critical",
    Channel: "alert briefing summary welcome",
    Verdict: "tell brief drop wait",
    Health: "ok reduced_perception delivery_failing storage_failing storage_rebuilt part_failing fallback",
    EmbeddingModel: "english multilingual",
    Sensitivity: "sensitive balanced quiet",
    Category: "baseline preference identity device pattern correction",
    Cycle: "heartbeat sleep systems",
    Topic: "backups disk updates errors",
    ProblemState: "open told taken snoozed over",
    ProblemTopic: "security water appliances climate upkeep",
}
OPTIONS = """telegram_bot telegram_chat notify_targets sensitivity heartbeat_start heartbeat_end sleep_time systems_time
systems_day include_entities include_areas include_labels exclude_entities exclude_areas exclude_labels
conversation_provider conversation_fallback data_provider data_fallback primary_resident telegram_users agent_name
persona voice_hook semantic_recall semantic_model semantic_folder upkeep quiet_start quiet_end telegram_topic
daily_briefing"""
PERSON_OPTIONS = "own_phones telegram_chat notify_targets quiet_start quiet_end least_urgency topics"
CONTACT_OPTIONS = "name telegram_chat notify_targets"
PROBLEM = "id message urgency state entities kinds hazards since by until"
BLUEPRINTS = {"sound_a_siren.yaml": "sirens include_test", "shut_a_valve.yaml": "valves on_shuts"}
SMOKE = "binary_sensor.smoke"


def lacking(names, found):
    return set(names.split()) - set(map(str, found))


async def test_the_actions_and_their_fields(home):
    registered = home.hass.services.async_services_for_domain("permear")
    for name, fields in ACTIONS.items():
        assert not lacking(fields, registered[name].schema.schema), name


async def test_the_entities_and_their_attributes(home):
    await home.add(SMOKE, "on", "smoke")
    await home.set(SMOKE, "off")
    for entity_id, attributes in ENTITIES.items():
        assert not lacking(attributes, home.hass.states.get(entity_id).attributes), entity_id


async def test_the_responses(home):
    await home.add(SMOKE, "on", "smoke")
    [problem] = (await home.call("problems"))["problems"]
    assert not lacking(PROBLEM, problem)
    for action, data, keys in (
        ("problems", {}, "problems count"),
        ("acknowledge", {"id": problem["id"]}, "problem"),
        ("snooze", {"id": problem["id"]}, "problem"),
        ("explain", {"entity_id": SMOKE}, "summary watched decisions"),
        ("remember", {"text": "The key is in the shed"}, "fact replaced rules"),
        ("recall", {"query": "key"}, "facts"),
        ("export", {}, "format version facts rules units"),
        ("forget", {"text": "the key"}, "forgotten"),
        ("add_rule", {"kind": "away"}, "text trial rules replaced"),
        ("remove_rule", {"id": "away"}, "rules"),
        ("submit", {"message": "Post"}, "verdict reason"),
        ("run_cycle", {"cycle": "sleep"}, "today"),
        ("run_cycle", {"cycle": "systems"}, "suggestions"),
    ):
        assert not lacking(keys, await home.call(action, **data)), action


@pytest.mark.parametrize("values", VALUES)
def test_the_values(values):
    assert not lacking(VALUES[values], values)


async def test_the_options(home):
    flows, offered = home.hass.config_entries.options, []
    for page in ("messages", "attention", "watching", "upkeep", "models", "residents", "voice", "recall"):
        menu = await flows.async_init(home.entry.entry_id)
        offered += (await flows.async_configure(menu["flow_id"], {"next_step_id": page}))["data_schema"].schema
    assert not lacking(OPTIONS, offered)


async def test_the_options_of_people_and_contacts(home, ben):
    assert not lacking(PERSON_OPTIONS, (await save_page(home, "people", person="person.ben"))["data_schema"].schema)
    assert not lacking(CONTACT_OPTIONS, (await open_page(home, "contacts"))["data_schema"].schema)


@pytest.mark.parametrize("name", BLUEPRINTS)
def test_the_blueprints_and_their_inputs(name):
    assert not lacking(BLUEPRINTS[name], load_yaml_dict(PACKAGE / "blueprints" / name)["blueprint"]["input"])


@pytest.mark.parametrize(("label", "guarded"), [("permear_guarded", True), ("permear_unguarded", False)])
async def test_the_labels(home, label, guarded):
    await home.add("lock.shed", "locked", area="Garden")
    er.async_get(home.hass).async_update_entity("lock.shed", labels={label})
    await home.wait(seconds=2)
    assert ("It is guarded" in (await home.call("explain", entity_id="lock.shed"))["summary"]) is guarded


def test_the_command(capsys):
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    assert scripts["permear"] == f"{main.__module__.removeprefix('custom_components.')}:main"
    with pytest.raises(SystemExit):
        main(["replay", "--help"])
    assert not lacking("history --home --learn-days --sensitivity --times-in --json", capsys.readouterr().out.split())
