"""The test message and the test alarm, and what an admin is told of a message that did not arrive."""

import asyncio
import logging

import pytest
from homeassistant.exceptions import HomeAssistantError
from pytest_homeassistant_custom_component.common import async_fire_time_changed_exact, async_mock_service

from custom_components.permear.delivery.plain import NotifyTarget
from custom_components.permear.ha.calls import Failure
from custom_components.permear.language.folders import read_catalogue
from tests.home import Holding
from tests.push_relay import add_phone
from tests.telegram_server import TOKEN, add_bot
from tests.test_config_flow import begin

CHAT = "Telegram chat 111"
NO_CREDIT = HomeAssistantError("Out of credit, see https://pager.example/top-up/s3cret")
REFUSED = "It refused the message. The notifier said: “Out of credit, see …”"


def add_pager(home, error=NO_CREDIT):
    return async_mock_service(home.hass, "notify", "pager", raise_exception=error)


@pytest.fixture
def hanging(hass):
    """Add a notifier that never answers. The event is set once it has been called."""
    called = asyncio.Event()

    async def hang(_):
        called.set()
        await asyncio.Event().wait()

    hass.services.async_register("notify", "slow", hang)
    return called


def skip(home, seconds):
    home.freezer.tick(seconds)
    async_fire_time_changed_exact(home.hass)


def by_target(outcomes):
    return {each["target"]: (each["progress"], each["reason"]) for each in outcomes}


async def next_outcomes(panel):
    return by_target((await panel.socket.receive_json())["event"]["outcomes"])


async def tried(panel, **locale):
    await panel("test_message", **locale)
    while ("sending", None) in (outcomes := await next_outcomes(panel)).values():
        pass
    return outcomes


async def test_each_target_is_listed_at_once_and_one_that_hangs_or_fails_hides_no_other(home, connect, hanging):
    add_pager(home)
    await home.configure(notify_targets=["notify.slow", "notify.pager", "notify.gone"])
    panel = await connect()
    await panel("test_message")
    assert list((await next_outcomes(panel)).values()) == [("sending", None)] * 4
    *_, soon = [await next_outcomes(panel) for _ in range(3)]
    assert soon == {
        CHAT: ("delivered", None),
        "notify.slow": ("sending", None),
        "notify.pager": ("failed", REFUSED),
        "notify.gone": ("failed", "It is missing or unavailable in Home Assistant."),
    }
    assert home.messages == [Holding("PERMEAR is set up")]
    skip(home, 31)
    assert await next_outcomes(panel) == soon | {"notify.slow": ("no_answer", Holding("may still arrive"))}


async def test_one_that_a_reload_cuts_off_says_so(home, connect, hanging):
    await home.configure(telegram_bot="none", notify_targets=["notify.slow"])
    panel = await connect()
    await panel("test_message")
    await next_outcomes(panel)
    await hanging.wait()
    await home.restart()
    assert await next_outcomes(panel) == {"notify.slow": ("failed", Holding("was stopped"))}


@pytest.mark.parametrize(
    ("error", "progress", "reason"),
    [
        (HomeAssistantError(), "failed", "Die Nachricht wurde abgelehnt."),
        (RuntimeError("Too long"), "failed", "Die Nachricht wurde abgelehnt. Der Dienst meldet: „Too long“"),
        (ConnectionRefusedError(), "failed", "Der Server war nicht zu erreichen."),
        (TimeoutError(), "no_answer", Holding("nicht rechtzeitig")),
    ],
)
async def test_the_reason_is_in_the_readers_language_and_never_a_class(home, connect, error, progress, reason):
    add_pager(home, error)
    await home.configure(notify_targets=["notify.pager"])
    assert (await tried(await connect(), language="de"))["notify.pager"] == (progress, reason)


def test_every_failure_has_a_sentence():
    assert {failure.name.lower() for failure in Failure} <= read_catalogue("en")["failure"].keys()


