"""Questions that a fact answers, and statements that put one right, with no model."""

import pytest

from tests.home import Holding
from tests.scripted_agent import add_satellite

FACTS = (
    "the stopcock is under the stairs",
    "the spare key is with the neighbour",
    "the boiler was serviced in March",
    "bin day is Tuesday",
)


@pytest.fixture
async def home(home, hass):
    for fact in FACTS:
        await home.call("remember", text=fact)
    return home


async def facts(home):
    return sorted(fact["text"] for fact in (await home.call("export"))["facts"])


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("Where is the stopcock?", 0),
        ("remind me where the stopcock is", 0),
        ("Who's got the spare key?", 1),
        ("When was the boiler serviced?", 2),
        ("whens bin day", 3),
    ],
)
async def test_a_fact_that_clearly_answers_is_quoted_alone(home, question, fact):
    assert await home.say(question) == f"I was told on 2 February 2026: “{FACTS[fact]}”."


@pytest.mark.parametrize(
    "question", ["Where is the spare tyre?", "Where is the boiler?", "What is the boiler's serial number?"]
)
async def test_a_shared_word_is_no_answer(home, question):
    assert await home.say(question) == Holding("I do not know that")


async def test_a_private_fact_answers_only_its_owner(home, ana, ben):
    await ana("Remember privately that the ring is in the toolbox")
    assert await ana("Where is the ring?") == Holding("toolbox")
    assert (
        await ana("What do you remember about me?")
        == "This is what I know:\n• the ring is in the toolbox (private, 2 February 2026)"
    )
    for other in (ben, add_satellite(home)):
        assert "toolbox" not in await other("Where is the ring?") + await other("What do you remember about me?")


async def test_a_question_is_answered_here_when_the_provider_is_down(home, agent, ana):
    agent.will(RuntimeError("down"))
    assert await ana("Where is the stopcock?") == Holding("under the stairs")


@pytest.mark.parametrize(
    "text", ["Actually, bin day is Thursday", "bin day is Thursday now", "No, bin day is Thursday, not Tuesday"]
)
async def test_a_correction_replaces_and_is_undone(home, text):
    assert await home.say(text) == Holding("It replaces “bin day is Tuesday”")
    assert [fact for fact in await facts(home) if "bin" in fact] == [Holding("Thursday")]
    await home.say("Undo")
    assert await facts(home) == sorted(FACTS)


async def test_another_sort_of_statement_replaces_nothing_unasked(home):
    assert await home.say("Actually, the boiler is noisy") == Holding("Shall I replace that")
    await home.say("No")
    assert await facts(home) == sorted(FACTS)


async def test_a_bare_statement_is_kept_only_on_a_yes(home):
    assert await home.say("The ladder is in the shed") == Holding("Shall I remember that?")
    assert await facts(home) == sorted(FACTS)
    await home.say("Yes")
    assert await home.say("Where is the ladder?") == Holding("in the shed")


async def test_nothing_is_called_forgotten_that_was_not_known(home):
    assert await home.say("Forget the unicorn") == "I have nothing like that stored."
    await home.say("The unicorn was lovely")
    assert await home.say("Forget the unicorn") == "I had no such fact, but I have erased what was said about it."


async def test_forgetting_with_a_new_value_keeps_that_for_the_same_people(home, ana, ben):
    await ana("Remember privately that the code word is bumblebee")
    answer = await ana("Forget that the code word is bumblebee; it's now honeybee")
    assert answer == Holding("Forgotten. Now it is “the code word is honeybee”. I will remember that, for you alone.")
    assert (
        await ana("What is the code word?")
        == "You told me on 2 February 2026, in private: “the code word is honeybee”."
    )
    assert "honeybee" not in await ben("What is the code word?")


async def test_both_of_two_facts_are_forgotten(home):
    await home.call("remember", text="the spare key is made of brass")
    assert await home.say("Forget the spare key") == Holding("Which of these")
    assert await home.say("Both") == "Forgotten."
    assert len(await facts(home)) == len(FACTS) - 1


async def test_a_fact_about_someone_or_something_else_is_no_answer(home, ana, ben):
    await ben("Remember for everyone that Ben is allergic to nuts")
    await ben("Remember for everyone that my birthday is on 3 May")
    for question in (
        "What am I allergic to?",
        "Is Ana allergic to nuts?",
        "When is my birthday?",
        "Where is the gas stopcock?",
    ):
        assert "2 February" not in await ana(question), question
    assert await ben("When is my birthday?") == Holding("3 May")
    assert await ana("What is Ben allergic to?") == Holding("nuts")


async def test_a_second_fact_that_is_confided_leaves_the_first_shared(home, ana):
    await ana("Anota para todos que o registro fica na escada")
    await ana("Guarda só pra mim que minha senha é 4711")
    assert "o registro fica na escada" in await facts(home)
    assert await ana("Qual é a minha senha?") == Holding("4711")
