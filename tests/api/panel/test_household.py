"""Who is told, and whatever makes them hear less."""

import pytest
from homeassistant.helpers import area_registry as ar
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from tests.home import Holding

LEAK, DOOR, DRYER = "binary_sensor.leak", "binary_sensor.door", "switch.dryer"


async def undo_all(panel):
    for command, data in filter(None, await panel.listed("quietened", "undo")):
        await panel(command, **data)


async def test_each_recipient_has_targets_and_quiet_hours_and_a_person_without_a_target_is_named(
    home, ana, ben, connect
):
    user_id = home.hass.states.get("person.ana").attributes["user_id"]
    phone = {
        "user_id": user_id,
        "device_name": "Ana's Pixel",
        "webhook_id": "hook",
        "app_data": {"push_websocket_channel": True},
    }
    MockConfigEntry(domain="mobile_app", data=phone).add_to_hass(home.hass)
    for action in ("mobile_app_ana_s_pixel", "next_door"):
        async_mock_service(home.hass, "notify", action)
    await home.configure(
        people={"person.ana": {"quiet_start": "21:00:00", "least_urgency": "urgent"}},
        contacts=[{"name": "Neighbour", "notify_targets": ["notify.next_door"]}],
    )
    rows = (await (await connect())("recipients"))["items"]
    assert [(row["name"], row["targets"], row["quiet"], row["least"]) for row in rows] == [
        ("The household", [Holding("Telegram chat")], {"start": "22:30", "end": "07:00"}, None),
        ("Ana", ["Ana's Pixel"], {"start": "21:00", "end": "07:00"}, "urgent"),
        ("Neighbour", ["notify.next_door"], None, None),
        ("Ben", [], None, None),
    ]


async def test_the_test_alarm_is_sent_and_listed(home, connect):
    panel = await connect()
    await panel("test_alarm")
    await home.settle()
    assert home.messages == [Holding("TEST ALARM")]
    assert [(each["urgency"], each["entity_id"]) for each in (await panel.board())["problems"]["items"]] == [
        ("critical", None)
    ]


async def test_rules_that_quieten_are_listed_with_who_and_when_and_the_others_are_not(home, connect):
    await home.add(DOOR, "off", "door")
    await home.add(DRYER, "off")
    await home.add(LEAK, "off", "moisture")
    await home.add("sensor.freezer", "-19", "temperature", unit="°C")
    panel = await connect("Ana")
    quieten = [
        {"kind": "mute", "entity_id": DOOR, "finding": "odd_hour"},
        {"kind": "less", "entity_id": DRYER},
        {"kind": "condition", "entity_id": DRYER, "someone_home": False},
        {"kind": "baseline", "entity_id": "sensor.freezer", "normal_max": -15},
        {"kind": "limit", "entity_id": DOOR, "expectation": "runs", "limit": 60},
        {"kind": "priority", "entity_id": DRYER, "priority": 0},
        {"kind": "role", "entity_id": DOOR, "role": "other"},
        {"kind": "not_a_hazard", "entity_id": LEAK},
        {"kind": "guests"},
    ]
    others = [
        {"kind": "priority", "entity_id": DOOR, "priority": 2},
        {"kind": "watch", "entity_id": DOOR, "active": True},
        {"kind": "care"},
    ]
    for rule in quieten + others:
        await panel("rules/add", **rule)
    rows = (await panel("quietened/list"))["items"]
    assert [(row["by"], row["at"]) for row in rows] == [("Ana", pytest.approx(home.now.timestamp()))] * len(quieten)
    assert await panel.listed("quietened", "label", search="freezer") == ["Normal values"]
    await undo_all(panel)
    assert sorted(await panel.listed("rules", "kind")) == ["care", "priority", "watch"]


@pytest.mark.parametrize(("button", "label"), [("take", "Taken"), ("snooze", "Snoozed")])
async def test_an_answered_problem_is_listed_and_can_be_told_again(home, connect, button, label):
    await home.add(LEAK, "off", "moisture")
    await home.set(LEAK, "on")
    panel = await connect("Ana")
    await panel("problems/press", problem_id=(await panel.board())["problems"]["items"][0]["id"], button=button)
    assert [(row["label"], row["by"]) for row in (await panel("quietened/list"))["items"]] == [(label, "Ana")]
    await undo_all(panel)
    await home.wait(seconds=20)
    assert (await panel.listed("quietened"), home.messages) == ([], [Holding("Leak!")] * 2)


async def test_a_priority_that_permear_lowered_is_listed_and_restored_for_good(home, connect):
    await home.add(DRYER, "off")
    home.coordinator.engine.state.overall.lowered[DRYER] = home.now.timestamp()
    await home.restart()
    panel = await connect()
    assert await panel.listed("quietened", "by") == ["PERMEAR"]
    await undo_all(panel)
    await home.restart()
    assert (await panel("entities/get", entity_id=DRYER))["priority_shift"] == 0


async def test_what_the_options_leave_out_is_listed_and_exclusions_are_undone(home, ben, connect):
    await home.add(DOOR, "off", "door")
    garage = ar.async_get(home.hass).async_create("Garage")
    await home.configure(
        exclude_entities=[DOOR],
        exclude_areas=[garage.id],
        exclude_labels=["deleted"],
        people={"person.ben": {"least_urgency": "urgent", "topics": ["security", "water"], "own_phones": False}},
        upkeep=["backups", "disk", "errors"],
        sensitivity="quiet",
    )
    panel = await connect()
    chosen = [
        "Ben is told only of what is urgent or critical.",
        Holding("Ben is not told of appliances, climate and upkeep"),
        "Ben is not told through their Home Assistant apps.",
        "Nobody is told of updates.",
        Holding("The sensitivity is Quiet"),
    ]
    excluded = ["Door is not watched.", Holding("The area Garage"), Holding("the label deleted")]
    assert await panel.listed("quietened") == excluded + chosen
    await undo_all(panel)
    assert await panel.listed("quietened") == chosen
    assert DOOR in await panel.listed("entities", "entity_id")


async def test_the_list_of_rules_says_whom_each_tells(home, connect):
    await home.add(DOOR, "off", "door")
    await home.add(DRYER, "off")
    ana, ben = await connect("Ana"), await connect("Ben")
    watch = {"kind": "watch", "entity_id": DOOR, "active": True, "wake": "true", "tell": "me"}
    assert (await ana("rules/add", **watch))["text"] == "I will wake you when Door opens."
    assert await ana.listed("rules", "tells") == ["Tells Ana"]
    await ben("rules/add", **watch)
    await ana("rules/add", kind="finished", entity_id=DRYER, tell="us")
    await ana("rules/add", kind="guests")
    assert await ana.listed("rules", "tells") == ["Tells Ana", "Tells Ben", "Tells everyone", None]
