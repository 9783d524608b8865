"""Feeding the engine from Home Assistant's state machine and registries."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HassJob, HomeAssistant, State, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.event import async_call_later

from ...const import DOMAIN
from ...core.clock import DAY
from ...core.engine.engine import Engine
from ...core.entity import Cause, Entity, Signal
from ...core.roles.form import Form
from ...core.rules.states import TEMPERATURE_DOMAINS
from ...core.text import clean
from ..recorder.learning import learn_newcomers
from .presence import presence_of
from .selection import Selection, describe, listen_to_exposure

_LOGGER = logging.getLogger(__name__)

_DESCRIBING = ("friendly_name", "device_class", "unit_of_measurement", "state_class", "entity_id")
_AT_A_TIME = 40
_MISSED_FOR = 2 * DAY
# An automation on a timer leaves no mark on the changes that it makes, other than sharing their context.
_AUTOMATION_RUNS_KEPT = 200


class Feed:
    """Calls `after` whenever it has given the engine something."""

    def __init__(self, hass: HomeAssistant, engine: Engine, selection: Selection, after: Callable[[], None]) -> None:
        self._hass = hass
        self._engine = engine
        self._tracks = engine.watcher.tracks
        self.selection = selection
        self._after = after
        self._runs: deque[str] = deque()
        self._automated: set[str] = set()
        self._refresh = Debouncer(hass, _LOGGER, cooldown=1, immediate=False, function=self.refresh)
        self._listeners: list[CALLBACK_TYPE] = []
        self._left_out: set[str] = set()
        self._newcomers: set[str] = set()
        self._vanished: dict[str, CALLBACK_TYPE] = {}
        self.learning: asyncio.Task[None] | None = None
        self.regroup: Callable[[], Awaitable[list[str]]] | None = None
        """Brings the groups of watches up to date, and returns the entities that have joined or left one."""
        engine.watcher.attributes_of = lambda entity_id: (
            state.attributes if (state := hass.states.get(entity_id)) else {}
        )

    async def start(self) -> None:
        bus = self._hass.bus
        self._listeners = [
            bus.async_listen(EVENT_STATE_CHANGED, self._on_state),
            bus.async_listen("automation_triggered", self._on_automation),
            bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry_entry),
            bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._refresh_soon),
            bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._refresh_soon),
            listen_to_exposure(self._hass, self._refresh_soon),
            self._refresh.async_shutdown,
        ]
        await self.refresh(at_start=True)
        self._after()

    @callback
    def stop(self) -> None:
        while self._listeners:
            self._listeners.pop()()
        while self._vanished:
            self._vanished.popitem()[1]()
        if self.learning:
            self.learning.cancel()

    async def refresh(self, *, at_start: bool = False) -> None:
        """Go over every entity, residents first and groups last, since what one means depends on those before it."""
        states, known = self._hass.states, self._engine.state
        for position, entity_id in enumerate(state.entity_id for state in sorted(states.async_all(), key=_turn)):
            if position % _AT_A_TIME == _AT_A_TIME - 1:
                await asyncio.sleep(0)
            if self._listeners and (state := states.get(entity_id)):
                # Not one whose habits were just erased: those must stay gone.
                is_new = (at_start or entity_id in self._left_out) and entity_id not in known.habits
                self._consider(state, at_start=at_start)
                if is_new and known.overall.has_learned and entity_id in self._tracks:
                    self._newcomers.add(entity_id)
        if self.regroup and self._listeners and await self.regroup():
            await self.refresh()  # a rule makes its entities watched
        if self._newcomers and self._listeners and (self.learning is None or self.learning.done()):
            self.learning = self._hass.async_create_background_task(self._learn(), DOMAIN)

    @callback
    def note_missing(self) -> None:
        """Once Home Assistant has started, have the problems of what never appeared taken off the list."""
        for finding in [condition.finding for condition in self._engine.state.conditions.values()]:
            if finding.is_entity and self._hass.states.get(finding.subject) is None:
                self._engine.note_gone(finding.subject)
        self._after()

    async def _learn(self) -> None:
        while self._newcomers:
            newcomers, self._newcomers = self._newcomers, set()
            await learn_newcomers(self._hass, self._engine, newcomers)
            self._after()

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        data = event.data
        entity_id, old, new = data["entity_id"], data["old_state"], data["new_state"]
        if new is None:
            self._on_removal(entity_id, event.time_fired_timestamp)
            return
        if old is None or (new.attributes is not old.attributes and _describes_anew(old, new)):
            self._consider(new, at_start=False)
            is_another_kind = old is None or old.attributes.get("device_class") != new.attributes.get("device_class")
            if is_another_kind and self._engine.house.rules.groups:
                self._refresh_soon()
        if (track := self._tracks.get(entity_id)) is None:
            return
        if track.asked and self._is_in_another_unit(track.entity):
            self._consider(new, at_start=False)
        text, was = new.state, old.state if old else None
        if track.signal is Signal.PERSON and old:
            text, was = presence_of(self._hass, new), presence_of(self._hass, old)
        attributes = new.attributes if track.asked or track.form is Form.THERMOSTAT else None
        if text == was:
            if attributes is None:
                return
            self._engine.observe(entity_id, None, new.last_updated_timestamp, attributes=attributes)
        else:
            context = new.context
            automated = context.user_id is None and (context.parent_id is not None or context.id in self._automated)
            cause = Cause.AUTOMATION if automated else Cause.PERSON
            text = text if old and text.isascii() else self._text_of(new)
            self._engine.observe(entity_id, text, new.last_updated_timestamp, cause, attributes)
        self._after()

    def _is_in_another_unit(self, entity: Entity) -> bool:
        """Nothing in a thermostat's state shows that the system's unit has changed."""
        return entity.domain in TEMPERATURE_DOMAINS and entity.unit != self._hass.config.units.temperature_unit

    def _text_of(self, state: State) -> str:
        return clean(presence_of(self._hass, state) if state.domain == "person" else state.state)

    def _on_removal(self, entity_id: str, at: float) -> None:
        """Stop watching what has vanished. A hazard sensor stays for long enough that its loss is told."""

        @callback
        def give_up(_: object = None) -> None:
            self._vanished.pop(entity_id, None)
            if self._hass.states.get(entity_id) is None:
                self._engine.watcher.release(entity_id)  # if it comes back, it goes on as after a restart

        self._left_out.discard(entity_id)
        self._engine.observe(entity_id, STATE_UNAVAILABLE, at)
        if entity_id in self._tracks:
            self._engine.note_gone(entity_id)
        if (track := self._tracks.get(entity_id)) and track.signal is Signal.HAZARD:
            self._vanished.pop(entity_id, lambda: None)()
            job = HassJob(give_up, cancel_on_shutdown=True)
            self._vanished[entity_id] = async_call_later(self._hass, _MISSED_FOR, job)
        else:
            give_up()
        self._after()

    def _consider(self, state: State, *, at_start: bool) -> None:
        with self._engine.faults.contained("watching"):  # one odd entity must not keep the rest unwatched
            self._describe(state, at_start=at_start)

    def _describe(self, state: State, *, at_start: bool) -> None:
        track = self._tracks.get(state.entity_id)
        before = track.entity if track else None
        entry = er.async_get(self._hass).async_get(state.entity_id)
        has_rule = self._engine.has_rule(state.entity_id, entry.id if entry else None)
        entity = describe(self._hass, state, self.selection, before, has_rule=has_rule)
        if entity:
            self._left_out.discard(state.entity_id)
        else:
            self._left_out.add(state.entity_id)
        # One that was excluded while it was gone, or while nothing was watching, may have left a problem behind.
        is_back = self._engine.note_back(state.entity_id)
        if entity == before and not (is_back or (at_start and state.entity_id in self._engine.state.statuses)):
            return
        self._engine.advance(time.time())
        if entity is None:
            self._engine.unwatch(state.entity_id)
        elif entity != before:
            self._engine.watch(
                entity, self._text_of(state), state.last_changed_timestamp, state.attributes, at_start=at_start
            )
        self._after()

    @callback
    def _on_automation(self, event: Event) -> None:
        if event.context.id not in self._automated:
            self._runs.append(event.context.id)
            self._automated.add(event.context.id)
            if len(self._runs) > _AUTOMATION_RUNS_KEPT:
                self._automated.remove(self._runs.popleft())

    @callback
    def _on_registry_entry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        entity_id = event.data["entity_id"]
        entry = er.async_get(self._hass).async_get(entity_id)
        if entry is None or entry.disabled:
            self._engine.unwatch(entity_id)
        else:
            self._refresh_soon()

    @callback
    def _refresh_soon(self, _: Any = None) -> None:
        self._refresh.async_schedule_call()


def _describes_anew(old: State, new: State) -> bool:
    before, after = old.attributes, new.attributes
    for name in _DESCRIBING:  # noqa: SIM110  # a generator would double the cost of every attribute update
        if before.get(name) != after.get(name):
            return True
    return False


def _turn(state: State) -> int:
    return 0 if state.domain == "person" else 2 if "entity_id" in state.attributes else 1
