import asyncio
from dataclasses import replace
from datetime import timedelta
from unittest.mock import ANY, AsyncMock

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.exceptions import HomeAssistantError
from pytest_homeassistant_custom_component.common import async_capture_events, async_fire_time_changed

from custom_components.permear.delivery.target import Button, Notification
from custom_components.permear.delivery.telegram import TelegramTarget, find_target
from custom_components.permear.ha.calls import DeliveryError
from custom_components.permear.ha.notifiers import allowed_chats, bots
from tests.telegram_server import CHAT, HA_VERSION, OTHER_CHAT, OTHER_TOKEN, TOKEN, add_bot, bot_entry

AWKWARD = "door_1 *a* <b> [x {{ 1 }}"
NOTIFICATION = Notification("fridge", "Fridge is open.", (Button("Why?", "why:1"), Button("Yes, useful", "u" * 40)))


@pytest.fixture
async def target(hass, telegram):
    """The second allowed chat, since the first is where a wrong recipient field ends up."""
    entry = await add_bot(hass, telegram, chats=(OTHER_CHAT, CHAT))
    return TelegramTarget(hass, entry.entry_id, CHAT)


@pytest.fixture
def on_press(target):
    handler = AsyncMock()
    target.listen(handler)
    return handler


async def test_letter_reaches_only_its_chat_with_its_buttons(telegram, target):
    await target.send(NOTIFICATION)
    [message] = telegram.chat().messages
    assert (message.text, list(message.buttons), message.silent) == (NOTIFICATION.text, ["Why?", "Yes, useful"], False)
    assert telegram.chat(OTHER_CHAT).messages == []
    assert target.id == "telegram:111"


@pytest.mark.allow_errors("Can't parse entities")
async def test_markup_and_templates_arrive_as_text(hass, telegram, target):
    with pytest.raises(HomeAssistantError):
        await hass.services.async_call("telegram_bot", "send_message", {"message": AWKWARD}, True, return_response=True)
    receipt = await target.send(Notification("door", AWKWARD))
    assert telegram.chat().texts == [AWKWARD]
    await target.revise(receipt, Notification("door", f"{AWKWARD} shut"))
    assert telegram.chat().texts == [f"{AWKWARD} shut"]


async def test_chosen_bot_sends(hass, telegram, target):
    second = await add_bot(hass, telegram, token=OTHER_TOKEN)
    await TelegramTarget(hass, second.entry_id, CHAT).send(NOTIFICATION)
    assert telegram.chat(token=OTHER_TOKEN).texts == [NOTIFICATION.text]
    assert telegram.chat().texts == []


async def test_broadcast_bot_gets_no_buttons(hass, telegram):
    entry = await add_bot(hass, telegram, platform="broadcast")
    await TelegramTarget(hass, entry.entry_id, CHAT).send(NOTIFICATION)
    assert [message.buttons for message in telegram.chat().messages] == [{}]


@pytest.mark.parametrize(
    ("parts", "between"),
    [
        pytest.param(["a" * 4096], "", id="at the limit"),
        pytest.param(["a" * 3000, "b\n" * 1000 + "b"], "\n\n", id="paragraph"),
        pytest.param(["a" * 3000, "b. " * 700 + "b"], "\n", id="line"),
        pytest.param(["a" * 3000 + ".", "b " * 1000 + "b"], " ", id="sentence"),
        pytest.param(["a" * 3000, "b" * 2000], " ", id="word"),
        pytest.param(["a" * 4096, "a" * 4096, "a"], "", id="no break"),
        pytest.param(["a" + "🔥" * 2047, "🔥"], "", id="emoji count double"),
    ],
)
async def test_long_text_is_split_buzzes_once_and_ends_with_the_buttons(telegram, target, parts, between):
    await target.send(replace(NOTIFICATION, text=between.join(parts)))
    messages = telegram.chat().messages
    assert telegram.chat().texts == parts
    assert [message for message in messages if message.buttons] == messages[-1:]
    assert [message for message in messages if not message.silent] == messages[:1]


async def test_revision_changes_text_and_buttons_in_place(telegram, target):
    receipt = await target.send(NOTIFICATION)
    await target.revise(receipt, Notification("fridge", "Muted.", (Button("Undo", "undo:1"),)))
    [message] = telegram.chat().messages
    assert (message.text, list(message.buttons)) == ("Muted.", ["Undo"])
    await target.revise(receipt, Notification("fridge", "Fridge is shut.", over=True))
    assert (telegram.chat().texts, message.buttons) == (["Fridge is shut."], {})


