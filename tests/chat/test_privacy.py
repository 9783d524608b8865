"""Who can hear a fact, and where its words must not go."""

import json

import pytest
from homeassistant.components.recorder.db_schema import EventData, StateAttributes
from homeassistant.helpers.recorder import get_instance, session_scope
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from tests.api.panel.conftest import connect  # noqa: F401
from tests.home import Holding
from tests.scripted_agent import Use, add_satellite

from .verbs import facts, is_on_disk, sleep

LOCKER, KEY, WIFI = "my locker code is 4471", "the spare key is in the shed", "the Wi-Fi password is sunflower77"
WISHES = [
    "{}. It is private.",
    "{}, nobody else should know",
    "{}, for my eyes only",
    "{} and that goes no further",
    "{} mum's the word",
    "{}. If Ben asks, play dumb",
    "{}; I would hate for this to get out",
    "{} but zip it",
    "{}. Das bleibt unter uns",
    "{}, e bico calado",
    "{}, this must not get out",
    "{} this must not leak",
    "{}, never read this out",
]


@pytest.mark.parametrize("fact", [LOCKER, KEY])
async def test_no_wish_for_secrecy_has_to_be_understood(home, agent, model, ana, ben, fact):
    for wish in WISHES:
        assert await ana(f"Remember that {wish.format(fact)}") == Holding("for you alone"), wish
        await ana(wish.format(fact))
        agent.will(Use("remember", text=fact), "Noted.")
        await ana(wish.format(fact))
        await home.call("remember", text=wish.format(fact), context=ana.context)
    await sleep(home)
    assert await facts(home, ana)
    assert await facts(home, ben) == []


@pytest.mark.parametrize("fact", [LOCKER, KEY])
async def test_on_a_satellite_what_may_be_a_confidence_is_not_stored(home, agent, model, fact):
    satellite = add_satellite(home)
    for wish in WISHES:
        assert "I will remember" not in await satellite(f"Remember that {wish.format(fact)}"), wish
        await satellite(wish.format(fact))
    await sleep(home)
    assert not await is_on_disk(home, fact)


async def test_a_satellite_stores_a_plain_statement_and_asks_about_a_doubtful_one(home):
    satellite = add_satellite(home)
    assert await satellite("Remember that Ben likes peas") == "I will remember that, for the whole household."
    assert await satellite("Remember that Ana does not eat meat") == Holding("for the whole household?")
    assert await facts(home) == ["Ben likes peas"]
    await satellite("Yes")
    assert await facts(home) == ["Ben likes peas", "Ana does not eat meat"]


@pytest.mark.parametrize(
    ("sentence", "is_shared"),
    [
        ("Remember that the stopcock is under the stairs", True),
        ("Remember that the Zorblatt needs a new filter every May", True),
        ("Merk dir, dass der Sicherungskasten im Keller hängt", True),
        ("Lembre que o registro fica embaixo da pia", True),
        ("Remember for everyone that I am allergic to nuts", True),
        ("Remember that I am allergic to nuts, everyone can know", True),
        ("Remember that I am allergic to nuts, not everyone can know", False),
        ("Remember that I bought presents for everyone", False),
        ("Remember that Rose is in the garden on Monday", False),
        ("Remember that therapy is on Tuesday", False),
        ("Remember that the garage door opens with 4471", False),
    ],
)
async def test_only_what_is_plainly_about_the_home_is_shared_unasked(home, ana, sentence, is_shared):
    await home.add("switch.zorblatt", "off")
    await home.add("calendar.therapy", "off")
    await home.add("person.rose", "home")
    assert await ana(sentence) == Holding("for the whole household" if is_shared else "for you alone")
    assert len(await facts(home)) == is_shared


async def test_one_word_changes_who_can_hear_it(home, ana, ben):
    await ana("Remember that I am allergic to nuts")
    assert await ana("Share") == "“I am allergic to nuts” is now for the whole household."
    assert await facts(home, ben) == await facts(home, ana) == ["I am allergic to nuts"]
    assert await ana("Private") == "“I am allergic to nuts” is now for you alone."
    assert (await facts(home, ben), await facts(home, ana)) == ([], ["I am allergic to nuts"])


