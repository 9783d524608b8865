"""What all readers share."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ....core.rules.rule import Rule, RuleKind
from ..parts import Said
from ..senses import QUESTION_WORDS, TELLING
from ..timing import Timing, take_timing
from ..vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Reader:
    """Reads in one language, at one moment in the home's time zone."""

    words: Vocabulary
    now: datetime

    def timed(self, said: Said, *, bare_hours: bool = True) -> tuple[Said, Timing]:
        return take_timing(self.words, said, self.now, bare_hours=bare_hours)

    def rule(self, kind: RuleKind, **fields: Any) -> Rule:
        return Rule(kind=kind, created=self.now.timestamp(), **fields)


def opened(said: Said) -> Said:
    """Drop the greetings and courtesies that it starts with."""
    return said.after("opener", "please", "thanks", "actually")


def is_a_question(said: Said) -> bool:
    """Tell a question from a request, with or without its mark. "Can you...?" is a request."""
    start = opened(said)
    if start.has("could_you", "would_you"):
        return False
    if start.starts("if", "when") and start.has(*TELLING, "alerts"):
        return False
    if start.starts("asks") and start[1:].after("please").starts(
        "quiet", "stop", "ignore", "mute", "remember"
    ):  # "do stop"
        return False
    return said.has_question_mark or start.starts("asks", "would", *QUESTION_WORDS)


def end_of(timing: Timing) -> float | None:
    """Return when a wish ends for which a length can mean nothing else."""
    span = timing.lengths.get("for") or timing.lengths.get("above")
    return timing.now.timestamp() + span if span else timing.end()
