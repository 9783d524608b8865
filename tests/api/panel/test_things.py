"""The list of things, and what comes of changing one there."""

import pytest
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from custom_components.permear.app.operations import things as operations
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.roles.role import Role
from custom_components.permear.core.roles.shape import Shape
from custom_components.permear.core.rules.rule import RuleKind
from tests.frontend.test_words import catalogue
from tests.home import Holding, opens
from tests.test_packaging import ACTIONS, fields

from .conftest import RefusedError

DOOR, POWER, RELAY = "binary_sensor.contact", "sensor.plug_power", "switch.plug"
CYCLING = [(at + delay, POWER, watts) for at in range(0, 86400, 3600) for delay, watts in ((0, "90"), (1200, "1"))]


async def part_of(panel, entity_id, **query):
    things = (await panel("things/list", search=entity_id, **query))["items"]
    return next(part for thing in things for part in thing["parts"] if part["entity_id"] == entity_id)


def said(part):
    return [promise["text"] for promise in part["promises"]]


async def grouped(panel):
    return [[part["entity_id"] for part in parts] for parts in await panel.listed("things", "parts")]


async def add_plug(home):
    await home.add(POWER, "1", "power", unit="W", device="plug")
    await home.add(RELAY, "on", device="plug")


async def test_a_device_is_one_thing_under_its_name_and_a_power_strip_is_several(home, connect):
    await add_plug(home)
    await home.add("binary_sensor.smoke", "off", "smoke", device="alarm")
    await home.add("sensor.alarm_battery", "90", "battery", unit="%", device="alarm")
    for socket in "ab":
        await home.add(f"sensor.socket_{socket}", "1", "power", unit="W", device="strip")
    await home.add("person.ana", "home")
    dr.async_get(home.hass).async_update_device(er.async_get(home.hass).async_get(POWER).device_id, name_by_user="Box")
    await home.wait(minutes=1)
    panel = await connect()
    assert await panel.listed("things", "name") == ["Smoke", "Box", "Socket a", "Socket b"]
    assert (await grouped(panel))[:2] == [["binary_sensor.smoke", "sensor.alarm_battery"], [POWER, RELAY]]


async def test_what_matters_comes_first_and_search_finds_rooms_and_roles_in_the_users_language(home, connect):
    await home.add("light.attic", "off")
    await home.add("switch.pump", "off", area="Garden")
    await home.add("sensor.freezer", "-19", "temperature", unit="°C")
    await home.wait(minutes=1)
    panel = await connect()
    assert await panel.listed("things", "name") == ["Freezer", "Pump", "Attic"]
    assert await panel.listed("things", "name", search="garden") == ["Pump"]
    assert await panel.listed("things", "name", search="gefriergerät", language="de") == ["Freezer"]
    await panel("entities/set_priority", entity_id="light.attic", priority=2)
    assert await panel.listed("things", "name") == ["Attic", "Freezer", "Pump"]


async def test_a_changed_role_changes_the_sentence_and_the_message_until_it_is_taken_back(home, connect):
    await home.add(DOOR, "off", "opening")
    await home.wait_until("10:00")
    panel = await connect()
    before = await part_of(panel, DOOR)
    await panel("rules/add", kind="role", entity_id=DOOR, role="cold_store")
    part = await part_of(panel, DOOR)
    assert (part["role_name"], part["basis"]) == ("a fridge or freezer", "rule")
    assert Holding("if it stayed open for 20 min") in said(part)

    await home.set(DOOR, "on")
    await home.wait(minutes=10)
    assert (await part_of(await connect(), DOOR))["being_timed"] == [Holding("open for 10 min")]
    assert home.messages == []
    await home.wait(minutes=11)
    assert home.messages == [Holding("Contact has been open for 20 min")]

    await home.set(DOOR, "off")
    panel = await connect()
    await panel("rules/remove", rule_id=part["role_rule_id"])
    assert await part_of(panel, DOOR) == before


async def test_a_changed_limit_is_kept_to_and_the_learned_one_comes_back(home, connect):
    await home.add(DOOR, "off", "door", name="Fridge door")
    await home.live(days=8, routine=opens(DOOR))
    await home.wait_until("10:00")
    panel = await connect()
    learned = {"expectation": "runs", "value": 20, "is_a_length": True, "unit": None, "rule_id": None}
    assert (await part_of(panel, DOOR))["limits"] == [learned]
    await panel("rules/add", kind="limit", entity_id=DOOR, expectation="runs", limit=5)
    part = await part_of(panel, DOOR)
    assert "I would tell you if it stayed open for 5 min." in said(part)

    home.chat.messages.clear()
    await home.set(DOOR, "on")
    await home.wait(minutes=6)
    assert home.messages == [Holding("Fridge door has been open for 5 min")]

    panel = await connect()
    await panel("rules/remove", rule_id=part["limits"][0]["rule_id"])
    assert (await part_of(panel, DOOR))["limits"] == [learned]


