"""The YAML that Systems offers, in Home Assistant's real automation integration."""

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from custom_components.permear.core.sequences.habit_pairs import Pair
from custom_components.permear.ha.automations import automation_for, is_automated

DOOR, LAMP = "binary_sensor.door", "light.lamp"


def pair_of(trigger=DOOR, trigger_state="on", action=LAMP, action_state="on"):
    return Pair(trigger, trigger_state, action, action_state, 9, 10, 8, 20)


async def load(hass, config):
    assert await async_setup_component(hass, "automation", {"automation": [config]})
    await hass.async_block_till_done()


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
    await load(hass, parse_yaml(await offer(hass, pair_of(trigger, step))))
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
    assert parse_yaml(text)["actions"] == [{"action": f"{domain}.{service}", "target": {"entity_id": action}}]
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


async def test_nothing_is_offered_for_an_entity_that_is_gone(hass):
    hass.states.async_set(LAMP, "off")
    assert await automation_for(hass, pair_of(), "Habit") is None


async def test_a_name_stays_text(hass):
    alias = "Café: {{ 1 + 1 }} !secret x\nactions: []"
    await load(hass, parse_yaml(await offer(hass, pair_of(), alias)))
    assert [state.name for state in hass.states.async_all("automation")] == [alias]


async def test_a_pair_is_automated_once_its_yaml_is_added(hass):
    text = await offer(hass, pair_of())
    assert not is_automated(hass, pair_of())
    await load(hass, parse_yaml(text))
    assert is_automated(hass, pair_of())
    assert not is_automated(hass, pair_of(action="light.other"))
    assert not is_automated(hass, pair_of(trigger="binary_sensor.other"))


@pytest.mark.parametrize("target", ["device_id", "area_id"])
async def test_an_automation_of_the_lamps_device_or_room_counts(hass, target):
    entry = MockConfigEntry()
    entry.add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(config_entry_id=entry.entry_id, identifiers={("test", "lamp")})
    dr.async_get(hass).async_update_device(device.id, area_id=ar.async_get(hass).async_create("Hall").id)
    er.async_get(hass).async_get_or_create("light", "test", "lamp", suggested_object_id="lamp", device_id=device.id)
    action = {"action": "light.turn_on", "target": {target: device.id if target == "device_id" else "hall"}}
    await load(hass, {"triggers": [{"trigger": "state", "entity_id": DOOR}], "actions": [action]})
    assert is_automated(hass, pair_of())
