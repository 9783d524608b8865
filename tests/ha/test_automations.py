"""The YAML that Systems offers, in Home Assistant's real automation integration."""

import asyncio
from dataclasses import replace
from pathlib import Path
from shutil import copytree

import pytest
from homeassistant.components import automation
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_fire_time_changed, async_mock_service

from custom_components.permear.core.sequences.habit_pairs import Pair
from custom_components.permear.ha.automation_yaml import automation_for
from custom_components.permear.ha.automations import automated_among

DOOR, LAMP = "binary_sensor.door", "light.lamp"


def pair_of(trigger=DOOR, trigger_state="on", action=LAMP, action_state="on"):
    return Pair(trigger, trigger_state, action, action_state, 9, 10, 8, 20)


async def load(hass, config):
    assert await async_setup_component(hass, "automation", {"automation": [config]})
    await hass.async_block_till_done()


async def is_automated(hass, pair):
    return pair.id in await automated_among(hass, [pair])


async def offer(hass, pair, alias="Habit", features=0):
    hass.states.async_set(pair.trigger, "unavailable")
    hass.states.async_set(pair.action, "unknown", {"supported_features": features})
    return await automation_for(hass, pair, alias)


@pytest.mark.parametrize(
    ("trigger", "step", "states"),
    [
        (DOOR, "on", "on off *on unavailable on"),
        (DOOR, "off", "off on *off"),
        ("person.ana", "home", "home not_home Work *home"),
        ("person.ana", "not_home", "home *Work not_home home *not_home"),
        ("media_player.tv", "on", "off idle *playing paused playing off unavailable"),
        ("media_player.tv", "off", "playing paused *idle off"),
        ("cover.garage", "open", "closed *opening open closing closed"),
        ("lock.front", "unlocked", "locked *unlocking unlocked locking locked jammed"),
        ("climate.hall", "on", "off *heat cool"),
        ("sensor.washer", "done", "done rinse *done"),
        ("event.bell", "pressed", "unknown *2026-01-01T10:00:00 *2026-01-01T11:00:00 unavailable 2026-01-01T11:00:00"),
    ],
)
async def test_it_acts_at_the_starred_states_and_no_others(hass, trigger, step, states):
    calls = async_mock_service(hass, "light", "turn_on")
    await load(hass, parse_yaml(await offer(hass, replace(pair_of(trigger, step), delay=0))))
    for state in states.split():
        calls.clear()
        hass.states.async_set(trigger, state.lstrip("*"))
        await hass.async_block_till_done()
        hass.states.async_set(trigger, state.lstrip("*"), {"battery": 50})
        await hass.async_block_till_done()
        assert [call.data["entity_id"] for call in calls] == [[LAMP]] * state.startswith("*"), state


@pytest.mark.parametrize(
    ("action", "state", "service"),
    [
        ("cover.blind", "open", "open_cover"),
        ("cover.garage", "closed", "close_cover"),
        ("fan.hood", "on", "turn_on"),
        ("lock.front", "locked", "lock"),
        ("media_player.tv", "off", "turn_off"),
        ("switch.kettle", "off", "turn_off"),
        ("valve.main", "closed", "close_valve"),
    ],
)
async def test_it_calls_an_action_that_home_assistant_has(hass, action, state, service):
    domain = action.partition(".")[0]
    assert await async_setup_component(hass, domain, {})
    text = await offer(hass, pair_of(action=action, action_state=state), features=256)
    assert parse_yaml(text)["actions"][1:] == [{"action": f"{domain}.{service}", "target": {"entity_id": action}}]
    assert hass.services.has_service(domain, service)


@pytest.mark.parametrize(
    "pair",
    [
        pair_of(action="lock.front", action_state="unlocked"),
        pair_of(action="valve.main", action_state="open"),
        pair_of(action="media_player.without_a_power_button"),
    ],
)
async def test_nothing_is_offered_that_is_unsafe_or_would_fail(hass, pair):
    assert await offer(hass, pair) is None


