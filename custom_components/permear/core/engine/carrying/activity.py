"""Going on with the run, the rest or the trickle that a history ends in."""

from ...clock import Clock
from ...entity import Signal, number_in
from ...roles.role import Role
from ...watching.track import SHORT_GAP, Track
from ..metering import take_flow, take_power, take_total


def resume_activity(track: Track, taught: Track, clock: Clock) -> None:
    """Time a load or a meter as the history did, and take its present reading as the next one.

    The track must already have the history's `use` and `load`. Its own activity began when it was first watched, and
    went by levels that had not been learned.
    """
    status, past, use = track.status, taught.status, track.habits.use
    if use is None:
        return
    value = number_in(status.state or "") if status.missing_since is None else None
    if past.activity:
        status.activity = past.activity
        was_lost = past.missing_since is not None and clock.now - past.missing_since >= SHORT_GAP
        if was_lost and value is not None and taught.role is not Role.SOLAR:
            past.activity.restart(clock.now)
        if track.load:
            status.active = past.active
        elif track.signal is Signal.TOTAL:
            status.value = past.value
    if value is None:
        track.interrupt()
    elif track.load:
        take_power(track, track.load, value, clock)
    elif track.signal is Signal.FLOW:
        take_flow(track, use, value, clock)
    elif value != status.value:
        take_total(track, use, value, clock)
