import logging

import pytest
from homeassistant.setup import async_setup_component

from tests.home import Holding

pytestmark = pytest.mark.allow_errors("^custom_components.printer", "^homeassistant.components.system_log")

PRINTER = logging.getLogger("custom_components.printer.sensor")


@pytest.fixture(autouse=True)
async def _system_log(home):
    assert await async_setup_component(home.hass, "system_log", {"system_log": {"fire_event": True}})


async def next_briefing(home):
    """Return what has been said by the next 08:00."""
    await home.settle()
    await home.wait_until("08:00")
    said = home.messages
    home.chat.messages.clear()
    return said


async def test_a_new_kind_of_error_waits_for_the_briefing_and_names_its_integration(home):
    logging.getLogger("homeassistant.components.system_log").error("Disk is full")
    await home.settle()
    await home.wait_until("07:59")
    assert home.messages == []
    assert await next_briefing(home) == ["Morning briefing\n• System Log logged a new error at 00:10: “Disk is full”"]


async def test_ten_thousand_equal_errors_are_one_item(home, caplog):
    PRINTER.error("Job 0 failed")
    for number in range(1, 10_000):  # as the log's handler fires them, without its cost
        record = {"name": PRINTER.name, "level": "ERROR", "message": [f"Job {number} failed"]}
        home.hass.loop.call_soon(home.hass.bus.async_fire, "system_log_event", record)
    assert await next_briefing(home) == [
        "Morning briefing\n• printer logged a new error at 00:10: “Job 0 failed” (10000 times.)"
    ]


async def test_different_errors_of_one_integration_are_grouped(home):
    for text in ("Out of paper", "Out of ink", "Lid is open"):
        PRINTER.error(text)
    assert await next_briefing(home) == [Holding("“Out of paper” The same goes for 2 more.")]


@pytest.mark.parametrize(
    "text",
    [
        "Cannot reach https://admin:hunter2@printer.local/status",
        "Cannot reach it with password=hunter2",
        "Cannot reach it with {'api_key': 'hunter2'}",
        "Cannot reach it with Bearer hunter2",
        "Cannot reach it as hunter2@example.org",
    ],
)
async def test_secrets_are_neither_told_nor_stored(home, tmp_path, text):
    PRINTER.error(text)
    [told] = await next_briefing(home)
    assert "Cannot reach" in told
    assert "hunter2" not in told
    await home.stop()
    assert b"hunter2" not in (tmp_path / "permear.db").read_bytes()


async def test_a_repeat_is_silent_on_later_days_and_after_a_restart(home):
    PRINTER.error("Job 1 failed")
    assert len(await next_briefing(home)) == 1
    await home.restart()
    await home.wait(hours=6)
    PRINTER.error("Job 2 failed")
    assert await next_briefing(home) == []


async def test_warnings_are_silent(home):
    PRINTER.warning("Ink is low")
    assert await next_briefing(home) == []


async def test_its_own_failed_sends_are_silent(home):
    home.telegram.fail()
    await home.add("binary_sensor.smoke", "on", "smoke")
    await home.wait(minutes=10)
    home.telegram.recover()
    assert await next_briefing(home) == [Holding("Smoke!")]


async def test_a_file_name_that_is_not_text_can_be_told_and_stored(home):
    record = {"name": PRINTER.name, "level": "ERROR", "message": ["Cannot print caf\udce9"]}
    home.hass.bus.async_fire("system_log_event", record)
    await home.restart()
    assert await next_briefing(home) == [Holding("Cannot print caf?")]
