"""Puts one running PERMEAR together, carries the engine's effects out, and reports how it all stands."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.const import ATTR_DOMAIN, EVENT_SERVICE_REGISTERED, EVENT_SERVICE_REMOVED, Platform
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered
from homeassistant.helpers.llm import async_register_api
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from . import options
from .app.app import App
from .app.buttons import on_press
from .app.driver import Driver
from .app.health import Snapshot, snapshot, update_repairs
from .app.semantic_recall import start_semantic_recall
from .app.storage import Storage
from .app.upkeep import Upkeep
from .app.view import View
from .chat.agent import Agent
from .chat.interpreter import FactInterpreter
from .chat.llm_api import MemoryAPI
from .chat.telegram import TelegramChat
from .const import DOMAIN, HIDDEN
from .core.engine.effects import Effect, Handled, Renamed, Revise, Send
from .core.engine.engine import Engine
from .core.engine.message import Message
from .core.fact import Speaker
from .delivery.outbox import Outbox
from .delivery.remote import end_sends
from .delivery.target import Target
from .delivery.telegram import TelegramTarget
from .first_start import FirstStart
from .ha.actors import Actor, Rights, actor_of
from .ha.assist import lacks_tools
from .ha.notifiers import MOBILE_APP, TELEGRAM_BOT
from .ha.repairs import Repair, clear_retired_repairs, set_repair
from .ha.watching.feed import Feed
from .ha.watching.renames import current_options, is_hazard, replaced_hazard_sensors, store_options
from .ha.watching.units import converter
from .household import Household, household_chat
from .language.writing.words import Words
from .models.data import DataProvider
from .models.gate import Gate

_LOGGER = logging.getLogger(__name__)

type PermearConfigEntry = ConfigEntry[Coordinator]

SIGNAL_TOLD = SignalType[Message](f"{DOMAIN}_told")
SIGNAL_HANDLED = SignalType[Handled](f"{DOMAIN}_handled")
SIGNAL_CHANGED = SignalType[()](f"{DOMAIN}_changed")
"""Anything that the panel or the card shows may have changed."""

_SERVICE_EVENTS = (EVENT_SERVICE_REGISTERED, EVENT_SERVICE_REMOVED)

# In seconds. A hazard is on disk before its event fires, unless the disk is so slow that a siren would be late.
_LONGEST_WRITE = 0.5


class Coordinator(DataUpdateCoordinator[Snapshot]):
    """Pushes its data: there is nothing to poll."""

    config_entry: PermearConfigEntry

    def __init__(
        self, hass: HomeAssistant, entry: PermearConfigEntry, storage: Storage, catalogues: dict[str, Words]
    ) -> None:
        super().__init__(hass, _LOGGER, config_entry=entry, name=DOMAIN)
        chosen = self.options = entry.options
        """Those that it runs on. Any others call for a reload."""
        self.household = Household.read(hass, chosen)
        self.storage = storage
        settings = options.read_settings(chosen, dt_util.get_default_time_zone())
        engine = self.engine = Engine(settings, storage.state, time.time())
        engine.converter = converter
        driver = self.driver = Driver(hass, entry, engine, storage)
        self.feed = Feed(hass, engine, options.read_selection(chosen), driver.follow_up)
        self._gate = Gate(hass, HIDDEN)
        models = chosen.get(options.CONF_DATA), chosen.get(options.CONF_DATA_FALLBACK)
        provider = DataProvider(hass, self._gate, *models, driver.note_fallback, storage.state.overall.data_calls)
        engine.triage.has_model = provider.is_set_up
        view = View(hass, driver, storage.facts, catalogues)
        self.app = App(entry, driver, view, self.feed, provider, FactInterpreter(view))
        self.outbox = Outbox(hass, engine, self.app.view.words, driver.spawn, self._on_told, driver.save_soon)
        self.app.snapshot = self.snapshot
        self._chat_settings = options.read_chat(chosen)
        self.agent = Agent(self.app, self._gate, self._chat_settings)
        self.llm_api = MemoryAPI(self.app, self._gate, self.agent)
        self._telegram = TelegramChat(self.app, self.agent, self._chat_settings, entry.entry_id)
        self.data = self.snapshot()
        self._removers: list[CALLBACK_TYPE] = []
        self._target_removers: list[CALLBACK_TYPE] = []

    async def start(self) -> None:
        hass = self.hass
        self.driver.start(self._act, self._publish)
        self._choose_targets()
        self._removers = [
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry_change),
            async_register_api(hass, self.llm_api),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry_entry),
            *(
                hass.bus.async_listen(event, self._on_notifier, event_filter=_is_of_a_notifier)
                for event in _SERVICE_EVENTS
            ),
            async_track_state_change_filtered(
                hass, TrackStates(False, set(), {"person"}), self._on_person
            ).async_remove,
            self._gate.start(),
            *self.app.view.start(),
            self.feed.stop,
        ]
        registry_ids = {entity_id: status.uid for entity_id, status in self.engine.state.statuses.items() if status.uid}
        for entity_id in replaced_hazard_sensors(hass, registry_ids):
            self.engine.rulebook.confirm_hazard(entity_id)
        await self.feed.start()
        self._removers += [
            self.outbox.persistent.start([address.target for address in self.household.addresses]),
            async_at_started(hass, self._on_started),
            *Upkeep(hass, self.driver, options.read_upkeep(self.options)).start(),
        ]
        self._announce_hazards()
        self._publish()
        with suppress(sqlite3.Error):
            await self.driver.count_facts()

    async def stop(self) -> None:
        """Stop listening, and write everything."""
        for removers in (self._removers, self._target_removers):
            while removers:
                removers.pop()()
        self._announce(self._unannounced())
        await self.outbox.stop()
        end_sends(self.hass)
        with suppress(sqlite3.Error):
            await self.storage.facts.flush()
        await self.driver.stop()

    def snapshot(self) -> Snapshot:
        return snapshot(self.driver, self.outbox, self.app.view.words)

    @callback
    def set_briefing(self, is_on: bool) -> None:
        """Change that one option without a reload, in which every entity would be unavailable."""
        entry, changed = self.config_entry, {options.CONF_BRIEFING: is_on}
        self.options = MappingProxyType(self.options | changed)
        self.hass.config_entries.async_update_entry(entry, options=entry.options | changed)
        with self.driver.step() as engine:
            engine.set_briefing(is_on)
        self.async_update_listeners()

    def _act(self, effects: list[Effect]) -> None:
        for effect in effects:
            with self.engine.faults.contained("delivery"):
                self.app.cycles.carry_out(effect)
                if isinstance(effect, Renamed):
                    self.driver.spawn(self._rename(effect.old, effect.new))
                elif isinstance(effect, Handled):
                    async_dispatcher_send(self.hass, SIGNAL_HANDLED, effect)
        if any(isinstance(effect, Send | Revise) and effect.message.is_vital for effect in effects):
            self._announce_hazards()
        self.outbox.flush_soon()

    def _announce_hazards(self) -> None:
        """Fire their event now: an automation that sounds a siren must not depend on Telegram being up."""

        async def announce() -> None:
            saving = self.driver.spawn(self.storage.hazards.save(self.engine.state))
            await asyncio.wait([saving], timeout=_LONGEST_WRITE)
            self._announce(hazards)

        if hazards := self._unannounced():
            self.driver.spawn(announce())

    def _unannounced(self) -> list[Message]:
        return [m for m in self.engine.state.messages.values() if not m.is_announced and m.is_vital]

    def _announce(self, messages: list[Message]) -> None:
        for message in messages:
            if not message.is_announced:
                message.is_announced = True
                self.engine.state.messages.dirty.add(str(message.id))
                async_dispatcher_send(self.hass, SIGNAL_TOLD, message)
                self.driver.save_soon()

    @callback
    def _publish(self) -> None:
        if (data := self.snapshot()) != self.data:
            self.async_set_updated_data(data)
        update_repairs(self.driver, self.app.view)
        async_dispatcher_send(self.hass, SIGNAL_CHANGED)

    @callback
    def _on_told(self, message: Message) -> None:
        if not message.is_vital:
            self._announce([message])
        self.app.cycles.after_delivery(message)

    @callback
    def _on_started(self, _: HomeAssistant) -> None:
        clear_retired_repairs(self.hass)
        self._check_tools()
        self.feed.note_missing()
        # Until the stored rules can be read, telling more than hazards would tell what residents have muted.
        if not self.storage.is_blank:
            first_start = FirstStart(self.hass, self.config_entry, self.app, self.driver)
            self.config_entry.async_on_unload(first_start.stop)
            self.driver.spawn(first_start.begin())
        self.driver.spawn(start_semantic_recall(self.hass, self.storage.facts, options.read_semantic(self.options)))

    async def _rename(self, old: str, new: str) -> None:
        await self.storage.facts.rename_entity(old, new)
        await self.driver.save()
        await self.storage.records.rename(old, new)
        await self.storage.observations.rename(old, new)

    @callback
    def _on_registry_entry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        added = event.data["entity_id"] if event.data["action"] == "create" else None
        if added and is_hazard(self.hass, added):
            self.engine.rulebook.confirm_hazard(added)  # what was said of an earlier sensor must not silence this one
        if added or "old_entity_id" in event.data:
            self._amend_options(current_options(self.hass, self.config_entry, added))

    def _amend_options(self, chosen: Mapping[str, Any]) -> None:
        """Store options that may name other entities. What is watched follows at once, and needs no reload."""
        if chosen != self.config_entry.options:
            named = {key: chosen[key] for key in options.CONF_NAMED if key in chosen}
            self.options = MappingProxyType(self.options | named)
            self.feed.selection = options.read_selection(chosen)
        store_options(self.hass, self.config_entry, chosen)

    async def _on_press(self, target: Target, data: str, event: Event) -> None:
        if not isinstance(target, TelegramTarget):
            actor = await actor_of(self.hass, event.context, self.hass.config.language)
        elif target.chat_id < 0 or any(chat.id == target.id for chat in self.household.chats):
            actor = await self._telegram.actor_for(target, event.data["user_id"])
        else:  # a contact's
            actor = Actor(target.id, self.hass.config.language, Rights.RESIDENT)
        if actor.speaker.name is None and (owner := self.household.owner_of(target)):
            actor = replace(actor, speaker=Speaker(None, owner.name))
        await on_press(self.app, target, data, actor)

    @callback
    def _on_entry_change(self, _: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain in (TELEGRAM_BOT, MOBILE_APP):
            self._choose_targets()
        self._check_tools()

    @callback
    def _on_notifier(self, _: Event) -> None:
        self._choose_targets()

    @callback
    def _on_person(self, event: Event[EventStateChangedData]) -> None:
        old, new = (
            state and (state.name, state.attributes.get("user_id"))
            for state in (event.data["old_state"], event.data["new_state"])
        )
        if old != new:
            self._choose_targets()

    def _check_tools(self) -> None:
        agents = self._chat_settings.providers
        lacking = [self.app.view.entity(agent).name for agent in agents if lacks_tools(self.hass, agent)]
        set_repair(self.hass, Repair.TOOLS_NOT_TICKED, bool(lacking), agents=", ".join(lacking))

    def _choose_targets(self) -> None:
        household = self.household = Household.read(self.hass, self.options)
        for remove in self._target_removers:
            remove()
        self._target_removers = [address.target.listen(self._on_press) for address in household.addresses]
        self._target_removers += map(self._telegram.listen, household.chats)
        self.outbox.set_addresses(household.addresses)
        self.engine.set_recipients(household.recipients)
        self.driver.follow_up()
        bot, chat = self.options.get(options.CONF_BOT), self.options.get(options.CONF_CHAT)
        is_gone = bot != options.NO_BOT and bool(bot or chat) and not household_chat(self.hass, self.options)
        set_repair(self.hass, Repair.NO_TELEGRAM, is_gone)
        set_repair(self.hass, Repair.NO_PHONE, not (is_gone or bot == options.NO_BOT or household.reaches_anyone))


@callback
def _is_of_a_notifier(data: Mapping[str, Any]) -> bool:
    return bool(data[ATTR_DOMAIN] == Platform.NOTIFY)
