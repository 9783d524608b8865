"""The end of a programme, soak pauses and anti-crease turns aside."""

from ...clock import HOUR, MINUTE
from ...entity import Signal
from ...finding import Finding, Lane
from ...kinds import Kind
from ...roles.role import Role
from ...things.offers import finished_rules
from ...watching.activity import Activity, Programme
from ...watching.habits import Use
from ...watching.house import House
from ...watching.load import Load
from ...watching.track import Track
from ..base import Detector

_WINDOW = 3 * MINUTE
# A window is work if it was busy for this share of it, or took this many watts. An anti-crease turn does neither.
_BUSY_SHARE, _WORKING_WATTS = 0.3, 60
# It has finished after the first with no work. Few programmes are as short as the second, so those wait the third.
_QUIET, _A_SHORT_PROGRAMME, _A_SOAK = 6 * MINUTE, 25 * MINUTE, 20 * MINUTE
# A drain or a door lock takes less time and energy than these.
_LEAST_TIME, _LEAST_WATT_HOURS = 10 * MINUTE, 50
# Work that follows within this time may belong to the same programme.
_LONGEST_SOAK = HOUR
# A soak comes at the same point, and lasts the same, each time. Reloading the machine does not.
_SOAKS_KEPT, _ALIKE = 6, 4 * MINUTE
# The states that appliances report at the end, and while they wait for more.
_ENDED = frozenset({"complete", "completed", "done", "end", "ended", "finish", "finished", "program_ended"})
_RAN = "ran_from"


class Finished(Detector):
    """A washer's pauses are learned before anyone asks, so that the first wash after that is told rightly."""

    kind = Kind.FINISHED
    signals = frozenset({Signal.MEASUREMENT, Signal.APPLIANCE, Signal.STATUS})

    def check(self, track: Track, house: House) -> Finding | None:
        is_wanted, activity, load = bool(finished_rules(track, house)), track.status.activity, track.load
        if load and activity and (is_wanted or track.role is Role.WASHER):
            ended = _follow(track, house, load, activity)
        else:
            ended = _stops(track, house) if is_wanted and not track.gauge else None
        if ended is None or not is_wanted:
            return None
        return self.found(track, "finished", ended, Lane.AT_ONCE, priority=1, momentary=True)


def _stops(track: Track, house: House) -> float | None:
    """Take an appliance's own word for it."""
    status, moments = track.status, track.status.moments
    is_running = (status.state or "").lower() not in _ENDED if track.domain == "sensor" else status.active
    if is_running:
        moments.setdefault(_RAN, status.since)
        return None
    if _RAN not in moments or (track.domain != "sensor" and not house.lasted(track, status.since, _WINDOW)):
        return None
    return status.since if status.since - moments.pop(_RAN) >= _LEAST_TIME / 2 or track.domain == "sensor" else None


def _follow(track: Track, house: House, load: Load, activity: Activity) -> float | None:
    """Return when a programme's work ended, once it is sure to have."""
    now, programme = house.clock.now, activity.programme
    load.count(activity, now)
    if programme is None:
        if not activity.is_stirring:
            return None
        programme = activity.programme = Programme(now, now, now)
    if not house.lasted(track, programme.window, _WINDOW):
        return None
    _close_window(programme, activity, now)
    house.wake(track, now + _WINDOW)
    quiet, length = now - programme.worked, programme.worked - programme.start
    is_a_wash = length >= _LEAST_TIME and programme.watt_hours >= _LEAST_WATT_HOURS
    if quiet >= (_LONGEST_SOAK if is_a_wash or programme.is_over else _A_SOAK):
        _learn(load.use, programme)
        activity.programme = None
    if programme.is_over or not is_a_wash or quiet < _wait(load.use, length) or load.is_busy:
        return None
    programme.is_over, programme.watt_hours = True, 0.0
    return programme.worked


def _close_window(programme: Programme, activity: Activity, now: float) -> None:
    length = now - programme.window
    if programme.window_busy >= _BUSY_SHARE * length or programme.window_watt_hours * HOUR >= _WORKING_WATTS * length:
        if (pause := programme.window - programme.worked) >= _QUIET and programme.pause is None:
            programme.pause = programme.worked - programme.start, pause
        programme.worked = now if activity.is_stirring else max(activity.stirred, programme.window)
        programme.watt_hours += programme.window_watt_hours
        programme.is_over = programme.is_over and programme.watt_hours < _LEAST_WATT_HOURS
    programme.window, programme.window_busy, programme.window_watt_hours = now, 0.0, 0.0


def _wait(use: Use, length: float) -> float:
    """Return how long a programme that has got this far must be quiet."""
    pauses = [pause for at, pause in use.soaks if abs(at - length) <= max(2 * _ALIKE, at / 4)]
    soaks = [pause for pause in pauses if sum(abs(other - pause) <= _ALIKE for other in pauses) >= 2]
    return max(
        _A_SOAK if length < _A_SHORT_PROGRAMME else _QUIET, max(soaks, default=0) + _ALIKE + _WINDOW * bool(soaks)
    )


def _learn(use: Use, programme: Programme) -> None:
    """Keep a pause unless what followed was about as long as what went before, as a second load is."""
    if programme.pause:
        before, after = programme.pause[0], programme.worked - programme.start - sum(programme.pause)
        if not 0.3 * before < after < 1.2 * before:
            use.soaks = (*use.soaks[1 - _SOAKS_KEPT :], programme.pause)
