"""Call another integration's action so that every way of failing becomes a DeliveryError."""

import asyncio
import logging
import socket
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from enum import Enum
from functools import partial
from typing import Any

from aiohttp import ClientConnectionError
from homeassistant.core import HomeAssistant, ServiceResponse

# Seconds. Left alone, telegram_bot waits up to half an hour, and a hazard cannot queue behind that.
TIMEOUT = 30

_complaints: ContextVar[list[logging.LogRecord]] = ContextVar("complaints")


class Failure(Enum):
    """What happened, as the log puts it. Each language has a sentence for each, under `failure`."""

    REFUSED = "refused the message"
    UNREACHABLE = "could not reach its server"
    NO_ANSWER = "timed out"
    UNAVAILABLE = "is not available"
    BOT_NOT_LOADED = "cannot send: the Telegram bot is not loaded"
    CHAT_NOT_ALLOWED = "cannot send: no Telegram bot allows its chat"
    CHAT_NO_NUMBER = "cannot send: its group gives it a chat or topic that is no number"
    CUT_OFF = "was cut off"
    OWN_FAULT = "failed in PERMEAR itself"


class DeliveryError(Exception):
    """The target did not take the notification. As a string it is fit for a log: it holds no token and no message text.

    `complaint` is the notifier's own message, which may hold both. Never log it, and show only what is `quotable`.
    """

    def __init__(self, name: str, failure: Failure, complaint: str = "") -> None:
        super().__init__(name, failure)
        self.name = name
        self.failure = failure
        self.complaint = complaint
        self.at = time.time()

    def __str__(self) -> str:
        kind = f" ({type(self.__cause__).__name__})" if self.__cause__ else ""
        return f"{self.name} {self.failure.value}{kind}"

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


def as_delivery_error(name: str, error: Exception) -> DeliveryError:
    """Return whatever a target raised as one. Any other error is PERMEAR's own."""
    if isinstance(error, DeliveryError):
        return error
    fault = DeliveryError(name, Failure.OWN_FAULT)
    fault.__cause__ = error
    return fault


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
        raise DeliveryError(name, Failure.UNAVAILABLE)
    run = partial(hass.services.async_call, domain, action, data, blocking=True, return_response=return_response)
    return await call(name, run, logger=logger, hush=hush, patience=patience)


async def call[T](
    name: str, run: Callable[[], Awaitable[T]], *, logger: str | None, hush: bool = False, patience: float
) -> T:
    """Run another integration's code to its end, or for `patience` seconds.

    Some integrations log a failure and return as if all went well: `logger` names where they do so, and `hush`
    keeps that out of the log.
    """
    try:
        with _complaints_to(logger, hush=hush) as complaints:
            async with asyncio.timeout(patience):
                response = await run()
    except TimeoutError as err:
        raise DeliveryError(name, Failure.NO_ANSWER) from err
    except Exception as err:  # Notifiers let their libraries' own exceptions through.
        quoted = _quoted_error(complaints)
        cause = quoted or err.__cause__ or err
        raise DeliveryError(name, _failure_of(cause), _message_of(quoted or err) or _message_of(cause)) from cause
    if complaints:
        quoted = _quoted_error(complaints)
        complaint = _message_of(quoted) if quoted else complaints[0].getMessage()
        raise DeliveryError(name, _failure_of(quoted), complaint) from quoted
    return response


def _failure_of(error: BaseException | None) -> Failure:
    """Go by names too, since each HTTP library has classes of its own, which the notifier's library may wrap."""
    errors = [error, error.__cause__] if error else []
    names = {kind.__name__ for each in errors for kind in type(each).__mro__}
    if names & {"TimeoutError", "TimeoutException", "Timeout", "TimedOut"}:
        return Failure.NO_ANSWER
    is_offline = any(isinstance(each, ClientConnectionError | socket.gaierror) for each in errors)
    return Failure.UNREACHABLE if is_offline or names & {"ConnectionError", "ConnectError"} else Failure.REFUSED


def _message_of(error: BaseException) -> str:
    """Return nothing for an error that only has the name of its class to give."""
    return "" if (message := str(error)) == type(error).__name__ else message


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
