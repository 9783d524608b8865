"""A correction replaces, in whatever words it comes, and what is only alike stays."""

import pytest

from custom_components.permear.core.fact import Category
from tests.home import Holding
from tests.scripted_agent import Use, add_satellite

from .verbs import edit, facts, is_on_disk, sleep

KEY, BINS, BED = "the spare key is under the flowerpot", "the bins go out on Tuesday", "I usually go to bed at 11pm"


@pytest.mark.parametrize(
    ("language", "old", "said", "new"),
    [
        ("en", KEY, "Remember the spare key is in the garage drawer", "the spare key is in the garage drawer"),
        ("en", BINS, "No, on Thursday", "the bins go out on Thursday"),
        ("en", BINS, "Change Tuesday to Friday", "the bins go out on Friday"),
        ("en", BED, "These days I turn in at 10:30pm", "These days I turn in at 10:30pm"),
        ("en", "the plumber comes tomorrow", "Sorry, Thursday", "the plumber comes on 5 February 2026"),
        ("en", "the pump runs for six hours", "That should be eight hours", "the pump runs for eight hours"),
        ("en", "the roofer comes on Tuesday next week", "Sorry, Thursday", "the roofer comes on 12 February 2026"),
        ("de", "der Müll kommt am Dienstag", "Nee, am Donnerstag", "der Müll kommt am Donnerstag"),
        ("pt-BR", "a faxineira vem na terça", "Na verdade mudou pra quinta", "a faxineira vem na quinta"),
    ],
)
async def test_it_replaces_for_the_same_people_and_is_undone(home, ana, language, old, said, new):
    home.hass.config.language = language
    await ana(f"Remember for everyone that {old}")
    [stored] = await facts(home)
    await home.restart()
    assert await ana(said) == Holding(stored)
    assert await facts(home) == await facts(home, ana) == [new]
    await ana("Undo")
    assert await facts(home) == [stored]


async def test_both_can_be_kept_after_all_and_sleep_leaves_them(home, ana):
    await ana(f"Remember that {BINS}")
    assert await ana("Remember that the bins go out on Friday") == Holding("Say “both” if both hold.")
    assert await ana("Both") == "I will keep both."
    await sleep(home)
    assert sorted(await facts(home)) == ["the bins go out on Friday", BINS]


@pytest.mark.parametrize(("answer", "left"), [("Yes", 1), ("No", 2)])
async def test_a_doubt_is_asked_about_once_the_new_fact_is_safe(home, ana, answer, left):
    await ana("Remember that Tom has football on Tuesdays")
    assert await ana("Remember that Tom has football on Fridays") == Holding("Does it replace “Tom has football on Tue")
    assert len(await facts(home, ana)) == 2
    await ana(answer)
    assert len(await facts(home, ana)) == left
    assert "Tom has football on Fridays" in await facts(home, ana)


async def test_one_residents_habit_does_not_replace_anothers(home, ana, ben):
    await ana(f"Remember for everyone that {BED}")
    await ben("Remember for everyone that I go to bed at 10pm now")
    assert len(await facts(home)) == 2


async def test_a_private_correction_leaves_the_households_fact_and_says_so(home, ana, ben):
    await ben(f"Remember that {KEY}")
    assert await ana("Remember privately that the spare key is in my coat") == Holding(f"still has “{KEY}”")
    assert await facts(home) == [KEY]
    assert await ana("Share") == Holding(f"It replaces “{KEY}”")
    assert await facts(home, ana) == ["the spare key is in my coat"]


async def test_words_about_a_device_correct_no_fact(home, agent, ana):
    await home.add("climate.thermostat", "heat")
    await ana("Remember that the thermostat is at 19 degrees")
    await ana("Change the thermostat to 21 degrees")
    await ana("No, make it 22")
    assert len(agent.requests) == 2
    assert await facts(home, ana) == ["the thermostat is at 19 degrees"]


async def test_an_offered_statement_can_be_put_right_before_it_is_kept(home, ana):
    await ana("The ladder is in the shed")
    assert await ana("Sorry, in the garage") == "Shall I remember “The ladder is in the garage”?"
    await ana("Yes")
    assert await facts(home) == ["The ladder is in the garage"]


@pytest.mark.parametrize(
    ("said", "left"), [("I hit the sack at 10:30pm", 1), ("I feed the cat at 7am", 2), ("I like jazz", 2)]
)
async def test_a_tool_replaces_only_what_the_residents_words_could_be_about(home, agent, ana, said, left):
    await ana(f"Remember that {BED}")
    agent.will(Use("remember", text=said, replaces=1), "Noted.")
    await ana(said)
    assert len(await facts(home, ana)) == left
    assert said in await facts(home, ana)


async def test_sleep_asks_the_model_about_what_code_cannot_tell(home, model, ana):
    for fact in ("our car is a Volvo", "our car is a Skoda", "Tom is allergic to nuts", "Tom is allergic to milk"):
        await ana(f"Remember for everyone that {fact}")
    for fact in ("my bike is a Trek", "my bike is a Giant"):
        await ana(f"Remember privately that {fact}")
    model.answer = lambda call: {"verdicts": [{"id": pair["id"], "both_hold": False} for pair in call.data["pairs"]]}
    await home.restart()
    await sleep(home)
    await sleep(home)
    assert [call.data["pairs"] for call in model.calls] == [
        [{"id": 0, "earlier": "our car is a Volvo", "later": "our car is a Skoda"}]
    ]
    assert "our car is a Volvo" not in await facts(home, ana)
    assert not home.messages
    assert await ana("Is everything ok?") == Holding("to replace “our car is a Volvo”")
    await ana("Undo")
    assert len(await facts(home)) == 4


