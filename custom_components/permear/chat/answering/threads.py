"""What each conversation is about, so that "it", "undo" and "the second" have a meaning."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import time
from functools import partial
from math import inf

from lru import LRU

from ...app.app import App
from ...app.interpreter import FRESH, Focus
from ...app.operations.rules import RuleChange, without_private_text
from ...app.view import View
from ...const import HIDDEN
from ...core.engine.message import Message
from ...core.fact import Fact
from ...core.problems.household import HOUSEHOLD
from ...core.rules.rule import Rule, RuleKind
from ...ha.actors import Actor
from ...language.reading.lexicon import stems
from ...language.reading.privacy import asks_secrecy, holds_code, is_an_aside
from ...language.reading.signs import QUESTION, shows
from ...storage.tables.turns import Turn

MOST_OFFERED = 5
_THREADS_KEPT = 50
_EXCHANGES_KEPT = 5


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply that was made here."""

    text: str
    is_secret: bool = False
    """The turn spoke of something forgotten or refused, and must not be stored."""
    for_a_model: str | None = None
    """What stands for it in later prompts, if it gives the states of an entity that is not exposed."""


type Step = Callable[[], Awaitable[Answer]]


@dataclass(slots=True)
class Exchange:
    """One turn, as far as the next can refer to it."""

    said: str = ""
    at: float = -inf
    is_confided: bool = False
    """The resident asked that it goes no further."""
    saw_private: bool = False
    has_code: bool = False
    """A code or password was said or shown in it, so no later turn may carry it to a model."""
    stored_a_fact: bool = False
    shared_a_fact: bool = False
    asks_to_share: bool = False
    made_a_rule: bool = False
    made_a_change: bool = False
    in_focus: Message | None = None
    """The message that had just been told when it was said."""
    about: Message | None = None
    """The message that it explained, or whose problem it answered."""
    facts: list[Fact] = field(default_factory=list)
    """Those that it stored or showed."""
    choices: list[tuple[str, Step]] = field(default_factory=list)
    """The answers to the question that it asked, and what each leads to."""
    for_all: Step | None = None
    """What "both" leads to."""
    if_not: Step | None = None
    hours: list[time] = field(default_factory=list)
    """The time of each choice, if it asked which was meant."""
    proposed: list[Rule] = field(default_factory=list)
    """The rules that a model asked for, if they led to a question."""
    unfinished: str = ""
    """A request that the next words may complete."""
    with_a_name: Callable[[str], Awaitable[Answer]] | None = None
    """What follows once the resident says who or what was meant."""
    undo: Step | None = None
    """What "undo" leads to, if not to taking the last change back."""
    offered: str = ""
    """The statement that it offered to remember."""
    is_private: bool = False

    def note_shown(self, facts: Sequence[Fact]) -> None:
        self.saw_private |= any(fact.owner for fact in facts)
        self.has_code |= any(holds_code(fact.text) for fact in facts)


@dataclass(slots=True)
class Thread:
    """What a conversation's next sentence may refer to."""

    current: Exchange = field(default_factory=Exchange)
    earlier: list[Exchange] = field(default_factory=list)
    """The last few minutes' turns, the latest first."""
    focus: list[str] = field(default_factory=list)
    focus_at: float = 0.0
    last_facts: tuple[Fact, ...] = ()
    last_change: RuleChange | None = None
    changed_at: float = -inf
    """An undo reaches no further back than this."""
    spoke_at: float = -inf
    """When the turn before this one was, however long ago."""

    @property
    def previous(self) -> Exchange:
        return self.earlier[0] if self.earlier else Exchange()


