"""The outbox: every message reaches every target once, however often that takes trying.

Its state is on the messages themselves, which are stored, so a restart takes up where it left off.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..core.backoff import Backoff
from ..core.clock import DAY, MINUTE
from ..core.engine.engine import Engine
from ..core.engine.message import Message, Receipt
from ..ha.calls import DeliveryError
from ..language.writing.words import Words
from .compose import backlog_of, notification_of
from .persistent import PersistentKeeper
from .queue import FLOOD, LATE, next_batch
from .target import Target

_LOGGER = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY, _LONGEST_FOR_A_HAZARD = 5.0, 5 * MINUTE, 30.0
# A send that takes longer than this no longer holds up the next hazard.
_SLOW = 3.0
# Every hazard is graver than this.
_NOT_GRAVE = -1
_GIVE_UP_AFTER = 2 * DAY
# A send that is cut off may have arrived, and would be repeated. A healthy one ends well within this.
_LAST_SENDS = 5.0


@dataclass(slots=True)
class _Route:
    """A target, and how sending to it is going."""

    target: Target
    backoff: Backoff = field(default_factory=lambda: Backoff(_FIRST_RETRY))
    failing_since: float | None = None
    cancel_retry: CALLBACK_TYPE | None = None
    held_until: float = 0.0
    """The target has asked for a pause. Any request before it ends would only make it longer."""
    is_behind: bool = False
    """It has failed since it last had nothing waiting."""
    tried: set[int] = field(default_factory=set)
    """The messages that have failed, and wait for the next try. One that it never takes must not block the rest."""
    sending: dict[int, int] = field(default_factory=dict)
    """The messages that are on their way, each with the gravity that it takes to overtake it."""


@dataclass(eq=False, repr=False)
class Outbox:
    """`on_told` hears of each message's first delivery, and `on_change` of anything that should be stored."""

    _hass: HomeAssistant
    _engine: Engine
    _words: Words
    _spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]
    _on_told: Callable[[Message], None]
    _on_change: Callable[[], None]

    def __post_init__(self) -> None:
        self._messages = self._engine.state.messages
        self._routes: dict[str, _Route] = {}
        self.persistent = PersistentKeeper(self._hass, self._engine.state, self._words)
        self._attempts: set[asyncio.Task[None]] = set()

    @property
    def is_failing(self) -> bool:
        return any(route.is_behind and self._unsent(route) for route in self._routes.values())

    @property
    def waiting(self) -> int:
        return sum(message.in_outbox for message in self._messages.values())

    @callback
    def set_targets(self, targets: list[Target]) -> None:
        """Send to these from now on. An empty list stops the outbox."""
        for route in self._routes.values():
            self._cancel_retry(route)
            route.tried.clear()
        self._routes = {target.id: self._routes.get(target.id) or _Route(target) for target in targets}
        for target in targets:
            self._routes[target.id].target = target
        for message in self._messages.values():
            self._close_if_sent(message)  # the one target that it was waiting for may be gone
        self.flush()

    async def stop(self) -> None:
        """Begin nothing new, and give what is on its way the time to arrive."""
        self.set_targets([])
        if self._attempts:
            await asyncio.wait(self._attempts, timeout=_LAST_SENDS)

    @callback
    def flush(self) -> None:
        """Send and edit whatever is outstanding."""
        for route in self._routes.values():
            if len(route.tried) <= FLOOD:  # so that what is new does not pass what is older
                route.tried.clear()
            self._work(route)

    def _unsent(self, route: _Route) -> list[Message]:
        return [m for m in self._messages.values() if m.in_outbox and route.target.id not in m.receipts]

    def _close_if_sent(self, message: Message) -> None:
        if message.in_outbox and self._routes and self._routes.keys() <= message.receipts.keys():
            message.in_outbox = False
            self._messages.dirty.add(str(message.id))

    def _is_stale(self, route: _Route, message: Message) -> bool:
        receipt = message.receipts.get(route.target.id)
        return receipt is not None and receipt.handle is not None and receipt.revision != message.revision

    def _work(self, route: _Route) -> None:
        """Start on the next notification, if the target is free for it. Each that ends comes back here."""
        if self._routes.get(route.target.id) is not route:
            return
        unsent = [m for m in self._unsent(route) if m.id in route.sending or self._still_matters(m)]
        route.is_behind &= bool(unsent)
        if (pause := route.held_until - time.time()) > 0:
            self._note_delay(unsent)
            self._retry_in(route, pause)
            return
        busy = route.tried | route.sending.keys()
        batch = next_batch((m for m in unsent if m.id not in busy), time.time(), may_merge=not route.target.is_local)
        gravity = batch[0].gravity if batch and batch[0].is_hazard else _NOT_GRAVE
        if not batch and len(route.tried) <= FLOOD:
            batch = [m for m in self._messages.values() if m.id not in busy and self._is_stale(route, m)][:1]
        if batch and all(gravity > other for other in route.sending.values()):
            route.sending |= {message.id: gravity for message in batch}
            self._attempts.add(attempt := self._spawn(self._attempt(route, batch)))
            attempt.add_done_callback(self._attempts.discard)

    async def _attempt(self, route: _Route, batch: list[Message]) -> None:
        @callback
        def give_way(_: datetime) -> None:
            route.sending |= {message.id: _NOT_GRAVE for message in batch}
            self._work(route)

        cancel_giving_way = async_call_later(self._hass, _SLOW, give_way)
        try:
            if route.target.id in batch[0].receipts:
                await self._revise(route, batch[0])
            elif route.target.id in self._routes:
                await self._send(route, batch)
        except Exception as error:
            if not isinstance(error, DeliveryError):
                self._engine.faults.report("delivery", error)
            self._failed(route, batch, error)
        else:
            self._on_change()
        finally:
            cancel_giving_way()
            for message in batch:
                del route.sending[message.id]
        self._work(route)

    def _still_matters(self, message: Message) -> bool:
        """Drop what ended, or went stale, before it could be sent. A hazard is told all the same, in the past tense."""
        is_old = time.time() - message.at > _GIVE_UP_AFTER
        if message.is_hazard:
            if not (is_old and message.delivered) or self._engine.dispatch.goes_on(message):
                return True
        elif not (is_old or message.is_over):
            return True
        if message.in_outbox and message.delivered is None:
            self._engine.dispatch.withdraw(message)
        message.in_outbox = False
        self._messages.dirty.add(str(message.id))
        self._on_change()
        return False

    async def _send(self, route: _Route, messages: list[Message]) -> None:
        now, is_single = time.time(), len(messages) == 1
        revisions = [message.revision for message in messages]
        # A target that gets a message a day after the others must read "yesterday".
        as_of_now = [replace(message, delivered=None) for message in messages]
        if is_single:
            notification = notification_of(self._words, as_of_now[0], now)
        else:
            notification = backlog_of(self._words, as_of_now, now, is_late=now - messages[0].at > LATE)
        handle = await route.target.send(notification)
        self._recovered(route)
        for message, revision in zip(messages, revisions, strict=True):
            message.receipts[route.target.id] = Receipt(handle if is_single else None, revision)
            self._close_if_sent(message)
            self._messages.dirty.add(str(message.id))
            if message.delivered is None:
                self._engine.dispatch.delivered(message, now)
                self._on_told(message)
            self.persistent.delivered(message, route.target)

    async def _revise(self, route: _Route, message: Message) -> None:
        handle, revision = message.receipts[route.target.id].handle or "", message.revision
        try:
            await route.target.revise(handle, notification_of(self._words, message, time.time()))
        except DeliveryError:
            # Some edits can never succeed, and nothing tells those from an outage but how long it goes on.
            if time.time() - (route.failing_since or time.time()) < _GIVE_UP_AFTER:
                raise
        self._recovered(route)
        message.receipts[route.target.id] = Receipt(handle, revision)
        self._messages.dirty.add(str(message.id))

    def _failed(self, route: _Route, batch: list[Message], error: Exception) -> None:
        if route.failing_since is None:
            route.failing_since = time.time()
            reason = error if isinstance(error, DeliveryError) else type(error).__name__
            _LOGGER.warning("Cannot deliver to %s, and will keep trying: %s", route.target.id, reason)
            self._on_change()
        route.is_behind = True
        self._note_delay(batch)
        if isinstance(error, DeliveryError) and error.retry_after:
            route.held_until = time.time() + error.retry_after
            self._cancel_retry(route)
            return
        route.tried.update(message.id for message in batch)
        has_hazard = any(message.is_hazard and not message.is_over for message in self._unsent(route))
        route.backoff.longest = _LONGEST_FOR_A_HAZARD if has_hazard else _LONGEST_RETRY
        if (
            route.backoff.pause > route.backoff.longest
        ):  # a hazard does not sit out the pause that older failures earned
            self._cancel_retry(route)
        if route.cancel_retry is None:
            self._retry_in(route, route.backoff.lengthen())

    def _retry_in(self, route: _Route, seconds: float) -> None:
        @callback
        def retry(_: datetime) -> None:
            route.cancel_retry = None
            route.tried.clear()
            self._work(route)

        if route.cancel_retry is None and route.target.id in self._routes:
            route.cancel_retry = async_call_later(self._hass, seconds, retry)

    def _note_delay(self, messages: list[Message]) -> None:
        for message in messages:
            self._engine.dispatch.delayed(message)
            self.persistent.stand_in(message)

    def _recovered(self, route: _Route) -> None:
        if route.failing_since is not None:
            _LOGGER.info("Delivering to %s again", route.target.id)
            self._cancel_retry(route)
            route.tried.clear()
        route.backoff.succeeded()
        route.failing_since = None

    def _cancel_retry(self, route: _Route) -> None:
        if route.cancel_retry:
            route.cancel_retry()
            route.cancel_retry = None
