"""What a finding's sentence rests on. `storage/tables/codec.py` has the name that each record is stored under."""

from dataclasses import dataclass


class Evidence:
    """One of the records below."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Overrun(Evidence):
    """A run that goes on, where most end within so many seconds."""

    usual_length: float


@dataclass(frozen=True, slots=True)
class Reading(Evidence):
    """What a sensor shows."""

    value: float
    unit: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Excursion(Reading):
    """A reading outside its usual range."""

    low: float
    high: float
    is_only_too_long: bool = False
    """It does reach this level, but never for so long."""


@dataclass(frozen=True, slots=True)
class Routine(Evidence):
    """Something that happens every day, by so many seconds after midnight."""

    due_by: float


@dataclass(frozen=True, slots=True)
class Loss(Evidence):
    """How many entities are unreachable."""

    count: int


@dataclass(frozen=True, slots=True)
class Quote(Evidence):
    """Someone else's text: a state, a logged error or an automation's notification."""

    text: str
    times: int = 1


@dataclass(frozen=True, slots=True)
class Watch(Evidence):
    """The rule that was met and, if it is about a number, the reading and the limit that this passed."""

    rule_id: str
    reading: Reading | None = None
    limit: float | None = None
