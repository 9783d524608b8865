"""Subscriptions: telling a page, without its asking, that what it shows may have changed."""

from collections.abc import Callable

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED, EVENT_STATE_CHANGED, STATE_UNAVAILABLE
from homeassistant.core import EventStateChangedData, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ...const import DOMAIN
from ...coordinator import SIGNAL_CHANGED
from .command import Request, command

# In seconds. "For 25 min" moves on with no signal, and so do the counts of changes.
_AT_LEAST_EVERY = 30.0
# In seconds. Each push has the panel fetch its lists again.
_PANEL_GAP = 2.0


class Subscription:
    """Calls `push` at once, and then after each change, but no more often than every `gap` seconds.

    It outlasts a reload of PERMEAR, and ends when the page unsubscribes or its connection closes.
    """

    def __init__(self, request: Request, push: Callable[[], None], gap: float) -> None:
        hass = request.hass
        self._loop = hass.loop
        self._push = push
        self._gap = gap
        self._run()
        self._removers = [
            async_dispatcher_connect(hass, SIGNAL_CHANGED, self._on_change),
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry_change),
            hass.bus.async_listen(EVENT_HOMEASSISTANT_STARTED, self._on_change),
            hass.bus.async_listen(EVENT_STATE_CHANGED, self._on_change, event_filter=_comes_or_goes),
        ]
        request.hold(self._end)

    def _run(self) -> None:
        self._pushed = self._loop.time()
        self._timer = self._loop.call_later(_AT_LEAST_EVERY, self._run)
        self._push()

    @callback
    def _on_change(self, *_: object) -> None:
        """Push later, never from here: the signal can come from within the engine."""
        if (due := max(self._loop.time(), self._pushed + self._gap)) < self._timer.when():
            self._timer.cancel()
            self._timer = self._loop.call_at(due, self._run)

    @callback
    def _on_entry_change(self, _: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            self._on_change()

    def _end(self) -> None:
        self._timer.cancel()
        while self._removers:
            self._removers.pop()()


@callback
def _comes_or_goes(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    return old is None or new is None or (old.state == STATE_UNAVAILABLE) != (new.state == STATE_UNAVAILABLE)


@command("changes", is_for_everyone=True, subscribes=True)
async def _changes(request: Request) -> None:
    """Subscribe to empty events, at each of which the panel fetches what it shows."""
    Subscription(request, lambda: request.connection.send_event(request.data["id"], {}), _PANEL_GAP)
