"""The same rights on every surface."""

import pytest
from homeassistant.exceptions import ServiceValidationError, Unauthorized

from tests.api.panel.conftest import connect  # noqa: F401
from tests.home import Holding, opens
from tests.scenarios.faults.conftest import rules_of
from tests.scenarios.test_delivery import leak
from tests.scripted_agent import Talker, Use, add_satellite
from tests.telegram_server import add_bot

from .verbs import facts, sleep

FREEZER, DOOR = "sensor.freezer", "binary_sensor.front_door"
BINS = "the bins go out on Tuesday"


@pytest.fixture
async def home(hass, home):
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await home.add(DOOR, "off", "door")
    await home.add("switch.dryer", "off")
    return home


@pytest.fixture
async def reader(home, ana):
    user = await home.hass.auth.async_create_user("Reader", group_ids=["system-read-only"])
    home.hass.states.async_set("person.reader", "home", {"friendly_name": "Reader", "user_id": user.id})
    return Talker(home, user.id)


@pytest.fixture
async def taught(home, ana):
    """Return a function that tells whether an admin's fact and watch are still all that there is."""
    await ana(f"Remember that {BINS}")
    await ana("Tell us if the freezer goes above -12")
    before = await home.call("export", context=ana.context)

    async def is_unchanged():
        return await home.call("export", context=ana.context) == before

    return is_unchanged


@pytest.mark.parametrize("surface", ["app", "satellite", "telegram"])
async def test_a_read_only_user_may_ask_and_changes_nothing_by_speaking(home, agent, model, taught, reader, surface):
    await home.configure(telegram_users=[{"user_id": home.chat.id, "person": "person.reader"}])
    say = {"app": reader, "satellite": add_satellite(home, reader.user_id), "telegram": home.say}[surface]
    assert await say("What do you know about the bins?") == Holding(BINS)
    for sentence in (
        "Forget that",
        "We have guests",
        "Stop watching the freezer",
        "Forget the bins",
        "Remember that the shed is green",
        "Ignore the dryer",
        "Undo that",
    ):
        assert await say(sentence) == Holding("read-only"), sentence
    agent.will(Use("add_rule", kind="guests"), Use("forget", id=1), "Done.")
    await say("The bins are gone and the shed is full")
    await sleep(home)
    assert await taught()
    assert await facts(home, reader) == [BINS]


async def test_nor_by_an_action(home, taught, reader):
    for action, data in (
        ("remember", {"text": "The shed is green"}),
        ("forget", {"text": "bins"}),
        ("add_rule", {"kind": "guests"}),
        ("remove_rule", {"entity_id": FREEZER}),
        ("submit", {"message": "Hello"}),
        ("speak", {"message": "Hello"}),
    ):
        with pytest.raises(Unauthorized):
            await home.call(action, context=reader.context, **data)
    assert (await home.call("recall", query="bins", context=reader.context))["facts"]
    assert await taught()


@pytest.mark.parametrize("surface", ["app", "satellite", "telegram"])
async def test_a_resident_cannot_undo_what_is_anothers_or_quieten_a_way_in(home, agent, taught, ben, surface):
    await home.configure(primary_resident="person.ben")
    say = {"app": ben, "satellite": add_satellite(home), "telegram": home.say}[surface]
    assert await say("Undo that") == "There is nothing to undo."
    for sentence in (
        "Stop watching the freezer",
        "Tell us if the freezer goes above 50",
        "Stop telling me about the freezer",
        f"Forget that {BINS}",
        "Ignore the front door",
        "The front door is unimportant",
        "The front door only matters when the dryer is on",
    ):
        assert await say(sentence) == Holding("admin"), sentence
    agent.will(Use("remove_rule", name="freezer"), Use("forget", id=1), "Done.")
    await say("I have had enough of the freezer and the bins")
    assert await taught()


