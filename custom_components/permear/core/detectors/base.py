"""The two shapes of detector: of one entity at a time, and of the whole home."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar

from ..entity import Signal
from ..finding import Evidence, Finding, Lane
from ..kinds import Kind
from ..watching.house import House
from ..watching.track import Track


class Detector(ABC):
    """Says what holds for an entity now. Opening, telling once and closing are the engine's work.

    It is asked when the entity changes, when a wait that it began with `House.lasted` ends, and at start. It keeps no
    state but what is on a track's status, which is stored, so a restart makes no difference to it. To go by other
    entities too, it reads them through `House.look_at`, and is then asked when they change.
    """

    kind: ClassVar[Kind]
    signals: ClassVar[frozenset[Signal]]
    attributes: ClassVar[frozenset[str]] = frozenset()
    """Those of a thermostat that it reads from `Track.attributes`. A change in one counts as a change of the entity."""
    looks_while_missing: ClassVar[bool] = False

    def on_start(self, track: Track, house: House) -> None:  # noqa: B027
        """Take note that the entity has just opened, turned on or fired, before its habits learn of that."""

    @abstractmethod
    def check(self, track: Track, house: House) -> Finding | None:
        """Return the finding for as long as it holds or, if it is momentary, once."""

    def found(
        self, track: Track, phrase: str, since: float, lane: Lane, evidence: Evidence | None = None, **more: Any
    ) -> Finding:
        entity = track.entity
        name = (self.kind.description.is_about_the_appliance and entity.appliance) or entity.name
        return Finding(self.kind, entity.entity_id, name, phrase, since, lane, evidence, area=entity.area, **more)


class HomeDetector(ABC):
    """Says what no single entity can show. It is asked at each half hour, and before each cycle."""

    kind: ClassVar[Kind]

    @abstractmethod
    def check(self, house: House, found_before: Collection[str]) -> list[Finding]:
        """Return all that holds now, given the subjects that held the last time."""
