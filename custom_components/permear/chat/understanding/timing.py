"""What the times in a sentence add up to, wherever they stand."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from .parts import Part, Said
from .senses import Sense
from .vocabulary import Vocabulary

DAWN = time(6)
DAY_PARTS: dict[Sense, tuple[time, time]] = {
    "morning": (DAWN, time(12)),
    "afternoon": (time(12), time(18)),
    "evening": (time(18), time(0)),
    "night": (time(22), DAWN),
    "daytime": (DAWN, time(22)),
}
_NEAR_DAYS: dict[Sense, int] = {
    "today": 0, "tomorrow": 1, "day_after_tomorrow": 2, "yesterday": -1, "day_before_yesterday": -2
}  # fmt: skip
_PERIODS: tuple[Sense, ...] = (
    "weekend", "this_week", "last_week", "next_week", "this_month", "last_month", "last_night", "monthly"
)  # fmt: skip
_OF_A_CLOCK: tuple[Sense, ...] = ("after", "before", "by", "until", "since", "at")
_OF_A_LENGTH: tuple[Sense, ...] = ("next", "last", "in", "every", "below", "for", "above", "after", "since")
_OF_A_DAY: tuple[Sense, ...] = ("until", "through", "since", "from", "every", "next", "last", "on_day", "for", "in")
_DAYS: tuple[Sense, ...] = ("date", "weekday", "workdays", "daily", *_NEAR_DAYS, *_PERIODS)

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
    weekdays: set[int] = field(default_factory=set)
    marks: set[Sense] = field(default_factory=set)
    """Periods, parts of the day, and `every`, `since`, `from`, `between` and `date` if they were said."""
    is_muddled: bool = False
    """Something was said twice over, or cannot be expressed."""

    def __bool__(self) -> bool:
        return bool(self.clocks or self.lengths or self.days or self.last_day or self.weekdays or self.marks)

    @property
    def day_part(self) -> Sense | None:
        return next((part for part in DAY_PARTS if part in self.marks), None)

    @property
    def repeats(self) -> bool:
        return "every" in self.marks

    def readings(self, lead: Sense) -> Readings:
        """Return a time, as far as "in the evening" and the like settle it."""
        both, part = self.clocks.get(lead, ()), self.day_part
        if len(both) < 2 or part is None:
            return both
        is_late = {"morning": False, "night": both[0] >= DAWN, "daytime": both[0] < time(7)}.get(part, True)
        return (both[0 if part == "evening" and both[0].hour == 0 else is_late],)

    def ranges(self) -> list[tuple[time | None, time | None]]:
        """Return the hours. Where one end is plain, the other is the nearer of its two readings."""
        afters, befores = self.readings("after"), self.readings("before")
        if afters and befores:
            afters, befores = self.clocks["after"], self.clocks["before"]
            if len(afters) == len(befores) == 2:
                afters = self.readings("after")
            pairs = sorted(((a, b) for a in afters for b in befores if a != b), key=lambda pair: _between(*pair))
            return [*sorted(pairs[: min(len(afters), len(befores))])]
        if afters or befores:
            return [(each, None) for each in afters] or [(None, each) for each in befores]
        is_tonight = [day for day, _ in self.days] == [self.now.date()] and self.day_part in ("evening", "night")
        return [DAY_PARTS[self.day_part] if self.day_part and not is_tonight else (None, None)]

    def end(self) -> float | None:
        """Return when something that begins now is over. A day with no time is included whole."""
        now, today = self.now, self.now.date()
        if coming := self.lengths.get("next"):
            return now.timestamp() + coming
        if clock := self.readings("until") or (self.readings("at") if self.last_day else ()):
            if self.last_day:
                return datetime.combine(self.last_day[0], clock[-1], now.tzinfo).timestamp()
            return min(self.next_at(each) for each in clock).timestamp()
        if self.last_day:
            return self.end_of(self.last_day[0])
        if self.repeats:
            return None
        if self.marks & {"this_week", "weekend"}:
            return self.end_of(today + timedelta(days=6 - today.weekday()))
        if "this_month" in self.marks:
            return self.end_of((today.replace(day=28) + timedelta(days=4)).replace(day=1) - timedelta(days=1))
        if [day for day, _ in self.days] == [today]:
            return self.next_at(DAWN).timestamp() if self.day_part in ("evening", "night") else self.end_of(today)
        return None

    @property
    def begins_later(self) -> bool:
        """Tell whether it is about days that have not begun, or are over. No rule waits to begin."""
        is_elsewhen = bool(self.marks & {"next_week", "last_week", "last_month", "last_night"})
        is_elsewhen |= bool(self.lengths.keys() & {"in", "last"})
        return is_elsewhen or (not self.repeats and any(day != self.now.date() for day, _ in self.days))

    def past(self) -> tuple[float, float] | None:
        """Return the span that a question is about, if it names one."""
        now, today = self.now, self.now.date()
        monday, first = today - timedelta(days=today.weekday()), today.replace(day=1)
        if lengths := list(self.lengths.values()):
            return now.timestamp() - lengths[0], now.timestamp()
        saturday = today - timedelta(days=(today.weekday() - 5) % 7)
        periods: dict[Sense, tuple[date, date]] = {
            "this_week": (monday, today),
            "last_week": (monday - timedelta(days=7), monday - timedelta(days=1)),
            "this_month": (first, today),
            "last_month": ((first - timedelta(days=1)).replace(day=1), first - timedelta(days=1)),
            "weekend": (saturday, saturday + timedelta(days=1)),
        }
        days = [day for mark, both in periods.items() if mark in self.marks for day in both]
        days += [last for _, last in (*self.days, *filter(None, [self.last_day]))]
        part = "night" if "last_night" in self.marks else self.day_part
        hours = DAY_PARTS[part] if part else (time.min, time.min)
        if part == "night" and days in ([], [today]):
            days, hours = [today - timedelta(days=now.time() < hours[0])], (time(20), time(7))
        clock = self.readings("since") or self.readings("after")
        if not (days or part or clock):
            return None
        day = min(days, default=today)
        starts = [datetime.combine(day, each, now.tzinfo) for each in clock or hours[:1]]
        start = max((each for each in starts if each <= now), default=starts[-1] - timedelta(days=1))
        until = (self.readings("before") or self.readings("until") or hours)[-1]
        last = max(days, default=start.date()) + timedelta(days=until <= start.time())
        end = now if "since" in self.marks or "since" in self.clocks else datetime.combine(last, until, now.tzinfo)
        return start.timestamp(), min(end, now).timestamp()

    def next_at(self, at: time) -> datetime:
        return datetime.combine(self.now.date() + timedelta(days=at <= self.now.time()), at, self.now.tzinfo)

    def end_of(self, day: date) -> float:
        return datetime.combine(day + timedelta(days=1), time.min, self.now.tzinfo).timestamp()


def _between(start: time, end: time) -> int:
    return (end.hour * 60 + end.minute - start.hour * 60 - start.minute) % (24 * 60)


def take_timing(words: Vocabulary, said: Said, now: datetime, *, bare_hours: bool = True) -> tuple[Said, Timing]:
    """Take the times out of a sentence. Without `bare_hours`, the 10 of "at 10" stays in it as a number."""
    timing, used = Timing(now), list[Part]()
    for at, part in enumerate(said):
        if part in used:
            continue
        leads = [each for each in _leads(said, at) if each not in used]
        is_a_clock = bool(part.times) and (bare_hours or part.amount is None)
        if (is_a_clock and (taken := _take_hours(timing, leads, said[at:]))) or (
            part.means("length", "clock") and (taken := _take_clock_or_length(timing, leads, part, is_a_clock))
        ):
            used += taken
        elif part.means(*_DAYS, *DAY_PARTS) and not part.is_word:
            used += [part, *_take_day(words, timing, leads, part)]
    # Little words stay: the "on" before "tonight" may be what the light is.
    return said.without(*(part for part in used if not part.means("filler") or part.means("clock", "length"))), timing


def _leads(said: Said, at: int) -> Iterator[Part]:
    """Yield the words before a time that may say what it is, the nearest first: "for more than ten minutes"."""
    for part in reversed(said.parts[max(at - 4, 0) : at]):
        if part.ends_clause or not part.means("filler", "between", *_OF_A_CLOCK, *_OF_A_LENGTH, *_OF_A_DAY):
            return
        yield part


def _first(leads: list[Part], senses: tuple[Sense, ...]) -> Sense | None:
    """Name the lead. One that is also a common little word counts only if no other does."""
    ordered = sorted(leads, key=lambda lead: lead.means("filler"))
    return next((sense for lead in ordered for sense in senses if lead.means(sense)), None)


def _take_hours(timing: Timing, leads: list[Part], ahead: Said) -> list[Part]:
    """Take "between 10 at night and 6", "from 9 to 17" or "22:00-06:00"."""
    start, rest = ahead.parts[0], ahead[1:].after(*DAY_PARTS)
    joint = rest[:1] if rest.starts("and", "through", "until") else Said()
    if not (tail := rest[len(joint) :].after("article")) or not (end := tail.parts[0]).times:
        return []
    is_dashed = end.phrase.tokens[0].before.strip() in ("-", "\u2013")
    is_led = _first(leads, ("between", "from")) or (end.amount is None and not joint.starts("and"))
    if not ((joint or is_dashed) and is_led):
        return []
    timing.is_muddled |= "after" in timing.clocks
    timing.clocks |= {"after": start.times, "before": end.times}
    taken = [*leads, *ahead[: ahead.parts.index(end) + 1]]
    for lead, own in (("after", ahead[1:2]), ("before", tail[1:2])):  # each end may say its own part of the day
        if halves := own.all(*DAY_PARTS):
            alone = Timing(timing.now, timing.clocks, marks=set(halves[0].senses))
            timing.clocks[lead] = alone.readings(lead)  # type: ignore[index, arg-type]
            taken += halves
    return taken


def _take_clock_or_length(timing: Timing, leads: list[Part], part: Part, is_a_clock: bool) -> list[Part]:
    as_clock, as_length = _first(leads, _OF_A_CLOCK) if is_a_clock else None, _first(leads, _OF_A_LENGTH)
    # Portuguese "2 horas" is both. After "depois de", it is the hour only if it could not be the other.
    is_a_length = part.seconds and not (
        as_clock and (len(part.times) == 1 or not _first(leads, ("for", "above", "in")))
    )
    if part.seconds and is_a_length:
        lead: Sense = "above" if as_length in ("after", "since") else as_length or "for"
        timing.is_muddled |= lead in timing.lengths or lead in ("every", "below")
        timing.lengths[lead] = part.seconds
    elif is_a_clock and (as_clock or part.amount is None or _follows_a_day(timing, part)):
        timing.is_muddled |= (as_clock or "at") in timing.clocks
        timing.clocks[as_clock or "at"] = part.times
    else:
        return []
    return [*leads, part]


def _follows_a_day(timing: Timing, part: Part) -> bool:
    """Tell the hour of "tomorrow 18.30"."""
    return bool(timing.days or timing.last_day) and "." in part.phrase.text


def _take_day(words: Vocabulary, timing: Timing, leads: list[Part], part: Part) -> list[Part]:
    today, said = timing.now.date(), Said((*leads, part))
    timing.marks |= {sense for sense in (*DAY_PARTS, *_PERIODS, "date") if part.means(sense)}
    timing.marks |= {sense for sense in ("every", "since") if said.has(sense)}  # type: ignore[misc]
    if part.means("workdays", "daily", "monthly"):
        timing.marks.add("every")
    if part.means("workdays") or (part.means("weekend") and timing.repeats):
        timing.weekdays |= set(range(5) if part.means("workdays") else (5, 6))
    is_an_end = said.has("until") or (said.has("through") and bool(timing.days))
    days = (part.dates[0], part.dates[1]) if part.dates else None
    if part.means("weekday") or (part.means("weekend", "this_week") and is_an_end):
        index = int(words.values["weekdays"].get(part.phrase.key, 6))
        ahead, behind = (index - today.weekday()) % 7, (today.weekday() - index) % 7
        ahead, behind = ahead or 7 * said.has("next"), behind or 7 * said.has("last")
        days = today + timedelta(days=ahead), today - timedelta(days=behind)
        first = timing.days[-1][0].weekday() if is_an_end and timing.days else index  # "Monday to Friday"
        timing.weekdays |= {(first + step) % 7 for step in range((index - first) % 7 + 1)}
    elif near := next((sense for sense in _NEAR_DAYS if part.means(sense)), None):
        days = (day := today + timedelta(days=_NEAR_DAYS[near])), day
    elif part.means("weekend") and said.has("next"):
        timing.marks.add("next_week")
    elif is_an_end and part.means(*DAY_PARTS):  # "until the morning"
        timing.clocks.setdefault("until", (DAY_PARTS[timing.day_part or "morning"][0],))
    if days and is_an_end:
        timing.last_day = days
    elif days:
        timing.days.append(days)
    return leads
