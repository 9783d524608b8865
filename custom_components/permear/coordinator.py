"""Joins the parts: carries the engine's effects to the outbox and the cycles, and reports how it all stands."""

import logging
import sqlite3
from asyncio import Task
from contextlib import suppress
from functools import partial

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.llm import async_register_api
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util.signal_type import SignalType

from .chat import keeping
from .chat.api import lacks_tools
from .chat.chat import Chat
from .const import DOMAIN
from .cycles import heartbeat
from .cycles.sleep import apply_phrasing, sleep
from .cycles.systems import systems
from .delivery.buttons import on_press
from .delivery.drawer import escape_markdown
from .delivery.outbox import Outbox
from .delivery.telegram import TELEGRAM_BOT, TelegramTarget
from .engine.effects import Ask, Effect, Renamed, Send, SleepDue, SystemsDue
from .engine.message import Channel, Message
from .engine.schedule import Cycle
from .facts.model import SemanticUnavailableError
from .health import Repair, Snapshot, set_repair, snapshot
from .home.learning import learn, pass_habits_on
from .home.log import listen_for_errors, log_fires_events
from .options import CONF_SEMANTIC, CONF_SEMANTIC_FOLDER, NO_BOT, Recipients, read_chat
from .panel.sidebar import offer_preview
from .runtime.parts import Parts
from .runtime.semantic import enable_semantic

_LOGGER = logging.getLogger(__name__)

type PermearConfigEntry = ConfigEntry[Coordinator]

SIGNAL_TOLD = SignalType[Message](f"{DOMAIN}_told")


