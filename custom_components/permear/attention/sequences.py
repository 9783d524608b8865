"""What a person does by hand soon after something else happens, day after day.

Events are deleted each night, so the likeliest pairs are followed in a table of fixed size.
"""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import cache
from heapq import nlargest
from math import log
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from .clock import DAY, HOUR
from .entity import Cause, Entity, Event
from .steps import Step, is_safe_action, step_of
from .timeline import WINDOW, Timeline

_DAYS_KEPT = 28
# These two hold the summary to a few hundred KB.
_PAIRS_KEPT = 300
_TIMES_KEPT = 20
# How many of the latest steps, in its room and in the whole home, are tried as the trigger of an action.
_SUSPECTS = 4
# Nobody reacts this fast: it is a link between devices, or an automation that runs elsewhere.
_INSTANT = 2.0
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


def tally(before: Tallies, events: Sequence[Event], entities: Mapping[str, Entity], zone: tzinfo) -> Tallies:
    """Return the tallies with these events added. A day may come in several batches."""
    batch = _Batch(events, entities, zone, before.recent)
    days = sorted({*before.days, *batch.days})[-_DAYS_KEPT:]
    known = {(each.trigger, each.action): each.counts for each in before.candidates}
    known |= {key: [] for key in batch.likeliest(known)}
    updated = (
        Candidate(*key, _by_day([*counts, *batch.occasions(*key)], since=days[0])) for key, counts in known.items()
    )
    alive = (each for each in updated if any(count.times for count in each.counts))
    candidates = nlargest(_PAIRS_KEPT, alive, key=lambda each: each.evidence)
    recent: dict[str, dict[str, list[int]]] = {}
    for each in candidates:
        times = {step.state: batch.history(step) for step in (each.action, each.action.opposite)}
        recent[each.action.entity_id] = {state: [int(at) for at in ats[-_TIMES_KEPT:]] for state, ats in times.items()}
    return Tallies(candidates, days, recent, max(before.tried, len(batch.times) * len(batch.by_hand)))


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
            day, times, out_of, expected, delay = days.get(count.day) or Count(count.day, 0, 0, 0, 0)
            expected = round(expected + count.expected, 2)
            days[day] = Count(day, times + count.times, out_of + count.out_of, expected, delay + count.delay)
    return list(days.values())


class _Batch:
    """Some events, as steps in local time."""

    def __init__(
        self,
        events: Sequence[Event],
        entities: Mapping[str, Entity],
        zone: tzinfo,
        recent: Mapping[str, Mapping[str, list[int]]],
    ) -> None:
        self.times: dict[Step, list[float]] = defaultdict(list)
        self.by_hand: dict[Step, set[float]] = defaultdict(set)
        self._entities = entities
        self._recent = recent
        self._timelines: dict[Step, Timeline] = {}
        # For each action, the steps that came just before it. As pairs, a large home's day would take tens of MB.
        self._suspects: dict[Step, list[Step]] = defaultdict(list)

        @cache
        def offset(hour: float) -> float:
            shift = datetime.fromtimestamp(hour * HOUR, zone).utcoffset()
            return shift.total_seconds() if shift else 0

        @cache
        def read(entity_id: str, state: str) -> tuple[Step, str | None, bool] | None:
            entity = entities.get(entity_id)
            step = step_of(entity, state) if entity else None
            return (step, entity.area, is_safe_action(entity, step.state)) if entity and step else None

        local = [event.at + offset(event.at // HOUR) for event in events]
        self.days = {int(at // DAY) for at in local}
        in_home: deque[tuple[float, Step]] = deque(maxlen=_SUSPECTS)
        in_rooms: dict[str | None, deque[tuple[float, Step]]] = defaultdict(lambda: deque(maxlen=_SUSPECTS))
        for position in sorted(range(len(events)), key=local.__getitem__):
            at, event = local[position], events[position]
            if (reading := read(event.entity_id, event.state)) is None:
                continue
            step, area, is_action = reading
            self.times[step].append(at)
            if is_action and event.cause is Cause.PERSON:
                self.by_hand[step].add(at)
                before = (*in_rooms[area], *in_home)
                self._suspects[step] += {trigger: None for then, trigger in before if _INSTANT < at - then <= WINDOW}
            in_home.append((at, step))
            in_rooms[area].append((at, step))

    def likeliest(self, known: Mapping[_Key, object]) -> list[_Key]:
        """Return the new pairs that are most worth following: those whose two steps seldom came apart."""

        def scored() -> Iterator[tuple[float, _Key]]:
            for action, triggers in self._suspects.items():
                for trigger, count in Counter(triggers).items():
                    yield count * count / (len(self.times[trigger]) * len(self.times[action])), (trigger, action)

        def is_new(key: _Key) -> bool:
            trigger, action = (self._entities[step.entity_id] for step in key)
            return key not in known and (trigger.device or trigger.entity_id) != (action.device or action.entity_id)

        return [
            key for _, key in nlargest(_PAIRS_KEPT, (pair for pair in scored() if is_new(pair[1])), key=itemgetter(0))
        ]

    def history(self, step: Step) -> list[float]:
        return sorted([*self._recent.get(step.entity_id, {}).get(step.state, ()), *self.times.get(step, ())])

    def occasions(self, trigger: Step, action: Step) -> Iterable[Count]:
        """Yield each trigger at which an automation would have done something."""
        if action not in self._timelines:
            self._timelines[action] = Timeline(self.history(action), self.history(action.opposite))
        timeline, triggers = self._timelines[action], self.times.get(trigger, [])
        by_hand = self.by_hand.get(action, set())
        done: float | None = None
        for at in triggers:
            if (done is not None and at <= done) or not timeline.is_possible(at):
                continue
            day, chance = int(at // DAY), max(timeline.chance(at), _LEAST_CHANCE)
            done = timeline.follows(at)
            if done in by_hand and done - triggers[bisect_right(triggers, done) - 1] > _INSTANT:
                yield Count(day, 1, 1, chance, round(done - at))
            else:
                yield Count(day, 0, 1, chance, 0)
