"""One watched entity: its description, its present state and its habits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from sys import intern
from types import MappingProxyType

from ..entity import Cause, Entity, Signal, Verb, signal_of, verb_of
from ..finding import Finding
from ..kinds import Kind
from .gauge import Gauge
from .habits import Habits, Levels, Peaks, Runs

type Attributes = Mapping[str, object]
_NO_ATTRIBUTES: Attributes = MappingProxyType({})
_WITHOUT_RUNS = (Signal.MEASUREMENT, Signal.BATTERY, Signal.BACKGROUND)

# The moment when a hazard sensor that has just come back had gone missing.
LOST_AT = "lost_at"


@dataclass(slots=True)
class Charge:
    """How a battery's level has been moving, in percent."""

    level: float
    trough: float
    steps: int = 0
    """How often it has risen since the trough."""


@dataclass(slots=True)
class Status:
    """An entity's state as PERMEAR saw it, which outlives Home Assistant's `last_changed` over a restart."""

    uid: str | None = None
    state: str | None = None
    """The last state that meant something: never `unavailable`."""
    value: float | None = None
    unit: str | None = None
    active: bool = False
    since: float = 0.0
    """When the run, or the rest between runs, began. For a measurement, when it last changed."""
    cause: Cause = Cause.PERSON
    missing_since: float | None = None
    moments: dict[str, float] = field(default_factory=dict)
    """What detectors are counting from, by name. Each is a time, and moves when the clock is set."""
    charge: Charge | None = None


@dataclass(frozen=True, slots=True)
class Usual:
    """What the habits come to, worked out once a day."""

    longest_run: float | None = None
    longest_silence: float | None = None
    longest_outage: float = 0.0
    guarded: bool = False
    entry: bool = False
    routine: tuple[int, int] | None = None
    """The first and last half hour of a window in which it starts every day."""
    other_runs: tuple[tuple[int, int], ...] = ()
    """More such windows, each as narrow as a timer's."""


@dataclass(slots=True, eq=False)
class Track:
    """Everything that a detector may look at for one entity."""

    entity: Entity
    status: Status
    habits: Habits
    domain: str = field(init=False)
    signal: Signal = field(init=False)
    usual: Usual = Usual()
    attributes: Attributes = field(default_factory=lambda: _NO_ATTRIBUTES)
    """Only those that some detector names."""
    gauge: Gauge | None = None
    findings: dict[Kind, Finding] = field(default_factory=dict)
    """The conditions that are open, as they were found."""
    unconfirmed: tuple[str, float, Cause] | None = None
    """A state that may yet prove a blip or a glitch, with its time."""
    is_taught: bool = False
    """A resident has asked to be told of it, so every change is looked at."""
    unseen: bool = True
    """Nothing has been heard of it since the start, so its next state may have begun at any time."""
    mute_since: float = inf
    """When it last became `unknown`, as opposed to `unavailable`."""
    came_up: float = -inf
    """Since when it has been watched without a gap."""
    booted: float = -inf
    """When the device itself may last have powered up."""
    due: float = inf
    review_at: float = -inf
    events_left: int = 0
    quota_end: float = -inf

    def __post_init__(self) -> None:
        self.describe(self.entity)

    def describe(self, entity: Entity) -> None:
        self.entity = entity
        self.domain = intern(entity.domain)
        signal = signal_of(entity)
        # A sensor that says nothing of itself shows by its numbers that it is a measurement.
        is_numeric = signal is Signal.STATUS and self.status.value is not None
        self.take_signal(Signal.MEASUREMENT if is_numeric else signal)

    def take_signal(self, signal: Signal) -> None:
        habits = self.habits
        self.signal = signal
        self.review_at = -inf
        habits.runs = None if signal in _WITHOUT_RUNS else habits.runs or Runs()
        habits.recharges = (habits.recharges or Peaks()) if signal is Signal.BATTERY else None
        if signal is not Signal.MEASUREMENT:
            habits.levels = self.gauge = None
            return
        if habits.levels is None or habits.levels.unit != self.entity.unit:
            # What was learned in one unit would make every reading in another an alarm.
            habits.levels = Levels(self.entity.unit)
        if self.gauge is None or self.gauge.levels is not habits.levels:
            self.gauge = Gauge(habits.levels)

    @property
    def verb(self) -> Verb:
        return verb_of(self.entity)
