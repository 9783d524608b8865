"""The outbox: every message reaches every target once, however often that takes trying.

Its state is on the messages themselves, which are stored, so a restart takes up where it left off.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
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


@dataclass(slots=True)
class _Route:
    """A target, and how sending to it is going."""

    target: Target
    wait: float = 0.0
    """Until the next try. Zero while all is well."""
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
        spawn: Callable[[Coroutine[Any, Any, None]], object],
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
        self.flush()

    @callback
    def flush(self) -> None:
        """Send and edit whatever is outstanding."""
        for route in self._routes.values():
            self._work(route)

    def _unsent(self, route: _Route) -> list[Message]:
        unsent = (m for m in self._messages.values() if m.in_outbox and route.target.id not in m.receipts)
        return sorted(unsent, key=lambda message: (not message.is_hazard, message.id))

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
            self._spawn(self._attempt(route, batch))

    async def _attempt(self, route: _Route, batch: list[Message]) -> None:
        first = batch[0]
        try:
            # Messages keep their order, but a hazard does not queue behind a send that hangs.
            async with asyncio.Lock() if first.is_hazard else route.turn:
                if route.target.id in first.receipts:
                    await self._revise(route, first)
                elif wanted := [message for message in batch if self._still_matters(message)]:
                    await self._send(route, wanted)
        except DeliveryError as error:
            await self._failed(route, first, error)
            return
        finally:
            route.sending.difference_update(message.id for message in batch)
            self._on_change()
        if route.target.id in self._routes and not route.cancel_retry:
            self._work(route)  # it may have changed while it was on its way

    def _still_matters(self, message: Message) -> bool:
        """Drop what ended, or went stale, before it could be sent. A hazard is told all the same, in the past tense."""
        if message.is_hazard or not (message.is_over or time.time() - message.at > _GIVE_UP_AFTER):
            return True
        if message.in_outbox and message.delivered is None:
            self._engine.dispatch.withdraw(message)
        message.in_outbox = False
        self._messages.dirty.add(str(message.id))
        return False

    async def _send(self, route: _Route, messages: list[Message]) -> None:
        now, is_single = time.time(), len(messages) == 1
        revisions = [message.revision for message in messages]
        letter = letter_of(self._words, messages[0], now) if is_single else catch_up(self._words, messages, now)
        handle = await route.target.send(letter)
        self._recovered(route)
        for message, revision in zip(messages, revisions, strict=True):
            message.receipts[route.target.id] = Receipt(handle if is_single else None, revision)
            message.in_outbox = not self._routes.keys() <= message.receipts.keys()
            self._messages.dirty.add(str(message.id))
            if message.delivered is None:
                self._engine.dispatch.delivered(message, now)
                self._on_told(message)

    async def _revise(self, route: _Route, message: Message) -> None:
        handle, revision = message.receipts[route.target.id].handle or "", message.revision
        try:
            await route.target.revise(handle, letter_of(self._words, message, time.time()))
        except DeliveryError:
            # Some edits can never succeed. One that still fails at the slowest pace, with nothing else stuck, is one.
            if route.wait < _LONGEST_RETRY or self._unsent(route):
                raise
        self._recovered(route)
        message.receipts[route.target.id] = Receipt(handle, revision)
        self._messages.dirty.add(str(message.id))

    async def _failed(self, route: _Route, message: Message, error: DeliveryError) -> None:
        is_first_failure = not route.wait
        if is_first_failure:
            _LOGGER.warning("Cannot deliver to %s, and will keep trying: %s", route.target.id, error)
        if route.cancel_retry is None and route.target.id in self._routes:
            has_hazard = any(unsent.is_hazard for unsent in self._unsent(route))
            route.wait = min(2 * route.wait or _FIRST_RETRY, _LONGEST_FOR_A_HAZARD if has_hazard else _LONGEST_RETRY)

            @callback
            def retry(_: datetime) -> None:
                route.cancel_retry = None
                self._work(route)

            route.cancel_retry = async_call_later(self._hass, route.wait, retry)
        if message.is_hazard and message.delivered is None:
            with suppress(DeliveryError):  # meanwhile, anyone who opens Home Assistant sees it
                await DrawerTarget(self._hass).send(letter_of(self._words, message, time.time()))

    def _recovered(self, route: _Route) -> None:
        if route.wait:
            _LOGGER.info("Delivering to %s again", route.target.id)
        route.wait = 0.0

    def _cancel_retry(self, route: _Route) -> None:
        if route.cancel_retry:
            route.cancel_retry()
            route.cancel_retry = None
