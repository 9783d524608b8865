"""At rest for far longer than it ever is."""

from ...clock import DAY, HOUR, MINUTE
from ...entity import Signal, number_in
from ...finding import LANES, Finding, Lane, Overrun, Shift
from ...kinds import TOGETHER, Kind
from ...roles.form import Form
from ...roles.role import Role
from ...roles.shape import Shape
from ...units import celsius, scale_of
from ...watching.habits import Peaks
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector
from ..lasting import overdue, thing_of
from ..levels.cooling import HARMFUL
from ..levels.limit import level_of

# A router that restarts takes a plug and a thermometer with it for less time than this.
_POWER_CUT = 45 * MINUTE
# Underfloor heating takes this long to be felt.
_WARMING_UP = 2 * HOUR
# In °C: the least that a room must lose while heat is called for, and lie under its setting.
_LEAST_CHILL, _SHORTFALL = 1.5, 2.0
_BEYOND_ITS_HABIT = 1.3
# A defrost heater is on for less time than this.
_A_DEFROST = 40 * MINUTE
_CALLED = "called_for_heat"


class Stopped(Detector):
    """A fridge, a pump or solar power that does nothing, and heating that is called for in vain."""

    kind = Kind.STOPPED
    signals = frozenset({Signal.MEASUREMENT, Signal.TOTAL, Signal.APPLIANCE})
    attributes = frozenset({"hvac_action", "current_temperature", "temperature", "target_temp_low"})
    looks_while_missing = True

    def check(self, track: Track, house: House) -> Finding | None:
        current, is_missing = track.findings.get(self.kind), track.status.missing_since is not None
        if track.habits.chills:
            return current if is_missing else self._heating(track, track.habits.chills, house)
        if track.form not in (Form.LOAD, Form.ENERGY, Form.SWITCH):
            return None
        if is_missing and track.role is not Role.SOLAR:
            return current or self._lost_power(track, house)
        if current and track.status.active:  # to see whether this run is a real one
            house.lasted(track, track.turned, track.usual.blip)
        if (found := overdue(track, house, Shape.RESTS, is_open=current is not None)) is None:
            return current if current and _may_only_defrost(track, house, current) else None
        expected, since = found
        if track.role is Role.SOLAR and track.gauge:
            track.gauge.levels.brief.lows.mark_incident()
        if current and current.phrase != "power":
            return current
        if expected.habit is None and not expected.is_set and not _has_run(track):
            return None  # it has never been seen to run, like a spare freezer
        if track.status.active and track.role is not Role.SOLAR:
            return None  # if this run proves no real one, its end has it looked at again
        is_sure = track.identity.is_sure
        if track.role is Role.SOLAR and not _should_have_yielded(track, house, since):
            return None
        phrase = {Role.SOLAR: "solar", Role.COLD_STORE: "cold_store"}.get(track.role or Role.OTHER) if is_sure else None
        usual = Overrun(expected.habit) if expected.habit and track.role is not Role.SOLAR else None
        thing, lane = thing_of(track, house), LANES[expected.urgency]
        cause = "solar" if track.role is Role.SOLAR else "stopped"
        return self.found(track, phrase or "rests", since, lane, usual, priority=1, cause=cause, thing=thing)

    def _lost_power(self, track: Track, house: House) -> Finding | None:
        """Find a plug that has gone together with a cold thermometer. Alone, it may only have lost its network."""
        since = track.status.missing_since
        if since is None or track.role is not Role.COLD_STORE or not track.load or track.status.gives_a_code:
            return None
        if not house.lasted(track, since, max(_POWER_CUT, 2 * track.usual.longest_outage)):
            return None
        lost = [
            other
            for other in house.tracks.values()
            if (at := other.status.missing_since) is not None and abs(at - since) <= TOGETHER
        ]
        is_with_it = any(other.role is Role.COLD_STORE and other.form is Form.THERMOMETER for other in lost)
        if not is_with_it or len(lost) > len(house.tracks) / 2 or track.entity.entity_id in house.unreachable:
            return None
        return self.found(
            track, "power", since, Lane.AT_ONCE, priority=1, cause="stopped", thing=thing_of(track, house)
        )

    def _heating(self, track: Track, chills: Peaks, house: House) -> Finding | None:
        status, entity, read = track.status, track.entity, track.attributes
        value, wanted = level_of(track), number_in(str(read.get("temperature") or read.get("target_temp_low")))
        scale, current = scale_of(entity), track.findings.get(self.kind)
        if value is None or wanted is None or read.get("hvac_action") != "heating":
            status.moments.pop(_CALLED, None)
            status.warmest = None
            return None
        since = status.moments.setdefault(_CALLED, house.clock.now)
        status.warmest = warmest = max(value, value if status.warmest is None else status.warmest)
        chill = (warmest - value) / scale
        if chill < max(_LEAST_CHILL, _BEYOND_ITS_HABIT * (chills.usual() or 0)) * house.patience and not current:
            chills.note(chill)
            return None
        if (wanted - value) / scale < _SHORTFALL or not house.lasted(track, since, _WARMING_UP):
            return None
        chills.note(chill)
        chills.mark_incident()
        is_harmful = celsius(value, entity) < HARMFUL
        lane, shift = Lane.AT_ONCE if is_harmful else Lane.HEARTBEAT, Shift(value, entity.unit, origin=warmest)
        return self.found(
            track, "heating", since, lane, shift, priority=1, cause="heating", thing="heating", stage=int(is_harmful)
        )


def _may_only_defrost(track: Track, house: House, current: Finding) -> bool:
    """Tell a cold store whose one run since it stopped proves nothing. A second soon after does, or a long one."""
    activity = track.status.activity
    if track.role is not Role.COLD_STORE or not track.load or activity is None or current.phrase == "power":
        return False
    if not track.status.active:
        return True
    is_a_second = activity.rested > current.since and activity.turned - activity.rested < 3 * _A_DEFROST
    return not (is_a_second or house.lasted(track, activity.turned, _A_DEFROST))


def _should_have_yielded(track: Track, house: House, since: float) -> bool:
    """Doubt a mere guess. It may be the computer of someone on holiday, or the surplus of panels that do yield."""
    if track.entity.entity_id in house.unreachable or track.identity.is_sure or not track.load:
        return track.entity.entity_id not in house.unreachable
    others = (other for entity_id in house.solar if (other := house.tracks.get(entity_id)) and other is not track)
    is_a_surplus = any(other.role is Role.SOLAR and other.status.since > since + DAY / 2 for other in others)
    return not (is_a_surplus or house.empty_for(DAY))


def _has_run(track: Track) -> bool:
    runs = track.habits.runs
    return runs is not None and bool(runs.rhythm.today or runs.rhythm.days_used or any(runs.counts))
