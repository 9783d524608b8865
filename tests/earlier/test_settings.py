"""The earlier PERMEAR's entry and entities."""

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from tests.home import Holding
from tests.telegram_server import OTHER_CHAT
from tests.test_config_flow import open_page, save_page


async def test_every_setting_comes_across_and_works(home, earlier):
    spoken = async_mock_service(home.hass, "script", "say")
    data = {
        "conversation": "conversation.first", "conversation_fallback": "conversation.second", "data": "ai_task.first",
        "data_fallback": "", "telegram_chat_id": f" {OTHER_CHAT} ", "telegram_bot_entry_id": earlier.bot.entry_id,
        "sensitivity": "sensitive", "agent_name": "Casa",
    }  # fmt: skip
    options = {
        "conversation": "", "data": "ai_task.second", "sensitivity": "quiet", "primary_resident": "ana",
        "heartbeat_start": "08:30", "heartbeat_end": "20:00", "sleep_time": "23:30", "systems_time": "00:01",
        "agent_name": "", "voice_script": "say", "daily_briefing_delivery": False,
    }  # fmt: skip
    await earlier.upgrade(data, options)
    assert home.entry.options == {
        "conversation_provider": "conversation.first", "conversation_fallback": "conversation.second",
        "data_provider": "ai_task.second", "telegram_bot": earlier.bot.entry_id, "telegram_chat": str(OTHER_CHAT),
        "sensitivity": "quiet", "primary_resident": "person.ana", "heartbeat_start": "08:30:00",
        "heartbeat_end": "20:00:00", "sleep_time": "23:30:00", "systems_time": "00:01:00", "voice_hook": "script.say",
        "daily_briefing": False,
    }  # fmt: skip
    assert (home.entry.version, home.entry.data, home.health, home.repairs) == (3, {}, "ok", {})
    [message] = home.telegram.chat(OTHER_CHAT).texts
    assert "I took over 13 settings." in message
    assert "The morning briefing stays off" in message
    assert home.messages == []
    assert home.hass.states.get("switch.permear_daily_briefing").state == "off"
    await home.call("speak", message="Hello")
    assert [call.data["message"] for call in spoken] == ["Hello"]
    form = await open_page(home, "attention")
    shown = {str(key): key.description["suggested_value"] for key in form["data_schema"].schema if key.description}
    assert (await save_page(home, "attention", **shown))["type"] == "create_entry"


async def test_an_entry_with_no_settings_and_no_files_starts(home, earlier):
    earlier.connection.close()
    (earlier.folder / "permear_memory.db").unlink()
    await earlier.upgrade()
    assert (home.health, home.repairs, home.messages) == ("ok", {}, [Holding("I could take nothing over")])


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"sleep_time": "25:00"}, "the time of the nightly review"),
        ({"sensitivity": 3}, "the sensitivity"),
        ({"primary_resident": "Nobody"}, "the primary resident"),
        ({"conversation": "conversation.permear"}, "the model for conversation"),
        ({"data": ["ai_task.a", "ai_task.b"]}, "the model for background work"),
        ({"voice_script": "permear.speak"}, "the script for speaking"),
        ({"agent_name": "x" * 51}, "my name"),
        ({"daily_briefing_delivery": "perhaps"}, "the morning briefing"),
    ],
)
async def test_a_setting_that_does_not_fit_is_named_and_left_at_its_default(home, earlier, setting, named):
    await earlier.upgrade(setting)
    assert (home.entry.options, home.messages) == ({}, [Holding(f"An admin can set again in the options: {named}.")])


async def test_a_chat_that_cannot_be_read_is_not_replaced_by_whichever_is_first(home, earlier):
    await earlier.upgrade({"telegram_chat_id": "my phone"})
    assert home.messages == []
    assert home.notifications == [Holding("the Telegram bot and chat")]


@pytest.mark.parametrize(("name", "person"), [("Jose", "person.j"), ("Ana", "person.ana"), ("Bo", None)])
async def test_the_primary_resident_is_the_one_person_who_fits_the_name(home, earlier, name, person):
    for object_id, full_name in {"j": "José Lima", "a": "Ana Lima", "b": "Bo Lima", "c": "Bo Berg"}.items():
        home.hass.states.async_set(f"person.{object_id}", "home", {"friendly_name": full_name})
    await earlier.upgrade({"primary_resident": name})
    assert home.entry.options.get("primary_resident") == person


@pytest.mark.parametrize(("health", "unique_id"), [("permear_health", "x1"), ("house_brain", "permear_health")])
async def test_the_health_sensor_keeps_its_id_and_nothing_else_lingers(home, earlier, health, unique_id):
    ir.async_create_issue(home.hass, "permear", "old", is_fixable=False, severity="warning", translation_key="old")
    await earlier.upgrade(entities={"permear_attention": "a", health: unique_id, "permear_memory": "m"})
    sensors = {"permear_threshold", "permear_decisions", "permear_memory", health}
    assert {row.entity_id for row in er.async_get(home.hass).entities.values() if row.platform == "permear"
            if row.domain == "sensor"} == {f"sensor.{each}" for each in sensors}  # fmt: skip
    assert home.hass.states.get(f"sensor.{health}").state == "ok"
    assert (home.repairs, home.messages) == ({}, [Holding("sensor.permear_attention")])


async def test_its_device_goes_without_taking_the_health_sensor_along(home, earlier):
    entry = home.entry = MockConfigEntry(domain="permear", version=2)
    entry.add_to_hass(home.hass)
    devices, entities = dr.async_get(home.hass), er.async_get(home.hass)
    device = devices.async_get_or_create(config_entry_id=entry.entry_id, identifiers={("permear", "old")})
    row = entities.async_get_or_create("sensor", "permear", "health", config_entry=entry, device_id=device.id)
    entities.async_update_entity(row.entity_id, name="My own name")
    assert await home.hass.config_entries.async_setup(entry.entry_id)
    await home.settle()
    assert [each.name for each in dr.async_entries_for_config_entry(devices, entry.entry_id)] == ["PERMEAR"]
    assert (entities.async_get(row.id).name, home.hass.states.get(row.entity_id).state) == ("My own name", "ok")


async def test_an_entry_of_version_1_is_not_taken_for_the_earlier_ones(home, earlier):
    earlier.remember("The boiler is serviced in October")
    await home.install(sensitivity="quiet", primary_resident="person.ana")
    assert (home.entry.version, home.entry.options) == (3, {"sensitivity": "quiet", "primary_resident": "person.ana"})
    assert (home.messages, (await home.call("export"))["facts"]) == ([], [])


async def test_an_entry_of_a_later_release_is_left_alone(home, allow_errors):
    allow_errors("higher than")
    entry = MockConfigEntry(domain="permear", version=4, options={"new": 1})
    entry.add_to_hass(home.hass)
    assert not await home.hass.config_entries.async_setup(entry.entry_id)
    assert (entry.state, entry.version, entry.options) == (ConfigEntryState.MIGRATION_ERROR, 4, {"new": 1})