async def test_revision_that_changes_nothing_succeeds(telegram, target):
    await target.revise(await target.send(NOTIFICATION), NOTIFICATION)
    assert telegram.chat().messages[0].edits == []


async def test_deleted_message_is_not_brought_back(telegram, target):
    receipt = await target.send(NOTIFICATION)
    telegram.chat().messages.clear()
    await target.revise(receipt, replace(NOTIFICATION, text="Fridge is shut."))
    assert telegram.chat().messages == []


async def test_longer_revision_is_cut_short_rather_than_sent_anew(telegram, target):
    await target.revise(await target.send(NOTIFICATION), replace(NOTIFICATION, text="a" * 5000))
    assert telegram.chat().texts == ["a" * 4095 + "…"]


async def test_shorter_revision_leaves_none_of_the_old_text(telegram, target):
    await target.revise(await target.send(replace(NOTIFICATION, text="a" * 5000)), NOTIFICATION)
    assert telegram.chat().texts == ["…", NOTIFICATION.text]


async def test_refused_send_names_the_kind_of_error_but_no_token_or_text(telegram, target):
    telegram.fail(f"Forbidden: {TOKEN} may not say {NOTIFICATION.text}", 403)
    with pytest.raises(DeliveryError, match=r"^telegram_bot\.send_message refused the message \(Forbidden\)$"):
        await target.send(NOTIFICATION)


async def test_failed_revision_is_an_error_and_can_be_retried(telegram, target):
    receipt, shut = await target.send(NOTIFICATION), Notification("fridge", "Fridge is shut.")
    telegram.fail()
    with pytest.raises(DeliveryError):
        await target.revise(receipt, shut)
    telegram.recover()
    await target.revise(receipt, shut)
    assert telegram.chat().texts == [shut.text]


async def test_failure_of_one_send_is_not_blamed_on_another(telegram, target):
    sent, empty = await asyncio.gather(
        target.send(NOTIFICATION), target.send(Notification("x", "")), return_exceptions=True
    )
    assert sent == str(telegram.chat().messages[0].id)
    assert isinstance(empty, DeliveryError)


async def test_a_silent_notification_makes_no_sound(telegram, target):
    await target.send(replace(NOTIFICATION, is_silent=True))
    assert [message.silent for message in telegram.chat().messages] == [True]


async def test_a_topic_gets_the_message_and_the_chat_does_once_the_topic_is_gone(hass, telegram, target):
    telegram.chat().topics.add(7)
    in_topic = find_target(hass, None, CHAT, 7)
    await in_topic.revise(await in_topic.send(NOTIFICATION), replace(NOTIFICATION, text="Shut."))
    telegram.chat().topics.clear()
    await in_topic.send(NOTIFICATION)
    assert [(m.text, m.topic) for m in telegram.chat().messages] == [("Shut.", 7), (NOTIFICATION.text, None)]
    assert in_topic.id == target.id


async def test_a_press_is_reported_with_the_target_of_its_topic(telegram, target):
    telegram.chat().topics.update((7, 8))
    target.in_topic(7).listen(on_press := AsyncMock())
    for topic in (8, None, 7):
        await target.in_topic(topic).send(NOTIFICATION)
        await telegram.chat().press("Why?")
    assert [call.args[0].thread_id for call in on_press.await_args_list] == [8, None, 7]


async def test_bot_that_is_not_loaded_is_an_error_until_it_is(hass, telegram):
    entry = bot_entry(hass, telegram)
    target = find_target(hass, None, None)
    with pytest.raises(DeliveryError, match="not loaded"):
        await target.send(NOTIFICATION)
    await hass.config_entries.async_setup(entry.entry_id)
    await target.send(NOTIFICATION)
    assert telegram.chat().texts == [NOTIFICATION.text]
    await hass.config_entries.async_remove(entry.entry_id)
    with pytest.raises(DeliveryError, match="not loaded"):
        await target.send(NOTIFICATION)


