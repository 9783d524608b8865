"""Repeating, taking, snoozing and closing."""

from datetime import timedelta

import pytest
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import async_mock_service

from tests.home import Holding

from .conftest import FRIDGE, LEAK, SMOKE, TONER, answer, move_in, problems

BATTERY = "sensor.lock_battery"


async def test_a_leak_repeats_after_3_and_10_minutes_then_half_hourly_for_12_hours(home, ben):
    await home.set(LEAK, "on")
    waited = 0
    for minutes, count in ((2, 1), (3, 2), (9, 2), (10, 3), (39, 3), (40, 4), (70, 5), (720, 26), (1000, 26)):
        await home.wait(minutes=minutes - waited, seconds=0.01)
        waited = minutes
        assert sum(push.critical for push in ben.phone.sounded) == count, minutes
    assert await problems(home, "urgency", "state") == [("critical", "told")]


async def test_taking_it_stops_the_repeats_over_a_restart_and_tells_the_other_who_has_it(home, ana, ben):
    await home.set(LEAK, "on")
    await ana.phone.press("I'm on it")
    await home.restart()
    await home.wait(hours=2)
    assert (len(ana.sounded), len(ben.sounded)) == (1, 1)
    assert ben.phone.texts == ["Leak! Sink turned wet at 00:11.\n\nAna is on it."]
    await home.set(LEAK, "off")
    assert (ben.phone.texts, await problems(home)) == ([Holding("It was dry again after 2 h.")], [])


async def test_repeats_that_a_long_stop_missed_make_one(home, ben):
    await home.set(LEAK, "on")
    await home.stop()
    await home.tick(home.now + timedelta(minutes=50))
    await home.start()
    await home.wait(minutes=10)
    assert len(ben.sounded) == 2


async def test_an_alarm_that_cleared_during_a_stop_is_not_repeated(home, ben):
    await home.set(LEAK, "on")
    await home.stop()
    await home.tick(home.now + timedelta(minutes=20))
    await home.set(LEAK, "off")
    await home.start()
    await home.wait(hours=1)
    assert (len(ben.sounded), ben.phone.texts) == (1, [Holding("dry again")])


async def test_an_alarm_whose_sensor_drops_out_goes_on(home, ben):
    await home.set(SMOKE, "on")
    await home.set(SMOKE, "unavailable")
    await home.wait(minutes=11)
    assert (len(ben.sounded), await problems(home, "state")) == (3, [("told",)])


@pytest.mark.parametrize("is_still_there", [True, False])
async def test_a_snooze_ends_by_telling_again_if_it_is_still_there(home, ana, ben, is_still_there):
    await home.set(LEAK, "on")
    await ben.phone.press("Snooze")
    assert ana.phone.texts[-1] == Holding("Ben has snoozed this until 01:11.")
    await home.restart()
    await home.wait(minutes=59)
    await home.set(LEAK, "on" if is_still_there else "off")
    assert len(ana.sounded) == 1
    await home.wait(minutes=5)
    assert ana.sounded[1:] == ["Reminder: Leak! Sink turned wet at 00:11."] * 2 * is_still_there


async def test_until_morning_is_the_end_of_ones_own_quiet_hours(home, ben):
    await ben.chooses(quiet_end="06:15")
    await home.set(FRIDGE, "on")
    await home.wait(minutes=21)
    await ben.phone.press("Snooze")
    await ben.phone.press("Until morning")
    await home.wait_until("06:14")
    assert len(ben.sounded) == 1
    await home.wait(minutes=2)
    assert ben.sounded[1:] == [Holding("Reminder: Fridge has been open since 00:11.")]


async def test_hazards_within_a_minute_are_one_message_but_a_graver_or_later_one_notifies(home, ben):
    alerts = home.listen_for_alerts()
    for name in ("bath", "cellar"):
        await home.add(f"binary_sensor.{name}", "off", "moisture")
    await home.set(LEAK, "on")
    await home.wait(seconds=30)
    await home.set("binary_sensor.bath", "on")
    assert (len(ben.sounded), ben.phone.texts[0].count("Leak!")) == (1, 2)
    assert alerts[-1].attributes["entities"] == [LEAK, "binary_sensor.bath"]
    await home.set(SMOKE, "on")
    await home.wait(seconds=31)
    await home.set("binary_sensor.cellar", "on")
    assert ben.sounded[1:] == [Holding("Smoke!"), Holding("Leak! Cellar")]


