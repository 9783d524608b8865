"""The engine alone, on a clock that the test moves."""

from datetime import UTC, datetime

import pytest

from custom_components.permear.core.engine.effects import Send, SleepDue, drain
from custom_components.permear.core.engine.engine import Engine
from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.engine.state import State
from custom_components.permear.core.entity import Entity
from custom_components.permear.language.writing.wording import text_of
from custom_components.permear.language.writing.words import Words

START = datetime(2026, 2, 2, tzinfo=UTC).timestamp()


class Bench:
    """Delivers every message at once, and keeps the other effects."""

    def __init__(self):
        self.engine = Engine(Settings(), State(), START)
        self.engine.adopt(None)
        self.sent, self.effects = [], []

    @property
    def now(self):
        return self.engine.clock.now

    @property
    def texts(self):
        return [text_of(Words.load("en", UTC), message, self.now).partition("\n")[0] for message in self.sent]

    def add(self, entity_id, state, device_class=None, attributes=None, **details):
        name = entity_id.partition(".")[2].replace("_", " ").capitalize()
        self.engine.watch(Entity(entity_id, name, device_class, **details), state, self.now, attributes)
        self.wait(1)

    def set(self, entity_id, state, attributes=None):
        self.engine.observe(entity_id, state, self.now, attributes=attributes)
        self.wait(1)

    def wait(self, seconds):
        end = self.now + seconds
        self._act()
        while self.now < end:
            self.engine.advance(min(self.engine.due, end))
            self._act()

    def restart(self, after):
        """Start a new engine on the same state, and show it every entity as it was."""
        old = self.engine
        self.engine = Engine(old.settings, old.state, self.now + after)
        for track in old.watcher.tracks.values():
            self.engine.watch(track.entity, track.status.state, self.now, at_start=True)
        self.wait(1)

    def _act(self):
        for effect in drain(self.engine.output.effects):
            self.effects.append(effect)
            if isinstance(effect, Send):
                self.engine.dispatch.delivered(effect.message, self.now)
                self.sent.append(effect.message)
            elif isinstance(effect, SleepDue):
                self.engine.sleep.consolidate(drain(self.engine.output.events))
                self.engine.end_sleep()


@pytest.fixture
def bench():
    return Bench()
