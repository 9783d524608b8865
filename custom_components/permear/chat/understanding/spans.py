"""The stretch of the past that a question is about."""

from datetime import date, datetime, time, timedelta

from .senses import Sense
from .timing import DAY_PARTS, Timing

# Whoever asks about last night means the evening and the early morning too.
_LAST_NIGHT = time(20), time(7)

type Span = tuple[float, float]


def today_so_far(now: datetime) -> Span:
    """Return the span of a question that names none."""
    return datetime.combine(now.date(), time.min, now.tzinfo).timestamp(), now.timestamp()


def span_of(timing: Timing) -> Span | None:
    """Return the span that a question names, if it does. One that has begun ends now at the latest."""
    now = timing.now
    if length := next(iter(timing.lengths.values()), None):
        return now.timestamp() - length, now.timestamp()
    days = [day for mark, ends in _periods(now.date()).items() if mark in timing.marks for day in ends]
    days += [last for _, last in (*timing.days, *filter(None, [timing.last_day]))]
    part = "night" if "last_night" in timing.marks else timing.day_part
    begins, ends = DAY_PARTS[part] if part else (time.min, time.min)
    if part == "night" and days in ([], [now.date()]):
        days, (begins, ends) = [now.date() - timedelta(days=now.time() < begins)], _LAST_NIGHT
    clock = timing.readings("since", "after")
    if not (days or part or clock):
        return None
    starts = [datetime.combine(min(days, default=now.date()), at, now.tzinfo) for at in clock or (begins,)]
    if starts[0].date() > now.date():
        return starts[0].timestamp(), starts[0].timestamp()
    start = max((each for each in starts if each <= now), default=starts[-1] - timedelta(days=1))
    if "since" in timing.marks or "since" in timing.clocks:
        return start.timestamp(), now.timestamp()
    ends = (timing.readings("before", "until") or (ends,))[-1]
    last_day = max(days, default=start.date()) + timedelta(days=ends <= start.time())
    return start.timestamp(), min(datetime.combine(last_day, ends, now.tzinfo), now).timestamp()


def _periods(today: date) -> dict[Sense, tuple[date, date]]:
    day = timedelta(days=1)
    monday, first = today - today.weekday() * day, today.replace(day=1)
    saturday = today - (today.weekday() - 5) % 7 * day
    return {
        "this_week": (monday, today),
        "last_week": (monday - 7 * day, monday - day),
        "this_month": (first, today),
        "last_month": ((first - day).replace(day=1), first - day),
        "weekend": (saturday, saturday + day),
    }
