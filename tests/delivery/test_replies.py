"""Answers are tried again for some minutes."""

import asyncio

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_fire_time_changed_exact

from custom_components.permear.delivery.replies import Replies
from custom_components.permear.delivery.target import Notification
from custom_components.permear.delivery.telegram import find_target
from tests.telegram_server import CHAT, OTHER_CHAT, add_bot


@pytest.fixture
async def entry(hass):
    entry = MockConfigEntry(domain="permear")
    yield entry
    await entry._async_process_on_unload(hass)


@pytest.fixture
def wait(hass, freezer, entry):
    async def wait(seconds=0):
        freezer.tick(seconds)
        async_fire_time_changed_exact(hass)
        await asyncio.gather(*entry._background_tasks)

    return wait


@pytest.fixture
async def reply(hass, telegram, entry, wait):
    await add_bot(hass, telegram, chats=(CHAT, OTHER_CHAT))
    replies = Replies(hass, entry)

    async def reply(*texts, chat=CHAT):
        replies.send(find_target(hass, None, chat), *(Notification("reply", text) for text in texts))
        await wait()

    return reply


def losses(caplog):
    return [record.message for record in caplog.records if record.name.endswith("delivery.replies")]


async def test_a_split_reply_waits_as_long_as_telegram_asks_and_repeats_no_part(telegram, reply, wait):
    telegram.limit(1, 40)
    await reply(f"{'a' * 4000} {'b' * 4000}", "Next.")
    await wait(39)
    assert telegram.requests == 2
    await wait(2)
    await wait(41)
    assert telegram.chat().texts == ["a" * 4000, "b" * 4000, "Next."]


async def test_a_chat_that_fails_does_not_hold_up_another(telegram, reply):
    await reply("", "Behind one that is refused.")
    await reply("Hello.", chat=OTHER_CHAT)
    assert (telegram.chat().texts, telegram.chat(OTHER_CHAT).texts) == ([], ["Hello."])


async def test_it_gives_up_after_ten_minutes_with_one_line_that_quotes_nothing(telegram, reply, wait, caplog):
    telegram.fail()
    await reply("Secret one.", "Secret two.")
    for _ in range(18):
        await wait(30)
    assert losses(caplog) == []
    for _ in range(3):
        await wait(30)
    telegram.recover()
    await reply("Later.")
    assert telegram.chat().texts == ["Later."]
    assert losses(caplog) == [
        "Gave up answering in telegram:111: telegram_bot.send_message refused the message (NetworkError)"
    ]


async def test_only_so_many_wait(telegram, reply, caplog):
    await reply(*map(str, range(60)))
    assert (telegram.chat().texts, len(losses(caplog))) == ([str(number) for number in range(50)], 1)


async def test_nothing_is_sent_after_the_entry_has_ended(hass, telegram, entry, reply, wait):
    telegram.fail()
    await reply("One.")
    await entry._async_process_on_unload(hass)
    telegram.recover()
    await reply("Two.")
    await wait(60)
    assert telegram.chat().texts == []
