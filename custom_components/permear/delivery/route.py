"""How sending to one address is going, and when it may next be tried."""

import logging
import time
from collections import deque
from collections.abc import Callable
from datetime import datetime

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..core.backoff import Backoff
from ..core.clock import MINUTE
from ..core.engine.message import Message
from ..core.problems.household import Call
from ..ha.calls import as_delivery_error
from .address import Address
from .target import Target

_LOGGER = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY, _LONGEST_FOR_A_HAZARD = 5.0, 5 * MINUTE, 30.0
# Telegram takes about twenty requests a minute. A message that keeps growing must leave room for a new alarm.
_EDITS_A_MINUTE = 8


class Route:
    """`resume` is called when a pause is over."""

    def __init__(self, hass: HomeAssistant, address: Address, resume: Callable[["Route"], None]) -> None:
        self.address = address
        self.is_open = True
        """Its address is still one to send to."""
        self.failing_since: float | None = None
        self.is_behind = False
        """It has failed since it last had nothing waiting."""
        self.tried: set[int] = set()
        """The messages that have failed, and wait for the next try. One that it never takes must not block the rest."""
        self.sending: dict[int, int] = {}
        """The messages that are on their way, each with the gravity that it takes to overtake it."""
        self._hass = hass
        self._resume = resume
        self._backoff = Backoff(_FIRST_RETRY)
        self._held_until = 0.0
        self._edited = deque[float](maxlen=_EDITS_A_MINUTE)
        self._retry: CALLBACK_TYPE | None = None
        self._next_edit: CALLBACK_TYPE | None = None

    @property
    def target(self) -> Target:
        return self.address.target

    def call_of(self, message: Message) -> Call:
        return self.address.call_of(message) or Call(message.at)

    def waited(self, message: Message) -> float:
        return time.time() - self.call_of(message).at

    def may_send(self) -> bool:
        """Tell whether a pause that the target asked for is over, as a request would only make it longer."""
        if (pause := self._held_until - time.time()) > 0:
            self._retry_in(pause)
        return pause <= 0

    def may_edit(self) -> bool:
        """Tell whether there is room for an edit now. If not, it resumes when there is."""

        @callback
        def edit(_: datetime) -> None:
            self._next_edit = None
            self._resume(self)

        pause = self._edited[0] + MINUTE - time.time() if len(self._edited) == _EDITS_A_MINUTE else 0.0
        if pause > 0 and not self.target.is_local:
            self._next_edit = self._next_edit or async_call_later(self._hass, pause, edit)
            return False
        return True

    def note_edit(self) -> None:
        self._edited.append(time.time())

    def failed(self, batch: list[Message], error: Exception, *, has_hazard: bool) -> None:
        """Pause before the next try. `has_hazard` says that one is waiting and goes on."""
        reason = self.target.last_error = as_delivery_error(self.target.id, error)
        if self.failing_since is None:
            self.failing_since = time.time()
            _LOGGER.warning("Cannot deliver to %s, and will keep trying: %s", self.target.id, reason)
        self.is_behind = True
        if reason.retry_after:
            self._held_until = time.time() + reason.retry_after
            self._cancel_retry()
            return
        self.tried.update(message.id for message in batch)
        self._backoff.longest = _LONGEST_FOR_A_HAZARD if has_hazard else _LONGEST_RETRY
        # A hazard does not sit out the pause that older failures earned.
        if self._backoff.pause > self._backoff.longest:
            self._cancel_retry()
        if self._retry is None:
            self._retry_in(self._backoff.lengthen())

    def succeeded(self) -> None:
        if self.failing_since is not None:
            _LOGGER.info("Delivering to %s again", self.target.id)
            self._cancel_retry()
            self.tried.clear()
        self._backoff.succeeded()
        self.failing_since = self.target.last_error = None

    def stop_waiting(self) -> None:
        """Drop the timers, so that all can be tried at once."""
        self._cancel_retry()
        self.tried.clear()
        if self._next_edit:
            self._next_edit()
            self._next_edit = None

    def _retry_in(self, seconds: float) -> None:
        @callback
        def retry(_: datetime) -> None:
            self._retry = None
            self.tried.clear()
            self._resume(self)

        if self._retry is None and self.is_open:
            self._retry = async_call_later(self._hass, seconds, retry)

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry()
            self._retry = None