async def test_a_private_correction_says_what_the_household_still_has(home, ana):
    await ana("Remember for everyone that bedtime is 23:00")
    assert await ana("Remember that bedtime is 22:30") == Holding("The household still has “bedtime is 23:00”.")
    await ana("Share that")
    assert await facts(home, ana) == await facts(home) == ["bedtime is 22:30"]


@pytest.mark.parametrize(
    "then",
    [
        ["It's a secret", "Keep that private"],
        ["It's a secret"],
        ["It's a secret, keep that private"],
        ["Nobody else should know"],
        ["Thanks", "What time is it?", "It is for a birthday", "Keep that private"],
    ],
    ids=str,
)
@pytest.mark.parametrize("first", [f"Remember that {KEY}", KEY])
async def test_a_later_wish_for_secrecy_reaches_the_fact_that_is_meant(home, agent, model, ana, ben, first, then):
    await ana(first)
    assert await facts(home, ben) == [KEY]
    for sentence in then:
        answer = await ana(sentence)
    await sleep(home)
    assert answer == Holding(f"“{KEY}” is now for you alone.")
    assert (await facts(home, ben), KEY in await facts(home, ana)) == ([], True)


async def test_what_follows_can_i_tell_you_a_secret_is_one(home, agent, model, ana):
    await ana("Can I tell you a secret?")
    await ana(KEY)
    assert (await facts(home), await facts(home, ana)) == ([], [KEY])


async def test_a_password_goes_only_into_a_turn_that_asks_for_it(home, agent, model, ana):
    unrelated = (
        "Is the wifi down?",
        "The wifi is slow in the attic",
        "What is the door code?",
        "Hello",
        "Say it again",
    )
    await ana(f"Remember that {WIFI}")
    for question in ("What is the wifi password?", "How do guests get on the Wi-Fi?"):
        for sentence in unrelated:
            agent.will(Use("recall", query="Wi-Fi password"), "Ok.")
            await ana(sentence)
            assert "sunflower77" not in agent.last.everything, sentence
        agent.will("It is sunflower77.")
        await ana(question)
        assert "sunflower77" in agent.last.prompt
    await ana("What do you know?")
    await ana("Thanks")
    await sleep(home)
    assert "sunflower77" not in f"{agent.last.everything} {model.prompts}"


async def recorded(hass):
    def read():
        with session_scope(hass=hass, read_only=True) as session:
            events = [row.shared_data for row in session.query(EventData)]
            return json.dumps([events, [row.shared_attrs for row in session.query(StateAttributes)]])

    await async_wait_recording_done(hass)
    return await get_instance(hass).async_add_executor_job(read)


async def test_nothing_that_residents_say_is_copied_into_the_recorder(recorder_mock, home, connect):  # noqa: F811
    await home.chat_as_admin()
    await home.say("Remember that my diary is behind the piano")
    assert "piano" in await home.say("What do you know about my diary?")
    panel = await connect()
    await panel("facts/add", text="The piano hides a ring", private=True)
    data = {"text": "The piano is out of tune"}
    for _ in range(2):
        await home.hass.services.async_call("permear", "remember", data, blocking=True)
    assert await facts(home) == ["The piano is out of tune"]
    await home.call("import", data=await home.call("export"))
    await home.call("recall", query="piano")
    await home.call("forget", text="the piano is out of tune")
    stored = await recorded(home.hass)
    assert ("remember" in stored, "piano" in stored) == (True, False)


async def test_words_that_are_edited_out_of_a_fact_are_gone(home, connect):  # noqa: F811
    await home.say("Remember that the boiler is due at 10:00 with Kowalski")
    await home.say("Remember that the boiler is due at 11:00 with Kowalski")
    panel = await connect()
    [fact] = (await panel("facts/list"))["items"]
    edited = await panel("facts/edit", fact_id=fact["id"], text="The boiler is due at 11:00")
    assert (edited["words"], await panel("facts/history", fact_id=fact["id"])) == ("", [])
    assert not await is_on_disk(home, "Kowalski")


async def test_sharing_a_fact_in_the_panel_does_not_share_what_it_replaced(home, connect):  # noqa: F811
    panel = await connect()
    for hour in (21, 23):
        fact = (await panel("facts/add", text=f"Bedtime is {hour}:00"))["fact"]
    await panel("facts/edit", fact_id=fact["id"], text=fact["text"], private=False)
    assert await (await connect("Other"))("facts/history", fact_id=fact["id"]) == []


