"""What is true of the whole home: the time, who is in, and whether anyone is up."""

from collections import deque
from heapq import heappush
from itertools import count
from math import inf

from ..clock import DAY, HOUR, MINUTE, Clock
from ..entity import Signal
from ..roles.role import Role
from ..rules.rule import RuleKind, Rules
from ..units import watts
from .habits import Peaks
from .life import Life
from .progress import Progress
from .track import Track
from .warmth import Warmth

# Phones report an arrival or a departure up to about this much before or after the door.
PRESENCE_LAG = 10 * MINUTE
# Someone who moved within this time is taken to be still awake.
_STAYS_UP = 25 * MINUTE
# With a lamp still on, a reader may not move for this long.
_SITS_STILL = 90 * MINUTE
# What moves just before a door may be the same intruder, on the porch.
SAME_MOVE = 30.0
# A robot reports that it has left its dock, or reached it, up to this late or early.
_ROBOT_LAG = 3 * MINUTE
# One that claims to clean for longer than this has a stale state, and must not blind the sensors.
_LONGEST_ROUND = 4 * HOUR
# A hub, or a meter of every circuit, is no one thing.
_MOST_PARTS = 24
# A helper with one of these rules is a thing in its own right.
_OF_ITS_OWN = (RuleKind.ROLE, RuleKind.LIMIT, RuleKind.FINISHED, RuleKind.BASELINE)


class House:
    """The surroundings that detectors judge an entity in."""

    def __init__(self, clock: Clock, empty_days: Peaks, life: Life, warmth: Warmth) -> None:
        self.clock = clock
        self.rules = Rules()
        self.progress: dict[str, Progress] = {}
        self.started = clock.now
        """When watching last began, or was taken up again."""
        self.patience = 1.0
        """How the chosen sensitivity stretches every limit."""
        self.empty_days = empty_days
        """Days on which everyone was out for a while."""
        self.life = life
        self.warmth = warmth
        self.tracks: dict[str, Track] = {}
        self.devices: dict[str, tuple[str, ...]] = {}
        """The ids of each device's entities that can take a role."""
        self.residents: dict[str, Track] = {}
        self.empty_since: float | None = None
        self.arrived = self.back_from_a_trip = -inf
        self.trip_length = 0.0
        self.unexplained_motion = (-inf, -inf)
        """When unexplained motion in the empty home was first and last seen."""
        self.expected_visit = -inf
        """When someone last came into the empty home at a time when someone does."""
        self.solar: set[str] = set()
        self.robots: set[str] = set()
        self.unreachable: frozenset[str] = frozenset()
        """Entities that are part of a wider outage, which speaks for them."""
        self.timers: list[tuple[float, int, Track]] = []
        self.followers: dict[str, dict[str, None]] = {}
        """By entity id, the entities whose detectors have looked at it since it last changed."""
        self._order = count()
        self.signs_of_life: deque[tuple[float, Track]] = deque(maxlen=8)

    def release_all(self) -> None:
        for holder in (self.tracks, self.devices, self.residents, self.timers, self.followers, self.signs_of_life):
            holder.clear()

    def progress_of(self, rule_id: str) -> Progress:
        return self.progress.get(rule_id) or self.progress.setdefault(rule_id, Progress())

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

    def parts_of(self, track: Track) -> list[Track]:
        """Return the other entities of the same thing. A device with two loads, such as a power strip, is not one."""
        ids = self.devices.get(track.entity.device or "", ())
        parts = [part for entity_id in ids if (part := self.tracks.get(entity_id))] if len(ids) <= _MOST_PARTS else []
        loads = [part.entity.device_class for part in parts if part.load]
        is_one_thing = len(loads) == len(set(loads))
        return [
            part for part in parts if part is not track and part.entity.device == track.entity.device and is_one_thing
        ]

    def thing_of(self, track: Track) -> str:
        """Name the thing that an entity belongs to."""
        return (self.parts_of(track) and track.entity.device) or track.entity.entity_id

    def is_a_copy(self, track: Track) -> bool:
        """Tell a helper whose members are all watched, and so speak for themselves, unless a resident has chosen it."""
        entity = track.entity
        if not entity.members or entity.guarded or self.rules.priority(entity.entity_id):
            return False
        if any(rule.kind in _OF_ITS_OWN for rule in self.rules.about(entity.entity_id)):
            return False
        members = [self.tracks.get(member) for member in entity.members]
        # Each must be of the same sort, or a sensor that a template has turned into an alarm would fall silent.
        return all(m and m.signal is track.signal and entity.entity_id not in m.entity.members for m in members)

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
            self.note_return(left)

    def note_return(self, left: float) -> None:
        """Take note that someone is back, who left then."""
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
        return self.signs_of_life[-1][0] if self.signs_of_life else -inf

    @property
    def sunshine(self) -> float:
        """Return the watts that the solar panels yield."""
        panels = [track for entity_id in self.solar if (track := self.tracks.get(entity_id))]
        return sum(abs(watts(t.status.value or 0, t.entity)) for t in panels if t.load and t.role is Role.SOLAR)

    def is_anyone_up(self) -> bool:
        now = self.clock.now
        return now - self.arrived < _STAYS_UP or any(
            SAME_MOVE < now - at < (_SITS_STILL if track.signal is Signal.LIGHT and track.status.active else _STAYS_UP)
            for at, track in self.signs_of_life
        )

    def is_a_robot_about(self, since: float) -> bool:
        """Tell whether a vacuum has been on its round at any time since then."""
        robots = (track.status for entity_id in self.robots if (track := self.tracks.get(entity_id)))
        return any(
            status.since > since - (_LONGEST_ROUND if status.active else _ROBOT_LAG)
            for status in robots
            if status.state not in ("error", "paused") and status.missing_since is None
        )

    @property
    def is_known_empty(self) -> bool:
        """Tell whether everyone is out, and nothing since has cast doubt on their phones."""
        if self.empty_since is None:
            return False
        return self.rules.away is not None or (self.life.last_at or 0) < self.empty_since + PRESENCE_LAG
