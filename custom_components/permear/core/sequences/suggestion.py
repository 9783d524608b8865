"""An automation that the residents might want."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ..entity import Entity
from .habit_pairs import Pair


class Fate(StrEnum):
    """Where a suggestion stands."""

    OPEN = auto()
    RETIRED = auto()
    """Nobody answered."""
    REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Suggestion:
    """PERMEAR never installs one. A replay has no Home Assistant to validate YAML, and so has none."""

    pair: Pair
    trigger: Entity
    action: Entity
    made: float
    yaml: str | None = None
    fate: Fate = Fate.OPEN
