"""Where a load or a meter stands: running or resting, and since when."""

from collections.abc import Callable
from dataclasses import dataclass

from ..clock import HOUR, MINUTE
from .habits import Use

PAUSES = (10 * MINUTE, 40 * MINUTE, 2 * HOUR)
"""Each ends a spell of use. A load has only the first, which is longer than a thermostat rests. The slower a leak or
the coarser a meter, the longer the pause that it takes to show that water has come to rest."""


@dataclass(slots=True)
class Programme:
    """A wash under way. Its power is judged a window of a few minutes at a time."""

    start: float
    window: float
    worked: float
    """When its last work ended."""
    watt_hours: float = 0.0
    window_watt_hours: float = 0.0
    window_busy: float = 0.0
    pause: tuple[float, float] | None = None
    """How far in its longest pause came, and how long that was."""
    is_over: bool = False


@dataclass(slots=True)
class Draw:
    """Water that is running at more than a trickle."""

    since: float
    at: float
    rate: float = 0.0
    """In litres a minute, as last read."""
    litres: float = 0.0
    interval: float = 0.0
    """Between a meter's last two rises."""


@dataclass(slots=True)
class Activity:
    """It *stirs* while it takes anything over standby, and *runs* while it works at its usual level."""

    turned: float
    """When its run, or its rest, began."""
    rested: float
    """When its last real run ended. A door's light, or a motor that fails to start, is none."""
    stirred: float
    spells: list[float]
    """When the latest spell began, for each of its pauses."""
    is_stirring: bool = False
    peak: float = 0.0
    """A total's reading after its last rise. One that drops out to zero comes back to this."""
    draw: Draw | None = None
    programme: Programme | None = None

    def stir(self, use: Use, now: float, *, goes_on: bool) -> None:
        """Take note that it is in use at this moment, and whether it stays so."""
        for position, peaks in enumerate(use.spells):
            if not self.is_stirring and now - self.stirred > PAUSES[position]:
                self.spells[position] = now
            peaks.note(now - self.spells[position])
        self.stirred, self.is_stirring = now, goes_on

    def restart(self, now: float) -> None:
        """Time everything afresh, as nobody knows what it did meanwhile."""
        self.turned = self.rested = now
        self.spells, self.is_stirring, self.draw = [now] * len(self.spells), False, None

    def move(self, move: Callable[[float], float]) -> None:
        """Follow a clock that has been set."""
        self.turned, self.rested, self.stirred = move(self.turned), move(self.rested), move(self.stirred)
        self.spells, self.draw, self.programme = [move(at) for at in self.spells], None, None
