"""Who is told, when, and with or without a sound."""

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from tests.delivery.test_notify import add_groups
from tests.home import Holding
from tests.telegram_server import OTHER_CHAT, add_bot

from .conftest import FRIDGE, LEAK, TONER, move_in, problems

DOOR = "binary_sensor.front_door"


async def fridge_left_open(home):
    await home.set(FRIDGE, "on")
    await home.wait(minutes=21)


async def test_what_is_urgent_goes_to_whoever_is_at_home_and_after_half_an_hour_once_to_the_rest(home, ana, ben):
    await ana.goes("not_home")
    await fridge_left_open(home)
    await home.restart()
    await home.wait(minutes=28)
    assert (ana.sounded, ben.sounded) == ([], [Holding("open for 20 min")])
    await home.wait(hours=5)
    assert (ana.sounded, len(ben.sounded)) == ([Holding("open for 50 min")], 1)


@pytest.mark.parametrize("what", ["I'm on it", "Snooze", "shut"])
async def test_the_rest_are_left_in_peace_once_it_is_answered_or_over(home, ana, ben, what):
    await ana.goes("not_home")
    await fridge_left_open(home)
    await (home.set(FRIDGE, "off") if what == "shut" else ben.phone.press(what))
    await home.wait(minutes=55)
    assert ana.phone.pushes == []


@pytest.mark.parametrize(("anas", "bens"), [("not_home", "Work"), ("unknown", "home"), ("not_home", "unknown")])
async def test_nobody_is_passed_over_on_a_guess_or_for_an_empty_home(home, ana, ben, anas, bens):
    await ana.goes(anas)
    await ben.goes(bens)
    await fridge_left_open(home)
    assert (Holding("Fridge has been open") in ana.sounded, Holding("Fridge has been open") in ben.sounded) == (
        True,
        True,
    )


async def test_someone_at_home_who_has_no_phone_does_not_count(home, ana):
    await home.add("person.lodger", "home")
    await ana.goes("not_home")
    await fridge_left_open(home)
    assert ana.sounded == [Holding("Fridge")]


async def test_an_entry_is_told_to_everyone(home, ana, ben):
    await ana.goes("not_home")
    await home.add(DOOR, "off", "door")
    await home.call("add_rule", kind="role", entity_id=DOOR, role="way_in")
    await home.live(days=9)
    await home.wait_until("03:00")
    await home.set(DOOR, "on")
    await home.set(DOOR, "off")
    await home.wait(minutes=10)
    assert ana.sounded[-1] == ben.sounded[-1] == Holding("Front door opened at 03:00")


async def test_a_rule_tells_whoever_taught_it_and_at_night_without_a_sound(home, ana, ben):
    await ben.teaches(kind="watch", entity_id=TONER, below=10)
    await home.set(TONER, 5)
    await home.wait(hours=12)
    assert (ben.phone.texts, ben.sounded) == ([Holding("Toner")], [])
    assert (ana.phone.pushes, home.notifications) == ([], [])


@pytest.mark.parametrize("who", ["us", "both", "automation"])
async def test_a_rule_can_be_for_everyone(home, ana, ben, who):
    rule = {"kind": "watch", "entity_id": TONER, "below": 10}
    if who == "automation":
        await home.call("add_rule", **rule)
    else:
        await ben.teaches(**rule, tell="us" if who == "us" else "me")
        await ana.teaches(**rule)
    await home.wait_until("09:00")
    await home.set(TONER, 5)
    assert ana.sounded == ben.sounded == [Holding("Toner")]


async def test_the_rule_of_someone_with_no_target_tells_the_household(home, ben):
    await ben.chooses(own_phones=False)
    await ben.teaches(kind="watch", entity_id=TONER, below=10)
    await home.set(TONER, 5)
    assert home.notifications == [Holding("Toner")]


@pytest.mark.parametrize(
    ("rule", "state", "is_urgent"),
    [
        ({"entity_id": TONER, "below": 10, "wake": True}, 5, True),
        ({"entity_id": TONER, "below": 10, "after": "22:00"}, 5, True),
        ({"entity_id": TONER, "below": 10, "before": "18:00"}, 5, False),
        ({"entity_id": FRIDGE, "active": True}, "on", True),
    ],
)
async def test_which_watches_wake(home, ben, rule, state, is_urgent):
    await ben.teaches(kind="watch", **rule)
    await home.wait(minutes=1)
    await home.set(rule["entity_id"], state)
    assert (len(ben.phone.pushes), len(ben.sounded)) == (1, is_urgent)
    assert await problems(home, "urgency") == [("urgent" if is_urgent else "normal",)]


