"""Turning "tomorrow" into a date, and finding when a passing plan is over."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from ....core.clock import DAY
from ....language.writing.words import Words
from .grammar import Period
from .statement import Statement

_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class _Days:
    """Some words that stand for days, as seen from today."""

    span: range
    period: Period
    first: date
    last: date


def dated(statement: Statement, words: Words, *, is_a_plan: bool) -> tuple[str, date | None]:
    """Return its text with dates and, if it is a plan, the last day of that. In a plan, "Friday" is the next one."""
    today, found = statement.splitter.today, list(_relative(statement, is_a_plan=is_a_plan))
    text = statement.spliced(_written(statement, words, each) for each in found)
    ends = [each.last for each in found] + [
        p.dates[0] for at, p in enumerate(statement.parts) if p.dates and not statement.is_a_label(at)
    ]
    is_ahead = any(each.first > today and each.period != "year" for each in found)
    has_an_end = any(statement.parts[at].means("until") for at in range(len(statement)))
    # "I changed the filter today" and "her birthday is tomorrow" are worth as much in a month.
    passes = (is_a_plan or is_ahead or has_an_end or statement.has("plan")) and not statement.has("lasts", "past")
    # A second clause may say something that lasts.
    passes &= not any(statement[span.stop :].is_whole for span in statement.find("joint"))
    return text, max(ends) if passes and ends and max(ends) >= today else None


def last_day_in(statement: Statement) -> date | None:
    """Return the end of the last period that it speaks of, such as "next week"."""
    return max((each.last for each in _relative(statement, is_a_plan=False)), default=None)


def _relative(statement: Statement, *, is_a_plan: bool) -> Iterator[_Days]:
    at = 0
    while at < len(statement):
        starts_a_part = at == 0 or statement.parts[at] is not statement.parts[at - 1]
        found = _counted(statement, at)
        if (starts_a_part or statement.parts[at].means("filler")) and not found:
            found = _in_a_week(statement, at) or _named(statement, at) or _weekday(statement, at, is_a_plan)
        # "Skip the sprinkler if it rained yesterday" is meant for any day.
        if found and not (found.last < statement.splitter.today and statement[:at].said.clauses[-1].has("if")):
            yield found
        at = found.span.stop if found else at + 1


def _named(statement: Statement, at: int) -> _Days | None:
    rest, today = statement.phrase[at:], statement.splitter.today
    size = len(rest) - len(rest.after(statement.grammar.periods))
    part = statement.parts[at]
    if not size or (size < len(part.phrase) and not part.means("filler")):  # German "jeden Morgen" is not "morgen"
        return None
    period, ahead = statement.grammar.periods[rest[:size].key]
    first = last = today + timedelta(days=ahead)
    if period in ("week", "weekend"):
        monday = today + timedelta(days=7 * ahead - today.weekday())
        first, last = monday + timedelta(days=_SATURDAY * (period == "weekend")), monday + timedelta(days=6)
    elif period == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + ahead, 12)
        first, last = date(year, month + 1, 1), date(year, month + 1, monthrange(year, month + 1)[1])
    elif period == "year":
        first, last = date(today.year + ahead, 1, 1), date(today.year + ahead, 12, 31)
    return _Days(range(at, at + size), period, first, last)


def _in_a_week(statement: Statement, at: int) -> _Days | None:
    """Read "Monday next week" and "next week on Monday"."""
    if week := _named(statement, at):
        start = week.span.stop + statement.is_at(week.span.stop, "preposition")
        day = _weekday_at(statement, start)
    elif day := _weekday_at(statement, at):
        starts = (
            day[0].stop,
            statement.past(day[0].stop, "preposition", "of"),
            statement.past(day[0].stop, "preposition", "determiner"),
        )
        week = next(filter(None, (_named(statement, start) for start in starts if start < len(statement))), None)
    if not (week and day) or week.period != "week" or statement.said.has("every"):
        return None
    span, weekday = day
    if span.start > at and statement.is_at(span.start - 1, "bare_day"):  # "next week until Friday"
        return None
    found = week.first + timedelta(days=weekday)
    return _Days(range(at, max(span.stop, week.span.stop)), "day", found, found)


def _weekday_at(statement: Statement, at: int) -> tuple[range, int] | None:
    part = statement.parts[at] if at < len(statement) else None
    if not part or not part.means("weekday") or part.means("every") or statement.is_a_label(at):
        return None
    return range(at, at + len(part.phrase)), int(statement.splitter.vocabulary.values["weekdays"][part.phrase.key])


def _counted(statement: Statement, at: int) -> _Days | None:
    """Read "in three days" and "two weeks ago", unless it is what always happens: "it dries in two days"."""
    start = statement.past(at, "ahead", "ago")
    seconds = statement.parts[start].seconds if start < len(statement) else None
    if not seconds or seconds % DAY:
        return None
    end = start + len(statement.parts[start].phrase)
    span = range(at, statement.past(end, "ago"))
    is_ago = any(statement.is_at(each, "ago") for each in span)
    is_ahead = start > at and statement.has("plan", "copula", "lasts") and not statement.said.has("every", "usually")
    if not (is_ago or is_ahead):
        return None
    day = statement.splitter.today + timedelta(seconds=-seconds if is_ago else seconds)
    return _Days(span, "day", day, day)


def _weekday(statement: Statement, at: int, is_a_plan: bool) -> _Days | None:
    start, today = statement.past(at, "this_day", "last_day"), statement.splitter.today
    if not (found := _weekday_at(statement, start)):
        return None
    name, weekday = found
    end = statement.past(name.stop, "this_day", "last_day")  # "sexta que vem", but not "on Friday this room is"
    leads_a_noun = (
        end < len(statement) and not statement.pauses_after(end - 1) and statement.is_at(end - 1, "determiner")
    )
    span = range(at, name.stop if leads_a_noun or _named(statement, min(name.stop, len(statement) - 1)) else end)
    is_past, is_next = (any(statement.is_at(each, use) for each in span) for use in ("last_day", "this_day"))
    before = statement.parts[:at]
    is_an_end = bool(before) and before[-1].means("until") and not any(each.means("weekday") for each in before)
    if statement.said.has("every", "date") or (statement.is_at(at - 1, "determiner") and (is_past or is_next)):
        return None  # "the last Friday of the month"
    if not (is_past or is_next or is_a_plan or is_an_end):
        return None
    ahead = (weekday - today.weekday()) % 7
    is_not_today = any(statement.parts[each].means("next") for each in span)
    day = today + timedelta(days=ahead - 7 if is_past else ahead or 7 * is_not_today)
    return _Days(span, "day", day, day)


def _written(statement: Statement, words: Words, days: _Days) -> tuple[int, int, str]:
    start, end = days.span.start, days.span.stop
    first, last = words.date(days.first), words.date(days.last)
    if statement.is_at(start - 1, "bare_day"):  # "until", "since"
        is_an_end = statement.parts[start - 1].means("until", "by")
        return start, end, last if is_an_end else first
    if days.period == "year" and start and statement.is_a_day(start - 1):  # "on 3 March last year"
        return start, end, str(days.first.year)
    is_led = start > 0 and statement.keys[start - 1] in statement.splitter.vocabulary.words["on_day"]
    start -= is_led and any(part.means("weekday", "next", "last") for part in statement.parts[start:end])
    month = words.say("months").split()[days.first.month - 1]
    text = statement.grammar.forms[days.period].format(first=first, last=last, month=month, year=days.first.year)
    return start, end, text[0].upper() + text[1:] if start == 0 and statement.phrase.text[0].isupper() else text
