"""Lengths of time, times of day and dates. Each function reads the start of a phrase, and returns the rest too."""

import re
from contextlib import suppress
from datetime import date, time, timedelta

from ...core.clock import DAY, HOUR, MINUTE
from .amounts import number
from .phrase import Phrase
from .senses import Sense
from .vocabulary import Vocabulary, run_together

_YEAR_FIRST = re.compile(r"(20\d\d)-(\d\d)-(\d\d)")
# Any other number after a date is no year.
_YEARS_AROUND = 5
_UNITS: dict[Sense, float] = {
    "seconds": 1.0, "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": 7 * DAY, "months": 30 * DAY
}  # fmt: skip
# A longer wish is a slip of the finger, and no calendar could show its end.
_LONGEST = 3660 * DAY
_CLOCK = re.compile(r"(\d{1,2})[:.](\d\d)")
_DAY_AND_MONTH = re.compile(r"(\d\d?)\.(\d\d?)")


def length(words: Vocabulary, phrase: Phrase) -> tuple[float, Phrase] | None:
    """Read "ten minutes", "half an hour" or "1 hour and 30 minutes", in seconds."""
    minutes, rest = words.look_up(phrase, "lengths")
    if minutes:
        return minutes * MINUTE, rest
    count, rest = number(words, phrase) or words.look_up(phrase, "counts")
    fraction, rest = words.look_up(rest, "fractions")
    unit, rest = words.take(rest, *_UNITS)
    if count is None or unit is None:
        return None
    fraction, rest = (fraction, rest) if fraction else words.look_up(rest, "fractions")
    total = (count + (fraction or 0)) * _UNITS[unit]
    if (more := length(words, rest.after(words.words["and"]))) and more[0] < _UNITS[unit]:
        total, rest = total + more[0], more[1]
    return (total, rest) if 0 < total <= _LONGEST else None


def clock(words: Vocabulary, phrase: Phrase) -> tuple[tuple[time, ...], Phrase] | None:
    """Read "22:00", "10pm", "half past ten" or "22h30". "Ten" is two times."""
    named, rest = words.take(phrase, "midnight", "noon")
    if named:
        past, rest = words.look_up(rest, "after_the_hour")
        return (time(12 if named == "noon" else 0, int(past or 0)),), rest
    offset, phrase = words.look_up(phrase, "before_the_hour")
    if not (found := _hour_and_minute(words, phrase)):
        return None
    (hour, minute), rest, first = found[0], found[1], phrase.tokens[0].text
    if hour not in range(25) or minute not in range(60):
        return None
    half, rest = words.take(rest, "am", "pm")
    has_a_mark = _is_a_suffix(phrase[1:]) and phrase[1:].starts(words.words["oclock"])  # "9h"
    is_written_out = first.startswith("0") or (words.writes_24_hours and (":" in first or has_a_mark))
    if half and hour <= 12:
        hours = [hour % 12 + 12 * (half == "pm")]
    else:
        hours = [hour] if is_written_out or not 0 < hour <= 12 else [hour % 12, hour % 12 + 12]
    minutes = (int(each * 60 + minute + (offset or 0)) % (24 * 60) for each in hours)
    return tuple(sorted(time(*divmod(each, 60)) for each in minutes)), rest.after(words.words["oclock"])


def _hour_and_minute(words: Vocabulary, phrase: Phrase) -> tuple[tuple[float, float], Phrase] | None:
    if phrase and (digits := _CLOCK.fullmatch(phrase.tokens[0].text)):
        return (float(digits[1]), float(digits[2])), phrase[1:].after(words.words["oclock"])
    if not (found := number(words, phrase)):
        return None
    hour, rest = found[0], found[1].after(words.words["oclock"])
    minute, left = words.look_up(rest, "after_the_hour")
    if minute:
        return (hour, minute), left
    is_joined = bool(rest) and not rest.tokens[0].before.strip()
    if is_joined and (more := number(words, rest)) and len(rest.tokens[0].key) > 1 and not length(words, rest):
        return (hour, more[0]), more[1]
    return (hour, 0), rest


def dates(
    words: Vocabulary, phrase: Phrase, today: date, *, is_expected: bool
) -> tuple[tuple[date, ...], Phrase] | None:
    """Read "3 May" or, where a date is expected, "the 12th". Give the next such day, and the last."""
    marks = words.words["date_mark"]
    if written := _YEAR_FIRST.fullmatch(phrase[:3].text):
        return _in_year(int(written[1]), int(written[2]), int(written[3]), phrase[3:])
    month, rest = words.look_up(phrase, "months")
    start = rest.after(marks)
    # English puts either the day or the month first, so its figures are not guessed at.
    figures = _DAY_AND_MONTH.fullmatch(start[:1].text) if words.decimal_mark == "," and is_expected else None
    if figures and not start[1:].starts(words.words["oclock"]):
        day, month, rest = float(figures[1]), float(figures[2]), start[1:]
    elif found := _day(words, start):
        day, rest = found
        is_marked = len(start) < len(phrase) or rest.starts(marks) or not number(words, start)
        is_marked |= bool(rest) and rest.tokens[0].before.startswith(". ") and words.decimal_mark == ","
        later, left = words.look_up(rest.after(marks).after(marks), "months")
        if words.decimal_mark == "," and rest[:1].text.isdecimal() and rest.tokens[0].before == "/":
            later, left = float(rest[:1].text), rest[1:]
        month, rest = (later, left) if later and not month else (month, rest[1:] if _is_a_suffix(rest) else rest)
        if not (month or (is_expected and is_marked)) or length(words, start):
            return None
    else:
        return None
    year = rest.after(marks)[:1].text
    if month and year.isdecimal() and len(year) == 4 and abs(int(year) - today.year) <= _YEARS_AROUND:
        return _in_year(int(year), int(month), int(day), rest.after(marks)[1:])
    both = [
        next((each for each in days if each.day == day and month in (None, each.month)), None)
        for days in ((today + timedelta(days=step * count) for count in range(366)) for step in (1, -1))
    ]
    return ((both[0], both[1]), rest) if both[0] and both[1] else None


def _in_year(year: int, month: int, day: int, rest: Phrase) -> tuple[tuple[date, ...], Phrase] | None:
    with suppress(ValueError, OverflowError):
        return (date(year, month, day),) * 2, rest
    return None


def _day(words: Vocabulary, phrase: Phrase) -> tuple[float, Phrase] | None:
    for size in (2, 1):
        if len(phrase) >= size and (day := words.ordinals.get(run_together(phrase[:size]))):
            # In Portuguese, the second day is also Monday.
            is_a_word = phrase[:size].key in words.values["weekdays"] or phrase[:size].key in words.words["word"]
            return None if is_a_word else (day, phrase[size:])
    return number(words, phrase)


def _is_a_suffix(rest: Phrase) -> bool:
    """Tell the "th" of "12th"."""
    return bool(rest) and not rest.tokens[0].before
