"""What a person does by hand soon after something else happens, day after day, and suggestions made of that.

Events are deleted each night, so the likeliest pairs are followed in a table of fixed size.
"""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from enum import StrEnum, auto
from functools import lru_cache
from heapq import nlargest
from math import log
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from ..clock import DAY
from ..entity import Entity
from .events import Events
from .steps import INSTANT, Step, StepLog
from .timeline import WINDOW, Timeline

_DAYS_KEPT = 28
# These two hold the summary to a few hundred KB.
_PAIRS_KEPT = 300
_TIMES_KEPT = 20
# These few are in many pairs, and their timelines are the slowest to build.
_BUSY_ACTIONS = 32
# Fewer days may be one visit, or one spell of weather.
_LEAST_DAYS = 4
# An automation that is unwanted nearly half the time is soon switched off.
_LEAST_SHARE = 0.6
# Two things that both follow waking drift minutes apart, and often miss each other. A slow habit must seldom fail.
_SLOW, _LEAST_SHARE_IF_SLOW = WINDOW / 2, 0.85
# The odds that chance alone yields any pair at all, among all that could have been tried.
_FALSE_ALARM = 0.05
# Keeps one occasion from proving a pair.
_LEAST_CHANCE = 0.01

type _Key = tuple[Step, Step]


class Count(NamedTuple):
    """One date of one pair. `expected` is what chance would make of `times`, and `delay` is their total."""

    day: int
    times: int
    out_of: int
    expected: float
    delay: int

    def plus(self, other: "Count") -> "Count":
        expected = round(self.expected + other.expected, 2)
        return Count(self.day, self.times + other.times, self.out_of + other.out_of, expected, self.delay + other.delay)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pair that is being followed."""

    trigger: Step
    action: Step
    counts: list[Count]

    @property
    def evidence(self) -> float:
        """Minus the log of Chernoff's bound on chance doing as well, which holds for occasions of unequal chance."""
        times = sum(count.times for count in self.counts)
        out_of = sum(count.out_of for count in self.counts)
        expected = sum(count.expected for count in self.counts)
        if times <= expected:
            return 0.0
        misses = out_of - times
        return times * log(times / expected) + (misses * log(misses / (out_of - expected)) if misses else 0)


@dataclass
class Tallies:
    """All that is kept of the events."""

    candidates: list[Candidate] = field(default_factory=list)
    days: list[int] = field(default_factory=list)
    recent: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    """When the candidates' actions were last done and undone, by entity and state."""
    tried: int = 1
    """The most pairs that one day's events could have formed."""

    def renamed(self, old: str, new: str) -> "Tallies":
        def moved(step: Step) -> Step:
            return Step(new, step.state) if step.entity_id == old else step

        if old == new:
            return self
        # Whatever had the new id before was another entity.
        candidates = [
            Candidate(moved(each.trigger), moved(each.action), each.counts)
            for each in self.candidates
            if new not in (each.trigger.entity_id, each.action.entity_id)
        ]
        recent = {new if key == old else key: times for key, times in self.recent.items() if key != new}
        return replace(self, candidates=candidates, recent=recent)


@dataclass(frozen=True, slots=True)
class Pair:
    """A habit. The states are those of a `Step`.

    `out_of` counts the triggers at which the action was not done already, and `delay` is the usual one, in seconds.
    """

    trigger: str
    trigger_state: str
    action: str
    action_state: str
    times: int
    out_of: int
    days: int
    delay: float

    @property
    def id(self) -> str:
        return f"{self.trigger}:{self.trigger_state}>{self.action}:{self.action_state}"

    def renamed(self, old: str, new: str) -> "Pair":
        return replace(
            self,
            trigger=new if self.trigger == old else self.trigger,
            action=new if self.action == old else self.action,
        )


