import asyncio
from dataclasses import replace
from unittest.mock import ANY, AsyncMock

import pytest
from homeassistant.components.notify import DATA_COMPONENT, NotifyEntity
from homeassistant.components.notify.legacy import async_setup_legacy
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_get_persistent_notifications,
    async_mock_service,
)

from custom_components.permear.core.roles.shape import Urgency
from custom_components.permear.delivery.notify import notify_targets_for
from custom_components.permear.delivery.target import Button, Notification
from custom_components.permear.ha.calls import DeliveryError
from custom_components.permear.ha.notifiers import notify_targets
from tests.delivery.conftest import target_for
from tests.push_relay import add_phone
from tests.telegram_server import CHAT, HA_VERSION, OTHER_CHAT, add_bot

AWKWARD = "door_1 *a* <b> [x {{ 1 }}"
NOTIFICATION = Notification("fridge", "Fridge is open.", (Button("Why?", "why:1"),))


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


async def test_other_action_gets_plain_text_and_no_revision(hass):
    calls, target = async_mock_service(hass, "notify", "email"), target_for(hass, "notify.email")
    receipt = await target.send(replace(NOTIFICATION, text=AWKWARD, urgency=Urgency.CRITICAL))
    await target.revise(receipt, replace(NOTIFICATION, over=True))
    assert [call.data for call in calls] == [{"message": AWKWARD}]
    assert target.id == "notify.email"


async def test_entity_gets_plain_text_and_no_revision(hass, display):
    target = target_for(hass, "notify.display")
    await target.revise(await target.send(replace(NOTIFICATION, text=AWKWARD)), NOTIFICATION)
    assert display.shown == [AWKWARD]


async def test_text_is_escaped_for_persistent_notifications(hass):
    await target_for(hass, "notify.persistent_notification").send(Notification("door", "*a*"))
    assert [shown["message"] for shown in async_get_persistent_notifications(hass).values()] == [r"\*a\*"]


@pytest.mark.parametrize("name", ["notify.gone", "notify.mobile_app_gone"])
async def test_missing_notifier_is_an_error(hass, name):
    with pytest.raises(DeliveryError, match="not available"):
        await target_for(hass, name).send(NOTIFICATION)


async def test_unavailable_entity_is_an_error(hass, display):
    display._attr_available = False
    display.async_write_ha_state()
    with pytest.raises(DeliveryError, match="not available"):
        await target_for(hass, "notify.display").send(NOTIFICATION)


async def test_crash_of_a_notifier_is_an_error_that_does_not_quote_it(hass):
    async_mock_service(hass, "notify", "email", raise_exception=OSError(f"Cannot send {NOTIFICATION.text}"))
    with pytest.raises(DeliveryError, match=r"^notify\.email refused the message \(OSError\)$"):
        await target_for(hass, "notify.email").send(NOTIFICATION)


async def test_actions_and_entities_are_offered_and_a_phone_only_once(hass, display, relay, hass_admin_user):
    await add_phone(hass, relay, "Phone", hass_admin_user)
    assert notify_targets(hass) == [
        "notify.display",
        "notify.mobile_app_phone",
        "notify.notify",
        "notify.persistent_notification",
    ]


async def test_a_revision_that_is_news_is_a_new_message_where_nothing_can_be_edited(hass, display):
    mail = async_mock_service(hass, "notify", "email")
    for name in ("notify.email", "notify.display"):
        target = target_for(hass, name)
        receipt = await target.send(NOTIFICATION)
        for text, is_news in (("Ana is on it.", True), ("Open for 20 min.", False), ("It is shut.", True)):
            await target.revise(receipt, replace(NOTIFICATION, text=text, is_news=is_news))
    told = [NOTIFICATION.text, "Ana is on it.", "It is shut."]
    assert [call.data["message"] for call in mail] == display.shown == told


# Groups


async def add_groups(hass, **groups):
    """Set up YAML groups. A member is an action's name, or a whole entry."""
    config = [
        {"platform": "group", "name": name, "services": [{"action": m} if isinstance(m, str) else m for m in members]}
        for name, members in groups.items()
    ]
    await asyncio.gather(*async_setup_legacy(hass, {"notify": config}))


async def add_entity_group(hass, name, *members):
    options = {"group_type": "notify", "name": name, "entities": list(members), "hide_members": False}
    (entry := MockConfigEntry(domain="group", title=name, options=options)).add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)
    await hass.async_block_till_done()


def ids(hass, name):
    return [target.id for target in notify_targets_for(hass, name)]


