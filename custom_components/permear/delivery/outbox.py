"""The outbox: each round of a message reaches each address that it calls once, however often that takes trying.

Its state is on the messages themselves, which are stored, so a restart takes up where it left off.
"""

import asyncio
import logging
import time
from collections import deque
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
from ..core.problems.handling import ProblemState
from ..core.problems.household import Call
from ..core.roles.shape import Urgency
from ..ha.calls import DeliveryError
from ..language.writing.words import Words
from .address import Address
from .compose import as_called, backlog_of, notification_of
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
# Telegram takes about twenty requests a minute. A message that keeps growing must leave room for a new alarm.
_EDITS_A_MINUTE = 8


@dataclass(slots=True)
class _Route:
    """An address, and how sending to it is going."""

    address: Address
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
    edited: deque[float] = field(default_factory=lambda: deque(maxlen=_EDITS_A_MINUTE))
    cancel_editing: CALLBACK_TYPE | None = None

    @property
    def target(self) -> Target:
        return self.address.target

    def call_of(self, message: Message) -> Call:
        return self.address.call_of(message) or Call(message.at)

    def waited(self, message: Message) -> float:
        return time.time() - self.call_of(message).at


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
        self._flush_is_queued = False
        self._attempts: set[asyncio.Task[None]] = set()

    @property
    def is_failing(self) -> bool:
        return any(route.is_behind and self._unsent(route) for route in self._routes.values())

    @property
    def waiting(self) -> int:
        return sum(message.in_outbox for message in self._messages.values())

    @callback
    def set_addresses(self, addresses: list[Address]) -> None:
        """Send to these from now on. An empty list stops the outbox."""
        for route in self._routes.values():
            self._cancel_retry(route)
            route.tried.clear()
            if route.cancel_editing:
                route.cancel_editing()
                route.cancel_editing = None
        self._routes = {each.target.id: self._routes.get(each.target.id) or _Route(each) for each in addresses}
        for address in addresses:
            self._routes[address.target.id].address = address
        # A target that is new or back gets the problems that nobody has answered.
        for message in self._messages.values():
            if addresses and message.handling and message.handling.is_unanswered:
                message.in_outbox = True
        self.flush()

    async def stop(self) -> None:
        """Begin nothing new, and give what is on its way the time to arrive."""
        self.set_addresses([])
        if self._attempts:
            await asyncio.wait(self._attempts, timeout=_LAST_SENDS)

    @callback
    def flush_soon(self) -> None:
        """Flush once for all that happens in this turn of the event loop."""

        async def flush() -> None:
            self._flush_is_queued = False
            self.flush()

        if not self._flush_is_queued:
            self._flush_is_queued = True
            self._spawn(flush())

    @callback
    def flush(self) -> None:
        """Send and edit whatever is outstanding."""
        for message in self._messages.values():
            self._close_if_sent(message)  # it may call no address that lacks it, or have been answered
        for route in self._routes.values():
            if len(route.tried) <= FLOOD:  # so that what is new does not pass what is older
                route.tried.clear()
            self._work(route)

    def _unsent(self, route: _Route) -> list[Message]:
        return [m for m in self._messages.values() if m.in_outbox and route.address.lacks(m)]

    def _close_if_sent(self, message: Message) -> None:
        if (
            message.in_outbox
            and self._routes
            and not any(route.address.lacks(message) for route in self._routes.values())
        ):
            message.in_outbox = False
            self._messages.dirty.add(str(message.id))

    def _is_stale(self, route: _Route, message: Message) -> bool:
        receipt = message.receipts.get(route.target.id)
        return receipt is not None and receipt.handle is not None and receipt.revision != message.revision

    def _work(self, route: _Route) -> None:
        """Start on the next notification, if the target is free for it. Each that ends comes back here."""
        if self._routes.get(route.target.id) is not route:
            return
        unsent = [m for m in self._unsent(route) if m.id in route.sending or self._still_matters(route, m)]
        route.is_behind &= bool(unsent)
        if (pause := route.held_until - time.time()) > 0:
            self._note_delay(unsent)
            self._retry_in(route, pause)
            return
        busy = route.tried | route.sending.keys()
        batch = next_batch((m for m in unsent if m.id not in busy), route.waited, may_merge=not route.target.is_local)
        gravity = batch[0].gravity if batch and batch[0].is_vital else _NOT_GRAVE
        if is_an_edit := not batch and len(route.tried) <= FLOOD:
            batch = [m for m in self._messages.values() if m.id not in busy and self._is_stale(route, m)]
            batch = [max(batch, key=lambda message: message.gravity)] if batch and self._may_edit(route) else []
        if batch and all(gravity > other for other in route.sending.values()):
            route.sending |= {message.id: gravity for message in batch}
            self._attempts.add(attempt := self._spawn(self._attempt(route, batch, is_an_edit=is_an_edit)))
            attempt.add_done_callback(self._attempts.discard)

    def _may_edit(self, route: _Route) -> bool:
        """Tell whether there is room for an edit now. If not, the route is looked at again when there is."""

        @callback
        def edit(_: datetime) -> None:
            route.cancel_editing = None
            self._work(route)

        pause = route.edited[0] + MINUTE - time.time() if len(route.edited) == _EDITS_A_MINUTE else 0.0
        if pause > 0 and not route.target.is_local:
            route.cancel_editing = route.cancel_editing or async_call_later(self._hass, pause, edit)
            return False
        return True

    async def _attempt(self, route: _Route, batch: list[Message], *, is_an_edit: bool) -> None:
        @callback
        def give_way(_: datetime) -> None:
            route.sending |= {message.id: _NOT_GRAVE for message in batch}
            self._work(route)

        cancel_giving_way = async_call_later(self._hass, _SLOW, give_way)
        try:
            if is_an_edit:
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

    def _still_matters(self, route: _Route, message: Message) -> bool:
        """Drop what ended, or went stale, before it could be sent. A hazard is told all the same, in the past tense."""
        is_old = route.waited(message) > _GIVE_UP_AFTER
        if message.is_vital:
            if not (is_old and message.delivered) or self._engine.dispatch.goes_on(message):
                return True
        elif not (is_old or message.is_over or (message.handling and message.handling.is_dropped)):
            return True
        if message.in_outbox and message.delivered is None:
            self._engine.dispatch.withdraw(message)
        message.in_outbox = False
        self._messages.dirty.add(str(message.id))
        self._on_change()
        return False

    async def _send(self, route: _Route, messages: list[Message]) -> None:
        now, target, is_single = time.time(), route.target, len(messages) == 1
        calls = [route.call_of(message) for message in messages]
        sent = [
            Receipt(None, m.revision, call.round, now, state=m.state, lines=len(m.decisions))
            for m, call in zip(messages, calls, strict=True)
        ]
        if is_single:
            notification = notification_of(
                self._words, messages[0], now, calls[0], is_again=target.id in messages[0].receipts
            )
        else:
            is_late, is_silent = route.waited(messages[0]) > LATE, all(call.is_silent for call in calls)
            notification = backlog_of(
                self._words, list(map(as_called, messages, calls)), now, is_late=is_late, is_silent=is_silent
            )
        if notification.urgency is Urgency.CRITICAL and all(_is_past(m, route.waited(m)) for m in messages):
            notification = replace(notification, urgency=Urgency.URGENT)
        handle = await target.send(notification)
        self._recovered(route)
        for message, receipt in zip(messages, sent, strict=True):
            old = message.receipts.get(target.id)
            new = replace(receipt, handle=handle if is_single else None)
            message.receipts[target.id] = new.after(old) if old else new
            self._close_if_sent(message)
            self._messages.dirty.add(str(message.id))
            if message.delivered is None:
                self._engine.dispatch.delivered(message, now)
                self._on_told(message)
            self.persistent.delivered(message, target)

    async def _revise(self, route: _Route, message: Message) -> None:
        receipt = message.receipts[route.target.id]
        revised = replace(receipt, revision=message.revision, state=message.state, lines=len(message.decisions))
        is_settled = message.state != receipt.state and (message.state is ProblemState.TAKEN or message.is_over)
        is_news = message.urgency is Urgency.CRITICAL and (is_settled or revised.lines > receipt.lines)
        now, call = receipt.at or message.delivered or time.time(), route.call_of(message)
        notification = replace(notification_of(self._words, message, now, call), is_news=is_news)
        route.edited.append(time.time())
        try:
            for handle in receipt.handles:
                await route.target.revise(handle, notification)
        except DeliveryError:
            # Some edits can never succeed, and nothing tells those from an outage but how long it goes on.
            if time.time() - (route.failing_since or time.time()) < _GIVE_UP_AFTER:
                raise
        self._recovered(route)
        message.receipts[route.target.id] = revised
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
        has_hazard = any(message.is_vital and not message.is_over for message in self._unsent(route))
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


def _is_past(message: Message, waited: float) -> bool:
    """Tell an alarm that need no longer sound through silent mode: someone has it, or it ended long ago."""
    return message.state is ProblemState.TAKEN or (message.is_over and waited > LATE)