@pytest.mark.parametrize(("answer", "is_told"), [("cold_store", True), ("other", False)])
async def test_a_guess_is_asked_about_once_a_thing_and_the_answer_decides_what_is_told(home, connect, answer, is_told):
    await add_plug(home)
    await home.live(days=8, routine=CYCLING)
    panel = await connect()
    [question] = (await panel("things/questions"))["roles"]
    assert (question["entity_id"], question["role"]) == (POWER, "cold_store")
    assert (await part_of(panel, POWER))["basis"] == "guess"
    await panel("rules/add", kind="role", entity_id=POWER, role=answer)
    assert (await panel("things/questions"))["roles"] == []
    assert (await part_of(panel, RELAY))["basis"] == ("other_part" if is_told else None)

    await home.set(POWER, "1")
    await home.wait(hours=3)
    assert (Holding("has not run") in home.messages) is is_told


async def test_what_is_still_being_learned_says_so(home, connect):
    await home.add("switch.fan", "off")
    [promise] = (await part_of(await connect(), "switch.fan"))["promises"]
    assert promise == {"text": Holding("still learning"), "is_learning": True, "expectation": "runs"}


async def test_a_label_that_decides_the_role_is_named_until_a_rule_goes_before_it(home, connect):
    await home.add(DOOR, "off", "door", area="Hall")
    er.async_get(home.hass).async_update_entity(DOOR, labels={"permear_guarded"})
    await home.wait(minutes=1)
    panel = await connect()
    part = await part_of(panel, DOOR)
    assert (part["role"], part["basis"], part["label"]) == ("way_in", "label", "permear_guarded")
    await panel("rules/add", kind="role", entity_id=DOOR, role="cupboard")
    part = await part_of(panel, DOOR)
    assert (part["role"], part["basis"], part["label"]) == ("cupboard", "rule", None)


async def test_a_plug_has_one_switch_for_finished_which_also_holds_a_rule_on_its_relay(home, connect):
    await add_plug(home)
    panel = await connect()
    assert (await part_of(panel, POWER))["finished_rule_ids"] == []
    await panel("rules/add", kind="finished", entity_id=RELAY)
    part = await part_of(panel, POWER)
    [rule_id] = await panel.listed("rules", "id")
    assert part["finished_rule_ids"] == [rule_id]
    assert "I will tell you when it has finished." in said(part)
    assert (await part_of(panel, RELAY))["finished_rule_ids"] is None


async def test_a_limit_that_is_not_offered_is_refused(home, connect):
    await home.add("sensor.co", "0", "carbon_monoxide", unit="ppm")
    panel = await connect()
    assert (await part_of(panel, "sensor.co"))["limits"] == []
    with pytest.raises(RefusedError):
        await panel("rules/add", kind="limit", entity_id="sensor.co", expectation="above", limit=900)


@pytest.mark.parametrize("language", ["en", "de", "pt-BR"])
async def test_the_list_of_rules_shows_and_removes_a_role_a_limit_finished_and_care(home, connect, language):
    await add_plug(home)
    panel = await connect()
    await panel("rules/add", kind="role", entity_id=POWER, role="washer")
    await panel("rules/add", kind="limit", entity_id=POWER, expectation="in_use", limit=240)
    await panel("rules/add", kind="finished", entity_id=POWER)
    await panel("rules/add", kind="care")
    assert (await panel("things/questions"))["care"] == {"rule_id": "care", "is_offered": False}
    rules = (await panel("rules/list", language=language))["items"]
    assert {rule["kind"] for rule in rules} == {"role", "limit", "finished", "care"}
    for rule in rules:
        assert (await panel("rules/remove", rule_id=rule["id"], language=language))["text"] != rule["text"]
    assert await panel.listed("rules") == []


async def test_in_a_large_home_sentences_are_written_only_for_the_page_that_is_shown(home, connect, monkeypatch):
    for number in range(3000):
        home.hass.states.async_set(f"binary_sensor.door_{number:04}", "off", {"device_class": "door"})
    await home.restart()
    written = []
    monkeypatch.setattr(operations, "promises", lambda words, track, house: written.append(track) or [])
    panel = await connect()
    page = await panel("things/list", offset=50)
    questions = await panel("things/questions")
    assert (page["total"], page["items"][0]["name"], len(written)) == (3000, "door 0050", 25)
    assert (len(questions["roles"]), questions["more_roles"]) == (3, 2997)


def test_every_basis_and_shape_has_words():
    sets = {"basis": operations.Basis, "expectation": Shape}
    assert {f"things.{key}.{value}" for key, values in sets.items() for value in values} <= catalogue("en").keys()


@pytest.mark.parametrize(
    ("field", "values"), [("kind", RuleKind), ("finding", Kind), ("role", Role), ("expectation", Shape)]
)
def test_the_action_offers_every_value(field, values):
    # These are about no entity, so there is nothing to mute them for.
    left_out = {Kind.TEST, Kind.NOTICE, Kind.NOT_UP} if values is Kind else set()
    assert set(dict(fields(ACTIONS["add_rule"]))[field]["selector"]["select"]["options"]) == set(values) - left_out
