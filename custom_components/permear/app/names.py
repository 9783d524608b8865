"""Keeping the fact store's idea of the home's entities current."""

import asyncio
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util.event_type import EventType

from ..const import DOMAIN
from ..core.fact import NamedEntity
from ..core.text import clean
from ..facts.names import NameMatcher
from ..facts.store import Facts
from ..ha.watching.registry import area_of
from .driver import Driver

_REGISTRIES: tuple[EventType[Any], ...] = (
    er.EVENT_ENTITY_REGISTRY_UPDATED,
    dr.EVENT_DEVICE_REGISTRY_UPDATED,
    ar.EVENT_AREA_REGISTRY_UPDATED,
)
_AT_A_TIME = 200


class Names:
    """The index of names is built when it is first needed, so a home with no chat and no facts does not pay for it."""

    def __init__(self, hass: HomeAssistant, facts: Facts, driver: Driver) -> None:
        self._hass = hass
        self._facts = facts
        self._driver = driver
        self._built_for: int | None = None
        self._building = asyncio.Lock()
        self._relinking: asyncio.Task[None] | None = None

    @callback
    def start(self) -> list[CALLBACK_TYPE]:
        return [self._hass.bus.async_listen(event, self._invalidate) for event in _REGISTRIES]

    async def current(self) -> NameMatcher:
        """Bring the names up to date. Call this before storing a fact too, which is linked by them."""
        async with self._building:
            count = self._hass.states.async_entity_ids_count()
            if count != self._built_for:
                self._built_for = count
                if await self._facts.set_names((await self._catalogue()).values()):
                    if self._relinking:
                        self._relinking.cancel()
                    self._relinking = self._driver.spawn(self._facts.relink())
        return self._facts.names

    @callback
    def _invalidate(self, _: Any) -> None:
        self._built_for = None

    async def _catalogue(self) -> dict[str, NamedEntity]:
        hass, found = self._hass, {}
        entities = er.async_get(hass)
        for position, state in enumerate(hass.states.async_all(), 1):
            entry = entities.async_get(state.entity_id)
            if not (entry and entry.platform == DOMAIN):
                area = area_of(hass, entry)
                aliases = tuple(sorted(alias for alias in (entry.aliases if entry else ()) if isinstance(alias, str)))
                found[state.entity_id] = NamedEntity(
                    state.entity_id,
                    clean(str(state.name)),
                    aliases,
                    area.name if area else None,
                    clean(str(state.attributes.get("device_class", ""))) or None,
                )
            if position % _AT_A_TIME == 0:
                await asyncio.sleep(0)
        return found
