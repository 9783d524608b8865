"""Activity from numbers: a load's power, a flow of water, and the rises of a total."""

from ..clock import MINUTE, Clock
from ..units import litres
from ..watching.activity import Activity, Draw
from ..watching.habits import Runs, Use
from ..watching.load import Load
from ..watching.track import Track

# In litres a minute. A running toilet takes less, and a tap more.
_MORE_THAN_A_TRICKLE = 2.0


def take_power(track: Track, load: Load, value: float, clock: Clock) -> bool:
    """Take a reading that is on another step than the last, and tell whether the load has started or stopped."""
    status, now, runs = track.status, clock.now, track.habits.runs
    activity = _activity(track, load.use, now)
    load.count(activity, now)
    load.take(value, now)
    is_stirring, is_running = load.step >= load.stirs_from, load.step >= load.runs_from
    has_changed = is_stirring != activity.is_stirring
    if has_changed:
        activity.stir(load.use, now, goes_on=is_stirring)
    if is_running == status.active or runs is None:
        return has_changed
    if is_running:
        runs.note_start(now, clock.slot)
    else:
        _end_run(track, activity, runs, load.use, clock)
    status.active, activity.turned = is_running, now
    return True


def _end_run(track: Track, activity: Activity, runs: Runs, use: Use, clock: Clock) -> None:
    length = clock.now - activity.turned
    if length >= track.usual.blip:
        if clock.watched(activity.rested, clock.now):
            use.rests.note(activity.turned - activity.rested)
        if clock.watched(activity.turned, clock.now):
            runs.note_length(length)
        activity.rested = clock.now


def sum_up_load(track: Track, load: Load, clock: Clock) -> None:
    """Have a load judged by the levels that it has shown so far."""
    status, activity = track.status, track.status.activity
    if activity:
        load.count(activity, clock.now)
    stirred_from = load.stirs_from
    load.set_levels()
    if activity is None or status.value is None or status.missing_since is not None:
        return
    if activity.is_stirring and load.step < load.stirs_from > stirred_from and load.days <= 1:
        # What was taken for use is its standby, so the lengths that it has shown so far mean nothing.
        track.forget_use()
    elif load.since <= clock.now:
        take_power(track, load, status.value, clock)


def take_flow(track: Track, use: Use, value: float, clock: Clock) -> None:
    """Take a reading of a flow of water."""
    now = clock.now
    activity, rate = _activity(track, use, now), litres(value, track.entity)
    if activity.is_stirring and not clock.watched(activity.stirred, now):
        activity.restart(now)
    if rate > 0 or activity.is_stirring:
        activity.stir(use, now, goes_on=rate > 0)
    if draw := activity.draw:
        draw.litres += draw.rate * (now - draw.at) / MINUTE
        draw.at, draw.rate = now, rate
        if use.draws:
            use.draws.note(draw.litres)
    activity.draw = (draw or Draw(now, now, rate)) if rate >= _MORE_THAN_A_TRICKLE else None


def take_total(track: Track, use: Use, value: float, clock: Clock) -> None:
    """Take a meter's reading. A fall is a reset or a misreading, and no use."""
    status, now = track.status, clock.now
    activity, before, status.value = _activity(track, use, now), status.value, value
    if before is None or value < before:
        activity.peak, activity.draw = max(activity.peak, value), None
        return
    rise = value - (activity.peak if before < activity.peak <= value else before)
    activity.peak = value
    if rise <= 0:
        return
    if track.habits.runs:
        track.habits.runs.rhythm.note(clock.slot)
    if clock.watched(activity.rested, now):
        use.rests.note(now - activity.rested)
    if use.draws and now > activity.rested:
        _draw(activity, litres(rise, track.entity), now)
        use.draws.note(activity.draw.litres if activity.draw else 0)
    activity.stir(use, now, goes_on=False)
    activity.rested = now


def _draw(activity: Activity, drawn: float, now: float) -> None:
    """Count only the rate that two rises in a row agree on, so that one misreading is no burst pipe."""
    interval = now - activity.rested
    if (rate := drawn / interval * MINUTE) < _MORE_THAN_A_TRICKLE:
        activity.draw = None
        return
    draw = activity.draw = activity.draw or Draw(activity.rested, now)
    draw.litres += min(rate, draw.rate) * interval / MINUTE
    draw.at, draw.rate, draw.interval = now, rate, interval


def _activity(track: Track, use: Use, now: float) -> Activity:
    track.status.activity = track.status.activity or Activity(now, now, now, [now] * len(use.spells))
    return track.status.activity