async def test_it_acts_once_after_the_delay_though_the_door_has_shut_and_opened_again(hass, freezer, caplog):
    calls = async_mock_service(hass, "light", "turn_on")
    await load(hass, parse_yaml(await offer(hass, pair_of())))
    counts = []
    for state, seconds in (("off", 0), ("on", 5), ("off", 5), ("on", 8), ("off", 3), ("off", 60)):
        hass.states.async_set(DOOR, state)
        for step in (0, seconds):
            freezer.tick(step)
            async_fire_time_changed(hass)
            for _ in range(20):  # Waiting for Home Assistant to be idle would wait out the delay.
                await asyncio.sleep(0)
        counts.append(len(calls))
    assert counts == [0, 0, 0, 0, 1, 1]
    assert "Already running" not in caplog.text


async def test_nothing_is_offered_for_an_entity_that_is_gone(hass):
    hass.states.async_set(LAMP, "off")
    assert await automation_for(hass, pair_of(), "Habit") is None


async def test_a_name_stays_text(hass):
    alias = "Café: {{ 1 + 1 }} !secret x\nactions: []"
    await load(hass, parse_yaml(await offer(hass, pair_of(), alias)))
    assert [state.name for state in hass.states.async_all("automation")] == [alias]


async def test_a_pair_is_automated_once_its_yaml_is_added(hass):
    text = await offer(hass, pair_of())
    assert not await is_automated(hass, pair_of())
    await load(hass, parse_yaml(text))
    assert await is_automated(hass, pair_of())
    assert not await is_automated(hass, pair_of(action="light.other"))
    assert not await is_automated(hass, pair_of(trigger="binary_sensor.other"))


@pytest.mark.parametrize("target", ["device_id", "area_id"])
async def test_an_automation_of_the_lamps_device_or_room_counts(hass, target):
    entry = MockConfigEntry()
    entry.add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(config_entry_id=entry.entry_id, identifiers={("test", "lamp")})
    dr.async_get(hass).async_update_device(device.id, area_id=ar.async_get(hass).async_create("Hall").id)
    er.async_get(hass).async_get_or_create("light", "test", "lamp", suggested_object_id="lamp", device_id=device.id)
    action = {"action": "light.turn_on", "target": {target: device.id if target == "device_id" else "hall"}}
    await load(hass, {"triggers": [{"trigger": "state", "entity_id": DOOR}], "actions": [action]})
    assert await is_automated(hass, pair_of())


TV = "media_player.tv"
ON, OFF = (f"{{action: light.turn_{state}, target: {{entity_id: {LAMP}}}}}" for state in ("on", "off"))
STARTS, STOPS = (f"{{trigger: state, entity_id: {TV}, to: '{state}', id: '{state}'}}" for state in ("playing", "off"))
CHANGES = f"{{trigger: state, entity_id: {TV}}}"
IS_OFF = f"{{condition: state, entity_id: {TV}, state: 'off'}}"
BELL = "{trigger: event, event_type: bell}"


async def directions(hass, trigger=TV):
    """Return which of the four pairs of the trigger and the lamp are automated."""
    ways = [(one, other) for one in ("on", "off") for other in ("on", "off")]
    return " ".join([f"{a}>{b}" for a, b in ways if await is_automated(hass, pair_of(trigger, a, LAMP, b))])


