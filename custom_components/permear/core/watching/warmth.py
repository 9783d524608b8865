"""How far the rooms cool together, as they do each night and when the heating fails."""

from dataclasses import dataclass, field
from statistics import median

from .habits import Peaks

# In °C. A fall has not begun before the first, and has ended once it is made good by the second.
_NOISE, _WARMING = 0.15, 0.4
# The half hours over which its pace is judged.
_RECENT = 4


@dataclass(slots=True)
class Warmth:
    """It is given the rooms' temperatures each half hour, in °C."""

    since: float = 0.0
    start: dict[str, float] = field(default_factory=dict)
    """Each room's temperature when the fall began."""
    recent: list[float] = field(default_factory=list)
    """How far the fall had got at each of the last few half hours."""
    deepest: float = 0.0
    falls: Peaks = field(default_factory=Peaks)

    @property
    def fall(self) -> float:
        return self.recent[-1] if self.recent else 0.0

    @property
    def pace(self) -> float:
        """Return the degrees an hour that it has lately lost, by the slower of its last two hours."""
        if len(self.recent) <= _RECENT:
            return 0.0
        return min(self.recent[-1] - self.recent[-3], self.recent[-3] - self.recent[-5])

    def note(self, rooms: dict[str, float], now: float) -> None:
        """Go by the middling room, so that one open window or one shower counts for nothing."""
        fall = median([self.start[room] - value for room, value in rooms.items() if room in self.start] or [0.0])
        if fall <= _NOISE or fall < self.deepest - _WARMING:
            self.since, self.start, self.deepest, fall = now, rooms, 0.0, 0.0
            self.recent = []
        self.recent = [*self.recent[-_RECENT:], fall]
        self.deepest = max(self.deepest, fall)
