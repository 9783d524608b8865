"""When a rule holds: its hours and days, who is home, and the state of something else."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from ....core.clock import DAY
from ....core.rules.rule import Check, When
from ..events import Event, opposite, presence, read_event
from ..parts import Said
from ..senses import Doing, Senses
from ..timing import Timing

JOINTS: Senses = ("if", "when", "while", "and", "but", "only", "unless")


@dataclass(frozen=True, slots=True)
class Provided:
    """What the clauses after "while" and "and" add up to."""

    someone_home: bool | None = None
    other: Event | None = None

    @property
    def doings(self) -> tuple[Doing, ...]:
        return self.other.doings if self.other else ()


def clauses_of(said: Said) -> list[Said]:
    """Cut it where a circumstance begins. The "and" between two names or two numbers begins none."""
    clauses: list[Said] = []
    for clause in said.split(*JOINTS):
        if clauses and clause.starts("and") and not (_is_whole(clauses[-1]) and _is_whole(clause)):
            clauses[-1] += clause
        elif clauses and clause.starts("if") and not _is_whole(clauses[-1]):  # Portuguese "se" is also "itself"
            clauses[-1] += clause[1:]
        else:
            clauses.append(clause)
    return clauses


def _is_whole(clause: Said) -> bool:
    event = read_event(rest := clause.after(*JOINTS))
    return not rest or presence(rest) is not None or bool(event and (event.doings or event.check))


def provided_by(clauses: list[Said]) -> Provided | None:
    """Read them. One that cannot be read spoils them all, since leaving it out would change the rule."""
    found = Provided()
    for clause in clauses:
        is_inverted, rest = clause.starts("unless"), clause.after(*JOINTS)
        if rest.is_only("is", "pronoun") and not is_inverted:  # what is left of "when it is after ten"
            continue
        if (someone := presence(rest)) is not None and found.someone_home is None:
            found = replace(found, someone_home=someone != is_inverted)
        elif not found.other and (other := _other(read_event(rest), is_inverted=is_inverted)):
            found = replace(found, other=other)
        else:
            return None
    return found


def _other(event: Event | None, *, is_inverted: bool) -> Event | None:
    if event is None or len(event.names) != 1 or event.group or event.state or event.is_with_me:
        return None
    if event.check:
        return None if is_inverted else event
    doings = opposite(event.doings) if event.is_negated != is_inverted else event.doings
    return replace(event, doings=doings) if doings else None


def is_expressible(timing: Timing) -> bool:
    """Tell whether a standing rule can have these times."""
    is_too_late = timing.begins_later and not (
        _is_weekly(timing) or (_later_day(timing) and "from" not in timing.marks)
    )
    return not (
        timing.is_muddled
        or timing.is_irregular
        or is_too_late
        or timing.marks & {"monthly", "since"}
        or "since" in timing.clocks
    )


def whens(timing: Timing, provided: Provided) -> list[When]:
    """Return the circumstances, once for each way in which the hours can be read."""
    other = provided.other
    when = When(
        other=other.name if other else None,
        other_is=(other.check or Check(active=True)) if other else None,
        someone_home=provided.someone_home,
        lasting=_lasting(timing),
        weekdays=tuple(sorted(timing.weekdays)) if _is_weekly(timing) or not timing.days else (),
        on=_later_day(timing),
    )
    if moments := timing.readings("at"):
        return [replace(when, at=moment) for moment in moments]
    return [replace(when, after=after, before=before) for after, before in timing.hours()]


def end_of(timing: Timing) -> float | None:
    """Return when the rule ends."""
    if day := _later_day(timing):  # its hours may run into the next morning
        return timing.end_of(day + timedelta(days=timing.hours() != [(None, None)]))
    if timing.days and timing.last_day and _is_weekly(timing):
        return None
    span = timing.lengths.get("for")
    return timing.now.timestamp() + span if span and span != _lasting(timing) else timing.end()


def _lasting(timing: Timing) -> float | None:
    """Tell "open for ten minutes" from "for a week", which is how long the rule lasts."""
    span = timing.lengths.get("for")
    return timing.lengths.get("above") or (span if span and (span < DAY or timing.has_an_end) else None)


def _is_weekly(timing: Timing) -> bool:
    """Tell "on Mondays" and "Monday to Friday"."""
    return timing.repeats or bool(timing.weekdays and timing.days and timing.last_day)


def _later_day(timing: Timing) -> date | None:
    """Return the one day to come that it is about."""
    is_one = len(timing.days) == 1 and not timing.last_day and not timing.repeats
    return timing.days[0][0] if is_one and timing.days[0][0] > timing.now.date() else None
