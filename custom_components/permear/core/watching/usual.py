"""From habits to the day's verdicts on an entity: how long is too long, and what kind of door it is."""

from functools import reduce
from operator import and_

from ..clock import DAY, MINUTE, SLOTS_A_DAY
from ..entity import Signal
from .habits import Rhythm, Runs, window
from .track import Track, Usual

FEWEST_DAYS = 3
# Carrying the shopping in takes about this long.
_SHUTS_QUICKLY = 15 * MINUTE
# Shares of days. A few short airings say little: the first warm day changes how a window is used.
_USED_OFTEN, _USED_OFTEN_FOR_A_WINDOW = 0.4, 0.8
_DAYS_TO_FORGIVE_ONE = 7
_WAYS_IN = ("garage", "garage_door", "gate")
# Three hours. Anything hits a wider window every day by mere chance.
_WIDEST_ROUTINE, _WIDEST_FOR_A_TIMER = 6, 2
# What starts more often than this keeps no appointment, unless it is at the very same times each day.
_MOST_A_DAY, _MOST_FOR_A_TIMER = 6, 12


def work_out(track: Track, priority: int | None) -> Usual:
    """Sum up an entity's habits. `priority` is the resident's own setting, if any."""
    habits, runs = track.habits, track.habits.runs
    guarded = _is_guarded(track) if priority is None else priority > 0
    if track.entity.guarded is not None:
        guarded = track.entity.guarded
    changes_daily = habits.days >= 5 and habits.silences.days_seen >= 0.85 * habits.days
    # Its own stall, one day weeks ago, must not excuse the next.
    stalls = int(track.signal is Signal.MEASUREMENT and habits.days >= 2 * _DAYS_TO_FORGIVE_ONE)
    routines = _routines(runs.rhythm) if runs else []
    return Usual(
        longest_run=_longest_run(runs, guarded=guarded) if runs else None,
        longest_silence=habits.silences.usual(slips=stalls) if changes_daily else None,
        longest_outage=habits.outages.usual() or 0.0,
        guarded=guarded,
        entry=runs is not None and _is_entry(track, runs, guarded),
        routine=routines[0] if routines else None,
        other_runs=tuple(routines[1:]),
    )


def _longest_run(runs: Runs, *, guarded: bool) -> float | None:
    """One day of moving furniture must not leave a door that always shuts quickly unwatched for three weeks."""
    days = runs.longest.days_seen
    if days < FEWEST_DAYS:
        return None
    but_for_one = runs.longest.usual(slips=1) if guarded and days >= _DAYS_TO_FORGIVE_ONE else None
    return but_for_one if but_for_one is not None and but_for_one <= _SHUTS_QUICKLY else runs.longest.usual()


def _is_guarded(track: Track) -> bool:
    runs = track.habits.runs
    if track.signal is Signal.LOCK or (track.signal is Signal.OPENING and track.entity.device_class in _WAYS_IN):
        return True
    if track.signal is not Signal.OPENING or runs is None:
        return False
    if track.entity.device_class == "window":
        often = _USED_OFTEN_FOR_A_WINDOW * max(track.habits.days, 7)
    else:
        often = max(FEWEST_DAYS, _USED_OFTEN * runs.rhythm.days_in_service)
    return runs.rhythm.days_used >= often and _shuts_quickly(runs)


def _shuts_quickly(runs: Runs) -> bool:
    return (_longest_run(runs, guarded=True) or 0) <= _SHUTS_QUICKLY


def _is_entry(track: Track, runs: Runs, guarded: bool) -> bool:
    """Tell a way into the house from a bathroom door, a window or a fridge."""
    entity = track.entity
    if track.signal not in (Signal.OPENING, Signal.LOCK) or entity.guarded is False:
        return False
    if entity.guarded or track.signal is Signal.LOCK or entity.device_class in _WAYS_IN:
        return True
    if runs.crossings.days_seen >= max(2, track.habits.days / 7):
        return True
    if entity.device_class == "door" and (guarded or _shuts_quickly(runs)):
        return True
    # Inner doors and bedroom windows are used every day, or stand open. One that does neither is a way in.
    seldom_used = runs.rhythm.days_used < track.habits.days / 3
    return entity.device_class in ("door", "window") and seldom_used and (runs.longest.usual() or 0) < DAY


def _routines(rhythm: Rhythm) -> list[tuple[int, int]]:
    """Find the windows that it has started in on each of its recent days, the narrowest first."""
    days = rhythm.whole_days[-14:]
    if len(days) < 7 or not all(days):
        return []
    starts, always = sum(day.bit_count() for day in days) / len(days), reduce(and_, days).bit_count()
    if starts > _MOST_A_DAY and not starts - 1 < always <= _MOST_FOR_A_TIMER:
        return []
    # A week shows a timer; people need longer to show that they never skip a day.
    widest = _WIDEST_ROUTINE if len(days) == 14 else _WIDEST_FOR_A_TIMER
    found, taken = list[tuple[int, int]](), 0
    for width in range(widest):
        for first in range(SLOTS_A_DAY - width):
            slots = window(first, first + width)
            if not slots & taken and all(day & slots for day in days):
                if width >= _WIDEST_FOR_A_TIMER:
                    return found or [(first, first + width)]
                found.append((first, first + width))
                taken |= slots
    return found