@pytest.mark.parametrize("button", ["I'm on it", "Snooze"])
async def test_answering_one_leak_does_not_silence_the_next(home, ben, button):
    await home.add("binary_sensor.bath", "off", "moisture")
    await home.set(LEAK, "on")
    await ben.phone.press(button)
    await home.set("binary_sensor.bath", "on")
    await home.set(LEAK, "off")
    await home.set(LEAK, "on")
    assert "Bath" in ben.sounded[1]
    assert "Sink" in ben.phone.texts[-1]
    assert sorted(await problems(home, "state")) == [("told",)]


async def test_a_problem_that_was_taken_and_gets_worse_is_told_again(home, ben):
    await home.add("sensor.hall", 20, "temperature", unit="°C")
    await home.call("add_rule", kind="role", entity_id="sensor.hall", role="room")
    await home.call("add_rule", kind="limit", entity_id="sensor.hall", expectation="below", limit=7)
    await home.wait_until("09:00")
    await home.set("sensor.hall", 6)
    await home.wait_until("10:01")
    await ben.phone.press("I'm on it")
    await home.set("sensor.hall", 4)
    await home.wait(minutes=16)
    assert ben.sounded == [Holding("below its limit"), Holding("Risk of frost")]
    assert (ben.phone.texts, await problems(home, "urgency")) == ([Holding("frost")], [("urgent",)])


@pytest.mark.parametrize("how", ["excluded", "deleted", "vanished", "marked"])
async def test_an_alarm_that_is_no_longer_followed_is_closed(home, ben, how):
    await home.add(
        probe := "binary_sensor.probe", "off", "moisture", integration="zigbee" if how == "deleted" else "other"
    )
    await home.set(probe, "on")
    if how == "excluded":
        await home.configure(exclude_entities=[probe])
    elif how == "marked":
        await home.call("add_rule", kind="not_a_hazard", entity_id=probe)
    else:
        if how == "deleted":
            er.async_get(home.hass).async_remove(probe)
        home.hass.states.async_remove(probe)
    assert await problems(home) == []
    await home.wait(minutes=45)
    assert (len(ben.sounded), ben.phone.texts) == (1, [Holding("I no longer follow this.")])
    assert home.hass.states.get("event.permear_problem").attributes["event_type"] == "over"


@pytest.mark.parametrize("minutes", [1, 20])
async def test_an_alarm_whose_entity_comes_back_goes_on(home, ben, minutes):
    await home.set(LEAK, "on")
    home.hass.states.async_remove(LEAK)
    await home.wait(minutes=minutes)
    await home.set(LEAK, "on")
    await home.wait(minutes=3)
    assert (ben.sounded[1:], await problems(home, "state")) == ([Holding("Reminder: Leak!")], [("told",)])


async def test_a_press_that_comes_too_late_says_so(home, ben):
    await home.set(LEAK, "on")
    [push] = ben.phone.shown
    await home.set(LEAK, "off")
    await ben.phone.press("I'm on it", push)
    assert ben.phone.texts[-1] == Holding("dry again after 1 s.\n\nThat problem is no longer open.")


async def test_a_read_only_user_may_ask_but_not_answer(home, ana, relay):
    child = await move_in(home, relay, "Cleo", "system-read-only", "iOS")
    await home.set(LEAK, "on")
    await child.phone.press("Why?")
    await child.phone.press("I'm on it")
    assert await problems(home, "state") == [("told",)]
    assert Holding("It shows a hazard") in child.sounded
    assert child.phone.texts == [Holding("Leak!")]


async def test_thats_normal_allows_this_length_and_no_more_until_it_is_undone(home, ben):
    await home.set(FRIDGE, "on")
    await home.wait(minutes=25)
    await ben.phone.press("Why?")  # Android has room for it only there
    await ben.phone.press("That's normal")
    assert (await problems(home), ben.phone.texts[-1]) == ([], Holding("Noted as normal"))
    await home.wait(minutes=24)
    assert len(ben.sounded) == 2
    await home.wait(minutes=2)
    assert ben.sounded[2:] == [Holding("open for 50 min")]
    await ben.phone.press("Undo")
    assert [rule["kind"] for rule in (await home.call("export"))["rules"]] == ["role"]


async def test_thats_normal_moves_a_level_and_undo_puts_the_old_limit_back(home, ana):
    await home.call("add_rule", kind="limit", entity_id=TONER, expectation="above", limit=60)
    await home.wait_until("09:00")
    await home.set(TONER, 70)
    await home.wait_until("10:01")
    await ana.phone.press("That's normal")
    assert (await home.call("export"))["rules"][-1]["limit"] == 77
    await ana.phone.press("Undo")
    assert (await home.call("export"))["rules"][-1]["limit"] == 60


