"""Several residents' watches on one thing: nobody's words change what another has asked to hear."""

import random
from datetime import timedelta

import pytest

from tests.home import Holding
from tests.push_relay import add_phone
from tests.scripted_agent import add_resident, add_satellite

TONER, SAUNA, GATE, LEAK = "binary_sensor.toner", "sensor.sauna", "binary_sensor.gate", "binary_sensor.boiler"
WASHER = "switch.washer"
ON, ABOVE = "if the toner turns on", "if the sauna goes above"


@pytest.fixture
async def home(bare_home, relay):
    """Ana, an admin, and Ben and Cleo have a phone each. It is night."""
    home, relay.settle = bare_home, bare_home.settle
    for name in ("Ana", "Ben", "Cleo"):
        resident = await add_resident(home, name, admin=name == "Ana")
        resident.phone = await add_phone(home.hass, relay, name, resident.user_id)
        setattr(home, name.lower(), resident)
    await home.install()
    for entity_id, device_class in ((TONER, None), (GATE, "door"), (LEAK, "moisture")):
        await home.add(entity_id, "off", device_class)
    await home.add(SAUNA, 55, "temperature", unit="°C", device="Sauna")
    await home.wait(minutes=2)
    return home


async def say(home, *sentences):
    """Take sentences such as "Ben: Undo that"."""
    for sentence in sentences:
        name, text = sentence.split(": ")
        await (add_satellite(home) if name == "Satellite" else getattr(home, name.lower()))(text)
    await home.wait(seconds=5)


async def toner_runs_out(home):
    for state in ("off", "on"):
        await home.wait(minutes=5)
        await home.set(TONER, state)


def heard(home):
    """Return how often each of the three was woken, and whether their phone shows anything."""
    return [(len(each.phone.sounded), bool(each.phone.texts)) for each in (home.ana, home.ben, home.cleo)]


async def problems(home):
    return sorted((each["state"], each["by"]) for each in (await home.call("problems"))["problems"])


NOTHING, SILENTLY, WOKEN = (0, False), (0, True), (1, True)


@pytest.mark.parametrize(
    ("sentences", "outcome"),
    [
        ([f"Ben: Wake me {ON}", f"Ben: Tell us {ON}"], [SILENTLY, WOKEN, SILENTLY]),
        ([f"Ben: Wake me {ON}", f"Ana: Tell us {ON}", f"Ana: Tell us {ON}"], [SILENTLY, WOKEN, SILENTLY]),
        ([f"Ben: Wake me {ON}", f"Satellite: Tell me {ON}"], [SILENTLY, WOKEN, SILENTLY]),
        ([f"Ben: Tell us {ON}", f"Ben: Wake me {ON}"], [SILENTLY, WOKEN, SILENTLY]),
        ([f"Ana: Tell us {ON}", f"Ben: Wake me {ON}"], [SILENTLY, WOKEN, SILENTLY]),
        ([f"Ben: Wake us {ON}", f"Ben: Tell me {ON}"], [WOKEN, WOKEN, WOKEN]),
        ([f"Ben: Wake me {ON}", f"Cleo: Wake me {ON}", f"Cleo: Tell me {ON}"], [NOTHING, WOKEN, SILENTLY]),
        ([f"Ben: Wake me {ON}", f"Cleo: Wake me {ON}", "Ben: Undo that"], [NOTHING, NOTHING, WOKEN]),
        ([f"Ben: Wake me {ON}", f"Cleo: Wake me {ON}", "Cleo: Undo that"], [NOTHING, WOKEN, NOTHING]),
        ([f"Ana: Tell us {ON}", f"Ben: Tell me {ON}", "Ana: Undo that"], [NOTHING, SILENTLY, NOTHING]),
        ([f"Ben: Wake me {ON}", f"Ana: Wake me {ON}", "Ben: Stop watching the toner"], [WOKEN, NOTHING, NOTHING]),
        ([f"Ben: Wake me {ON}", f"Ana: Wake me {ON}", "Ana: Stop watching the toner"], [NOTHING, WOKEN, NOTHING]),
        ([f"Ben: Wake me {ON}", f"Ana: Wake me {ON}", "Ben: Stop telling me about the toner"], [WOKEN, *[NOTHING] * 2]),
        ([f"Ben: Wake me {ON}", "Ben: Stop telling me about the toner", f"Ana: Wake me {ON}"], [WOKEN, *[NOTHING] * 2]),
        (
            [f"Ben: Wake me {ON}", "Ben: Stop watching the toner", f"Ana: Tell me {ON}", "Ben: Undo that"],
            [SILENTLY, WOKEN, NOTHING],
        ),
        ([f"Ben: Wake me {ON}", f"Ben: Wake us {ON}", "Ben: Undo that"], [NOTHING, WOKEN, NOTHING]),
        ([f"Ben: Wake me {ON}", "Cleo: Stop watching the toner"], [NOTHING, WOKEN, NOTHING]),
    ],
)
async def test_each_hears_what_they_asked_for(home, sentences, outcome):
    for sentence in sentences:
        await say(home, sentence)
    await toner_runs_out(home)
    assert (heard(home), len(await problems(home))) == (outcome, 1)


