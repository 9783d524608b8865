"""What chat, actions, the panel, the flows and buttons are given."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from homeassistant.config_entries import ConfigEntry

from ..core.refusal import RefusalError
from ..delivery.replies import Replies
from ..ha.watching.feed import Feed
from ..models.data import DataProvider
from .cycles.cycles import Cycles
from .cycles.heartbeat import Heartbeat
from .cycles.settling import Settling
from .cycles.sleep import SleepCycle
from .cycles.welcoming import Welcoming
from .driver import Driver
from .health import Snapshot
from .interpreter import Interpreter
from .operations.attention import AttentionOperations
from .operations.baselines import Baselines
from .operations.drafting import Drafting
from .operations.erasing import Erasing
from .operations.facts import FactOperations
from .operations.keeping import Keeping
from .operations.listening import Listening
from .operations.preview import Previews
from .operations.problems import ProblemOperations
from .operations.rule_editing import RuleEditing
from .operations.rules import RuleOperations
from .operations.speech import SpeechOperations
from .operations.things import ThingOperations
from .operations.transfer import TransferOperations
from .operations.trials import Trials
from .view import View


class App:
    """A view to read, and the operations. Each is handed what it uses of the engine and the stores."""

    snapshot: Callable[[], Snapshot]
    """How PERMEAR itself is doing. The coordinator sets it, once there is an outbox."""

    def __init__(
        self, entry: ConfigEntry, driver: Driver, view: View, feed: Feed, provider: DataProvider, reader: Interpreter
    ) -> None:
        storage, cycling = driver.storage, asyncio.Lock()
        facts, records, turns, notes = storage.facts, storage.records, storage.turns, storage.observations
        self.view = view
        self.replies = Replies(view.hass, entry)
        self.rules = RuleOperations(driver, view, feed)
        self.editing = RuleEditing(driver, view, feed, self.rules)
        self.problems = ProblemOperations(driver, self.rules)
        self.speech = SpeechOperations(view, turns)
        self.drafting = Drafting(view, facts, reader)
        self.baselines = Baselines(driver, view, facts, self.rules, self.speech, reader)
        self.erasing = Erasing(driver, view, facts, self.rules, self.speech, reader, self.baselines)
        self.keeping = Keeping(driver, view, facts, self.rules, self.drafting, self.baselines, self.erasing)
        self.facts = FactOperations(
            driver, view, facts, self.rules, self.speech, self.drafting, self.baselines, self.erasing
        )
        self.listening = Listening(driver, view, provider, facts, turns, self.keeping, self.drafting, reader)
        self.attention = AttentionOperations(driver, view, feed, records, notes, cycling)
        self.things = ThingOperations(driver, view)
        self.transfer = TransferOperations(driver, view, feed, facts, self.rules, self.baselines, reader)
        self.previews = Previews(view.hass, entry, driver)
        self.welcoming = Welcoming(driver, view, self.things, self.previews)
        self.trials = Trials(view, feed)
        heartbeat = Heartbeat(driver, view, provider, facts)
        settling = Settling(view, provider, facts, self.drafting, self.baselines, reader)
        sleep = SleepCycle(driver, view, provider, records, facts, turns, notes, self.listening, settling)
        self.cycles = Cycles(driver, view, heartbeat, sleep, cycling)
        self.spawn, self.report_fault, self.note_fallback = driver.spawn, driver.report_fault, driver.note_fallback


@contextmanager
def refusing() -> Iterator[None]:
    """Raise a `RefusalError` if the database fails the block."""
    try:
        yield
    except sqlite3.Error as error:
        raise RefusalError("storage") from error
