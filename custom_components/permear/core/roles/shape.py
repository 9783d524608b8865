"""The shapes of expectation that have a limit, and the urgency of a breach."""

from enum import StrEnum, auto


class Shape(StrEnum):
    """Rules store these names, so none is ever changed."""

    RUNS = auto()
    """It does not run, or stand open, for longer than so many seconds."""
    IN_USE = auto()
    """The same, counting through the pauses of a thermostat or a programme."""
    RESTS = auto()
    TRICKLES = auto()
    """It comes to rest now and then."""
    DRAWS = auto()
    """It takes no more than so many litres in one go."""
    ABOVE = auto()
    BELOW = auto()

    @property
    def is_a_length(self) -> bool:
        return self in (Shape.RUNS, Shape.IN_USE, Shape.RESTS, Shape.TRICKLES)

    @property
    def is_a_level(self) -> bool:
        return self in (Shape.ABOVE, Shape.BELOW)

    def unit(self, of_the_entity: str | None) -> str | None:
        """Return the unit that its limit is shown in. A length has none of its own."""
        return "L" if self is Shape.DRAWS else of_the_entity if self.is_a_level else None


class Urgency(StrEnum):
    """It follows the harm, and not the detector. The least comes first."""

    LOW = auto()
    NORMAL = auto()
    URGENT = auto()
    CRITICAL = auto()

    @property
    def rank(self) -> int:
        return list(Urgency).index(self)

    @property
    def is_pressing(self) -> bool:
        return self in (Urgency.URGENT, Urgency.CRITICAL)
