"""Answers to what residents write or press, sent in order and tried again for some minutes.

They may be private, so they wait in memory only.
"""

import logging
import time
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..const import DOMAIN
from ..core.backoff import Backoff
from ..core.clock import MINUTE
from ..ha.calls import as_delivery_error
from .target import Notification, Target

_LOGGER = logging.getLogger(__name__)

# Someone is waiting for it, and after ten minutes has forgotten the question.
_FIRST_RETRY, _LONGEST_RETRY, _GIVE_UP_AFTER = 2.0, 30.0, 10 * MINUTE
_MOST_WAITING = 50

# Answers share tags, so each gets a round of its own, lest it be taken for another try at an earlier one.
_rounds = count(1)


@dataclass(frozen=True, slots=True)
class _Reply:
    target: Target
    notification: Notification
    asked_at: float


@dataclass(slots=True)
class _Line:
    """The answers that wait for one target."""

    replies: deque[_Reply] = field(default_factory=deque)
    backoff: Backoff = field(default_factory=lambda: Backoff(_FIRST_RETRY, _LONGEST_RETRY))
    cancel_retry: CALLBACK_TYPE | None = None
    has_lost_one: bool = False

    def note_loss(self, target_id: str, reason: object) -> None:
        if not self.has_lost_one:
            self.has_lost_one = True
            _LOGGER.warning("Gave up answering in %s: %s", target_id, reason)


class Replies:
    """It ends with the config entry."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._lines: dict[str, _Line] = {}
        self._is_stopped = False
        entry.async_on_unload(self._stop)

    @callback
    def send(self, target: Target, *notifications: Notification) -> None:
        """Queue answers behind the target's earlier ones, and return at once."""
        if self._is_stopped:
            return
        is_idle = target.id not in self._lines
        line = self._lines.setdefault(target.id, _Line())
        for notification in notifications:
            if len(line.replies) < _MOST_WAITING:
                line.replies.append(_Reply(target, replace(notification, round=next(_rounds)), time.time()))
            else:
                line.note_loss(target.id, "too many answers are waiting")
        if is_idle:
            self._start(target.id, line)

    def _start(self, target_id: str, line: _Line) -> None:
        self._entry.async_create_background_task(self._hass, self._work(target_id, line), f"{DOMAIN} replies")

    async def _work(self, target_id: str, line: _Line) -> None:
        while line.replies:
            reply = line.replies[0]
            try:
                await reply.target.send(reply.notification)
            except Exception as error:
                reason = as_delivery_error(target_id, error)
                pause = reason.retry_after or line.backoff.lengthen()
                while line.replies and time.time() + pause - line.replies[0].asked_at > _GIVE_UP_AFTER:
                    line.replies.popleft()
                    line.note_loss(target_id, reason)
                if line.replies:
                    self._retry_in(target_id, line, pause)
                    return
            else:
                line.replies.popleft()
                line.backoff.succeeded()
        del self._lines[target_id]

    def _retry_in(self, target_id: str, line: _Line, seconds: float) -> None:
        @callback
        def retry(_: datetime) -> None:
            line.cancel_retry = None
            self._start(target_id, line)

        if not self._is_stopped:
            line.cancel_retry = async_call_later(self._hass, seconds, retry)

    @callback
    def _stop(self) -> None:
        self._is_stopped = True
        for line in self._lines.values():
            if line.cancel_retry:
                line.cancel_retry()
