"""Driving the engine through recorded rows, on a clock that the rows move."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace

from ..core.engine.effects import Remind, Send, SleepDue, SystemsDue, drain
from ..core.engine.engine import Engine
from ..core.engine.message import Channel, Message
from ..core.engine.settings import Settings
from ..core.engine.state import State
from ..core.entity import Entity
from ..core.kinds import Kind
from ..core.roles.shape import Urgency
from ..core.rules.rule import Rule, RuleKind
from ..core.sequences.events import Events
from ..core.sequences.habit_pairs import pairs, tally
from ..core.watching.track import Attributes
from ..language.writing.wording import text_of
from ..language.writing.words import Words

type Row = tuple[float, str, str]
"""Seconds since the epoch, entity id, state. A thermostat's state may be a `FullState`."""

# Live, a save takes them every few minutes.
_LOOSE_EVENTS = 100
_BEAR_ON_HABITS = (RuleKind.ROLE, RuleKind.LIMIT, RuleKind.FINISHED)


class FullState(str):
    """A state with its attributes. Few rows have any, and the millions of others are no larger or slower for it."""

    __slots__ = ("attributes",)
    attributes: Attributes

    @classmethod
    def of(cls, state: str, attributes: Attributes) -> "FullState":
        full = cls(state)
        full.attributes = attributes
        return full


@dataclass(frozen=True, slots=True)
class Said:
    """A message that would have notified someone."""

    at: float
    channel: Channel
    entities: list[str]
    text: str
    urgency: Urgency
    is_reminder: bool
    message: Message = field(compare=False, repr=False)
    """A copy, as it stood then."""

    @classmethod
    def of(cls, words: Words, message: Message, at: float, *, is_reminder: bool) -> "Said":
        then = replace(
            message,
            delivered=None,
            decisions=list(message.decisions),
            ended=dict(message.ended),
            handling=copy(message.handling),
        )
        return cls(at, then.channel, then.entities, _text_of(words, then, at), then.urgency, is_reminder, then)

    def text_in(self, words: Words) -> str:
        """Word it for another language or clock."""
        return _text_of(words, self.message, self.at)

    @property
    def is_for_want_of_an_answer(self) -> bool:
        """Tell the repeat of an alert. A replay has them all, since nobody answers in it."""
        return self.is_reminder and self.channel is Channel.ALERT


def _text_of(words: Words, message: Message, at: float) -> str:
    text = text_of(words, message, at)
    return words.say("problem.again", text=text) if message.round else text


@dataclass(frozen=True, slots=True)
class Home:
    """What the rows are about."""

    entities: Mapping[str, Entity]
    downtime: tuple[tuple[float, float], ...] = ()
    zones_at_home: frozenset[str] = frozenset()
    """The names of zones that lie inside Home. A person in one has its name for a state."""
    rules: tuple[Rule, ...] = ()


class Player:
    """Stands in for the coordinator. It is fed rows in order, in as many batches as suits, and never sees ahead.

    Without `words` it only learns, as from the recorder at set-up.
    """

    def __init__(self, home: Home, settings: Settings, start: float, words: Words | None = None) -> None:
        self.engine = Engine(settings, State(), start)
        self.said: list[Said] = []
        self.told = Counter[Kind]()
        """How many messages told of each kind, without their reminders."""
        self.changes = 0
        self._start_at = start
        self.home = home
        self._words = words
        self._downtime = sorted((span for span in home.downtime if span[1] > start), reverse=True)
        self._states: dict[str, str] = {}
        self._thermostats: dict[str, str] = {}
        """The state that the engine was last given, of each entity whose rows have attributes."""
        self._buffer = Events()
        for rule in home.rules:
            if (rule.until is None or rule.until > start) and (words or rule.kind in _BEAR_ON_HABITS):
                self.engine.rulebook.add(replace(rule, created=start))

    def install(self, words: Words) -> "Player":
        """Return a fresh install, set up at this moment, that has learned from what this player saw."""
        player = Player(self.home, self.engine.settings, self.engine.clock.now, words)
        player._states = self._states
        player._start()
        player.engine.adopt(self.engine)
        player._act()
        return player

    def feed(self, rows: Iterable[Row]) -> None:
        engine, states, entities = self.engine, self._states, self.home.entities
        tracks, effects, downtime = engine.watcher.tracks, engine.output.effects, self._downtime
        at_home = self.home.zones_at_home
        for at, entity_id, state in rows:
            if at >= engine.due or (downtime and at > downtime[-1][0]):
                self.run_to(at)
            if entity_id not in entities:
                continue
            if state in at_home and entity_id.startswith("person."):
                state = "home"  # noqa: PLW2901
            states[entity_id] = state
            if downtime and at > downtime[-1][0]:
                continue
            if entity_id not in tracks:
                engine.advance(at)
                self._watch(entity_id, state, at, at_start=False)
            elif type(state) is FullState:
                self._observe_fully(entity_id, state, at)
            else:
                self.changes += at > self._start_at  # the opening states are none
                engine.observe(entity_id, state, at)
            if effects:
                self._act()

    def run_to(self, now: float) -> None:
        """Let time pass, with nothing running while Home Assistant was down."""
        while self._downtime and now > self._downtime[-1][0]:
            down, up = self._downtime[-1]
            self._advance(down)
            if now < up:
                return
            self._downtime.pop()
            self.engine.resume(up)
            self._start()
        self._advance(now)

    def _start(self) -> None:
        for entity_id, state in self._states.items():
            self._watch(entity_id, state, self.engine.clock.now, at_start=True)
        self._act()

    def _watch(self, entity_id: str, state: str, at: float, *, at_start: bool) -> None:
        text, attributes = str(state), None
        if isinstance(state, FullState):
            self._thermostats[entity_id], attributes = text, state.attributes
        self.engine.watch(self.home.entities[entity_id], text, at, attributes, at_start=at_start)

    def _observe_fully(self, entity_id: str, state: FullState, at: float) -> None:
        """As in a live home, a change of attributes alone is no change of state."""
        text, before = str(state), self._thermostats.get(entity_id)
        self._thermostats[entity_id] = text
        self.changes += text != before and at > self._start_at
        self.engine.observe(entity_id, None if text == before else text, at, attributes=state.attributes)

    def _advance(self, now: float) -> None:
        engine = self.engine
        while (due := engine.due) <= now:
            engine.advance(due)
            if engine.output.effects or len(engine.output.events) > _LOOSE_EVENTS:
                self._act()
        engine.advance(now)

    def _act(self) -> None:
        engine = self.engine
        engine.output.decisions.clear()
        self._buffer.extend(drain(engine.output.events))
        for effect in drain(engine.output.effects):
            match effect:
                case Send(message) | Remind(message) if self._words:
                    if message.delivered is None:
                        engine.dispatch.delivered(message, engine.clock.now)
                    is_reminder = message.is_reminder or isinstance(effect, Remind)
                    self.said.append(Said.of(self._words, message, engine.clock.now, is_reminder=is_reminder))
                    if not is_reminder:
                        self.told.update({finding.kind for finding in message.findings})
                case SleepDue():
                    events, self._buffer = self._buffer, Events()
                    engine.sleep.consolidate(events)
                    if not engine.sleep.is_paused:
                        engine.state.tallies = tally(
                            engine.state.tallies, events, self.home.entities, engine.clock.zone
                        )
                    engine.end_sleep()
                case SystemsDue() if self._words:
                    for suggestion in engine.systems.candidates(pairs(engine.state.tallies)):
                        engine.systems.suggest(suggestion)
