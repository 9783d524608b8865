"""Questions about the home, its past, and PERMEAR itself. They change nothing, so they are read more freely."""

from dataclasses import replace
from datetime import datetime, time

from ..commands import (
    ME,
    Ask,
    Command,
    Group,
    Happened,
    History,
    LastTime,
    ListRules,
    Overview,
    Recall,
    StateOf,
    Topic,
    Usual,
    Which,
    Why,
    WouldTell,
)
from ..events import doing_in, doings_of, group_in, numbered_names, values_in
from ..measure import Measure
from ..parts import Said
from ..senses import DOINGS, KINDS, QUESTION_WORDS, TELLING, Sense
from ..timing import Timing
from .reader import Reader, is_a_question, opened

_MEASURES: dict[Sense, Measure] = {
    "how_often": Measure.COUNT,
    "how_long": Measure.DURATION,
    "mean": Measure.MEAN,
    "lowest": Measure.LOWEST,
    "highest": Measure.HIGHEST,
    "how_much": Measure.TOTAL,
}
_SLASHED = {
    "start": Overview(Topic.HELP),
    "help": Overview(Topic.HELP),
    "status": Overview(Topic.ALL_WELL),
    "rules": ListRules(),
}
_LOOKING: tuple[Sense, ...] = ("show", "tell", "remind", "knows")


def slashed(text: str) -> Command | None:
    """Read one of Telegram's commands."""
    return _SLASHED.get(text.strip().removeprefix("/")) if text.startswith("/") else None


def read_question(reader: Reader, said: Said) -> Command | None:
    """Read one. "Show me...", "tell me what..." and a terse "anything open" ask as well."""
    start = opened(said).after("could_you", "would_you", "please", "i", "want", "me")
    is_asked = said.has_question_mark or any(is_a_question(clause) for clause in said.clauses)
    is_asked |= start.starts("show") or (start.starts(*_LOOKING) and start.has(*QUESTION_WORDS, "whether", "if"))
    if all(part.means("status") for part in said.all("word")):
        said = Said(tuple(replace(part, senses=part.senses - {"word"}) for part in said))
    rest, timing = reader.timed(said, bare_hours=not said.has("normal", "odd", "usually"))
    if not is_asked:
        is_terse = not start.starts("operate", *DOINGS, "stop", "start", "remove", "i", "we") or start.starts("low")
        if (
            said.has("hedge", "not")
            or not (
                (is_terse and not said.has("operate"))
                or (said.has("status", "happened") and not said.has("word", "on", "off"))
            )
            or (said.has("correction") and said.has("word"))
        ):
            return None
        is_summary = said.has("help", "status", "rules", "reminders", "happened", "low", "batteries", "wrong") or (
            said.has("well", "fine", *DOINGS) and said.has("any", "all", "several")
        )
        return (
            _about_itself(rest) or _about_the_home(rest, timing)
            if is_summary
            else _recall(said)
            if start.starts("tell") and said.has("knows")
            else None
        )
    if rest.has("why"):
        return _why(rest)
    if any(not part.means("asks", *TELLING) for part in rest.all("hedge")):
        return Ask()
    return (
        _recall(said) or _about_itself(rest) or _about_the_home(rest, timing) or _about_a_thing(rest, timing) or Ask()
    )


def _why(said: Said) -> Command | None:
    """ "Why is the sky blue?" is not for PERMEAR."""
    if said.has(*TELLING, "would", "alerts", "quiet", "ignore", "mute", "you", "cares") or not said.has("word"):
        is_bare = said.is_only(
            "why",
            "pronoun",
            "that",
            "is",
            "was",
            "did",
            "asks",
            "not",
            "happened",
            "what",
            "tell",
            "me",
            "i",
            "gets",
            "you",
            "now",
            "important",
            "matters",
            "wrong",
            "odd",
            "knows",
            "again",
        )
        is_about_telling = said.has(*TELLING, "would", "want", "hedge", "cares", "alerts", "quiet", "ignore", "mute")
        return Why(numbered_names(said).name or None) if is_bare or is_about_telling else Ask()
    return Ask()


def _recall(said: Said) -> Recall | None:
    if (
        not said.has("knows", "remember", "fact")
        or not (said.has("what", "any", "all", "show") or said.starts("fact"))
        or said.has("where", "what_time", "who", "happened", "wrong")
    ):
        return None
    about = said[(said.find("knows", "remember", "fact") or 0) :]
    if about[1:].has("what") and not about[1:].has("about"):  # "do you know what size it is"
        return None
    if not said.has("word"):
        is_about_me = (about.has("about") and about[about.find("about") :].has("me")) or (
            said.has("about") and said[said.find("about") :][:2].has("me")
        )
        return (
            Recall(ME if is_about_me else None)
            if not said.has("status", "well", "fine", "i") or about.has("fact")
            else None
        )
    cut = said.find("about")
    topic = (
        said[cut + 1 :].after("article").before("knows", "remember", "fact", "filler", "you", "asks", "did")
        if cut is not None
        else Said()
    )
    return Recall(
        topic.phrase.text if topic.has("word") and len(topic.all("word")) == len(said.all("word")) else said.name
    )


