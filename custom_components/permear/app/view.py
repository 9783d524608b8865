"""How the home stands at this moment. Every way in reads it here, and changes it through the operations."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util.event_type import EventType

from ..const import DOMAIN
from ..core.engine.settings import Settings
from ..core.engine.state import State
from ..core.entity import Entity, Signal, is_numeric
from ..core.fact import NamedEntity
from ..core.finding import Finding
from ..core.problems.household import Recipient
from ..core.rules.checks import Shown
from ..core.rules.rule import Rules
from ..core.rules.states import TEMPERATURE_DOMAINS
from ..core.text import clean
from ..core.watching.track import Track
from ..facts.names import NameMatcher
from ..facts.store import Facts
from ..ha.watching.presence import zones_at_home
from ..ha.watching.selection import aliases_of, area_of, is_exposed, text_attribute
from ..language.folders import tag_for
from ..language.writing.words import Words
from .decision_log import DecisionLog
from .driver import Driver

_REGISTRIES: tuple[EventType[Any], ...] = (
    er.EVENT_ENTITY_REGISTRY_UPDATED,
    dr.EVENT_DEVICE_REGISTRY_UPDATED,
    ar.EVENT_AREA_REGISTRY_UPDATED,
)
_AT_A_TIME = 200


class View:
    """`now`, `state` and `rules` bring the engine up to date, so do not call one while going through another."""

    def __init__(self, hass: HomeAssistant, driver: Driver, facts: Facts, catalogues: Mapping[str, Words]) -> None:
        self.hass = hass
        self.tracks: Mapping[str, Track] = driver.engine.watcher.tracks
        self.decisions = DecisionLog(hass, driver)
        self._driver = driver
        self._facts = facts
        self._catalogues = catalogues
        self._named: int | None = None
        self._naming = asyncio.Lock()
        self._relinking: asyncio.Task[None] | None = None

    @callback
    def start(self) -> list[CALLBACK_TYPE]:
        listeners = (self.hass.bus.async_listen(event, self._forget_names) for event in _REGISTRIES)
        return [*listeners, self.decisions.forget_words]

    @property
    def settings(self) -> Settings:
        return self._driver.engine.settings

    @property
    def now(self) -> float:
        return self._driver.current.clock.now

    @property
    def state(self) -> State:
        return self._driver.current.state

    @property
    def rules(self) -> Rules:
        return self._driver.current.house.rules

    @property
    def recipients(self) -> Sequence[Recipient]:
        return self._driver.engine.calling.recipients

    @property
    def people(self) -> list[str]:
        return [person.name for person in self.hass.states.async_all("person")]

    @property
    def words(self) -> Words:
        """Return the home's language."""
        return self.words_in(self.hass.config.language)

    def words_in(self, language: str) -> Words:
        return self._catalogues[tag_for(language)]

    def entity(self, entity_id: str) -> Entity:
        """Describe an entity as well as can be, even one that is not watched or is gone."""
        if track := self.tracks.get(entity_id):
            return track.entity
        if state := self.hass.states.get(entity_id):
            device_class, unit = (text_attribute(state, name) for name in ("device_class", "unit_of_measurement"))
            if state.domain in TEMPERATURE_DOMAINS:
                unit = self.hass.config.units.temperature_unit.value
            return Entity(entity_id, str(state.name), device_class, unit)
        return Entity(entity_id, entity_id.partition(".")[2].replace("_", " "))

    def parts_of(self, entity_id: str) -> list[str]:
        """Return the other watched entities of an entity's device."""
        entry = er.async_get(self.hass).async_get(entity_id)
        return list(self._driver.current.house.devices.get((entry and entry.device_id) or "", ()))

    def is_numeric(self, entity: Entity) -> bool:
        track, state = self.tracks.get(entity.entity_id), self.hass.states.get(entity.entity_id)
        return bool(track and track.signal is Signal.MEASUREMENT) or is_numeric(entity, state.state if state else "")

    def shown(self, entity_id: str, entity: Entity | None = None) -> Shown | None:
        """Return what an entity shows just now, if it is there."""
        if (state := self.hass.states.get(entity_id)) is None:
            return None
        entity = entity or self.entity(entity_id)
        zones = self.hass.states.async_all("zone") if state.domain in ("person", "device_tracker") else ()
        at_home = zones_at_home(self.hass) if zones and state.domain == "person" else ()  # there, they count as home
        places = tuple(zone.name for zone in zones if zone.entity_id != "zone.home" and zone.name not in at_home)
        return Shown(entity, state.state, state.attributes, self.is_numeric(entity), places)

    def may_be_told(self, entity_id: str) -> bool:
        """Tell whether an answer may give its state. That takes being watched, or exposed to Assist."""
        return entity_id in self.tracks or self.is_exposed(entity_id)

    def is_exposed(self, entity_id: str) -> bool:
        return is_exposed(self.hass, entity_id)

    def may_show(self, finding: Finding) -> bool:
        """Tell whether a model may read a finding. The gate would hide only a name, and not the readings."""
        return finding.is_entity and self.is_exposed(finding.subject)

    async def names(self) -> NameMatcher:
        """Return the index of names, which also links new facts. A home with no chat and no facts never builds it."""
        async with self._naming:
            if (count := self.hass.states.async_entity_ids_count()) != self._named:
                self._named = count
                if await self._facts.set_names(await self._named_entities()):
                    if self._relinking:
                        self._relinking.cancel()
                    self._relinking = self._driver.spawn(self._facts.relink())
        return self._facts.names

    @callback
    def _forget_names(self, _: Any) -> None:
        self._named = None

    async def _named_entities(self) -> list[NamedEntity]:
        found, registry = [], er.async_get(self.hass)
        for position, state in enumerate(self.hass.states.async_all(), 1):
            entry = registry.async_get(state.entity_id)
            if not (entry and entry.platform == DOMAIN):
                name, area = clean(str(state.name)), area_of(self.hass, entry)
                device_class = text_attribute(state, "device_class") or None
                found.append(
                    NamedEntity(state.entity_id, name, aliases_of(entry), area.name if area else None, device_class)
                )
            if position % _AT_A_TIME == 0:
                await asyncio.sleep(0)
        return found