async def test_a_resident_cannot_quieten_a_water_meter(home, ben):
    await home.add(flow := "sensor.water_flow", 0, "volume_flow_rate", unit="L/min")
    await home.wait(minutes=1)
    await home.set(flow, 1)
    await home.wait(hours=3, minutes=1)
    for button in ("That's normal", "Not this again"):
        await ben.phone.press("Why?", ben.phone.sounded[0])
        await ben.phone.press(button)
        assert "admin" in ben.phone.texts[-1]
    assert await problems(home, "entities") == [([flow],)]


async def test_a_resident_cannot_mute_the_loss_of_a_leak_sensor(home, ben):
    await home.set(LEAK, "unavailable")
    await home.wait_until("09:00")
    await ben.phone.press("Why?", next(push for push in ben.phone.shown if "Sink has been unreachable" in push.text))
    await ben.phone.press("Not this again")
    assert ben.phone.texts[-1] == Holding("Only an admin")


async def test_a_notifier_that_cannot_edit_hears_who_has_an_alarm_and_that_it_is_over(home, ben):
    sms = async_mock_service(home.hass, "notify", "sms")
    await home.configure(notify_targets=["notify.sms"])
    await home.set(LEAK, "on")
    await ben.phone.press("I'm on it")
    await home.set(LEAK, "off")
    assert [call.data["message"] for call in sms] == [Holding("Leak!"), Holding("Ben is on it."), Holding("dry again")]


async def test_a_test_alarm_is_marked_goes_the_real_way_and_ends_by_itself(home, ben):
    for _ in range(2):
        await home.hass.services.async_call("button", "press", {"entity_id": "button.permear_test_alarm"}, True)
        await home.settle()
    assert [(push.text, push.critical) for push in ben.phone.sounded] == [(Holding("TEST ALARM"), True)] * 2
    await home.wait(hours=1)
    assert (len(ben.sounded), await problems(home)) == (4, [])


async def test_a_call_for_help_repeats_until_it_is_taken_and_the_next_is_told(home, ben):
    await home.add(button := "event.pendant", "unknown", "button")
    await home.call("add_rule", kind="role", entity_id=button, role="call_button")
    await home.set(button, home.now.isoformat())
    await home.wait(hours=2)
    assert len(ben.sounded) == 6
    await ben.phone.press("I'm on it")
    await home.wait(minutes=2)
    await home.set(button, home.now.isoformat())
    assert ben.sounded[6:] == [Holding("A call for help! Pendant was pressed at 02:13.")]


@pytest.mark.parametrize(
    ("action", "data", "briefings"), [(None, {}, 2), ("acknowledge", {}, 1), ("snooze", {"duration": "48:00:00"}, 3)]
)
async def test_what_is_low_is_briefed_about_weekly_until_someone_takes_it(home, ben, action, data, briefings):
    await home.add(BATTERY, 12, "battery", unit="%")
    await home.wait_until("08:01")
    assert await problems(home, "urgency", "state") == [("low", "told")]
    if action:
        await answer(home, action, **data)
    await home.live(days=11)
    assert [text for text in ben.sounded if "is low" in text] == [Holding("Lock battery is low")] * briefings
    await home.set(BATTERY, 100)
    assert await problems(home) == []
    assert home.hass.states.get("event.permear_problem").attributes["message"] == Holding("It is fine again.")


@pytest.mark.parametrize(
    ("device_class", "unit", "role", "levels"),
    [("carbon_monoxide", "ppm", None, (0, 60, 70, 900)), ("temperature", "°C", "room", (20, 4, 2, -8))],
)
@pytest.mark.parametrize("button", ["I'm on it", "Snooze"])
async def test_a_reading_that_goes_far_beyond_what_was_answered_is_told_again(
    home, ben, device_class, unit, role, levels, button
):
    usual, told, a_little_worse, far_worse = levels
    await home.add(sensor := "sensor.hall", usual, device_class, unit=unit)
    if role:
        await home.call("add_rule", kind="role", entity_id=sensor, role=role)
    await home.set(sensor, told)
    await home.wait(minutes=16)
    await ben.phone.press(button)
    count = len(ben.sounded)
    await home.set(sensor, a_little_worse)
    await home.wait(minutes=20)
    assert await problems(home, "message") == [(Holding(f"is at {a_little_worse} {unit}"),)]
    await home.set(sensor, far_worse)
    assert ben.sounded[count:] == [Holding(f"is at {far_worse} {unit}")]


