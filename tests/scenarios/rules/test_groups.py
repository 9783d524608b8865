"""Watches on any of a kind, an area or a label."""

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr

from tests.home import Holding

from .conftest import ASKED, actor_of, heard, rules

ANY_WINDOW = {"kind": "watch", "any_device_class": ["window"], "active": True}


@pytest.fixture(autouse=True)
async def things(home):
    for name in "abcd":
        await home.add(f"binary_sensor.{name}", "off", "window", area="Kitchen" if name in "ab" else "Attic")
    await home.add("sensor.heat", 20, "temperature", unit="°C", area="Kitchen")
    await home.wait(seconds=5)


async def members(home):
    await home.wait(seconds=5)
    return sorted(rule["entity_id"].partition(".")[2] for rule in await rules(home))


async def teach(home, **fields):
    app = home.coordinator.app
    change = await app.rules.add(await actor_of(home), [app.rules.from_fields(fields)])
    return change, app.rules.confirmation(app.view.words, change)


async def test_a_group_is_one_sentence_and_one_undo_takes_later_members_too(home):
    change, text = await teach(home, **ANY_WINDOW)
    assert text == "I will tell you when any window opens (A, B and 2 more)."
    await home.add("binary_sensor.e", "off", "window")
    assert await members(home) == [*"abcde"]
    await home.wait(seconds=1)
    await home.set("binary_sensor.e", "on")
    assert heard(home) == ["E opened at 00:10." + ASKED]
    app = home.coordinator.app
    undone = await app.rules.undo(await actor_of(home), change)
    assert app.rules.confirmation(app.view.words, undone) == (
        "I will no longer tell you when any window opens (A, B and 3 more)."
    )
    assert await members(home) == []


async def test_a_member_that_was_removed_stays_out_over_a_restart_a_rename_and_an_import(home):
    await home.call("add_rule", **ANY_WINDOW)
    await home.call("remove_rule", entity_id="binary_sensor.a")
    await home.restart()
    await home.rename("binary_sensor.a", "binary_sensor.y")
    await home.rename("binary_sensor.b", "binary_sensor.z")
    assert await members(home) == [*"cdz"]
    export = await home.call("export")
    await home.call("remove_rule", kind="watch")
    await home.restart()
    await home.call("import", data=export | {"version": 1})
    await home.add("binary_sensor.e", "off", "window")
    assert await members(home) == [*"cdez"]


async def test_members_follow_the_area_and_the_label(home):
    registry, label = er.async_get(home.hass), lr.async_get(home.hass).async_create("Ground floor")
    _, text = await teach(home, kind="watch", any_area=["kitchen"], active=True)
    assert text == "I will tell you when anything in Kitchen opens (A and B)."
    registry.async_update_entity("binary_sensor.a", area_id=ar.async_get(home.hass).async_get_or_create("Attic").id)
    registry.async_update_entity("binary_sensor.c", area_id="kitchen", labels={label.label_id})
    assert await members(home) == [*"bc"]
    await home.call("remove_rule", kind="watch")
    await home.call("add_rule", kind="watch", any_label=label.label_id, active=True)
    registry.async_update_entity("binary_sensor.d", labels={label.label_id})
    assert await members(home) == [*"cd"]


async def test_a_limit_is_put_in_each_members_unit_and_the_excluded_are_left_out(home):
    await home.add("sensor.porch", 70, "temperature", unit="°F")
    await home.add("sensor.chip", 60, "temperature", unit="°C")
    await home.configure(exclude_entities=["sensor.chip"])
    change, text = await teach(home, kind="watch", any_device_class=["temperature"], above=25.0)
    assert text == "I will tell you when any temperature goes above 25 °C (Heat and Porch)."
    assert [rule.trigger.above for rule in change.added] == [25, 77]
    await home.set("sensor.porch", 78)
    await home.wait(minutes=20)
    assert heard(home) == [Holding("above 77 °F")]


async def test_a_group_with_no_member_present_is_dormant(home):
    await home.call("add_rule", **ANY_WINDOW)
    for name in "abcd":
        home.hass.states.async_remove(f"binary_sensor.{name}")
    await home.add("binary_sensor.e", "off", "window")
    assert await members(home) == [*"abcd"]
    await home.set("binary_sensor.a", "off")
    assert await members(home) == [*"abcde"]
