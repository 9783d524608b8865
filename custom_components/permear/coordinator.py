"""Runs the engine in Home Assistant: gives it the time, and carries out what it asks for."""

import logging
import sqlite3
import time
from collections.abc import Coroutine
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf
from typing import Any

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.event import async_track_point_in_utc_time, async_track_time_interval
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util.dt import utc_from_timestamp
from homeassistant.util.signal_type import SignalType

from .attention.rules import Rule, RuleKind
from .const import DOMAIN
from .cycles.sleep import sleep
from .delivery.drawer import escape_markdown
from .delivery.explanation import Explanation, explain
from .delivery.letters import read_button
from .delivery.outbox import Outbox
from .delivery.target import DeliveryError, Letter, Target
from .delivery.telegram import TELEGRAM_BOT
from .delivery.wording import why
from .delivery.words import Words
from .engine.effects import Renamed, Send, SleepDue, drain
from .engine.engine import Engine
from .engine.message import Feedback, Message
from .health import Health, Repair, set_repair
from .home.feed import Feed
from .home.learning import learn
from .home.log import listen_for_errors, log_fires_events
from .memory.store import Store
from .options import NO_BOT, Recipients, read_selection

_LOGGER = logging.getLogger(__name__)

type PermearConfigEntry = ConfigEntry[Coordinator]

SIGNAL_TOLD = SignalType[Message](f"{DOMAIN}_told")

