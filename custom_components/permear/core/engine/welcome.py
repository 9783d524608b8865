"""What a new install has found, for its one message and the panel's first view."""

from dataclasses import dataclass, field

from ..finding import Finding
from ..roles.role import Role


@dataclass(frozen=True, slots=True)
class Inheritance:
    """What came across from the earlier PERMEAR, and what did not."""

    settings: int = 0
    lost_settings: list[str] = field(default_factory=list)
    """The keys of our options that stay at their defaults, because the earlier value did not fit."""
    lost_entities: list[str] = field(default_factory=list)
    has_no_briefing: bool = False
    memories: int = 0
    private_memories: int = 0
    lost_memories: int = 0
    wishes: int = 0
    priorities: int = 0
    unreadable: list[str] = field(default_factory=list)
    """The names of files."""


@dataclass(frozen=True, slots=True)
class Example:
    """An alert that would have been sent."""

    at: float
    finding: Finding


@dataclass(frozen=True, slots=True)
class Hindsight:
    """How many messages the last days would have brought, and the latest of the alerts."""

    days: int
    alerts: int
    briefings: int
    examples: list[Example]


@dataclass(frozen=True, slots=True)
class Question:
    """Whether a thing has this role or, with none, whether to tell when it has finished."""

    entity_id: str
    name: str
    role: Role | None = None


@dataclass(frozen=True, slots=True)
class Welcome:
    """As things stood when the history had been read."""

    at: float
    things: int
    sorts: dict[str, int]
    """How many of the things are of each sort that is worth naming, in the order to name them."""
    questions: list[Question]
    suggestions: int
    hindsight: Hindsight | None = None
    """None if there was too little history."""
    inheritance: Inheritance | None = None

    @property
    def entities(self) -> list[str]:
        examples = self.hindsight.examples if self.hindsight else []
        return [*(each.finding.subject for each in examples), *(each.entity_id for each in self.questions)]
