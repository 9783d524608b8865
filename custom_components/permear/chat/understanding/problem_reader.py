"""Sentences that answer a problem: "I'm on it", "snooze" and "that's normal"."""

from datetime import datetime

from ...core.kinds import Feedback
from .commands import AnswerProblem
from .grammar import Grammar
from .phrase import Phrase
from .rule_reader import name_in
from .times import ending, length

_FEEDBACK = {
    "take": Feedback.TAKE,
    "morning": Feedback.UNTIL_MORNING,
    "snooze": Feedback.SNOOZE,
    "normal": Feedback.NORMAL,
}
_CASUAL = "casual_"


def problem_answer(grammar: Grammar, phrase: Phrase, now: datetime) -> AnswerProblem | None:
    """Read one. Its slot `time` is a length, and `end` a moment."""
    for reading in grammar.read("problem", phrase):
        slots, seconds = reading.slots, None
        if (name := name_in(grammar, slots["name"]) if "name" in slots else "") is None:
            continue
        if "time" in slots and not (seconds := length(grammar, slots["time"])):
            continue
        if "end" in slots:
            if not (end := ending(grammar, slots["end"], now)):
                continue
            seconds = end - now.timestamp()
        is_casual = reading.intent.startswith(_CASUAL) and not name
        return AnswerProblem(_FEEDBACK[reading.intent.removeprefix(_CASUAL)], name, seconds, is_casual)
    return None
