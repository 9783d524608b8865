"""Following a measurement: what it has held, what a resident calls normal, and whether a reading lies outside that."""

from array import array
from dataclasses import dataclass, field
from math import inf

from ..clock import SLOT, Clock
from ..entity import GASES, Entity
from ..roles.role import Role
from ..units import celsius, scale_of
from .habits import DAYS_KEPT, REPEATS_MAKE_A_HABIT, Band, Levels

# The two spans that levels are learned over are half an hour and this many half hours. Each is told only after a
# longer one (see the detector), so whatever is told would have been learned had it happened before.
_LASTING_SLOTS = 6
_FEWEST_DAYS = 4
# What wanders more than a room does is out of doors, where a front brings many days' worth at once and is no news.
_DAYS_OF_WEATHER = 10
# How far past a stated value is still about that value. Other quantities go by a share of it.
_MARGINS = {"°C": 3.0, "°F": 5.4, "K": 3.0, "%": 10.0}
_SHARE = 0.5
# The first clear day after a dull fortnight is no news, nor is a car in the sun, a hot wash or a disk that fills.
_WITHOUT_A_RANGE = (Role.SOLAR, Role.VEHICLE, Role.WASHER, Role.OVEN, Role.DISK)


@dataclass(frozen=True, slots=True)
class Tolerance:
    """How far past its usual range a kind of measurement must go: the larger of `floor` and `share` of the range."""

    floor: float
    share: float
    low_matters: bool = False
    wander: float = inf
    swing: float = inf
    """How far it moves indoors: from one day to the next, and over some weeks."""
    saturated: float = inf
    """What usually gets this high, as the air outdoors does, has no higher level that would be news."""
    leap: float = inf
    """A step that this quantity cannot take between two readings."""


_AIR = Tolerance(0, 1.0)
_TOLERANCES = {
    # In °C. 1-Wire probes report 85 at power-on and -127 when a wire is loose.
    "temperature": Tolerance(2.5, 0.3, low_matters=True, wander=0.6, swing=8, leap=25),
    "humidity": Tolerance(9, 0.25, wander=4, swing=30, saturated=85, leap=60),
    "moisture": Tolerance(10, 0.3, low_matters=True),
    "carbon_dioxide": Tolerance(500, 0.6),
    "carbon_monoxide": Tolerance(9, 1.0),
    "power": Tolerance(200, 0.4),
    "aqi": Tolerance(50, 1.0),
    "pm1": Tolerance(25, 1.0),
    "pm25": Tolerance(25, 1.0),
    "pm10": Tolerance(40, 1.0),
    "pressure": Tolerance(0, 1.0, low_matters=True),
    "voltage": Tolerance(0, 1.0, low_matters=True),
} | dict.fromkeys(GASES, _AIR)
_UNCLASSED = Tolerance(0, 1.0, low_matters=True)


@dataclass(frozen=True, slots=True)
class Range:
    """A usual range, and the limits beyond which a reading is unusual."""

    low: float
    high: float
    floor: float
    ceiling: float

    def side(self, value: float) -> int:
        return (value > self.ceiling) - (value < self.floor)