async def test_a_watch_from_before_quiet_hours_keeps_its_sound_until_it_is_changed(home, ana, ben):
    rule = {"kind": "watch", "entity_id": TONER, "below": 10}
    await home.call("import", data={"format": "permear", "version": 1, "rules": [rule]})
    await ben.teaches(**rule)
    await home.set(TONER, 9)
    assert ana.sounded == ben.sounded == [Holding("Toner")]
    await home.call("add_rule", **rule | {"below": 5})
    await home.set(TONER, 4)
    assert (len(ben.sounded), ben.phone.texts[-1]) == (1, Holding("is at 4"))


@pytest.mark.parametrize("lasts", [True, False])
async def test_what_can_wait_waits_for_the_end_of_each_ones_quiet_hours(home, ana, ben, lasts):
    await ben.chooses(quiet_start="08:30", quiet_end="15:00")
    await home.call("add_rule", kind="limit", entity_id=TONER, expectation="above", limit=60)
    await home.wait_until("09:00")
    await home.set(TONER, 70)
    await home.wait_until("14:58")
    assert (len(ana.sounded), ben.phone.pushes) == (1, [])
    await home.restart()
    await home.set(TONER, 70 if lasts else 40)
    await home.wait(minutes=3)
    assert ben.sounded == [Holding("Toner is at 70")] * lasts


async def test_what_is_over_before_anyone_could_be_told_is_never_sent(home, ben):
    await home.configure(quiet_start="08:30", quiet_end="15:00")
    await home.call("add_rule", kind="limit", entity_id=TONER, expectation="above", limit=60)
    await home.wait_until("09:00")
    await home.set(TONER, 70)
    await home.wait_until("11:00")
    assert await problems(home, "state") == [("open",)]
    await home.set(TONER, 40)
    await home.wait_until("16:00")
    assert (ben.phone.pushes, home.notifications) == ([], [])
    decisions = (await home.call("explain", entity_id=TONER))["decisions"]
    assert [each["reason"] for each in decisions] == ["over", "quiet_hours"]


@pytest.mark.parametrize("choice", [{"topics": ["security"]}, {"least_urgency": "critical"}])
async def test_someone_who_takes_less_still_gets_what_is_critical(home, ana, ben, choice):
    await home.configure(notify_targets=[ben.phone.notifier])
    await ben.chooses(**choice)
    await ana.goes("not_home")
    await fridge_left_open(home)
    await home.set(LEAK, "on")
    assert (ana.sounded, ben.sounded) == ([Holding("Fridge"), Holding("Leak!")], [Holding("Leak!")])


async def test_each_briefing_has_only_what_its_reader_takes(home, ana, ben, relay):
    cleo = await move_in(home, relay, "Cleo", "system-users", "iOS")
    await ben.chooses(topics=["appliances"])
    await cleo.chooses(topics=["water"])
    await home.add("sensor.lock_battery", 12, "battery", unit="%")
    await home.add("binary_sensor.washer_problem", "off", "problem")
    await home.call("add_rule", kind="role", entity_id="binary_sensor.washer_problem", role="oven")
    await home.wait(minutes=1)
    await home.set("binary_sensor.washer_problem", "on")
    await home.wait_until("08:01")
    assert [(text.count("•"), "battery" in text) for text in ana.sounded + ben.sounded] == [(2, True), (1, False)]
    assert (cleo.phone.pushes, home.hass.states.get("sensor.permear_health").attributes["undelivered"]) == ([], 0)


async def test_the_households_targets_get_everything_once(home, ana, ben):
    await home.configure(notify_targets=[ana.phone.notifier])
    await ana.goes("not_home")
    await fridge_left_open(home)
    await home.wait(hours=1)
    assert ana.sounded == ben.sounded == [Holding("open for 20 min")]


async def test_a_contact_gets_what_is_critical_and_can_take_it_but_cannot_chat(home, ben):
    await add_bot(home.hass, home.telegram, chats=(home.chat.id, OTHER_CHAT))
    await home.configure(
        contacts=[{"name": "Neighbour", "telegram_chat": str(OTHER_CHAT)}], primary_resident=ben.person
    )
    chat = home.telegram.chat(OTHER_CHAT)
    await fridge_left_open(home)
    await home.wait(hours=1)
    await home.set(LEAK, "on")
    await chat.press("I'm on it")
    await chat.say("What do you remember?")
    await home.settle()
    assert chat.texts == ["Leak! Sink turned wet at 01:32.\n\nNeighbour is on it."]