# SD cards wear with each commit. This leaves a few of 30 an hour for what must be written at once.
_SAVE_EVERY = timedelta(minutes=3)
_DECISIONS_EXPLAINED = 20


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What the entities show."""

    health: Health
    learning: bool
    watched: int
    unreachable: int
    undelivered: int
    modes: dict[RuleKind, Rule]


class Coordinator(DataUpdateCoordinator[Snapshot]):
    """Pushes its data: there is nothing to poll."""

    config_entry: PermearConfigEntry

    def __init__(
        self, hass: HomeAssistant, entry: PermearConfigEntry, store: Store, engine: Engine, words: Words
    ) -> None:
        super().__init__(hass, _LOGGER, config_entry=entry, name=DOMAIN)
        self.engine = engine
        self.store = store
        self.words = words
        self.recipients = Recipients.read(entry.options)
        self.feed = Feed(hass, engine, read_selection(entry.options), self.follow_up)
        self.outbox = Outbox(hass, engine, words, self.spawn, self._on_told, self.save_soon)
        self._effects = engine.output.effects
        self._timer: CALLBACK_TYPE | None = None
        self._timer_at = inf
        self._removers: list[CALLBACK_TYPE] = []
        self._button_listeners: list[CALLBACK_TYPE] = []
        self._save_is_queued = False
        self._is_stopped = False
        self.data = self._snapshot()

    async def start(self) -> None:
        hass = self.hass
        self._choose_targets()
        self._removers = [
            async_track_time_interval(hass, self.save_soon, _SAVE_EVERY),
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry_change),
            listen_for_errors(hass, self._on_error),
            self.feed.stop,
        ]
        await self.feed.start()
        self._removers.append(async_at_started(hass, self._on_started))
        self.follow_up()
        self.publish()

    async def stop(self) -> None:
        """Stop listening, and write everything."""
        if self._is_stopped:
            return
        self.catch_up()
        self._is_stopped, self._timer_at = True, -inf
        for remove in (*self._removers, *self._button_listeners, self._timer):
            if remove:
                remove()
        self.outbox.set_targets([])
        state = self.engine.state
        state.statuses.dirty.update(state.statuses)
        state.habits.dirty.update(state.habits)
        try:
            await self.store.save(state, self.engine.output)
        except sqlite3.Error as error:
            _LOGGER.error("Could not write what was learned since the last save: %s", error)

    @callback
    def catch_up(self) -> float:
        """Bring the engine up to the present, which is returned. Call this before asking or telling it anything."""
        self.engine.advance(time.time())
        self.follow_up()
        return self.engine.clock.now

    @callback
    def follow_up(self) -> None:
        """Carry out what the engine has asked for, and see that it is woken in time."""
        if self._effects and not self._is_stopped:
            self._act()
        if (due := self.engine.due) < self._timer_at:
            if self._timer:
                self._timer()
            self._timer_at = due
            self._timer = async_track_point_in_utc_time(self.hass, self._on_timer, utc_from_timestamp(due))

    async def commit(self) -> None:
        """Follow up on a resident's change to the engine, and return once it is on disk."""
        self.follow_up()
        self.publish()
        await self.store.save(self.engine.state, self.engine.output)

    @callback
    def save_soon(self, _: datetime | None = None) -> None:
        if not self._save_is_queued and not self._is_stopped:
            self._save_is_queued = True
            self.spawn(self._save())

    @callback
    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self.config_entry.async_create_background_task(self.hass, work, DOMAIN, eager_start=False)

    @callback
    def publish(self) -> None:
        if (snapshot := self._snapshot()) != self.data:
            self.async_set_updated_data(snapshot)
        tracks, rules = self.engine.watcher.tracks, self.engine.state.rules.values()
        guessed = [escape_markdown(tracks[r.subject].entity.name) for r in rules if r.guessed and r.subject in tracks]
        set_repair(self.hass, Repair.NOT_A_HAZARD, bool(guessed), sensors=", ".join(guessed))

    async def explain(self, entity_id: str) -> Explanation:
        self.catch_up()
        decisions = await self.store.decisions_about(entity_id, self.engine.output, _DECISIONS_EXPLAINED)
        state = self.hass.states.get(entity_id)
        return explain(self.words, self.engine, entity_id, state.name if state else entity_id, decisions)

    def _act(self) -> None:
        for effect in drain(self._effects):
            match effect:
                case Send(message) if message.is_hazard:
                    # An automation that sounds a siren must not depend on Telegram being up.
                    async_dispatcher_send(self.hass, SIGNAL_TOLD, message)
                case SleepDue():
                    self.spawn(sleep(self.engine, self.store))
                case Renamed(old, new):
                    self.spawn(self._rename(old, new))
        self.outbox.flush()
        self.save_soon()

    @callback
    def _on_timer(self, _: datetime) -> None:
        due, self._timer, self._timer_at = self._timer_at, None, inf
        self.engine.advance(max(due, time.time()))
        self.follow_up()

    @callback
    def _on_told(self, message: Message) -> None:
        if not message.is_hazard:
            async_dispatcher_send(self.hass, SIGNAL_TOLD, message)

    @callback
    def _on_error(self, source: str, text: str) -> None:
        self.catch_up()
        self.engine.report_error(source, text)

    @callback
    def _on_started(self, _: HomeAssistant) -> None:
        set_repair(self.hass, Repair.LOG_EVENTS_OFF, log_fires_events(self.hass) is False)
        if not self.engine.state.ledger.has_learned:
            self.spawn(self._learn())

    async def _learn(self) -> None:
        self.catch_up()
        learner = await learn(self.hass, self.engine)
        self.catch_up()
        self.engine.adopt(learner)
        self.follow_up()
        await self._save()

    async def _rename(self, old: str, new: str) -> None:
        await self._save()
        await self.store.rename(old, new)

    async def _save(self) -> None:
        self._save_is_queued = False
        if self._is_stopped:
            return
        self.catch_up()
        try:
            await self.store.save(self.engine.state, self.engine.output)
        except sqlite3.Error as error:
            set_repair(self.hass, Repair.STORAGE_FAILING, True, reason=str(error))
        else:
            set_repair(self.hass, Repair.STORAGE_FAILING, False)
        self.publish()

    @callback
    def _on_entry_change(self, _: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == TELEGRAM_BOT:
            self._choose_targets()

    def _choose_targets(self) -> None:
        targets = self.recipients.targets(self.hass)
        for remove in self._button_listeners:
            remove()
        self._button_listeners = [target.listen(self._on_press) for target in targets]
        self.outbox.set_targets(targets)
        lacks_telegram = self.recipients.bot != NO_BOT and self.recipients.telegram(self.hass) is None
        set_repair(self.hass, Repair.NO_TELEGRAM, lacks_telegram)

    async def _on_press(self, target: Target, data: str) -> None:
        if (pressed := read_button(data)) is None:
            return
        feedback, message = pressed[0], self.engine.state.messages.get(pressed[1])
        if message:
            self.catch_up()
            self.engine.rulebook.answer(message, feedback)
            self.follow_up()
        if message is None or feedback is Feedback.WHY:
            text = why(self.words, message) if message else self.words.say("message.forgotten")
            try:
                await target.send(Letter(f"why_{pressed[1]}", text))
            except DeliveryError as error:
                _LOGGER.warning("Could not answer a button: %s", error)

    def _snapshot(self) -> Snapshot:
        engine = self.engine
        if engine.house.unreachable:
            health = Health.REDUCED_PERCEPTION
        else:
            health = Health.DELIVERY_FAILING if self.outbox.is_failing else Health.OK
        return Snapshot(
            health=health,
            learning=not engine.state.ledger.has_learned,
            watched=len(engine.watcher.tracks),
            unreachable=len(engine.house.unreachable),
            undelivered=self.outbox.waiting,
            modes={rule.kind: rule for rule in engine.house.rules.about("")},
        )
