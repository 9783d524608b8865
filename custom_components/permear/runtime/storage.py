"""Getting a database to run on, whatever state its file is in: hazards must be told without one too."""

import logging
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..engine.state import Ledger, State
from ..facts.store import Facts
from ..memory.database import Database, NewerDatabaseError, is_damage
from ..memory.rescue import files_set_aside, rescue
from ..memory.store import Store

_LOGGER = logging.getLogger(__name__)


def database_path(hass: HomeAssistant) -> Path:
    """Return where the file is."""
    return Path(hass.config.path("permear.db"))


@dataclass(slots=True)
class Storage:
    """The database, what was read from it, and what is wrong with it."""

    hass: HomeAssistant
    database: Database
    state: State
    facts: Facts
    error: str | None = None
    """Why the last write failed."""
    is_stand_in: bool = False
    is_blank: bool = False
    """The state is not the home's: the file has not been read yet."""
    is_damaged: bool = False
    """The file is waiting to be set aside."""
    rebuilt_at: float | None = None
    set_aside: list[str] = field(default_factory=list)

    @classmethod
    async def open(cls, hass: HomeAssistant) -> Self:
        """Take up what the last run left unsaved too. Raises `NewerDatabaseError`, and nothing for a bad file."""
        last = hass.data.pop(UNSAVED, None)
        is_damaged = last is not None and last.is_damaged
        try:
            storage = await cls._read(hass, is_damaged=is_damaged)
        except (sqlite3.Error, OSError) as error:
            _LOGGER.error("Cannot open the database, and will watch for hazards without it until it can: %s", error)
            database = await Database.stand_in(str(error))
            # Far from the stored messages' ids, so that a button on one of those cannot act on one of these.
            state = State(Ledger(last_message=int(time.time())))
            storage = cls(hass, database, state, await Facts.open(database), str(error), True, True, is_damaged)
        if last:
            storage._take_over(last)
        storage.set_aside = [f.name for f in await hass.async_add_executor_job(files_set_aside, database_path(hass))]
        return storage

    @classmethod
    async def _read(cls, hass: HomeAssistant, *, is_damaged: bool) -> Self:
        if not is_damaged:
            try:
                return await cls._load(hass)
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
        await hass.async_add_executor_job(rescue, database_path(hass))
        _LOGGER.error("The database was damaged. It is set aside, and what could be read is in a new one")
        storage = await cls._load(hass)
        storage.rebuilt_at = time.time()
        return storage

    @classmethod
    async def _load(cls, hass: HomeAssistant) -> Self:
        database = await Database.open(database_path(hass))
        try:
            return cls(hass, database, await Store(database).load(), await Facts.open(database))
        except BaseException:
            await database.close()
            raise

    def _take_over(self, last: "Storage") -> None:
        self.rebuilt_at = self.rebuilt_at or last.rebuilt_at
        if last.is_blank and not self.is_blank:
            self.state.take_hazards(last.state)
        else:
            self.state, self.is_blank = last.state, last.is_blank
            self.state.touch_all()

    async def can_reopen(self) -> bool:
        """Tell whether a reload would now find the file usable, or find that it must be refused."""
        with suppress(NewerDatabaseError):
            try:
                trial = await self._read(self.hass, is_damaged=self.is_damaged)
            except (sqlite3.Error, OSError):
                return False
            self.is_damaged, self.rebuilt_at = False, trial.rebuilt_at
            await trial.database.close()
        return True

    def leave_unsaved(self) -> None:
        """Keep the state in memory for the next set-up, which would otherwise tell each hazard again."""
        self.hass.data[UNSAVED] = self


UNSAVED: HassKey[Storage] = HassKey(f"{DOMAIN}_unsaved")