def tally(before: Tallies, events: Events, entities: Mapping[str, Entity], zone: tzinfo) -> Tallies:
    """Return the tallies with these events added. A day may come in several batches."""
    steps = StepLog(events, entities, zone)
    days = sorted({*before.days, *steps.days})[-_DAYS_KEPT:]

    def history(step: Step) -> list[float]:
        return sorted([*before.recent.get(step.entity_id, {}).get(step.state, ()), *steps.times(step)])

    @lru_cache(_BUSY_ACTIONS)
    def doings(action: Step) -> tuple[set[float], Timeline]:
        return steps.times_by_hand(action), Timeline(history(action), history(action.opposite))

    def updated(trigger: Step, action: Step, counts: list[Count]) -> Candidate:
        occasions = _occasions(steps.times(trigger), *doings(action))
        return Candidate(trigger, action, _by_day([*counts, *occasions], since=days[0]))

    known = {(each.trigger, each.action): each.counts for each in before.candidates}
    followed = (updated(*key, known.get(key, [])) for key in [*known, *_likeliest(steps, entities, known)])
    alive = (each for each in followed if any(count.times for count in each.counts))
    candidates = nlargest(_PAIRS_KEPT, alive, key=lambda each: each.evidence)
    recent = {
        action.entity_id: {
            step.state: [int(at) for at in history(step)[-_TIMES_KEPT:]] for step in (action, action.opposite)
        }
        for action in (each.action for each in candidates)
    }
    return Tallies(candidates, days, recent, max(before.tried, steps.possible_pairs))


def pairs(tallies: Tallies) -> list[Pair]:
    """Return the habits, best first: one for each action, and never two that would drive each other."""
    needed = log(tallies.tried / _FALSE_ALARM)
    found: dict[Step, Pair] = {}
    for each in sorted(tallies.candidates, key=lambda each: each.evidence, reverse=True):
        if each.evidence < needed:
            break
        delays = [count.delay / count.times for count in each.counts if count.times]
        times, out_of = sum(count.times for count in each.counts), sum(count.out_of for count in each.counts)
        pair = Pair(*each.trigger, *each.action, times, out_of, len(delays), median(delays))
        is_reverse = any((other.action, other.trigger) == (pair.trigger, pair.action) for other in found.values())
        share = _LEAST_SHARE_IF_SLOW if pair.delay > _SLOW else _LEAST_SHARE
        if pair.days >= _LEAST_DAYS and times >= share * out_of and not is_reverse:
            found.setdefault(each.action, pair)
    return list(found.values())


def _by_day(counts: Iterable[Count], since: int) -> list[Count]:
    days: dict[int, Count] = {}
    for count in counts:
        if count.day >= since:
            days[count.day] = days[count.day].plus(count) if count.day in days else count
    return list(days.values())


def _likeliest(steps: StepLog, entities: Mapping[str, Entity], known: Container[_Key]) -> list[_Key]:
    """Return the new pairs that are most worth following."""

    def source(step: Step) -> str:
        return entities[step.entity_id].device or step.entity_id

    new = (
        (closeness, trigger, action)
        for closeness, trigger, action in steps.neighbours()
        if (trigger, action) not in known and source(trigger) != source(action)
    )
    return [(trigger, action) for _, trigger, action in nlargest(_PAIRS_KEPT, new, key=itemgetter(0))]


def _occasions(triggers: list[float], by_hand: set[float], timeline: Timeline) -> Iterator[Count]:
    """Yield each trigger at which an automation would have done something."""
    done: float | None = None
    for at in triggers:
        if (done is not None and at <= done) or not timeline.is_possible(at):
            continue
        day, chance = int(at // DAY), round(max(timeline.chance(at), _LEAST_CHANCE), 2)
        done = timeline.follows(at)
        if done in by_hand and done - triggers[bisect_right(triggers, done) - 1] > INSTANT:
            yield Count(day, 1, 1, chance, round(done - at))
        else:
            yield Count(day, 0, 1, chance, 0)


class Fate(StrEnum):
    """Where a suggestion stands."""

    OPEN = auto()
    RETIRED = auto()
    """Nobody answered."""
    REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Suggestion:
    """PERMEAR never installs one. A replay has no Home Assistant to validate YAML, and so has none."""

    pair: Pair
    trigger: Entity
    action: Entity
    made: float
    yaml: str | None = None
    fate: Fate = Fate.OPEN
