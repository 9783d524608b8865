"""From habits to the day's verdicts on an entity: how long is too long, and what kind of door it is."""

from functools import reduce
from operator import and_
from statistics import median

from ..clock import DAY, MINUTE, SLOTS_A_DAY
from ..entity import Signal
from ..finding import Days
from ..roles.form import Form
from ..roles.role import Role, Source
from .habits import Rhythm, Runs, window
from .track import Track, Usual

FEWEST_DAYS = 3
# Carrying the shopping in takes about this long.
_SHUTS_QUICKLY = 15 * MINUTE
# Shares of days. A few short airings say little: the first warm day changes how a window is used.
_USED_OFTEN, _USED_OFTEN_FOR_A_WINDOW = 0.4, 0.8
_DAYS_TO_FORGIVE_ONE = 7
WAYS_IN = ("garage", "garage_door", "gate")
# Three hours. Anything hits a wider window every day by mere chance.
_WIDEST_ROUTINE, _WIDEST_FOR_A_TIMER = 6, 2
# What starts more often than this keeps no appointment, unless it is at the very same times each day.
_MOST_A_DAY, _MOST_FOR_A_TIMER = 6, 12
# A fridge's door is shut again, and a motor that fails to start gives up, within this time.
_LONGEST_BLIP = 2 * MINUTE
# A cleaner, a lodger or a cat shows by the second time that the home is empty.
COMMON_WHEN_EMPTY, _SURELY_A_PET = 2, 5
# From 01:00 to 05:00. No person moves in this many of its half hours, night after night.
_DEAD_OF_NIGHT, _RESTLESS, _MOST_NIGHTS = window(2, 9), 4, 0.8


def work_out(track: Track, priority: int | None, weekday: int) -> Usual:
    """Sum up an entity's habits, given its role. `priority` is the resident's own setting, if any."""
    habits, runs = track.habits, track.habits.runs
    guarded = _is_guarded(track) if priority is None else priority > 0
    if track.entity.guarded is not None:
        guarded = track.entity.guarded
    changes_daily = habits.days >= 5 and habits.silences.days_seen >= 0.85 * habits.days
    # Its own stall, one day weeks ago, must not excuse the next.
    stalls = int(track.signal is Signal.MEASUREMENT and habits.days >= 2 * _DAYS_TO_FORGIVE_ONE)
    days, routines = _routines_today(runs.rhythm, weekday) if runs else (Days.ALL, [])
    nights = runs.rhythm.starts_within(_DEAD_OF_NIGHT) if runs and track.form is Form.MOTION else []
    unattended = runs.unattended.days_seen if runs and nights else 0
    return Usual(
        longest_run=_longest_run(runs, guarded=guarded) if runs else None,
        longest_silence=habits.silences.usual(slips=stalls) if changes_daily else None,
        longest_outage=habits.outages.usual() or 0.0,
        guarded=guarded and track.form is not Form.LOAD,
        entry=track.role is Role.WAY_IN,
        routine=routines[0] if routines else None,
        other_runs=tuple(routines[1:]),
        routine_days=days,
        blip=min(_LONGEST_BLIP, (runs.longest.middle or 0) / 8) if runs and track.load else 0.0,
        is_restless=unattended >= _SURELY_A_PET or (len(nights) >= FEWEST_DAYS and median(nights) >= _RESTLESS),
        proves_little=unattended >= COMMON_WHEN_EMPTY
        or (len(nights) >= FEWEST_DAYS and sum(map(bool, nights)) >= _MOST_NIGHTS * len(nights)),
    )


def _longest_run(runs: Runs, *, guarded: bool) -> float | None:
    """One day of moving furniture must not leave a door that always shuts quickly unwatched for three weeks."""
    days = runs.longest.days_seen
    if days < FEWEST_DAYS:
        return None
    but_for_one = runs.longest.usual(slips=1) if guarded and days >= _DAYS_TO_FORGIVE_ONE else None
    return but_for_one if but_for_one is not None and but_for_one <= _SHUTS_QUICKLY else runs.longest.usual()


def _is_guarded(track: Track) -> bool:
    runs, identity = track.habits.runs, track.identity
    if track.form is not Form.DOOR or runs is None or identity.role not in (None, Role.WAY_IN, Role.COLD_STORE):
        return False
    is_said = identity.role is Role.COLD_STORE or identity.source in (Source.RESIDENT, Source.REGISTRY)
    return is_said or track.signal is Signal.LOCK or looks_guarded(track, runs)


def looks_guarded(track: Track, runs: Runs) -> bool:
    """Tell a door that is used often, and always shut again quickly."""
    if track.entity.device_class == "window":
        often = _USED_OFTEN_FOR_A_WINDOW * max(track.habits.days, 7)
    else:
        often = max(FEWEST_DAYS, _USED_OFTEN * runs.rhythm.days_in_service)
    return runs.rhythm.days_used >= often and _shuts_quickly(runs)


def _shuts_quickly(runs: Runs) -> bool:
    return (_longest_run(runs, guarded=True) or 0) <= _SHUTS_QUICKLY


def looks_like_a_way_in(track: Track, runs: Runs) -> bool:
    """Tell a way into the house from a bathroom door, a window or a fridge."""
    device_class = track.entity.device_class
    if track.signal is Signal.LOCK or runs.crossings.days_seen >= max(2, track.habits.days / 7):
        return True
    if device_class == "door" and _shuts_quickly(runs):
        return True
    # Inner doors and bedroom windows are used every day, or stand open. One that does neither is a way in.
    seldom_used = runs.rhythm.days_used < track.habits.days / 3
    return device_class in ("door", "window") and seldom_used and (runs.longest.usual() or 0) < DAY


def is_crossed_often(track: Track, runs: Runs) -> bool:
    """Tell a door that residents leave and return through on so many days that no name outweighs it."""
    return runs.crossings.days_seen >= max(FEWEST_DAYS, _USED_OFTEN * track.habits.days)


def _routines_today(rhythm: Rhythm, weekday: int) -> tuple[Days, list[tuple[int, int]]]:
    """Take what it does every day or, failing that, what it does on each day like this one."""
    if daily := _routines(rhythm.whole_days()[-14:], fewest=7):
        return Days.ALL, daily
    days, weekdays, fewest = (Days.WEEKDAYS, range(5), 7) if weekday < 5 else (Days.WEEKENDS, range(5, 7), 5)
    return days, _routines(rhythm.whole_days(weekdays)[-13:], fewest)  # too few for any but a timer's narrow window


def _routines(days: list[int], fewest: int) -> list[tuple[int, int]]:
    """Find the windows that it has started in on each of these days, the narrowest first."""
    if len(days) < fewest or not all(days):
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
