"""A small file of the hazards that are still going or yet to be delivered.

The database has them too, but its commit may wait behind others, or never come. This is written first and by itself,
so that a kill loses no hazard and a restart repeats none, whatever state the database is in.
"""

import asyncio
import json
import logging

from homeassistant.core import HomeAssistant
from homeassistant.helpers import storage

from ..const import DOMAIN
from ..core.engine.state import State
from ..storage.migrations import plainly_named
from ..storage.tables.records import hazards_as_text, hazards_from_text

_LOGGER = logging.getLogger(__name__)


type _Records = dict[str, dict[str, str]]


class _File(storage.Store[_Records]):
    async def _async_migrate_func(self, old_major_version: int, old_minor_version: int, old_data: _Records) -> _Records:
        """Version 1 holds the records of the database's schema 2. A change to those needs a new version here too."""
        return {
            name: {key: json.dumps(plainly_named(name, json.loads(text))) for key, text in records.items()}
            for name, records in old_data.items()
        }


class HazardFile:
    """It is in Home Assistant's `.storage`, and is written only when a hazard begins, is delivered or ends."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._file = _File(hass, 2, f"{DOMAIN}.hazards", private=True)
        self._written = hazards_as_text(State())
        self._writing = asyncio.Lock()

    async def load(self) -> State:
        try:
            self._written = await self._file.async_load() or self._written
            return hazards_from_text(self._written)
        except Exception as error:  # it is only a second copy, and must never keep PERMEAR from starting
            _LOGGER.warning("Cannot read the file of open hazards: %s", type(error).__name__)
            return State()

    async def save(self, state: State) -> None:
        async with self._writing:
            if (records := hazards_as_text(state)) != self._written:
                await self._file.async_save(records)
                self._written = records

    async def erase(self) -> None:
        await self._file.async_remove()
