"""Gives the engine the time, and keeps its state on disk."""

import logging
import sqlite3
import time
from asyncio import Task
from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from math import inf
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_track_point_in_utc_time, async_track_time_interval
from homeassistant.util.dt import utc_from_timestamp

from ..const import DOMAIN
from ..engine.effects import Effect, drain
from ..engine.engine import Engine
from ..memory.store import Store

_LOGGER = logging.getLogger(__name__)

# SD cards wear with each commit. This leaves a few of 30 an hour for what must be written at once.
_SAVE_EVERY = timedelta(minutes=3)


class Driver:
    """Call `catch_up` before asking or telling the engine anything, and `follow_up` or `commit` after."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, engine: Engine, store: Store) -> None:
        self._hass = hass
        self._entry = entry
        self._engine = engine
        self._store = store
        self._effects = engine.output.effects
        self._act: Callable[[list[Effect]], None] | None = None
        self.publish: Callable[[], None] = lambda: None
        self._stop_saving: CALLBACK_TYPE = lambda: None
        self._timer: CALLBACK_TYPE = lambda: None
        self._timer_at = -inf
        self._save_is_queued = False
        self.storage_error: sqlite3.Error | None = None
        self.fell_back = -inf

    @callback
    def start(self, act: Callable[[list[Effect]], None], publish: Callable[[], None]) -> None:
        """`act` carries effects out, and `publish` is called when what the entities show may have changed."""
        self._act, self.publish, self._timer_at = act, publish, inf
        self._stop_saving = async_track_time_interval(self._hass, self.save_soon, _SAVE_EVERY)

    async def stop(self) -> None:
        """Write everything, today's habits included."""
        if self._act is None:
            return
        self.catch_up()
        self._act, self._timer_at = None, -inf
        self._timer()
        self._stop_saving()
        state = self._engine.state
        state.statuses.dirty.update(state.statuses)
        state.habits.dirty.update(state.habits)
        try:
            await self._store.save(state, self._engine.output)
        except sqlite3.Error as error:
            _LOGGER.error("Could not write what was learned since the last save: %s", error)

    @callback
    def catch_up(self) -> float:
        """Bring the engine up to the present, which is returned."""
        self._engine.advance(time.time())
        self.follow_up()
        return self._engine.clock.now

    @callback
    def follow_up(self) -> None:
        """Carry out what the engine has asked for, and see that it is woken in time."""
        if self._effects and self._act:
            self._act(drain(self._effects))
            self.save_soon()
        if (due := self._engine.due) < self._timer_at:
            self._timer()
            self._timer_at = due
            self._timer = async_track_point_in_utc_time(self._hass, self._on_timer, utc_from_timestamp(due))

    async def commit(self) -> None:
        """Follow up, and return once all is on disk. Raises sqlite3.Error if it is not."""
        self.follow_up()
        self.publish()
        try:
            await self._store.save(self._engine.state, self._engine.output)
        except sqlite3.Error as error:
            self.storage_error = error
            raise
        else:
            self.storage_error = None
        finally:
            self.publish()

    @callback
    def note_fallback(self) -> None:
        """Take note that a fallback provider had to answer."""
        self.fell_back = time.time()
        self.publish()

    @callback
    def save_soon(self, _: datetime | None = None) -> None:
        if self._act and not self._save_is_queued:
            self._save_is_queued = True
            self.spawn(self._save())

    @callback
    def spawn(self, work: Coroutine[Any, Any, object]) -> Task[None]:
        """Run work that ends with the entry. A database that fails it is reported by a Repair, not a traceback."""

        async def run() -> None:
            try:
                await work
            except sqlite3.Error as error:
                self.storage_error = error
                self.publish()

        task = self._entry.async_create_background_task(self._hass, run(), DOMAIN, eager_start=False)
        task.add_done_callback(lambda _: work.close())  # in case it was cancelled before it began
        return task

    async def _save(self) -> None:
        self._save_is_queued = False
        if self._act:
            self.catch_up()
            await self.commit()

    @callback
    def _on_timer(self, _: datetime) -> None:
        due, self._timer_at = self._timer_at, inf
        logged = len(self._engine.output.decisions)
        self._engine.advance(max(due, time.time()))
        if len(self._engine.output.decisions) > logged:
            self.publish()
        self.follow_up()