class Coordinator(DataUpdateCoordinator[Snapshot]):
    """Pushes its data: there is nothing to poll."""

    config_entry: PermearConfigEntry

    def __init__(self, entry: PermearConfigEntry, parts: Parts) -> None:
        super().__init__(parts.hass, _LOGGER, config_entry=entry, name=DOMAIN)
        driver = parts.driver
        self.parts = parts
        self.engine = parts.engine
        self.recipients = Recipients.read(entry.options)
        self.outbox = Outbox(parts.hass, parts.engine, parts.words, driver.spawn, self._on_told, driver.save_soon)
        self.chat = Chat(parts, read_chat(entry.options), driver.note_fallback)
        self.data = snapshot(parts, self.outbox)
        self._removers: list[CALLBACK_TYPE] = []
        self._target_removers: list[CALLBACK_TYPE] = []
        self._asking: Task[None] | None = None

    async def start(self) -> None:
        hass, parts = self.hass, self.parts
        self.engine.triage.has_model = parts.provider.is_set_up
        parts.driver.start(self._act, self._publish)
        self._choose_targets()
        self._removers = [
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry_change),
            async_register_api(hass, self.chat.api),
            listen_for_errors(hass, self._on_error),
            parts.gate.start(),
            *parts.names.start(),
            parts.feed.stop,
        ]
        await parts.feed.start()
        self._removers.append(async_at_started(hass, self._on_started))
        parts.driver.follow_up()
        with suppress(sqlite3.Error):
            await keeping.count(parts)

    async def stop(self) -> None:
        """Stop listening, and write everything."""
        for removers in (self._removers, self._target_removers):
            while removers:
                removers.pop()()
        await self.outbox.stop()
        with suppress(sqlite3.Error):
            await self.parts.facts.flush()
        await self.parts.driver.stop()

    async def run_cycle(self, cycle: Cycle) -> None:
        """Run one now, to its end."""
        if cycle is not Cycle.HEARTBEAT:
            await (sleep if cycle is Cycle.SLEEP else systems)(self.parts)
            return
        self.parts.driver.catch_up()
        self.engine.triage.heartbeat()
        await self.parts.driver.commit()
        if self._asking:
            await self._asking

    def _act(self, effects: list[Effect]) -> None:
        for effect in effects:
            with self.engine.faults.contained("delivery"):
                self._carry_out(effect)
        self.outbox.flush()

    def _carry_out(self, effect: Effect) -> None:
        parts, spawn = self.parts, self.parts.driver.spawn
        match effect:
            case Send(message) if message.is_hazard:
                # An automation that sounds a siren must not depend on Telegram being up.
                async_dispatcher_send(self.hass, SIGNAL_TOLD, message)
            case Send(message) if message.channel is Channel.BRIEFING:
                apply_phrasing(parts, message)
            case Ask():
                self._asking = spawn(heartbeat.break_ties(parts, effect))
            case SleepDue():
                spawn(sleep(parts))
            case SystemsDue():
                spawn(systems(parts))
            case Renamed(old, new):
                spawn(self._rename(old, new))

    @callback
    def _publish(self) -> None:
        hass, tracks, error = self.hass, self.engine.watcher.tracks, self.parts.driver.storage.error
        if (data := snapshot(self.parts, self.outbox)) != self.data:
            self.async_set_updated_data(data)
        rules = self.engine.state.rules.values()
        guessed = [escape_markdown(tracks[r.subject].entity.name) for r in rules if r.guessed and r.subject in tracks]
        set_repair(hass, Repair.NOT_A_HAZARD, bool(guessed), sensors=", ".join(guessed))
        set_repair(hass, Repair.STORAGE_FAILING, error is not None, reason=escape_markdown(str(error)))
        failing = self.parts.driver.failing_parts
        set_repair(hass, Repair.PART_FAILING, bool(failing), parts=escape_markdown(", ".join(failing)))

    @callback
    def _on_told(self, message: Message) -> None:
        if not message.is_hazard:
            async_dispatcher_send(self.hass, SIGNAL_TOLD, message)
        if message.asks and heartbeat.may_be_phrased(self.parts, message):
            self.parts.driver.spawn(heartbeat.phrase(self.parts, message))

    @callback
    def _on_error(self, source: str, text: str) -> None:
        self.parts.driver.catch_up()
        self.engine.report_error(source, text)

    @callback
    def _on_started(self, _: HomeAssistant) -> None:
        set_repair(self.hass, Repair.LOG_EVENTS_OFF, log_fires_events(self.hass) is False)
        self._check_tools()
        # Until the stored rules can be read, telling more than hazards would tell what residents have muted.
        if not (self.engine.state.ledger.has_learned or self.parts.driver.storage.is_blank):
            self.parts.driver.spawn(self._learn())
        self.parts.driver.spawn(self._start_semantic_recall())

    async def _learn(self) -> None:
        driver = self.parts.driver
        driver.catch_up()
        if learner := await learn(self.hass, self.engine):
            driver.catch_up()
            await pass_habits_on(self.engine, learner)
        driver.catch_up()
        self.engine.adopt(learner)
        offer_preview(self.parts)
        await driver.commit()

    async def _start_semantic_recall(self) -> None:
        options = self.config_entry.options
        set_repair(self.hass, Repair.SEMANTIC_UNAVAILABLE, False)
        if options.get(CONF_SEMANTIC):
            try:
                await enable_semantic(self.hass, self.parts.facts, options.get(CONF_SEMANTIC_FOLDER))
            except SemanticUnavailableError as error:
                set_repair(self.hass, Repair.SEMANTIC_UNAVAILABLE, True, reason=escape_markdown(str(error)[:300]))
            else:
                await self.parts.facts.backfill()

    async def _rename(self, old: str, new: str) -> None:
        await self.parts.facts.rename_entity(old, new)
        await self.parts.driver.commit()
        await self.parts.store.rename(old, new)
        await self.parts.observations.rename(old, new)

    @callback
    def _on_entry_change(self, _: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == TELEGRAM_BOT:
            self._choose_targets()
        self._check_tools()

    def _check_tools(self) -> None:
        lacking = [
            self.parts.entity(agent).name for agent in self.chat.settings.providers if lacks_tools(self.hass, agent)
        ]
        set_repair(self.hass, Repair.TOOLS_NOT_TICKED, bool(lacking), agents=escape_markdown(", ".join(lacking)))

    def _choose_targets(self) -> None:
        targets = self.recipients.targets(self.hass)
        chats = [target for target in targets if isinstance(target, TelegramTarget)]
        for remove in self._target_removers:
            remove()
        self._target_removers = [
            *(target.listen(partial(on_press, self.parts)) for target in targets),
            *map(self.chat.telegram.listen, chats),
        ]
        self.outbox.set_targets(targets)
        set_repair(self.hass, Repair.NO_TELEGRAM, self.recipients.bot != NO_BOT and not chats)
