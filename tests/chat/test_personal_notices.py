"""A reminder that has been sent stays its owner's."""

import pytest

from tests.scripted_agent import Talker, Use, add_satellite

SECRET = "buy the engagement ring"
QUESTIONS = ("What happened today?", "What happened while I was out?", "Is everything ok?", "List the rules", "Why?")


@pytest.fixture(params=["said", "action"])
async def remind(request, home, ana):
    async def remind():
        if request.param == "said":
            await ana(f"Remind me every day at 9 am to {SECRET}")
        else:
            await home.call("add_rule", kind="notice", message=SECRET, at="09:00", context=ana.context)
        await home.wait_until("09:01")
        assert SECRET in home.messages[-1]
        assert SECRET in await ana("What happened today?")

    return remind


async def test_nobody_else_is_told_it(home, ana, ben, remind):
    await remind()
    for other in (ben, Talker(home), add_satellite(home)):
        for question in QUESTIONS:
            assert SECRET not in await other(question), question


async def test_no_model_is_shown_it(home, agent, ana, ben, remind):
    await remind()
    for talker in (ben, add_satellite(home), ana):
        for question in QUESTIONS:
            if (talker, question) != (ana, "List the rules"):
                await talker(question)
        agent.will(Use("what_happened"), Use("list_problems"), Use("list_rules"), "So it is.")
        assert await talker("Be so kind and look that up for me?") == "So it is."
        assert len(agent.last.results) == 3
        assert SECRET not in agent.last.everything


async def test_no_model_is_shown_it_after_its_owner_has_listed_the_rules(home, agent, ana, remind):
    await remind()
    assert SECRET in await ana("List the rules")
    await ana("Write me a poem")
    assert SECRET not in agent.last.everything


@pytest.mark.parametrize("turns", [["Undo"], ["Cancel my reminder", "Both"], ["Cancel my reminder", "The first"]])
async def test_no_model_is_shown_it_after_it_was_taken_back(home, agent, ana, turns):
    await ana(f"Remind me on Friday at 9 am to {SECRET}")
    await ana(f"Remind me tomorrow at 9 am to {SECRET}")
    assert SECRET in [await ana(said) for said in turns][-1]
    await ana("Write me a poem")
    assert SECRET not in agent.last.everything


async def test_a_model_removes_it_only_if_asked_and_is_not_shown_it(home, agent, ana):
    await ana(f"Remind me tomorrow at 9 am to {SECRET}")
    agent.will(Use("remove_rule", kind="notice"), Use("remove_rule", kind="notice", name="ring"), "A poem.")
    await ana("Write me a poem")
    assert len(home.coordinator.engine.state.rules) == 1
    agent.will(Use("remove_rule", kind="notice", name="ring"), "Done.")
    await ana("The ring business has sorted itself")
    assert not home.coordinator.engine.state.rules
    assert SECRET not in agent.last.everything