async def test_chat_that_is_not_allowed_is_an_error(hass, telegram, target):
    with pytest.raises(DeliveryError):
        await TelegramTarget(hass, target.entry_id, 999).send(NOTIFICATION)
    assert telegram.chat(OTHER_CHAT).messages == []


async def test_press_is_reported_and_answered_until_listening_stops(telegram, target):
    stop = target.listen(on_press := AsyncMock())
    await target.send(NOTIFICATION)
    assert await telegram.chat().press("Why?")
    stop()
    assert not await telegram.chat().press("Why?")
    on_press.assert_awaited_once_with(target, "why:1", ANY)


async def test_press_counts_even_if_it_cannot_be_answered(telegram, target, on_press):
    await target.send(NOTIFICATION)
    telegram.fail()
    assert not await telegram.chat().press("Why?")
    on_press.assert_awaited_once_with(target, "why:1", ANY)


async def test_press_in_another_chat_is_ignored(hass, telegram, target, on_press):
    await TelegramTarget(hass, target.entry_id, OTHER_CHAT).send(NOTIFICATION)
    assert not await telegram.chat(OTHER_CHAT).press("Why?")
    on_press.assert_not_called()


async def test_buttons_of_other_automations_are_left_alone(hass, telegram, target):
    find_target(hass, None, OTHER_CHAT).listen(on_press := AsyncMock())
    data = {"message": "Open the gate?", "inline_keyboard": [[["Yes", "/gate"]]]}
    await hass.services.async_call("telegram_bot", "send_message", data, blocking=True)
    assert not await telegram.chat(OTHER_CHAT).press("Yes")
    on_press.assert_not_called()


@pytest.mark.skipif(HA_VERSION < (2025, 10), reason="Events do not name their bot")
async def test_press_through_another_bot_is_ignored(hass, telegram, on_press):
    second = await add_bot(hass, telegram, token=OTHER_TOKEN)
    await TelegramTarget(hass, second.entry_id, CHAT).send(NOTIFICATION)
    assert not await telegram.chat(token=OTHER_TOKEN).press("Why?")
    on_press.assert_not_called()


async def test_hears_its_chat_but_not_the_same_person_in_a_group(hass, telegram, target):
    events = async_capture_events(hass, "telegram_text")
    await target.send(NOTIFICATION)
    await telegram.chat().say("Which one?", reply_to=telegram.chat().messages[0])
    await telegram.chat(-500).say("Hello all", user=CHAT)
    assert {event.data["text"]: target.hears(event.data) for event in events} == {
        "Which one?": True,
        "Hello all": False,
    }


async def test_chat_keeps_working_while_the_clock_jumps(hass, freezer, telegram, target, on_press):
    for jump in (timedelta(hours=1), timedelta(days=1), timedelta(days=30)):
        for _ in range(100):
            freezer.tick(jump)
            async_fire_time_changed(hass)
            await hass.async_block_till_done()
        await target.send(NOTIFICATION)
        assert await telegram.chat().press("Why?")
    assert len(telegram.chat().messages) == on_press.await_count == 3


async def test_blanks_are_filled_from_the_entries_before_any_bot_is_loaded(hass, telegram):
    assert find_target(hass, None, None) is None
    bot_entry(hass, telegram, chats=(), token="1000:no-chats")
    first = bot_entry(hass, telegram).entry_id
    second = bot_entry(hass, telegram, chats=(OTHER_CHAT, CHAT), token=OTHER_TOKEN).entry_id

    def found(entry_id, chat_id):
        return (target := find_target(hass, entry_id, chat_id)) and (target.entry_id, target.chat_id)

    assert found(None, None) == found(None, CHAT) == (first, CHAT)
    assert found(None, OTHER_CHAT) == found(second, None) == (second, OTHER_CHAT)
    assert found(second, CHAT) == (second, CHAT)
    assert found(first, OTHER_CHAT) is found("removed", None) is found(None, 999) is None


async def test_enabled_bots_are_listed_with_their_chats(hass, telegram):
    entry = bot_entry(hass, telegram, chats=(CHAT, -500))
    disabled = bot_entry(hass, telegram, token=OTHER_TOKEN)
    await hass.config_entries.async_set_disabled_by(disabled.entry_id, ConfigEntryDisabler.USER)
    assert bots(hass) == [entry]
    assert allowed_chats(entry) == {CHAT: "Chat 111", -500: "Chat -500"}
