"""Answering a problem in words, in Assist and in Telegram, and what the others then see."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION

from tests.home import Holding, opens
from tests.scripted_agent import Talker, Use, add_agent, add_resident, add_satellite
from tests.telegram_server import CHAT, OTHER_CHAT, add_bot

from .verbs import facts, sleep

LEAK, FRIDGE, GATE = "binary_sensor.boiler", "binary_sensor.fridge_door", "binary_sensor.gate"
replies = pytest.mark.skipif((MAJOR_VERSION, MINOR_VERSION) < (2026, 10), reason="the event names no replied message")


@pytest.fixture
async def home(bare_home):
    """Ana and Ben each have a chat, and Ana's is the household's too. It is noon."""
    home = bare_home
    await add_bot(home.hass, home.telegram, chats=(CHAT, OTHER_CHAT))
    home.ana, home.ben = await add_resident(home, "Ana", admin=True), await add_resident(home, "Ben")
    users = [{"user_id": CHAT, "person": "person.ana"}, {"user_id": OTHER_CHAT, "person": "person.ben"}]
    await home.install(telegram_chat=str(CHAT), telegram_users=users)
    home.bens = home.telegram.chat(OTHER_CHAT)
    for entity_id, device_class in ((LEAK, "moisture"), (FRIDGE, "door"), (GATE, "door")):
        await home.add(entity_id, "off", device_class)
    await home.wait_until("12:00")
    return home


async def ben_writes(home, text, **how):
    await home.bens.say(text, **how)
    await home.settle()
    return home.bens.texts[-1]


async def open_gate(home, teacher, sentence="Tell us when the gate opens"):
    await teacher(sentence)
    await home.wait(minutes=1)
    await home.set(GATE, "on")


async def leave_fridge_open(home):
    await home.live(days=14, routine=opens(FRIDGE))
    await home.set(FRIDGE, "on")
    await home.wait(minutes=25)
    assert home.messages[-1] == Holding("Fridge door has been open")
    return home.chat.messages[-1]


def unanswered(home):
    return [e for p in home.coordinator.app.problems.open() if p.handling.is_unanswered for e in p.entities]


def expose(home, entity_id, is_exposed=True):
    async_expose_entity(home.hass, "conversation", entity_id, is_exposed)


@pytest.mark.parametrize(
    ("language", "said", "answer", "copy"),
    [
        ("en", "I'm on it", "Noted, you are on it: Leak! Boiler turned wet at 12:00.", "Ben is on it."),
        ("en", "Got it", "Noted, you are on it: Leak!", "Ben is on it."),
        ("de", "Ich kümmere mich um das Leck", "du kümmerst dich darum: Leck!", "Ben kümmert sich darum."),
        ("pt-BR", "Eu cuido do vazamento", "você está cuidando disso: Vazamento!", "Ben está cuidando disso."),
    ],
)
@pytest.mark.parametrize("way", ["assist", "telegram"])
async def test_taking_a_leak_stops_the_reminders_and_tells_the_other(home, way, language, said, answer, copy):
    await home.hass.config.async_update(language=language)
    await home.set(LEAK, "on")
    await home.wait(minutes=35)
    told = len(home.messages)
    assert told > 1
    assert await (home.ben(said) if way == "assist" else ben_writes(home, said)) == Holding(answer)
    await home.wait(hours=2)
    assert (len(home.messages), home.messages[-1]) == (told, Holding(copy))


async def test_a_snooze_says_until_when_can_be_changed_and_ends_by_telling_again(home):
    await home.set(LEAK, "on")
    assert await home.ben("Snooze") == "Snoozed until 13:00: Leak! Boiler turned wet at 12:00."
    assert await home.ben("Until morning") == Holding("Snoozed until Tuesday at 07:00")
    assert await home.ben("Remind me in 20 minutes") == Holding("Snoozed until 12:20")
    assert await home.ben("Got it") == "All right, I have changed nothing."
    assert await home.ben("Snooze for 90 days") == Holding("to 30 days")
    await home.wait(minutes=19)
    assert home.messages == [Holding("Ben has snoozed this until 12:20.")]
    await home.wait(minutes=2)
    assert home.messages[1:] == [Holding("Leak!")]


async def test_of_several_it_asks_which_unless_one_is_named(home):
    await open_gate(home, home.ana)
    await home.set(LEAK, "on")
    asked = await home.ben("I'm on it")
    assert asked.splitlines() == [Holding("1. Leak!"), Holding("2. Gate"), "Which of these do you mean?"]
    assert await home.ben("ok") != Holding("you are on it")
    await home.ben("I'm on it")
    assert await home.ben("The gate") == Holding("you are on it: Gate")
    assert await home.ben("Remind me in 20 minutes") == Holding("Snoozed until 12:21: Gate")
    assert await home.ben("Snooze for two hours") == Holding("Which of these")
    assert await home.ben("None") == Holding("changed nothing")
    assert await home.ben("Snooze the oven") == "No open problem is about “oven”."
    assert unanswered(home) == [LEAK]
    assert await add_satellite(home)("I'm on the leak") == Holding("you are on it: Leak!")
    assert home.messages[-1] == Holding("Someone is on it.")


@replies
async def test_a_reply_to_any_copy_answers_that_problem(home):
    await home.set(LEAK, "on")
    await home.wait(minutes=4)
    await open_gate(home, home.ana)
    first, repeat, gate = home.bens.messages
    assert await ben_writes(home, "Snooze for two hours", reply_to=gate) == Holding("until 14:05: Gate")
    assert await ben_writes(home, "I'm on the train", reply_to=repeat) == Holding("Do you mean this?")
    assert await ben_writes(home, "Ok, thanks", reply_to=first) == Holding("you are on it: Leak!")
    await home.set(LEAK, "off")
    await home.wait(minutes=10)
    assert await ben_writes(home, "I'm on it", reply_to=repeat) == "That problem is no longer open."


async def test_a_bare_ok_or_a_got_it_about_something_else_takes_no_leak(home):
    await home.set(LEAK, "on")
    for said in ("ok", "Thanks", "ok"):
        assert await ben_writes(home, said) == Holding("Nobody has taken this yet: Leak!")
    await home.ben("List my rules")
    assert await home.ben("Got it") == "Leak! Boiler turned wet at 12:00. Do you mean this?"
    assert unanswered(home) == [LEAK]
    assert await home.ben("Yes") == Holding("you are on it")


async def test_with_nothing_open_it_says_so_or_leaves_ordinary_words_to_the_agent(home):
    assert [await home.ben(said) for said in ("I'm on it", "Got it")] == ["No problem is open."] * 2
    await home.configure(conversation_provider=(await add_agent(home.hass)).entity_id)
    assert await home.ben("Acknowledge") == "No problem is open."
    for said in ("Got it", "Remind me in 20 minutes", "I'm on the train", "That's normal"):
        assert await home.ben(said) == "Ok."


async def test_a_flat_battery_does_not_get_in_the_way_of_a_leak_and_can_be_named(home):
    await home.add("sensor.remote_battery", "3", "battery", unit="%")
    await home.wait(days=1)
    await home.set(LEAK, "on")
    assert unanswered(home) == [LEAK, "sensor.remote_battery"]
    assert await home.ben("I'm on it") == Holding("Leak!")
    assert await home.ben("Snooze the remote for a week") == Holding("Snoozed until 10 Feb")
    assert unanswered(home) == []


async def test_got_it_after_a_repeat_is_about_the_repeat(home, agent):
    await home.set(LEAK, "on")
    await home.ben("What could I cook?")
    assert (await home.ben("Got it"), unanswered(home)) == ("Ok.", [LEAK])
    await home.wait(minutes=4)
    assert await home.ben("Got it") == Holding("you are on it: Leak!")


async def test_a_read_only_user_answers_nothing(home):
    user = await home.hass.auth.async_create_user("Guest", group_ids=["system-read-only"])
    await home.set(LEAK, "on")
    assert await Talker(home, user.id)("I'm on it") == Holding("read-only")
    assert unanswered(home) == [LEAK]


async def test_thats_normal_is_refused_for_a_hazard_and_for_what_has_no_level(home):
    await home.call("submit", message="The bins are full", priority=2)
    assert await home.ben("That's normal") == Holding("not about a level or a length")
    await home.ben("I'm on it")
    await open_gate(home, home.ana)
    await home.set(LEAK, "on")
    assert await home.ana("That's normal for the boiler") == Holding("cannot take an alarm as normal")
    assert unanswered(home) == [LEAK, GATE]


@pytest.mark.parametrize("is_over", [False, True])
async def test_thats_normal_raises_the_limit_and_can_be_undone(home, is_over):
    alert = await leave_fridge_open(home)
    if is_over:
        await home.set(FRIDGE, "off")
    await home.ben("Why?")
    assert await home.ben("That's normal") == Holding("Fridge door")
    assert (alert.text, await home.ana("List my rules")) == (Holding("Noted as normal"), Holding("50 min"))
    await home.ben("Undo")
    assert "Noted as normal" not in alert.text
    assert await home.ben("List my rules") == "There are no rules in force."


async def test_thats_normal_after_a_question_about_a_reading_is_not_about_the_problem(home):
    await home.add("sensor.cellar", "12", "temperature", unit="°C")
    await leave_fridge_open(home)
    await home.ben("Is 12 degrees unusual for the cellar?")
    assert await home.ben("That's normal") == Holding("I could say: “I will take around 12 °C as normal for Cellar")
    await home.configure(conversation_provider=(await add_agent(home.hass)).entity_id)
    await home.wait(minutes=16)
    await home.ben("Is a fever of 38 unusual?")
    assert await home.ben("That's normal") == "Ok."
    assert unanswered(home) == [FRIDGE]


async def test_undo_after_an_answer_leaves_an_earlier_rule_alone(home):
    await open_gate(home, home.ben)
    await home.ben("Snooze")
    assert await home.ben("Undo") == "There is nothing to undo."


async def test_no_answer_becomes_a_fact(home, agent, model):
    expose(home, LEAK)
    await home.set(LEAK, "on")
    await home.ben("I'll handle the leak")
    agent.will(Use("answer_problem", answer="snooze", name="leak"), "Done.")
    await home.ben("The plumber is seeing to the leak")
    await sleep(home)
    assert (home.messages[0], await facts(home, home.ben)) == (Holding("Ben has snoozed"), [])


async def test_words_do_not_land_on_a_message_that_the_speaker_never_got(home):
    await open_gate(home, home.ben, "Tell me when the gate opens")
    assert (home.messages, home.bens.texts) == ([], [Holding("Gate")])
    for speaker in (home.ana, home.say, add_satellite(home)):
        for said in ("Not this again", "Why?"):
            assert await speaker(said) == Holding("not sure what you are referring to")
    assert await home.ben("Why?") == Holding("Gate:")
    assert await ben_writes(home, "Not this again") == "I will not tell you this again."


async def test_a_repeat_counts_as_freshly_told(home, agent):
    await home.set(LEAK, "on")
    await home.wait(minutes=41)
    assert await home.ben("Why?") == Holding("Boiler: It shows a hazard.")


async def test_wake_me_sounds_at_night_for_its_teacher_and_us_widens_it(home):
    await home.add("binary_sensor.toner", "off")
    await home.ben("Tell me when the toner turns on")
    assert await home.ben("Wake me up if the gate opens") == "I will wake you when Gate opens."
    await home.wait_until("03:00")
    for entity_id in ("binary_sensor.toner", GATE):
        await home.set(entity_id, "on")
        await home.wait(minutes=5)
        await home.set(entity_id, "off")
    assert ([message.silent for message in home.bens.messages], home.messages) == ([True, False], [])
    assert await ben_writes(home, "Wake us if the gate opens") == Holding("Everyone will be told.")
    await home.wait(hours=1)
    await home.set(GATE, "on")
    assert [(message.text, message.silent) for message in home.chat.messages] == [(Holding("Gate"), False)]


async def test_what_was_just_told_is_among_the_choices(home):
    for number in range(6):
        await home.add(f"binary_sensor.sink_{number}", "off", "moisture")
        await home.wait(minutes=2)
        await home.set(f"binary_sensor.sink_{number}", "on")
    await open_gate(home, home.ana)
    assert await home.ben("I'm on it") == Holding("5. Gate opened")


async def test_a_model_hears_only_of_the_messages_that_the_speaker_got(home, agent):
    expose(home, GATE)
    await open_gate(home, home.ben, "Tell me when the gate opens")
    await home.wait(hours=1)
    for resident, has_it in ((home.ana, False), (home.ben, True)):
        agent.will("Not much.")
        await resident("Has anything come up lately?")
        assert ("Your recent messages" in agent.last.everything) is has_it


async def test_a_model_can_make_a_watch_that_wakes_everyone(home, agent):
    expose(home, GATE)
    agent.will(Use("add_rule", kind="watch", name="gate", active=True, wake=True, tell="us"), "Done.")
    await home.ben("Get the lot of us out of bed should the gate open")
    assert agent.last.results == [{"tell_the_resident": "I will wake you when Gate opens. Everyone will be told."}]


async def test_a_model_lists_and_answers_only_what_is_exposed(home, agent):
    expose(home, GATE)
    expose(home, LEAK, False)
    await open_gate(home, home.ana)
    await home.set(LEAK, "on")
    await home.ben("Snooze the leak")
    agent.will(Use("list_problems"), Use("answer_problem", answer="take", name="leak"), "Done.")
    await home.ben("The plumber has the leak in hand")
    listed, refused = agent.last.results
    assert [each["problem"] for each in listed["problems"]] == [Holding("you cannot see"), Holding("Gate")]
    assert refused == {"error": Holding("No open problem")}
    assert not [word for word in ("Boiler", "wet") if word in agent.last.everything]
    agent.will(Use("answer_problem", answer="snooze", name="gate", minutes=30), "Done.")
    await home.ben("Give me half an hour with the gate")
    assert home.messages[0] == Holding("Ben has snoozed this until 12:31.")


@pytest.mark.parametrize("said", ["Thanks", "Is the leak bad?", "Put some music on"])
@pytest.mark.parametrize("name", ["", "leak"])
async def test_a_model_cannot_take_a_leak_that_the_resident_did_not_answer(home, agent, said, name):
    expose(home, LEAK)
    await home.set(LEAK, "on")
    agent.will(Use("answer_problem", answer="take", name=name), "Done.")
    await home.ben(said)
    assert (agent.last.results, unanswered(home)) == ([{"error": Holding("did not ask for that")}], [LEAK])


async def test_a_model_that_has_read_foreign_text_answers_only_what_the_resident_named(home, agent):
    expose(home, GATE)
    await open_gate(home, home.ana)
    agent.will(Use("list_problems"), Use("answer_problem", answer="take", name="gate"), "Done.")
    await home.ben("Read me the news of the house")
    assert unanswered(home) == [GATE]
    agent.will(Use("answer_problem", answer="take"), "Done.")
    await home.ben("That was me, I am going back to shut it")
    assert unanswered(home) == []
