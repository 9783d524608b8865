"""The sample home's state, and the three things that change it: its routine, a user, and incidents."""

import asyncio
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.storage import Store
from homeassistant.util import dt as dt_util

from rig.sample_home import Row, life
from rig.sample_incidents import TICK, Course, Incidents

DOMAIN = "sample_home"
INCIDENTS_CHANGED = f"{DOMAIN}:incidents"
# A state forced through the REST API or the developer tools is an experiment, which the routine must not undo.
FORCED_FOR = timedelta(hours=3)

type HomeEntry = ConfigEntry[Home]


class Saved(Course):
    """The stored form, first written by the launcher."""

    start: str
    time_zone: str
    played_until: str
    states: dict[str, str]


class Home:
    """Holds the states, and signals each change to its entity."""

    def __init__(self, hass: HomeAssistant, store: Store[Saved], saved: Saved) -> None:
        self._hass = hass
        self._store = store
        self._saved = saved
        self.states = saved["states"]
        self.incidents = Incidents(saved)

    def set(self, entity_id: str, state: str) -> None:
        self.states[entity_id] = state
        self._store.async_delay_save(lambda: self._saved)
        async_dispatcher_send(self._hass, f"{DOMAIN}:{entity_id}")

    def start_incident(self, key: str) -> None:
        self._show(self.incidents.start(key, time.time()))

    def end_incident(self, key: str) -> None:
        self._show(self.incidents.end(key, time.time()))

    async def develop_incidents(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            if self.incidents.began:
                self._show(self.incidents.develop(time.time()))

    async def live(self) -> None:
        """Play the generated life on in real time, starting with where it got to while Home Assistant was off."""
        missed, row, rows = await self._hass.async_add_executor_job(self._catch_up)
        for each in missed:
            self._play(each)
        while True:
            await asyncio.sleep((row.at - dt_util.utcnow()).total_seconds())
            self._play(row)
            row = await self._hass.async_add_executor_job(rows.__next__)

    def _catch_up(self) -> tuple[list[Row], Row, Iterator[Row]]:
        rows = life(datetime.fromisoformat(self._saved["start"]), ZoneInfo(self._saved["time_zone"]))
        played, now = datetime.fromisoformat(self._saved["played_until"]), dt_util.utcnow()
        missed = {}
        while (row := next(rows)).at <= now:
            if row.at > played and not row.entity_id.startswith("event."):
                missed[row.entity_id] = row
        return sorted(missed.values()), row, rows

    def _play(self, row: Row) -> None:
        self._saved["played_until"] = row.at.isoformat()
        for entity_id, state in self.incidents.follow(row.entity_id, row.state, time.time()).items():
            if not self._is_forced(entity_id):
                self.set(entity_id, state)

    def _is_forced(self, entity_id: str) -> bool:
        shown = self._hass.states.get(entity_id)
        return (
            shown is not None
            and shown.context.user_id is not None
            and shown.state != self.states[entity_id]
            and dt_util.utcnow() - shown.last_changed < FORCED_FOR
        )

    def _show(self, states: dict[str, str]) -> None:
        for entity_id, state in states.items():
            self.set(entity_id, state)
        self._store.async_delay_save(lambda: self._saved)
        async_dispatcher_send(self._hass, INCIDENTS_CHANGED)