def _about_itself(said: Said) -> Command | None:
    if said.has("would") and said.has("if", "when") and said.has("word"):
        return WouldTell(said.name, doings_of(doing_in(said)))
    if said.has("rules", "reminders") or (
        said.has("alerts", "ignore", "mute") and said.has("what", "show") and not said.has("was", "did", "word")
    ):
        return (
            None
            if said.has("remove", "stop", "want") and not said.has("what", "show")
            else Recall(said.name)
            if said.name
            else ListRules()
        )
    if said.has("watching", "watch") and said.has("you", "what"):
        return WouldTell(said.name) if said.name else Overview(Topic.WATCHING)
    if said.has("word"):
        return None
    if said.has("help"):
        return Overview(Topic.HELP)
    is_of_us = (
        said.without(*said.all("left")).has("away", "trip", "guests")
        and not said.has("open", "unlocked")
        and (said.has("we", "guests") and not said.has("was", "while", "happened", "when", "who"))
    )
    return Overview(Topic.MODES) if said.has("mode") or is_of_us else None


def _about_the_home(said: Said, timing: Timing) -> Command | None:
    words = [part for part in said.all("word") if not part.means(*KINDS)]
    is_past = said.has("happened") or (
        said.has("was", "did")
        and said.has("alerts", "wrong", "odd", "any", "well", "fine", "how")
        and not said.has("left", *KINDS)
    )
    is_past |= (
        bool(timing)
        and said.has("alerts", "odd", "status", "well", "wrong", "any")
        and not said.has(*KINDS, "open", "unlocked")
        and not said.has("is")
    )
    if is_past and not said.has("word") and not (said.has("open", "unlocked") and not said.has("happened")):
        is_while_out = said.has("away", "gone", "trip") or (said.has("not") and said.has("home"))
        return Happened(None if is_while_out and not timing else timing.past() or _today(timing.now))
    if (said.has("batteries") and not words) or (
        said.has("batteries") and said.has("several", "any") and said.has("low")
    ):
        return Overview(Topic.BATTERIES)
    doings = doings_of(doing_in(said.without(*said.all("well", "status", "wrong"))))
    is_now = not timing.past() or said.has("left")
    is_now &= (
        said.has("left", "forget")
        or not said.has("was", "did", "what_time", "how_often", "how_long")
        or (said.has("is") and not said.has("what_time"))
    )
    if (said.has("who") and not words and {"home", "away"} & set(doings)) or (
        said.has("someone", "everyone", "nobody") and doings in (("home",), ("away",)) and not words
    ):
        return Which(doings, Group("people")) if is_now else None
    if (
        not said.has("word")
        and said.has("well", "fine", "wrong", "status", "odd", "normal")
        and set(doings) <= {"home", "on", "stuck"}
    ):
        return (
            None
            if said.has("pronoun") and not said.has("any", "all", "status", "home", "wrong")
            else Overview(Topic.ALL_WELL)
        )
    is_of_many = said.has("any", "all", "every", "several", "what") or (said.has("some") and not words)
    if doings and is_now and (is_of_many or not said.has("word", "pronoun")) and (not words or said.has(*KINDS, "any")):
        return Which(doings, group_in(said, is_asked=True) or Group())
    return None


def _about_a_thing(said: Said, timing: Timing) -> Command | None:
    values = values_in(said) if said.has("normal", "odd", "usually", "fine", "low") else []
    said = numbered_names(said, *values)
    name, unit = said.name, "°" if said.has("warmth") else "%" if said.has("damp") else None
    if name and (values or said.has("normal", "usually")) and not said.has("what_time", "where", "who"):
        amount = values[0].amount if values else None
        return Usual(name, None if amount is None else float(amount), amount.unit if amount is not None else None)
    if not (name or said.has("pronoun")) or (said.has("where") and not said.has("is")):
        return None
    doings, span = doings_of(doing_in(said)), timing.past()
    is_past = (said.has("was", "did", "last") and not said.has("left")) or span is not None
    if (
        said.has("how", "how_much", "what")
        and said.has("above", "below")
        and not said.has("number", "lowest", "highest")
    ):
        return History(
            name,
            (),
            unit,
            measure=Measure.HIGHEST if said.has("above") else Measure.LOWEST,
            span=span or _today(timing.now),
        )
    measure = next((measure for sense, measure in _MEASURES.items() if said.has(sense)), None)
    if said.has("what_time") and is_past and not measure:
        return LastTime(name, doings) if not span else History(name, doings, measure=Measure.SUMMARY, span=span)
    if measure is Measure.DURATION and not span:  # "how long has it been open?"
        return LastTime(name, doings)
    if is_past or (measure and not said.has("how")):
        return History(name, doings, unit, measure=measure or Measure.SUMMARY, span=span or _today(timing.now))
    return StateOf(name, doings, unit, said.has("where")) if not said.has("what_time", "who", "important") else None


def _today(now: datetime) -> tuple[float, float]:
    return datetime.combine(now.date(), time.min, now.tzinfo).timestamp(), now.timestamp()
