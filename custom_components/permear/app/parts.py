"""What the cycles, the chat and the actions work with."""

from asyncio import Lock
from collections.abc import Mapping
from dataclasses import dataclass, field

from homeassistant.core import HomeAssistant

from ..core.engine.engine import Engine
from ..core.entity import Entity
from ..facts.store import Facts
from ..ha.watching.feed import Feed
from ..ha.watching.selection import text_attribute
from ..language.folders import tag_for
from ..language.writing.words import Words
from ..models.data import DataProvider
from ..models.gate import Gate
from ..storage.tables.observations import Observations
from ..storage.tables.records import Store
from ..storage.tables.turns import Turns
from .driver import Driver
from .names import Names


@dataclass(frozen=True, slots=True)
class Parts:
    """One running PERMEAR."""

    hass: HomeAssistant
    entry_id: str
    engine: Engine
    driver: Driver
    feed: Feed
    store: Store
    facts: Facts
    names: Names
    observations: Observations
    turns: Turns
    gate: Gate
    provider: DataProvider
    catalogues: Mapping[str, Words]
    cycling: Lock = field(default_factory=Lock)
    """Sleep and Systems take turns."""
    extracting: Lock = field(default_factory=Lock)

    @property
    def words(self) -> Words:
        """Return the home's language."""
        return self.words_in(self.hass.config.language)

    def words_in(self, language: str) -> Words:
        return self.catalogues[tag_for(language)]

    def entity(self, entity_id: str) -> Entity:
        """Describe an entity as well as can be, even one that is not watched or is gone."""
        if track := self.engine.watcher.tracks.get(entity_id):
            return track.entity
        if state := self.hass.states.get(entity_id):
            device_class, unit = (text_attribute(state, name) for name in ("device_class", "unit_of_measurement"))
            return Entity(entity_id, str(state.name), device_class, unit)
        return Entity(entity_id, entity_id.partition(".")[2].replace("_", " "))