async def test_a_watch_for_all_and_for_today_leaves_a_lasting_one(home):
    await say(home, f"Ben: Tell me {ON}", f"Ben: Tell us {ON} today")
    await home.wait(days=1)
    await toner_runs_out(home)
    assert heard(home) == [NOTHING, SILENTLY, NOTHING]


async def test_the_same_limit_is_one_problem_that_either_can_take(home):
    await say(home, f"Ben: Tell me {ABOVE} 60", f"Cleo: Tell me {ABOVE} 60")
    await home.set(SAUNA, 62)
    await home.ben.phone.press("I'm on it")
    assert (home.cleo.phone.texts, await problems(home)) == ([Holding("Ben is on it")], [("taken", "Ben")])


@pytest.mark.parametrize("interruption", ["none", "restart", "rename"])
async def test_each_limit_is_a_problem_with_an_answer_and_an_end_of_its_own(home, interruption):
    await say(home, f"Ben: Wake me {ABOVE} 60", f"Cleo: Wake me {ABOVE} 63")
    await home.set(sauna := SAUNA, 61)
    await home.ben.phone.press("Snooze")
    await home.set(sauna, 64)
    await home.cleo("I'm on it")
    if interruption == "restart":
        await home.restart()
    elif interruption == "rename":
        await home.rename(SAUNA, sauna := "sensor.steam_room")
    await home.wait(minutes=1)
    assert await problems(home) == [("snoozed", "Ben"), ("taken", "Cleo")]
    await home.set(sauna, 62)
    await home.wait(hours=1)
    assert [push.text for push in home.ben.phone.sounded] == [Holding("above 60"), Holding("Reminder: Sauna is at 62")]
    assert ([push.text for push in home.cleo.phone.sounded], home.cleo.phone.texts) == ([Holding("above 63")], [])
    await home.set(sauna, 55)
    await home.wait(minutes=20)
    assert (await problems(home), home.ben.phone.texts) == ([], [])


async def test_limits_that_are_passed_together_are_each_named_to_their_owner(home):
    await say(home, f"Ben: Tell me {ABOVE} 57", f"Cleo: Tell me {ABOVE} 60")
    await home.set(SAUNA, 62)
    assert (home.ben.phone.texts, home.cleo.phone.texts) == ([Holding("above 57")], [Holding("above 60")])


async def test_a_longer_time_is_told_only_to_whoever_asked_for_it(home):
    lasting = "Tell me if the gate is open for more than {} minutes".format
    await say(home, f"Ben: {lasting(10)}", f"Cleo: {lasting(10)}", f"Cleo: {lasting(20)}")
    await home.set(GATE, "on")
    await home.wait(minutes=45)
    assert heard(home) == [NOTHING, WOKEN, (2, True)]
    await home.set(GATE, "off")
    assert (heard(home), await problems(home)) == ([NOTHING, (1, False), (2, False)], [])


async def test_anothers_change_does_not_clear_an_alert(home):
    await say(home, "Ben: Tell me if the gate opens", "Cleo: Tell me if the gate closes")
    for state in ("on", "off"):
        await home.set(GATE, state)
        await home.wait(minutes=2)
    assert (home.ben.phone.texts, await problems(home)) == ([Holding("Gate opened")], [("told", None)] * 2)


async def test_whoever_asks_later_is_told_and_what_was_taken_stays_so(home):
    await say(home, f"Ben: Wake me {ABOVE} 60")
    await home.set(SAUNA, 62)
    await home.ben.phone.press("I'm on it")
    await say(home, f"Cleo: Wake me {ABOVE} 60")
    assert (heard(home), await problems(home)) == ([NOTHING, WOKEN, WOKEN], [("taken", "Ben"), ("told", None)])


