"""Habits: small summaries of an entity's last few weeks, of a fixed size however busy it is.

They age by days that were watched, not by the calendar, so downtime, a holiday or a jump of the clock erases nothing.
"""

from array import array
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import inf, log2
from statistics import median
from typing import NewType

from ..clock import SLOTS_A_DAY
from ..roles.role import Role

# Long enough to hold each weekday three times, short enough to follow the seasons.
DAYS_KEPT = 21
# What has happened on this many of those days is no longer an incident but the way this home lives.
REPEATS_MAKE_A_HABIT = 3
NOTHING = -1e30

Packed = NewType("Packed", bytes)
"""The bytes of an `array("f")`. They take less room than one, and the garbage collector need not walk them."""
_NO_DAYS = Packed(b"")
# Nearly half of all summaries, such as that of an entity's outages, have had nothing to note.
_UNEVENTFUL = {packed: packed for days in range(DAYS_KEPT + 1) if (packed := array("f", [NOTHING] * days).tobytes())}


def pack(values: Iterable[float]) -> Packed:
    """Round to 32 bits."""
    packed = array("f", values).tobytes()
    return Packed(_UNEVENTFUL.get(packed, packed))


@dataclass(slots=True)
class Peaks:
    """The greatest value of each day. Days with an incident are marked, to keep it out of the habit that it broke."""

    today: float = NOTHING
    days: Packed = _NO_DAYS
    incidents: int = 0
    """One bit a day: the lowest is today's."""

    def note(self, value: float) -> None:
        if value > self.today:
            self.today = value

    def mark_incident(self) -> None:
        self.incidents |= 1

    def close_day(self, *, keep: bool) -> None:
        if keep:
            self.days = pack([*self.values, self.today][-DAYS_KEPT:])
            self.incidents = self.incidents << 1 & (2 << DAYS_KEPT) - 1
        else:
            self.incidents &= ~1
        self.today = NOTHING

    @property
    def values(self) -> Sequence[float]:
        """Return each day's peak, the oldest first."""
        return array("f", self.days)

    @property
    def days_seen(self) -> int:
        return sum(value > NOTHING / 2 for value in self.values)

    @property
    def middle(self) -> float | None:
        """Return the peak of a middling day, of those that had one."""
        known = [value for value in self.values if value > NOTHING / 2]
        return median(known) if known else None

    def had_incident(self, days: int) -> bool:
        return bool(self.incidents & (2 << days) - 1)

    def usual(self, repeats: int = REPEATS_MAKE_A_HABIT, slips: int = 0) -> float | None:
        """Return the most that is usual: the peak of the ordinary days but `slips`, or what incidents keep reaching."""
        ordinary, odd = [NOTHING], list[float]()
        for age, value in enumerate(reversed(self.values), 1):
            (odd if self.incidents >> age & 1 else ordinary).append(value)
        if slips:
            ordinary = sorted(ordinary)[:-slips]
        most = max(ordinary + sorted(odd, reverse=True)[repeats - 1 :], default=NOTHING)
        return most if most > NOTHING / 2 else None


_ALL_DAY = (1 << SLOTS_A_DAY) - 1
_PARTIAL = 1 << SLOTS_A_DAY
_INCIDENT = 2 << SLOTS_A_DAY
# What is used once a week rests for fewer days than this.
_A_PAUSE = 7


def window(first: int, last: int) -> int:
    """Return the bits of the half hours from `first` to `last`, going round midnight."""
    bits = (1 << last - first + 1) - 1 << first % SLOTS_A_DAY
    return (bits | bits >> SLOTS_A_DAY) & _ALL_DAY


@dataclass(slots=True)
class Rhythm:
    """The half hours in which something started, as one bit each, for each day."""

    today: int = 0
    days: array[int] = field(default_factory=lambda: array("Q"))
    weekdays: array[int] = field(default_factory=lambda: array("B"))

    def note(self, slot: int) -> None:
        self.today |= 1 << slot

    def mark_incident(self) -> None:
        self.today |= _INCIDENT

    def close_day(self, weekday: int, *, keep: bool, whole: bool) -> None:
        if keep:
            self.days.append(self.today if whole else self.today | _PARTIAL)
            self.weekdays.append(weekday)
            del self.days[:-DAYS_KEPT], self.weekdays[:-DAYS_KEPT]
        self.today = 0

    @property
    def days_used(self) -> int:
        return sum(bool(day & _ALL_DAY) for day in self.days)

    @property
    def days_in_service(self) -> int:
        """Count the days but those of a long pause, such as a holiday."""
        spells = [(used, len(list(days))) for used, days in groupby(bool(day & _ALL_DAY) for day in self.days)]
        return sum(length for used, length in spells if used or length < _A_PAUSE)

    def starts_within(self, slots: int = _ALL_DAY) -> list[int]:
        """Count, for each day, the half hours among these in which it started."""
        return [(day & slots).bit_count() for day in self.days]

    def whole_days(self, weekdays: Container[int] = range(7)) -> list[int]:
        """Return the days that were watched throughout, and so can show that something did not happen."""
        days = zip(self.days, self.weekdays, strict=True)
        whole = [day for day, weekday in days if weekday in weekdays and not day & _PARTIAL]
        # The day that a timer failed must not leave it unchecked. A second such day is a change of plan.
        if incidents := [position for position, day in enumerate(whole) if day & _INCIDENT]:
            del whole[incidents[-1]]
        return [day & _ALL_DAY for day in whole]

    def is_usual(self, slots: int) -> bool:
        """Tell whether it starts within these half hours, about once a week or more. One incident shows nothing."""
        hits = [(age, day) for age, day in enumerate(reversed(self.days), 1) if day & slots]
        return any(age <= 7 * count and (count > 1 or not day & _INCIDENT) for count, (age, day) in enumerate(hits, 1))


