"""A measurement outside its usual range for a sustained time, or at a usual level for an unusual time."""

from dataclasses import replace

from ...clock import DAY, HOUR
from ...entity import Signal
from ...finding import Excursion, Finding, Lane
from ...kinds import Kind
from ...roles.role import Role
from ...units import celsius, watts
from ...watching.gauge import Gauge, Range
from ...watching.habits import Peaks
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector
from ..lasting import thing_of

# Longer than a shower, a defrost or a kettle; and longer than a wash or a roast.
SPANS = {"brief": 1 * HOUR, "lasting": 4 * HOUR}
# After this long back within the margin, the episode is over, even if the old range is never quite regained.
_EASED = 4 * HOUR
# With the heating or cooling turned down for a trip, a room is safe between these °C, and takes this long to recover.
_SAFE_WHEN_AWAY, _WARMING_UP = (8, 35), 12 * HOUR
# A long trip with no away mode teaches that nobody showers, cooks or breathes here. The first days back undo that.
_MADE_BY_PEOPLE = ("carbon_dioxide", "humidity", "power")
_LONG_TRIP, _RELEARNING = 14 * DAY, 2 * DAY
# The next afternoons of a heat wave are the same news.
_SAME_SPELL_DAYS = 3


class OutOfRange(Detector):
    """At once for a cold store that warms."""

    kind = Kind.OUT_OF_RANGE
    signals = frozenset({Signal.MEASUREMENT})

    def check(self, track: Track, house: House) -> Finding | None:
        gauge, value, moments = track.gauge, track.status.value, track.status.moments
        if gauge is None or value is None:
            return None
        if (current := track.findings.get(self.kind)) and isinstance(current.evidence, Excursion):
            return self._follow(current, current.evidence, track, gauge, value, house)
        for (name, span), usual in zip(SPANS.items(), (gauge.brief, gauge.lasting), strict=True):
            if usual is None or not usual.side(value):
                moments.pop(name, None)
            elif _is_explained(track, value, usual, house):
                moments.pop(name, None)
                house.wake(track, house.clock.now + HOUR)
            elif house.lasted(track, since := moments.setdefault(name, house.clock.now), span):
                moments.pop("brief", None)
                moments.pop("lasting", None)
                return self._begin(track, house, gauge, value, usual, since)
        return None

    def _begin(self, track: Track, house: House, gauge: Gauge, value: float, usual: Range, since: float) -> Finding:
        entity, side = track.entity, usual.side(value)
        urgent = gauge.is_cold_store and side > 0
        same_spell = any(peaks.had_incident(_SAME_SPELL_DAYS) for peaks in _peaks(gauge, side))
        for peaks in _peaks(gauge, side):
            peaks.mark_incident()
        low, high = gauge.levels.usual() or (usual.low, usual.high)
        swing = min(low, usual.low), max(high, usual.high)
        is_a_usual_level = not (gauge.brief and gauge.brief.side(value)) or swing[0] <= value <= swing[1]
        evidence = Excursion(
            value, entity.unit, low=usual.low, high=usual.high, is_only_too_long=is_a_usual_level, swing=swing
        )
        is_a_symptom = urgent or track.load or (track.role is Role.ROOM and side < 0)
        lane, cause = (
            (Lane.AT_ONCE, "cold_store") if urgent else (Lane.HEARTBEAT, entity.device_class or entity.entity_id)
        )
        phrase, priority = "high" if side > 0 else "low", int(urgent or not (same_spell or entity.device_class is None))
        return self.found(
            track,
            phrase,
            since,
            lane,
            evidence,
            priority=priority,
            cause=f"{cause}:{side}",
            thing=thing_of(track, house) if is_a_symptom else None,
        )

    def _follow(
        self, current: Finding, was: Excursion, track: Track, gauge: Gauge, value: float, house: House
    ) -> Finding | None:
        """Keep it open until the value is back inside the range that it left, not merely inside the margin."""
        side = 1 if current.phrase == "high" else -1
        edge = was.high if side > 0 else was.low
        moments, easing = track.status.moments, gauge.floor <= value <= gauge.ceiling
        is_back = (value - edge) * side <= 0 or was.unit != track.entity.unit
        if is_back or (easing and house.lasted(track, moments.setdefault("eased", house.clock.now), _EASED)):
            moments.pop("eased", None)
            return None
        if not easing:
            moments.pop("eased", None)
            for peaks in _peaks(gauge, side):
                peaks.mark_incident()
        return replace(current, evidence=replace(was, value=value), easing=easing)


def _is_explained(track: Track, value: float, usual: Range, house: House) -> bool:
    entity = track.entity
    since_the_trip = house.clock.now - house.back_from_a_trip
    if entity.device_class in _MADE_BY_PEOPLE and house.trip_length > _LONG_TRIP and since_the_trip < _RELEARNING:
        return True
    if track.role is Role.OUTDOORS and track.identity.is_sure and (value < usual.low or entity.registered_role):
        return True  # it is the weather
    levels, month = track.habits.levels, house.clock.local(house.clock.now).month
    if (
        levels
        and track.role is not Role.COLD_STORE
        and (season := levels.season(month))
        and season[0] <= value <= season[1]
    ):
        return True  # it was like this a year ago
    if entity.device_class == "power":
        # The first clear day after a dull month fills the home battery, the car and the grid. Those come
        # to rest at zero or below, which the home's own load never does.
        return usual.low <= 0 and watts(value - usual.ceiling, entity) < house.sunshine
    if entity.device_class != "temperature":
        return False
    least, most = _SAFE_WHEN_AWAY
    is_turned_down = house.rules.away is not None or since_the_trip < _WARMING_UP
    return is_turned_down and all(least < celsius(level, entity) < most for level in (value, usual.low, usual.high))


def _peaks(gauge: Gauge, side: int) -> tuple[Peaks, Peaks]:
    brief, lasting = gauge.levels.brief, gauge.levels.lasting
    return (brief.highs, lasting.highs) if side > 0 else (brief.lows, lasting.lows)
