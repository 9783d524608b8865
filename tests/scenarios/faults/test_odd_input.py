import asyncio
import json
import logging

from homeassistant.core import Context
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.permear.diagnostics import async_get_config_entry_diagnostics
from tests.home import Holding
from tests.telegram_server import TOKEN

from .conftest import SMOKE, errors

KINDS = {
    "sensor.plain": {},
    "sensor.warmth": {"device_class": "temperature", "unit_of_measurement": "°C"},
    "sensor.cell": {"device_class": "battery"},
    "sensor.flow": {"device_class": "volume_flow_rate"},
    "binary_sensor.door": {"device_class": "door"},
    "binary_sensor.gas": {"device_class": "gas"},
    "event.bell": {"device_class": "doorbell"},
    "media_player.tv": {},
    "person.resident": {},
}
AWKWARD = (
    "nan",
    "inf",
    "-1e999",
    "1e14",
    "\ud800",
    "a\udfffb",
    "\0",
    "٣",
    "1_0",
    "0001-01-01",
    "9999-12-31T23:59",
    "on",
)
TEXTS = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=()), max_size=255) | st.floats().map(str)
VALUES = TEXTS | st.floats() | st.none() | st.lists(TEXTS, max_size=2) | st.dictionaries(TEXTS, st.floats(), max_size=2)
NAMES = st.sampled_from(["friendly_name", "device_class", "unit_of_measurement", "state_class"])


async def test_any_state_and_attribute_is_captured_saved_and_read_back(home, caplog):
    async def play(changes):
        for entity_id, state, attributes in changes:
            home.hass.states.async_set(entity_id, state, KINDS[entity_id] | attributes)
        await home.coordinator.driver.save()
        stored = await home.coordinator.storage.records.load()
        assert stored.statuses.keys() >= KINDS.keys()

    @settings(derandomize=True, database=None, deadline=None, max_examples=60)
    @given(st.lists(st.tuples(st.sampled_from(list(KINDS)), TEXTS, st.dictionaries(NAMES, VALUES, max_size=2))))
    def check(changes):
        asyncio.run_coroutine_threadsafe(play(changes), home.hass.loop).result()

    for entity_id, attributes in KINDS.items():
        home.hass.states.async_set(entity_id, "unknown", attributes)
        check_for_it = {"above": 1} if entity_id in ("sensor.warmth", "sensor.cell") else {"active": True}
        await home.call("add_rule", kind="watch", entity_id=entity_id, **check_for_it)
    await play([(entity_id, text, {"friendly_name": text}) for entity_id in KINDS for text in AWKWARD])
    await asyncio.to_thread(check)
    await home.call("run_cycle", cycle="sleep")
    await home.restart()
    assert (home.health, errors(caplog)) == ("ok", [])


async def test_a_submitted_message_with_half_a_character_does_not_stop_the_saving(home):
    await home.call("submit", message="Parcel \ud83d", key="\ud83d", priority=2)
    await home.restart()
    assert (home.messages, home.health) == ([Holding("Parcel")], "ok")


async def test_no_token_or_private_text_is_in_the_log_the_states_or_the_diagnostics(home, hass_admin_user, caplog):
    for name in ("aiosqlite", "custom_components.permear"):
        caplog.set_level(logging.DEBUG, name)
    context = Context(user_id=hass_admin_user.id)
    await home.call("remember", text="My diary is behind the xylophone", private=True, context=context)
    await home.call("recall", query="xylophone", context=context)
    await home.call("import", data=await home.call("export", context=context), context=context)
    home.telegram.fail()
    await home.add(SMOKE, "on", "smoke")
    await home.call("run_cycle", cycle="sleep")

    # At debug level, Home Assistant's core logs every action's data, and the Telegram library its own address.
    log = [r.getMessage() for r in caplog.records if r.name.startswith(("aiosqlite", "custom_components"))]
    states = [str(state) for state in home.hass.states.async_all()]
    shown = json.dumps([log, states, await async_get_config_entry_diagnostics(home.hass, home.entry)])
    assert "Cannot deliver" in shown
    assert "xylophon" not in shown
    assert TOKEN.partition(":")[2] not in shown


async def test_a_reload_during_a_send_does_not_repeat_it(bare_home):
    home, sent, arrived, answered = bare_home, [], asyncio.Event(), asyncio.Event()

    async def slow_notifier(call):
        sent.append(call.data["message"])
        arrived.set()
        await answered.wait()

    home.hass.services.async_register("notify", "mail", slow_notifier)
    await home.install(notify_targets=["notify.mail"])
    home.hass.states.async_set(SMOKE, "on", {"device_class": "smoke"})
    await arrived.wait()
    reload = asyncio.create_task(home.hass.config_entries.async_reload(home.entry.entry_id))
    for _ in range(50):
        await asyncio.to_thread(int)
    answered.set()
    await reload
    await home.settle()
    assert sent == [Holding("Smoke!")]
