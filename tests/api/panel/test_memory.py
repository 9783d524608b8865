"""Facts, what was noticed, rules and suggestions."""

import pytest

from custom_components.permear.core.entity import Entity
from custom_components.permear.core.sequences.habit_pairs import Pair, Suggestion
from tests.home import Holding, opens
from tests.storage.notes import add_note

from .conftest import RefusedError

DRYER, NOX = "switch.dryer", "sensor.nox"


async def test_a_fact_is_added_edited_and_forgotten(home, connect):
    panel = await connect("Owner")
    fact_id = (await panel("facts/add", text="The spare key is in the shed"))["fact"]["id"]
    fact = await panel("facts/edit", fact_id=fact_id, text="The spare key is in the car", category="device", kept=False)
    assert (fact["words"], fact["speaker"], fact["kept"]) == ("", "Owner", False)
    assert await panel.listed("facts", search="car", category="device") == ["The spare key is in the car"]
    assert await panel.listed("facts", category="identity") == []
    await panel("facts/forget", fact_id=fact_id)
    assert (await home.call("recall", query="spare key"))["facts"] == []


async def test_a_fact_that_says_what_is_normal_makes_its_rule_and_keeps_what_it_replaced(home, connect):
    await home.add(NOX, "20", "nitrogen_dioxide", name="NOx sensor", unit="ppm")
    panel = await connect()
    await panel("facts/add", text="100 is normal for the NOx sensor")
    newer = (await panel("facts/add", text="120 is normal for the NOx sensor"))["fact"]
    assert await panel.listed("rules", entity_id=NOX) == [Holding("120 ppm")]
    assert [old["text"] for old in await panel("facts/history", fact_id=newer["id"])] == [Holding("100 is normal")]


async def test_a_private_fact_reaches_no_other_admin(home, connect):
    owner, other = await connect("Owner"), await connect("Other")
    await owner("facts/add", text="The present is in the attic", private=True)
    fact_id = (await owner("facts/add", text="The present is in the cellar", private=True))["fact"]["id"]
    assert (await other("facts/list"))["total"] == 0
    assert await other.listed("facts", search="present") == []
    assert await other("facts/history", fact_id=fact_id) == []
    for command, data in (("facts/forget", {}), ("facts/edit", {"text": "Mine now"})):
        with pytest.raises(RefusedError, match="nothing like that"):
            await other(command, fact_id=fact_id, **data)

    assert (await owner("facts/edit", fact_id=fact_id, text="The present is in the van"))["private"]
    await owner("facts/edit", fact_id=fact_id, text="The present is in the van", private=False)
    assert await other.listed("facts") == ["The present is in the van"]


async def test_what_was_noticed_is_listed_by_tier_and_can_be_erased(home, connect):
    await home.add(DRYER, "off")
    await home.live(days=5, routine=opens(DRYER, at=["10:00"], seconds=600))
    note = await add_note(home.coordinator.storage.database, DRYER, "use", "Runs at ten")
    home.coordinator.engine.state.mention(f"observation:{note}", 0)
    panel = await connect()
    assert await panel.listed("memories", tier="active", search="dryer") == ["Change of state"]
    [key] = await panel.listed("memories", "key", tier="ephemeral", search="ten")
    await panel("memories/erase", key=key)
    assert await panel.listed("memories") == ["Change of state"]
    assert (await panel("entities/get", entity_id=DRYER))["notes"] == []


async def test_a_rule_is_said_or_built_and_the_last_change_can_be_undone(home, connect):
    await home.add(DRYER, "off")
    panel = await connect()
    assert (await panel("rules/say", text="Stop telling me about the dryer"))["text"] == Holding("Dryer")
    await panel("rules/add", kind="guests", until="2026-02-08T18:00")
    assert (await panel("today"))["modes"] == ["guests"]
    await panel("rules/undo")
    [rule_id] = await panel.listed("rules", "id")
    await panel("rules/remove", rule_id=rule_id)
    assert await panel.listed("rules") == []
    await panel("rules/undo")
    assert await panel.listed("rules", "kind", search="dry") == ["less"]
    with pytest.raises(RefusedError, match="nothing to undo"):
        await panel("rules/undo")
    with pytest.raises(RefusedError, match="cannot make a rule"):
        await panel("rules/say", text="Make me a sandwich")
    with pytest.raises(RefusedError, match="Fill in “Entity”"):
        await panel("rules/add", kind="less")


async def test_a_suggestion_has_its_evidence_and_yaml_until_it_is_refused(home, connect):
    pair = Pair("media_player.tv", "on", "light.lamp", "off", times=9, out_of=10, days=7, delay=20)
    entities = Entity(pair.trigger, "TV"), Entity(pair.action, "Lamp")
    home.coordinator.engine.systems.suggest(Suggestion(pair, *entities, home.now.timestamp(), "alias: Lamp"))
    panel = await connect()
    [shown] = (await panel("suggestions/list"))["items"]
    assert (shown["evidence"], shown["yaml"], shown["fate"]) == (Holding("9"), "alias: Lamp", "open")
    await panel("suggestions/refuse", suggestion_id=shown["id"])
    await home.restart()
    assert await panel.listed("suggestions", "fate") == ["refused"]


@pytest.mark.parametrize(
    "text",
    [
        "The plumber's phone is +49 30 901820",
        "The roofer's phone number is 020.555.0188",
        "Call the vet on her mobile, 07700 900123",
        "Das Handy vom Klempner hat die Nummer 0171/2345678",
        "O telefone do encanador é (11) 98765-4321",
    ],
)
async def test_a_fact_with_a_phone_number_is_linked_to_no_phone(home, connect, text):
    await home.add("device_tracker.phone", "home", name="Phone")
    await home.add("sensor.phone_battery", "80", "battery", name="Phone battery", unit="%")
    await home.add("device_tracker.handy", "home", name="Handy")
    panel = await connect()
    for each in (text, "The phone charges in the hall"):
        await panel("facts/add", text=each, private=False)
    assert [bool(entities) for entities in await panel.listed("facts", "entities")] == [True, False]
