"""Reminders at a set time."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from math import ceil

from ....core.clock import MINUTE
from ....core.rules.rule import RuleKind, When
from ..commands import AddRule, Command, Inexpressible, Lacks
from ..parts import Said
from ..senses import QUESTION_WORDS, TIMES, Senses
from ..timing import DAWN, DAY_PARTS, Timing
from .asking import addressed
from .reader import Reader, is_a_question

_REMINDING: Senses = ("remind", "reminders")
_CUES: Senses = (*_REMINDING, "tell", "warn", "alerts")
_ASKING: Senses = (
    *_CUES,
    "i",
    "me",
    "us",
    "everyone",
    "want",
    "could_you",
    "would_you",
    "operate",
    "again",
    "actually",
)
_OF_A_TIME: Senses = (*TIMES, "every", "all", "and", "unless", "filler")
_DAYS: Senses = (
    "date",
    "weekday",
    "workdays",
    "weekend",
    "daily",
    "monthly",
    "today",
    "tomorrow",
    "day_after_tomorrow",
)
_TIMES: Senses = ("clock", "length", *_DAYS, *DAY_PARTS)
_OF_A_CALENDAR: Senses = (*_DAYS, "clock", "length", "every", "unless", "seconds", "days", "weeks", "months")
_WEEK = timedelta(days=7)


def read_notice(reader: Reader, said: Said) -> Command | None:
    """Read one. Its time stands at the start or at the end, and all between is its text."""
    if (last := said.before("thanks", "please")[-1:]).has("remind") and said.has("could_you"):
        said = last + said.without(last)  # German may end in the verb
    front, text = _front_and_text(said)
    if not front.has(*_CUES) or is_a_question(said) or not _is_a_text(front, text):
        return None
    # What stands between the time and "to" is more of the time: "every other Monday to...".
    between = Said() if front.before("article").ends("to", "that", "about") else text.cut("to", "that", "about")[0]
    unread = reader.timed(front)[0] + (between if len(between) < len(text) else Said())
    text, timing = _with_timing(reader, front, text)
    is_a_reminder = front.has(*_REMINDING)
    if text.is_only("pronoun", "again", "later") or not (is_a_reminder or (timing.clocks and front.has("to", "that"))):
        return None
    if not front.has("me", "us", "everyone", "reminders"):
        return Inexpressible("notice_for_whom")
    if unread.but("some").has(*_OF_A_CALENDAR) or not _is_expressible(timing):
        return Inexpressible("notice_time")
    rule = reader.rule(RuleKind.NOTICE, message=text.phrase.verbatim.rstrip(".?!"), until=_end_of(timing))
    rule = addressed(rule, front)
    options = _whens(timing)
    return AddRule.of([replace(rule, when=when) for when in options]) if options else Lacks("time")


def _is_expressible(timing: Timing) -> bool:
    has_two_days = timing.days and "in" in timing.lengths
    is_unread = timing.lengths.keys() - {"in", "for", "next"} or timing.clocks.keys() - {"at", "by"}
    return not (timing.is_muddled or timing.is_irregular or has_two_days or is_unread or "last" in timing.marks)


def _end_of(timing: Timing) -> float | None:
    """Return when one that repeats is over. "Until Friday" includes that day, and "Monday to Friday" is no end."""
    is_bounded = timing.repeats and not (timing.days and timing.last_day)
    return replace(timing, clocks={}).end_of_a_wish() if is_bounded else None


def _front_and_text(said: Said) -> tuple[Said, Said]:
    """Cut after "to", "that" or "about", or else after the last time. The text keeps its article."""
    front = said.without(said.after(*_ASKING, *_OF_A_TIME))
    for part in front.cut(*_CUES)[1][1:].all("to", "that", "about"):
        is_an_article = part.means("article") and not (
            part.means("that") and front.up_to(part).ends(*_TIMES, "me", "us")
        )
        # "Monday to Friday" goes on with the time, and "about the 3 hour meeting" does not.
        after = front.past(part)
        goes_on = after.has(*_TIMES, "remind") and (
            part.means("at", "for", "in", "on_day") or not after.starts("article")
        )
        if not is_an_article and not goes_on:
            text = said.past(part)
            text = text if text.starts("article") else text.after("to", "that")
            break
    else:
        text = said.without(front.before("article", "some", "operate", "want", "i"))
    return said.without(text), text.before("thanks", "please")


def _is_a_text(front: Said, text: Said) -> bool:
    if not front.ends("to", "that") and text.after("filler").starts(
        "if", "when", "whether", "not", "less", *QUESTION_WORDS
    ):
        return False
    is_a_removal = front.has("reminders") and not front.has("to", "that") and text.has("stop", "remove", "off", "not")
    is_a_watch = text.has("if", "when") and not (front + text).has("clock", "length")
    return not (is_a_removal or is_a_watch)


def _with_timing(reader: Reader, front: Said, text: Said) -> tuple[Said, Timing]:
    """Take the time from the end of the text, unless there is one before it."""
    timing = reader.timed(front)[1]
    if timing.clocks or timing.lengths:
        return text, timing
    tail = text.without(text.before(*_OF_A_TIME))
    left, timing = reader.timed(front + tail)
    if not (taken := tail.without(left)):
        return text, timing
    before = text.up_to(taken.parts[0])
    # In "the dentist is at three" and "book a table for seven", the time is part of what is said.
    if taken.starts("clock", "length") and (
        before.before("filler").ends("is") or before[-1:].but("at", "in").has("for", "from")
    ):
        return text, reader.timed(front)[1]
    text = before.before("article", "at", "in", "for")
    # "Turn the heating on at seven" keeps its "on", and "call Tom on Monday" does not.
    return text.before("on_day") if taken.starts("weekday", "date", "workdays", "weekend") else text, timing


def _whens(timing: Timing) -> list[When]:
    """Return it once for each way in which its time can be read, or not at all if it has none."""
    now, moments = timing.now, timing.readings("at", "by")
    if not moments and (delay := timing.lengths.get("in") or timing.lengths.get("for")):
        step = MINUTE if delay >= MINUTE else 1
        moment = datetime.fromtimestamp(ceil((now.timestamp() + delay) / step) * step, now.tzinfo)
        return [When(at=moment.time(), on=moment.date())]
    if "monthly" in timing.marks:
        return [When(at=at, day_of_month=timing.days[0][0].day) for at in moments if timing.days]
    if timing.repeats or (timing.weekdays and len(timing.days) + bool(timing.last_day) > 1):
        return [When(at=at, weekdays=tuple(sorted(timing.weekdays))) for at in moments]
    if timing.marks & {"next_week", "weekend"} and not timing.days:
        return []
    both = [_once(timing, at) for at in moments]
    # At noon, "today at seven" can only be the evening.
    return [When(at=each.time(), on=each.date()) for each in [each for each in both if each > now] or both[-1:]]


def _once(timing: Timing, at: time) -> datetime:
    now = timing.now
    if delay := timing.lengths.get("in"):
        return datetime.combine((now + timedelta(seconds=delay)).date(), at, now.tzinfo)
    is_after_midnight = timing.day_part == "night" and at < DAWN
    if not timing.days or (timing.is_today and is_after_midnight):
        return timing.next_at(at)
    moment = datetime.combine(timing.days[0][0] + timedelta(days=is_after_midnight), at, now.tzinfo)
    is_this_week = moment.isocalendar()[:2] == now.isocalendar()[:2]
    is_a_week_on = bool(timing.weekdays) and (moment <= now or ("next_week" in timing.marks and is_this_week))
    return moment + _WEEK if is_a_week_on else moment