@pytest.mark.allow_errors("mobile_app.notify")
async def test_each_member_of_nested_groups_is_a_target_that_fails_by_itself(hass, relay, hass_admin_user):
    ana = await add_phone(hass, relay, "Ana", hass_admin_user)
    ben = await add_phone(hass, relay, "Ben", hass_admin_user, "Android")
    await add_groups(
        hass,
        family=["mobile_app_ana", "others", "persistent_notification"],
        others=["mobile_app_ben", "mobile_app_ana", "family"],
    )
    to_ana, to_ben, local = notify_targets_for(hass, "notify.family")
    assert [to_ana.id, to_ben.id, local.id] == [ana.notifier, ben.notifier, "notify.persistent_notification"]
    relay.fail(phone=ben)
    await to_ana.send(smoke := replace(NOTIFICATION, urgency=Urgency.CRITICAL))
    with pytest.raises(DeliveryError):
        await to_ben.send(smoke)
    assert [(push.critical, list(push.buttons)) for push in ana.pushes] == [(True, ["Why?"])]


async def test_a_group_can_be_read_as_soon_as_its_action_is_announced(hass):
    seen = []
    hass.bus.async_listen("service_registered", callback(lambda _: seen.append(ids(hass, "notify.family"))))
    await add_groups(hass, family=["email"])
    assert seen[-1] == ["notify.email"]


async def test_a_members_own_data_is_honoured_and_sets_it_apart(hass):
    texts = async_mock_service(hass, "notify", "sms")
    await add_groups(
        hass,
        family=[{"action": "parents", "data": {"title": "Home", "data": {"from": "outer"}}}],
        parents=[
            {"action": "sms", "data": {"target": ["+100"], "data": {"from": "inner", 1: "a"}}},
            {"action": "sms", "data": {"target": ["+200"]}},
        ],
        same=[{"action": "sms", "data": {"data": {"from": "outer"}, "target": ["+200"], "title": "Home"}}],
    )
    first, second = notify_targets_for(hass, "notify.family")
    await first.send(NOTIFICATION)
    await second.send(NOTIFICATION)
    common = {"message": NOTIFICATION.text, "title": "Home"}
    assert [call.data for call in texts] == [
        common | {"target": ["+100"], "data": {"from": "outer", 1: "a"}},
        common | {"target": ["+200"], "data": {"from": "outer"}},
    ]
    assert first.id != second.id
    assert ids(hass, "notify.same") == [second.id]


async def test_a_members_own_channel_does_not_soften_a_critical_push(hass, relay, hass_admin_user):
    phone = await add_phone(hass, relay, "Ana", hass_admin_user, "Android")
    await add_groups(hass, family=[{"action": "mobile_app_ana", "data": {"data": {"channel": "Family"}}}])
    target = target_for(hass, "notify.family")
    target.listen(on_press := AsyncMock())
    target_for(hass, phone.notifier).listen(on_press)
    await target.send(NOTIFICATION)
    await target.send(replace(NOTIFICATION, urgency=Urgency.CRITICAL, round=1))
    assert [push.data["channel"] for push in phone.pushes] == ["Family", "alarm_stream"]
    await phone.press("Why?")
    on_press.assert_awaited_once_with(target, "why:1", ANY)


async def test_a_group_whose_members_are_not_known_is_sent_to_with_the_data(hass, relay, hass_admin_user):
    phones = [await add_phone(hass, relay, os, hass_admin_user, os) for os in ("iOS", "Android")]
    mail, target = async_mock_service(hass, "notify", "email"), target_for(hass, "notify.family")
    await add_groups(hass, family=["mobile_app_ios", "mobile_app_android", "email"])
    target.listen(on_press := AsyncMock())
    receipt = await target.send(smoke := replace(NOTIFICATION, urgency=Urgency.CRITICAL))
    await phones[0].press("Why?")
    await target.revise(receipt, replace(smoke, text="It is over.", over=True, is_news=True))
    assert [[push.critical for push in phone.sounded] for phone in phones] == [[True], [True]]
    assert [call.data["message"] for call in mail] == [smoke.text, "It is over."]
    on_press.assert_awaited_once_with(target, "why:1", ANY)


async def test_a_group_that_cannot_be_read_stays_one_target(hass):
    await add_groups(hass, family=["email"])
    del hass.data["notify_services"]["group"][0].entities
    assert ids(hass, "notify.family") == ["notify.family"]


