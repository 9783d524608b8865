"""What a data provider picks up in passing, and how the resident comes to see it."""

import pytest

from tests.home import Holding
from tests.scripted_agent import Talker, Use, add_satellite

from .verbs import baselines, facts, is_on_disk, sleep

FILTER, ROOM = "The filter is model AB-7734", "sensor.study"


def proposing(text, **more):
    return {"facts": [{"source": 0, "text": text, "category": "pattern", **more}]}


async def test_it_is_shown_once_in_the_next_reply_and_undone(home, agent, model, ana, ben):
    assert await ana(FILTER) == "Ok."
    await home.restart()
    assert await ben("What is two and two?") == "Ok."
    note = f"By the way, I noted “{FILTER}”, for the whole household. Say “undo” to take that back."
    assert await ana("What is two and two?") == f"Ok.\n\n{note}"
    assert "".join(ana.streamed) == f"Ok.\n\n{note}"
    assert await ana("Undo") == "Forgotten."
    assert await facts(home) == []
    assert await ana("What is three and three?") == "Ok."
    assert "By the way" not in agent.last.everything
    assert not home.messages


async def test_the_note_says_who_can_hear_it_and_that_can_be_changed(home, agent, model, ana):
    await ana("My knee hurts in winter")
    assert await add_satellite(home)("What is two and two?") == "Ok."
    assert await ana("What is two and two?") == Holding("“My knee hurts in winter”, for you alone")
    await ana("Share")
    assert await facts(home) == ["My knee hurts in winter"]


async def test_the_note_waits_while_undo_would_mean_something_else(home, agent, model, ana):
    await ana(FILTER)
    assert "By the way" not in await ana("We have guests")
    assert await ana("What is two and two?") == Holding("By the way")


async def test_a_code_is_not_read_out(home, agent, model, ana):
    await ana("The shed code is 4711")
    answer = await ana("What is two and two?")
    assert "I noted a code" in answer
    assert "4711" not in answer


@pytest.mark.parametrize("is_late", [False, True])
async def test_a_fragment_corrects_the_turn_before_it_however_late_that_is_read(home, agent, model, ana, is_late):
    home.hass.config.language = "pt-BR"
    model.fails = is_late
    await ana("A faxineira vem na terça")
    await ana("Na verdade mudou pra quinta")
    model.fails = False
    await home.restart()
    await sleep(home)
    assert await facts(home, ana) == ["A faxineira vem na quinta"]


@pytest.mark.parametrize("proposed", ["He is allergic to chicken", "Our dog Rex is allergic to chicken"])
async def test_a_pronoun_is_resolved_whether_or_not_the_model_does_it(home, agent, model, ana, proposed):
    await ana("Our dog is called Rex")
    model.say(proposing(proposed))
    await ana("He is allergic to chicken")
    assert model.calls[-1].data["said"] == [{"id": 0, "text": "Our dog Rex is allergic to chicken"}]
    assert (await facts(home, ana))[1].lower() == "our dog rex is allergic to chicken"


async def test_a_model_may_fill_in_what_code_cannot(home, agent, model, ana):
    model.say({"facts": []}, proposing("The glazier charges 40 an hour"))
    await ana("The glazier came round")
    await ana("He charges 40 an hour")
    assert model.calls[-1].data["said"][0]["after"] == ["The glazier came round"]
    assert await facts(home, ana) == ["The glazier charges 40 an hour"]


@pytest.mark.parametrize("said", ["He is allergic to chicken", "No, on Thursday"])
async def test_what_cannot_stand_alone_is_not_stored(home, agent, model, ana, said):
    await ana(said)
    assert model.calls
    assert await facts(home, ana) == []


async def test_tomorrow_is_counted_from_when_it_was_said_and_the_plan_is_dropped_in_time(home, agent, model, ana):
    model.fails = True
    await ana("The plumber comes tomorrow")
    await home.live(days=1)
    model.fails = False
    await home.restart()
    await sleep(home)
    assert await facts(home, ana) == ["The plumber comes on 3 February 2026"]
    await home.live(days=9)
    assert await facts(home, ana) == []


@pytest.mark.parametrize(("said", "left"), [("These days I hit the sack at 10:30pm", 1), (FILTER, 2)])
async def test_a_models_replacement_must_rest_on_the_residents_words(home, agent, model, ana, said, left):
    await ana("I usually go to bed at 11pm")
    await home.wait(hours=1)
    model.say(proposing(said, replaces=1))
    await ana(said)
    assert ("go to bed" in model.prompts[-1]) == (left == 1)
    assert len(await facts(home, ana)) == left


async def test_a_baseline_in_passing_is_a_rule_and_shares_nothing_else(home, agent, model, ana):
    await home.add(ROOM, 27, "temperature", name="Study temperature", unit="°C")
    normal = "The study is at 27 degrees, which is normal for us."
    model.say(proposing(normal))
    await ana(f"My migraine is back. What helps? {normal}")
    assert await baselines(home) == {ROOM: (27, 27)}
    [fact] = (await home.call("export"))["facts"]
    assert "migraine" not in str(fact)
    assert await Talker(home, ana.user_id)("What is two and two?") == Holding("around 27 °C as normal for Study")
    await ana("Undo")
    assert (await baselines(home), await facts(home, ana)) == ({}, [])


async def test_a_baseline_in_a_confidence_makes_no_rule(home, agent, model, ana):
    await home.add(ROOM, 27, "temperature", name="Study temperature", unit="°C")
    model.say(proposing(normal := "27 degrees is normal in the study."))
    await ana(f"What do you think? Don't tell anyone. {normal}")
    assert (await baselines(home), await facts(home)) == ({}, [])


async def test_what_is_undone_is_not_picked_up_again(home, agent, model, ana):
    await ana(FILTER)
    await ana("What is two and two?")
    await ana("Undo")
    await sleep(home)
    assert not await is_on_disk(home, "7734")


@pytest.mark.parametrize("wish", ["Forget that", "Keep that private"])
async def test_a_baseline_in_passing_goes_with_its_turn(home, agent, model, ana, wish):
    await home.add(ROOM, 27, "temperature", name="Study temperature", unit="°C")
    model.say(proposing(normal := "The study is at 27 degrees, which is normal for us."))
    await ana(f"My migraine is back. What helps? {normal}")
    await home.wait(seconds=10)
    await ana(wish)
    assert (await baselines(home), await facts(home)) == ({}, [])


async def test_a_tool_shares_a_baseline_and_not_the_rest_of_the_turn(home, agent, ana):
    await home.add(ROOM, 27, "temperature", name="Study temperature", unit="°C")
    agent.will(Use("remember", text=(normal := "The study is at 27 degrees, which is normal for us.")), "Noted.")
    await ana(f"My migraine is back. What helps? {normal}")
    assert await baselines(home) == {ROOM: (27, 27)}
    assert "migraine" not in str(await home.call("export"))


async def test_a_model_cannot_make_a_rule_by_leaving_words_out(home, agent, model, ana):
    await home.add(ROOM, 35, "temperature", name="Study temperature", unit="°C")
    model.say(proposing("35 degrees is normal in the study"))
    await ana("What do you think? The landlord claims 35 degrees is normal in the study")
    assert await baselines(home) == {}
