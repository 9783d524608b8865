"""An explanation of an alert offers an exception."""

import pytest

from tests.app.cycles.verbs import COMINGS, DOOR, enter_at_night, settle_in
from tests.home import Holding

SON = "That's my son, he comes in late this month"


async def is_told(home, at):
    """Open the door at that time, on a night of its own."""
    before = len(home.messages)
    await home.live(days=1, routine=COMINGS)
    await home.wait_until(at)
    await home.set(DOOR, "on")
    await home.wait(seconds=20)
    await home.set(DOOR, "off")
    return any("Front door opened" in text for text in home.messages[before:])


@pytest.fixture(autouse=True)
async def alerted(home):
    await settle_in(home)
    await home.chat_as_admin()
    await enter_at_night(home)


@pytest.mark.parametrize(
    ("language", "said", "yes"),
    [
        ("en", SON, "Yes"),
        ("de", "Das ist mein Sohn, er kommt diesen Monat spät heim", "Ja"),
        ("pt-BR", "É meu filho, ele chega tarde este mês", "Sim"),
    ],
)
async def test_it_is_taken_on_a_yes_for_that_door_those_hours_and_that_month(home, language, said, yes):
    home.hass.config.language = language
    await home.wait_until("07:30")
    assert await home.say(said) == Holding("01:00")
    assert (await home.call("export"))["rules"] == []
    await home.say(yes)
    [rule] = (await home.call("export"))["rules"]
    assert rule == {
        "kind": "mute",
        "entity_id": DOOR,
        "finding": "odd_hour",
        "after": "01:00:00",
        "before": "05:00:00",
        "until": "2026-02-28T23:00:00+00:00",
    }


async def test_the_door_is_quiet_in_those_hours_and_is_told_again_when_they_are_over(home):
    await home.say("That's my son, he works late this week")
    await home.say("Yes")
    await home.restart()
    assert not await is_told(home, "02:10")
    await home.live(days=7, routine=COMINGS)
    assert await is_told(home, "04:10")


async def test_another_hour_of_the_night_is_still_told(home):
    await home.say(SON)
    await home.say("Yes")
    assert await is_told(home, "00:20")


async def test_a_no_changes_nothing(home):
    await home.say(SON)
    await home.say("No")
    assert await is_told(home, "02:10")


async def test_a_bare_yes_answers_the_question_and_a_month_is_offered(home):
    assert await home.say("Yes") == Holding("I will make an exception between 01:00 and 05:00 until")


@pytest.mark.parametrize(
    "said",
    [
        "No",
        "That wasn't me",
        "No idea who that was",
        "It was me, I forgot my keys",
        "Turn on the hall light, it's dark",
    ],
)
async def test_nothing_is_offered_for_unease_a_one_off_or_another_matter(home, said):
    assert "exception" not in await home.say(said)
    await home.say("Yes")
    assert (await home.call("export"))["rules"] == []


async def test_only_an_admin_can_quieten_a_way_in(home, ben):
    assert await ben(SON) == Holding("only an admin can quieten it")
    await ben("Yes")
    assert (await home.call("export"))["rules"] == []


@pytest.mark.parametrize(
    ("said", "at"),
    [
        ("The weather is fine today", "03:05"),
        ("It's okay to water the plants on Friday", "03:05"),
        ("It's my turn to cook tonight", "13:30"),
        ("It's my birthday tomorrow", "13:30"),
    ],
)
async def test_small_talk_explains_nothing(home, said, at):
    await home.wait_until(at)
    answer = await home.say(said)
    assert "exception" not in answer
    assert "Thank you" not in answer


@pytest.mark.parametrize(
    "said", ["That was the cleaner, she starts early on Tuesdays", "That's just me, I work nights"]
)
async def test_saying_who_it_was_counts_hours_later(home, said):
    await home.wait_until("13:30")
    assert await home.say(said) == Holding("I will make an exception")


async def test_a_denial_that_says_who_is_away_sets_no_mode(home):
    await home.say("It wasn't my son, he is away this month")
    assert (await home.call("export"))["rules"] == []
