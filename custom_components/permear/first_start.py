"""What a new entry owes its home: taking over from the earlier PERMEAR, learning, and the welcome.

The entry's data says what is left of it, so that a restart on the way loses none of it and repeats none.
"""

import sqlite3
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from .app.app import App
from .app.driver import Driver
from .core.engine.welcome import Inheritance
from .earlier.takeover import take_over

_OWED = "first_start"
_RETRY_AFTER = timedelta(minutes=10)
# A full disk may pass. After an hour of tries, the welcome says which of the earlier files cannot be read.
_TRIES_AT_A_FILE = 6


def data_of_a_new_entry(inheritance: Inheritance | None, *, has_read_files: bool = False) -> dict[str, Any]:
    """Return the entry's data. With an `inheritance`, there are the earlier PERMEAR's files to read."""
    return {_OWED: {"inheritance": inheritance and asdict(inheritance), "has_read_files": has_read_files}}


def is_new(entry: ConfigEntry) -> bool:
    """Tell whether the welcome is still to come."""
    return _OWED in entry.data


@callback
def settle(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Note that the entry owes nothing more."""
    hass.config_entries.async_update_entry(entry, data={key: data for key, data in entry.data.items() if key != _OWED})


@dataclass(eq=False, repr=False)
class FirstStart:
    """Every start runs it, and most find nothing to do."""

    _hass: HomeAssistant
    _entry: ConfigEntry
    _app: App
    _driver: Driver
    _tries: int = 0
    _retry: CALLBACK_TYPE | None = None

    @callback
    def stop(self) -> None:
        if self._retry:
            self._retry()

    async def begin(self) -> None:
        """Do what is outstanding. Wishes to hear less come first, but alerts begin even if those have to wait."""
        is_ready = is_new(self._entry) and await self._take_over()
        if not self._driver.engine.state.overall.knows_things:
            await self._app.cycles.learn()
        if is_ready:
            await self._welcome()
        elif is_new(self._entry):
            self._try_again_later()

    @property
    def _inheritance(self) -> Inheritance | None:
        return Inheritance(**fields) if (fields := self._entry.data[_OWED]["inheritance"]) else None

    async def _take_over(self) -> bool:
        """Tell whether nothing is left to take over."""
        if (so_far := self._inheritance) is None or self._entry.data[_OWED]["has_read_files"]:
            return True
        self._tries += 1
        try:
            inheritance = await take_over(self._app, so_far, is_last_try=self._tries >= _TRIES_AT_A_FILE)
        except (OSError, sqlite3.Error):  # the one is logged, and the other has a Repair while it lasts
            return False
        except Exception as error:
            self._driver.report_fault("migration", error)
            return False
        data = self._entry.data | data_of_a_new_entry(inheritance, has_read_files=True)
        self._hass.config_entries.async_update_entry(self._entry, data=data)
        return True

    async def _welcome(self) -> None:
        welcome = await self._app.welcoming.write(self._inheritance)
        async with self._driver.change(None) as engine:
            engine.dispatch.welcome(welcome)
            settle(self._hass, self._entry)  # it is on its way now, whether or not the disk takes it at once

    def _try_again_later(self) -> None:
        @callback
        def try_again(_: object) -> None:
            self._driver.spawn(self.begin())

        self._retry = async_call_later(self._hass, _RETRY_AFTER, try_again)
