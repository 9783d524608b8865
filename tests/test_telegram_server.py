"""The stand-in for Telegram behaves as the tests that use it assume."""

import asyncio

from custom_components.permear.ha.notifiers import TELEGRAM_BOT, TELEGRAM_RECIPIENT
from tests.telegram_server import CHAT, add_bot


async def test_a_send_is_waited_for_however_far_it_has_got(hass, telegram):
    await add_bot(hass, telegram)
    for turns in range(25):
        data = {"message": str(turns), TELEGRAM_RECIPIENT: [CHAT]}
        await hass.services.async_call(TELEGRAM_BOT, "send_message", data)
        for _ in range(turns):
            await asyncio.sleep(0)
        await hass.async_block_till_done()
        assert telegram.chat().texts[-1:] == [str(turns)]
