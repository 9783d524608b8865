"""The Rules view: what its form offers, editing, groups, refusals and the trial."""

import logging
from datetime import timedelta

import pytest
from homeassistant.auth.const import GROUP_ID_USER
from homeassistant.core import Context

from tests.ha.recorder.pasts import on_days, record
from tests.home import Holding, opens
from tests.telegram_server import add_bot

from .conftest import RefusedError

DOOR, CO2, ROBOT = "binary_sensor.door", "sensor.co2", "vacuum.robot"
LEFT, RIGHT = "binary_sensor.left_window", "binary_sensor.right_window"
OPENS = {"kind": "watch", "entity_id": DOOR, "active": True}
ANY_WINDOW = {"kind": "watch", "any_domain": ["binary_sensor"], "any_device_class": ["window"], "active": True}


@pytest.fixture
async def furnished(home):
    await home.add(DOOR, "off", "door", area="Hall")
    await home.add(CO2, "600", "carbon_dioxide", name="Air", unit="ppm", area="Study")
    await home.add(LEFT, "off", "window", area="Study")
    await home.add(RIGHT, "off", "window", area="Hall")
    home.hass.states.async_set(
        ROBOT, "docked", {"battery_level": 80, "fan_speed": "low", "fan_speed_list": ["low", "max"]}
    )
    await home.wait(seconds=5)
    return home


async def only_row(panel):
    [row] = (await panel("rules/list"))["items"]
    return row


async def test_the_picker_is_offered_what_the_kind_of_rule_fits_and_nothing_of_permears_own(furnished, connect):
    panel = await connect()
    assert await panel("rules/entities", kind="baseline") == {"include_entities": [CO2]}
    for number in range(30):
        await furnished.add(f"light.lamp_{number}", "off")
    left_out = (await panel("rules/entities"))["exclude_entities"]
    assert "sensor.permear_health" in left_out
    assert all("permear" in entity_id for entity_id in left_out)


async def test_an_entity_is_offered_only_what_it_can_be_asked(furnished, connect):
    panel = await connect()
    [air] = (await panel("rules/subject", entity_id=CO2))["aspects"]
    assert (air["has_numbers"], air["unit"], air["verb"]) == (True, "ppm", None)
    [door] = (await panel("rules/subject", entity_id=DOOR))["aspects"]
    assert (door["has_numbers"], door["verb"], door["states"]) == (False, "open", ["on", "off", "unavailable"])
    state, battery, speed = (await panel("rules/subject", entity_id=ROBOT))["aspects"]
    assert "error" in state["states"]
    assert (battery["attribute"], battery["has_numbers"], battery["unit"]) == ("battery_level", True, "%")
    assert (speed["states"], speed["is_open"]) == (["low", "max"], False)
    assert (await panel("rules/subject", entity_id="sensor.gone"))["aspects"] == []

    groups = await panel("rules/groups")
    assert ["binary_sensor", "window"] in groups["kinds"]
    study = await panel("rules/subject", any_area=["study"])
    assert study["names"] == ["Air", "Left window"]
    assert (study["aspects"][0]["has_numbers"], study["aspects"][0]["verb"]) == (True, "open")


@pytest.mark.parametrize(
    "fields",
    [
        OPENS | {"after": "22:00:00", "standing": True, "weekdays": ["sat", "sun"], "until": "2026-03-01T18:00"},
        OPENS | {"by": "09:00:00", "message": "Nobody has fed the {cat}", "urgency": "low"},
        OPENS | {"other_entity_id": ROBOT, "other_not_state": ["docked", "idle"], "wake": True, "minutes": 5},
        {"kind": "watch", "entity_id": ROBOT, "attribute": "battery_level", "below": 20},
        ANY_WINDOW | {"any_area": ["hall", "study"], "at": "22:00:00"},
        {"kind": "notice", "message": "Bins", "at": "19:00:00", "date": "2026-02-03"},
        {"kind": "up_by", "by": "10:00:00"},
        {"kind": "baseline", "entity_id": CO2, "normal_min": 400, "normal_max": 900},
        {"kind": "away", "until": "2026-07-01T18:00"},
    ],
)
async def test_the_form_opens_with_what_was_saved_and_saving_that_changes_nothing(furnished, connect, fields):
    panel = await connect()
    await panel("rules/add", **fields)
    row = await only_row(panel)
    assert row["fields"] == fields
    await panel("rules/edit", rule_id=row["id"], **row["fields"])
    assert await only_row(panel) == row


