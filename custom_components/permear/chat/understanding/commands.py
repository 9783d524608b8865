"""What a resident can ask for without a language model. Names are as spoken, less their article."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self

from ...core.kinds import Feedback
from ...core.rules.rule import Check, Rule, RuleKind
from .measure import Measure
from .senses import Doing, Kind

ME = "@me"
"""In the place of a name: whoever is speaking."""


@dataclass(frozen=True, slots=True)
class Group:
    """Any of a kind. `place` is the rest of its name, which may be an area, a floor or a label."""

    kind: Kind | None = None
    place: str = ""


class Doubt(StrEnum):
    """Why a reading is only offered for a yes."""

    READING = auto()
    LENGTH = auto()
    """"Left open" does not say for how long."""
    ALONE = auto()
    """"I am away" empties only a home of one."""
    SOONER = auto()
    """A mode is on for longer already, perhaps for other guests."""
    ONLY_A_PLUG = auto()
    NEVER = auto()
    NOISY = auto()
    MANY = auto()
    """Many of a group are past the limit already."""


class Topic(StrEnum):
    """A question that names nothing."""

    ALL_WELL = auto()
    BATTERIES = auto()
    MODES = auto()
    WATCHING = auto()
    HELP = auto()


class Command:
    """One of the records below."""


@dataclass(frozen=True, slots=True)
class AddRule(Command):
    """Make a rule. Its `subject` and `when.other` are spoken names, and are empty for "it" or "that"."""

    rule: Rule
    doings: tuple[Doing, ...] = ()
    """What the subject does, which gives the trigger once the entity is known."""
    other_doings: tuple[Doing, ...] = ()
    state: str = ""
    """A state or a place, in the resident's own word."""
    more: tuple[str, ...] = ()
    """Further subjects."""
    group: Group | None = None
    is_negated: bool = False
    is_vague: bool = False
    """It "reaches" a number, from whichever side it is on."""
    later: Rule | None = None
    """The same twelve hours on, if the time could be either."""
    doubt: Doubt | None = None
    is_loose: bool = False
    """The words are said of other things too. If they fit nothing in the home, they are conversation."""
    may_operate: bool = False
    """Of a television, "mute" means its sound."""

    @classmethod
    def of(cls, readings: Sequence[Rule]) -> Self:
        """Make it of one rule, or of two whose times are twelve hours apart."""
        return cls(readings[0], later=readings[1] if len(readings) > 1 else None)

    def changed(self, change: Callable[[Rule], Rule]) -> Self:
        return replace(self, rule=change(self.rule), later=self.later and change(self.later))

    def renamed(self, name: str, entity_id: str) -> Self:
        """Put an entity in the place of a spoken name."""
        more = tuple(entity_id if each == name else each for each in self.more)
        return replace(self.changed(lambda rule: rule.renamed(name, entity_id)), more=more)


@dataclass(frozen=True, slots=True)
class Lacks(Command):
    """A request that needs one more part: a `limit` or a `time`."""

    what: str


@dataclass(frozen=True, slots=True)
class Remember(Command):
    """Keep the resident's own words and, if they state one, the rule."""

    text: str
    private: bool | None = None
    """None if the resident did not say."""
    wish: AddRule | None = None


@dataclass(frozen=True, slots=True)
class Forget(Command):
    """Erase the fact that these words describe or, with none, what was just said."""

    text: str = ""
    instead: str = ""
    """What holds now."""


@dataclass(frozen=True, slots=True)
class Hush(Command):
    """Make private the fact that these words describe or, with none, what was just said."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class Share(Command):
    """Let the household hear the fact that these words describe or, with none, what was just kept."""

    text: str = ""
    names_the_household: bool = False
    """Without that, "share the recipe" may only mean "tell me"."""


@dataclass(frozen=True, slots=True)
class Recall(Command):
    """Say what is remembered about a topic, or about anything. The topic may be `ME`."""

    topic: str | None = None
    only_private: bool = False


@dataclass(frozen=True, slots=True)
class Why(Command):
    """Explain what was or was not told about something or, with no name, the last message."""

    name: str | None = None


@dataclass(frozen=True, slots=True)
class Usual(Command):
    """Say what is usual for something, and whether a value is. With no name, it is what was just spoken of."""

    name: str
    value: float | None = None
    unit: str | None = None
    """Degrees of no stated scale are "°". A unit that the sentence file does not list is as said."""


@dataclass(frozen=True, slots=True)
class ListRules(Command):
    """Name the rules in force."""

    only_reminders: bool = False


@dataclass(frozen=True, slots=True)
class Undo(Command):
    """Take back the last change."""

    is_casual: bool = False
    """"Never mind" means that only straight after a change."""


@dataclass(frozen=True, slots=True)
class RemoveRule(Command):
    """Drop the rules of these kinds about something. A mode has no name, and "it" is the empty one."""

    name: str | None
    kinds: tuple[RuleKind, ...]
    or_else: AddRule | None = None
    """What is meant if there is no such rule."""
    like: AddRule | None = None
    """What was said of the rule, such as its time. One that differs is not meant."""


@dataclass(frozen=True, slots=True)
class React(Command):
    """Answer the last message in words, as its buttons would."""

    feedback: Feedback


@dataclass(frozen=True, slots=True)
class AnswerProblem(Command):
    """Take a problem, snooze it or call it normal, as its buttons would."""

    feedback: Feedback
    name: str = ""
    seconds: float | None = None
    """The length of a snooze, if one was said."""
    is_casual: bool = False
    """The words are said in ordinary conversation too, as "got it" is."""
    or_else: Command | None = None
    """What is meant if no such problem is open."""


@dataclass(frozen=True, slots=True)
class Inexpressible(Command):
    """A standing request to be told something, which fits no rule."""

    reason: str = "inexpressible"
    """The key of the refusal."""


@dataclass(frozen=True, slots=True)
class Overview(Command):
    """Answer a question about the whole home, or about PERMEAR."""

    topic: Topic


@dataclass(frozen=True, slots=True)
class Which(Command):
    """Name those of a kind that are open, on or the like."""

    doings: tuple[Doing, ...]
    group: Group


@dataclass(frozen=True, slots=True)
class Happened(Command):
    """Say what was told in a span or, with none, while the asker was out."""

    span: tuple[float, float] | None


@dataclass(frozen=True, slots=True)
class About(Command):
    """A question about one thing."""

    name: str
    doings: tuple[Doing, ...] = ()
    unit: str | None = None
    """What "how warm" implies."""
    limit: Check | None = field(default=None, kw_only=True)
    or_else: Command | None = field(default=None, kw_only=True)
    """What is meant if the name fits nothing, and no fact answers."""


@dataclass(frozen=True, slots=True)
class StateOf(About):
    """Say how it stands."""

    asks_where: bool = False
    offer: AddRule | None = None
    """The watch that the words may have meant instead."""


@dataclass(frozen=True, slots=True)
class LastTime(About):
    """Say when it last did that."""


@dataclass(frozen=True, slots=True)
class WouldTell(About):
    """Say what would be told of it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class History(About):
    """Give a count, a total or an extreme."""

    measure: Measure
    span: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Ask(Command):
    """Any other question, which a fact may answer."""

    or_else: Command | None = None


@dataclass(frozen=True, slots=True)
class Remark(Command):
    """A statement, which must operate nothing."""

    fact: str = ""
    """Its words, if it may be worth keeping."""
