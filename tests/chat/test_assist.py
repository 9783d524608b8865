"""Say it once, and both the answers and the alerts change: through Assist's pipeline, with an agent that has tools."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from tests.core.detectors.verbs import pulse, told
from tests.home import Holding, reads
from tests.scripted_agent import Talker, Use, add_agent, add_satellite

JOINS_ASSIST = (MAJOR_VERSION, MINOR_VERSION) >= (2026, 10)
NOX, ROOM = "sensor.nox", "sensor.living_room_temperature"


@pytest.fixture(params=[("assist", "permear"), ("assist",)][: 1 + JOINS_ASSIST], ids="+".join)
async def agent(home, request):
    agent = await add_agent(home.hass, apis=request.param)
    await home.configure(conversation_provider=agent.entity_id)
    return agent


async def test_a_baseline_outlasts_a_restart_and_changes_both_answers_and_alerts(home, agent, ana):
    await home.add(NOX, 20, "nitrogen_dioxide", name="NOx", unit="ppm")
    await home.live(days=6, routine=reads(NOX, 15, 25, hours_apart=6))
    assert await ana("100 is normal for the NOx sensor, remember that.") == (
        "I will remember that, for the whole household. Say “private” to keep it to yourself. "
        "I will take around 100 ppm as normal for NOx, and still report readings far from that."
    )
    await home.restart()
    await home.wait_until("09:00")
    agent.will(Use("recall", query="air quality"), "It is as it should be.")
    await ana("How is the air quality?")
    assert "Ana) 100 is normal for the NOx sensor" in agent.last.prompt
    assert agent.last.results == [{"facts": [Holding("100 is normal for the NOx sensor")]}]
    await home.set(NOX, 98)
    await home.wait(hours=5)
    assert told(home) == []
    await home.set(NOX, 400)
    await home.wait(hours=3)
    assert told(home) == [Holding("400 ppm")]


async def test_a_question_about_the_usual_gives_the_agent_the_range_and_the_history(recorder_mock, home, agent, ana):
    await home.add(ROOM, 19, "temperature", unit="°C", area="Living room")
    await home.add("sensor.living_room_humidity", 50, "humidity", unit="%", area="Living room")
    await home.live(days=5, routine=reads(ROOM, 18, 22, hours_apart=4))
    await home.wait(hours=13)
    await home.set(ROOM, 21.7)
    await home.wait(minutes=1)
    await async_wait_recording_done(home.hass)
    name = "living room temperature"
    agent.will(Use("usual", name=name, value=30), Use("history", name=name, hours=2), "A little.")
    assert await ana("Is 25 degrees unusual for the living room?") == "A little."
    assert "It usually stays between 18 and 22 °C. At this hour it is usually " in agent.last.prompt
    assert "Sat 2026-02-07 13:10: 21.7" in agent.last.prompt
    usual, history = agent.last.results
    assert usual["usual"].startswith("30 °C is unusual.")
    assert history["history_in_local_time"][-1] == "Sat 2026-02-07 13:10: 21.7"


async def test_a_long_history_is_summed_up_in_a_few_lines(recorder_mock, home, agent, ana):
    await home.add(ROOM, 20, "temperature", unit="°C")
    for step in range(1, 61):
        home.freezer.tick(20 * 60)
        await home.set(ROOM, 20 + step % 3)
    await home.wait(minutes=1)
    await async_wait_recording_done(home.hass)
    agent.will(Use("history", name="living room temperature"), "Steady.")
    await ana("How warm has it been?")
    lines = agent.last.results[0]["history_in_local_time"]
    assert len(lines) == 21
    assert lines[1] == "Mon 2026-02-02 01:10: 20 to 22, mean 21"


async def test_a_rule_holds_from_that_second_and_can_be_undone(home, agent, ana):
    await home.add("switch.dryer", "off")
    await home.wait_until("09:10")
    await home.set("switch.dryer", "on")
    quiet = "I will keep quiet about Dryer, unless something really unusual happens."
    assert await ana("Stop telling me about the dryer") == quiet
    assert await ana("What are my rules?") == f"These rules are in force:\n• {quiet}"
    assert await ana("Undo that") == "I will tell you about Dryer as before."
    assert await ana("What are my rules?") == "There are no rules in force."
    assert agent.requests == []


async def test_a_watch_that_the_agent_makes_alerts_as_soon_as_it_is_met(home, agent, ana):
    await home.add("sensor.freezer", -18, "temperature", unit="°C")
    agent.will(Use("add_rule", kind="watch", name="freezer", above=10.4, unit="°F", below=None, after=""), "I will.")
    await ana("It would be bad if the freezer got warmer than 10.4 Fahrenheit, keep an eye on it")
    assert agent.last.results == [{"tell_the_resident": "I will tell you when Freezer goes above -12 °C."}]
    await home.set("sensor.freezer", -11)
    assert home.messages == [Holding("-11 °C")]
    agent.will(Use("list_rules"), Use("remove_rule", name="freezer"), "Done.")
    await ana("We have sold that freezer, so its rule can go to the dogs")
    assert agent.last.results == [
        {"rules": ["I will tell you when Freezer goes above -12 °C."]},
        {"tell_the_resident": "I will no longer tell you when Freezer goes above -12 °C."},
    ]


async def test_why_is_answered_from_the_decision_log(home, agent, ana):
    await home.add("cover.garage_door", "closed", "garage")
    await ana("Tell me when the garage door opens")
    await home.wait(minutes=1)
    await ana("Stop telling me about the garage")
    await home.wait_until("09:30")
    await pulse(home, "cover.garage_door", seconds=60, states=("open", "closed"))
    assert home.messages == []
    answer = await ana("Why didn't you tell me about the garage?")
    assert "I noted at 09:30: Garage door" in answer
    assert "You asked to hear less about it." in answer
    agent.will(Use("why", name="garage"), "You asked me not to.")
    await ana("I heard nothing of the garage, how come?")
    assert agent.last.results == [{"explanation": answer}]


async def test_a_private_fact_reaches_its_owner_alone(home, agent, ana, ben):
    assert await ben("Remember privately that the ring is in the toolbox") == Holding("for you alone.")
    [fact] = (await home.call("recall", query="ring", context=ben.context))["facts"]
    for other in (ana, add_satellite(home), add_satellite(home, ben.user_id), Talker(home)):
        other.conversation_id = ben.conversation_id
        agent.will(Use("recall", query="ring"), Use("forget", id=fact["id"]), "No idea.")
        await other("Find the ring and erase it")
        assert "toolbox" not in agent.last.everything
        assert agent.last.results == [{"facts": []}, {"error": "I have nothing like that stored."}]
        for sentence in ("What do you know?", "What do you know about the ring?", "Forget the ring"):
            assert "toolbox" not in await other(sentence)
    for context in (ana.context, None):
        assert await home.call("recall", query="ring toolbox", context=context) == {"facts": []}
    await ben("Where is the ring?")
    assert "the ring is in the toolbox" in agent.last.prompt


async def test_the_answer_streams(agent, ana):
    agent.will(Use("list_rules"), "There is nothing to report.")
    assert await ana("Is there any gossip?") == "There is nothing to report."
    assert ana.streamed == ["There is", " nothing", " to repo", "rt."]


async def test_each_tool_is_offered_once(home, agent, ana):
    await ana("Hello")
    assert sum(name.endswith("permear__recall") for name in agent.last.tools) == 1
    assert "tools_not_ticked" not in home.repairs


async def test_what_is_not_exposed_reaches_no_prompt_and_no_tool_result(home, agent, ana):
    await home.add("sensor.vault_probe", 7, "carbon_monoxide", name="Vault probe", unit="ppm", area="Cellar")
    async_expose_entity(home.hass, "conversation", "sensor.vault_probe", False)
    await home.call("add_rule", kind="watch", entity_id="sensor.vault_probe", above=8)
    await home.set("sensor.vault_probe", 9.137)
    assert home.messages == [Holding("Vault probe")]
    assert "Vault probe" in await ana("Why?")
    agent.will(Use("list_rules"), *(Use(tool, name="vault") for tool in ("history", "usual", "why")), "I cannot see.")
    await ana("Which sensor?")
    assert "a device you cannot see" in agent.last.prompt
    assert "vault" not in agent.last.everything.lower()
    assert "9.1" not in agent.last.everything
