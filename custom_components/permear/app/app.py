"""What chat, actions, the panel, the flows and buttons are given."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..ha.watching.feed import Feed
from ..language.writing.words import Words
from ..models.data import DataProvider
from .cycles.cycles import Cycles
from .cycles.extraction import Extraction
from .cycles.heartbeat import Heartbeat
from .cycles.sleep import SleepCycle
from .driver import Background, Driver
from .operations.attention import AttentionOperations
from .operations.facts import FactOperations
from .operations.preview import Previews
from .operations.rules import RuleOperations
from .operations.speech import SpeechOperations
from .operations.transfer import TransferOperations
from .view import View


@dataclass(frozen=True, slots=True)
class App:
    """A view to read, and the operations. The engine and the stores are behind them."""

    view: View
    rules: RuleOperations
    facts: FactOperations
    speech: SpeechOperations
    attention: AttentionOperations
    transfer: TransferOperations
    previews: Previews
    cycles: Cycles
    background: Background

    @classmethod
    def assemble(
        cls,
        hass: HomeAssistant,
        entry: ConfigEntry,
        driver: Driver,
        feed: Feed,
        provider: DataProvider,
        catalogues: Mapping[str, Words],
    ) -> Self:
        """Hand each operation and cycle what it uses."""
        storage, cycling = driver.storage, asyncio.Lock()
        stored, records, turns, notes = storage.facts, storage.records, storage.turns, storage.observations
        view = View(hass, driver, stored, catalogues)
        rules, speech = RuleOperations(driver, view, feed), SpeechOperations(hass, turns)
        facts = FactOperations(driver, view, stored, rules, speech)
        attention = AttentionOperations(driver, view, feed, records, notes, cycling)
        transfer = TransferOperations(driver, view, feed, stored, facts, rules)
        heartbeat = Heartbeat(driver, view, provider, stored)
        extraction = Extraction(view, provider, stored, turns, facts.count)
        sleep = SleepCycle(driver, view, provider, records, stored, turns, notes, extraction, heartbeat)
        cycles = Cycles(driver, view, heartbeat, sleep, extraction, cycling)
        return cls(view, rules, facts, speech, attention, transfer, Previews(hass, entry, driver), cycles, driver)
