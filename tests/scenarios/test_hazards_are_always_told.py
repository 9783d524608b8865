"""No hold-off, mark, restart, queue or grouping stands between an alarm and the residents."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import (
    async_capture_events,
    async_get_persistent_notifications,
    async_mock_service,
)

from tests.core.detectors.verbs import pulse
from tests.home import Holding, opens
from tests.scenarios.faults.conftest import breaks_the_database

from .test_delivery import FRIDGE, LEAK, SMOKE, SMOKE_TOLD, know, leak, leave_open, smoke, texts


@pytest.mark.parametrize(
    ("entity_id", "device_class", "states"),
    [
        *((SMOKE, name, ("on", "off")) for name in ("smoke", "gas", "carbon_monoxide", "safety")),
        ("alarm_control_panel.house", None, ("triggered", "disarmed")),
    ],
)
async def test_a_third_alarm_within_minutes_is_told_like_the_first(home, entity_id, device_class, states):
    await home.add(entity_id, states[1], device_class)
    for _ in range(2):
        await pulse(home, entity_id, seconds=30, states=states)
        await home.wait(minutes=2)
    await home.set(entity_id, states[0])
    assert home.messages[2:] == [Holding("at 00:15")]


@pytest.mark.parametrize("device_class", ["smoke", "gas", "carbon_monoxide", "safety"])
@pytest.mark.parametrize("when", ["dry", "wet", "stopped"])
async def test_not_a_hazard_ends_when_the_sensor_becomes_something_else(home, device_class, when):
    await home.add(LEAK, "off", "moisture")
    await home.call("add_rule", kind="not_a_hazard", entity_id=LEAK)
    state = "on" if when == "wet" else "off"
    await home.set(LEAK, state)
    if when == "stopped":
        await home.stop()
    await home.add(LEAK, state, device_class)
    if when == "stopped":
        await home.start()
    await home.set(LEAK, "on")
    [message] = home.messages
    assert not message.startswith("Leak!")
    assert (await home.call("export"))["rules"] == []


async def test_not_a_hazard_does_not_pass_to_another_sensor_that_takes_the_id(home):
    await home.add(LEAK, "off", "moisture", integration="weather")
    await home.call("add_rule", kind="not_a_hazard", entity_id=LEAK)
    er.async_get(home.hass).async_remove(LEAK)
    home.hass.states.async_remove(LEAK)
    await home.add(LEAK, "off", "moisture", integration="zigbee")
    await home.wait(minutes=1)
    await home.set(LEAK, "on")
    assert home.messages == [Holding("Leak!")]


async def test_a_button_from_before_a_restore_does_not_act_on_another_sensor(home, tmp_path):
    await home.chat_as_admin()
    await home.add("binary_sensor.rain", "off", "moisture")
    await home.stop()
    shutil.copyfile(tmp_path / "permear.db", tmp_path / "backup")
    await home.start()
    await home.wait(minutes=1)
    await home.set("binary_sensor.rain", "on")
    old = dict(home.chat.messages[0].buttons)
    await home.set("binary_sensor.rain", "off")
    await home.stop()
    shutil.copyfile(tmp_path / "backup", tmp_path / "permear.db")
    await home.start()
    await leak(home)
    home.chat.messages[0].buttons |= old
    await home.press("I'm on it", home.chat.messages[0])
    assert home.messages[-1] == "That message is too old for me to act on."
    await home.wait(minutes=3)
    assert home.messages[-1] == Holding("Reminder: Leak! Sink")


@pytest.mark.allow_errors("^homeassistant.helpers.event")  # Assist stumbles over it too
async def test_an_entity_whose_class_is_a_list_stops_nothing(home):
    await home.stop()
    for domain in ("binary_sensor", "sensor"):
        home.hass.states.async_set(f"{domain}.odd", "on", {"device_class": ["door"], "unit_of_measurement": {"a": 1}})
    await home.start()
    await home.restart()
    await smoke(home)
    assert (home.messages, home.health) == ([SMOKE_TOLD], "ok")
    assert await home.say("Why didn't you tell me about odd?") == Holding("dd")


@pytest.mark.allow_errors("Error setting up entry")
async def test_a_set_up_that_fails_does_not_read_ok_and_can_be_reloaded(home, monkeypatch):
    await home.stop()
    with monkeypatch.context() as patch:
        patch.setattr("custom_components.permear.ha.watching.feed.Feed.refresh", None)
        assert not await home.hass.config_entries.async_setup(home.entry.entry_id)
    assert home.health == "unavailable"
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    await smoke(home)
    assert (home.entry.state, home.messages) == (ConfigEntryState.LOADED, [SMOKE_TOLD])


# Restarts


def dismiss_notifications(home):
    for name in list(async_get_persistent_notifications(home.hass)):
        persistent_notification.async_dismiss(home.hass, name)


async def reboot(home):
    await home.stop()
    dismiss_notifications(home)
    await home.start()


@pytest.mark.parametrize("targets", [[], ["notify.persistent_notification"]])
async def test_a_restart_brings_back_the_notifications_that_it_erased(bare_home, targets):
    home = bare_home
    assert await async_setup_component(home.hass, "notify", {})
    await home.install(notify_targets=targets)
    await smoke(home)
    await leak(home)
    await home.wait(minutes=2)
    await home.set(LEAK, "off")
    before, alerts = home.notifications, home.listen_for_alerts()
    await reboot(home)
    assert (home.notifications, len(before), alerts) == (before, 2, [])
    await home.set(SMOKE, "off")
    assert home.notifications[0] == Holding("It cleared after 2 min.")


async def test_what_was_dismissed_stays_away_unless_the_alarm_goes_on(bare_home):
    home = bare_home
    await home.install()
    await smoke(home)
    await leak(home)
    await home.set(LEAK, "off")
    dismiss_notifications(home)
    await reboot(home)
    assert home.notifications == [SMOKE_TOLD]


@breaks_the_database
@pytest.mark.parametrize("is_delivered", [False, True])
async def test_a_hazard_that_the_database_never_got_is_told_once_after_a_kill(home, tmp_path, is_delivered):
    await home.add(SMOKE, "off", "smoke")
    await home.restart()
    if not is_delivered:
        home.telegram.fail()
    with closing(sqlite3.connect(tmp_path / "permear.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await home.set(SMOKE, "on")
        await home.stop()
    del home.hass.data["permear_unsaved"]  # a kill leaves nothing in memory
    home.telegram.recover()
    await home.wait(minutes=3)
    await home.set(SMOKE, "off")
    await home.start()
    assert home.messages == [Holding("Smoke sensed smoke at 00:10.")]


# A crowded outbox


async def flood(home, count):
    for state in ("off", "on"):
        for number in range(count):
            home.hass.states.async_set(f"binary_sensor.leak_{number}", state, {"device_class": "moisture"})
    await home.settle()


async def test_two_hundred_leaks_at_once_leave_room_for_smoke_under_telegrams_limit(home):
    home.telegram.limit(20, 30)
    await flood(home, 200)
    await smoke(home)
    assert home.messages[-1] == SMOKE_TOLD
    assert "".join(home.messages).count("Leak!") == 200


async def test_a_message_that_keeps_growing_leaves_room_for_smoke(home):
    home.telegram.limit(20, 30)
    for number in range(200):
        await home.add(f"binary_sensor.leak_{number}", "off", "moisture")
        await home.set(f"binary_sensor.leak_{number}", "on")
    await smoke(home)
    assert home.messages[-1] == SMOKE_TOLD
    await home.wait(minutes=1)
    await home.wait(minutes=1)
    told = [line.split()[2] for text in home.messages for line in text.splitlines() if line.startswith("Leak!")]
    assert told == [str(number) for number in range(200)]


async def leaks_behind_a_pause(home, count):
    """Use up what Telegram allows for half an hour, and have more leaks wait that are too far apart to be one."""
    home.telegram.limit(1, 30 * 60)
    for number in range(count):
        await home.add(f"binary_sensor.leak_{number}", "off", "moisture")
        await home.set(f"binary_sensor.leak_{number}", "on")
        await home.wait(seconds=61)
    home.telegram.limit(100, 1)


async def test_when_telegram_asks_for_a_pause_smoke_goes_first_and_then_the_oldest(home):
    await leaks_behind_a_pause(home, 4)
    await smoke(home)
    assert (len(home.messages), home.telegram.requests, home.health) == (1, 2, "delivery_failing")
    assert Holding("Smoke!") in home.notifications
    await home.wait(minutes=28)
    assert [text.split(" turned")[0].split(" went")[0] for text in home.told] == [
        "Leak! Leak 0", "Smoke! Smoke", "Leak! Leak 1", "Leak! Leak 2", "Leak! Leak 3"
    ]  # fmt: skip
    assert (home.health, home.notifications) == ("ok", [])


async def test_health_says_so_for_as_long_as_a_backlog_lasts(home):
    home.telegram.limit(1, 30)
    await flood(home, 80)
    for _ in range(3):
        assert home.health == "delivery_failing"
        await home.wait(seconds=31)
    assert (len(home.messages), home.health) == (4, "ok")


async def test_a_message_that_is_always_refused_does_not_hold_up_the_rest(bare_home):
    async def fussy(call):
        if "Smoke" in call.data["message"]:
            raise ValueError
        taken.append(call.data["message"])

    taken = []
    bare_home.hass.services.async_register("notify", "fussy", fussy)
    await bare_home.install(notify_targets=["notify.fussy"])
    await smoke(bare_home)
    await leak(bare_home)
    assert taken == [Holding("Leak!")]


async def test_nothing_is_logged_as_told_until_it_is_delivered(bare_home):
    async def verdicts():
        return [each["verdict"] for each in (await bare_home.call("explain", entity_id=SMOKE))["decisions"]]

    await bare_home.install(notify_targets=["notify.mail"])
    await smoke(bare_home)
    await bare_home.wait(minutes=5)
    assert await verdicts() == ["wait"]
    assert bare_home.hass.states.get("sensor.permear_decisions").attributes["told"] == 0
    mail = async_mock_service(bare_home.hass, "notify", "mail")
    await bare_home.wait(minutes=1)
    assert (await verdicts(), texts(mail)) == (["tell", "wait"], [SMOKE_TOLD])


# One cause, one message


@pytest.mark.parametrize("seconds", [20, 360])
async def test_a_second_door_of_the_same_room_is_a_message_of_its_own(home, seconds):
    doors = ("binary_sensor.front_door", FRIDGE)
    for door in doors:
        await home.add(door, "off", "opening", area="Kitchen")
    await know(home, *doors)
    await home.set(doors[0], "on")
    await home.wait(seconds=seconds)
    await leave_open(home)
    assert home.messages == [Holding("Front door (Kitchen) has been open"), Holding("Fridge (Kitchen) has been open")]


async def test_a_lock_and_its_door_left_open_are_still_one(home):
    door, lock = "binary_sensor.front_door", "lock.front"
    await home.add(door, "off", "opening", area="Hall")
    await home.add(lock, "locked", area="Hall")
    await home.live(days=8, routine=opens(door) + opens(lock, states=("unlocked", "locked")))
    await home.wait_until("09:00")
    home.chat.messages.clear()
    await home.set(lock, "unlocked")
    await home.wait(seconds=10)
    await leave_open(home, door)
    [message] = home.messages
    assert ("unlocked" in message, "open" in message) == (True, True)


async def test_a_reload_does_not_swallow_the_event_of_an_alarm_that_has_just_begun(home):
    await home.add(SMOKE, "off", "smoke")
    changes = async_capture_events(home.hass, "state_changed")
    home.hass.states.async_set(SMOKE, "on", {"device_class": "smoke"})
    await home.hass.config_entries.async_reload(home.entry.entry_id)
    await home.wait(minutes=5)
    states = [event.data["new_state"] for event in changes if event.data["entity_id"] == "event.permear_alert"]
    assert len({state.state for state in states if state and state.attributes.get("entities") == [SMOKE]}) == 1


@pytest.mark.parametrize(("minutes", "times"), [(30, 1), (300, 2)])
@pytest.mark.parametrize("gap", ["unavailable", "stopped"])
async def test_an_alarm_that_was_out_of_sight_for_hours_is_told_again(home, gap, minutes, times):
    await smoke(home)
    if gap == "stopped":
        await home.stop()
        await home.tick(home.now + timedelta(minutes=minutes))
        await home.start()
    else:
        await home.set(SMOKE, gap)
        await home.wait(minutes=minutes)
        await home.set(SMOKE, "on")
    await home.wait(hours=3)
    assert sum("Smoke!" in text for text in home.told) == times


@pytest.mark.parametrize("how", ["marked", "excluded"])
@pytest.mark.parametrize("running", [True, False])
async def test_a_new_sensor_does_not_inherit_the_silence_of_a_removed_one(home, how, running):
    await home.add("light.hall", "off", integration="zigbee")
    await home.add(LEAK, "off", "moisture", integration="weather")
    if how == "marked":
        await home.call("add_rule", kind="not_a_hazard", entity_id=LEAK)
    else:
        await home.configure(exclude_entities=[LEAK])
    if not running:
        await home.stop()
    er.async_get(home.hass).async_remove(LEAK)
    home.hass.states.async_remove(LEAK)
    await home.live(days=4)
    er.async_get(home.hass).async_get_or_create(
        "binary_sensor", "zigbee", "new", suggested_object_id=LEAK.partition(".")[2], original_device_class="moisture"
    )
    await home.set(LEAK, "off")
    if not running:
        await home.start()
    await home.wait(minutes=1)
    await home.set(LEAK, "on")
    assert home.messages == [Holding("Leak!")]


async def test_a_fridge_is_not_taken_for_the_door_of_a_lock(home):
    lock = "lock.front"
    await home.add(FRIDGE, "off", "opening", area="Kitchen")
    await home.add(lock, "locked", area="Kitchen")
    await home.live(days=8, routine=opens(FRIDGE) + opens(lock, states=("unlocked", "locked")))
    await home.wait_until("09:00")
    home.chat.messages.clear()
    await home.set(lock, "unlocked")
    await home.wait(seconds=50)
    await leave_open(home, FRIDGE)
    assert len(home.messages) == 2


async def test_smoke_that_clears_while_it_waits_still_goes_before_the_leaks(home):
    await leaks_behind_a_pause(home, 3)
    await home.wait(minutes=20)
    await smoke(home)
    await home.wait(seconds=10)
    await home.set(SMOKE, "off")
    await home.wait(minutes=9)
    assert "smoke" in home.messages[1].lower()


async def test_a_chattering_alarm_does_not_push_out_what_else_is_undelivered(home):
    await home.add(FRIDGE, "off", "door")
    await home.add(SMOKE, "off", "smoke")
    await home.call("add_rule", kind="watch", entity_id=FRIDGE, active=True)
    await home.wait(minutes=1)
    home.telegram.fail()
    await home.set(FRIDGE, "on")
    for state in ("on", "off") * 305:
        await home.set(SMOKE, state)
    home.telegram.recover()
    await home.wait(minutes=10)
    assert "Fridge" in "".join(home.messages)


async def test_the_stand_in_for_an_undelivered_alarm_goes_even_after_a_reload(home):
    home.telegram.fail()
    await smoke(home)
    assert home.notifications
    await home.stop()
    home.telegram.recover()
    await home.start()
    assert (len(home.messages), home.notifications) == (1, [])


async def test_a_dead_target_is_not_tried_for_ever_with_the_alarm_of_a_removed_sensor(home):
    await home.configure(notify_targets=["notify.old_phone"])
    await smoke(home, integration="zigbee")
    er.async_get(home.hass).async_remove(SMOKE)
    home.hass.states.async_remove(SMOKE)
    await home.live(days=3)
    assert home.health == "ok"