@pytest.mark.allow_errors("The test message to notify.pager failed")
async def test_a_fault_of_permears_own_is_named_as_that(home, connect, monkeypatch):
    monkeypatch.setattr(NotifyTarget, "_send", None)
    await home.configure(notify_targets=["notify.pager"])
    assert await tried(await connect()) == {
        CHAT: ("delivered", None),
        "notify.pager": ("failed", Holding("in PERMEAR itself")),
    }


async def test_telegrams_refusal_is_quoted_and_its_token_is_neither_shown_nor_logged(home, connect, caplog):
    caplog.set_level(logging.DEBUG, "custom_components.permear")
    home.telegram.fail(f"Forbidden: bot {TOKEN} was blocked by the user", 403)
    panel = await connect()
    assert await tried(panel) == {CHAT: ("failed", Holding("Forbidden: bot … was blocked by the user"))}
    await panel("test_alarm")
    await home.settle()
    logged = [record.getMessage() for record in caplog.records if "permear" in record.name]
    assert Holding("Cannot deliver") in logged
    assert TOKEN not in str([logged, await panel("recipients")])


@pytest.mark.allow_errors("mobile_app.notify")
async def test_a_phone_is_named_with_its_owner_and_a_push_that_was_refused_says_why(home, ana, relay, connect):
    user = await home.hass.auth.async_get_user(home.hass.states.get("person.ana").attributes["user_id"])
    await add_phone(home.hass, relay, "Pixel", user)
    await home.settle()
    relay.fail()
    panel = await connect()
    assert (await tried(panel))["Pixel"] == ("failed", Holding("The notifier said"))
    await panel("test_alarm")
    assert [each["owner"] for each in (await panel("recipients"))["alarm"]["outcomes"]] == [None, "Ana"]


async def test_the_test_alarm_shows_whom_it_has_reached_as_that_changes(home, connect):
    add_pager(home)
    await home.configure(contacts=[{"name": "Neighbour", "notify_targets": ["notify.pager"]}])
    panel = await connect()

    async def alarm():
        shown = (await panel("recipients"))["alarm"]
        return shown and by_target(shown["outcomes"])

    assert await alarm() is None
    home.telegram.hang()
    await panel("test_alarm")
    await home.telegram.hanging.wait()
    assert await alarm() == {CHAT: ("sending", None), "notify.pager": ("failed", REFUSED)}
    home.telegram.recover()
    add_pager(home, None)
    await home.wait(seconds=10)
    assert await alarm() == dict.fromkeys((CHAT, "notify.pager"), ("delivered", None))
    await home.wait(minutes=16)
    panel = await connect()
    assert await alarm() is None


async def test_who_is_told_says_why_a_real_message_failed_until_one_gets_through(home, connect, caplog):
    add_pager(home)
    await home.configure(notify_targets=["notify.pager"])
    await home.add("binary_sensor.leak", "off", "moisture")
    await home.set("binary_sensor.leak", "on")
    panel = await connect()
    [household] = (await panel("recipients"))["items"]
    assert household["failures"] == [{"target": "notify.pager", "at": home.now.timestamp(), "reason": REFUSED}]
    assert "s3cret" not in caplog.text
    add_pager(home, None)
    await home.wait(seconds=10)
    assert (await panel("recipients"))["items"][0]["failures"] == []


async def test_set_up_soon_names_each_target_that_failed_and_why(bare_home, hanging):
    await add_bot(bare_home.hass, bare_home.telegram)
    add_pager(bare_home)
    form = await begin(bare_home)
    fields = {"telegram_bot": "none", "notify_targets": ["notify.slow", "notify.pager"]}
    submitted = asyncio.create_task(bare_home.hass.config_entries.flow.async_configure(form["flow_id"], fields))
    await hanging.wait()
    await bare_home.settle()
    skip(bare_home, 11)
    assert (await submitted)["description_placeholders"]["reason"] == (
        f"notify.slow: It did not answer in time. The message may still arrive. notify.pager: {REFUSED}"
    )
