"""Short answers to the last turn, or to an alert."""

from dataclasses import replace

from ....core.kinds import Feedback
from ..commands import AnswerProblem, Command, Forget, Hush, React, Share, Undo
from ..parts import Said
from ..senses import TELLING, Sense
from ..timing import DAY_PARTS
from .notices import read_notice
from .reader import Reader, is_a_question

_AROUND: tuple[Sense, ...] = (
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
_SIMPLE: list[tuple[Sense, Command, tuple[Sense, ...]]] = [
    (
        "undo",
        Undo(),
        ("never_mind", "scratch", "last", "rules", "i", "operate", "remove", "fact", "again", "hedge", "back"),
    ),
    ("scratch", Forget(), ("never_mind", "again")),
    ("never_mind", Undo(is_casual=True), ("not", "i")),
    ("publicly", Share(), ("operate",)),
    ("privately", Hush(), ("operate", "is_a")),
    ("irrelevant", React(Feedback.MUTE), ()),
    ("useful", React(Feedback.USEFUL), ()),
]


def read_reply(reader: Reader, said: Said) -> Command | None:
    """Read one."""
    if said.has_question_mark and not said.has("could_you", "would_you"):
        return None
    for sense, command, others in _SIMPLE:
        if said.has(sense) and said.is_only(sense, *others, *_AROUND):
            return command
    if (
        said.has("remove", "forget")
        and said.has("pronoun", "last")
        and said.is_only("remove", "forget", "last", "rules", "again", "fact", *_AROUND)
    ):
        return (
            Forget()
            if said.has("forget", "fact") and not said.has("rules")
            else Undo(is_casual=not said.has("rules", "last"))
        )
    return _snooze(reader, said) or _take(said) or _normal(said)


def _is_one_clause(said: Said, cues: tuple[Sense, ...]) -> bool:
    """Tell whether any name stands with the words that answer, and not in a remark."""
    return all(clause.has(*cues) for clause in said.clauses if clause.has("word"))


def _take(said: Said) -> AnswerProblem | None:
    cues: tuple[Sense, ...] = ("take", "casual_take")
    if (
        not said.has(*cues)
        or not said.is_only(*cues, *_AROUND, "word", "i", "we", "me", "gets", "in", "length", "asks", "you", "again")
        or not _is_one_clause(said, cues)
    ):
        return None
    if said.has("you") or (said.starts("asks") and said.has("i", "we", "word")):
        return None
    # "I'm on the fridge" names a problem, and "I'm on holiday" does not.
    cue = said.all(*cues)[0]
    if said.name and (not said.has("take") or (cue.means("on") and not said.has("article"))):
        return None
    if cue.means("on") and not (said.name or said.has("pronoun")):
        return None
    return AnswerProblem(Feedback.TAKE, said.name, is_casual=not said.has("take"))


def _snooze(reader: Reader, said: Said) -> AnswerProblem | None:
    rest, timing = reader.timed(said)
    cues: tuple[Sense, ...] = ("snooze", "later", *TELLING, "quiet", "ignore", "mute")
    if not rest.is_only(
        *cues, *_AROUND, "word", "me", "us", "again", "i", "alerts", "operate", "back", "start", "stop", "not", "cares"
    ) or not _is_one_clause(rest, cues):
        return None
    if (rest.has("not") and (rest.has("snooze", "later") or not timing.lengths)) or (
        rest.has("stop", "not") and rest.has("word")
    ):
        return None
    is_led = bool(timing.last_day or "until" in timing.clocks or timing.lengths)
    if not (
        rest.has("snooze", "later")
        or (timing and rest.has(*cues))
        or (is_led and rest.is_only("want", "me", "again", "nod", "pronoun"))
    ):
        return None
    if rest.name and not rest.has("snooze"):
        # "Remind me about the fridge" may put a problem off. "Remind me to buy milk" cannot.
        is_about = rest.has("remind") and rest[: rest.find("word")].has("about", "article")
        if not is_about or (rest[: rest.find("word")].has("to") and not rest[: rest.find("word")].has("about")):
            return None
    if timing.repeats or timing.is_muddled or (is_a_question(said) and not said.starts(*cues)):
        return None
    answer = AnswerProblem(Feedback.SNOOZE, rest.name, is_casual=not rest.has("snooze") and not rest.name)
    if rest.name and not rest.has("snooze"):
        answer = replace(answer, or_else=read_notice(reader, said))
    day = timing.last_day or next(iter(timing.days), None)
    is_tomorrow = day is not None and (day[0] - reader.now.date()).days == 1
    has_an_hour = any(part.times for part in said)
    if not has_an_hour and (timing.day_part == "morning" or (is_tomorrow and not timing.day_part)):
        return replace(answer, feedback=Feedback.UNTIL_MORNING)
    if timing.lengths:
        return replace(answer, seconds=next(iter(timing.lengths.values())))
    if timing:
        hour = timing.readings("at") or timing.readings("until") or timing.readings("after")
        timing.clocks, timing.last_day = {"until": hour} if hour else {}, day
        if not hour and day and timing.day_part:
            timing.clocks = {"until": (DAY_PARTS[timing.day_part][0],)}
        end = timing.end()
        return replace(answer, seconds=end - reader.now.timestamp()) if end else None
    return answer


def _normal(said: Said) -> AnswerProblem | None:
    cues: tuple[Sense, ...] = ("normal", "usually", "fine")
    if (
        not said.has(*cues)
        or not said.is_only(
            *cues, *_AROUND, "word", "for", "well", "is_a", "home", "hosting", "me", "us", "i", "knows", "casual_take"
        )
        or (is_a_question(said) and not said.after("opener").starts("is"))
    ):
        return None
    # A bare "fine" or "ok" is a nod.
    if not said.has("normal", "usually") and not (said.has("pronoun") and not said.has("word")):
        return None
    if said.name and not (said.has("pronoun") and said[: said.find("word")].has("pronoun")):
        return None
    return AnswerProblem(Feedback.NORMAL, said.name, is_casual=not said.name)
