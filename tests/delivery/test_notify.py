import asyncio
from dataclasses import replace
from unittest.mock import ANY, AsyncMock

import pytest
from aiohttp import ClientError
from homeassistant.components.notify import DATA_COMPONENT, NotifyEntity
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_fire_time_changed,
    async_get_persistent_notifications,
    async_mock_service,
)

from custom_components.permear.delivery.notify import NotifyTarget, notify_target
from custom_components.permear.delivery.target import Button, Notification
from custom_components.permear.ha.calls import DeliveryError
from custom_components.permear.ha.notifiers import notify_targets
from tests.telegram_server import CHAT, HA_VERSION, OTHER_CHAT, add_bot

AWKWARD = "door_1 *a* <b> [x {{ 1 }}"
NOTIFICATION = Notification("fridge", "Fridge is open.", (Button("Why?", "why:1"),))
RELAY = "http://127.0.0.1/push"


class Display(NotifyEntity):
    _attr_name = "Display"

    def __init__(self):
        self.shown = []

    async def async_send_message(self, message, title=None):
        self.shown.append(message)


@pytest.fixture(autouse=True)
async def _notify(hass):
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "notify", {})


@pytest.fixture
async def display(hass):
    await hass.data[DATA_COMPONENT].async_add_entities([entity := Display()])
    return entity


@pytest.fixture
def add_phone(hass, hass_admin_user, aioclient_mock):
    """Register a phone with the real mobile_app integration, whose push relay is mocked."""
    aioclient_mock.post(RELAY, json={})

    async def add(name="Phone", os_name="iOS"):
        entry = MockConfigEntry(
            domain="mobile_app",
            data={
                "app_data": {"push_token": name, "push_url": RELAY},
                "app_id": "io.homeassistant.companion",
                "app_name": "Home Assistant",
                "app_version": "1",
                "device_id": name,
                "device_name": name,
                "manufacturer": "Maker",
                "model": "Model",
                "os_name": os_name,
                "os_version": "1",
                "supports_encryption": False,
                "user_id": hass_admin_user.id,
                "webhook_id": name,
            },
        )
        entry.add_to_hass(hass)
        assert await hass.config_entries.async_setup(entry.entry_id)
        await hass.async_block_till_done()
        return NotifyTarget(hass, f"notify.mobile_app_{name.lower()}")

    return add


@pytest.fixture
def last_push(aioclient_mock):
    return lambda: aioclient_mock.mock_calls[-1][2]


async def press(hass, action):
    hass.bus.async_fire("mobile_app_notification_action", {"action": action})
    await hass.async_block_till_done()


async def test_phone_gets_a_tag_and_at_most_three_buttons(add_phone, last_push):
    phone = await add_phone()
    await phone.send(replace(NOTIFICATION, buttons=tuple(Button(label, label) for label in "abcd")))
    data = last_push()["data"]
    assert last_push()["message"] == NOTIFICATION.text
    assert [action["title"] for action in data.pop("actions")] == ["a", "b", "c"]
    assert data == {"tag": "permear_fridge"}


async def test_urgent_letter_wakes_the_phone(add_phone, last_push):
    await (await add_phone()).send(replace(NOTIFICATION, urgent=True))
    assert last_push()["data"]["priority"] == "high"
    assert last_push()["data"]["push"] == {"interruption-level": "time-sensitive"}


async def test_text_is_escaped_only_for_the_app_that_reads_html(add_phone, last_push):
    iphone, android = await add_phone(), await add_phone("Tablet", "Android")
    await iphone.send(Notification("door", AWKWARD))
    assert last_push()["message"] == AWKWARD
    await android.send(Notification("door", AWKWARD))
    assert last_push()["message"] == "door_1 *a* &lt;b&gt; [x {{ 1 }}"


async def test_revision_replaces_the_notification_without_a_buzz(add_phone, last_push):
    phone = await add_phone()
    await phone.revise(await phone.send(NOTIFICATION), replace(NOTIFICATION, text="Still open.", urgent=True))
    data = last_push()["data"]
    assert (last_push()["message"], data["tag"]) == ("Still open.", "permear_fridge")
    assert (data["alert_once"], data["importance"], data["push"]["interruption-level"]) == (True, "low", "passive")
    assert [action["title"] for action in data["actions"]] == ["Why?"]


