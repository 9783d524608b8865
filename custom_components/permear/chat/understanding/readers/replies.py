"""Short answers to the last turn, or to an alert."""

from dataclasses import replace

from ....core.clock import MINUTE
from ....core.kinds import Feedback
from ..commands import AnswerProblem, Command, Forget, Hush, React, Share, Undo
from ..parts import Said
from ..senses import QUIETING, TELLING, Sense, Senses
from ..timing import DAY_PARTS, Timing
from ..values import numbers_in
from .notices import read_notice
from .reader import Reader, is_a_question

_AROUND: Senses = (
    "pronoun",
    "that",
    "is",
    "was",
    "yes",
    "no",
    "nod",
    "could_you",
    "would_you",
    "actually",
    "now",
    "want",
)
_OF_AN_UNDO: Senses = (
    "never_mind", "scratch", "last", "rules", "i", "operate", "remove", "fact", "again", "hedge", "back", "correction"
)  # fmt: skip
# Each is a sense, its command, and the other senses that may stand with it.
_SIMPLE: list[tuple[Sense, Command, Senses]] = [
    (
        "undo",
        Undo(),
        _OF_AN_UNDO,
    ),
    ("scratch", Forget(), ("never_mind", "again")),
    ("never_mind", Undo(is_casual=True), ("not", "i")),
    ("publicly", Share(), ("operate",)),
    ("privately", Hush(), ("operate", "is_a")),
    ("irrelevant", React(Feedback.MUTE), ()),
    ("useful", React(Feedback.USEFUL), ()),
]
_TAKING: Senses = ("take", "casual_take")
_PUTTING_OFF: Senses = ("snooze", "later", *TELLING, *QUIETING)
_OF_A_SNOOZE: Senses = ("word", "i", "me", "us", "again", "alerts", "operate", "back", "start", "stop", "not", "cares")
_USUAL: Senses = ("normal", "usually", "fine")
_OF_NORMAL: Senses = ("word", "well", "is_a", "home", "hosting", "i", "me", "us", "knows", "casual_take")


def read_reply(reader: Reader, said: Said) -> Command | None:
    """Read one."""
    if said.has_question_mark and not said.has("could_you", "would_you"):
        return None
    for sense, command, others in _SIMPLE:
        if said.has(sense) and said.is_only(sense, *others, *_AROUND):
            return command
    if said.has("anymore") and said.has("warn") and said.is_only("not", "anymore", "warn"):  # "nicht mehr melden"
        return React(Feedback.MUTE)
    return _take_back(said) or _snooze(reader, said) or _take(said) or _normal(said)


def _take_back(said: Said) -> Forget | Undo | None:
    """Read "forget that" and "delete the last rule"."""
    if said.has("forget") and said.is_only("forget") and not said.has("pronoun"):
        return Undo(is_casual=True)
    is_meant = said.has("remove", "forget") and said.has("pronoun", "last")
    if not is_meant or not said.is_only("remove", "forget", "last", "rules", "again", "fact", "correction", *_AROUND):
        return None
    return (
        Forget()
        if said.has("forget", "fact") and not said.has("rules")
        else Undo(is_casual=not said.has("rules", "last"))
    )


def _is_one_clause(said: Said, cues: Senses) -> bool:
    """Tell whether any name stands with the words that answer, and not in a remark."""
    return all(clause.has(*cues) for clause in said.clauses if clause.has("word"))


def _take(said: Said) -> AnswerProblem | None:
    others: Senses = ("word", "i", "we", "me", "gets", "in", "length", "asks", "again")
    if (
        not (cue := said.first(*_TAKING))
        or not said.is_only(*_TAKING, *_AROUND, *others)
        or not _is_one_clause(said, _TAKING)
    ):
        return None
    if said.starts("asks") and said.has("i", "we", "word"):
        return None
    # "I'm on it" and "I'm on the fridge" take a problem, and "I'm on duty" does not.
    if (cue.means("on") and not said.has("article", "pronoun")) or (said.name and not said.has("take")):
        return None
    return AnswerProblem(Feedback.TAKE, said.name, is_casual=not said.has("take"))


