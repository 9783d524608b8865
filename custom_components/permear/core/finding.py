"""What a detector reports."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Kind(StrEnum):
    """The detector that found it."""

    HAZARD = auto()
    ODD_HOUR = auto()
    WHILE_AWAY = auto()
    LEFT_ON = auto()
    OUT_OF_RANGE = auto()
    MISSED_ROUTINE = auto()
    GONE_QUIET = auto()
    OUTAGE = auto()
    LOW_BATTERY = auto()
    ERROR = auto()
    TAUGHT = auto()
    SUBMITTED = auto()
    CHANGE = auto()


class Lane(StrEnum):
    """When a finding is judged, and how soon it can be told."""

    AT_ONCE = auto()
    HEARTBEAT = auto()
    BRIEFING = auto()


def key_of(kind: Kind, subject: str) -> str:
    """Name what novelty and mutes go by."""
    return f"{kind}:{subject}"


@dataclass(frozen=True, slots=True, kw_only=True)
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
    value: float | None = None
    unit: str | None = None
    low: float | None = None
    high: float | None = None
    usual: float | None = None
    """A length of time, or a time of day, in seconds."""
    count: int | None = None
    detail: str | None = None

    @property
    def key(self) -> str:
        return key_of(self.kind, self.subject)

    @property
    def is_entity(self) -> bool:
        return self.kind not in (Kind.OUTAGE, Kind.ERROR, Kind.SUBMITTED)

    @property
    def is_entry(self) -> bool:
        """Tell whether someone may have come in."""
        return self.kind in (Kind.ODD_HOUR, Kind.WHILE_AWAY) and self.lane is Lane.AT_ONCE
