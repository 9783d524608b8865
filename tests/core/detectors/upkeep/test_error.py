import logging
from string import ascii_lowercase

import pytest
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState

from custom_components.permear.ha.watching.log import ErrorLog
from tests.home import Holding

pytestmark = pytest.mark.allow_errors("^custom_components.(?!permear)", "^homeassistant.components.")

PRINTER = logging.getLogger("custom_components.printer.sensor")


@pytest.fixture(autouse=True)
async def _settled(home):
    await home.wait_until("00:20")


async def log_hourly(home, *texts, hours=4, loggers=(PRINTER,), level=logging.ERROR):
    for _ in range(hours):
        for logger in loggers:
            for text in texts:
                logger.log(level, text)
        await home.settle()
        await home.wait(seconds=10)
        await home.wait(minutes=59, seconds=50)


async def next_briefing(home):
    """Return what has been said by the next 08:00."""
    await home.wait_until("08:00")
    said = home.messages
    home.chat.messages.clear()
    return said


def logged_without_the_cost(records):
    """Hand records to PERMEAR's handler alone."""
    [handler] = [handler for handler in logging.root.handlers if isinstance(handler, ErrorLog)]
    for text, *arguments in records:
        handler.handle(logging.LogRecord(PRINTER.name, logging.ERROR, __file__, 1, text, tuple(arguments), None))


async def test_an_error_that_persists_waits_for_the_briefing_and_names_its_integration(home):
    await log_hourly(home, "Sentence is broken", loggers=[logging.getLogger("homeassistant.components.conversation")])
    await home.wait_until("07:59")
    assert home.messages == []
    [told] = await next_briefing(home)
    assert told.startswith("Morning briefing\n• Conversation ")
    assert told.endswith("“Sentence is broken” (4 times.)")


async def test_an_error_of_each_evening_is_told_after_the_third_even_over_restarts(home):
    briefings = []
    for _ in range(4):
        await home.restart()
        await home.wait_until("20:00")
        await log_hourly(home, "No such scene", hours=1)
        briefings.append(await next_briefing(home))
    assert briefings == [[], [], [Holding("“No such scene” (3 times.)")], []]


async def test_the_noise_of_an_ordinary_log_is_silent(home):
    for day in ascii_lowercase[:5]:
        await log_hourly(home, f"Something odd of kind {day}", hours=2)
        await log_hourly(home, "Timeout fetching printer data", "Cannot connect to host", hours=5)
        assert await next_briefing(home) == []


async def test_a_connection_that_fails_for_half_a_day_is_told(home):
    await log_hourly(home, "Cannot connect to host", hours=12)
    assert await next_briefing(home) == [Holding("“Cannot connect to host” (12 times.)")]


async def test_errors_at_each_start_are_silent(home):
    for _ in range(4):
        await home.stop()
        home.hass.set_state(CoreState.starting)
        await home.start()
        await home.wait(minutes=10)
        PRINTER.error("Not loaded yet")
        home.hass.set_state(CoreState.running)
        home.hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
        await home.settle()
        await home.wait(minutes=4)
        await log_hourly(home, "Not loaded yet", hours=1)
    assert await next_briefing(home) == []


async def test_ten_thousand_equal_errors_from_other_threads_are_counted_in_one_call(home, monkeypatch):
    await log_hourly(home, "Job 0 failed")
    engine, calls = home.coordinator.engine, []
    report = engine.report_error
    monkeypatch.setattr(engine, "report_error", lambda *error: (calls.append(error), report(*error)))
    for _ in range(4):
        home.hass.async_add_executor_job(logged_without_the_cost, [("Job %d failed", n) for n in range(2500)])
    await home.hass.async_block_till_done(wait_background_tasks=True)
    assert await next_briefing(home) == [Holding("“Job 0 failed” (10004 times.)")]
    assert len(calls) == 1


async def test_a_flood_of_different_errors_is_bounded_and_does_not_hide_one_that_persists(home):
    await log_hourly(home, "Out of paper", hours=2)
    for first in "abcde":
        logged_without_the_cost([(f"Odd {first}{b}{c}",) for b in ascii_lowercase for c in ascii_lowercase])
        await home.settle()
        await home.wait(minutes=1)
    assert len(home.coordinator.engine.state.overall.errors.spells) == 100
    await log_hourly(home, "Out of paper", hours=2)
    assert await next_briefing(home) == [Holding("“Out of paper” (4 times.)")]


async def test_different_errors_of_one_integration_are_grouped(home):
    await log_hourly(home, "Out of paper", "Out of ink", "Lid is open")
    assert await next_briefing(home) == [Holding("“Out of paper” (4 times.) The same goes for 2 more.")]


async def test_a_noisy_log_is_told_three_integrations_at_a_time_with_days_between(home):
    loggers, lines = [logging.getLogger(f"custom_components.{name}") for name in "abcde"], []
    for _ in range(5):
        await log_hourly(home, "Broken", loggers=loggers)
        lines.append("".join(await next_briefing(home)).count("•"))
    assert lines == [3, 0, 0, 0, 2]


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
    await log_hourly(home, text)
    [told] = await next_briefing(home)
    assert "Cannot reach" in told
    assert "hunter2" not in told
    await home.stop()
    assert b"hunter2" not in (tmp_path / "permear.db").read_bytes()


async def test_a_repeat_is_silent_on_later_days_and_after_a_restart(home):
    await log_hourly(home, "Job 1 failed")
    assert len(await next_briefing(home)) == 1
    await home.restart()
    await home.wait(days=4)
    await log_hourly(home, "Job 2 failed")
    assert await next_briefing(home) == []


async def test_warnings_and_what_is_told_in_other_ways_are_silent(home):
    await log_hourly(home, "Ink is low", level=logging.WARNING)
    names = ("telegram_bot.bot", "mobile_app.notify", "backup")
    await log_hourly(home, "Failed", loggers=[logging.getLogger(f"homeassistant.components.{name}") for name in names])
    assert await next_briefing(home) == []


async def test_its_own_failed_sends_are_silent(home):
    home.telegram.fail()
    await home.add("binary_sensor.smoke", "on", "smoke")
    await home.wait(hours=5)
    home.telegram.recover()
    said = await next_briefing(home)
    assert [text for text in said if not text.startswith("Reminder: Smoke!")] == [Holding("Smoke!")]


async def test_a_file_name_that_is_not_text_can_be_told_and_stored_and_a_bad_format_is_passed_over(home):
    for _ in range(4):
        logged_without_the_cost([("Cannot print caf\udce9 now",), ("Job %d failed", "one")])
        await home.settle()
        await home.wait(hours=1)
    await home.restart()
    assert await next_briefing(home) == [Holding("Cannot print caf  now")]


async def test_switched_off_nothing_listens_and_what_was_waiting_is_dropped(home):
    await log_hourly(home, "Out of paper")
    await home.configure(upkeep=["backups", "disk", "updates"])
    assert await next_briefing(home) == []
    assert not any(isinstance(handler, ErrorLog) for handler in logging.root.handlers)
