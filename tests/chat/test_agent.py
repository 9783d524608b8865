"""The wrapper around the resident's own agent: grounding, the thread, and what happens when a provider fails."""

import asyncio
import logging
from datetime import timedelta

import pytest
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import llm
from pytest_homeassistant_custom_component.common import async_fire_time_changed, async_mock_service

from custom_components.permear.chat import agent as agent_module
from custom_components.permear.core.fact import Category, Draft
from tests.home import Holding
from tests.scripted_agent import HANG, Hosted, Talker, Use, add_agent

from .verbs import facts

TOOL_SEARCH = Hosted("tool_search_tool_bm25", "tool_search")
with_hosted_tools = pytest.mark.skipif(not hasattr(llm, "ToolResult"), reason="This Home Assistant logs none")


async def with_fallback(home):
    spare = await add_agent(home.hass, "Spare")
    await home.configure(conversation_fallback=spare.entity_id)
    return spare


async def test_the_prompt_starts_with_the_persona_and_says_who_where_and_when(home, agent, ana, ben):
    floor = fr.async_get(home.hass).async_create("Upstairs")
    ar.async_get(home.hass).async_create("Study {{ 1 }}", floor_id=floor.floor_id)
    await home.configure(agent_name="Alfred", persona="Speak like a butler {name}.")
    await ben("Good evening")
    ours = agent.last.prompt.partition("Speak like a butler {name}.\n\n")[2]
    assert ours.startswith("Your name is Alfred.")
    for part in ("- Ana\n- Ben", "Study {{ 1 }} (Upstairs)", "Monday 2026-02-02 00:10", "speaking with Ben"):
        assert part in ours


async def test_the_prompt_stays_in_budget_in_a_large_home_with_its_stable_text_first(home, ana):
    agent = await add_agent(home.hass, apis=["permear"])
    await home.configure(conversation_provider=agent.entity_id)
    asyncio.get_running_loop().set_debug(False)  # it would take a stack trace for each of 20,000 statements
    for number in range(1000):
        draft = Draft(f"Crate K{number} holds the spare parts of a pump", Category.DEVICE)
        await home.coordinator.storage.facts.remember(draft, 0)
    for number in range(3000):
        home.hass.states.async_set(f"number.dial{number}", "1")
    await ana("Where are the spare parts in crate K512?")
    await home.wait(minutes=1)
    await ana("And the other crates?")
    first, second = (request.prompt.partition("Your name is")[2] for request in agent.requests)
    assert "Crate K512" in first
    assert max(len(first), len(second)) < 6000
    assert first.partition("The local time")[0] == second.partition("The local time")[0]


async def test_the_thread_outlasts_five_minutes_and_a_restart_and_is_not_given_twice(home, agent, ana, ben):
    agent.will("Try a lentil soup.")
    await ana("What could I cook?")
    await ana("How long does it take?")
    assert agent.last.everything.count("lentil") == 1
    await home.wait(minutes=11)
    await ana("And for four?")
    assert agent.last.history == ["And for four?"]
    assert "Resident: What could I cook? | You: Try a lentil soup." in agent.last.prompt
    await home.restart()
    await ana("With bread?")
    assert agent.last.everything.count("lentil") == 1
    await ben("What did we talk about?")
    assert "lentil" not in agent.last.everything


async def test_which_sensor_a_minute_after_an_alert_is_the_one_in_that_alert(home, agent, ana):
    await home.add("sensor.freezer", -18, "temperature", unit="°C")
    await ana("Tell me if the freezer goes above -12")
    await home.set("sensor.freezer", -9)
    await home.wait(minutes=1)
    await ana("Which sensor?")
    assert "Freezer" in agent.last.prompt.partition("The resident is answering this message of yours")[2]


async def test_ok_is_a_success(home, agent, ana):
    spare = await with_fallback(home)
    assert await ana("Turn on the lamp") == "Ok."
    assert (len(agent.requests), spare.requests, home.health) == (1, [], "ok")


async def test_the_fallback_answers_while_the_primary_rests_and_health_says_so(home, agent, ana):
    spare = await with_fallback(home)
    agent.fails = True
    spare.will("Hello from the spare.")
    assert await ana("Hello") == "Hello from the spare."
    assert spare.last.history == ["Hello"]
    assert home.health == "fallback"
    await ana("Hello again")
    assert (len(agent.requests), len(spare.requests)) == (1, 2)
    agent.fails = False
    await home.wait(minutes=25)
    await ana("Still there?")
    assert (len(agent.requests), len(spare.requests), home.health) == (2, 2, "ok")


async def test_a_provider_that_hangs_is_given_up(home, agent, ana):
    spare = await with_fallback(home)
    agent.will(HANG)
    spare.will("Here.")
    asking = asyncio.create_task(ana("Hello"))
    await agent.asked.wait()
    home.freezer.tick(timedelta(seconds=121))
    async_fire_time_changed(home.hass)
    assert await asking == "Here."


async def test_no_fallback_follows_a_tool_that_acted_but_one_follows_a_look(home, agent, ana):
    await home.add("switch.lamp", "off")
    turned_on = async_mock_service(home.hass, "switch", "turn_on")
    spare = await with_fallback(home)
    agent.will(Use("HassTurnOn", name="Lamp"), RuntimeError("lost"))
    assert "broke off" in await ana("Turn on the lamp")
    assert (len(turned_on), spare.requests) == (1, [])
    await home.wait(minutes=2)
    agent.will(Use("recall", query="lamp"), HomeAssistantError("429"))
    assert await ana("Which bulb does it take?") == "Ok."


