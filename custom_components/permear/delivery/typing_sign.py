"""Showing "typing" in a Telegram chat for as long as an answer takes."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval

from ..ha.calls import DeliveryError
from .telegram import TelegramTarget

# Telegram shows it for five seconds, or until the bot's next message.
_EVERY = timedelta(seconds=4)


@dataclass(eq=False, repr=False)
class TypingSign:
    """Nothing waits for it. It gives up at its first failure, so that it adds nothing to a flood."""

    _hass: HomeAssistant
    _target: TelegramTarget
    _spawn: Callable[[Coroutine[Any, Any, None]], object]
    _cancel: CALLBACK_TYPE | None = None

    @callback
    def start(self) -> None:
        """Only the first call counts."""
        if self._cancel is None:
            self._cancel = async_track_time_interval(self._hass, self._renew, _EVERY, cancel_on_shutdown=True)
            self._renew()

    @callback
    def stop(self) -> None:
        if self._cancel:
            self._cancel()

    @callback
    def _renew(self, *_: object) -> None:
        self._spawn(self._show_typing())

    async def _show_typing(self) -> None:
        try:
            await self._target.show_typing(_EVERY.total_seconds())
        except DeliveryError:
            self.stop()