async def test_a_phone_that_is_added_during_an_alarm_gets_it(home, ana, relay):
    await home.set(LEAK, "on")
    late = await move_in(home, relay, "Cleo", "system-users", "iOS")
    await home.wait(seconds=1)
    assert late.sounded == [Holding("Leak!")]


async def test_submissions_have_a_budget_of_their_own_and_an_urgent_one_never_waits(home):
    mail = async_mock_service(home.hass, "notify", "mail")
    await home.configure(notify_targets=["notify.mail"])
    await home.call("add_rule", kind="limit", entity_id=TONER, expectation="above", limit=60)
    await home.wait_until("09:00")
    verdicts = [(await home.call("submit", message=word))["verdict"] for word in ("Post", "Bins", "Milk", "Cat")]
    assert verdicts == ["tell", "tell", "tell", "brief"]
    await home.call("submit", message="The sump is full", priority=2)
    await home.set(TONER, 70)
    await fridge_left_open(home)
    await home.wait_until("10:01")
    assert [call.data["message"] for call in mail[3:]] == ["The sump is full", Holding("Fridge"), Holding("Toner")]


@pytest.mark.parametrize("levels", [(15, 4), (4,)])
async def test_two_people_each_keep_their_own_watch_and_its_sound(home, ana, ben, levels):
    await ben.teaches(kind="watch", entity_id=TONER, below=20)
    for below in (6, 5):
        await ana.teaches(kind="watch", entity_id=TONER, below=below, wake=True)
    export = await home.call("export")
    assert [rule.get("below") for rule in export["rules"]] == [None, 20, 5]
    assert (await home.call("import", data=export))["rules"]["known"] == 3
    for level in levels:
        await home.set(TONER, level)
        await home.wait(minutes=1)
    assert (ben.phone.pushes[0].text, ben.sounded) == (Holding(f"is at {levels[0]} %"), [])
    assert ana.sounded == [Holding("is at 4 %")]


async def test_what_someone_alone_asked_for_stays_theirs_when_the_rule_is_removed(home, ana, ben):
    await ben.teaches(kind="watch", entity_id=FRIDGE, active=True)
    await home.wait(minutes=1)
    await home.set(FRIDGE, "on")
    await home.set(FRIDGE, "off")
    await home.call("remove_rule", kind="watch")
    await home.wait(minutes=40)
    assert (len(ben.sounded), ana.phone.pushes) == (1, [])


async def test_a_briefing_still_waits_for_a_person_who_was_reloaded(home, ben):
    await ben.chooses(quiet_end="10:00")
    await home.add("sensor.lock_battery", 12, "battery", unit="%")
    await home.wait_until("08:30")
    home.hass.states.async_remove(ben.person)
    await home.wait(seconds=1)
    await ben.goes("home")
    await home.wait_until("10:01")
    assert ben.sounded == [Holding("Lock battery is low")]


async def test_a_phone_that_a_group_gives_data_of_its_own_is_still_one_phone(home, ben):
    member = {"action": ben.phone.notifier.removeprefix("notify."), "data": {"data": {"color": "red"}}}
    await add_groups(home.hass, family=[member])
    await home.configure(notify_targets=["notify.family"])
    await home.set(LEAK, "on")
    assert [push.data["color"] for push in ben.phone.sounded] == ["red"]


async def test_what_was_told_as_a_problem_does_not_come_back_as_news(home, ben):
    await home.add(DOOR, "off", "door")
    await ben.teaches(kind="watch", entity_id=DOOR, active=True)
    await home.wait_until("09:30")
    await home.set(DOOR, "on")
    await home.set(DOOR, "off")
    await home.wait(hours=2)
    assert ben.sounded == [Holding("You asked")]


async def test_a_watch_that_is_always_met_does_not_hide_someone_elses(home, ana, ben):
    await ben.teaches(kind="watch", entity_id=TONER, below=99)
    await ana.teaches(kind="watch", entity_id=TONER, below=5, wake=True)
    for level in (4, 50, 3):
        await home.wait(hours=1)
        await home.set(TONER, level)
    assert ana.sounded == [Holding("is at 4 %"), Holding("is at 3 %")]