class Threads:
    """In memory only. What was said is in the database."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._threads: LRU[str, Thread] = LRU(_THREADS_KEPT)

    def begin(self, actor: Actor, said: str) -> Exchange:
        """Start a turn."""
        thread, now = self.of(actor), self._view.now
        thread.spoke_at = thread.current.at
        thread.earlier = [each for each in (thread.current, *thread.earlier) if now - each.at < FRESH][:_EXCHANGES_KEPT]
        thread.current = Exchange(said, now, in_focus=self.message_in_focus(actor))
        return thread.current

    def is_new(self, actor: Actor) -> bool:
        return self.of(actor).current.at == -inf

    def resume(self, actor: Actor, stored: Sequence[Turn]) -> None:
        """Take a conversation up again after a restart, from its stored turns."""
        thread = self.of(actor)
        for turn in stored:
            if turn.user_id == actor.speaker.id:
                thread.earlier.insert(0, thread.current)
                thread.current = Exchange(turn.said, turn.at, is_private=turn.private)
                thread.focus, thread.focus_at = turn.focus.split(), turn.at

    def told_at(self, actor: Actor, message: Message) -> float:
        """Return when a message, or a repeat of it, last reached the actor. If it never has, that is `-inf`."""
        if message.delivered is None:
            return -inf
        own = {each.id for each in self._view.recipients if each.user_id and each.user_id == actor.speaker.id}
        # The household's targets stand in for whoever has none, and for a satellite or a group.
        ids = own if own and actor.viewer else {*own, HOUSEHOLD}
        called = [call.at for recipient, call in message.calls.items() if recipient in ids]
        # A chat's thread is named after its target.
        in_chat = [each.at or 0 for target, each in message.receipts.items() if actor.thread.startswith(f"{target}:")]
        return max((max(at, message.delivered) for at in called + in_chat), default=-inf)

    def message_in_focus(self, actor: Actor, within: float = FRESH) -> Message | None:
        """Return the message that was replied to or, failing that, one that the actor has just been told."""
        messages = (message for message in self._view.state.messages.values() if not message.welcome)
        latest = max(messages, key=lambda message: (self.told_at(actor, message), message.id), default=None)
        is_fresh = latest is not None and self._view.now - self.told_at(actor, latest) < within
        return actor.replying_to or (latest if is_fresh else None)

    def focus(self, actor: Actor) -> list[str]:
        """Return the entities that "it" means: those of the last turn or of the message, whichever came later."""
        thread, message = self.of(actor), self.message_in_focus(actor)
        if message and (actor.replying_to or self.told_at(actor, message) >= thread.focus_at):
            return message.entities
        return thread.focus if self._view.now - thread.focus_at < FRESH else []

    def note_focus(self, actor: Actor, entity_ids: list[str]) -> None:
        if entity_ids:
            thread = self.of(actor)
            thread.focus, thread.focus_at = entity_ids, self._view.now

    def note_change(self, actor: Actor, change: RuleChange | None, *facts: Fact | None) -> None:
        """Keep what "undo" would take back."""
        thread = self.of(actor)
        thread.last_change, thread.last_facts, thread.changed_at = change, tuple(filter(None, facts)), self._view.now
        thread.current.made_a_change = True
        thread.current.facts, thread.current.made_a_rule = list(thread.last_facts), change is not None
        if change:
            self.note_focus(actor, [rule.subject for rule in change.added or change.removed if rule.subject])

    def of(self, actor: Actor) -> Thread:
        """Return the actor's own. In a group, one member's "undo" or "yes" is not about another's sentence."""
        return self._threads.setdefault(f"{actor.thread} {actor.speaker}", Thread())


async def focus_of(app: App, threads: Threads, actor: Actor) -> Focus:
    """Gather what a statement may lean on. A correction reaches back only past questions and a bare "thanks"."""
    said, confided, meant, is_within_reach = list[str](), set[str](), list[Fact](), True
    for exchange in threads.of(actor).earlier:
        if (
            asks_secrecy(exchange.said) and is_an_aside(exchange.said) and not exchange.facts
        ):  # "Can I tell you a secret?"
            continue
        facts = exchange.facts or await app.facts.resting_on(actor, exchange.said, exchange.at)
        said += filter(None, [facts[0].text if len(facts) == 1 else exchange.said])
        if exchange.is_private or exchange.is_confided or any(fact.owner for fact in facts):
            confided.update(said[-1:])
        if is_within_reach and not meant:
            says_nothing = bool(exchange.said) and not stems(exchange.said)
            meant, is_within_reach = facts, says_nothing or shows(QUESTION, exchange.said)
    entity_ids, message = threads.focus(actor), threads.message_in_focus(actor)
    if message and entity_ids == message.entities and len(entity_ids) == 1 and app.view.is_exposed(entity_ids[0]):
        said.insert(0, app.view.entity(entity_ids[0]).name)
    return Focus(tuple(said), frozenset(confided), tuple(meant), tuple(entity_ids))


@dataclass(eq=False, repr=False)
class Responder:
    """What it takes to answer one turn of one actor. With an agent, the doubtful cases are left to that."""

    _app: App
    _threads: Threads
    _actor: Actor
    _has_agent: bool

    def __post_init__(self) -> None:
        self._thread, self._words = self._threads.of(self._actor), self._app.view.words_in(self._actor.language)

    async def _focus(self) -> Focus:
        return await focus_of(self._app, self._threads, self._actor)

    def _about(self, entity_ids: Iterable[str], text: str) -> Answer:
        """Make an answer that gives the states of these entities."""
        is_visible = all(map(self._app.view.is_exposed, entity_ids))
        return Answer(text, for_a_model=None if is_visible else f"(An answer about {HIDDEN}.)")

    def _say_changed(self, change: RuleChange, reader: Actor | None) -> Answer:
        """Say what was done to the rules. A reminder or a quote is not for a model, so its turn is not stored."""
        say = partial(self._app.rules.confirmation, self._words, reader=reader)
        if not any(rule.kind is RuleKind.NOTICE or rule.quote for rule in (*change.added, *change.removed)):
            return Answer(say(change))
        shown = RuleChange(*(tuple(map(without_private_text, rules)) for rules in (change.added, change.removed)))
        return Answer(say(change), is_secret=True, for_a_model=say(shown))

    def _ask_among(self, choices: Sequence[tuple[str, Step]], question: str, for_all: Step | None) -> Answer:
        """List a few, and ask. "All of them" means no more than were listed."""
        turn = self._thread.current
        turn.choices, turn.for_all = [*choices[:MOST_OFFERED]], for_all if len(choices) <= MOST_OFFERED else None
        options = [f"{number}. {text}" for number, (text, _) in enumerate(turn.choices, 1)]
        return Answer("\n".join([*options, self._words.say(question)]), is_secret=True)
