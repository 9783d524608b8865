"""What every target outside Home Assistant shares: however often a send is tried, it arrives once.

A call that is slow goes on after its try has timed out, and the next try takes up its result. Targets are made anew
whenever they are chosen, so the unfinished sends are kept apart from them.
"""

import asyncio
import logging
import time
from abc import abstractmethod
from collections.abc import Awaitable
from dataclasses import dataclass, field

from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..core.clock import HOUR, MINUTE
from ..ha.calls import TIMEOUT, DeliveryError, Failure
from .target import Notification, Target

_LOGGER = logging.getLogger(__name__)

UNCONFIRMED = "unconfirmed"
"""The receipt of a message that is taken to have arrived."""

# Seconds after which a call counts as hung. With the pause between tries, a hazard is sent anew within two minutes.
_PRESSING_PATIENCE, _PATIENCE = 90.0, 4 * MINUTE
# A request that went out unanswered has most likely arrived. After this many, one more would only be another copy.
_MOST_UNANSWERED = 3
# Far longer than the pause between two tries, and far more than a flood has on its way.
_KEPT_FOR, _MOST_KEPT = HOUR, 200


@dataclass(slots=True)
class Sending:
    """One notification on its way to one target, over all its tries."""

    notification: Notification
    arrived: list[str] = field(default_factory=list)
    """The receipts of its first parts, where it takes several messages."""
    unanswered: int = 0
    tried_at: float = 0.0
    call: asyncio.Task[str | Exception] | None = None

    @property
    def patience(self) -> float:
        """Return the seconds that one call may take."""
        return _PRESSING_PATIENCE if self.notification.urgency.is_pressing else _PATIENCE

    async def part(self, send: Awaitable[str]) -> str:
        """Return the receipt of one message, or UNCONFIRMED once it has gone unanswered too often."""
        try:
            receipt = await send
        except DeliveryError as error:
            self.unanswered += error.may_have_arrived
            if self.unanswered < _MOST_UNANSWERED:
                raise
            _LOGGER.warning("A message went out %d times unanswered, and counts as sent: %s", self.unanswered, error)
            receipt = UNCONFIRMED
        self.unanswered = 0
        return receipt


type _Key = tuple[str, str, int, bool]
"""The target, the tag, the round, and whether it is a revision."""

_UNFINISHED = HassKey[dict[_Key, Sending]](f"{DOMAIN}_unfinished_sends")


class RemoteTarget(Target):
    """A subclass sends in `_send`, and gives each of its calls the `patience` of the sending."""

    def __init__(self, hass: HomeAssistant, target_id: str) -> None:
        self.id = target_id
        self._hass = hass

    async def send(self, notification: Notification) -> str:
        return await self._try(notification, is_revision=False)

    async def revise(self, receipt: str, notification: Notification) -> None:
        await self._send_if_news(notification)

    @abstractmethod
    async def _send(self, sending: Sending) -> str:
        """Send what has not arrived yet, and return the receipt."""

    async def _send_if_news(self, notification: Notification) -> None:
        if notification.is_news:
            await self._try(notification, is_revision=True)

    async def _try(self, notification: Notification, *, is_revision: bool) -> str:
        unfinished = self._hass.data.setdefault(_UNFINISHED, {})
        _forget_old(unfinished)
        key = (self.id, notification.tag, notification.round, is_revision)
        sending = unfinished.pop(key, Sending(notification))
        unfinished[key] = sending  # at the end, as the one that was tried last
        sending.tried_at = time.time()
        receipt = await self._result_of(sending, notification)
        is_outdated = _content(sending.notification) != _content(notification)
        if is_outdated and not is_revision:
            await self.revise(receipt, notification)  # if this fails, the next try finds the receipt again
        unfinished.pop(key, None)
        if is_outdated and is_revision:
            await self._send_if_news(notification)
        return receipt

    async def _result_of(self, sending: Sending, notification: Notification) -> str:
        """Take up the call of an earlier try. If there is none, or it fails, make a new one in the time left."""
        try:
            async with asyncio.timeout(TIMEOUT):
                outcome = await self._end_of(sending.call) if sending.call else None
                if not (isinstance(outcome, str) or (isinstance(outcome, DeliveryError) and outcome.retry_after)):
                    if not sending.arrived:
                        sending.notification = notification
                    sending.call = self._hass.async_create_background_task(self._outcome(sending), f"{DOMAIN} send")
                    outcome = await self._end_of(sending.call)
        except TimeoutError:
            raise DeliveryError(self.id, Failure.NO_ANSWER) from None
        if isinstance(outcome, Exception):
            sending.call = None
            raise outcome
        return outcome

    async def _end_of(self, call: asyncio.Task[str | Exception]) -> str | Exception:
        """Wait for a call, which goes on if the waiting is cut off."""
        if not call.done():
            await asyncio.wait([call])
        if call.cancelled():
            raise DeliveryError(self.id, Failure.CUT_OFF)
        return call.result()

    async def _outcome(self, sending: Sending) -> str | Exception:
        """Return a failure too, as nobody may be waiting for it."""
        try:
            return await self._send(sending)
        except Exception as error:
            return error


@callback
def end_sends(hass: HomeAssistant) -> None:
    """Cut off the calls that are still going on, and forget every unfinished send."""
    for sending in hass.data.pop(_UNFINISHED, {}).values():
        if sending.call:
            sending.call.cancel()


def _forget_old(unfinished: dict[_Key, Sending]) -> None:
    for key, sending in list(unfinished.items()):
        if len(unfinished) <= _MOST_KEPT and time.time() - sending.tried_at < _KEPT_FOR:
            break
        del unfinished[key]
        if sending.call:
            sending.call.cancel()


def _content(notification: Notification) -> object:
    return notification.text, notification.buttons, notification.over
