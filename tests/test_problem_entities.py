"""The problem sensor, the two event entities and the test alarm's button."""

import pytest
from homeassistant.core import Context, callback
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers.json import json_bytes
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_mock_service

from .home import Holding

SENSOR, LEAK, SMOKE = "binary_sensor.permear_problem", "binary_sensor.sink", "binary_sensor.smoke"


def sensor(home):
    return home.hass.states.get(SENSOR)


def listed(home, key):
    return [problem[key] for problem in sensor(home).attributes["problems"]]


def record(home, entity_id):
    states = []

    @callback
    def note(event):
        if event.data["entity_id"] == entity_id:
            states.append(event.data["new_state"])

    home.hass.bus.async_listen("state_changed", note)
    return states


async def start_leak(home, entity_id=LEAK):
    await home.add(entity_id, "off", "moisture")
    await home.wait(minutes=2)
    await home.set(entity_id, "on")


async def press_test_alarm(home, context=None):
    button = {"entity_id": "button.permear_test_alarm"}
    await home.hass.services.async_call("button", "press", button, blocking=True, context=context)
    await home.settle()


async def test_the_sensor_is_on_until_the_last_problem_is_over_whoever_has_it(home):
    assert (sensor(home).state, sensor(home).attributes["count"], listed(home, "id")) == ("off", 0, [])
    await start_leak(home)
    await home.call("submit", message="The post has come.")
    assert (sensor(home).state, sensor(home).attributes["count"]) == ("on", 2)
    assert (sensor(home).attributes["urgency"], listed(home, "hazards")) == ("critical", [["moisture"], []])
    assert sensor(home).attributes["problems"] == (await home.call("problems"))["problems"]

    leak, post = listed(home, "id")
    await home.call("acknowledge", id=leak)
    await home.call("snooze", id=post, duration=600)
    assert (sensor(home).state, listed(home, "state")) == ("on", ["taken", "snoozed"])
    await home.set(LEAK, "off")
    assert sensor(home).attributes["urgency"] == "normal"
    await home.wait(minutes=75)
    assert (sensor(home).state, sensor(home).attributes["urgency"]) == ("off", None)


async def test_time_alone_writes_no_state(home):
    await home.add("sensor.remote", "8", "battery", unit="%")
    await home.add("binary_sensor.gate", "off", "opening")
    await home.call("add_rule", kind="watch", entity_id="binary_sensor.gate", active=True, minutes=5)
    await home.wait_until("09:00")
    await home.set("binary_sensor.gate", "on")
    await start_leak(home)
    await home.wait(minutes=10)
    assert listed(home, "urgency") == ["critical", "urgent", "low"]
    written = record(home, SENSOR)
    await home.wait(minutes=45)
    await home.call("run_cycle", cycle="sleep")
    assert written == []


async def test_a_reload_never_shows_a_leak_as_off(home):
    await start_leak(home)
    before, written = listed(home, "id"), record(home, SENSOR)
    await home.restart()
    await home.wait(minutes=1)
    assert ([state.state for state in written], listed(home, "id")) == (["unavailable", "on"], before)


async def test_a_sensor_that_vanishes_leaves_the_list_at_once(home):
    await start_leak(home)
    home.hass.states.async_remove(LEAK)
    await home.wait(seconds=1)
    assert sensor(home).state == "off"


async def test_the_list_is_bounded_and_not_recorded(home):
    for number in range(30):
        await home.call("submit", message="🔥" * 5000, key=f"key {chr(65 + number)}{'x' * number}", priority=2)
    assert sensor(home).attributes["count"] == 30
    assert 0 < len(listed(home, "id")) <= 10
    assert len(json_bytes(sensor(home).attributes)) < 8500
    assert "problems" in sensor(home).state_info["unrecorded_attributes"]


async def test_permear_does_not_watch_its_own_sensor_even_if_asked(home):
    await home.configure(include_entities=[SENSOR])
    await start_leak(home)
    await home.call("acknowledge", id=listed(home, "id")[0])
    await home.live(days=2)
    assert (await home.call("explain", entity_id=SENSOR))["watched"] is False
    assert listed(home, "entities") == [[LEAK]]


async def test_a_growing_hazard_fires_again_with_every_entity(home):
    alerts, alarms = home.listen_for_alerts(), [f"binary_sensor.smoke_{number}" for number in range(8)]
    for alarm in alarms:
        await home.add(alarm, "on", "smoke")
    assert [alert.attributes["entities"] for alert in alerts] == [alarms[: n + 1] for n in range(8)]
    assert {alert.attributes["problem_id"] for alert in alerts} == set(listed(home, "id"))
    assert [alerts[-1].attributes[key] for key in ("urgency", "urgent", "hazards")] == ["critical", True, ["smoke"]]


async def test_a_briefing_is_no_problem(home):
    alerts = home.listen_for_alerts()
    await home.add("sensor.remote", "8", "battery", unit="%")
    await home.wait_until("08:05")
    assert [(a.attributes["event_type"], a.attributes["problem_id"], a.attributes["urgency"]) for a in alerts] == [
        ("briefing", None, "low")
    ]


async def test_the_problem_event_follows_the_life_cycle(home, ben):
    await start_leak(home)
    [leak], events = listed(home, "id"), record(home, "event.permear_problem")
    await home.call("acknowledge", id=leak, context=ben.context)
    await home.call("snooze", id=leak, context=ben.context)
    await home.set(LEAK, "off")
    assert [[event.attributes[key] for key in ("event_type", "problem_id", "by", "until")] for event in events] == [
        ["taken", leak, "Ben", None],
        ["snoozed", leak, "Ben", "2026-02-02T00:12:00+00:00"],
        ["over", leak, "Ben", None],
    ]
    first = events[0].attributes
    assert (first["message"], first["urgency"]) == (Holding("Leak!"), "critical")
    assert (first["entities"], first["kinds"]) == ([LEAK], ["hazard"])


@pytest.mark.parametrize("entity_id", ["event.permear_alert", "event.permear_problem"])
async def test_two_events_in_one_instant_each_trigger_an_automation(home, entity_id):
    calls = async_mock_service(home.hass, "test", "note")
    automation = {
        "triggers": {"trigger": "state", "entity_id": entity_id, "not_from": "unavailable", "not_to": "unavailable"},
        "actions": {"action": "test.note", "data": {"about": "{{ trigger.to_state.attributes.entities[0] }}"}},
        "mode": "queued",
    }
    assert await async_setup_component(home.hass, "automation", {"automation": automation})
    await start_leak(home)
    await home.add(SMOKE, "on", "smoke")
    await home.set(LEAK, "off")
    await home.set(SMOKE, "off")
    assert [call.data["about"] for call in calls] == [LEAK, SMOKE]


async def test_a_resident_can_sound_the_test_alarm_and_a_read_only_user_cannot(home, ben, hass_read_only_user):
    with pytest.raises(Unauthorized):
        await press_test_alarm(home, Context(user_id=hass_read_only_user.id))
    assert home.messages == []
    await press_test_alarm(home, ben.context)
    assert home.messages == [Holding("TEST ALARM")]
    assert (listed(home, "kinds"), listed(home, "urgency")) == ([["test"]], ["critical"])
