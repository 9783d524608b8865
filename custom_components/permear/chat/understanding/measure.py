"""What can be asked of an entity's past."""

from enum import StrEnum, auto


class Measure(StrEnum):
    """Each is taken over a span of time."""

    LOWEST = auto()
    HIGHEST = auto()
    MEAN = auto()
    COUNT = auto()
    """How often it came to meet a check."""
    DURATION = auto()
    """For how long it met a check. A load is active while it runs."""
    TOTAL = auto()
    """The rise of a meter, the energy of a power sensor, or the volume of a flow."""
    SUMMARY = auto()
    """The range of a number, and for anything else the count and the last time."""