_LENGTHS = 20  # powers of two, from a second to six days


@dataclass(slots=True)
class Runs:
    """When an entity turns on or opens, and for how long."""

    rhythm: Rhythm = field(default_factory=Rhythm)
    longest: Peaks = field(default_factory=Peaks)
    counts: array[float] = field(default_factory=lambda: array("f", bytes(4 * _LENGTHS)))
    """Runs by length: those of bucket n lasted up to 2**n seconds."""
    totals: array[float] = field(default_factory=lambda: array("f", bytes(4 * _LENGTHS)))
    unattended: Peaks = field(default_factory=Peaks)
    """Days on which it moved while every resident was out. One long absence counts as one day."""
    visits: Rhythm | None = None
    """When that was."""
    crossings: Peaks = field(default_factory=Peaks)
    """Days on which someone came home through it."""
    automated: float = 0.0
    """The share of recent runs that an automation started."""
    minute: int = 0
    punctual: int = 0
    """The minute of its half hour at which it last started, and how many starts in a row were within one of that."""

    def note_start(self, at: float, slot: int) -> None:
        self.rhythm.note(slot)
        minute = round(at / 60) % 30
        is_punctual = (minute - self.minute + 1) % 30 <= 2
        self.minute, self.punctual = minute, min(self.punctual + 1, DAYS_KEPT) if is_punctual else 0

    def note_length(self, seconds: float) -> None:
        self.longest.note(seconds)
        bucket = min(int(log2(seconds)) + 1, _LENGTHS - 1) if seconds >= 1 else 0
        self.counts[bucket] += 1
        self.totals[bucket] += seconds

    def close_day(self, weekday: int, *, keep: bool, whole: bool) -> None:
        for rhythm in filter(None, (self.rhythm, self.visits)):
            rhythm.close_day(weekday, keep=keep, whole=whole)
        for peaks in (self.longest, self.unattended, self.crossings):
            peaks.close_day(keep=keep)
        if keep:
            for bucket, count in enumerate(self.counts):
                if count:
                    self.counts[bucket] *= 1 - 1 / DAYS_KEPT
                    self.totals[bucket] *= 1 - 1 / DAYS_KEPT

    @property
    def typical(self) -> float:
        """Return a length that four runs in five end within, or 0 if none has been seen to end."""
        left = 0.8 * sum(self.counts)
        for bucket, count in enumerate(self.counts):
            left -= count
            if count and left <= 0:
                longest = max(self.longest.usual() or inf, self.totals[bucket] / count)
                return min(2.0**bucket, longest) if bucket < _LENGTHS - 1 else self.totals[bucket] / count
        return 0.0


@dataclass(slots=True)
class Band:
    """The highest and lowest level that a measurement held for some length of time. Lows are stored negated."""

    highs: Peaks = field(default_factory=Peaks)
    lows: Peaks = field(default_factory=Peaks)

    def note(self, least: float, most: float) -> None:
        """Take the extremes of one stretch: it held at least its least throughout, and at most its most."""
        self.highs.note(least)
        self.lows.note(-most)

    def usual(self, repeats: int = REPEATS_MAKE_A_HABIT) -> tuple[float, float] | None:
        low, high = self.lows.usual(repeats), self.highs.usual(repeats)
        # Something that swings all the time holds no level, and its two bounds come out crossed.
        return None if low is None or high is None else (min(-low, high), max(-low, high))

    @property
    def wander(self) -> float:
        """Return how far its level usually moves from one day to the next: little in a room, much out of doors."""
        return median([abs(after - before) for before, after in pairwise(self.daily)] or [0.0])

    @property
    def daily(self) -> list[float]:
        """Return each day's level, the oldest first."""
        days = zip(self.highs.values, self.lows.values, strict=True)
        return [(high - low) / 2 for high, low in days if high > NOTHING / 2]


