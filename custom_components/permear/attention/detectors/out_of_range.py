"""A measurement outside its usual range for a sustained time, or at a usual level for an unusual time."""

from dataclasses import replace

from ..clock import DAY, HOUR
from ..entity import Role
from ..finding import Finding, Kind, Lane
from ..gauge import Gauge
from ..habits import Peaks
from ..house import House
from ..track import Track
from .base import Detector

# Longer than a shower, a defrost or a kettle; and longer than a wash or a roast.
_BRIEF, _LASTING = 1 * HOUR, 4 * HOUR
# After this long it is the way things are, and the habit has caught up.
_NEW_NORMAL = 14 * DAY
# The next afternoons of a heat wave are the same news.
_SAME_SPELL_DAYS = 3


class OutOfRange(Detector):
    """At once for a cold store that warms."""

    kind = Kind.OUT_OF_RANGE
    roles = frozenset({Role.MEASUREMENT})

    def check(self, track: Track, house: House) -> Finding | None:
        gauge, value, marks = track.gauge, track.status.value, track.status.marks
        if gauge is None or value is None:
            return None
        if current := track.findings.get(self.kind):
            return self._follow(current, track, gauge, value, house)
        for mark, usual, span in (("brief", gauge.brief, _BRIEF), ("lasting", gauge.lasting, _LASTING)):
            if usual is None or not (side := usual.side(value)):
                marks.pop(mark, None)
            elif house.lasted(track, since := marks.setdefault(mark, house.clock.now), span):
                marks.clear()
                urgent = gauge.is_cold_store and side > 0
                same_spell = any(peaks.had_incident(_SAME_SPELL_DAYS) for peaks in _peaks(gauge, side))
                for peaks in _peaks(gauge, side):
                    peaks.mark_incident()
                return self.found(
                    track,
                    phrase="high" if side > 0 else "low",
                    since=since,
                    value=value,
                    unit=track.entity.unit,
                    low=usual.low,
                    high=usual.high,
                    lane=Lane.AT_ONCE if urgent else Lane.HEARTBEAT,
                    priority=int(urgent or not (same_spell or track.entity.device_class is None)),
                    cause=f"{'cold_store' if urgent else track.entity.device_class or track.entity.entity_id}:{side}",
                )
        return None

    def _follow(self, current: Finding, track: Track, gauge: Gauge, value: float, house: House) -> Finding | None:
        """Keep it open until the value is back inside the range that it left, not merely inside the margin."""
        side = 1 if current.phrase == "high" else -1
        edge = current.high if side > 0 else current.low
        if edge is None or (value - edge) * side <= 0 or current.unit != track.entity.unit:
            return None
        easing = gauge.floor <= value <= gauge.ceiling
        if not easing:
            for peaks in _peaks(gauge, side):
                peaks.mark_incident()
        elif house.clock.elapsed(current.since) > _NEW_NORMAL:
            return None
        return replace(current, value=value, easing=easing)


def _peaks(gauge: Gauge, side: int) -> tuple[Peaks, Peaks]:
    brief, lasting = gauge.levels.brief, gauge.levels.lasting
    return (brief.highs, lasting.highs) if side > 0 else (brief.lows, lasting.lows)
