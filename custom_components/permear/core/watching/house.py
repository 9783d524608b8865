"""What is true of the whole home: the time, who is in, and whether anyone is up."""

from collections import deque
from heapq import heappush
from itertools import count
from math import inf

from ..clock import DAY, HOUR, MINUTE, Clock
from ..entity import Signal
from ..roles.form import NOT_OF_THE_HOME
from ..roles.role import Role, Source
from ..rules.rule import RuleKind, Rules
from ..units import watts
from .habits import Peaks
from .life import Life
from .track import Track
from .warmth import Warmth

# Phones report an arrival or a departure up to about this much before or after the door.
PRESENCE_LAG = 10 * MINUTE
# Someone who moved within this time is taken to be still awake.
_STAYS_UP = 25 * MINUTE
# With a lamp still on, a reader may not move for this long.
_SITS_STILL = 90 * MINUTE
# What moves just before a door may be the same intruder, on the porch.
_SAME_MOVE = 30.0
# A robot reports that it has left its dock, or reached it, up to this late or early.
_ROBOT_LAG = 3 * MINUTE
# A hub, or a meter of every circuit, is no one thing.
_MOST_PARTS = 24
# A way out is used in fewer half hours of a day than the door of a bathroom or a kitchen.
_MOST_OUTINGS = 5
# A helper with one of these rules is a thing in its own right.
_OF_ITS_OWN = (RuleKind.ROLE, RuleKind.LIMIT, RuleKind.FINISHED, RuleKind.BASELINE)


class House:
    """The surroundings that detectors judge an entity in."""

    def __init__(self, clock: Clock, empty_days: Peaks, life: Life, warmth: Warmth) -> None:
        self.clock = clock
        self.rules = Rules()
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
        self._signs_of_life: deque[tuple[float, Track]] = deque(maxlen=8)

    def release_all(self) -> None:
        for holder in (self.tracks, self.devices, self.residents, self.timers, self.followers, self._signs_of_life):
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
        is_chosen = entity.guarded or self.rules.priority(entity.entity_id)
        if (
            not entity.members
            or is_chosen
            or any(rule.kind in _OF_ITS_OWN for rule in self.rules.about(entity.entity_id))
        ):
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
        return sum(abs(watts(t.status.value or 0, t.entity)) for t in panels if t.load and t.role is Role.SOLAR)

    def is_anyone_up(self) -> bool:
        now = self.clock.now
        return now - self.arrived < _STAYS_UP or any(
            _SAME_MOVE < now - at < (_SITS_STILL if track.signal is Signal.LIGHT and track.status.active else _STAYS_UP)
            for at, track in self._signs_of_life
        )

    def is_a_robot_about(self, since: float) -> bool:
        """Tell whether a vacuum has been on its round at any time since then."""
        robots = (track.status for entity_id in self.robots if (track := self.tracks.get(entity_id)))
        return any(
            (status.active and status.state not in ("error", "paused") and status.missing_since is None)
            or (not status.active and status.since > since - _ROBOT_LAG)
            for status in robots
        )

    def note_sign_of_life(self, track: Track, *, may_be_an_intruder: bool) -> None:
        """Take a sign that a person is about, unless the sensor is one that other things set off."""
        now, usual = self.clock.now, track.usual
        # A dishwasher opens its own door to dry.
        if track.role in (*NOT_OF_THE_HOME, Role.WASHER) or (
            track.signal is Signal.MOTION and self.is_a_robot_about(now)
        ):
            return
        if not usual.is_restless:
            self.life.note(
                track.entity.entity_id,
                self.clock,
                is_a_way_out=_is_a_way_out(track),
                was_out=self.is_known_empty or self.arrived > (self.life.last_at or 0),
            )
        may_be_outside = track.entity.is_on_a_camera and track.identity.source is not Source.RESIDENT
        if may_be_an_intruder or ((usual.is_restless or usual.proves_little or may_be_outside) and self.clock.is_night):
            return
        if self._signs_of_life and now - self.last_sign_of_life > DAY:  # a home with no phones shows a trip only so
            self._note_return(self.last_sign_of_life)
        if track.signal is Signal.OPENING and track.habits.runs and self._came_in_through(track):
            track.habits.runs.crossings.note(1)
        if now - self.last_sign_of_life < _SAME_MOVE / 2 and track.signal is not Signal.OPENING:
            return  # a chattering sensor must not push the earlier signs out
        self._signs_of_life.append((now, track))

    @property
    def is_known_empty(self) -> bool:
        """Tell whether everyone is out, and nothing since has cast doubt on their phones."""
        if self.empty_since is None:
            return False
        return self.rules.away is not None or (self.life.last_at or 0) < self.empty_since + PRESENCE_LAG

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


def _is_a_way_out(track: Track) -> bool:
    runs = track.habits.runs
    if track.role is not Role.WAY_IN or runs is None or track.entity.device_class == "window":
        return False
    is_seldom_used = max(runs.rhythm.starts_within(), default=0) <= _MOST_OUTINGS
    return track.identity.is_sure or is_seldom_used or runs.crossings.days_seen >= min(2, track.habits.days / 4)
