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
