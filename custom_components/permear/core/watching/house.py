"""What is true of the whole home: the time, who is in, and whether anyone is up."""

from collections import deque
from heapq import heappush
from itertools import count
from math import inf

from ..clock import DAY, HOUR, MINUTE, Clock
from ..entity import Signal
from ..rules.rule import Rules
from .gauge import watts
from .habits import Peaks
from .track import Track

# Phones report an arrival or a departure up to about this much before or after the door.
PRESENCE_LAG = 10 * MINUTE
# Someone who moved within this time is taken to be still awake.
_STAYS_UP = 25 * MINUTE
# With a lamp still on, a reader may not move for this long.
_SITS_STILL = 90 * MINUTE
# What moves just before a door may be the same intruder, on the porch.
_SAME_MOVE = 30.0


class House:
    """The surroundings that detectors judge an entity in."""

    def __init__(self, clock: Clock, empty_days: Peaks) -> None:
        self.clock = clock
        self.rules = Rules()
        self.patience = 1.0
        """How the chosen sensitivity stretches every limit."""
        self.empty_days = empty_days
        """Days on which everyone was out for a while."""
        self.tracks: dict[str, Track] = {}
        self.residents: dict[str, Track] = {}
        self.empty_since: float | None = None
        self.arrived = self.back_from_a_trip = -inf
        self.trip_length = 0.0
        self.unexplained_motion = (-inf, -inf)
        """When unexplained motion in the empty home was first and last seen."""
        self.solar: set[str] = set()
        self.unreachable: frozenset[str] = frozenset()
        """Entities that are part of a wider outage, which speaks for them."""
        self.timers: list[tuple[float, int, Track]] = []
        self.followers: dict[str, dict[str, None]] = {}
        """By entity id, the entities whose detectors have looked at it since it last changed."""
        self._order = count()
        self._signs_of_life: deque[tuple[float, Track]] = deque(maxlen=8)

    def release_all(self) -> None:
        for holder in (self.tracks, self.residents, self.timers, self.followers, self._signs_of_life):
            holder.clear()

    def wake(self, track: Track, at: float) -> None:
        """Have an entity looked at again, by then at the latest."""
        if at < track.due:
            track.due = at
            heappush(self.timers, (at, next(self._order), track))

    def lasted(self, track: Track, since: float, span: float) -> bool:
        """Tell whether so long has been watched since then. If not, the entity is looked at again when it has."""
        left = span - self.clock.elapsed(since)
        if left > 0.001:
            self.wake(track, self.clock.now + left)
            return False
        return True

    def look_at(self, track: Track, other_id: str) -> Track | None:
        """Return another entity, if it is watched. This one is looked at again when that changes, comes or goes."""
        self.followers.setdefault(other_id, {})[track.entity.entity_id] = None
        return self.tracks.get(other_id)

    def wake_followers(self, track: Track) -> None:
        for follower in filter(None, map(self.tracks.get, self.followers.pop(track.entity.entity_id, ()))):
            self.wake(follower, self.clock.now)

    def count_residents(self) -> None:
        """Work out whether the home is empty. A person whom nothing has ever tracked has no say."""
        known = [track.status for track in self.residents.values() if track.status.state is not None]
        left = self.empty_since
        if self.rules.away:
            self.empty_since = self.rules.away.created
        elif known and not self.rules.guests and not any(status.active for status in known):
            self.empty_since = max(status.since for status in known)
        else:
            self.empty_since = None
        if left is not None and self.empty_since is None:
            self._note_return(left)

    def _note_return(self, left: float) -> None:
        if (length := self.clock.elapsed(left)) > DAY:
            self.back_from_a_trip, self.trip_length = self.clock.now, length

    def note_arrival(self) -> None:
        self.arrived = self.clock.now

    def empty_for(self, span: float) -> bool:
        return self.empty_since is not None and self.clock.now - self.empty_since >= span

    @property
    def someone_is_out(self) -> bool:
        return any(track.status.state and not track.status.active for track in self.residents.values())

    @property
    def last_sign_of_life(self) -> float:
        return self._signs_of_life[-1][0] if self._signs_of_life else -inf

    @property
    def sunshine(self) -> float:
        """Return the watts that the solar panels yield."""
        panels = [track for entity_id in self.solar if (track := self.tracks.get(entity_id))]
        return sum(watts(t.status.value or 0, t.entity) for t in panels if t.gauge and t.gauge.is_solar)

    def is_anyone_up(self) -> bool:
        now = self.clock.now
        return now - self.arrived < _STAYS_UP or any(
            _SAME_MOVE < now - at < (_SITS_STILL if track.signal is Signal.LIGHT and track.status.active else _STAYS_UP)
            for at, track in self._signs_of_life
        )

    def note_sign_of_life(self, track: Track) -> None:
        """Take a sign that a person is about."""
        now = self.clock.now
        if self._signs_of_life and now - self.last_sign_of_life > DAY:  # a home with no phones shows a trip only so
            self._note_return(self.last_sign_of_life)
        if track.signal is Signal.OPENING and track.habits.runs and self._came_in_through(track):
            track.habits.runs.crossings.note(1)
        if (
            self._signs_of_life
            and now - self._signs_of_life[-1][0] < _SAME_MOVE / 2
            and track.signal is not Signal.OPENING
        ):
            return  # a chattering sensor must not push the earlier signs out
        self._signs_of_life.append((now, track))

    def _came_in_through(self, door: Track) -> bool:
        """Tell a way in: by day, the last thing to move before a long stillness is the first to move after it."""
        if not self._signs_of_life or self.clock.now - self.last_sign_of_life < HOUR or not 20 <= self.clock.slot < 46:
            return False
        left = self.last_sign_of_life
        # Where nothing else ever moves, that is as true of a fridge. Then only the residents' phones can show it.
        is_arrival = self.empty_since is not None or self.clock.now - self.arrived < PRESENCE_LAG
        if not is_arrival and all(track is door for _, track in self._signs_of_life):
            return False
        is_daytime = 6 <= self.clock.local(left).hour < 21
        return is_daytime and any(track is door and left - at < 2 * MINUTE for at, track in self._signs_of_life)
