"""What every detector of single entities has in common."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from ..entity import Role
from ..finding import Finding, Kind
from ..watching.house import House
from ..watching.track import Track


class Detector(ABC):
    """Says what holds for an entity now. Opening, telling once and closing are the engine's work.

    It is asked when the entity changes, when a wait that it began with `House.lasted` ends, and at start. It keeps no
    state but the marks on a track, which are stored, so a restart makes no difference to it.
    """

    kind: ClassVar[Kind]
    roles: ClassVar[frozenset[Role]]

    def on_start(self, track: Track, house: House) -> None:  # noqa: B027
        """Take note that the entity has just opened, turned on or fired, before its habits learn of that."""

    @abstractmethod
    def check(self, track: Track, house: House) -> Finding | None:
        """Return the finding for as long as it holds or, if it is momentary, once."""

    def found(self, track: Track, **evidence: Any) -> Finding:
        entity = track.entity
        return Finding(kind=self.kind, subject=entity.entity_id, name=entity.name, area=entity.area, **evidence)