async def test_a_probe_that_flickers_is_not_repeated_while_dry_and_is_told_when_wet_after_an_answer(home, ben):
    alerts = home.listen_for_alerts()
    for _ in range(2):
        await home.set(LEAK, "on")
        await home.wait(seconds=20)
        await home.set(LEAK, "off")
        await home.wait(minutes=5)
    assert len(ben.sounded) == 2
    await ben.phone.press("I'm on it")
    await home.set(LEAK, "on")
    assert ([push.critical for push in ben.phone.sounded], len(alerts)) == ([True] * 3, 3)


async def call_for_help(home):
    if not home.hass.states.get(button := "event.pendant"):
        await home.add(button, "unknown", "button")
        await home.call("add_rule", kind="role", entity_id=button, role="call_button")
    await home.set(button, home.now.isoformat())


async def test_a_second_call_sounds_just_after_an_answer_and_the_first_ones_button_takes_it(home, ana, ben):
    await call_for_help(home)
    [first] = ana.phone.shown
    await ben.phone.press("Snooze")
    await home.wait(seconds=30)
    await call_for_help(home)
    assert (len(ben.sounded), ben.phone.texts[-1]) == (2, Holding("A later message has taken this up."))
    await ana.phone.press("I'm on it", first)
    assert await problems(home, "state", "by") == [("taken", "Ana")]


@pytest.mark.parametrize("entity_id", [LEAK, "event.pendant"])
async def test_an_alarm_can_be_taken_while_its_entity_is_absent(home, ben, entity_id):
    await (home.set(LEAK, "on") if entity_id == LEAK else call_for_help(home))
    state = home.hass.states.get(entity_id).state
    home.hass.states.async_remove(entity_id)
    await ben.phone.press("I'm on it")
    await home.set(entity_id, state)
    await home.wait(minutes=20)
    assert (len(ben.sounded), await problems(home, "state")) == (1, [("taken",)])


async def test_what_comes_back_as_something_that_is_not_watched_leaves_no_problem(home):
    await home.add(BATTERY, 12, "battery", unit="%")
    await home.wait_until("08:01")
    home.hass.states.async_remove(BATTERY)
    await home.add(BATTERY, "text")
    await home.wait(minutes=1)
    assert await problems(home) == []


@pytest.mark.allow_errors("A part has failed")
async def test_a_fault_in_one_problem_does_not_stop_the_repeats_of_another(home, ben, monkeypatch):
    await home.set(FRIDGE, "on")
    await home.wait(minutes=21)
    follow = home.coordinator.engine.follow
    review = follow.review
    monkeypatch.setattr(follow, "review", lambda message: review(message) if message.is_hazard else 1 / 0)
    await home.set(LEAK, "on")
    await home.wait(minutes=45)
    assert sum("Leak!" in text for text in ben.sounded) == 4


async def test_a_notifier_that_cannot_edit_hears_of_each_hazard_that_joins(home):
    sms = async_mock_service(home.hass, "notify", "sms")
    await home.configure(notify_targets=["notify.sms"])
    await home.set(SMOKE, "on")
    await home.add("binary_sensor.boiler", "on", "gas")
    assert [call.data["message"] for call in sms] == [Holding("Smoke!"), Holding("Gas!")]


@pytest.mark.parametrize(("since", "limits"), [("removed", []), ("changed", [90])])
async def test_undo_leaves_what_an_admin_has_done_since(home, ana, ben, since, limits):
    limit = {"kind": "limit", "entity_id": TONER}
    await home.call("add_rule", **limit, expectation="above", limit=60)
    await home.wait_until("09:00")
    await home.set(TONER, 70)
    await home.wait_until("10:01")
    await ana.phone.press("That's normal")
    [noted] = ben.phone.shown
    await (
        home.call("remove_rule", **limit)
        if since == "removed"
        else home.call("add_rule", **limit, expectation="above", limit=90)
    )
    await ben.phone.press("Undo", noted)
    assert [rule["limit"] for rule in (await home.call("export"))["rules"] if "limit" in rule] == limits


@pytest.mark.allow_errors("^homeassistant.components.mobile_app")
async def test_an_alarm_that_arrives_after_it_was_taken_does_not_sound_through_silent_mode(home, ana, ben, relay):
    relay.fail(phone=ben.phone)
    await home.set(LEAK, "on")
    await ana.phone.press("I'm on it")
    relay.recover()
    await home.wait(minutes=1)
    assert [(push.text, push.critical) for push in ben.phone.sounded] == [(Holding("Ana is on it."), False)]


async def test_a_snoozed_test_alarm_does_not_come_back(home, ben):
    await home.hass.services.async_call("button", "press", {"entity_id": "button.permear_test_alarm"}, True)
    await home.settle()
    await ben.phone.press("Snooze")
    await home.wait(hours=2)
    assert len(ben.sounded) == 1
