"""Call another integration's action so that every way of failing becomes a DeliveryError."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from functools import partial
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

    @property
    def may_have_arrived(self) -> bool:
        """Tell whether the request went out, and the notifier's library then tired of waiting for the answer."""
        cause = self.__cause__
        # By name, since each HTTP library has a class of its own, which the notifier's library may wrap.
        return any(type(error).__name__ == "ReadTimeout" for error in (cause, cause and cause.__cause__))


async def call_action(
    hass: HomeAssistant,
    domain: str,
    action: str,
    data: dict[str, Any],
    *,
    return_response: bool = False,
    logger: str | None = None,
    hush: bool = False,
    patience: float = TIMEOUT,
) -> ServiceResponse:
    """Run an action as `call` does."""
    name = f"{domain}.{action}"
    if not hass.services.has_service(domain, action):
        raise DeliveryError(f"{name} is not available")
    run = partial(hass.services.async_call, domain, action, data, blocking=True, return_response=return_response)
    return await call(name, run, logger=logger, hush=hush, patience=patience)


async def call[T](
    name: str, run: Callable[[], Awaitable[T]], *, logger: str | None, hush: bool = False, patience: float
) -> T:
    """Run another integration's code to its end, or for `patience` seconds.

    Some integrations log a failure and return as if all went well: `logger` names where they do so, and `hush`
    keeps that out of the log.
    Their errors may quote a token or the message, so ours give only the kind and keep the rest as `__cause__`.
    """
    try:
        with _complaints_to(logger, hush=hush) as complaints:
            async with asyncio.timeout(patience):
                response = await run()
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