@with_hosted_tools
@pytest.mark.parametrize(
    ("steps", "mode"),
    [
        ([TOOL_SEARCH], "on"),
        ([TOOL_SEARCH, Hosted("web_search", "web_search")], "off"),
        ([Hosted("web_fetch", "web_fetch"), TOOL_SEARCH], "off"),
        ([Hosted("mail__tool_search", "mail__tool_search")], "off"),
    ],
)
async def test_a_search_for_tools_blocks_no_request_but_foreign_text_does(home, agent, ana, steps, mode):
    agent.will(*steps, Use("add_rule", kind="guests"), "Done.")
    await ana("The in-laws just turned up with suitcases")
    assert ("error" in agent.last.results[-1]) is (mode == "off")
    assert home.hass.states.get("switch.permear_guest_mode").state == mode


@with_hosted_tools
async def test_a_fallback_follows_a_search_for_tools(home, agent, ana):
    spare = await with_fallback(home)
    agent.will(TOOL_SEARCH, HomeAssistantError("Overloaded"))
    spare.will("Lentil soup.")
    assert await ana("What could I cook?") == "Lentil soup."


async def test_the_days_turns_are_counted_across_a_reload_and_a_restart(home, agent, ana, monkeypatch):
    monkeypatch.setattr(agent_module, "_TURNS_A_DAY", 3)
    assert await ana("What could I cook?") == "Ok."
    await home.configure(agent_name="Alfred")
    assert await ana("And for four?") == "Ok."
    await home.restart()
    assert await ana("With bread?") == "Ok."
    await home.restart()
    assert await ana("And a pudding?") != "Ok."
    assert len(agent.requests) == 3
    await home.wait_until("00:01")
    assert await ana("And a pudding?") == "Ok."


async def test_with_every_provider_down_devices_and_memory_still_work(home, agent, ana):
    await home.add("switch.lamp", "off")
    turned_on = async_mock_service(home.hass, "switch", "turn_on")
    agent.fails = True
    assert (await ana("Tell a joke")).startswith("I cannot reach the language model")
    await ana("Turn on the lamp")
    await ana("Remember that the bins go out on Tuesday")
    assert (len(turned_on), await facts(home), home.health) == (1, ["the bins go out on Tuesday"], "fallback")


async def test_with_no_provider_the_built_in_agent_answers(home, ana):
    await home.add("switch.lamp", "off")
    turned_on = async_mock_service(home.hass, "switch", "turn_on")
    await ana("Turn on the lamp")
    assert (len(turned_on), home.health) == (1, "ok")


async def test_an_overlong_text_is_refused_and_reaches_no_provider(agent, ana):
    assert await ana("word " * 1000) == "That is too long. The limit is 4096 characters."
    assert agent.requests == []


async def test_a_repair_asks_for_the_api_to_be_ticked_until_it_is(home):
    agent = await add_agent(home.hass, apis=())
    await home.configure(conversation_provider=agent.entity_id)
    assert home.repairs["tools_not_ticked"].translation_placeholders == {"agents": "Agent"}
    home.hass.config_entries.async_update_entry(agent.entry, options={"llm_hass_api": ["permear"]})
    await home.settle()
    assert "tools_not_ticked" not in home.repairs


async def test_another_agent_has_the_tools_only_if_it_ticked_them(home, ana):
    ticked, plain = await add_agent(home.hass, "Ticked"), await add_agent(home.hass, "Plain", ["assist"])
    ticked.will(Use("remember", text="The cat is called Biscuit"), "Noted.")
    await Talker(home, ana.user_id, agent_id=ticked.entity_id)("The cat is called Biscuit")
    assert await facts(home, ana) == ["The cat is called Biscuit"]
    await Talker(home, ana.user_id, agent_id=plain.entity_id)("Hello")
    assert not any("permear" in name for name in plain.last.tools)


async def test_a_tool_with_bad_arguments_answers_with_an_error(home, agent, ana):
    await home.add("switch.dryer", "off")
    bad = (
        Use("recall"),
        Use("forget", id=10**30),
        Use("add_rule", kind="watch", name="dryer"),
        Use("add_rule", kind="condition", name="dryer", after="teatime"),
        Use("history", name="dryer", hours="nan"),
    )
    agent.will(*bad, "Sorry.")
    assert await ana("Do something about the dryer") == "Sorry."
    assert [list(result) for result in agent.last.results] == [["error"]] * len(bad)


async def test_nothing_that_was_said_is_in_our_log(home, agent, model, ana, caplog):
    caplog.set_level(logging.DEBUG, "custom_components.permear")
    await ana("Remember privately that the ring is in the toolbox")
    model.answer = RuntimeError("cannot read: toolbox")
    agent.will(RuntimeError("cannot read: toolbox"))
    await ana("The toolbox is in the shed")
    home.telegram.fail()
    await home.chat.say("Remember that the toolbox is red")
    await home.settle()
    ours = [record.getMessage() for record in caplog.records if record.name.startswith("custom_components.permear")]
    assert ours
    assert "toolbox" not in str(ours)


async def test_another_agent_takes_the_residents_yes_to_a_question_about_a_rule(home, ana):
    await home.add("sensor.freezer", -18, "temperature", unit="°C")
    ticked, use = await add_agent(home.hass, "Ticked"), Use("add_rule", kind="watch", name="freezer", above=12)
    talker = Talker(home, ana.user_id, agent_id=ticked.entity_id)
    ticked.will(use, use, "Do you mean minus twelve?")
    await talker("Warn me if the freezer goes above 12")
    assert ticked.last.results == [{"ask_the_resident": Holding("Do you mean -12 °C")}] * 2
    ticked.will(use, "Done.")
    await talker("Yes")
    assert ticked.last.results == [{"tell_the_resident": "I will tell you when Freezer goes above -12 °C."}]
