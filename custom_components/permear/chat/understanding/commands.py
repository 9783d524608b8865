"""What a resident can ask for without a language model. Names are as spoken, less their article."""

from dataclasses import dataclass

from ...core.kinds import Feedback
from ...core.rules.rule import Rule, RuleKind


class Command:
    """One of the records below."""


@dataclass(frozen=True, slots=True)
class Remember(Command):
    """Keep the resident's own words and, if they state one, the rule."""

    text: str
    private: bool | None = None
    """None if the resident did not say."""
    rule: Rule | None = None


@dataclass(frozen=True, slots=True)
class Forget(Command):
    """Erase the fact that these words describe or, with none, what was just said."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class Hush(Command):
    """Make what was just said private."""


@dataclass(frozen=True, slots=True)
class Share(Command):
    """Let the household hear what was just kept."""


@dataclass(frozen=True, slots=True)
class Recall(Command):
    """Say what is remembered about a topic, or about anything."""

    topic: str | None = None


@dataclass(frozen=True, slots=True)
class Why(Command):
    """Explain what was or was not told about something or, with no name, the last message."""

    name: str | None = None


@dataclass(frozen=True, slots=True)
class Usual(Command):
    """Say what is usual for something, and whether a value is."""

    name: str
    value: float | None = None
    unit: str | None = None
    """Degrees of no stated scale are "°". A unit that the sentence file does not list is as said."""


@dataclass(frozen=True, slots=True)
class ListRules(Command):
    """Name the rules in force."""


@dataclass(frozen=True, slots=True)
class Undo(Command):
    """Take back the last change."""


@dataclass(frozen=True, slots=True)
class AddRule(Command):
    """Make a rule. Its `subject` and `when.other` are spoken names, and are empty for "it" or "that"."""

    rule: Rule


@dataclass(frozen=True, slots=True)
class RemoveRule(Command):
    """Drop the rules of these kinds about something. A mode has no name, and "it" is the empty one."""

    name: str | None
    kinds: tuple[RuleKind, ...]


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


@dataclass(frozen=True, slots=True)
class Inexpressible(Command):
    """A standing request to be told something, which fits no rule."""

    text: str