@pytest.mark.parametrize(("watch", "entity_id", "state"), [(ON, TONER, "on"), (f"{ABOVE} 60", SAUNA, 62)])
@pytest.mark.parametrize(
    ("leavers", "sounds"), [(["Ana"], [0, 2, 0]), (["Ben"], [0, 1, 0]), (["Ana", "Ben"], [0, 1, 0])]
)
async def test_a_reminder_wakes_only_those_who_still_ask(home, watch, entity_id, state, leavers, sounds):
    await say(home, f"Ben: Wake me {watch}", f"Ana: Tell us {watch}")
    await home.set(entity_id, state)
    await home.ben.phone.press("Snooze")
    await say(home, *(f"{name}: Undo that" for name in leavers))
    await home.wait(minutes=70)
    assert [count for count, _ in heard(home)] == sounds
    assert len(await problems(home)) == (len(leavers) < 2)


async def test_not_this_again_removes_ones_own_watch_and_undo_brings_it_back(home):
    await say(home, f"Ben: Wake me {ON}", "Cleo: Wake me if the toner turns off")
    await toner_runs_out(home)
    await home.ben.phone.press("Not this again")
    await home.restart()
    await toner_runs_out(home)
    assert [count for count, _ in heard(home)] == [0, 1, 1]
    await home.ben.phone.press("Undo")
    await toner_runs_out(home)
    assert [count for count, _ in heard(home)] == [0, 2, 2]


async def test_of_what_two_asked_for_each_can_stop_only_their_own(home):
    await say(home, f"Ana: Wake me {ON}", f"Cleo: Wake me {ON}")
    await toner_runs_out(home)
    assert "Not this again" not in home.ana.phone.pushes[-1].buttons
    assert await home.ana("Not this again") == "I will no longer tell you when Toner turns on."
    assert await home.ana("Not this again") == Holding("I have changed nothing")
    await toner_runs_out(home)
    assert [count for count, _ in heard(home)] == [1, 0, 2]


async def test_a_mute_of_a_watch_for_all_leaves_anothers_own(home):
    await say(home, f"Ana: Tell us {ABOVE} 60", f"Cleo: Wake me {ABOVE} 70")
    await home.set(SAUNA, 65)
    await home.ana.phone.press("Not this again")
    await home.set(SAUNA, 72)
    assert [push.text for push in home.cleo.phone.sounded] == [Holding("above 70")]


async def test_ones_own_watch_stands_beside_an_automations(home):
    await home.call("add_rule", kind="watch", entity_id=SAUNA, above=60)
    await say(home, f"Ben: Tell me {ABOVE} 70")
    await home.set(SAUNA, 65)
    assert heard(home) == [SILENTLY] * 3


@pytest.mark.parametrize("change", [f"{ABOVE} 63", f"{ABOVE} 60 after 22:00"])
async def test_changing_ones_watch_leaves_what_the_other_has_taken(home, change):
    await say(home, f"Ben: Wake me {ABOVE} 60", f"Cleo: Wake me {ABOVE} 60")
    await home.set(SAUNA, 65)
    await home.cleo.phone.press("I'm on it")
    await home.wait(minutes=5)
    await say(home, f"Ben: Wake me {change}")
    assert ([count for count, _ in heard(home)], await problems(home)) == (
        [0, 2, 1],
        [("taken", "Cleo"), ("told", None)],
    )


async def test_a_watch_that_is_widened_while_it_is_met_is_one_problem_for_all(home):
    await say(home, f"Ben: Tell me {ABOVE} 60")
    await home.set(SAUNA, 65)
    await say(home, f"Ben: Tell us {ABOVE} 60")
    assert (heard(home), len(await problems(home))) == ([SILENTLY] * 3, 1)


@pytest.mark.parametrize("tell", ["me", "us"])
async def test_a_watch_that_ends_while_stopped_closes_its_problem_and_the_next_is_told(home, tell):
    watch = {"context": home.ben.context, "kind": "watch", "entity_id": SAUNA, "above": 60, "wake": True, "tell": tell}
    await home.call("add_rule", **watch, until=home.now + timedelta(hours=1))
    await home.set(SAUNA, 65)
    await home.stop()
    home.freezer.tick(timedelta(hours=2))
    await home.start()
    await home.wait(minutes=1)
    assert await problems(home) == []
    await home.call("add_rule", **watch)
    assert len(home.ben.phone.sounded) == 2


