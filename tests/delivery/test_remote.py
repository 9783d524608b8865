"""However often a send is tried, it arrives once."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest

from custom_components.permear.core.roles.shape import Urgency
from custom_components.permear.delivery.remote import end_sends
from custom_components.permear.delivery.target import Notification
from custom_components.permear.delivery.telegram import find_target
from custom_components.permear.ha.calls import DeliveryError
from tests.delivery.conftest import target_for
from tests.telegram_server import add_bot

SMOKE = Notification("smoke", "Smoke!", urgency=Urgency.CRITICAL)


@pytest.fixture
def mail(hass):
    """A notifier that takes each message at once, but answers only when `answer` is set."""
    mail = SimpleNamespace(taken=[], cut_off=0, answer=asyncio.Event())

    async def send(call):
        mail.taken.append(call.data["message"])
        try:
            await mail.answer.wait()
        except asyncio.CancelledError:
            mail.cut_off += 1
            raise

    hass.services.async_register("notify", "mail", send)
    yield mail
    end_sends(hass)


@pytest.fixture
def time_out(hass, wait):
    """Try a send that does not end within the 30 s of a try. Each has a new target, as when they are chosen again."""

    async def time_out(notification):
        sending = asyncio.create_task(target_for(hass, "notify.mail").send(notification))
        await wait(30)
        with pytest.raises(DeliveryError, match="timed out"):
            await sending

    return time_out


async def test_a_slow_send_goes_on_and_later_tries_take_it_up(hass, mail, time_out):
    await time_out(SMOKE)
    await time_out(SMOKE)
    mail.answer.set()
    assert await target_for(hass, "notify.mail").send(SMOKE) == "smoke"
    assert (mail.taken, mail.cut_off) == (["Smoke!"], 0)


async def test_another_round_or_tag_is_not_a_try_at_the_same(mail, time_out):
    for notification in (SMOKE, replace(SMOKE, round=1), replace(SMOKE, tag="leak")):
        await time_out(notification)
    assert len(mail.taken) == 3


async def test_a_hazard_that_hangs_is_sent_anew_after_90_seconds(mail, time_out, wait):
    await time_out(SMOKE)
    await wait(15)
    await time_out(SMOKE)
    assert (len(mail.taken), mail.cut_off) == (1, 0)
    await time_out(SMOKE)
    assert (len(mail.taken), mail.cut_off) == (2, 1)


async def test_a_call_that_goes_on_is_ended_at_unload(hass, mail, time_out):
    await time_out(SMOKE)
    end_sends(hass)
    await hass.async_block_till_done(wait_background_tasks=True)
    assert mail.cut_off == 1


async def test_slow_news_for_a_target_that_cannot_edit_arrives_once_and_later_news_follows(hass, mail, wait):
    target, taken = target_for(hass, "notify.mail"), replace(SMOKE, text="Ana is on it.", is_news=True)
    revising = asyncio.create_task(target.revise("smoke", taken))
    await wait(30)
    with pytest.raises(DeliveryError, match="timed out"):
        await revising
    mail.answer.set()
    await target.revise("smoke", replace(taken, text="It is over."))
    assert mail.taken == ["Ana is on it.", "It is over."]


async def test_a_slow_telegram_message_arrives_once_and_is_brought_up_to_date(hass, telegram, wait):
    await add_bot(hass, telegram)
    telegram.slow()
    sending = asyncio.create_task(find_target(hass, None, None).send(SMOKE))
    await telegram.hanging.wait()
    await wait(30)
    with pytest.raises(DeliveryError, match="timed out"):
        await sending
    telegram.recover()
    receipt = await find_target(hass, None, None).send(replace(SMOKE, text="Smoke! Ana is on it."))
    assert [(str(m.id), m.text) for m in telegram.chat().messages] == [(receipt, "Smoke! Ana is on it.")]


@pytest.mark.parametrize(("error", "sent_anyway"), [(httpx.ReadTimeout, True), (httpx.ConnectTimeout, False)])
async def test_only_a_request_that_went_out_unanswered_counts_as_sent_in_the_end(
    hass, telegram, monkeypatch, error, sent_anyway
):
    await add_bot(hass, telegram, platform="broadcast")
    target, request = find_target(hass, None, None), httpx.AsyncClient.request

    async def time_out(*args, **kwargs):
        if error is httpx.ReadTimeout:
            await request(*args, **kwargs)
        raise error("timed out")

    with monkeypatch.context() as patch:
        patch.setattr(httpx.AsyncClient, "request", time_out)
        *failures, last = [(await asyncio.gather(target.send(SMOKE), return_exceptions=True))[0] for _ in range(3)]
    assert [type(failure) for failure in failures] == [DeliveryError] * 2
    assert isinstance(last, str) is sent_anyway
    if sent_anyway:
        await target.revise(last, replace(SMOKE, text="For 2 min."))
        await target.revise(last, replace(SMOKE, text="It is over.", is_news=True))
        assert telegram.chat().texts == ["Smoke!"] * 3 + ["It is over."]
