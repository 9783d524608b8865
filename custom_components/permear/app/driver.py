"""Gives the engine the time, keeps its state on disk, and keeps it going when a part of it fails."""

import logging
import sqlite3
import time
from asyncio import Task
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime, timedelta
from math import inf
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_track_point_in_utc_time, async_track_time_interval
from homeassistant.util.dt import utc_from_timestamp

from ..const import DOMAIN
from ..core.clock import DAY
from ..core.engine.effects import Effect, drain
from ..core.engine.engine import CLOCK_SLACK, Engine
from ..ha.actors import Actor, Rights
from ..storage.database import ClosedError
from ..storage.files import is_damage
from .storage import Storage

_LOGGER = logging.getLogger(__name__)

# SD cards wear with each commit. This leaves a few of 30 an hour for what must be written at once.
_SAVE_EVERY = timedelta(minutes=3)
# Most parts run at least daily, so one that has not failed for longer than that has recovered.
_FAULT_SHOWS_FOR = 1.1 * DAY


def _clock_offset(hass: HomeAssistant) -> float:
    """Return a number that changes only when the clock is set."""
    return time.time() - hass.loop.time()


class Driver:
    """Read the engine through `current`, and change it within `step` or `change`. They do all that must surround it."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, engine: Engine, storage: Storage) -> None:
        self._hass = hass
        self._entry = entry
        self.engine = engine
        """As it last stood, for what does not depend on the time or is called from within the engine."""
        self.storage = storage
        self._effects = engine.output.effects
        self._act: Callable[[list[Effect]], None] | None = None
        self._publish: Callable[[], None] = lambda: None
        self._stop_saving: CALLBACK_TYPE = lambda: None
        self._timer: CALLBACK_TYPE = lambda: None
        self._timer_at = -inf
        self._save_is_queued = False
        self._offset = _clock_offset(hass)
        self._faults: dict[str, float] = {}
        self.fell_back = -inf
        engine.faults.report, engine.clock_jump = self.report_fault, self._clock_jump
        storage.database.on_error, storage.database.on_write = self._on_storage_error, self._on_write

    @property
    def failing_parts(self) -> list[str]:
        return sorted(part for part, at in self._faults.items() if time.time() - at < _FAULT_SHOWS_FOR)

    @callback
    def start(self, act: Callable[[list[Effect]], None], publish: Callable[[], None]) -> None:
        """`act` carries effects out, and `publish` is called when what the entities show may have changed."""
        self._act, self._publish, self._timer_at = act, publish, inf
        self._stop_saving = async_track_time_interval(self._hass, self._on_interval, _SAVE_EVERY)

    async def stop(self) -> None:
        """Write everything, today's habits included."""
        if self._act is None:
            return
        state = self.current.state
        self._act, self._timer_at = None, -inf
        self._timer()
        self._stop_saving()
        state.statuses.dirty.update(state.statuses)
        state.habits.dirty.update(state.habits)
        try:
            await self._save_state()
        except sqlite3.Error as error:
            _LOGGER.warning("Could not write what was learned since the last save: %s", error)
        if self.storage.error or self.storage.is_damaged:
            self.storage.leave_unsaved()

    @property
    def current(self) -> Engine:
        """Return the engine, brought up to the present."""
        self.engine.advance(time.time())
        self.follow_up()
        return self.engine

    @contextmanager
    def step(self) -> Iterator[Engine]:
        """Lend the engine for a change that is carried out and shown at once, and written behind."""
        try:
            yield self.current
        finally:
            self.follow_up()
            self._publish()

    @asynccontextmanager
    async def change(self, actor: Actor | None, needs: Rights = Rights.RESIDENT) -> AsyncIterator[Engine]:
        """Lend the engine to someone who has the rights or, with no actor, to PERMEAR itself.

        The block ends once all is on disk, and raises sqlite3.Error if it is not.
        """
        if actor:
            actor.require(needs)
        with self.step() as engine:
            yield engine
        await self._save_state()
        self._publish()

    async def save(self) -> None:
        """Write what is waiting."""
        async with self.change(None):
            pass

    @callback
    def follow_up(self) -> None:
        """Carry out what the engine has asked for, and see that it is woken in time."""
        if self._effects and self._act:
            with self.engine.faults.contained("delivery"):
                self._act(drain(self._effects))
            self.save_soon()
        if (due := self.engine.due) < self._timer_at:
            self._timer()
            self._timer_at = due
            self._timer = async_track_point_in_utc_time(self._hass, self._on_timer, utc_from_timestamp(due))

    async def count_facts(self) -> None:
        """Bring the memory sensor up to date."""
        self.engine.state.overall.facts = await self.storage.facts.count(None)
        self._publish()

    @callback
    def note_fallback(self) -> None:
        """Take note that a fallback provider had to answer."""
        self.fell_back = time.time()
        self._publish()

    @callback
    def save_soon(self) -> None:
        if self._act and not self._save_is_queued:
            self._save_is_queued = True
            self.spawn(self._save())

    @callback
    def spawn(self, work: Coroutine[Any, Any, object]) -> Task[None]:
        """Run work that ends with the entry. A database that fails it is reported by a Repair, not a traceback."""

        async def run() -> None:
            try:
                await work
            except ClosedError:
                pass
            except sqlite3.Error as error:
                self._on_storage_error(error)
            except Exception as error:
                self.report_fault(getattr(work, "__name__", "task").strip("_"), error)

        task = self._entry.async_create_background_task(self._hass, run(), DOMAIN, eager_start=False)
        task.add_done_callback(lambda _: work.close())  # in case it was cancelled before it began
        return task

    async def _save(self) -> None:
        self._save_is_queued = False
        if self._act:
            await self.save()

    async def _save_state(self) -> None:
        await self.storage.hazards.save(self.engine.state)
        await self.storage.records.save(self.engine.state, self.engine.output)

    async def _reopen(self) -> None:
        if await self.storage.can_reopen():
            self._reload()

    @callback
    def _reload(self) -> None:
        if self._act and not self._hass.is_stopping:
            # Not from within the engine's own call, which a reload that starts at once would enter again.
            self._hass.loop.call_soon(self._hass.config_entries.async_schedule_reload, self._entry.entry_id)

    @callback
    def _on_interval(self, _: datetime) -> None:
        self.save_soon()
        if self.storage.is_stand_in:
            self.spawn(self._reopen())

    @callback
    def _on_timer(self, _: datetime) -> None:
        due, self._timer_at = self._timer_at, inf
        logged, reviews_problems = len(self.engine.output.decisions), self.engine.follow.due <= due
        self.engine.advance(max(due, time.time()))
        if reviews_problems or len(self.engine.output.decisions) > logged:
            self._publish()
        self.follow_up()

    def _clock_jump(self) -> float:
        before, self._offset = self._offset, _clock_offset(self._hass)
        if abs(jump := self._offset - before) < CLOCK_SLACK:
            return 0.0
        _LOGGER.warning("The clock was set %s by %s", "forward" if jump > 0 else "back", timedelta(0, round(abs(jump))))
        self._reload()  # the engine mends what it stores; retries, back-offs and all else that is timed start afresh
        return jump

    @callback
    def _on_storage_error(self, error: sqlite3.Error) -> None:
        storage = self.storage
        if storage.error is None:
            _LOGGER.error("Cannot use the database, and will keep trying: %s", error)
        storage.error = str(error)
        if is_damage(error) and not storage.is_damaged:
            storage.is_damaged = True
            self._reload()
        self._publish()

    @callback
    def _on_write(self) -> None:
        if self.storage.error and not self.storage.is_damaged:
            _LOGGER.info("Writing to the database again")
            self.storage.error = None
            self._publish()
            self.save_soon()  # what has been waiting in memory

    @callback
    def report_fault(self, part: str, error: Exception) -> None:
        is_new = part not in self.failing_parts
        self._faults[part] = time.time()
        if is_new:
            _LOGGER.error("A part has failed (%s). The rest goes on, and repeats are not logged", part, exc_info=error)
            self.save_soon()  # which publishes, once the engine is between steps