async def wash(home):
    for state, minutes in (("on", 40), ("off", 5)):
        await home.set(WASHER, state)
        await home.wait(minutes=minutes)


async def test_each_has_their_own_wish_to_hear_of_a_finished_wash(home):
    await home.add(WASHER, "off")
    for resident in (home.ben, home.cleo):
        await home.call("add_rule", context=resident.context, kind="finished", entity_id=WASHER)
    await home.call("add_rule", context=home.cleo.context, kind="mute", entity_id=WASHER, finding="finished")
    await wash(home)
    assert heard(home) == [NOTHING, SILENTLY, NOTHING]
    await home.ben.phone.press("Snooze")
    await home.ben("Not this again")
    await home.wait(minutes=70)
    assert (await problems(home), home.ben.phone.texts) == ([], [Holding("I will not tell you this again")])
    assert not any("Reminder" in push.text for push in home.ben.phone.pushes)


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_the_others_do_each_is_woken_once_each_time_their_own_limit_is_passed(home, seed):
    dice, residents = random.Random(seed), [home.ana, home.ben, home.cleo]
    limits, value, passed, woken = {}, 55, set(), [0, 0, 0]
    for _ in range(50):
        who = dice.randrange(3)
        match dice.choice(["teach", "teach", "teach", "read", "read", "remove", "take", "restart"]):
            case "teach":
                limits[who] = dice.choice([60, 60, 63, 66])
                await residents[who](f"Wake me {ABOVE} {limits[who]}")
            case "read":
                await home.set(SAUNA, value := dice.choice([55, 61, 64, 67]))
                await home.wait(minutes=16)
            case "remove" if limits.pop(who, None):
                await residents[who]("Stop watching the sauna")
            case "take":
                await residents[who]("I'm on it")
            case "restart":
                await home.restart()
        await home.wait(seconds=30)
        before, passed = passed, {(each, limit) for each, limit in limits.items() if value > limit}
        for each, _ in passed - before:
            woken[each] += 1
        assert ([count for count, _ in heard(home)], bool(await problems(home))) == (woken, bool(passed))


async def test_answers_say_whose_a_watch_is(home):
    await say(home, f"Ben: Wake me {ON}", f"Cleo: Tell us {ON}")
    listed = await home.ben("What are my rules?")
    assert (listed, listed) == (Holding("• I will wake you"), Holding("• For everyone: I will tell you"))
    assert await home.ben("Stop watching the toner") == Holding("A rule for everyone still holds")
    await say(home, "Ben: Undo that")
    assert await home.ana("Stop watching the toner") == Holding("For Ben: I will no longer tell you")


async def test_an_imported_watch_is_still_its_owners(home):
    await say(home, f"Ben: Wake me {ON}", f"Cleo: Wake me {ON}", f"Ana: Tell us {ON}")
    exported = await home.call("export", context=home.ana.context)
    await home.call("remove_rule", kind="watch")
    await home.call("import", context=home.ana.context, data=exported)
    await say(home, "Cleo: Stop watching the toner")
    await toner_runs_out(home)
    assert heard(home) == [SILENTLY, WOKEN, SILENTLY]


async def test_an_answer_is_not_about_what_only_another_was_told(home):
    await say(home, f"Ben: Wake me {ON}")
    await toner_runs_out(home)
    await home.set(LEAK, "on")
    assert await home.cleo("I'm on it") == Holding("you are on it: Leak!")


async def test_a_limit_that_was_asked_for_cannot_be_noted_as_normal(home):
    await say(home, f"Ben: Tell me {ABOVE} 60")
    await home.set(SAUNA, 62)
    assert await home.ben("That's normal") == Holding("Teach me another limit")


async def test_excluding_an_entity_closes_everyones_problem_with_it(home):
    await say(home, f"Ben: Tell me {ABOVE} 57", f"Cleo: Tell me {ABOVE} 60")
    await home.set(SAUNA, 62)
    await home.configure(exclude_entities=[SAUNA])
    await home.wait(minutes=1)
    assert (await problems(home), home.ben.phone.texts, home.cleo.phone.texts) == ([], [], [])
