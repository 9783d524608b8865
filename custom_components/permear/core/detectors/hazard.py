"""Smoke, gas, carbon monoxide, a leak or a triggered alarm."""

from dataclasses import replace

from ..clock import HOUR, MINUTE
from ..entity import Signal
from ..finding import Finding, Lane
from ..kinds import Kind
from ..watching.house import House
from ..watching.track import LOST_AT, Track
from .base import Detector

# Some leak probes read wet for a few seconds after they power up.
_BOOT = 45.0
# A probe at the edge of a puddle flickers. After two alarms this close together, it must stay clear this long.
_FLICKER = 10 * MINUTE


# An alarm that was out of sight for this long may have ended and begun again, so it is told again.
_UNSEEN = HOUR


class Hazard(Detector):
    """Never learned away, and never made to wait but for a leak sensor's boot."""

    kind = Kind.HAZARD
    signals = frozenset({Signal.HAZARD})

    def check(self, track: Track, house: House) -> Finding | None:
        status, moments = track.status, track.status.moments
        current = track.findings.get(self.kind)
        phrase = "alarm" if track.domain == "alarm_control_panel" else track.entity.device_class or ""
        is_a_probe = phrase == "moisture"
        if not status.active:
            moments.pop(LOST_AT, None)
            flickers = is_a_probe and current and current.since - moments.get("previous_alarm", 0) < _FLICKER
            if current and flickers and not house.lasted(track, status.since, _FLICKER):
                return replace(current, easing=True)
            if current:
                moments["previous_alarm"] = current.since
            return None
        was_unseen = current is not None and (
            track.came_up - moments.get(LOST_AT, track.came_up) > _UNSEEN
            or house.clock.downtime(current.since, house.clock.now) > _UNSEEN
        )
        if current and current.phrase == phrase and not was_unseen:
            moments.pop(LOST_AT, None)
            return replace(current, easing=False) if current.easing else current
        if is_a_probe and not house.lasted(track, track.booted, _BOOT):
            return current
        moments.pop(LOST_AT, None)
        if was_unseen:
            status.since = house.clock.now
        stage = current.stage + 1 if current else 0  # what was taken for a leak has turned out to be gas
        return self.found(track, phrase=phrase, since=status.since, lane=Lane.AT_ONCE, priority=2, stage=stage)
