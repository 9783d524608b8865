"""What the times in a sentence add up to."""

from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from .senses import Sense

DAWN = time(6)
DAY_PARTS: dict[Sense, tuple[time, time]] = {
    "morning": (DAWN, time(12)),
    "afternoon": (time(12), time(18)),
    "evening": (time(18), time(0)),
    "night": (time(22), DAWN),
    "daytime": (DAWN, time(22)),
}

_LATE = ("evening", "night")

type Readings = tuple[time, ...]
"""One time, or two that are twelve hours apart."""


@dataclass(slots=True)
class Timing:
    """Each time is filed under the word that led to it."""

    now: datetime
    clocks: dict[Sense, Readings] = field(default_factory=dict)
    lengths: dict[Sense, float] = field(default_factory=dict)
    """Under `for` is a bare length, which the kind of request gives a meaning. Under `above` is "more than"."""
    days: list[tuple[date, date]] = field(default_factory=list)
    """Those that were named, each as the next such day and the last."""
    last_day: tuple[date, date] | None = None
    """The one after "until"."""
    last_part: Sense | None = None
    """The part of the day in "until Sunday morning"."""
    weekdays: set[int] = field(default_factory=set)
    marks: set[Sense] = field(default_factory=set)
    """Periods, parts of the day, and `every`, `since`, `from` and `last` if they were said."""
    is_muddled: bool = False
    """Something was said twice over, or no rule could hold it."""

    def __bool__(self) -> bool:
        return bool(self.clocks or self.lengths or self.days or self.marks or self.has_an_end)

    @property
    def has_an_end(self) -> bool:
        return bool(self.last_day or self.last_part or "until" in self.clocks)

    @property
    def day_part(self) -> Sense | None:
        return next((part for part in DAY_PARTS if part in self.marks), None)

    @property
    def repeats(self) -> bool:
        return "every" in self.marks

    @property
    def is_irregular(self) -> bool:
        """Tell "every second Monday", whose "second" was read as a day of the month."""
        return (
            self.repeats and "date" in self.marks and "monthly" not in self.marks and bool(self.days and self.weekdays)
        )

    @property
    def is_today(self) -> bool:
        return [day for day, _ in self.days] == [self.now.date()]

    @property
    def begins_later(self) -> bool:
        """Tell whether it is about days that have not begun, or are over."""
        is_elsewhen = self.marks & {
            "next_week",
            "last_week",
            "last_month",
            "last_night",
            "last",
        } or self.lengths.keys() & {
            "in",
            "last",
        }
        return bool(is_elsewhen) or (bool(self.days) and not self.repeats and not self.is_today)

    @property
    def is_only_an_end(self) -> bool:
        """Tell whether it says no more than how long something lasts that begins now."""
        has_hours = self.hours() != [(None, None)] or (bool(self.clocks.keys() - {"until"}) and not self.last_day)
        return not (has_hours or self.repeats or self.begins_later or self.is_muddled)

    def readings(self, *leads: Sense) -> Readings:
        """Return the time after the first of these words, as far as "in the evening" and the like settle it."""
        return within(
            next((self.clocks[lead] for lead in leads if lead in self.clocks), ()), self.day_part or self.last_part
        )

    def hours(self) -> list[tuple[time | None, time | None]]:
        """Return each way to read the hours. Where one end is plain, the other is the nearer of its two readings."""
        afters, befores = self.clocks.get("after", ()), self.clocks.get("before", ())
        if afters and befores:
            afters = self.readings("after") if len(befores) == 2 else afters
            pairs = sorted(((a, b) for a in afters for b in befores if a != b), key=lambda pair: _minutes(*pair))
            return [*sorted(pairs[: min(len(afters), len(befores))])] or [(afters[0], befores[0])]
        if afters or befores:
            return [(at, None) for at in self.readings("after")] or [(None, at) for at in self.readings("before")]
        is_tonight = self.is_today and self.day_part in _LATE
        return [DAY_PARTS[self.day_part] if self.day_part and not (is_tonight or self.clocks) else (None, None)]

    def end(self) -> float | None:
        """Return when something that begins now is over. A day with no time is included whole."""
        now, today = self.now, self.now.date()
        if coming := self.lengths.get("next"):
            return now.timestamp() + coming
        clock = self.readings("until", "at") if self.last_day else self.readings("until")
        if not clock and self.last_part and not (self.last_day and self.last_part in _LATE):
            clock = (DAY_PARTS[self.last_part][1 if self.last_day else 0],)
        if self.last_day:
            day = self.last_day[0]
            return datetime.combine(day, clock[-1], now.tzinfo).timestamp() if clock else self.end_of(day)
        if clock:
            return min(map(self.next_at, clock)).timestamp()
        if self.repeats:
            return None
        if self.marks & {"this_week", "weekend"}:
            return self.end_of(today + timedelta(days=6 - today.weekday()))
        if "this_month" in self.marks:
            return self.end_of(today.replace(day=monthrange(today.year, today.month)[1]))
        if self.is_today:
            return self.next_at(DAWN).timestamp() if self.day_part in _LATE else self.end_of(today)
        return None

    def end_of_a_wish(self) -> float | None:
        """Do the same where a length can mean nothing else, as in "ignore it for a week"."""
        span = self.lengths.get("for") or self.lengths.get("above")
        return self.now.timestamp() + span if span else self.end()

    def next_at(self, at: time) -> datetime:
        return datetime.combine(self.now.date() + timedelta(days=at <= self.now.time()), at, self.now.tzinfo)

    def end_of(self, day: date) -> float:
        return datetime.combine(day + timedelta(days=1), time.min, self.now.tzinfo).timestamp()


def within(both: Readings, day_part: Sense | None) -> Readings:
    """Keep the reading that falls in a part of the day. Two at night is early, and ten at night is late."""
    if len(both) < 2 or day_part is None:
        return both
    first_late_hour = {"morning": 12, "night": DAWN.hour, "evening": 1}.get(day_part, 0)
    is_late = both[0].hour < 7 if day_part == "daytime" else both[0].hour >= first_late_hour
    return (both[is_late],)


def _minutes(start: time, end: time) -> int:
    return (end.hour * 60 + end.minute - start.hour * 60 - start.minute) % (24 * 60)
