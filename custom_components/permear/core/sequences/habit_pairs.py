"""What a person does by hand soon after something else happens, day after day, and suggestions made of that.

Events are deleted each night, so the likeliest pairs are followed in a table of fixed size.
"""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from enum import StrEnum, auto
from functools import lru_cache
from heapq import nlargest
from itertools import accumulate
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
LEAST_DAYS = 4
# An automation that is unwanted nearly half the time is soon switched off.
_LEAST_SHARE = 0.6
# Two things that both follow waking drift minutes apart, and often miss each other. A slow habit must seldom fail.
_SLOW, _LEAST_SHARE_IF_SLOW = WINDOW / 2, 0.85
# The odds that chance alone yields any pair at all, among all that could have been tried.
_FALSE_ALARM = 0.05
# Keeps one occasion from proving a pair.
_LEAST_CHANCE = 0.01
# Below `_LEAST_SHARE`, so that a pair that hovers around that is not taken for a new habit each week.
_LEAST_SHARE_IF_FORMER = 0.5
# The figures that a sentence gives as they are, so that the automation waits exactly as long as it says.
_DELAYS = (2, 3, 4, *range(5, 60, 5), *range(60, int(WINDOW) + 1, 60))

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

    @property
    def pair(self) -> "Pair":
        delays = [count.delay / count.times for count in self.counts if count.times]
        times, out_of = sum(count.times for count in self.counts), sum(count.out_of for count in self.counts)
        return Pair(*self.trigger, *self.action, times, out_of, len(delays), median(delays))

    @property
    def was_regular(self) -> bool:
        """Tell whether it held up to some day, as one did whose action an automation has since taken over."""
        days = accumulate(count.times > 0 for count in self.counts)
        return any(
            so_far >= LEAST_DAYS and total.times >= _LEAST_SHARE_IF_FORMER * total.out_of
            for so_far, total in zip(days, accumulate(self.counts, Count.plus), strict=True)
        )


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
    """One thing that follows another. The states are those of a `Step`.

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

    @property
    def trigger_step(self) -> Step:
        return Step(self.trigger, self.trigger_state)

    @property
    def action_step(self) -> Step:
        return Step(self.action, self.action_state)

    def reverses(self, other: "Pair") -> bool:
        """Tell whether automations of the two would drive each other."""
        return (self.trigger, self.action) == (other.action, other.trigger)

    def renamed(self, old: str, new: str) -> "Pair":
        return replace(
            self,
            trigger=new if self.trigger == old else self.trigger,
            action=new if self.action == old else self.action,
        )


@dataclass(frozen=True, slots=True)
class PairGroup:
    """The pairs that describe one habit, of which one at most is suggested."""

    pairs: list[Pair]
    """Best first."""
    former: list[Pair]
    """Those that have stopped holding. What the resident made of one still goes for the whole habit."""

    @property
    def members(self) -> list[Pair]:
        return [*self.pairs, *self.former]

    def is_settled_by(self, suggestion: "Suggestion") -> bool:
        """Tell whether that was made of this habit, or is still open and would overlap or clash with it."""
        pair = suggestion.pair
        return any(pair.id == member.id for member in self.members) or (
            suggestion.fate is Fate.OPEN and (_is_one_habit([pair], self.pairs) or any(map(pair.reverses, self.pairs)))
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


def pairs(tallies: Tallies) -> list[PairGroup]:
    """Return the pairs that hold, in a group for each habit, best first."""
    needed = log(tallies.tried / _FALSE_ALARM)
    holding: list[Pair] = []
    former: list[Pair] = []
    for each in sorted(tallies.candidates, key=lambda each: each.evidence, reverse=True):
        if not each.was_regular:
            continue
        pair = each.pair
        share = _LEAST_SHARE_IF_SLOW if pair.delay > _SLOW else _LEAST_SHARE
        if each.evidence >= needed and pair.times >= share * pair.out_of and not any(map(pair.reverses, holding)):
            holding.append(replace(pair, delay=_rounded(pair.delay)))
        else:
            former.append(pair)
    return [PairGroup(group, [pair for pair in former if _is_one_habit([pair], group)]) for group in _grouped(holding)]


def is_taken_up(pair: Pair, groups: Iterable[PairGroup], automated: Container[str]) -> bool:
    """Tell whether the pair's action is automated, on its own trigger or on another of the same habit."""
    alike = (
        other
        for group in groups
        if any(member.id == pair.id for member in group.members)
        for other in group.members
        if other.action_step == pair.action_step
    )
    return any(each.id in automated for each in (pair, *alike))


def _rounded(delay: float) -> int:
    return min(_DELAYS, key=lambda figure: abs(figure - delay))


def _grouped(ranked: list[Pair]) -> list[list[Pair]]:
    """Join the pairs of each habit, and keep the order of rank both within the groups and among them."""
    rank = {pair: position for position, pair in enumerate(ranked)}
    groups: list[list[Pair]] = []
    for pair in ranked:
        joined = [pair]
        # The group that has its action comes first, so that no action ends up in two.
        for group in sorted(groups, key=lambda group: all(each.action_step != pair.action_step for each in group)):
            if _is_one_habit(joined, group):
                groups.remove(group)
                joined += group
        groups.append(sorted(joined, key=rank.__getitem__))
    return sorted(groups, key=lambda group: rank[group[0]])


def _is_one_habit(some: Sequence[Pair], others: Sequence[Pair]) -> bool:
    """Tell whether they share a step, as a fork or a chain does. Doing a thing and undoing it are two habits."""
    steps = {step for pair in some for step in (pair.trigger_step, pair.action_step)}
    undoings = {pair.action_step.opposite for pair in some}
    return any(pair.trigger_step in steps or pair.action_step in steps for pair in others) and not any(
        pair.action_step in undoings for pair in others
    )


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
