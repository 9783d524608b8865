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
        phrase = "alarm" if track.domain == "alarm_control_panel" else track.entity.device_class
        is_a_probe = phrase == "moisture"
        if not status.active:
            flickers = is_a_probe and current and current.since - marks.get("previous_alarm", 0) < _FLICKER
            if flickers and not house.lasted(track, status.since, _FLICKER):
                return current
            if current:
                marks["previous_alarm"] = current.since
            return None
        if current and current.phrase == phrase:
            return current
        if is_a_probe and not house.lasted(track, track.booted, _BOOT):
            return current
        stage = current.stage + 1 if current else 0  # what was taken for a leak has turned out to be gas
        return self.found(track, phrase=phrase, since=status.since, lane=Lane.AT_ONCE, priority=2, stage=stage)