async def test_what_is_over_is_cleared_from_the_phone(add_phone, last_push):
    phone = await add_phone()
    await phone.revise(await phone.send(NOTIFICATION), replace(NOTIFICATION, over=True))
    assert (last_push()["message"], last_push()["data"]) == ("clear_notification", {"tag": "permear_fridge"})


async def test_press_is_reported_once_by_the_phone_it_was_made_on(hass, add_phone, last_push):
    first, second, on_press = await add_phone("Phone"), await add_phone("Phone_2"), AsyncMock()
    first.listen(on_press)
    stop = second.listen(on_press)
    await second.send(NOTIFICATION)
    action = last_push()["data"]["actions"][0]["action"]
    await press(hass, action)
    await press(hass, "OPEN_GATE")
    stop()
    await press(hass, action)
    on_press.assert_awaited_once_with(second, "why:1", ANY)


@pytest.mark.parametrize("answer", [{"exc": ClientError()}, {"status": 429, "json": {}}, {"status": 500, "json": {}}])
@pytest.mark.allow_errors("mobile_app.notify")
async def test_push_that_the_relay_did_not_take_is_an_error(add_phone, aioclient_mock, answer):
    phone = await add_phone()
    aioclient_mock.clear_requests()
    aioclient_mock.post(RELAY, **answer)
    with pytest.raises(DeliveryError):
        await phone.send(NOTIFICATION)


async def test_other_action_gets_plain_text_and_no_revision(hass):
    calls, target = async_mock_service(hass, "notify", "email"), NotifyTarget(hass, "notify.email")
    receipt = await target.send(replace(NOTIFICATION, text=AWKWARD, urgent=True))
    await target.revise(receipt, replace(NOTIFICATION, over=True))
    assert [call.data for call in calls] == [{"message": AWKWARD}]
    assert target.id == "notify.email"


async def test_entity_gets_plain_text_and_no_revision(hass, display):
    target = NotifyTarget(hass, "notify.display")
    await target.revise(await target.send(replace(NOTIFICATION, text=AWKWARD)), NOTIFICATION)
    assert display.shown == [AWKWARD]


async def test_text_is_escaped_for_persistent_notifications(hass):
    await notify_target(hass, "notify.persistent_notification").send(Notification("door", "*a*"))
    assert [shown["message"] for shown in async_get_persistent_notifications(hass).values()] == [r"\*a\*"]


@pytest.mark.skipif(HA_VERSION < (2025, 11), reason="telegram_bot has no notify entities")
async def test_text_arrives_intact_through_a_telegram_entity(hass, telegram):
    await add_bot(hass, telegram, chats=(OTHER_CHAT, CHAT))
    [name] = [name for name in notify_targets(hass) if name.endswith(str(CHAT))]
    await NotifyTarget(hass, name).send(replace(NOTIFICATION, text=AWKWARD))
    assert [(message.text, message.buttons) for message in telegram.chat().messages] == [(AWKWARD, {})]


@pytest.mark.parametrize("name", ["notify.gone", "notify.mobile_app_gone"])
async def test_missing_notifier_is_an_error(hass, name):
    with pytest.raises(DeliveryError, match="not available"):
        await NotifyTarget(hass, name).send(NOTIFICATION)


async def test_unavailable_entity_is_an_error(hass, display):
    display._attr_available = False
    display.async_write_ha_state()
    with pytest.raises(DeliveryError, match="not available"):
        await NotifyTarget(hass, "notify.display").send(NOTIFICATION)


async def test_crash_of_a_notifier_is_an_error_that_does_not_quote_it(hass):
    async_mock_service(hass, "notify", "email", raise_exception=OSError(f"Cannot send {NOTIFICATION.text}"))
    with pytest.raises(DeliveryError, match=r"^notify\.email failed: OSError$"):
        await NotifyTarget(hass, "notify.email").send(NOTIFICATION)


async def test_notifier_that_hangs_is_given_up(hass, freezer):
    async def hang(call):
        freezer.tick(30)
        async_fire_time_changed(hass)
        await asyncio.Event().wait()

    hass.services.async_register("notify", "email", hang)
    with pytest.raises(DeliveryError, match="timed out"):
        await NotifyTarget(hass, "notify.email").send(NOTIFICATION)


async def test_actions_and_entities_are_offered_and_a_phone_only_once(hass, display, add_phone):
    await add_phone()
    assert notify_targets(hass) == [
        "notify.display",
        "notify.mobile_app_phone",
        "notify.notify",
        "notify.persistent_notification",
    ]
