"""What a detector reports."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from .evidence import Evidence, Watch
from .kinds import Kind


class Lane(StrEnum):
    """When a finding is judged, and how soon it can be told."""

    AT_ONCE = auto()
    HEARTBEAT = auto()
    BRIEFING = auto()


def key_of(kind: Kind, subject: str) -> str:
    """Name what novelty and mutes go by."""
    return f"{kind}:{subject}"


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

    @property
    def key(self) -> str:
        return key_of(self.kind, self.subject)

    @property
    def rule_id(self) -> str | None:
        """Name the watch that it meets, if any."""
        return self.evidence.rule_id if isinstance(self.evidence, Watch) else None

    @property
    def is_entity(self) -> bool:
        return self.kind.description.is_entity

    @property
    def is_entry(self) -> bool:
        """Tell whether someone may have come in."""
        return self.kind.description.may_be_an_entry and self.lane is Lane.AT_ONCE
