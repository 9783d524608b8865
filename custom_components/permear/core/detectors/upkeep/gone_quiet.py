"""A dependable sensor that is unavailable, or frozen on one value."""

from ...clock import DAY, HOUR
from ...entity import Signal
from ...finding import Finding, Lane, Reading
from ...kinds import Kind
from ...roles.form import Form
from ...roles.role import Role
from ...watching.house import House
from ...watching.track import Track
from ...watching.usual import FEWEST_DAYS
from ..base import Detector

_LEAST_OUTAGE, _LEAST_SILENCE = 6 * HOUR, 16 * HOUR
# What is usually gone or flat for longer than these is switched off as a habit.
_DEPENDABLE_OUTAGE, _DEPENDABLE_SILENCE = 4 * HOUR, 14 * HOUR
_MULTIPLE = 2.5
_LEAST_FOR_A_FRIDGE = 3 * HOUR
# These move by themselves. Any other reading may rightly rest: on zero, or because nobody is home.
_ALWAYS_MOVING = ("temperature", "humidity")
_NEVER_RESTS = 2 * HOUR
_SATURATED = 98


class GoneQuiet(Detector):
    """For the briefing, unless it is a hazard sensor that has gone."""

    kind = Kind.GONE_QUIET
    signals = frozenset(
        {
            Signal.HAZARD,
            Signal.OPENING,
            Signal.LOCK,
            Signal.VALVE,
            Signal.FLOW,
            Signal.MOTION,
            Signal.MEASUREMENT,
            Signal.TOTAL,
        }
    )

    looks_while_missing = True

    def check(self, track: Track, house: House) -> Finding | None:
        status = track.status
        current = track.findings.get(self.kind)
        if current and current.phrase in ("frozen", "still") and status.since == current.since:
            track.habits.silences.mark_incident()
            return current
        if status.missing_since is not None:
            return self._unavailable(track, house, status.missing_since)
        return self._frozen(track, house)

    def _unavailable(self, track: Track, house: House, since: float) -> Finding | None:
        is_hazard, usual = track.signal is Signal.HAZARD, track.usual.longest_outage
        if self.kind not in track.findings:
            known = track.status.state is not None and (is_hazard or track.habits.days >= FEWEST_DAYS)
            if not known or usual > _DEPENDABLE_OUTAGE or track.entity.entity_id in house.unreachable:
                return None
            if Kind.STOPPED in track.findings or (track.status.gives_a_code and _is_switched_off(track, house)):
                return None
            if track.role in (Role.VEHICLE, Role.SOLAR):  # these sleep for days, or have a detector of their own
                return None
            least = _LEAST_FOR_A_FRIDGE if track.role is Role.COLD_STORE and track.load else _LEAST_OUTAGE
            if not house.lasted(track, since, max(least, _MULTIPLE * usual) * house.patience):
                return None
        track.habits.outages.mark_incident()
        # A fridge's plug that is gone may have no power, and neither would the fridge.
        is_pressing = is_hazard or (track.role is Role.COLD_STORE and track.load is not None)
        phrase = "no_reading" if track.status.gives_a_code else "unavailable"
        return self._finding(track, phrase, since, Lane.HEARTBEAT if is_pressing else Lane.BRIEFING)

    def _frozen(self, track: Track, house: House) -> Finding | None:
        status, usual = track.status, track.usual.longest_silence
        if usual is None or usual > _DEPENDABLE_SILENCE or track.signal not in (Signal.MEASUREMENT, Signal.MOTION):
            return None
        if track.findings:  # it is stuck on a level that has been told
            return None
        if track.signal is Signal.MOTION:
            # Only while other things show that people are about, and have been all this time.
            since, least = max(status.since, house.back_from_a_trip), 2 * DAY
            if house.last_sign_of_life < house.clock.now - DAY / 2 or house.empty_since is not None:
                return None
        elif _is_at_a_limit(track):
            return None
        elif track.entity.device_class in _ALWAYS_MOVING or usual < _NEVER_RESTS:
            since, least = status.since, _LEAST_SILENCE
        else:
            return None
        if not house.lasted(track, max(since, track.came_up), max(least, _MULTIPLE * usual) * house.patience):
            return None
        track.habits.silences.mark_incident()
        return self._finding(track, "still" if status.value is None else "frozen", status.since, Lane.BRIEFING)

    def _finding(self, track: Track, phrase: str, since: float, lane: Lane) -> Finding:
        entity, value = track.entity, track.status.value
        reading = Reading(value, entity.unit) if value is not None and phrase == "frozen" else None
        cause = f"quiet:{entity.device or entity.entity_id}"
        return self.found(track, phrase, since, lane, reading, priority=1, cause=cause)


def _is_at_a_limit(track: Track) -> bool:
    """Fog holds a hygrometer at the top of its scale for days, and whatever is switched off reads zero."""
    entity, value = track.entity, track.status.value or 0
    return (entity.unit == "%" and value >= _SATURATED) or (value == 0 and entity.device_class not in _ALWAYS_MOVING)


def _is_switched_off(track: Track, house: House) -> bool:
    return any(part.form is Form.SWITCH and not part.status.active for part in house.parts_of(track))
