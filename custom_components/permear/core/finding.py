"""What a detector reports, and the evidence that its sentence rests on."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum, auto
from typing import Self

from .kinds import Kind
from .roles.shape import Urgency


class Lane(StrEnum):
    """When a finding is judged, and how soon it can be told."""

    AT_ONCE = auto()
    HEARTBEAT = auto()
    BRIEFING = auto()


LANES = {Urgency.LOW: Lane.BRIEFING, Urgency.NORMAL: Lane.HEARTBEAT} | dict.fromkeys(
    (Urgency.URGENT, Urgency.CRITICAL), Lane.AT_ONCE
)


class Days(StrEnum):
    """The days that a routine keeps."""

    ALL = auto()
    WEEKDAYS = auto()
    WEEKENDS = auto()


def key_of(kind: str, subject: str) -> str:
    """Name what novelty and mutes go by."""
    return f"{kind}:{subject}"


class Evidence:
    """One of the next records. `storage/tables/codec.py` has the name that each is stored under."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Overrun(Evidence):
    """A run or a rest that goes on, where most end within so many seconds."""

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
    swing: tuple[float, float] | None = None
    """What holds nearly all of its readings, where `low` and `high` are the levels that it keeps for long."""


@dataclass(frozen=True, slots=True)
class Routine(Evidence):
    """Something that happens on each of its days, by so many seconds after midnight."""

    due_by: float
    days: str = Days.ALL.value


@dataclass(frozen=True, slots=True, kw_only=True)
class Shift(Reading):
    """A reading, and the level that it has moved away from. Where rooms cool together, how many they are."""

    origin: float
    count: int = 1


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
    also: tuple[str, ...] = ()
    """The other rules that were met in the same moment."""
    party: tuple[str, ...] = ()
    """The audiences that it arose for, which sets it apart from the entity's others. Empty is just everyone."""
    strand: str = ""
    """Sets it apart from those of the same party's other kinds of watch."""
    states: tuple[str, ...] = ()
    """The state that it is in or, if it has missed a deadline, those that were asked about."""
    attribute: str | None = None
    message: str | None = None
    """The resident's own wording."""
    is_of_a_group: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that may be worth telling, with all the evidence that its sentence needs."""

    kind: Kind
    subject: str
    """An entity id or, for what concerns no one entity, another stable name."""
    name: str
    phrase: str
    """Which of its kind's sentences fits."""
    since: float
    lane: Lane
    evidence: Evidence | None = None
    _: KW_ONLY
    anomaly: float = 1.0
    priority: int = 0
    momentary: bool = False
    """It happened, and does not go on: there is no end to report, and it still matters afterwards."""
    cause: str | None = None
    """Findings that share one, and arise together, make one message."""
    easing: bool = False
    """Not over, but no longer bad enough to be news."""
    stage: int = 0
    """A condition is told again only when this rises."""

    area: str | None = None
    thing: str | None = None
    """Findings of different kinds that share one are symptoms of one fault, however far apart they begin."""
    is_repeat: bool = False
    """It was told before, and this is a reminder."""
    wakes: bool = False
    """It meets a watch that is urgent."""
    can_wait: bool = False
    """It is urgent, but waiting until quiet hours are over does no harm."""

    def with_rules(self, rule_ids: Sequence[str]) -> Self:
        """Return it as meeting these watches, of which there is at least one."""
        if not isinstance(self.evidence, Watch):
            return self
        return replace(self, evidence=replace(self.evidence, rule_id=rule_ids[0], also=tuple(rule_ids[1:])))

    def moved(self, move: Callable[[float], float]) -> Self:
        return replace(self, since=move(self.since))

    @property
    def key(self) -> str:
        return key_of(self.slot, self.subject)

    @property
    def slot(self) -> str:
        """Name it among its subject's findings: there is one of each kind and, of watches, one for each party."""
        slot = f"{self.kind}@{'+'.join(party)}" if (party := self.party) else self.kind
        return f"{slot}#{strand}" if (strand := self.strand) else slot

    @property
    def strand(self) -> str:
        return self.evidence.strand if isinstance(self.evidence, Watch) else ""

    @property
    def own_wording(self) -> str | None:
        return self.evidence.message if isinstance(self.evidence, Watch) else None

    @property
    def is_private(self) -> bool:
        """Tell a notice that only its owner may read."""
        return self.kind is Kind.NOTICE and bool(self.party)

    @property
    def party(self) -> tuple[str, ...]:
        return self.evidence.party if isinstance(self.evidence, Watch) else ()

    @property
    def rule_id(self) -> str | None:
        """Name the watch that it meets, if any."""
        return self.evidence.rule_id if isinstance(self.evidence, Watch) else None

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """Name all the watches that it meets."""
        return (self.evidence.rule_id, *self.evidence.also) if isinstance(self.evidence, Watch) else ()

    @property
    def is_entity(self) -> bool:
        return self.kind.description.is_entity

    @property
    def urgency(self) -> Urgency:
        if self.lane is Lane.AT_ONCE:
            return Urgency.URGENT if self.wakes else self.kind.description.urgency_at_once
        return Urgency.NORMAL if self.lane is Lane.HEARTBEAT else Urgency.LOW

    @property
    def is_entry(self) -> bool:
        """Tell whether someone may have come in."""
        return self.kind.description.may_be_an_entry and self.lane is Lane.AT_ONCE