@dataclass(slots=True)
class Levels:
    """The values that a measurement holds."""

    unit: str | None = None
    brief: Band = field(default_factory=Band)
    lasting: Band = field(default_factory=Band)
    today: array[float] = field(default_factory=lambda: array("f", [NOTHING]) * 24)
    hourly_lows: array[float] = field(default_factory=lambda: array("f", [NOTHING]) * 24)
    hourly_highs: array[float] = field(default_factory=lambda: array("f", [NOTHING]) * 24)
    rises: float = 0.0
    falls: float = 0.0
    extremes: Band = field(default_factory=Band)
    """The highest and lowest readings, however brief."""
    anchor: float | None = None
    """Its level over the months, which moves too slowly for a drift to take it along."""
    seasons: Packed = _NO_DAYS
    """From long-term statistics: the low and the high of each month of the last year, from January."""

    def usual(self) -> tuple[float, float] | None:
        """Return a range that holds nearly all of its readings: the levels that last, and a common day's swing."""
        if (held := self.brief.usual()) is None:
            return None
        lowest, highest = self.extremes.lows.middle, self.extremes.highs.middle
        return held if lowest is None or highest is None else (min(held[0], -lowest), max(held[1], highest))

    def season(self, month: int) -> tuple[float, float] | None:
        """Return the range of this month a year ago."""
        low, high = array("f", self.seasons)[2 * month - 2 : 2 * month] or (NOTHING, NOTHING)
        return (low, high) if low > NOTHING / 2 else None

    def close_day(self, *, keep: bool) -> None:
        if keep and not (self.brief.highs.had_incident(0) or self.brief.lows.had_incident(0)):
            self._learn_hours()
        for band in (self.brief, self.lasting, self.extremes):
            band.highs.close_day(keep=keep)
            band.lows.close_day(keep=keep)
        self.today = array("f", [NOTHING]) * 24
        self.rises *= 1 - 1 / DAYS_KEPT
        self.falls *= 1 - 1 / DAYS_KEPT

    def _learn_hours(self) -> None:
        """Stretch each hour's range to hold today's value, and let it shrink toward it over a few weeks."""
        for hour, value in enumerate(self.today):
            if value > NOTHING / 2:
                low, high = self.at_hour(hour) or (value, value)
                self.hourly_lows[hour] = min(value, low + (value - low) / DAYS_KEPT)
                self.hourly_highs[hour] = max(value, high + (value - high) / DAYS_KEPT)

    def at_hour(self, hour: int) -> tuple[float, float] | None:
        low, high = self.hourly_lows[hour], self.hourly_highs[hour]
        return (low, high) if low > NOTHING / 2 else None


@dataclass(slots=True)
class Use:
    """How a load or a meter is used."""

    spells: list[Peaks]
    """The longest spell of use, for each of the pauses that can end one."""
    rests: Peaks = field(default_factory=Peaks)
    draws: Peaks | None = None
    """Of water: the most litres in one go."""
    time_at: array[float] = field(default_factory=lambda: array("f"))
    """Of a load: the seconds spent at each step of power."""
    soaks: tuple[tuple[float, float], ...] = ()
    """Of a washer: how far into their programmes its last few pauses came, and how long they were."""

    def close_day(self, *, keep: bool) -> None:
        for peaks in filter(None, (*self.spells, self.rests, self.draws)):
            peaks.close_day(keep=keep)
        for step, seconds in enumerate(self.time_at):
            self.time_at[step] = seconds * (1 - 1 / DAYS_KEPT)


@dataclass(slots=True)
class Habits:
    """All that is learned of one entity."""

    day: int
    """The local date, as an ordinal, that the summaries' `today` stands for."""
    first_seen: float
    silences: Peaks = field(default_factory=Peaks)
    outages: Peaks = field(default_factory=Peaks)
    runs: Runs | None = None
    levels: Levels | None = None
    recharges: Peaks | None = None
    use: Use | None = None
    behaved_like: tuple[Role, ...] = ()
    """The roles that last fitted its habits."""
    chills: Peaks | None = None
    """How far a thermostat's room has cooled while it called for heat, in °C."""

    @property
    def days(self) -> int:
        return len(self.silences.values)

    def close_day(self, next_day: int, *, keep: bool, whole: bool) -> None:
        for summary in (self.silences, self.outages, self.recharges, self.levels, self.use, self.chills):
            if summary:
                summary.close_day(keep=keep)
        if self.runs:
            self.runs.close_day((self.day - 1) % 7, keep=keep, whole=whole)
        self.day = next_day
