"""The stand-in relay and its phones behave as the tests that use them assume."""

import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.push_relay import add_phone

CRITICAL = {"push": {"sound": {"critical": 1}}, "channel": "alarm_stream", "ttl": 0, "priority": "high"}


async def push(hass, phone, message, **data):
    await hass.services.async_call(*phone.notifier.split("."), {"message": message, "data": data}, blocking=True)


@pytest.mark.parametrize(("os", "shown"), [("iOS", ["Smoke!", "Over."]), ("Android", ["Over."])])
async def test_a_tag_replaces_all_but_a_critical_push_on_ios(hass, relay, hass_admin_user, os, shown):
    phone = await add_phone(hass, relay, "Phone", hass_admin_user, os)
    for message, data in (("Smoke!", CRITICAL), ("Taken.", {}), ("Over.", {})):
        await push(hass, phone, message, tag="smoke", **data)
    assert phone.texts == shown
    await push(hass, phone, "clear_notification", tag="smoke")
    assert phone.texts == shown[:-1]


@pytest.mark.allow_errors("mobile_app.notify")
async def test_a_push_over_4_kb_is_refused(hass, relay, hass_admin_user):
    phone = await add_phone(hass, relay, "Phone", hass_admin_user)
    await push(hass, phone, "a" * 4000)
    assert (phone.pushes, relay.refused) == ([], [413])


async def test_a_press_is_made_by_the_phones_user(hass, relay, hass_read_only_user):
    phone = await add_phone(hass, relay, "Phone", hass_read_only_user)
    events = async_capture_events(hass, "mobile_app_notification_action")
    await push(hass, phone, "Open the gate?", actions=[{"action": "OPEN", "title": "Yes"}])
    await phone.press("Yes")
    assert [(event.data, event.context.user_id) for event in events] == [({"action": "OPEN"}, hass_read_only_user.id)]
