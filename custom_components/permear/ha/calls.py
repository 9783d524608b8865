"""Call another integration's action so that every way of failing becomes a DeliveryError."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from homeassistant.core import HomeAssistant, ServiceResponse

# Seconds. Left alone, telegram_bot waits up to half an hour, and a hazard cannot queue behind that.
TIMEOUT = 30

_complaints: ContextVar[list[logging.LogRecord]] = ContextVar("complaints")


class DeliveryError(Exception):
    """The target did not take the notification. The reason is fit for a log: it holds no token and no message text."""

    @property
    def retry_after(self) -> float | None:
        """Return the seconds for which the target has asked to be left alone, as Telegram does with a 429."""
        pause = getattr(self.__cause__, "retry_after", None)
        return (
            pause.total_seconds() if isinstance(pause, timedelta) else pause if isinstance(pause, int | float) else None
        )


async def call_action(
    hass: HomeAssistant,
    domain: str,
    action: str,
    data: dict[str, Any],
    *,
    return_response: bool = False,
    logger: str | None = None,
    hush: bool = False,
) -> ServiceResponse:
    """Run an action to its end.

    Some integrations log a failure and return as if all went well: `logger` names where they do so, and `hush`
    keeps that out of the log.
    Their errors may quote a token or the message, so ours give only the kind and keep the rest as `__cause__`.
    """
    name = f"{domain}.{action}"
    if not hass.services.has_service(domain, action):
        raise DeliveryError(f"{name} is not available")
    try:
        with _complaints_to(logger, hush=hush) as complaints:
            async with asyncio.timeout(TIMEOUT):
                response = await hass.services.async_call(
                    domain, action, data, blocking=True, return_response=return_response
                )
    except TimeoutError as err:
        raise DeliveryError(f"{name} timed out") from err
    except Exception as err:  # Notifiers let their libraries' own exceptions through.
        cause = _quoted_error(complaints) or err.__cause__ or err
        raise DeliveryError(f"{name} failed: {type(cause).__name__}") from cause
    if complaints:
        quoted = _quoted_error(complaints)
        reason = type(quoted).__name__ if hush else f"see the log of {logger}"
        raise DeliveryError(f"{name} failed: {reason}") from quoted
    return response


@contextmanager
def _complaints_to(logger: str | None, *, hush: bool) -> Iterator[list[logging.LogRecord]]:
    """Collect the warnings and errors that this task, and no other caller of the action, causes in a log."""
    records: list[logging.LogRecord] = []
    if logger is None:
        yield records
        return

    def collect(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING and _complaints.get(None) is records:
            records.append(record)
            return not hush
        return True

    token = _complaints.set(records)
    logging.getLogger(logger).addFilter(collect)
    try:
        yield records
    finally:
        logging.getLogger(logger).removeFilter(collect)
        _complaints.reset(token)


def _quoted_error(records: list[logging.LogRecord]) -> Exception | None:
    return next((arg for record in records for arg in record.args or () if isinstance(arg, Exception)), None)