@dataclass(slots=True, eq=False)
class Gauge:
    """The part of a measurement's state that is rebuilt at start."""

    levels: Levels
    brief: Range | None = None
    lasting: Range | None = None
    floor: float = -inf
    ceiling: float = inf
    leap: float = inf
    is_cold_store: bool = False
    is_learning: bool = False
    """It will have a usual range once enough days are known."""
    calm: tuple[float, float] = (-inf, inf)
    """A reading between these concerns no detector."""
    least: float = -inf
    most: float = inf
    slot_end: float = 0.0
    _extremes: array[float] = field(default_factory=lambda: array("d"))
    """The least and the most of each of the last few half hours."""

    def interrupt(self) -> None:
        """Forget the stretch under way, as nobody knows what the value did meanwhile."""
        self.least, self.most, self.slot_end = -inf, inf, 0.0
        self._extremes = array("d")

    def close_slots(self, held: float, clock: Clock) -> None:
        """Learn from each half hour that has ended, in the later of which the value stood still at `held`."""
        ended = round((clock.slot_end - self.slot_end) / SLOT) if self.slot_end else 0
        for behind in range(min(ended, 48), 0, -1):
            self._close_slot((clock.slot - behind) // 2 % 24)
            self.least = self.most = held
        self.slot_end = clock.slot_end

    def _close_slot(self, hour: int) -> None:
        if self.least == -inf:
            return
        self.levels.brief.note(self.least, self.most)
        self.levels.extremes.note(self.most, self.least)
        self.levels.today[hour] = min(max(self.levels.today[hour], self.least), self.most)
        self._extremes = self._extremes[2 - 2 * _LASTING_SLOTS :] + array("d", (self.least, self.most))
        if len(self._extremes) == 2 * _LASTING_SLOTS:
            self.levels.lasting.note(min(self._extremes), max(self._extremes))

    def set_limits(self, entity: Entity, role: Role | None, patience: float) -> None:
        """Work out the limits from what has been learned, once a day."""
        levels = self.levels
        tolerance = _TOLERANCES.get(entity.device_class) if entity.device_class else _UNCLASSED
        scale = scale_of(entity)
        self.leap = tolerance.leap * scale if tolerance else inf
        self.brief = self.lasting = None
        days = levels.brief.highs.days_seen
        only_rises = entity.device_class is None and levels.rises > 10 * levels.falls
        self.is_cold_store = role is Role.COLD_STORE and entity.device_class == "temperature"
        self.is_learning = tolerance is not None and days < _FEWEST_DAYS and role not in _WITHOUT_A_RANGE
        if tolerance and days >= _FEWEST_DAYS and not only_rises and role not in _WITHOUT_A_RANGE:
            # A young habit has seen too little to call a small step unusual.
            patience *= max(1.0, (10 / days) ** 0.7)
            self.brief = self._range(levels.brief, tolerance, entity, patience)
            self.lasting = self._range(levels.lasting, tolerance, entity, patience)
        ranges = [usual for usual in (self.brief, self.lasting) if usual]
        self.floor = max((usual.floor for usual in ranges), default=-inf)
        self.ceiling = min((usual.ceiling for usual in ranges), default=inf)

    def _range(self, band: Band, tolerance: Tolerance, entity: Entity, patience: float) -> Range | None:
        # A freezer that has failed for three days has not taken up a new habit.
        usual = band.usual(DAYS_KEPT // 2 if self.is_cold_store else REPEATS_MAKE_A_HABIT)
        if usual is None:
            return None
        (low, high), scale = usual, scale_of(entity)
        weather = self.levels.lasting.wander - tolerance.wander * scale if high - low > tolerance.swing * scale else 0
        floor = tolerance.floor * scale or 0.25 * max(abs(low), abs(high)) or inf
        margin = patience * max(floor, tolerance.share * (high - low) + _DAYS_OF_WEATHER * max(weather, 0))
        low_matters = tolerance.low_matters and not (self.is_cold_store and celsius(high, entity) < 0)
        return Range(
            low, high, low - margin if low_matters else -inf, high + margin if high < tolerance.saturated else inf
        )


def _margin(normal: tuple[float, float], entity: Entity) -> float:
    return _MARGINS.get(entity.unit or "") or _SHARE * max(map(abs, normal)) or 1.0


def is_about(value: float, normal: tuple[float, float], entity: Entity) -> bool:
    """Tell whether a resident who stated this baseline would call the value the same thing."""
    near = _margin(normal, entity) / 3
    return normal[0] - near <= value <= normal[1] + near


def admit(gauge: Gauge, entity: Entity, normal: tuple[float, float]) -> None:
    """Stretch a gauge's limits around a baseline. With nothing learned yet, the baseline alone sets them."""
    low, high = normal
    margin = _margin(normal, entity)

    def stretched(usual: Range) -> Range:
        floor, ceiling = min(usual.floor, low - margin), max(usual.ceiling, high + margin)
        return Range(min(usual.low, low), max(usual.high, high), floor, ceiling)

    stated = Range(low, high, low - margin if entity.device_class == "temperature" else -inf, high + margin)
    gauge.brief = stretched(gauge.brief) if gauge.brief else stated
    gauge.lasting = stretched(gauge.lasting) if gauge.lasting else gauge.brief
    gauge.floor = max(gauge.brief.floor, gauge.lasting.floor)
    gauge.ceiling = min(gauge.brief.ceiling, gauge.lasting.ceiling)
