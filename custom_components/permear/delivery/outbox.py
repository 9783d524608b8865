"""The outbox: each round of a message reaches each address that it calls once, however often that takes trying.

Its state is on the messages themselves, which are stored, so a restart takes up where it left off.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..core.clock import DAY
from ..core.engine.engine import Engine
from ..core.engine.message import Message, Receipt
from ..core.problems.handling import ProblemState
from ..core.roles.shape import Urgency
from ..ha.calls import DeliveryError
from ..language.writing.words import Words
from .address import Address
from .compose import as_called, backlog_of, notification_of
from .persistent import PersistentKeeper
from .queue import FLOOD, LATE, next_batch
from .route import Route

# A send that takes longer than this no longer holds up the next hazard.
_SLOW = 3.0
# Every hazard is graver than this.
_NOT_GRAVE = -1
_GIVE_UP_AFTER = 2 * DAY
# A send that is cut off may have arrived, and would be repeated. A healthy one ends well within this.
_LAST_SENDS = 5.0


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
        self._routes: dict[str, Route] = {}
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
        old = self._routes
        self._routes = {a.target.id: old.get(a.target.id) or Route(self._hass, a, self._work) for a in addresses}
        for target_id, route in old.items():
            route.is_open = target_id in self._routes
            route.stop_waiting()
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
        await self.wait_for_sends()

    async def wait_for_sends(self) -> None:
        """Return once nothing is on its way, or after the time that a healthy target takes."""
        if self._flush_is_queued:
            self.flush()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_SENDS):
                while self._attempts:
                    await asyncio.wait(self._attempts)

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

    def _unsent(self, route: Route) -> list[Message]:
        return [m for m in self._messages.values() if m.in_outbox and route.address.lacks(m)]

    def _close_if_sent(self, message: Message) -> None:
        if (
            message.in_outbox
            and self._routes
            and not any(route.address.lacks(message) for route in self._routes.values())
        ):
            message.in_outbox = False
            self._messages.dirty.add(str(message.id))

    def _is_stale(self, route: Route, message: Message) -> bool:
        receipt = message.receipts.get(route.target.id)
        return receipt is not None and receipt.handle is not None and receipt.revision != message.revision

    def _work(self, route: Route) -> None:
        """Start on the next notification, if the target is free for it. Each that ends comes back here."""
        if not route.is_open:
            return
        unsent = [m for m in self._unsent(route) if m.id in route.sending or self._still_matters(route, m)]
        route.is_behind &= bool(unsent)
        if not route.may_send():
            self._note_delay(unsent)
            return
        busy = route.tried | route.sending.keys()
        batch = next_batch((m for m in unsent if m.id not in busy), route.waited, may_merge=not route.target.is_local)
        gravity = batch[0].gravity if batch and batch[0].is_vital else _NOT_GRAVE
        if is_an_edit := not batch and len(route.tried) <= FLOOD:
            batch = [m for m in self._messages.values() if m.id not in busy and self._is_stale(route, m)]
            batch = [max(batch, key=lambda message: message.gravity)] if batch and route.may_edit() else []
        if batch and all(gravity > other for other in route.sending.values()):
            route.sending |= {message.id: gravity for message in batch}
            self._attempts.add(attempt := self._spawn(self._attempt(route, batch, is_an_edit=is_an_edit)))
            attempt.add_done_callback(self._attempts.discard)

    async def _attempt(self, route: Route, batch: list[Message], *, is_an_edit: bool) -> None:
        @callback
        def give_way(_: datetime) -> None:
            route.sending |= {message.id: _NOT_GRAVE for message in batch}
            self._work(route)

        cancel_giving_way = async_call_later(self._hass, _SLOW, give_way)
        try:
            if is_an_edit:
                await self._revise(route, batch[0])
            elif route.is_open:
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

    def _still_matters(self, route: Route, message: Message) -> bool:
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

    async def _send(self, route: Route, messages: list[Message]) -> None:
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
        route.succeeded()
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

    async def _revise(self, route: Route, message: Message) -> None:
        receipt = message.receipts[route.target.id]
        revised = replace(receipt, revision=message.revision, state=message.state, lines=len(message.decisions))
        is_settled = message.state != receipt.state and (message.state is ProblemState.TAKEN or message.is_over)
        is_news = message.urgency is Urgency.CRITICAL and (is_settled or revised.lines > receipt.lines)
        now, call = receipt.at or message.delivered or time.time(), route.call_of(message)
        notification = replace(notification_of(self._words, message, now, call), is_news=is_news)
        route.note_edit()
        try:
            for handle in receipt.handles:
                await route.target.revise(handle, notification)
        except DeliveryError:
            # Some edits can never succeed, and nothing tells those from an outage but how long it goes on.
            if time.time() - (route.failing_since or time.time()) < _GIVE_UP_AFTER:
                raise
        route.succeeded()
        message.receipts[route.target.id] = revised
        self._messages.dirty.add(str(message.id))

    def _failed(self, route: Route, batch: list[Message], error: Exception) -> None:
        is_first = route.failing_since is None
        route.failed(batch, error, has_hazard=any(m.is_vital and not m.is_over for m in self._unsent(route)))
        self._note_delay(batch)
        if is_first:
            self._on_change()

    def _note_delay(self, messages: list[Message]) -> None:
        for message in messages:
            self._engine.dispatch.delayed(message)
            self.persistent.stand_in(message)


def _is_past(message: Message, waited: float) -> bool:
    """Tell an alarm that need no longer sound through silent mode: someone has it, or it ended long ago."""
    return message.state is ProblemState.TAKEN or (message.is_over and waited > LATE)
