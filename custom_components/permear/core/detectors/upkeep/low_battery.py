"""A battery that needs changing."""

from dataclasses import replace
from math import inf

from ...clock import DAY, HOUR
from ...entity import Signal
from ...finding import Finding, Lane, Reading
from ...kinds import Kind
from ...roles.role import Role
from ...watching.house import House
from ...watching.track import Charge, Track
from ..base import Detector

LOW, _CRITICAL = 20, 5
# Coin cells swing by tens of points with the temperature, so only this level, or a calm week, ends a low.
_REPLACED, _RECOVERED = 60, 7 * DAY
# A cell dips while its radio sends.
_DIP = 1 * HOUR
# A charge gains this many points: up to a high level, or in this many steps, which a cell's swings do not take.
_CHARGE, _STEPS = 25, 5
# A home battery may lie flat from November to February.
_STAYS_RECHARGEABLE = 180 * DAY
# A cell that plunges by this many points at once, and jumps back, was never charged. It is flat once it stays down.
_PLUNGE, _LONGEST_SWING = 45, DAY
_CHARGED = (Role.VEHICLE, Role.ROBOT)


def gets_charged(track: Track, now: float) -> bool:
    """Tell whether a battery is known to be one that is charged, and not changed."""
    was_charged = now - track.status.moments.get("charged", -inf) < _STAYS_RECHARGEABLE
    return was_charged or track.entity.registered_role in _CHARGED


class LowBattery(Detector):
    """For the briefing. One that is almost flat is news again."""

    kind = Kind.LOW_BATTERY
    signals = frozenset({Signal.BATTERY})

    def check(self, track: Track, house: House) -> Finding | None:
        status, moments, now = track.status, track.status.moments, house.clock.now
        current, level = track.findings.get(self.kind), status.value
        if level is not None:
            self._note_charging(track, level, now)
        is_low = status.active if level is None else level < LOW
        if not is_low:
            if level is None:
                is_over = not current or house.lasted(track, status.since, DAY / 2)
            else:
                is_over = level >= _REPLACED or house.lasted(track, moments.get("last_low", 0), _RECOVERED)
            if is_over:
                moments.pop("low", None)
            return None if is_over or not current else replace(current, easing=True)

        moments["last_low"], since = now, moments.setdefault("low", now)
        if not current and (
            self._is_charged(track, house, since)
            or track.entity.registered_role in _CHARGED
            or not house.lasted(track, since, _DIP)
        ):
            return None
        critical = level is not None and level <= _CRITICAL and house.lasted(track, status.since, _DIP)
        phrase, reading = ("flag", None) if level is None else ("critical" if critical else "low", Reading(level, "%"))
        cause = f"battery:{track.entity.device or track.entity.entity_id}"
        return self.found(track, phrase, since, Lane.BRIEFING, reading, priority=1, cause=cause, stage=int(critical))

    def _note_charging(self, track: Track, level: float, now: float) -> None:
        status, recharges = track.status, track.habits.recharges
        charge = status.charge = status.charge or Charge(level, level)
        before, charge.level = charge.level, level
        if level < before:
            charge.trough, charge.steps = level, 0
            if before - level >= _PLUNGE:
                status.moments["plunged"] = now
        elif level > before and recharges:
            charge.steps += 1
            is_gradual = charge.steps >= _STEPS
            if level - charge.trough >= _CHARGE and (is_gradual or level >= _REPLACED):
                charge.trough, charge.steps = level, 0
                recharges.note(1)
                # A cell may be changed twice in three weeks, if the first spare was old.
                if recharges.days_seen >= (1 if is_gradual else 2):
                    status.moments["charged"] = now

    def _is_charged(self, track: Track, house: House, low_since: float) -> bool:
        """Tell a phone, a vacuum or a car from a cell, which goes up only when it is changed."""
        moments = track.status.moments
        if house.clock.now - moments.get("charged", -inf) >= _STAYS_RECHARGEABLE:
            return False
        only_swings = low_since - moments.get("plunged", -inf) < _RECOVERED
        return not (only_swings and house.lasted(track, low_since, _LONGEST_SWING))
