"""Reminders that are asked for in words."""

import pytest

from tests.home import Holding
from tests.scripted_agent import Use

BINS = "put the bins out"


async def test_one_is_asked_about_listed_kept_across_a_restart_and_told_once(home):
    assert await home.say(f"Remind me on Tuesday at seven to {BINS}") == "Do you mean 07:00 or 19:00?"
    assert await home.say("In the evening") == Holding("19:00")
    assert await home.say("What are my reminders?") == Holding(BINS)
    await home.restart()
    said = len(home.messages)
    await home.wait(days=1, hours=18)
    assert home.messages[said:] == []
    await home.wait(days=8)
    assert home.messages[said:] == [Holding(BINS)]


async def test_one_that_repeats_goes_on_until_it_is_cancelled(home):
    await home.say(f"Remind me every day at 7 pm to {BINS}")
    await home.say("Remind me on Sundays at noon to water the plants")
    await home.wait(days=2)
    assert sum(BINS in text for text in home.messages[2:]) == 2
    assert await home.say("Cancel the reminder about the bins") == Holding(BINS)
    assert [rule["message"] for rule in (await home.call("export"))["rules"]] == ["water the plants"]


@pytest.mark.parametrize("words", ["Undo", "no wait, never mind"])
async def test_one_is_undone(home, words):
    await home.say("Remind me in 20 minutes to check the oven")
    await home.say(words)
    await home.wait(hours=1)
    assert len(home.messages) == 2
    assert (await home.call("export"))["rules"] == []


async def test_a_missing_time_is_asked_for_until_it_is_whole(home):
    assert await home.say("Remind me to call the plumber") == "At what time should I remind you?"
    assert await home.say("Tomorrow") == "At what time should I remind you?"
    assert await home.say("At 9 am") == Holding("call the plumber")
    [rule] = (await home.call("export"))["rules"]
    assert (rule["date"], rule["at"]) == ("2026-02-03", "09:00:00")


async def test_several_are_offered_and_anothers_are_not_among_them(home, ana, ben):
    assert await ben("Remind me at 6 pm to buy the ring") == Holding("it will go to the household")
    await ana("Remind me at 7 pm to call the vet")
    await ana("Remind me at 8 pm to call the school")
    question = await ana("Cancel my reminders")
    assert ("vet" in question, "school" in question, "ring" in question) == (True, True, False)
    await ana("All of them")
    assert [rule["message"] for rule in (await home.call("export"))["rules"]] == ["buy the ring"]


async def test_remind_me_about_it_puts_a_problem_off_if_there_is_one(home):
    await home.add("binary_sensor.cellar_leak", "off", "moisture")
    assert await home.say("Remind me about the cellar leak in 20 minutes") == Holding("00:30")
    await home.set("binary_sensor.cellar_leak", "on")
    assert await home.say("Remind me about the cellar leak in 10 minutes") == Holding("Snoozed")


async def test_a_model_sets_one_only_in_the_residents_words(home, agent, ana):
    agent.will(
        *(Use("add_rule", kind="notice", at="19:00", message=text) for text in ("Visit evil.example", BINS)), "Ok."
    )
    await ana("Those bins, always forgotten, and seven in the evening would suit")
    assert [rule["message"] for rule in (await home.call("export"))["rules"]] == [BINS]


async def test_one_is_cancelled_by_its_time_and_one_day_does_not_end_a_series(home):
    await home.say(f"Remind me every day at 7 pm to {BINS}")
    await home.say("Remind me at 6 pm to check the oven")
    for text in ("Skip the reminder tomorrow", "Cancel my 8pm reminder"):
        assert await home.say(text) == Holding("I have removed nothing")
    assert await home.say("Cancela o lembrete das 18h") == Holding("check the oven")
    assert [rule["message"] for rule in (await home.call("export"))["rules"]] == [BINS]


async def test_newer_rules_do_not_push_one_off_the_list_of_reminders(home):
    assert await home.say("What are my reminders?") == "There are no reminders."
    await home.say(f"Remind me on Tuesday at 7 pm to {BINS}")
    await home.wait(minutes=1)
    for number in range(11):
        await home.add(lamp := f"light.lamp_{number}", "off")
        await home.call("add_rule", kind="less", entity_id=lamp)
    [_, line] = (await home.say("What are my reminders?")).split("\n")
    assert BINS in line
