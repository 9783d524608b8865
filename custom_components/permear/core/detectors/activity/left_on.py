"""Open or on for far longer than it ever is."""

from ...clock import DAY, HOUR, MINUTE
from ...entity import Cause, Signal
from ...finding import Finding, Lane, Overrun
from ...kinds import Kind
from ...watching.habits import Runs
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

# For what cannot wait, and for the rest: the least time that is too long, and the multiple of its longest usual run.
_URGENT = 20 * MINUTE, 2.0
_OTHER = 3 * HOUR, 3.0
# Filling a bath or watering the garden takes longer than a door does.
_LEAST_FOR_WATER = 45 * MINUTE
# What is guarded, or runs water, is not left unwatched just because its habits are unknown.
_WITHOUT_HABITS = 3 * HOUR
# For a blind, or the heating, being open or on is one of two normal states.
_A_NORMAL_STATE = 11 * HOUR
_LIGHTS_IN_AN_EMPTY_HOME = 2 * HOUR


class LeftOn(Detector):
    """At once for a guarded door and for water."""

    kind = Kind.LEFT_ON
    signals = frozenset({Signal.OPENING, Signal.LOCK, Signal.VALVE, Signal.FLOW, Signal.APPLIANCE, Signal.LIGHT})

    def check(self, track: Track, house: House) -> Finding | None:
        status, runs = track.status, track.habits.runs
        current = track.findings.get(self.kind)
        if runs is None:
            return None
        if current:  # also as it ends, which is when its length is learned
            runs.longest.mark_incident()
        if not status.active:
            return None
        if track.signal is Signal.LIGHT:
            return self._light(track, house)
        is_water = track.signal in (Signal.VALVE, Signal.FLOW)
        urgent = is_water or track.usual.guarded
        if not current:
            limit = self._limit(track, runs, urgent=urgent, is_water=is_water)
            if limit is None and (length := house.clock.elapsed(status.since)) > DAY:
                runs.longest.note(length)  # or the habit that allows it would age away while it goes on
            if limit is None or not house.lasted(track, status.since, limit * house.patience):
                return None
        runs.longest.mark_incident()
        overrun = None if track.usual.longest_run is None else Overrun(runs.typical)
        lane = Lane.AT_ONCE if urgent else Lane.HEARTBEAT
        cause = "water" if is_water else f"left_on:{track.entity.area or track.entity.entity_id}"
        return current or self.found(track, track.verb, status.since, lane, overrun, priority=int(urgent), cause=cause)

    def _limit(self, track: Track, runs: Runs, *, urgent: bool, is_water: bool) -> float | None:
        longest = track.usual.longest_run
        if longest is None:
            # A mains valve, or a lock that nobody uses, was open before it was first seen and always will be.
            seen_to_open = track.status.since > track.habits.first_seen
            if not urgent or not seen_to_open or track.signal is Signal.VALVE:
                return None
            return max(_WITHOUT_HABITS, 2 * (runs.longest.usual(repeats=1) or 0))
        if longest > (DAY if urgent else _A_NORMAL_STATE):
            return None
        least, multiple = _URGENT if urgent else _OTHER
        return max(_LEAST_FOR_WATER if is_water else least, multiple * longest)

    def _light(self, track: Track, house: House) -> Finding | None:
        status = track.status
        if house.empty_since is None or status.cause is Cause.AUTOMATION or status.since > house.empty_since:
            return None
        if not house.lasted(track, house.empty_since, _LIGHTS_IN_AN_EMPTY_HOME * house.patience):
            return None
        return self.found(track, phrase="light", since=house.empty_since, lane=Lane.HEARTBEAT, cause="lights")
