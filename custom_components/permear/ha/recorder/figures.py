"""Extremes, totals and counts of one entity over a span: from its states and, before those, its statistics."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, pairwise
from math import inf

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...core.clock import DAY, HOUR
from ...core.entity import MISSING, Entity, Signal, number_in, signal_of
from ...core.units import litres, watts
from .changes import Change, query, readable_from, recorded, up_to_date
from .statistics import HourOfStatistics, hours_between

_METERS = ("energy", "gas", "monetary", "volume", "water")
# A meter has been reset if it falls below this share of its reading. One that may count down must fall further.
_RESET, _RESET_OF_A_NET_METER = 0.9, 0.1
_SELDOM_ACTIVE = (Signal.OPENING, Signal.LOCK, Signal.MOTION)


@dataclass(frozen=True, slots=True)
class Counted:
    """The states that are counted and timed."""

    holds: Callable[[str], bool]
    pause: float = 0.0
    """A break of fewer seconds belongs to the spell around it."""


@dataclass(frozen=True, slots=True)
class Extreme:
    """A reading, and when it was first reached."""

    value: float
    at: float
    is_of_an_hour: bool = False
    """It fell within the hour that began then."""


@dataclass(slots=True)
class Figures:
    """What a span comes to."""

    entity: Entity
    known_before: float = inf
    """A first row after this moment is not its first state ever: the earlier ones were purged."""
    since: float | None = None
    """The first moment of the span of which anything is known."""
    hourly_until: float | None = None
    """Up to then it rests on statistics, which give no counts or lengths."""
    seconds_read: float = 0.0
    lowest: Extreme | None = None
    highest: Extreme | None = None
    count: int = 0
    last_began: float | None = None
    seconds_held: float = 0.0
    _seconds_of_numbers: float = 0.0
    _integral: float = 0.0
    _rise: float | None = None

    @property
    def mean(self) -> float | None:
        """Weigh each reading by how long it held, since a sensor reports most often while it moves."""
        if self._seconds_of_numbers:
            return self._integral / self._seconds_of_numbers
        return self.lowest.value if self.lowest else None

    @property
    def total(self) -> tuple[float, str | None] | None:
        """Return how much was used, and its unit, if the entity can show that."""
        entity = self.entity
        if is_a_meter(entity):
            return None if self._rise is None else (self._rise, entity.unit)
        if self.lowest and (entity.device_class == "power" or entity.unit in ("W", "kW")):
            return watts(self._integral, entity) / HOUR / 1000, "kWh"
        if self.lowest and signal_of(entity) is Signal.FLOW:
            return litres(self._integral, entity) / 60, "L"
        return None

    def add_hours(self, hours: Iterable[HourOfStatistics]) -> None:
        for hour in hours:
            self.since, self.hourly_until = self.since or hour.start, hour.start + HOUR
            self.seconds_read += HOUR
            for value in (hour.lowest, hour.highest):
                if value is not None:
                    self._note(value, hour.start, is_of_an_hour=True)
            if hour.mean is not None:
                self._weigh(hour.mean, HOUR)
            if hour.rise is not None:
                self._rise = (self._rise or 0) + hour.rise

    def add_changes(self, changes: Iterable[Change], start: float, end: float, counted: Counted | None) -> None:
        known: str | None = None
        reading, held_until = None, -inf
        are_events = self.entity.domain == "event"
        for (at, state), (until, _) in pairwise(chain(changes, [(end, "")])):
            self.since = at if self.since is None else self.since
            # An event entity is unknown until its first event.
            is_missing = state in MISSING and not (are_events and state == "unknown")
            self.seconds_read += 0 if is_missing else until - at
            holds = counted is not None and counted.holds(state)
            if counted and holds:
                # A door that has been shut for longer than the recorder keeps begins with its opening.
                is_seen_to_begin = known is not None or (at > max(start, self.known_before) and self._is_a_use(state))
                is_a_pause = at - held_until < counted.pause
                is_new = known is None or (state != known if are_events else not counted.holds(known))
                if is_seen_to_begin and is_new and not is_a_pause:
                    self.count, self.last_began = self.count + 1, at
                self.seconds_held += until - (held_until if is_a_pause else at)
                held_until = until
            # A door that comes back from unavailable has not been opened again.
            if holds or not is_missing or (counted and counted.holds("unavailable")):
                known = state
            if (value := number_in(state)) is not None:
                self._note(value, at)
                self._weigh(value, until - at)
                self._rise = (self._rise or 0) + (0 if reading is None else self._step(reading, value))
                reading = value

    def _is_a_use(self, state: str) -> bool:
        return signal_of(self.entity) in _SELDOM_ACTIVE and state in ("on", "open", "opening", "unlocked")

    def _step(self, before: float, value: float) -> float:
        share = _RESET_OF_A_NET_METER if self.entity.state_class == "total" else _RESET
        return value if 0 <= value < share * before else value - before

    def _note(self, value: float, at: float, *, is_of_an_hour: bool = False) -> None:
        if self.lowest is None or value < self.lowest.value:
            self.lowest = Extreme(value, at, is_of_an_hour)
        if self.highest is None or value > self.highest.value:
            self.highest = Extreme(value, at, is_of_an_hour)

    def _weigh(self, value: float, seconds: float) -> None:
        self._integral += value * seconds
        self._seconds_of_numbers += seconds


def is_a_meter(entity: Entity) -> bool:
    """Tell whether an entity's state is a running total."""
    is_a_total = entity.state_class in ("total", "total_increasing") or entity.domain == "counter"
    return is_a_total or (entity.domain == "sensor" and entity.device_class in _METERS)


async def read_figures(
    hass: HomeAssistant, entity: Entity, start: float, end: float, counted: Counted | None = None
) -> Figures:
    """Work them out. Statistics are used only if nothing is counted. With no recorder, there is the present state."""
    present = hass.states.get(entity.entity_id)
    entry = er.async_get(hass).async_get(entity.entity_id)
    # The recorder keeps at least a day.
    blank = Figures(entity, entry.created_at.timestamp() + DAY if entry else inf)
    if figures := await query(hass, lambda: _read(hass, blank, present, (start, end), counted)):
        return figures
    figures = Figures(entity)
    figures.add_changes(up_to_date((), present, start, end), end, end, counted)
    return figures


def _read(
    hass: HomeAssistant, figures: Figures, present: State | None, span: tuple[float, float], counted: Counted | None
) -> Figures:
    (start, end), entity = span, figures.entity
    since = readable_from(hass, entity.entity_id, start, end)
    with closing(recorded(hass, entity.entity_id, since, end)) as changes:
        first = next(changes, None)
    if counted is None and (first is None or first[0] > start):
        figures.add_hours(hours_between(hass, entity, start, min(first[0] + HOUR, end) if first else end))
    since = max(since, figures.hourly_until or since)
    with closing(recorded(hass, entity.entity_id, since, end)) as changes:
        figures.add_changes(up_to_date(changes, present, since, end), since if first else end, end, counted)
    return figures