async def test_sleep_finds_a_contradiction_that_an_edit_left_with_no_model(home):
    for text in (BINS, "the bins are green"):
        await home.call("remember", text=text)
    await edit(home, "the bins are green", "the bins go out on Friday")
    await sleep(home)
    assert await facts(home) == ["the bins go out on Friday"]


async def test_undo_goes_back_one_version_and_anothers_fact_outlasts_any_number(home, ana, ben):
    await ana(f"Remember that {BINS}")
    for said in ("The bins go out on Thursday now", "No, on Friday", "Undo", "Forget that the bins go out on Thursday"):
        await ben(said)
    assert await facts(home) == [BINS]


async def test_what_was_kept_after_all_can_be_forgotten_whole(home, ana):
    for said in (f"Remember that {BINS}", "Remember that the bins go out on Friday", "Both", f"Forget that {BINS}"):
        await ana(said)
    assert not await is_on_disk(home, "Tuesday")


@pytest.mark.parametrize(
    ("old", "said"),
    [
        ("the cleaner comes on Monday", "Actually the cleaner comes on Friday now, as I am in rehab"),
        ("the garage door opens with the remote", "Actually the garage door opens with my PIN 4711 now"),
        (KEY, "Actually the spare key is with my lover Marco"),
    ],
)
async def test_a_correction_shares_no_confidence(home, ana, old, said):
    await ana(f"Remember for everyone that {old}")
    await ana(said)
    assert await facts(home) == [old]


async def test_news_of_a_door_does_not_bring_up_its_code(home):
    await home.call("remember", text="the shed door code is 4711")
    for said in ("The shed door is green now", "Remember that the shed door is broken now"):
        assert "4711" not in await add_satellite(home)(said)


async def test_a_corrected_password_reaches_no_model(home, agent, ana):
    await ana("Remember for everyone that the wifi password is sunflower")
    await ana("No, it's daffodil")
    await ana("What is two and two?")
    assert await facts(home) == ["the wifi password is daffodil"]
    assert "daffodil" not in agent.last.everything


@pytest.mark.parametrize(
    "text",
    [
        "visitors have to wait",
        "the wifi works better",
        "wait times at the clinic are long",
        "wrong numbers call us a lot",
        "there's a fire extinguisher in the kitchen",
        "der Bus am Rathaus hält",
        "do not open the kiln until it is under 100 degrees",
        "the carer calls Denise if there is no answer by 9 am",
    ],
)
async def test_a_word_that_could_mark_a_correction_stays_in_a_fact(home, ana, text):
    await ana(f"Remember that {text}")
    assert await facts(home, ana) == [text]


@pytest.mark.parametrize(
    ("old", "said"),
    [
        ("I buy bread at the market", "Actually, remember that I buy fish at the harbour"),
        ("a Ana tem alergia a camarão", "Ah, e lembre que a Ana tem alergia a amendoim"),
        ("I owe Tom 20 pounds", "Actually, also remember that Tom owes me 35 pounds"),
        ("the router is in the study", "Actually, remember that the router manual is in the sideboard"),
        ("I like the lights at 30 % for films", "Now remember that I like the lights at 80 % for reading"),
        ("wir 2022 in Italien waren", "Merk dir, dass wir 2024 in Italien waren"),
    ],
)
async def test_a_like_fact_is_kept_beside_the_last(home, ana, old, said):
    await ana(f"Remember that {old}")
    await ana(said)
    await sleep(home)
    assert len(await facts(home, ana)) == 2


async def test_a_cue_in_a_sentence_of_its_own_counts(home, ana):
    await ana("Remember that the teacher is Mrs Brown")
    await ana("I got that wrong. Remember that the teacher is Mrs Dawson")
    assert await facts(home, ana) == ["the teacher is Mrs Dawson"]


async def test_a_plan_for_one_day_leaves_the_routine(home, ana):
    await ana(f"Remember that {BINS}")
    await ana("Remember that the bins go out the day after tomorrow")
    await home.live(days=4)
    assert await ana("What do you know about the bins?") == Holding(BINS)


async def test_a_plan_picked_up_in_passing_takes_no_routine_along_when_it_goes(home, agent, model, ana):
    await ana("The bins go out on Thursday")
    await ana("The bins go out tomorrow")
    await home.live(days=11)
    assert await facts(home, ana) == ["The bins go out on Thursday"]


async def test_a_routine_does_not_become_a_plan(home, ana):
    await ana("Remember that the bins go out tomorrow")
    assert await ana("Remember that the bins go out on Thursday") == Holding("Does it replace")
    await ana("Yes")
    await home.live(days=5)
    assert await ana("What do you know about the bins?") == Holding("the bins go out on Thursday")


async def test_both_still_hold_after_one_gets_another_category(home, ana):
    for said in (f"Remember that {BINS}", "Remember that the bins go out on Friday", "Both"):
        await ana(said)
    await edit(home, "the bins go out on Friday", category=Category.PATTERN)
    await sleep(home)
    assert len(await facts(home)) == 2


async def test_second_thoughts_that_say_what_holds_forget_nothing(home, ana):
    await ana("Remember that I prefer the aisle seat")
    await ana("On second thoughts, I prefer the window seat")
    assert await facts(home, ana) == ["I prefer the window seat"]
    await ana("Undo")
    assert await facts(home, ana) == ["I prefer the aisle seat"]


async def test_a_correction_reaches_back_past_thanks(home, ana):
    for said in (f"Remember that {BINS}", "Thanks", "No, on Thursday"):
        await ana(said)
    assert await facts(home) == ["the bins go out on Thursday"]
