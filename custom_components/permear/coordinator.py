"""Joins the parts: carries the engine's effects to the outbox and the cycles, and reports how it all stands."""

import asyncio
import logging
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.llm import async_register_api
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util.signal_type import SignalType

from .app.buttons import on_press
from .app.cycles import heartbeat
from .app.cycles.sleep import apply_phrasing, sleep
from .app.cycles.systems import systems
from .app.health import Repair, Snapshot, set_repair, snapshot, update_repairs
from .app.operations import keeping
from .app.parts import Parts
from .app.storing.semantic_model import enable_semantic
from .chat.chat import Chat
from .chat.llm_api import lacks_tools
from .const import DOMAIN
from .core.engine.cycles.schedule import Cycle
from .core.engine.effects import Ask, Effect, Renamed, Send, SleepDue, SystemsDue
from .core.engine.message import Channel, Message
from .core.fact import SemanticUnavailableError
from .delivery.outbox import Outbox
from .delivery.persistent import escape_markdown
from .delivery.target import Target
from .delivery.telegram import TELEGRAM_BOT, TelegramTarget
from .ha.actors import actor_of
from .ha.recorder.learning import learn, pass_habits_on
from .ha.sidebar import offer_preview
from .ha.watching.log import listen_for_errors, log_fires_events
from .ha.watching.renames import current_options, is_hazard, replaced_hazard_sensors, store_options
from .options import CONF_NAMED, CONF_SEMANTIC, CONF_SEMANTIC_FOLDER, NO_BOT, Recipients, read_chat, read_selection

_LOGGER = logging.getLogger(__name__)

type PermearConfigEntry = ConfigEntry[Coordinator]

SIGNAL_TOLD = SignalType[Message](f"{DOMAIN}_told")

# In seconds. A hazard is on disk before its event fires, unless the disk is so slow that a siren would be late.
_LONGEST_WRITE = 0.5


class Coordinator(DataUpdateCoordinator[Snapshot]):
    """Pushes its data: there is nothing to poll."""

    config_entry: PermearConfigEntry

    def __init__(self, entry: PermearConfigEntry, parts: Parts) -> None:
        super().__init__(parts.hass, _LOGGER, config_entry=entry, name=DOMAIN)
        driver = parts.driver
        self.parts = parts
        self.engine = parts.engine
        self.options = entry.options
        """Those that it runs on. Any others call for a reload."""
        self.recipients = Recipients.read(entry.options)
        self.outbox = Outbox(parts.hass, parts.engine, parts.words, driver.spawn, self._on_told, driver.save_soon)
        self.chat = Chat(parts, read_chat(entry.options), driver.note_fallback)
        self.data = snapshot(parts, self.outbox)
        self._removers: list[CALLBACK_TYPE] = []
        self._target_removers: list[CALLBACK_TYPE] = []
        self._asking: asyncio.Task[None] | None = None

    async def start(self) -> None:
        hass, parts = self.hass, self.parts
        self.engine.triage.has_model = parts.provider.is_set_up
        parts.driver.start(self._act, self._publish)
        self._choose_targets()
        self._removers = [
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry_change),
            async_register_api(hass, self.chat.api),
            listen_for_errors(hass, self._on_error),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry_entry),
            parts.gate.start(),
            *parts.names.start(),
            parts.feed.stop,
        ]
        registry_ids = {entity_id: status.uid for entity_id, status in self.engine.state.statuses.items() if status.uid}
        for entity_id in replaced_hazard_sensors(hass, registry_ids):
            self.engine.rulebook.confirm_hazard(entity_id)
        await parts.feed.start()
        parts.driver.follow_up()
        self._removers += [
            self.outbox.persistent.start(self.recipients.targets(hass)),
            async_at_started(hass, self._on_started),
        ]
        self._announce_hazards()
        self._publish()
        with suppress(sqlite3.Error):
            await keeping.count(parts)

    async def stop(self) -> None:
        """Stop listening, and write everything."""
        for removers in (self._removers, self._target_removers):
            while removers:
                removers.pop()()
        self._announce(self._unannounced())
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
        if any(isinstance(effect, Send) and effect.message.is_hazard for effect in effects):
            self._announce_hazards()
        self.outbox.flush()

    def _announce_hazards(self) -> None:
        """Fire their event now: an automation that sounds a siren must not depend on Telegram being up."""

        async def announce() -> None:
            saving = driver.spawn(driver.storage.hazards.save(self.engine.state))
            await asyncio.wait([saving], timeout=_LONGEST_WRITE)
            self._announce(hazards)

        driver = self.parts.driver
        if hazards := self._unannounced():
            driver.spawn(announce())

    def _unannounced(self) -> list[Message]:
        return [m for m in self.engine.state.messages.values() if not m.is_announced and m.is_hazard]

    def _announce(self, messages: list[Message]) -> None:
        for message in messages:
            if not message.is_announced:
                message.is_announced = True
                self.engine.state.messages.dirty.add(str(message.id))
                async_dispatcher_send(self.hass, SIGNAL_TOLD, message)
                self.parts.driver.save_soon()

    def _carry_out(self, effect: Effect) -> None:
        parts, spawn = self.parts, self.parts.driver.spawn
        match effect:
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
        if (data := snapshot(self.parts, self.outbox)) != self.data:
            self.async_set_updated_data(data)
        update_repairs(self.parts)

    @callback
    def _on_told(self, message: Message) -> None:
        if not message.is_hazard:
            self._announce([message])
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
        if not (self.engine.state.overall.has_learned or self.parts.driver.storage.is_blank):
            self.parts.driver.spawn(self._learn())
        self.parts.driver.spawn(self._start_semantic_recall())

    async def _learn(self) -> None:
        driver = self.parts.driver
        driver.catch_up()
        learner = None
        with self.engine.faults.contained("learning"):  # whatever happens, alerts must begin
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
    def _on_registry_entry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        added = event.data["entity_id"] if event.data["action"] == "create" else None
        if added and is_hazard(self.hass, added):
            self.engine.rulebook.confirm_hazard(added)  # what was said of an earlier sensor must not silence this one
        if added or "old_entity_id" in event.data:
            self._amend_options(current_options(self.hass, self.config_entry, added))

    def _amend_options(self, options: Mapping[str, Any]) -> None:
        """Store options that may name other entities. What is watched follows at once, and needs no reload."""
        if options != self.config_entry.options:
            self.options = MappingProxyType(self.options | {key: options[key] for key in CONF_NAMED if key in options})
            self.parts.feed.selection = read_selection(options)
        store_options(self.hass, self.config_entry, options)

    async def _on_press(self, target: Target, data: str, event: Event) -> None:
        if isinstance(target, TelegramTarget):
            actor = await self.chat.telegram.actor_for(target, event.data["user_id"])
        else:
            actor = await actor_of(self.hass, event.context, self.hass.config.language)
        await on_press(self.parts, target, data, actor)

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
            *(target.listen(self._on_press) for target in targets),
            *map(self.chat.telegram.listen, chats),
        ]
        self.outbox.set_targets(targets)
        set_repair(self.hass, Repair.NO_TELEGRAM, self.recipients.bot != NO_BOT and not chats)
