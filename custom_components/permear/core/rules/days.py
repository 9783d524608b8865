"""The days on which a rule applies, and its moments on them. A day is a local date's ordinal."""

from calendar import monthrange
from datetime import date, time

from ..clock import Clock
from .rule import When

# No calendar leaves a longer gap than this between two of its days.
LONGEST_GAP = 31


def is_allowed(when: When, day: int) -> bool:
    """Tell whether a day is one of a rule's. A day of the month that a month lacks is its last."""
    the_date = date.fromordinal(day)
    if when.on:
        return the_date == when.on
    if when.day_of_month:
        return the_date.day == min(when.day_of_month, monthrange(the_date.year, the_date.month)[1])
    return not when.weekdays or the_date.weekday() in when.weekdays


def next_day(when: When, first: int) -> int | None:
    """Return the first of its days from this one on, if there is one."""
    if when.on:
        return day if (day := when.on.toordinal()) >= first else None
    return next((day for day in range(first, first + LONGEST_GAP + 1) if is_allowed(when, day)), None)


def moment_on(when: When, day: int, clock: Clock) -> float:
    """Return its `at` or its `by`. A deadline that comes before `after` falls on the next morning."""
    is_overnight = when.by is not None and when.after is not None and when.by < when.after
    return clock.at(day + is_overnight, when.at or when.by or time.min)


def counted_from(when: When, day: int, clock: Clock, otherwise: time) -> float:
    """Return when the span that ends at its `by` begins."""
    start = when.after or otherwise
    return clock.at(day - (clock.at(day, start) >= moment_on(when, day, clock)), start)