@pytest.mark.parametrize(
    "remark", ["You never heard me say that", "I'd be mortified if that got out", "Das hast du nie gehört"]
)
async def test_a_doubtful_remark_on_a_fact_that_was_just_shared_is_asked_about(home, agent, ana, ben, remark):
    assert await ana(f"Remember that {KEY}") == Holding("for the whole household")
    assert await ana(remark) == Holding("from the others?")
    assert await ana("Yes") == Holding("for you alone")
    assert (len(await facts(home, ana)), await facts(home, ben)) == (1, [])
    assert not await is_on_disk(home, "Remember that")


@pytest.mark.parametrize(
    "remark", ["Thanks, that's all", "Turn it off", "Is it not raining?", "Nobody has fed the cat yet"]
)
async def test_what_else_follows_a_shared_fact_is_ordinary_conversation(home, agent, ana, ben, remark):
    await ana(f"Remember that {KEY}")
    agent.will("As you say.")
    assert await ana(remark) == "As you say."
    assert len(await facts(home, ben)) == 1


@pytest.mark.parametrize(
    "stray", ["I can't hear you", "Shh", "Surprise me", "Play Private Dancer", "Não fala tão alto"]
)
async def test_a_stray_phrase_on_a_satellite_erases_nothing(home, agent, stray):
    satellite = add_satellite(home)
    await satellite(f"Remember that {KEY}")
    await satellite(stray)
    assert len(await facts(home)) == 1


async def test_a_fact_that_a_satellite_only_read_out_is_not_erased_unasked(home):
    satellite = add_satellite(home)
    await satellite(f"Remember that {KEY}")
    await home.wait(hours=1)
    await satellite("What do you know about the spare key?")
    assert await satellite("Keep that private") == Holding("Shall I forget")
    assert len(await facts(home)) == 1
    await satellite("Yes")
    assert await facts(home) == []


@pytest.mark.parametrize("answer", ["Yes", "Keep that private"])
@pytest.mark.parametrize("wish", ["Remember that the spare key is a secret", "Keep the spare key a secret"])
async def test_a_wish_that_names_the_thing_reaches_its_fact(home, agent, ana, ben, wish, answer):
    await ana(f"Remember that {KEY}")
    await home.wait(hours=1)
    assert await ana(wish) == Holding("shed” from the others?")
    await ana(answer)
    assert (len(await facts(home, ana)), await facts(home, ben)) == (1, [])


async def test_what_has_the_form_of_a_rule_is_not_shared_if_it_is_about_a_person(home, ana, ben):
    await home.add("sensor.blood_pressure", 120, "pressure", unit="mmHg")
    await home.add("sensor.weight", 90, "weight", unit="kg")
    await home.add("calendar.therapy", "off")
    for said in ("150 is normal for my blood pressure", "my therapy is important to me"):
        assert await ana(f"Remember that {said}") == Holding("for you alone")
    await ana("My weight is normally 95")
    await home.call("remember", text="96 is normal for my weight", context=ana.context)
    assert await facts(home, ben) == []


async def test_a_model_does_not_share_a_private_fact_by_storing_it_again(home, agent, model, ana, ben):
    await ana(f"Remember privately that {KEY}")
    await home.wait(hours=2)
    agent.will(Use("remember", text=KEY), "Noted.")
    await ana("The spare key is in the shed")
    assert (len(await facts(home, ana)), await facts(home, ben)) == (1, [])


async def test_undo_takes_back_a_sharing(home, ana, ben):
    for said in ("Remember that I have diabetes", "Share", "Undo that"):
        await ana(said)
    assert (len(await facts(home, ana)), await facts(home, ben)) == (1, [])


@pytest.mark.parametrize("answer", ["For everyone", "Yes, for everyone"])
async def test_for_everyone_is_a_yes_to_sharing(home, answer):
    satellite = add_satellite(home)
    assert await satellite("Remember that Grandma can't hear the doorbell") == Holding("for the whole household?")
    await satellite(answer)
    assert await facts(home) == ["Grandma can't hear the doorbell"]


async def test_private_as_the_answer_to_a_models_question_reaches_the_model(home, agent, ana):
    agent.will("Which calendar, Work or Private?")
    await ana("Add the dentist to my calendar")
    agent.will("Added.")
    assert await ana("Private") == "Added."