def _snooze(reader: Reader, said: Said) -> AnswerProblem | None:
    rest, timing = reader.timed(said)
    if (
        said.has("snooze") and not timing and len(minutes := numbers_in(rest)) == 1 and not rest.has("word")
    ):  # "snooze 15"
        rest, timing = rest.without(minutes), replace(timing, lengths={"for": (minutes.parts[0].amount or 0) * MINUTE})
    if not _puts_off(rest, timing) or timing.repeats or timing.is_muddled:
        return None
    if is_a_question(said) and not said.starts(*_PUTTING_OFF):
        return None
    remark = rest.cut(*_PUTTING_OFF)[0]
    if remark.starts("i", "we") and remark.has("is") and remark.has("word"):  # "I'm driving" names no problem
        return None
    is_explicit = rest.has("snooze") or (rest.has("operate") and rest.has("back"))
    answer = AnswerProblem(Feedback.SNOOZE, rest.name, is_casual=not is_explicit and not rest.name)
    if rest.name and not is_explicit:
        # "Remind me about the fridge" may put a problem off. "Remind me to buy milk" cannot.
        lead = rest.cut("word")[0]
        if not rest.has("remind") or not (lead.has("about") or (lead.has("article") and not lead.has("to"))):
            return None
        answer = replace(answer, or_else=read_notice(reader, said))
    return _for_how_long(answer, timing) if timing else answer


def _puts_off(said: Said, timing: Timing) -> bool:
    if not said.is_only(*_PUTTING_OFF, *_AROUND, *_OF_A_SNOOZE) or not _is_one_clause(said, (*_PUTTING_OFF, "back")):
        return False
    if said.has("not") and (
        said.has("snooze", "later") or not timing.lengths
    ):  # but "don't bother me for an hour" does
        return False
    if said.has("stop", "not") and said.has("word"):
        return False
    is_only_a_length = (timing.has_an_end or bool(timing.lengths)) and said.is_only(
        "want", "me", "again", "nod", "pronoun"
    )
    is_put_back = said.has("operate") and said.has("back")  # German "stell es zurück"
    return (
        said.has("snooze", "later") or is_only_a_length or (bool(timing) and (is_put_back or said.has(*_PUTTING_OFF)))
    )


def _for_how_long(answer: AnswerProblem, timing: Timing) -> AnswerProblem | None:
    if length := next(iter(timing.lengths.values()), None):
        return replace(answer, seconds=length)
    day, part = timing.last_day or next(iter(timing.days), None), timing.last_part or timing.day_part
    hour = timing.readings("at", "until", "after")
    is_tomorrow = day is not None and (day[0] - timing.now.date()).days == 1
    if not hour and (part == "morning" or (is_tomorrow and not part)):
        return replace(answer, feedback=Feedback.UNTIL_MORNING)
    hour = hour or ((DAY_PARTS[part][0],) if part else ())
    end = Timing(timing.now, {"until": hour} if hour else {}, last_day=day).end()
    return replace(answer, seconds=end - timing.now.timestamp()) if end else None


def _normal(said: Said) -> AnswerProblem | None:
    said = said.without(said.all("status") if said.all("word").is_only("status") else ())  # "for our house"
    if not said.has(*_USUAL) or not said.is_only(*_USUAL, *_AROUND, *_OF_NORMAL):
        return None
    if is_a_question(said) and not said.after("opener").starts("is"):
        return None
    # A bare "fine" is a nod, and "the dryer is normal" answers nothing.
    points_back = said.cut("word")[0].has("pronoun")
    is_meant = (points_back or not said.name) if said.has("normal", "usually") else points_back and not said.name
    return AnswerProblem(Feedback.NORMAL, said.name, is_casual=not said.name) if is_meant else None
