"""A door, a lock or motion while every resident is out."""

from functools import reduce
from math import inf
from operator import or_

from ...clock import DAY, HOUR, MINUTE, SLOTS_A_DAY
from ...entity import Cause, Signal
from ...finding import Finding, Lane
from ...kinds import Kind
from ...roles.form import NOT_OF_THE_HOME
from ...roles.role import Role
from ...watching.habits import Rhythm, Runs, window
from ...watching.house import PRESENCE_LAG, House
from ...watching.track import Track
from ...watching.usual import COMMON_WHEN_EMPTY
from ..base import Detector

_ARRIVAL_WAIT = 8 * MINUTE
# Motion is a pet or a robot until the home has stood empty, and still, on this many days.
_EMPTY_DAYS_FOR_MOTION = 3
# What moves on this many days lives here, and is still expected after it has been away with the family.
_A_PET, _PET_ON_HOLIDAY = 7, 45 * DAY
# In half hours: how far a visit may stray from the usual ones, and how many different ones make any time usual.
_ABOUT_THEN, _ANY_TIME = 4, 5
# An expected visitor stays for up to this long.
_A_CLEANING = 4 * HOUR
# Whoever came in by a door leaves by it too.
_A_VISIT, _A_STAY = 12 * HOUR, 21 * DAY
# Motion that goes on past its first minutes is a pet or a guest. It is news again only after a long stillness.
_FIRST_MINUTES, _STILL_AGAIN = 30 * MINUTE, 2 * DAY


class WhileAway(Detector):
    """Waits a few minutes first, since a resident reaches the door before the phone reaches the network."""

    kind = Kind.WHILE_AWAY
    signals = frozenset({Signal.OPENING, Signal.LOCK, Signal.MOTION})

    def on_start(self, track: Track, house: House) -> None:
        # A dishwasher opens its own door to dry.
        if track.role in NOT_OF_THE_HOME or track.role is Role.WASHER:
            return
        if house.empty_for(PRESENCE_LAG) and track.status.cause is Cause.PERSON:
            track.status.moments.setdefault(self.kind.value, house.clock.now)

    def check(self, track: Track, house: House) -> Finding | None:
        moments, runs = track.status.moments, track.habits.runs
        if (at := moments.get(self.kind)) is None or runs is None:
            return None
        # With the away mode on and no phones to wait for, nothing can explain it.
        if house.someone_is_out and house.arrived < at and not house.lasted(track, at, _ARRIVAL_WAIT):
            return None
        del moments[self.kind]
        if house.arrived >= at or house.empty_since is None:
            return None
        is_motion = track.signal is Signal.MOTION
        if is_motion and house.is_a_robot_about(at):
            return None
        if at - house.expected_visit < _A_CLEANING:
            return None
        is_common = self._is_common(track, runs, house, at)
        self._learn(track, runs, house, at, house.empty_since)
        if is_common and not is_motion:
            house.expected_visit = at
        unproven = is_motion and house.empty_days.days_seen < _EMPTY_DAYS_FOR_MOTION and not house.rules.away
        if is_motion and runs.unattended.days_seen >= _A_PET:
            moments["pet"] = at
        if unproven or is_common or self._goes_on(track, house, at, house.empty_since):
            return None
        return self.found(track, track.verb, at, Lane.AT_ONCE, priority=2, momentary=True, cause="entry")

    def _is_common(self, track: Track, runs: Runs, house: House, at: float) -> bool:
        """Tell a pet, a lodger, or a visitor at the usual hour. A cleaner's mornings excuse no afternoon."""
        if at - track.status.moments.get("pet", -inf) < _PET_ON_HOLIDAY:
            return True
        if runs.unattended.days_seen < COMMON_WHEN_EMPTY:
            return False
        slots = reduce(or_, runs.visits.days if runs.visits else (), 0) & window(0, SLOTS_A_DAY - 1)
        is_any_time = track.signal is Signal.MOTION or not 0 < slots.bit_count() < _ANY_TIME
        return is_any_time or bool(slots & window(house.clock.slot - _ABOUT_THEN, house.clock.slot + _ABOUT_THEN))

    def _learn(self, track: Track, runs: Runs, house: House, at: float, left: float) -> None:
        """Count an absence once, so that a phone that is stuck on "away" for days teaches next to nothing."""
        moments, is_motion = track.status.moments, track.signal is Signal.MOTION
        if is_motion and house.life.door_at > max(left + PRESENCE_LAG, at - _A_CLEANING):
            return  # it is whoever came in, and no pet
        is_first = moments.get("unattended", -inf) < left
        if is_first or (is_motion and runs.unattended.days_seen >= COMMON_WHEN_EMPTY):
            runs.unattended.note(1)
        if is_first:
            moments["unattended"] = at
        if is_first and not is_motion:
            runs.visits = runs.visits or Rhythm()
            runs.visits.note(house.clock.slot)

    def _goes_on(self, track: Track, house: House, at: float, left: float) -> bool:
        """Tell whether this is more of what has been told already in this absence."""
        first, last = house.unexplained_motion
        if last < left or at - last > _STILL_AGAIN:
            first = at
        house.unexplained_motion = first, at
        if track.signal is Signal.MOTION:
            return at - first > _FIRST_MINUTES
        moments = track.status.moments
        # After a second visit, somebody has a key or the phone is wrong.
        if moments.get("visit", 0) > max(left, at - _A_VISIT) or moments.get("visit_before", 0) > max(
            left, at - _A_STAY
        ):
            return True
        moments["visit_before"] = moments.get("visit", 0)
        moments["visit"] = at
        return False