async def test_the_action_for_all_phones_is_each_phone(hass, relay, hass_admin_user):
    phones = [await add_phone(hass, relay, name, hass_admin_user) for name in ("Ana", "Ben")]
    assert ids(hass, "notify.notify") == [phone.notifier for phone in phones]


async def test_nested_entity_groups_are_their_members_even_while_unavailable(hass, display):
    await add_entity_group(hass, "Inner", "notify.gone", "notify.outer")
    await add_entity_group(hass, "Outer", "notify.display", "notify.inner")
    await add_groups(hass, family=[{"action": "send_message", "data": {"entity_id": "notify.outer"}}])
    assert ids(hass, "notify.outer") == ids(hass, "notify.family") == ["notify.display", "notify.gone"]
    there, gone = notify_targets_for(hass, "notify.outer")
    await there.send(NOTIFICATION)
    with pytest.raises(DeliveryError, match="not available"):
        await gone.send(NOTIFICATION)
    assert display.shown == [NOTIFICATION.text]


@pytest.mark.skipif(HA_VERSION < (2026, 10), reason="Phones and chats have no notify entities")
async def test_the_entity_of_a_phone_or_a_chat_is_that_phone_or_chat(hass, relay, telegram, hass_admin_user):
    phone = await add_phone(hass, relay, "Ana", hass_admin_user)
    await add_bot(hass, telegram, chats=(OTHER_CHAT, CHAT))
    [chat] = [name for name in notify_targets(hass) if name.endswith(str(CHAT))]
    entity = er.async_get(hass).async_get_entity_id("notify", "mobile_app", phone.entry.data["device_id"])
    await add_entity_group(hass, "Family", entity, chat)
    assert ids(hass, "notify.family") == ids(hass, entity) + ids(hass, chat) == [phone.notifier, f"telegram:{CHAT}"]
    for target in notify_targets_for(hass, "notify.family"):
        await target.send(replace(NOTIFICATION, text=AWKWARD))
    for message in (*phone.pushes, *telegram.chat().messages):
        assert (message.text, list(message.buttons)) == (AWKWARD, ["Why?"])
    assert len(phone.pushes) == len(telegram.chat().messages) == 1


async def add_telegram_notifier(hass, chat_id=CHAT, **in_a_group):
    """Make `notify.chat`, and `notify.family`, a group that calls it with these settings."""
    group = {"platform": "group", "name": "family", "services": [{"action": "chat", "data": in_a_group}]}
    config = {"notify": [{"platform": "telegram", "name": "chat", "chat_id": chat_id}, group]}
    await asyncio.gather(*async_setup_legacy(hass, config))


async def test_a_yaml_telegram_notifier_is_its_chat(hass, telegram):
    await add_bot(hass, telegram, chats=(OTHER_CHAT, CHAT))
    await add_telegram_notifier(hass)
    await target_for(hass, "notify.chat").send(replace(NOTIFICATION, text=AWKWARD, is_silent=True))
    [message] = telegram.chat().messages
    assert (message.text, message.silent, list(message.buttons)) == (AWKWARD, True, ["Why?"])


@pytest.mark.allow_errors("telegram_bot")
async def test_a_yaml_telegram_notifier_that_fails_is_an_error(hass, telegram):
    await add_bot(hass, telegram)
    await add_telegram_notifier(hass)
    telegram.fail()
    with pytest.raises(DeliveryError):
        await target_for(hass, "notify.chat").send(NOTIFICATION)


async def test_a_group_can_give_a_yaml_telegram_notifier_another_chat_and_a_topic(hass, telegram):
    await add_bot(hass, telegram, chats=(CHAT, OTHER_CHAT))
    await add_telegram_notifier(hass, target=[str(OTHER_CHAT)], title="Home", data={"message_thread_id": "7", "x": 1})
    telegram.chat(OTHER_CHAT).topics.add(7)
    await target_for(hass, "notify.family").send(NOTIFICATION)
    assert (telegram.chat().messages, [message.topic for message in telegram.chat(OTHER_CHAT).messages]) == ([], [7])


@pytest.mark.parametrize(
    ("chat_id", "settings", "reason"),
    [(OTHER_CHAT, {}, "no Telegram bot allows"), (CHAT, {"target": "Ana"}, "no number")],
)
async def test_a_yaml_telegram_notifier_that_reaches_nobody_says_why(hass, telegram, chat_id, settings, reason):
    await add_bot(hass, telegram)
    await add_telegram_notifier(hass, chat_id, **settings)
    with pytest.raises(DeliveryError, match=reason):
        await target_for(hass, "notify.family").send(NOTIFICATION)
    assert telegram.chat().messages == []
