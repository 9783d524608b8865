"""What every websocket command shares: who may send it, the user's language and clock, paging, and refusals."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import batched
from typing import Any

import voluptuous as vol
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import WebSocketCommandHandler
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ...app.app import App, refusing
from ...const import DOMAIN
from ...coordinator import Coordinator
from ...core.refusal import RefusalError
from ...ha.actors import Actor, caller_of
from ...language.reading.search import Row, Search
from ...language.writing.words import Words
from ..actions.action import loaded_coordinator

PAGE = 25
# A few milliseconds' worth of rows. A large home has thousands.
_SEARCHED_AT_A_TIME = 50
ID = vol.All(int, vol.Range(0, 2**62))
LISTING: dict[Any, Any] = {
    vol.Optional("search", default=""): vol.All(str, vol.Length(max=200)),
    vol.Optional("offset", default=0): ID,
}
PROBLEM: dict[Any, Any] = {vol.Required("problem_id"): str}
_LOCALE: dict[Any, Any] = {vol.Optional("language"): str, vol.Optional("hour12"): bool}


@dataclass(frozen=True)
class Request:
    """One message from the page."""

    hass: HomeAssistant
    connection: ActiveConnection
    data: dict[str, Any]
    actor: Actor

    @property
    def coordinator(self) -> Coordinator:
        return loaded_coordinator(self.hass)

    @property
    def app(self) -> App:
        return self.coordinator.app

    @property
    def language(self) -> str:
        return str(self.data.get("language", self.hass.config.language))

    @cached_property
    def words(self) -> Words:
        """Return the user's language, which writes times as their clock shows them."""
        return self.app.view.words_in(self.language).with_clock(hour12=self.data.get("hour12", False))

    def hold(self, end: Callable[[], None]) -> None:
        """Call `end` when the page unsubscribes from this message, or its connection closes."""
        if self.data["id"] in self.connection.subscriptions:
            self.connection.subscriptions[self.data["id"]] = end
        else:  # it has done so already, while the command was waiting for something
            end()

    async def set_options(self, changed: dict[str, Any]) -> None:
        """Change some options, and wait for the reload, which the page's next request must not meet."""
        entry = self.coordinator.config_entry
        self.hass.config_entries.async_update_entry(entry, options=entry.options | changed)
        async with entry.setup_lock:
            pass

    @cached_property
    def search(self) -> Search:
        """Return what was typed. Sentences are in the user's language, and names in the home's."""
        return Search(self.data["search"], [self.language, self.hass.config.language])

    async def found[T](self, items: Iterable[T], row_of: Callable[[T], Row]) -> list[T]:
        """Return the items whose rows the search finds. The event loop runs meanwhile."""
        if not self.search:
            return list(items)
        found: list[T] = []
        for batch in batched(list(items), _SEARCHED_AT_A_TIME):
            found += (item for item in batch if self.search.finds(row_of(item)))
            await asyncio.sleep(0)
        return found

    def page_of[T](self, items: Sequence[T], show: Callable[[T], object]) -> dict[str, Any]:
        offset = self.data["offset"]
        return page([show(item) for item in items[offset : offset + PAGE]], len(items))


def page(items: Sequence[object], total: int) -> dict[str, Any]:
    """Return part of a list, in the form that the page's lists take."""
    return {"items": items, "total": total, "size": PAGE}


type Handler = Callable[[Request], Awaitable[object]]
COMMANDS: dict[str, WebSocketCommandHandler] = {}


def command(
    name: str, fields: dict[Any, Any] | None = None, *, is_for_everyone: bool = False, subscribes: bool = False
) -> Callable[[Handler], None]:
    """Add a function to `COMMANDS`. What it returns is the command's result. Unless stated, it is for admins only.

    One that `subscribes` calls `Request.hold`.
    """

    def add(run: Handler) -> None:
        @websocket_command({"type": f"{DOMAIN}/{name}", **_LOCALE, **(fields or {})})
        @async_response
        async def handle(hass: HomeAssistant, connection: ActiveConnection, data: dict[str, Any]) -> None:
            if subscribes:
                connection.subscriptions[data["id"]] = lambda: None
            request = Request(hass, connection, data, await caller_of(hass, connection.context(data)))
            try:
                with refusing():
                    connection.send_result(data["id"], await run(request))
            except RefusalError as refusal:
                connection.send_error(data["id"], "refused", request.words.refusal(refusal))
            except HomeAssistantError as error:
                connection.send_error(data["id"], error.translation_key or "failed", str(error))

        COMMANDS[name] = handle if is_for_everyone else require_admin(handle)

    return add
