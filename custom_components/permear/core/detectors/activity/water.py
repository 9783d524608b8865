"""Water that gushes, or never comes to rest."""

from ...clock import HOUR, MINUTE
from ...entity import Signal
from ...finding import LANES, Finding, Lane, Overrun, Reading
from ...kinds import Kind
from ...roles.form import Form
from ...roles.shape import Shape
from ...things.expectations import expectations
from ...units import litres
from ...watching.activity import PAUSES, Draw
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector
from ..lasting import overdue

_WATER = frozenset({Signal.FLOW, Signal.TOTAL})
# A meter's draw is over once it has missed this many of its readings.
_MISSED_READINGS = 2.5


class Burst(Detector):
    """More water in one go than this home ever takes. It is a hazard, like a leak that a sensor finds."""

    kind = Kind.HAZARD
    signals = _WATER

    def check(self, track: Track, house: House) -> Finding | None:
        activity, use, current = track.status.activity, track.habits.use, track.findings.get(self.kind)
        if track.form is not Form.WATER or activity is None or use is None or use.draws is None:
            return None
        if current:
            use.draws.mark_incident()
        if (draw := activity.draw) is None or _is_over(track, house, draw):
            return None
        if current and current.since == draw.since:
            return current
        for expected in expectations(track, house, Shape.DRAWS):
            is_a_flow = track.signal is Signal.FLOW
            drawn = draw.litres + is_a_flow * draw.rate * house.clock.elapsed(draw.at) / MINUTE
            if expected.limit is not None and drawn >= expected.limit - 0.01:
                use.draws.mark_incident()
                rate = draw.rate / litres(1, track.entity) if is_a_flow else draw.rate
                reading = Reading(rate, track.entity.unit if is_a_flow else "L/min")
                return self.found(
                    track, "burst", draw.since, Lane.AT_ONCE, reading, priority=2, cause="water", thing="water"
                )
            if expected.limit is not None and is_a_flow:
                house.wake(track, house.clock.now + max(1.0, (expected.limit - drawn) / draw.rate * MINUTE))
        return None


def _is_over(track: Track, house: House, draw: Draw) -> bool:
    """Tell whether a total has fallen silent. A flow says by itself when it stops."""
    pause = min(max(PAUSES[0], _MISSED_READINGS * draw.interval), 3 * HOUR)
    return track.signal is Signal.TOTAL and house.lasted(track, draw.at, pause)


class Trickle(Detector):
    """A running toilet or a dripping tap, however little it takes."""

    kind = Kind.TRICKLE
    signals = _WATER

    def check(self, track: Track, house: House) -> Finding | None:
        current, activity = track.findings.get(self.kind), track.status.activity
        if track.form is not Form.WATER or activity is None:
            return None
        if (found := overdue(track, house, Shape.TRICKLES, is_open=current is not None)) is None:
            # A leak that flickers is not over at its first short pause.
            return current if current and not house.lasted(track, activity.stirred, PAUSES[1]) else None
        expected, since = found
        if track.signal is Signal.FLOW and expected.habit is None and since <= track.habits.first_seen:
            return None  # it has never been seen at rest, and may be a heating circuit
        usual = Overrun(expected.habit) if expected.habit else None
        lane = LANES[expected.urgency]
        return current or self.found(track, "never_still", since, lane, usual, priority=1, cause="water", thing="water")
