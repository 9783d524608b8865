"""Smoke, gas, carbon monoxide, a leak or a triggered alarm."""

from ..clock import MINUTE
from ..entity import Role
from ..finding import Finding, Kind, Lane
from ..house import House
from ..track import Track
from .base import Detector

# Some leak probes read wet for a few seconds after they power up.
_BOOT = 45.0
# A probe at the edge of a puddle flickers. After two alarms this close together, it must stay clear this long.
_FLICKER = 10 * MINUTE


class Hazard(Detector):
    """Never learned away, and never made to wait but for a leak sensor's boot."""

    kind = Kind.HAZARD
    roles = frozenset({Role.HAZARD})

    def check(self, track: Track, house: House) -> Finding | None:
        status, marks = track.status, track.status.marks
        current = track.findings.get(self.kind)
        if not status.active:
            flickers = current and current.since - marks.get("previous_alarm", 0) < _FLICKER
            if flickers and not house.lasted(track, status.since, _FLICKER):
                return current
            if current:
                marks["previous_alarm"] = current.since
            return None
        if current:
            return current
        if track.entity.device_class == "moisture" and not house.lasted(track, track.booted, _BOOT):
            return None
        phrase = "alarm" if track.domain == "alarm_control_panel" else track.entity.device_class
        return self.found(track, phrase=phrase, since=status.since, lane=Lane.AT_ONCE, priority=2)
