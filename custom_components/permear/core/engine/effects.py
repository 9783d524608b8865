"""What the engine asks of whoever runs it, and how it reports its own failures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

from ..entity import Event
from ..judging.aras import Decision
from ..problems.handling import ProblemState
from .message import Message
from .problem import Problem


@dataclass(frozen=True, slots=True)
class Send:
    """Deliver a new message to those that it calls, then call `Dispatch.delivered`."""

    message: Message


@dataclass(frozen=True, slots=True)
class Remind:
    """A message that was sent has new calls: to someone else, or in another round."""

    message: Message


@dataclass(frozen=True, slots=True)
class Handled:
    """A problem has been taken or snoozed, or is over."""

    problem: Problem
    state: ProblemState


@dataclass(frozen=True, slots=True)
class Revise:
    """A message has changed: edit it without notifying."""

    message: Message


@dataclass(frozen=True, slots=True)
class SleepDue:
    """Hand the buffered events to `Sleep.consolidate`, then call `Engine.end_sleep`."""


@dataclass(frozen=True, slots=True)
class SystemsDue:
    """Find the pairs in the tallies, and hand them to `Systems`."""


@dataclass(frozen=True, slots=True)
class Ask:
    """Have a model judge the gray zone, then call `Triage.answer`, whether or not it did."""

    decisions: list[Decision]


@dataclass(frozen=True, slots=True)
class Renamed:
    """An entity has a new id: what is stored under the old one should follow."""

    old: str
    new: str


type Effect = Send | Remind | Handled | Revise | SleepDue | SystemsDue | Ask | Renamed


@dataclass(slots=True)
class Output:
    """Effects are for now. Events and decisions are for the next batch of writes."""

    effects: list[Effect] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)


def drain[T](items: list[T]) -> list[T]:
    """Empty a list, and return what it held."""
    taken = items.copy()
    items.clear()
    return taken


def _raise(part: str, error: Exception) -> NoReturn:
    raise error


class Faults:
    """A replay stops at the first. A live home sets `report`, and goes on watching."""

    def __init__(self) -> None:
        self.report: Callable[[str, Exception], None] = _raise

    @contextmanager
    def contained(self, part: str) -> Iterator[None]:
        """Report what the block raises. On the path of each state change, a plain `try` is cheaper."""
        try:
            yield
        except Exception as error:
            self.report(part, error)
