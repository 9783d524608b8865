"""Taking the times out of a sentence, wherever they stand, each with the words that lead to it."""

from calendar import monthrange
from datetime import date, datetime, timedelta

from .parts import Part, Said
from .senses import Sense, Senses
from .timing import DAY_PARTS, Timing, within
from .vocabulary import Vocabulary

_NEAR_DAYS: dict[Sense, int] = {
    "today": 0, "tomorrow": 1, "day_after_tomorrow": 2, "yesterday": -1, "day_before_yesterday": -2
}  # fmt: skip
_PERIODS: Senses = (
    "weekend",
    "this_week",
    "last_week",
    "next_week",
    "this_month",
    "last_month",
    "last_night",
    "monthly",
)
_DAYS: Senses = ("date", "weekday", "workdays", "daily", *_NEAR_DAYS, *_PERIODS, *DAY_PARTS)
# The words that may lead to each, of which an earlier one counts before a later.
_OF_A_CLOCK: Senses = ("after", "before", "by", "until", "since", "at")
_OF_A_LENGTH: Senses = ("next", "last", "in", "every", "below", "for", "above", "after", "since")
_EXCEPT: Senses = ("unless", "outside")
_LEADS: Senses = ("filler", "between", "through", "from", "on_day", *_EXCEPT, *_OF_A_CLOCK, *_OF_A_LENGTH)
_MOST_LEADS = 4
_SUNDAY = 6


def take_timing(words: Vocabulary, said: Said, now: datetime, *, bare_hours: bool) -> tuple[Said, Timing]:
    """Return the rest, and what the times add up to. Without `bare_hours`, the 10 of "at 10" stays a number."""
    timing, used = Timing(now), Said()
    for part in said:
        if part in used.parts:
            continue
        leads = _leads(said.up_to(part)).without(used)
        own = Timing(now) if leads.has(*_EXCEPT) else timing
        if taken := _take(
            words, own, said, leads, part, is_a_clock=bool(part.times) and (bare_hours or part.amount is None)
        ):
            used += leads + taken
            if own is not timing:
                _leave_out(timing, own)
                # "Except Saturday and Sunday" is more than can be turned round here.
                timing.is_muddled |= said.past(taken.parts[-1]).after("and", "or", "filler").starts("weekday")
    # Little words stay: the "on" before "tonight" may be what the light is.
    return said.without(used.but("filler") + used.all("clock", "length")), timing


def _take(words: Vocabulary, timing: Timing, said: Said, leads: Said, part: Part, *, is_a_clock: bool) -> Said:
    """File the time that begins with this part, if one does, and return its parts."""
    before, alone = said.up_to(part), Said((part,))
    if is_a_clock and (rest_of_range := _take_hours(timing, leads, part, said.past(part))):
        return alone + rest_of_range
    if _take_length(timing, leads, part, is_a_clock):
        timing.is_muddled |= before.ends("all")  # German "alle zwei Stunden"
        return alone
    if is_a_clock and _take_clock(timing, leads, part):
        return alone
    if part.means("month") and leads.has("in", "since"):
        _take_month(int(words.values["months"][part.phrase.key]), timing, leads)
        return alone
    if not part.means(*_DAYS) or part.is_word:
        return Said()
    _take_day(
        words, timing, leads, part, follows_the_end=bool(timing.last_day) and before.before("filler").ends(*_DAYS)
    )
    return alone


def _leave_out(timing: Timing, excepted: Timing) -> None:
    """Turn "except at weekends" or "except at night" into the other days or hours."""
    [(after, before), *others] = excepted.hours()
    if excepted.weekdays and not (after or before):
        timing.weekdays = (timing.weekdays or set(range(7))) - excepted.weekdays
        timing.marks.add("every")
        timing.is_muddled |= not timing.weekdays
    elif after and before and not (others or excepted.days or timing.clocks):
        timing.clocks |= {"after": (before,), "before": (after,)}
    else:
        timing.is_muddled = True


def _take_month(month: int, timing: Timing, leads: Said) -> None:
    """Take the last such month. No rule can wait for the next."""
    today = timing.now.date()
    first = date(today.year - (month > today.month), month, 1)
    last = first.replace(day=monthrange(first.year, month)[1])
    timing.days += [(first, first), (last, last)]
    timing.marks.update(["since"] if leads.has("since") else [])
    timing.is_muddled = True


def _leads(before: Said) -> Said:
    """Return the words before a time that may say what it is: "for more than ten minutes"."""
    clause = Said() if before.ends_clause else before.clauses[-1]
    return clause[len(clause.before(*_LEADS)) :][-_MOST_LEADS:]


def _lead_of(leads: Said, senses: Senses) -> Sense | None:
    """Name the nearest. One that is also a common little word counts only if no other does."""
    ordered = reversed((leads.all("filler") + leads.but("filler")).parts)
    return next((sense for lead in ordered for sense in senses if lead.means(sense)), None)