async def test_an_edit_replaces_the_rule_and_one_undo_brings_it_back(furnished, connect):
    panel = await connect()
    await panel("rules/add", **OPENS, tell="us")
    before = await only_row(panel)
    saved = await panel("rules/edit", rule_id=before["id"], **OPENS | {"entity_id": LEFT})
    assert saved["text"] == Holding("Left window opens")
    assert (await only_row(panel))["tells"] == "Tells everyone"
    await furnished.wait(seconds=1)
    await furnished.set(DOOR, "on")
    await furnished.set(LEFT, "on")
    assert furnished.messages == [Holding("Left window")]
    await panel("rules/undo")
    assert await only_row(panel) == before
    with pytest.raises(RefusedError, match="no such rule"):
        await panel("rules/edit", rule_id="gone", **OPENS)


async def test_an_edited_rule_still_tells_its_author_who_may_still_remove_it(furnished, connect):
    ana = await furnished.hass.auth.async_create_user("Ana", group_ids=[GROUP_ID_USER])
    ana.is_owner = False
    await furnished.call("add_rule", **OPENS, context=Context(user_id=ana.id))
    panel = await connect()
    await panel("rules/edit", rule_id=(await only_row(panel))["id"], **OPENS, after="22:00")
    row = await only_row(panel)
    assert (row["text"], row["tells"], row["author"]) == (Holding("22:00"), "Tells Ana", "Ana")
    await panel("rules/edit", rule_id=row["id"], **OPENS, tell="me")
    assert (await only_row(panel))["tells"] == "Tells Admin"
    await panel("rules/undo")
    await furnished.call("remove_rule", id=row["id"], context=Context(user_id=ana.id))
    assert await panel.listed("rules") == []


async def test_an_edit_that_is_refused_leaves_the_rule_as_it_was(furnished, connect):
    await furnished.configure(exclude_entities=[LEFT])
    panel = await connect()
    await panel("rules/add", **OPENS)
    row = await only_row(panel)
    for wrong in ({"entity_id": CO2}, {"entity_id": LEFT}, {"kind": "less"}):
        with pytest.raises(RefusedError):
            await panel("rules/edit", rule_id=row["id"], **OPENS | wrong)
        assert await only_row(panel) == row


async def test_a_group_is_one_row_that_is_edited_and_removed_as_a_whole(furnished, connect):
    panel, rules = await connect(), furnished.coordinator.engine.state.rules
    await panel("rules/add", **ANY_WINDOW)
    row = await only_row(panel)
    assert (
        await panel.listed("rules", "id", entity_id=RIGHT)
        == await panel.listed("rules", "id", search="right")
        == [row["id"]]
    )
    await panel("rules/edit", rule_id=row["id"], **ANY_WINDOW, minutes=10)
    assert {(rule.subject, rule.when.lasting) for rule in rules.values()} == {(LEFT, 600), (RIGHT, 600)}
    await panel("rules/remove", rule_id=(await only_row(panel))["id"])
    assert not rules
    await panel("rules/undo")
    assert len(rules) == 2

    await furnished.call("remove_rule", entity_id=LEFT)
    await panel("rules/edit", rule_id=(await only_row(panel))["id"], **ANY_WINDOW, minutes=20)
    assert {(rule.subject, rule.when.lasting) for rule in rules.values()} == {(RIGHT, 1200)}


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"kind": "watch", "entity_id": CO2, "above": 18, "below": 25}, "Every reading is above 18 or below 25."),
        ({"kind": "watch", "entity_id": CO2, "active": True}, "Air measures a number, and does not turn on or off."),
        ({"kind": "watch", "entity_id": CO2}, "Say what to watch for"),
        ({"kind": "watch", "entity_id": ROBOT, "attribute": "fan_speed"}, "Say what to watch for"),
        ({"kind": "condition", "entity_id": DOOR}, "Say when it matters"),
        ({"kind": "baseline", "entity_id": CO2}, "Give a value that is normal."),
        ({"kind": "up_by"}, "Fill in “By”."),
        ({"kind": "role", "entity_id": DOOR}, "Fill in “Role”."),
        ({"kind": "less", "entity_id": DOOR, "any_area": "hall"}, "does not go with this kind of rule"),
    ],
)
async def test_nonsense_is_refused_in_the_forms_own_words(furnished, connect, fields, refusal):
    panel = await connect()
    with pytest.raises(RefusedError, match=refusal):
        await panel("rules/add", **fields)
    assert await panel.listed("rules") == []


