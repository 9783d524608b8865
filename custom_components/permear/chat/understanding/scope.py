"""The clauses that say when a rule holds and when it ends, wherever in a sentence they stand."""

from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta

from ...core.rules.rule import When
from .grammar import Grammar, Parse
from .phrase import Phrase
from .times import clock, end_of, ending, length

_DAWN, _DUSK = time(6), time(22)
_HOURS = {"night": (_DUSK, _DAWN), "day": (_DAWN, _DUSK)}
_LONGEST_CLAUSE = 11  # "between 10 o'clock at night and 6 in the morning"


@dataclass(frozen=True, slots=True)
class Scope:
    """What the clauses of one sentence add up to."""

    when: When = field(default_factory=When)
    until: float | None = None
    span: float | None = None
    """A bare "for ten minutes": how long a door is open, or how long a rule lasts. The kind of rule decides."""


def take_scope(grammar: Grammar, phrase: Phrase, now: datetime) -> tuple[Phrase, Scope]:
    """Take the clauses out of a sentence, each at its longest."""
    scope, start = Scope(), 0
    while start < len(phrase):
        ahead = phrase[start : start + _LONGEST_CLAUSE]
        may_start = ahead.tokens[0].key in grammar.words["clause_starts"] or length(grammar, ahead[:2])
        if may_start and (found := _clause(grammar, ahead, scope, now)):
            size, scope = found
            phrase = phrase[:start] + phrase[start + size :]
        else:
            start += 1
    return phrase, scope


def _clause(grammar: Grammar, phrase: Phrase, scope: Scope, now: datetime) -> tuple[int, Scope] | None:
    for size in range(len(phrase), 0, -1):
        for reading in grammar.read("clause", phrase[:size]):
            if wider := _with_end(grammar, reading, scope, now):
                return size, wider
            if when := _with_circumstance(grammar, reading, scope.when):
                return size, replace(scope, when=when)
    return None


def _with_end(grammar: Grammar, reading: Parse, scope: Scope, now: datetime) -> Scope | None:
    today, said = now.date(), reading.slots.get("time", Phrase())
    match reading.intent:
        case "today":
            return replace(scope, until=end_of(today, now))
        case "tonight":
            return replace(scope, until=end_of(today - timedelta(days=now.time() < _DAWN), now, _DAWN))
        case "this_week":
            return replace(scope, until=end_of(today + timedelta(days=6 - today.weekday()), now))
        case "until" if until := ending(grammar, said, now):
            return replace(scope, until=until)
        case "coming" if seconds := length(grammar, said):
            return replace(scope, until=now.timestamp() + seconds)
        case "span" if seconds := length(grammar, said):
            return replace(scope, span=seconds)
    return None


def _with_circumstance(grammar: Grammar, reading: Parse, when: When) -> When | None:
    said = reading.slots.get("time", Phrase())
    match reading.intent:
        case "nobody_home" | "someone_home":
            return replace(when, someone_home=reading.intent == "someone_home")
        case "night" | "day":
            after, before = _HOURS[reading.intent]
            return replace(when, after=when.after or after, before=when.before or before)
        case "between" if (start := clock(grammar, said)) and (end := clock(grammar, reading.slots["end"])):
            # In "between 8 and 10 pm", the "pm" serves both.
            if len(said) == 1 and start.hour < end.hour - 12 and reading.slots["end"][-1:].key == "pm":
                start = start.replace(hour=start.hour + 12)
            return replace(when, after=start, before=end)
        case "after" if at := clock(grammar, said):
            return replace(when, after=at)
        case "before" if at := clock(grammar, said):
            return replace(when, before=at)
        case "lasting" if seconds := length(grammar, said):
            return replace(when, lasting=seconds)
    return None