def _take_hours(timing: Timing, leads: Said, start: Part, ahead: Said) -> Said | None:
    """Take "between 10 at night and 6", "from 9 to 17" or "22:00-06:00", and return its parts after the first."""
    rest = (
        ahead.after("filler", *DAY_PARTS)
        if ahead.after("filler").starts(*DAY_PARTS) and not ahead.starts("through")
        else ahead
    )
    joint = ahead[: len(ahead) - len(rest) + 1].all("and", "through", "until")
    end = next(iter((ahead.past(joint.parts[-1]) if joint else rest).after("article")), None)
    if end is None or not end.times:
        return None
    is_joined = joint or end.phrase.tokens[0].before.strip() in ("-", "\u2013")
    if not is_joined or not (leads.has("between", "from") or (end.amount is None and not joint.has("and"))):
        return None
    # Each end may say its own part of the day.
    first_half, second_half = ahead.up_to(end).all(*DAY_PARTS), ahead.past(end).after("filler")[:1].all(*DAY_PARTS)
    timing.is_muddled |= "after" in timing.clocks
    timing.clocks["after"] = within(start.times, _day_part(first_half))
    timing.clocks["before"] = within(end.times, _day_part(second_half))
    return ahead.up_to(end) + Said((end,)) + second_half


def _day_part(said: Said) -> Sense | None:
    return next((sense for sense in DAY_PARTS if said.has(sense)), None)


def _take_length(timing: Timing, leads: Said, part: Part, is_a_clock: bool) -> bool:
    # Portuguese "2 horas" is both. After "depois de", it is the hour only if it could hardly be the other.
    is_led_as_a_clock = (
        is_a_clock and not leads.has("every") and (leads.has(*_OF_A_CLOCK) or bool(timing.days) or _is_late(part))
    )
    if not part.seconds or (is_led_as_a_clock and not _may_be_a_length(leads, part)):
        return False
    lead = _lead_of(leads, _OF_A_LENGTH) or "for"
    lead = "above" if lead in ("after", "since") else lead
    timing.is_muddled |= lead in timing.lengths or lead in ("every", "below")
    timing.lengths[lead] = part.seconds
    return True


def _is_late(part: Part) -> bool:
    return part.times[0].hour > 12


def _may_be_a_length(leads: Said, part: Part) -> bool:
    is_an_hour_of_the_day = leads.has("after") and _is_late(part)
    return (
        bool(leads.all("for", "above", "in").but("in_place", "about") or leads.ends("for"))
        and not is_an_hour_of_the_day
    )


def _take_clock(timing: Timing, leads: Said, part: Part) -> bool:
    lead = _lead_of(leads, _OF_A_CLOCK)
    follows_a_day = bool(timing.days or timing.last_day) and "." in part.phrase.text  # "tomorrow 18.30"
    if not (lead or part.amount is None or follows_a_day):
        return False
    timing.is_muddled |= (lead or "at") in timing.clocks
    timing.clocks[lead or "at"] = part.times
    return True


def _take_day(words: Vocabulary, timing: Timing, leads: Said, part: Part, *, follows_the_end: bool) -> None:
    said = leads + Said((part,))
    is_an_end = said.has("until") or (said.has("through") and bool(timing.days) and not part.means(*DAY_PARTS))
    if (day_part := _day_part(said[-1:])) and (is_an_end or follows_the_end):
        timing.last_part = day_part
    elif day_part:
        timing.marks.add(day_part)
    if not part.means("today", *DAY_PARTS) and leads.but("filler").has("after", "before"):  # "after Friday"
        timing.is_muddled = True
    if leads[-1:].has("from") and not part.means("today", *DAY_PARTS):
        timing.marks.add("from")
    if leads.has("last") and part.means("weekday"):
        timing.marks.add("last")
    timing.marks.update(sense for sense in (*_PERIODS, "date", "every", "since") if said.has(sense))
    if part.means("workdays", "daily", "monthly"):
        timing.marks.add("every")
    if part.means("weekend") and said.has("next"):
        timing.marks.add("next_week")
    if part.means("workdays", "weekend") and not is_an_end:
        timing.weekdays.update(range(5) if part.means("workdays") else (5, _SUNDAY))
    if not (days := _days_of(words, said, timing.now.date(), is_an_end=is_an_end)):
        return
    if part.means("weekday") and (timing.days or not is_an_end):
        first = (timing.days[-1][0] if is_an_end else days[0]).weekday()  # "Monday to Friday"
        timing.weekdays.update((first + step) % 7 for step in range((days[0].weekday() - first) % 7 + 1))
    if is_an_end:
        timing.last_day = days
    else:
        timing.days.append(days)


def _days_of(words: Vocabulary, said: Said, today: date, *, is_an_end: bool) -> tuple[date, date] | None:
    """Return the next such day, and the last."""
    part = said.parts[-1]
    if part.dates:
        return part.dates[0], part.dates[1]
    if part.means("weekday") or (part.means("weekend", "this_week") and is_an_end):
        index = int(words.values["weekdays"].get(part.phrase.key, _SUNDAY))
        ahead = (index - today.weekday()) % 7 or 7 * said.has("next")
        behind = (today.weekday() - index) % 7 or 7 * said.has("last")
        return today + timedelta(days=ahead), today - timedelta(days=behind)
    near = next((today + timedelta(days=ahead) for sense, ahead in _NEAR_DAYS.items() if part.means(sense)), None)
    return (near, near) if near else None
