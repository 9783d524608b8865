"""Checking Home Assistant's own upkeep before each briefing, and passing on the errors that it logs."""

from datetime import datetime, time

from homeassistant.core import CALLBACK_TYPE, CoreState, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_change
from homeassistant.helpers.start import async_at_started

from ..core.detectors.upkeep.chores import Chores, Topic
from ..core.finding import Finding
from ..core.kinds import Kind
from ..ha.upkeep import read_backups, read_disk, read_updates
from ..ha.watching.log import ErrorLog
from .driver import Driver

# By then the night's backup is done, and there is half an hour for a slow disk to answer before the briefing.
_CHECK_TIME = time(7, 30)


class Upkeep:
    """A topic that is switched off is not even read."""

    def __init__(self, hass: HomeAssistant, driver: Driver, topics: frozenset[Topic]) -> None:
        self._hass = hass
        self._driver = driver
        self._topics = topics

    @callback
    def start(self) -> list[CALLBACK_TYPE]:
        """Return what stops it."""
        hass = self._hass
        self._drop_switched_off()
        removers = [
            async_track_time_change(hass, self._on_time, _CHECK_TIME.hour, _CHECK_TIME.minute, 0),
            async_at_started(hass, self._on_started),
        ]
        if Topic.ERRORS in self._topics:
            removers.append(ErrorLog(hass, self._on_error).start())
        return removers

    def _drop_switched_off(self) -> None:
        """Drop them without ending them, which would edit their messages to say that all is well."""
        engine = self._driver.engine
        for key, condition in list(engine.state.conditions.items()):
            finding = condition.finding
            topic = {Kind.UPKEEP: finding.subject, Kind.ERROR: Topic.ERRORS}.get(finding.kind)
            if topic and topic not in self._topics:
                engine.conditions.drop(key)

    @callback
    def _on_error(self, source: str, text: str, times: int) -> None:
        with self._driver.engine.faults.contained("upkeep"):
            self._driver.current.report_error(source, text, times)

    @callback
    def _on_time(self, _: datetime) -> None:
        # During a start, an update entity that has yet to load would pass for one that is gone.
        if self._hass.state is CoreState.running:
            self._driver.spawn(self._check_upkeep())

    @callback
    def _on_started(self, _: HomeAssistant) -> None:
        """Make up for a check that fell while Home Assistant was down, as the briefing is made up for."""
        engine = self._driver.current
        clock, history = engine.clock, engine.state.overall.upkeep
        history.checked = min(history.checked or clock.now, clock.now)
        if any(history.checked < clock.at(day, _CHECK_TIME) <= clock.now for day in (clock.day - 1, clock.day)):
            self._driver.spawn(self._check_upkeep())

    async def _check_upkeep(self) -> None:
        hass = self._hass
        disk = await read_disk(hass) if Topic.DISK in self._topics else None
        with self._driver.step() as engine:
            history = engine.state.overall.upkeep
            history.checked = engine.clock.now
            open_now = (condition.finding for condition in engine.state.conditions.values())
            holding = {finding.subject: finding for finding in open_now if finding.kind is Kind.UPKEEP}
            chores = Chores(history, engine.clock, holding)
            # What cannot be read stays as it was, and does not keep the rest from being told.
            found: dict[str, Finding | None] = {**holding}
            with engine.faults.contained("upkeep"):
                found[Topic.BACKUPS] = chores.backups(read_backups(hass) if Topic.BACKUPS in self._topics else None)
            if disk:
                found[Topic.DISK] = chores.disk(disk)
            found[Topic.UPDATES] = chores.updates(read_updates(hass) if Topic.UPDATES in self._topics else [])
            engine.conditions.replace_all(Kind.UPKEEP, [finding for finding in found.values() if finding])
