"""The test message, which goes straight to its targets and is tried once."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence

from homeassistant.core import HomeAssistant

from ..ha.calls import TIMEOUT, DeliveryError, Failure, as_delivery_error
from ..language.writing.words import Words
from .outcome import Outcome, Progress, describe_failure, name_of
from .target import Notification, Target

_LOGGER = logging.getLogger(__name__)


class UndeliveredError(DeliveryError):
    """As a string, it tells an admin which targets failed and why. That is for a form, and not for the log."""

    def __init__(self, hass: HomeAssistant, words: Words, failures: Sequence[tuple[Target, DeliveryError]]) -> None:
        _, first = failures[0]
        super().__init__(first.name, first.failure)
        self._text = " ".join(
            f"{name_of(hass, words, target)}: {describe_failure(hass, words, error)}" for target, error in failures
        )

    def __str__(self) -> str:
        return self._text


async def send_test_message(
    words: Words,
    targets: Sequence[Target],
    report: Callable[[list[Outcome]], None] = lambda _: None,
    patience: float = TIMEOUT,
) -> list[Outcome]:
    """Send to all at once. `report` hears how all stand, at the start and whenever one has ended."""
    # Each has a round of its own, or it would be taken for another try at one that timed out.
    test = Notification("test", words.say("message.test"), round=time.monotonic_ns())
    outcomes = [Outcome(target) for target in targets]

    async def send(position: int, target: Target) -> None:
        outcomes[position] = await _outcome(target, test, patience)
        report(outcomes)

    report(outcomes)
    await asyncio.gather(*(send(position, target) for position, target in enumerate(targets)))
    return outcomes


async def _outcome(target: Target, test: Notification, patience: float) -> Outcome:
    try:
        async with asyncio.timeout(patience):
            await target.send(test)
    except TimeoutError:
        return Outcome.failed(target, DeliveryError(target.id, Failure.NO_ANSWER))
    except Exception as error:  # whatever is wrong with one target must hide no other
        if not isinstance(error, DeliveryError):
            _LOGGER.exception("The test message to %s failed", target.id)
        return Outcome.failed(target, as_delivery_error(target.id, error))
    target.last_error = None
    return Outcome(target, Progress.DELIVERED)