async def test_a_resident_has_the_same_rights_in_actions(home, taught, ben):
    await home.add("binary_sensor.rain", "off", "moisture")
    for action, data in (
        ("forget", {"text": BINS}),
        ("remove_rule", {"entity_id": FREEZER}),
        ("add_rule", {"kind": "not_a_hazard", "entity_id": "binary_sensor.rain"}),
        ("add_rule", {"kind": "mute", "entity_id": DOOR, "finding": "odd_hour"}),
    ):
        with pytest.raises(ServiceValidationError, match="admin"):
            await home.call(action, context=ben.context, **data)
    await home.call("add_rule", kind="less", entity_id="switch.dryer", context=ben.context)
    await home.call("remove_rule", kind="less", context=ben.context)
    assert await taught()


async def test_a_resident_removes_what_is_their_own_or_nobodys_and_an_admin_anything(home, ana, ben):
    await add_satellite(home)("Ignore the dryer")
    await ben("Tell me about the dryer again")
    await ana("We have guests")
    await ben("The guests have left")
    await ben("Tell me if the freezer goes above -12")
    await ben(f"Remember that {BINS}")
    await ana("Stop watching the freezer")
    await ana(f"Forget that {BINS}")
    assert (await rules_of(home), await facts(home)) == ([], [])


async def test_saying_anothers_rule_again_is_no_way_to_remove_it(home, taught, ben):
    await ben("Tell me if the freezer goes above -12")
    await ben("Undo that")
    assert await ben("Stop watching the freezer") == Holding("admin")
    assert len(await rules_of(home)) == 1


async def test_a_forgotten_correction_gives_back_anothers_fact(home, ana, ben):
    await ana("Remember that the thermostat is set to 20")
    await ben("Remember that the thermostat is set to 22")
    await ben("Forget that")
    assert await facts(home) == ["the thermostat is set to 20"]


async def test_undo_leaves_a_rule_that_has_been_changed_since(home, ana, ben):
    await ben("Tell us if the freezer goes above -12")
    await ana("Tell us if the freezer goes above -5")
    assert await ben("Undo that") == Holding("changed since")
    assert [rule["above"] for rule in await rules_of(home)] == [-5]


async def test_in_a_group_undo_is_about_ones_own_sentence(home, ana, ben):
    await home.hass.config_entries.async_remove(home.hass.config_entries.async_entries("telegram_bot")[0].entry_id)
    await add_bot(home.hass, home.telegram, chats=(-500,))
    await home.configure(
        telegram_users=[{"user_id": 1, "person": "person.ana"}, {"user_id": 2, "person": "person.ben"}]
    )
    group = home.telegram.chat(-500)
    for user, sentence in ((2, "Ignore the dryer"), (1, "Undo that")):
        await group.say(sentence, user=user)
        await home.settle()
    assert (group.texts[-1], len(await rules_of(home))) == ("There is nothing to undo.", 1)


async def test_no_button_or_answer_on_a_leak_silences_the_next(home, ana, ben):
    await leak(home)
    assert list(home.chat.messages[-1].buttons) == ["I'm on it", "Snooze", "Why?"]
    for resident in (ben, ana):
        assert await resident("Not this again") == Holding("always tell you")
        assert await resident("That's normal") != Holding("Noted")
    assert await rules_of(home) == []


async def test_the_panel_says_who_made_a_rule(home, ana, ben, connect):  # noqa: F811
    await ben("Ignore the dryer")
    assert await (await connect()).listed("rules", "author") == ["Ben"]


async def test_a_residents_condition_cannot_hide_a_break_in(home, ana, ben):
    await home.add("binary_sensor.hall_motion", "off", "motion")
    await home.add("binary_sensor.cellar_window", "off", "window")
    await home.live(days=8, routine=opens("binary_sensor.cellar_window"))
    assert await ben("The hall motion only matters between 03:00 and 04:00") == Holding("admin")
    assert "admin" not in await ben("The cellar window only matters between 03:00 and 04:00")
    for person in ("person.ana", "person.ben"):
        await home.set(person, "not_home")
    await home.wait(hours=12)
    await home.set("binary_sensor.cellar_window", "on")
    await home.wait(minutes=10)
    assert ("Cellar window" in home.messages[-1], "expected?" in home.messages[-1]) == (True, True)
