"""A provider gets the answers about the home as tools, and only of what is exposed."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity

from custom_components.permear.const import HIDDEN
from tests.home import Holding
from tests.scripted_agent import Use

WINDOW, SAFE, SMOKE = "binary_sensor.kitchen_window", "binary_sensor.safe", "binary_sensor.hall_smoke"


@pytest.fixture
def use(agent, ana):
    async def use(name_of_the_tool, by=ana, **arguments):
        agent.will(Use(name_of_the_tool, **arguments), "So it is.")
        await by("Be so kind and look that up for me?")
        return agent.last.results[0]

    return use


async def add(home, entity_id, *description, is_exposed=True, **more):
    await home.add(entity_id, *description, **more)
    async_expose_entity(home.hass, "conversation", entity_id, is_exposed)
    await home.wait(seconds=2)


async def test_what_is_open_or_low_leaves_out_what_is_not_exposed(home, use):
    await add(home, WINDOW, "on", "window")
    await add(home, SAFE, "on", "door", is_exposed=False)
    await add(home, "sensor.remote_battery", 9, "battery", unit="%")
    await add(home, "sensor.safe_battery", 7, "battery", unit="%", is_exposed=False)
    assert (await use("whats_now", what="open"))["answer"] == "Kitchen window has been open for 8 s."
    assert (await use("whats_now", what="low_batteries"))["answer"] == "Remote battery is low, at 9 %."
    assert (await use("things"))["answer"] == Holding("I am watching one door or window and one battery.")
    assert "Nothing of that name is exposed" in (await use("things", name="safe"))["error"]


async def test_a_thing_comes_with_the_limits_of_each_part(home, use):
    await add(home, "sensor.fridge_power", 80, "power", unit="W")
    await add(home, "binary_sensor.fridge_door", "off", "door")
    answer = (await use("things", name="fridge"))["answer"]
    assert "if it did not run for 6 h" in answer
    assert "if it stayed open for 20 min" in answer


async def test_what_happened_hides_what_is_not_exposed_and_where_people_were(recorder_mock, home, use):
    await add(home, SMOKE, "off", "smoke")
    await add(home, "binary_sensor.cellar_leak", "off", "moisture", is_exposed=False)
    home.hass.states.async_set("person.ana", "not_home", home.hass.states.get("person.ana").attributes)
    for entity_id in (SMOKE, "binary_sensor.cellar_leak"):
        await home.wait(hours=1)
        await home.set(entity_id, "on")
    assert (await use("what_happened", start="2026-02-02"))["answer"].splitlines() == [
        "Smoke! Hall smoke went off at 01:10.",
        f"At 02:10: ({HIDDEN})",
    ]
    assert (await use("what_happened", while_out=True))["answer"].startswith("I do not know when you were out")
    async_expose_entity(home.hass, "conversation", "person.ana", True)
    assert (await use("what_happened", while_out=True))["answer"].startswith("You have been out since 00:10.")


async def test_another_residents_watch_is_not_listed(home, use, ana, ben):
    await add(home, WINDOW, "off", "window")
    await home.call("add_rule", kind="watch", entity_id=WINDOW, active=True, context=ana.context)
    await home.wait_until("10:00")
    await home.set(WINDOW, "on")
    assert len((await use("list_problems"))["problems"]) == 1
    assert (await use("list_problems", by=ben))["problems"] == []


@pytest.mark.parametrize("looking", [Use("what_happened"), Use("whats_now", what="open")])
async def test_no_mode_is_set_after_a_tool_has_quoted_others(home, agent, ana, looking):
    agent.will(looking, Use("add_rule", kind="away"), "Done.")
    await ana("Have a look around for me")
    assert "did not ask for that" in agent.last.results[1]["error"]


async def test_looking_at_a_thing_does_not_let_a_model_quieten_it(home, agent, ana):
    await add(home, WINDOW, "off", "window")
    agent.will(Use("things", name="kitchen window"), Use("add_rule", kind="less", name="kitchen window"), "Done.")
    await ana("Have a look around for me")
    assert "did not ask for that" in agent.last.results[1]["error"]