@pytest.mark.parametrize(
    ("triggers", "actions", "expected"),
    [
        (STARTS, ON, "on>on"),
        (STOPS, OFF, "off>off"),
        (STARTS, OFF, "on>off"),
        (CHANGES, ON, "on>on off>on"),
        (
            f"{{platform: state, entity_id: {TV}, from: 'off'}}",
            f"{{service: light.turn_on, entity_id: {LAMP}}}",
            "on>on",
        ),
        (f"{{trigger: state, entity_id: {TV}, to: unavailable}}", ON, ""),
        (f"{{trigger: state, entity_id: {LAMP}}}", f"{{action: media_player.turn_on, entity_id: {TV}}}", ""),
        (BELL, f"{IS_OFF}, {OFF}", ""),
        (CHANGES, f"{IS_OFF}, {OFF}", "off>off"),
        (CHANGES, f"{{if: [{IS_OFF}], then: [{OFF}], else: [{ON}]}}", "on>on off>off"),
        (CHANGES, f"{{condition: not, conditions: [{IS_OFF}]}}, {ON}", "on>on"),
        (
            f"{STARTS}, {STOPS}",
            f"{{choose: [{{conditions: [{{condition: trigger, id: playing}}], sequence: [{ON}]}}], default: [{OFF}]}}",
            "on>on off>off",
        ),
        (STARTS, f"{ON}, {{wait_for_trigger: [{STOPS}]}}, {OFF}", "on>on off>off"),
        (BELL, f"{{sequence: [{{wait_for_trigger: [{STOPS}]}}]}}, {OFF}", "off>off"),
        (STARTS, f"{{parallel: [{{repeat: {{count: 2, sequence: [{ON}]}}}}]}}", "on>on"),
        (STARTS, "{action: light.turn_on, target: {entity_id: light.all_lamps}}", "on>on"),
        (STARTS, "{action: homeassistant.turn_off, target: {entity_id: all}}", "on>off"),
        (STARTS, f"{{action: light.turn_on, entity_id: {LAMP}, data: {{brightness: 0}}}}", "on>off"),
        (STARTS, "{action: script.dark}", "on>off"),
        (STARTS, "{action: script.turn_on, target: {entity_id: script.dark}}", "on>off"),
        (STARTS, "{action: scene.turn_on, target: {entity_id: scene.bright}}", "on>on"),
        (STARTS, f"{{action: scene.apply, data: {{entities: {{{LAMP}: 'off'}}}}}}", "on>off"),
        (STARTS, "{action: notify.phone, data: {message: Hello}}", ""),
        # What cannot be worked out counts.
        (STARTS, f"{{action: light.toggle, target: {{entity_id: {LAMP}}}}}", "on>on on>off"),
        (STARTS, "{action: light.turn_on, target: {entity_id: '{{ lamps }}'}}", "on>on"),
        (STARTS, f"{{action: 'light.turn_{{{{ way }}}}', target: {{entity_id: {LAMP}}}}}", "on>on on>off"),
        (STARTS, "{scene: scene.of_a_bridge}", "on>on on>off"),
        (f"{{trigger: template, value_template: '{{{{ states.{TV}.state == x }}}}'}}", ON, "on>on off>on"),
    ],
)
async def test_an_automation_counts_for_the_directions_that_it_does(hass, triggers, actions, expected):
    hass.states.async_set("light.all_lamps", "off", {"entity_id": ["light.all_lamps", LAMP]})
    dark = {"sequence": [{"action": "script.dark"}, parse_yaml(OFF)]}
    assert await async_setup_component(hass, "script", {"script": {"dark": dark}})
    assert await async_setup_component(hass, "scene", {"scene": [{"name": "Bright", "entities": {LAMP: "on"}}]})
    await load(hass, parse_yaml(f"{{triggers: [{triggers}], actions: [{actions}]}}"))
    assert [state.state for state in hass.states.async_all("automation")] == ["on"]
    assert await directions(hass) == expected


async def test_home_assistants_own_blueprint_counts_for_both_of_its_directions(hass, tmp_path):
    hass.config.config_dir = str(tmp_path)
    copytree(Path(automation.__file__).parent / "blueprints", tmp_path / "blueprints" / "automation")
    inputs = {"motion_entity": DOOR, "light_target": {"entity_id": LAMP}}
    await load(hass, {"use_blueprint": {"path": "motion_light.yaml", "input": inputs}})
    assert await directions(hass, DOOR) == "on>on off>off"


async def test_a_device_trigger_and_a_device_action_have_directions(hass):
    entry = MockConfigEntry()
    entry.add_to_hass(hass)
    ends = []
    for domain, name in (("switch", "plug"), ("light", "lamp")):
        device = dr.async_get(hass).async_get_or_create(config_entry_id=entry.entry_id, identifiers={("test", name)})
        made = er.async_get(hass).async_get_or_create(
            domain, "test", name, suggested_object_id=name, device_id=device.id
        )
        ends.append({"device_id": device.id, "domain": domain, "entity_id": made.id})
    trigger, action = ends[0] | {"trigger": "device", "type": "turned_off"}, ends[1] | {"type": "turn_on"}
    await load(hass, {"triggers": [trigger], "actions": [action]})
    assert await directions(hass, "switch.plug") == "off>on"


async def test_an_automation_that_failed_to_load_is_read_without_harm(hass, allow_errors):
    allow_errors("could not be validated")
    broken = {"triggers": [{"entity_id": TV, "trigger": "state", "to": [{}]}], "actions": [{"choose": 1, "data": 2}]}
    await load(hass, broken)
    assert await directions(hass) == ""
