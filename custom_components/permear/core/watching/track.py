"""One watched entity: its description, its present state and its habits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from sys import intern
from types import MappingProxyType

from ..clock import MINUTE
from ..entity import Cause, Entity, Signal, Verb, signal_of, verb_of
from ..finding import Days, Finding
from ..roles.form import Form, form_of
from ..roles.role import Identity, Role
from ..units import scale_of
from .activity import PAUSES, Activity
from .gauge import Gauge
from .habits import NOTHING, Habits, Levels, Peaks, Runs, Use, pack
from .load import Load

type Attributes = Mapping[str, object]
_NO_ATTRIBUTES: Attributes = MappingProxyType({})
_WITHOUT_RUNS = (Signal.MEASUREMENT, Signal.BATTERY, Signal.BACKGROUND)
_UNKNOWN = Identity()
_METERED = (Form.LOAD, Form.ENERGY, Form.WATER)

# What changed during a longer gap than this changed at an unknown time.
SHORT_GAP = 10 * MINUTE
# The moment when a hazard sensor that has just come back had gone missing.
LOST_AT = "lost_at"
# The moment when a door was found open, with nobody having seen it open.
FOUND_OPEN = "found_open"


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
    activity: Activity | None = None
    warmest: float | None = None
    """A thermostat's highest reading since it began to call for heat."""
    gives_a_code: bool = False
    """It is missing only in that its number means "no reading"."""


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
    routine_days: Days = Days.ALL
    blip: float = 0.0
    """A load's run that is shorter than this does not end its rest."""
    is_restless: bool = False
    """It senses movement when no person makes any: a pet, a curtain, the street."""
    proves_little: bool = False
    """It fires on most nights, or may have been set off by a pet, so at night it does not show that anyone is up."""


@dataclass(slots=True, eq=False)
class Track:
    """Everything that a detector may look at for one entity."""

    entity: Entity
    status: Status
    habits: Habits
    domain: str = field(init=False)
    signal: Signal = field(init=False)
    form: Form = field(init=False)
    identity: Identity = _UNKNOWN
    usual: Usual = Usual()
    attributes: Attributes = field(default_factory=lambda: _NO_ATTRIBUTES)
    """Only those that some detector or rule names."""
    asked: frozenset[str] | None = None
    """The attributes that rules ask about."""
    shown: str = ""
    """The state as it was last reported, which may be missing or not yet believed."""
    gauge: Gauge | None = None
    load: Load | None = None
    findings: dict[str, Finding] = field(default_factory=dict)
    """The conditions that are open, as they were found, by `Finding.slot`."""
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
        form = self.form = form_of(self.entity, signal)
        habits.runs = None if signal in _WITHOUT_RUNS and form is not Form.LOAD else habits.runs or Runs()
        habits.chills = (habits.chills or Peaks()) if form is Form.THERMOSTAT else None
        self._take_use()
        habits.recharges = (habits.recharges or Peaks()) if signal is Signal.BATTERY else None
        if signal is not Signal.MEASUREMENT:
            habits.levels = self.gauge = None
            return
        if habits.levels is None or habits.levels.unit != self.entity.unit:
            # What was learned in one unit would make every reading in another an alarm.
            habits.levels = Levels(self.entity.unit)
        if self.gauge is None or self.gauge.levels is not habits.levels:
            self.gauge = Gauge(habits.levels)

    def interrupt(self) -> None:
        """Count nothing for the time since the last reading, as nobody knows what it did meanwhile."""
        if self.gauge:
            self.gauge.interrupt()
        if self.load:
            self.load.interrupt()

    def forget_use(self) -> None:
        """Learn a load's runs and rests afresh, keeping its levels."""
        if use := self.habits.use:
            self.habits.runs, self.status.activity, self.status.active = Runs(), None, False
            for peaks in (*use.spells, use.rests):
                peaks.today, peaks.days = NOTHING, pack([NOTHING] * len(peaks.values))
        if self.load:
            self.load.interrupt()

    def _take_use(self) -> None:
        habits, is_water = self.habits, self.form is Form.WATER
        if self.form not in _METERED:
            habits.use = self.status.activity = None
        elif habits.use is None or is_water != (habits.use.draws is not None):
            habits.use = Use([Peaks() for _ in PAUSES], draws=Peaks()) if is_water else Use([Peaks()])
            self.status.activity = None
        if self.form is not Form.LOAD or habits.use is None:
            self.load = None
        elif self.load is None or self.load.use is not habits.use or self.load.scale != scale_of(self.entity):
            self.load = Load(habits.use, scale_of(self.entity))

    @property
    def role(self) -> Role | None:
        return self.identity.role

    @property
    def typical_run(self) -> float:
        """Return a length that most of its runs end within, or 0 if that is not known."""
        runs, longest = self.habits.runs, self.usual.longest_run
        return min(runs.typical, longest) if runs and longest else 0.0

    @property
    def turned(self) -> float:
        """Return when its run, or its rest, began."""
        return self.status.activity.turned if self.load and self.status.activity else self.status.since

    @property
    def verb(self) -> Verb:
        return verb_of(self.entity)