@pytest.fixture
async def recorded(recorder_mock, bare_home):
    """Ten days, on each of which the door was opened four times by day, and on two of them at night."""
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)
    home = bare_home
    await add_bot(home.hass, home.telegram)
    await home.add(DOOR, "off", "door")
    rows = on_days(home, range(10), opens(DOOR, times_a_day=4)) + on_days(home, [2, 5], opens(DOOR, at=["23:00"]))
    await record(home, rows, home.now + timedelta(days=10))
    await home.install()
    return home


async def test_a_rule_is_confirmed_with_its_trial_and_a_noisy_one_is_asked_about_first(recorded, connect):
    panel, noisy = await connect(), "In the last 10 days I would have told you 42 times."
    question = {"text": f"{noisy} Add it anyway?", "is_a_question": True}
    assert await panel("rules/add", **OPENS) == await panel("rules/say", text="Tell me if the door opens") == question
    assert await panel.listed("rules") == []
    said = await panel("rules/say", text="Tell me if the door opens", anyway=True)
    assert said == {"text": f"I will tell you when Door opens. {noisy}"}

    calmer = await panel("rules/edit", rule_id=(await only_row(panel))["id"], **OPENS, after="22:00")
    assert calmer["text"].endswith("In the last 10 days I would have told you twice.")
    row = await only_row(panel)
    assert (await panel("rules/edit", rule_id=row["id"], **OPENS))["text"] == f"{noisy} Save it anyway?"
    assert await only_row(panel) == row


async def test_the_action_reports_the_trial_and_does_not_ask(recorded):
    added = await recorded.call("add_rule", **OPENS)
    assert added["text"] == "I will tell you when Door opens. In the last 10 days I would have told you 42 times."
    assert added["trial"] == {"times": 42, "days": 10, "is_whole": True, "is_noisy": True}
    assert len(added["rules"]) == 1
    assert (await recorded.call("add_rule", kind="guests"))["trial"] is None


async def test_editing_a_group_of_several_units_keeps_its_limit(furnished, connect):
    for name, unit in (("a", "kW"), ("b", "W"), ("c", "W")):
        await furnished.add(f"sensor.{name}", 0, "power", unit=unit)
    panel, rules = await connect(), furnished.coordinator.engine.state.rules
    await panel("rules/add", kind="watch", any_device_class=["power"], above=2000)
    row = await only_row(panel)
    await panel("rules/edit", rule_id=row["id"], **row["fields"] | {"message": "Too much"})
    assert sorted(rule.trigger.above for rule in rules.values()) == [2, 2000, 2000]


async def test_a_member_that_was_absent_at_an_edit_joins_again(furnished, connect):
    panel, rules = await connect(), furnished.coordinator.engine.state.rules
    await panel("rules/add", **ANY_WINDOW)
    row, before = await only_row(panel), furnished.hass.states.get(RIGHT)
    furnished.hass.states.async_remove(RIGHT)
    await panel("rules/edit", rule_id=row["id"], **ANY_WINDOW, message="A window!")
    furnished.hass.states.async_set(RIGHT, "off", before.attributes)
    await furnished.wait(minutes=5)
    assert {(rule.subject, rule.message) for rule in rules.values()} == {(LEFT, "A window!"), (RIGHT, "A window!")}
