"""What all readers share."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ....core.rules.rule import Rule, RuleKind
from ..parts import Said
from ..senses import QUESTION_WORDS, QUIETING, TELLING
from ..timing import Timing
from ..timing_reader import take_timing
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
    start = said.after("opener", "please", "thanks", "actually")
    # German "eigentlich ist..." is a statement only with its first word.
    last = said.without(start)[-1:]
    is_inverted = start.starts("asks") and last.has("actually") and last.has("filler") and not last.ends_clause
    return last + start if is_inverted else start


def is_a_question(said: Said) -> bool:
    """Tell a question from a request, with or without its mark. "Can you...?" and "do stop" are requests."""
    start = opened(said)
    is_a_request = (
        start.has("could_you", "would_you")
        or (start.starts("if", "when") and start.has(*TELLING, "alerts"))
        or (start.starts("asks") and start[1:].after("please").starts(*QUIETING, "stop", "remember"))
    )
    return not is_a_request and (said.has_question_mark or start.starts("asks", "would", *QUESTION_WORDS))


def is_hedged(said: Said) -> bool:
    """Tell what only might be, or what somebody said. "I want to be told" is neither."""
    return any(not said.up_to(part).ends("is", "gets") or not part.means(*TELLING) for part in said.all("hedge"))
