"""The steps that a sequence is made of: what could trigger an automation or be done by one, and when each was."""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo
from functools import cache, partial
from typing import NamedTuple

from ..clock import DAY, HOUR
from ..entity import Cause, Entity, Signal, is_active, signal_of
from ..text import interner
from .events import Events
from .timeline import WINDOW

PRESSED = "pressed"

_IGNORED = frozenset({Signal.BACKGROUND, Signal.BATTERY, Signal.FLOW, Signal.HAZARD, Signal.MEASUREMENT})
_REST_AND_RUN = {
    "cover": ("closed", "open"),
    "lock": ("locked", "unlocked"),
    "person": ("not_home", "home"),
    "valve": ("closed", "open"),
}
# A cover that does not say what it is may be a garage door.
_BLINDS = frozenset({"awning", "blind", "curtain", "shade", "shutter"})
_LONGEST_STATE = 40
INSTANT = 2.0
"""Nobody reacts this fast: it is a link between devices, or an automation that runs elsewhere."""

# How many of the latest steps, in its room and in the whole home, are tried as the trigger of an action.
_SUSPECTS = 4
_NONE = -1


class Step(NamedTuple):
    """An entity entering a state. All the states of a run count as one: `playing` and `paused` are both `on`."""

    entity_id: str
    state: str

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def opposite(self) -> "Step":
        rest, run = _REST_AND_RUN.get(self.domain, ("off", "on"))
        return Step(self.entity_id, run if self.state == rest else rest)


def step_of(entity: Entity, state: str) -> Step | None:
    """Return None for a change that is no part of anyone's routine."""
    if signal_of(entity) in _IGNORED or state == "jammed":
        return None
    match entity.domain:
        case "event":
            return Step(entity.entity_id, PRESSED)
        case "sensor":
            return Step(entity.entity_id, state) if len(state) <= _LONGEST_STATE else None
        case domain:
            return Step(entity.entity_id, _REST_AND_RUN.get(domain, ("off", "on"))[is_active(domain, state)])


def is_safe_action(entity: Entity, state: str) -> bool:
    """Tell whether an automation may do this: never one that lets a stranger in, or water out."""
    match entity.domain:
        case "fan" | "light" | "media_player" | "switch":
            return True
        case "cover":
            return state == "closed" or entity.device_class in _BLINDS
        case "lock" | "valve":
            return state in ("locked", "closed")
        case _:
            return False


def _name(step: Step) -> str:
    return " ".join(step)


def _step(name: str) -> Step:
    return Step(*name.split(" ", 1))


def _offset(zone: tzinfo, hour: float) -> float:
    shift = datetime.fromtimestamp(hour * HOUR, zone).utcoffset()
    return shift.total_seconds() if shift else 0


class _Chains:
    """Groups of positions, each linked to the one before it in its group."""

    def __init__(self) -> None:
        self._last: dict[str | None, int] = {}
        self._before = array("i")

    def append(self, group: str | None) -> None:
        self._before.append(self._last.get(group, _NONE))
        self._last[group] = len(self._before) - 1

    def members(self, group: str) -> list[int]:
        last = self._last.get(group)
        return [] if last is None else [*self.before(last, len(self._before)), last]

    def before(self, position: int, most: int) -> list[int]:
        found: list[int] = []
        while len(found) < most and (position := self._before[position]) != _NONE:
            found.append(position)
        return found[::-1]


class StepLog:
    """In columns like `Events`, with steps as text, so that it has no container for each step either."""

    def __init__(self, events: Events, entities: Mapping[str, Entity], zone: tzinfo) -> None:
        self._times, self._names, self._is_by_hand = array("d"), list[str](), bytearray()
        self._by_step, self._by_room = _Chains(), _Chains()
        self.days: set[int] = set()
        offset, one_copy = cache(partial(_offset, zone)), interner()
        for event in events:
            at = event.at + offset(event.at // HOUR)
            self.days.add(int(at // DAY))
            if (entity := entities.get(event.entity_id)) and (step := step_of(entity, event.state)):
                self._times.append(at)
                self._names.append(name := one_copy(_name(step)))
                self._is_by_hand.append(event.cause is Cause.PERSON and is_safe_action(entity, step.state))
                self._by_step.append(name)
                self._by_room.append(entity.area)
        self._counts = Counter(self._names)
        self._actions = dict.fromkeys(name for name, is_so in zip(self._names, self._is_by_hand, strict=True) if is_so)

    @property
    def possible_pairs(self) -> int:
        return len(self._counts) * len(self._actions)

    def times(self, step: Step) -> list[float]:
        """Return them sorted, as they are not when summer time ends."""
        return sorted(self._times[position] for position in self._by_step.members(_name(step)))

    def times_by_hand(self, step: Step) -> set[float]:
        return {self._times[position] for position in self._by_hand(_name(step))}

    def neighbours(self) -> Iterator[tuple[float, Step, Step]]:
        """Yield how seldom two steps came apart, up to 1, with the first and the one that a person took after it."""
        for action in self._actions:
            triggers = Counter(name for position in self._by_hand(action) for name in self._suspects(position))
            for trigger, count in triggers.items():
                yield count * count / (self._counts[trigger] * self._counts[action]), _step(trigger), _step(action)

    def _by_hand(self, name: str) -> list[int]:
        return [position for position in self._by_step.members(name) if self._is_by_hand[position]]

    def _suspects(self, position: int) -> dict[str, None]:
        before = (*self._by_room.before(position, _SUSPECTS), *range(max(position - _SUSPECTS, 0), position))
        at = self._times[position]
        return {self._names[each]: None for each in before if INSTANT < at - self._times[each] <= WINDOW}
