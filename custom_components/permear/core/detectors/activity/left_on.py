"""Open, on or in use for far longer than it ever is."""

from ...clock import DAY, HOUR
from ...entity import JAMMED, Cause, Signal
from ...finding import LANES, Finding, Lane, Overrun
from ...kinds import Kind
from ...roles.form import Form
from ...roles.shape import Shape, Urgency
from ...things.expectations import Expectation
from ...watching.house import House
from ...watching.track import FOUND_OPEN, Track
from ..base import Detector
from ..lasting import overdue, thing_of

_LIGHTS_IN_AN_EMPTY_HOME = 2 * HOUR


class LeftOn(Detector):
    """The table of roles says how long is too long, and how urgent that is."""

    kind = Kind.LEFT_ON
    signals = frozenset(
        {Signal.OPENING, Signal.LOCK, Signal.VALVE, Signal.FLOW, Signal.APPLIANCE, Signal.LIGHT, Signal.MEASUREMENT}
    )

    def check(self, track: Track, house: House) -> Finding | None:
        status, runs = track.status, track.habits.runs
        current = track.findings.get(self.kind)
        if runs is None:
            return None
        if track.signal is Signal.LIGHT:
            return self._light(track, house) if status.active else None
        if not (status.active or track.load or current):
            return None
        if not current and (status.state == JAMMED or Kind.FAULT in track.findings):
            return None
        if current:
            runs.longest.mark_incident()
        found = overdue(track, house, Shape.RUNS, Shape.IN_USE, is_open=current is not None)
        if current and (found or (status.active and track.turned <= current.since)):
            return current
        if found is None:
            if (
                status.active
                and track.usual.longest_run is not None
                and (length := house.clock.elapsed(track.turned)) > DAY
            ):
                runs.longest.note(length)  # or the habit that allows it would age away while it goes on
            return None
        expected, since = found
        # A lock that nobody uses was open before it was first seen, and always will be.
        if expected.habit is None and not expected.is_set and since <= track.habits.first_seen:
            return None
        return self._finding(track, house, expected, since)

    def _finding(self, track: Track, house: House, expected: Expectation, since: float) -> Finding:
        entity, lane = track.entity, LANES[expected.urgency]
        if FOUND_OPEN in track.status.moments and house.clock.is_night:
            lane = Lane.HEARTBEAT  # it may well be shut
        phrase: str = "in_use" if expected.shape is Shape.IN_USE else "running" if track.load else track.verb
        usual = track.typical_run if expected.shape is Shape.RUNS else expected.habit
        thing = None if track.form is Form.DOOR else thing_of(track, house)
        cause = thing if thing == "water" or track.load else f"left_on:{entity.area or entity.entity_id}"
        matters = expected.urgency is Urgency.URGENT or expected.is_set or track.load is not None
        overrun = Overrun(usual) if usual else None
        return self.found(track, phrase, since, lane, overrun, priority=int(matters), cause=cause, thing=thing)

    def _light(self, track: Track, house: House) -> Finding | None:
        status = track.status
        if house.empty_since is None or status.cause is Cause.AUTOMATION or status.since > house.empty_since:
            return None
        if not house.lasted(track, house.empty_since, _LIGHTS_IN_AN_EMPTY_HOME * house.patience):
            return None
        return self.found(track, phrase="light", since=house.empty_since, lane=Lane.HEARTBEAT, cause="lights")
