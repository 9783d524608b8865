"""Getting a database to run on, whatever state its file is in: hazards must be told without one too."""

import logging
import sqlite3
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..core.engine.state import State
from ..facts.store import Facts
from ..storage import files
from ..storage.database import Database
from ..storage.files import NewerDatabaseError, is_damage
from ..storage.rescue import files_set_aside, rescue
from ..storage.tables.observations import Observations
from ..storage.tables.records import Store
from ..storage.tables.turns import Turns
from .hazard_file import HazardFile
from .last_preview import forget_preview

_LOGGER = logging.getLogger(__name__)


def database_path(hass: HomeAssistant) -> Path:
    """Return where the file is."""
    return Path(hass.config.path("permear.db"))


async def has_database(hass: HomeAssistant) -> bool:
    """Tell whether there is a file."""
    return await hass.async_add_executor_job(database_path(hass).exists)


async def erase_everything(hass: HomeAssistant) -> None:
    """Put an empty database in the place of all that is stored. PERMEAR must not be running."""
    hass.data.pop(UNSAVED, None)
    forget_preview(hass)
    await HazardFile(hass).erase()
    await hass.async_add_executor_job(files.erase, database_path(hass))
    await hass.async_add_executor_job(files.create, database_path(hass))


@dataclass
class Storage:
    """The database and its tables, what was read from it, and what is wrong with it."""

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
    is_newer: bool = False
    """The file is a later release's."""
    was_missing: bool = False
    rebuilt_at: float | None = None
    set_aside: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.records, self.turns = Store(self.database), Turns(self.database)
        self.observations = Observations(self.database)
        self.hazards = HazardFile(self.hass)

    @classmethod
    async def open(cls, hass: HomeAssistant, *, has_run_before: bool) -> Self:
        """Take up what the last run left unsaved too. Nothing that is wrong with the file makes this fail."""
        last = hass.data.pop(UNSAVED, None)
        is_damaged = last is not None and last.is_damaged
        was_missing = has_run_before and last is None and not await has_database(hass)
        try:
            storage = await cls._read(hass, is_damaged=is_damaged)
        except Exception as error:
            reason = _reason(error)
            _LOGGER.error("Cannot open the database, and will watch for hazards without it until it can: %s", reason)
            database = await Database.stand_in(reason)
            storage = cls(hass, database, State(), await Facts.open(database), reason, True, True, is_damaged)
            storage.is_newer = isinstance(error, NewerDatabaseError)
        if was_missing and not storage.is_stand_in:
            _LOGGER.error("The database is gone, and a new one has been made")
            storage.was_missing, storage.rebuilt_at = True, time.time()
        if last:
            storage._take_over(last)
        storage.state.take_hazards(await storage.hazards.load())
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
        """Tell whether a reload would now find the file usable."""
        try:
            trial = await self._read(self.hass, is_damaged=self.is_damaged)
        except Exception:  # it was logged when the stand-in took over
            return False
        self.is_damaged, self.rebuilt_at = False, trial.rebuilt_at
        await trial.database.close()
        return True

    def leave_unsaved(self) -> None:
        """Keep the state in memory for the next set-up, which would otherwise tell each hazard again."""
        self.hass.data[UNSAVED] = self


def _reason(error: Exception) -> str:
    if isinstance(error, NewerDatabaseError):
        return "it is from a newer release"
    # Any other error may quote what is stored.
    return str(error) if isinstance(error, sqlite3.Error | OSError) else type(error).__name__


UNSAVED: HassKey[Storage] = HassKey(f"{DOMAIN}_unsaved")
