"""Times of day, lengths of time and the moments at which rules end."""

import re
from datetime import date, datetime, time, timedelta

from ...core.clock import DAY, HOUR, MINUTE
from .amounts import number
from .grammar import Grammar, run_together
from .phrase import Phrase

_UNITS = {"seconds": 1.0, "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": 7 * DAY, "months": 30 * DAY}
# A longer wish is a slip of the finger, and no calendar could show its end.
_LONGEST = 3660 * DAY
_CLOCK = re.compile(r"(\d{1,2})[:.](\d\d)")


def length(grammar: Grammar, phrase: Phrase) -> float | None:
    """Read "ten minutes" or "1 hour and 30 minutes", in seconds."""
    if grammar.which(phrase, "half_an_hour"):
        return HOUR / 2
    count, rest = number(grammar, phrase) or (1.0, phrase)
    if not (unit := grammar.which(rest[:1], *_UNITS)):
        return None
    more = length(grammar, rest[1:].after(grammar.words["and"])) if rest[1:] else 0.0
    return total if more is not None and 0 < (total := count * _UNITS[unit] + more) <= _LONGEST else None


def clock(grammar: Grammar, phrase: Phrase) -> time | None:
    """Read "22:00", "10pm", "ten thirty at night" or "22h30"."""
    phrase = phrase.after(grammar.words["articles"])
    if named := grammar.which(phrase, "midnight", "noon"):
        return time(12 if named == "noon" else 0)
    if phrase and (digits := _CLOCK.fullmatch(phrase.tokens[0].text)):
        hour, minute, rest = float(digits[1]), float(digits[2]), phrase[1:].after(grammar.words["oclock"])
    elif found := number(grammar, phrase):
        hour, rest = found[0], found[1].after(grammar.words["oclock"])
        if not grammar.which(rest, "am", "pm") and (found := number(grammar, rest.after(grammar.words["and"]))):
            minute, rest = found
        else:
            minute = 0.0
    else:
        return None
    half = grammar.which(rest, "am", "pm", "at_night")
    if (rest and not half) or hour not in range(25) or minute not in range(60):
        return None
    if half and hour <= 12:
        is_late = half == "pm" or (half == "at_night" and 6 <= hour < 12)
        hour = hour % 12 + 12 * is_late
    return time(int(hour) % 24, int(minute))


def end_of(day: date, now: datetime, at: time = time.min) -> float:
    """Give the midnight that ends a day, or a later hour of that night."""
    return datetime.combine(day + timedelta(days=1), at, now.tzinfo).timestamp()


def ending(grammar: Grammar, phrase: Phrase, now: datetime) -> float | None:
    """Read what follows "until". A day with no time is included whole."""
    if day := _day(grammar, phrase, now.date()):
        return end_of(day, now)
    # A bare figure is as likely to end a range: German says "18 bis 22 Grad".
    if not phrase.text.isdigit() and (at := clock(grammar, phrase)):
        return end_of(now.date() - timedelta(days=at > now.time()), now, at)
    for cut in range(1, len(phrase)):
        day, at = _day(grammar, phrase[:cut], now.date()), clock(grammar, phrase[cut:].after(grammar.words["at"]))
        if day and at and (moment := datetime.combine(day, at, now.tzinfo)) > now:
            return moment.timestamp()
    return None


def _day(grammar: Grammar, phrase: Phrase, today: date) -> date | None:
    words = grammar.words
    is_dated = phrase.starts(words["date_marks"])
    phrase = phrase.after(words["date_marks"]).before(words["day_parts"]) or phrase
    if near := grammar.which(phrase, "today", "tomorrow", "day_after_tomorrow"):
        return today + timedelta(days=("today", "tomorrow", "day_after_tomorrow").index(near))
    weekday = phrase.after(words["next"]).before(words["weekday_tails"])
    if weekday.key in words["weekdays"] or grammar.which(weekday, "weekend"):
        index = words["weekdays"].index(weekday.key) if weekday.key in words["weekdays"] else 6
        return today + timedelta(days=(index - today.weekday()) % 7 or 7 * phrase.starts(words["next"]))
    return _date(grammar, phrase, today, is_dated)


def _date(grammar: Grammar, phrase: Phrase, today: date, is_dated: bool) -> date | None:
    """Find the next such day. A bare number is a day of the month only where something marks it as one."""
    months, marks = grammar.words["month_names"], grammar.words["date_marks"]
    month = next((months.index(token.key) + 1 for token in phrase.tokens if token.key in months), None)
    rest = Phrase(tuple(token for token in phrase.tokens if token.key not in months + marks))
    # English puts either the day or the month first, so its figures are not guessed at.
    if grammar.decimal_mark == "," and (figures := re.fullmatch(r"(\d\d?)[./](\d\d?)", rest.text)):
        day, month = float(figures[1]), int(figures[2])
    elif ordinal := grammar.ordinals.get(run_together(rest, ())):
        day = ordinal
    elif (found := number(grammar, rest)) and not found[1] and (is_dated or month or len(rest) < len(phrase)):
        day = found[0]
    else:
        return None
    coming = (today + timedelta(days=ahead) for ahead in range(366))
    return next((each for each in coming if each.day == day and month in (None, each.month)), None)
