"""A battery that needs changing."""

from ..clock import DAY, HOUR
from ..entity import Role
from ..finding import Finding, Kind, Lane
from ..house import House
from ..track import Track
from .base import Detector

_LOW, _CRITICAL = 20, 5
# Coin cells swing by tens of points with the temperature, so only this level, or a calm week, ends a low.
_REPLACED, _RECOVERED = 60, 7 * DAY
# A cell dips while its radio sends; a phone may lie flat for an evening.
_DIP, _LEFT_UNCHARGED = 1 * HOUR, 2 * DAY
_REMINDER = 7 * DAY


class LowBattery(Detector):
    """For the briefing, and again each week. One that turns critical does not wait for that."""

    kind = Kind.LOW_BATTERY
    roles = frozenset({Role.BATTERY})

    def check(self, track: Track, house: House) -> Finding | None:
        status, marks, now = track.status, track.status.marks, house.clock.now
        current, level = track.findings.get(self.kind), status.value
        if level is not None:
            self._note_charging(track, level)
        is_low = status.active if level is None else level < _LOW
        if not is_low:
            if level is None:
                is_over = not current or house.lasted(track, status.since, DAY / 2)
            else:
                is_over = level >= _REPLACED or house.lasted(track, marks.get("last_low", 0), _RECOVERED)
            if is_over:
                marks.pop("low", None)
            return None if is_over else current

        marks["last_low"], since = now, marks.setdefault("low", now)
        if not current and not house.lasted(track, since, _LEFT_UNCHARGED if self._is_charged(track) else _DIP):
            return None
        critical = level is not None and level <= _CRITICAL and house.lasted(track, status.since, _DIP)
        return self.found(
            track,
            phrase="flag" if level is None else "critical" if critical else "low",
            since=since,
            value=level,
            unit="%",
            lane=Lane.BRIEFING,
            priority=1,
            cause=f"battery:{track.entity.device or track.entity.entity_id}",
            stage=int(house.clock.elapsed(since) // _REMINDER) + critical,
        )

    def _note_charging(self, track: Track, level: float) -> None:
        marks = track.status.marks
        trough = marks["trough"] = min(level, marks.get("trough", level))
        if level >= _REPLACED and level - trough >= 25 and track.habits.recharges:
            track.habits.recharges.note(1)
            marks["trough"] = level

    def _is_charged(self, track: Track) -> bool:
        """Tell a phone, a vacuum or a car from a cell, which goes up only when it is changed."""
        return track.habits.recharges is not None and track.habits.recharges.days_seen >= 2
