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

from ..attention.clock import DAY, MINUTE
from ..engine.engine import Engine
from ..engine.message import Message, Receipt
from .drawer import DrawerTarget
from .letters import catch_up, letter_of
from .target import DeliveryError, Target
from .words import Words

_LOGGER = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY, _LONGEST_FOR_A_HAZARD = 5.0, 5 * MINUTE, 30.0
# Messages that have waited this long go out together.
_LATE = 15 * MINUTE
_GIVE_UP_AFTER = 2 * DAY
# A send that is cut off may have arrived, and would be repeated. A healthy one ends well within this.
_LAST_SENDS = 5.0


@dataclass(slots=True)
class _Route:
    """A target, and how sending to it is going."""

    target: Target
    wait: float = 0.0
    """Until the next try. Zero while all is well."""
    failing_since: float | None = None
    cancel_retry: CALLBACK_TYPE | None = None
    sending: set[int] = field(default_factory=set)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Outbox:
    """`on_told` hears of each message's first delivery, and `on_change` of anything that should be stored."""

    def __init__(
        self,
        hass: HomeAssistant,
        engine: Engine,
        words: Words,
        spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]],
        on_told: Callable[[Message], None],
        on_change: Callable[[], None],
    ) -> None:
        self._hass = hass
        self._engine = engine
        self._messages = engine.state.messages
        self._words = words
        self._spawn = spawn
        self._on_told = on_told
        self._on_change = on_change
        self._routes: dict[str, _Route] = {}
        self._drawer = DrawerTarget(hass)
        self._in_drawer: dict[int, str] = {}
        self._attempts: set[asyncio.Task[None]] = set()

    @property
    def is_failing(self) -> bool:
        return any(route.wait and self._unsent(route) for route in self._routes.values())

    @property
    def waiting(self) -> int:
        return sum(message.in_outbox for message in self._messages.values())

    @callback
    def set_targets(self, targets: list[Target]) -> None:
        """Send to these from now on. An empty list stops the outbox."""
        for route in self._routes.values():
            self._cancel_retry(route)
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
            self._work(route)

    def _unsent(self, route: _Route) -> list[Message]:
        unsent = (m for m in self._messages.values() if m.in_outbox and route.target.id not in m.receipts)
        return sorted(unsent, key=lambda message: (not message.is_hazard, message.id))

    def _close_if_sent(self, message: Message) -> None:
        if message.in_outbox and self._routes and self._routes.keys() <= message.receipts.keys():
            message.in_outbox = False
            self._messages.dirty.add(str(message.id))

    def _is_stale(self, route: _Route, message: Message) -> bool:
        receipt = message.receipts.get(route.target.id)
        return receipt is not None and receipt.handle is not None and receipt.revision != message.revision

    def _work(self, route: _Route) -> None:
        now = time.time()
        unsent = [message for message in self._unsent(route) if message.id not in route.sending]
        late = [m for m in unsent if now - m.at > _LATE and (m.is_over or not m.is_hazard)]
        batches = [[message] for message in unsent if len(late) < 2 or message not in late]
        batches += [late] if len(late) > 1 else []
        batches += [[m] for m in self._messages.values() if self._is_stale(route, m) and m.id not in route.sending]
        for batch in batches:
            route.sending.update(message.id for message in batch)
            self._attempts.add(attempt := self._spawn(self._attempt(route, batch)))
            attempt.add_done_callback(self._attempts.discard)

    async def _attempt(self, route: _Route, batch: list[Message]) -> None:
        first = batch[0]
        try:
            # Messages keep their order, but a hazard does not queue behind a send that hangs.
            async with asyncio.Lock() if first.is_hazard else route.turn:
                if route.target.id not in self._routes:
                    return
                if route.target.id in first.receipts:
                    await self._revise(route, first)
                elif wanted := [message for message in batch if self._still_matters(message)]:
                    await self._send(route, wanted)
        except DeliveryError as error:
            self._failed(route, error)
            await self._show_in_drawer(batch)
            return
        finally:
            route.sending.difference_update(message.id for message in batch)
        self._on_change()
        if route.target.id in self._routes and not (route.wait and route.cancel_retry):
            self._work(route)  # it may have changed while it was on its way

    def _still_matters(self, message: Message) -> bool:
        """Drop what ended, or went stale, before it could be sent. A hazard is told all the same, in the past tense."""
        is_old = time.time() - message.at > _GIVE_UP_AFTER
        if message.is_hazard:
            if not (is_old and message.is_over and message.delivered):
                return True
        elif not (is_old or message.is_over):
            return True
        if message.in_outbox and message.delivered is None:
            self._engine.dispatch.withdraw(message)
        message.in_outbox = False
        self._messages.dirty.add(str(message.id))
        return False

    async def _send(self, route: _Route, messages: list[Message]) -> None:
        now, is_single = time.time(), len(messages) == 1
        revisions = [message.revision for message in messages]
        # A target that gets a message a day after the others must read "yesterday".
        as_of_now = [replace(message, delivered=None) for message in messages]
        letter = letter_of(self._words, as_of_now[0], now) if is_single else catch_up(self._words, as_of_now, now)
        handle = await route.target.send(letter)
        self._recovered(route)
        for message, revision in zip(messages, revisions, strict=True):
            message.receipts[route.target.id] = Receipt(handle if is_single else None, revision)
            self._close_if_sent(message)
            self._messages.dirty.add(str(message.id))
            if message.delivered is None:
                self._engine.dispatch.delivered(message, now)
                self._on_told(message)
            if (stand_in := self._in_drawer.pop(message.id, None)) and route.target.id != self._drawer.id:
                self._drawer.dismiss(stand_in)

    async def _revise(self, route: _Route, message: Message) -> None:
        handle, revision = message.receipts[route.target.id].handle or "", message.revision
        try:
            await route.target.revise(handle, letter_of(self._words, message, time.time()))
        except DeliveryError:
            # Some edits can never succeed, and nothing tells those from an outage but how long it goes on.
            if time.time() - (route.failing_since or time.time()) < _GIVE_UP_AFTER:
                raise
        self._recovered(route)
        message.receipts[route.target.id] = Receipt(handle, revision)
        self._messages.dirty.add(str(message.id))

    def _failed(self, route: _Route, error: DeliveryError) -> None:
        if route.failing_since is None:
            route.failing_since = time.time()
            _LOGGER.warning("Cannot deliver to %s, and will keep trying: %s", route.target.id, error)
            self._on_change()
        has_hazard = any(message.is_hazard and not message.is_over for message in self._unsent(route))
        longest = _LONGEST_FOR_A_HAZARD if has_hazard else _LONGEST_RETRY
        if route.wait > longest:  # a hazard does not sit out the pause that older failures earned
            self._cancel_retry(route)
        if route.cancel_retry is None and route.target.id in self._routes:
            route.wait = min(2 * route.wait or _FIRST_RETRY, longest)

            @callback
            def retry(_: datetime) -> None:
                route.cancel_retry = None
                self._work(route)

            route.cancel_retry = async_call_later(self._hass, route.wait, retry)

    async def _show_in_drawer(self, messages: list[Message]) -> None:
        """Until a hazard has reached someone, anyone who opens Home Assistant sees it."""
        for message in messages:
            if message.is_hazard and message.delivered is None:
                letter = letter_of(self._words, message, time.time())
                if receipt := self._in_drawer.get(message.id):
                    await self._drawer.revise(receipt, letter)
                else:
                    self._in_drawer[message.id] = await self._drawer.send(letter)

    def _recovered(self, route: _Route) -> None:
        if route.wait:
            _LOGGER.info("Delivering to %s again", route.target.id)
        route.wait, route.failing_since = 0.0, None

    def _cancel_retry(self, route: _Route) -> None:
        if route.cancel_retry:
            route.cancel_retry()
            route.cancel_retry = None
