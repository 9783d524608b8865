"""Reminders at a set time."""

from datetime import datetime, time, timedelta

from ....core.clock import MINUTE
from ....core.rules.rule import RuleKind, When
from ..commands import AddRule, Command, Inexpressible, Lacks
from ..parts import Said
from ..senses import QUESTION_WORDS, TIMES, Sense
from ..timing import DAY_PARTS, Timing
from .reader import Reader, is_a_question
from .watches import addressed

_ASKING: tuple[Sense, ...] = (
    "remind", "reminders", "me", "us", "everyone", "want", "could_you", "would_you", "filler", "i", "operate", "again",
    "actually",
)  # fmt: skip
_OF_A_TIME: tuple[Sense, ...] = (*TIMES, "every", "and", "filler")


def read_notice(reader: Reader, said: Said) -> Command | None:
    """Read one. Its time stands at the start or at the end, and all between is its text."""
    asking: tuple[Sense, ...] = (*_ASKING, "tell", "warn", "alerts")
    if (last := said.before("thanks", "please")[-1:]).has("remind") and said.has("could_you"):
        said = last + said.without(*last)  # German may end in the verb
    text = _text_of(said, said.after(*asking, *_OF_A_TIME))
    front = said[: len(said) - len(text)]
    if not front.has("remind", "reminders", "tell", "warn", "alerts") or is_a_question(said):
        return None
    if text.after("filler").starts("if", "when", "whether", "not", "less", *QUESTION_WORDS) and not front[-1:].has(
        "to", "that"
    ):
        return None
    # "Remind me to shut the window if it is open" is a watch.
    if text.has("if", "when") and not said.has("clock", "length"):
        return None
    text = text.before("thanks", "please")
    timing = reader.timed(front)[1]
    if not (timing.clocks or timing.lengths):
        tail = text[len(text.before(*_OF_A_TIME)) :]
        left, both = reader.timed(front + tail)
        if first := next((part for part in tail if part not in left.parts), None):
            text, timing = text[: text.parts.index(first)].before("article", "at", "in", "for"), both
            text = text.before("on_day") if first.means("weekday", "date", "workdays", "weekend") else text
    is_a_reminder = front.has("remind", "reminders")
    if text.has("stop", "remove", "off", "not") and front.has("reminders") and not front.has("to", "that"):
        return None
    if (
        not text.phrase
        or text.is_only("pronoun", "again", "later")
        or not (is_a_reminder or (timing.clocks and front.has("to", "that")))
    ):
        return None
    if timing.is_muddled or timing.lengths.keys() - {"in", "for"} or timing.clocks.keys() - {"at", "by"}:
        return Inexpressible(said.phrase.verbatim, "notice_time")
    if not (options := _whens(timing)):
        return Lacks("time")
    message = text.phrase.verbatim.rstrip(".?!")
    until = timing.end() if timing.repeats and timing.last_day and not timing.days else None
    rules = [
        addressed(reader.rule(RuleKind.NOTICE, when=each, message=message, until=until), front) for each in options
    ]
    return AddRule(rules[0], later=rules[1] if len(rules) > 1 else None)


def _text_of(said: Said, rest: Said) -> Said:
    """Give the text back the little words that it starts with. It begins after "to", or after the last time."""
    front = said[: len(said) - len(rest)]
    cue = front.find("remind", "reminders", "tell", "warn", "alerts") or 0
    values: tuple[Sense, ...] = ("clock", "length", "date", "weekday", "workdays", "daily", *DAY_PARTS)
    for at, part in enumerate(front):
        if (
            at > cue
            and part.means("to", "that", "about")
            and ((part.means("that") and front[:at][-1:].has(*values, "me", "us")) or not part.means("article"))
            and not front[at + 1 :].has(*values, "remind")
        ):
            return said[at + 1 :].after("to", "that") if not said[at + 1 :].starts("article") else said[at + 1 :]
    return said[len(front.before("article", "some", "operate", "want", "i")) :]


def _whens(timing: Timing) -> list[When]:
    now = timing.now
    if not timing.clocks and (delay := timing.lengths.get("in") or timing.lengths.get("for")):
        moment = datetime.fromtimestamp(now.timestamp() + delay + (MINUTE - 1 if delay >= MINUTE else 0), now.tzinfo)
        moment = moment.replace(microsecond=0, second=0 if delay >= MINUTE else moment.second)
        return [When(at=moment.time(), on=moment.date())]
    moments = timing.readings("at") or timing.readings("by")
    if "monthly" in timing.marks:
        return [When(at=at, day_of_month=timing.days[0][0].day) for at in moments if timing.days]
    if timing.repeats or (timing.weekdays and len(timing.days) + bool(timing.last_day) > 1):
        return [When(at=at, weekdays=tuple(sorted(timing.weekdays))) for at in moments]
    options = [_once(timing, at) for at in moments]
    # At noon, "today at seven" can only be the evening.
    ahead = [each for each in options if each.on and each.at and datetime.combine(each.on, each.at, now.tzinfo) > now]
    return ahead or options[-1:] if not timing.marks & {"next_week", "weekend"} or timing.days else []


def _once(timing: Timing, at: time) -> When:
    now = timing.now
    if delay := timing.lengths.get("in"):
        return When(at=at, on=(now + timedelta(seconds=delay)).date())
    if not timing.days:
        return When(at=at, on=timing.next_at(at).date())
    day = timing.days[0][0]
    if timing.day_part == "night" and at < time(6):  # "tonight at one"
        day += timedelta(days=not (day == now.date() and now.time() < at))
    is_this_week = day.isocalendar()[:2] == now.isocalendar()[:2]
    has_passed = datetime.combine(day, at, now.tzinfo) <= now
    is_a_week_on = bool(timing.weekdays) and (has_passed or ("next_week" in timing.marks and is_this_week))
    return When(at=at, on=day + timedelta(days=7 * is_a_week_on))
