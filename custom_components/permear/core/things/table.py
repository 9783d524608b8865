"""What is expected of each role, in each form that it can show."""

from dataclasses import dataclass, replace
from math import inf

from ..clock import DAY, HOUR, MINUTE
from ..roles.form import Form
from ..roles.role import Role
from ..roles.shape import Shape, Urgency


@dataclass(frozen=True, slots=True)
class Learned:
    """A limit that follows the entity's habits: a multiple of the most that is usual for it."""

    shape: Shape
    urgency: Urgency
    least: float
    multiple: float
    most: float = inf
    """The harm is done by then, so the limit passes this only as far as the habit itself does."""
    unlearned: float | None = None
    """The limit while there is no habit."""
    habit_within: float = inf
    """Nothing is expected of what usually goes beyond this. For a blind, being open is one of two normal states."""
    unsure_at_night: float = 0.0
    """The least limit at night, if the role is only a guess."""
    pause: int = 0
    """Which of the `PAUSES` ends a spell."""


@dataclass(frozen=True, slots=True)
class Fixed:
    """A level that no habit overrides, and how long it must be passed."""

    shape: Shape
    urgency: Urgency
    limit: float
    held: float
    phrase: str


type Row = Learned | Fixed

# Carrying the shopping in takes a quarter of an hour.
GUARDED = Learned(Shape.RUNS, Urgency.URGENT, 20 * MINUTE, 2, unlearned=3 * HOUR, habit_within=DAY)
_LEFT_ON = Learned(Shape.RUNS, Urgency.NORMAL, 3 * HOUR, 3, habit_within=11 * HOUR)
# Filling a bath or watering the garden takes longer than a door does.
_WATER_RUNS = Learned(Shape.RUNS, Urgency.URGENT, 45 * MINUTE, 2, habit_within=DAY)
# Food keeps for about four hours.
_STOPS_COOLING = Learned(
    Shape.RESTS,
    Urgency.URGENT,
    2.5 * HOUR,
    2.5,
    3.5 * HOUR,
    6 * HOUR,
    habit_within=6 * HOUR,
    unsure_at_night=3.5 * HOUR,
)
# A week's shopping, or a hot day, keeps a compressor going for some hours.
_NEVER_RESTS = Learned(Shape.RUNS, Urgency.NORMAL, 5 * HOUR, 2, habit_within=DAY)
_KEEPS_HEATING = Learned(Shape.RUNS, Urgency.URGENT, 20 * MINUTE, 3, 25 * MINUTE, HOUR, habit_within=2 * HOUR)
_RUNS_DRY = Learned(Shape.RUNS, Urgency.URGENT, 45 * MINUTE, 3, habit_within=11 * HOUR)
# A leak has a pump start every few minutes, though each run is as short as ever.
_CYCLES_ON = Learned(Shape.IN_USE, Urgency.NORMAL, 4 * HOUR, 3, habit_within=11 * HOUR)
# A day on which it yields nothing at all has passed by then.
_YIELDS_NOTHING = Learned(Shape.RESTS, Urgency.LOW, 26 * HOUR, 1.3, unlearned=2 * DAY)
_OVEN_ON = Learned(Shape.IN_USE, Urgency.URGENT, 4 * HOUR, 2, unlearned=6 * HOUR, habit_within=11 * HOUR)
_LEAKS = (
    # Two showers in a row take less than this many litres.
    Learned(Shape.DRAWS, Urgency.CRITICAL, 450, 1.5, unlearned=1500, habit_within=20_000),
    Learned(Shape.TRICKLES, Urgency.NORMAL, 2 * HOUR, 2, unlearned=6 * HOUR, habit_within=DAY),
    Learned(Shape.TRICKLES, Urgency.NORMAL, 8 * HOUR, 1.5, habit_within=DAY, pause=1),
    Learned(Shape.TRICKLES, Urgency.NORMAL, 20 * HOUR, 1.3, unlearned=2 * DAY, habit_within=DAY, pause=2),
)
# Temperatures are in °C. Pipes in an outer wall freeze before the room does.
_FROST = Fixed(Shape.BELOW, Urgency.URGENT, 5, 15 * MINUTE, "frost")
# A defrost, or a load of warm shopping, is over sooner.
FREEZER = Fixed(Shape.ABOVE, Urgency.URGENT, -9, 90 * MINUTE, "thaw")
_FRIDGE = Fixed(Shape.ABOVE, Urgency.URGENT, 12, 90 * MINUTE, "warm")
# What only looks like a fridge may be a cellar, which warms with the spring.
COOL_PLACE = Fixed(Shape.ABOVE, Urgency.NORMAL, 15, 90 * MINUTE, "above")

BY_ROLE: dict[tuple[Form, Role | None], tuple[Row, ...]] = {
    (Form.DOOR, Role.COLD_STORE): (replace(GUARDED, unlearned=20 * MINUTE, unsure_at_night=2 * HOUR),),
    **{(Form.DOOR, role): () for role in (Role.INNER_DOOR, Role.CUPBOARD, Role.OVEN, Role.WASHER, Role.EQUIPMENT)},
    (Form.LOAD, Role.COLD_STORE): (_STOPS_COOLING, _NEVER_RESTS),
    (Form.ENERGY, Role.COLD_STORE): (replace(_STOPS_COOLING, unlearned=None),),
    (Form.SWITCH, Role.COLD_STORE): (replace(_STOPS_COOLING, unlearned=None), _NEVER_RESTS),
    (Form.THERMOMETER, Role.COLD_STORE): (_FRIDGE,),
    (Form.LOAD, Role.SHORT_HEATER): (_KEEPS_HEATING, replace(_OVEN_ON, least=90 * MINUTE, unlearned=3 * HOUR)),
    (Form.SWITCH, Role.SHORT_HEATER): (replace(_RUNS_DRY, habit_within=2 * HOUR),),
    (Form.LOAD, Role.OVEN): (_OVEN_ON,),
    (Form.SWITCH, Role.OVEN): (replace(_OVEN_ON, shape=Shape.RUNS, unlearned=None),),
    (Form.LOAD, Role.WASHER): (replace(_OVEN_ON, urgency=Urgency.NORMAL, least=6 * HOUR, unlearned=None),),
    (Form.LOAD, Role.PUMP): (
        _RUNS_DRY,
        _CYCLES_ON,
        Learned(Shape.RESTS, Urgency.NORMAL, 6 * HOUR, 4, habit_within=6 * HOUR),
    ),
    (Form.SWITCH, Role.PUMP): (_RUNS_DRY,),
    (Form.LOAD, Role.SOLAR): (_YIELDS_NOTHING,),
    (Form.ENERGY, Role.SOLAR): (_YIELDS_NOTHING,),
    (Form.WATER, Role.WATER_MAIN): (replace(_WATER_RUNS, unlearned=3 * HOUR), *_LEAKS),
    (Form.WATER, Role.OUTDOORS): (_WATER_RUNS,),
    (Form.VALVE, Role.HEATING): (),
    (Form.THERMOMETER, Role.ROOM): (_FROST, Fixed(Shape.ABOVE, Urgency.URGENT, 55, 5 * MINUTE, "hot")),
    (Form.THERMOSTAT, Role.HEATING): (_FROST, _LEFT_ON),
}
BY_FORM: dict[Form, tuple[Row, ...]] = {
    Form.DOOR: (_LEFT_ON,),
    Form.SWITCH: (_LEFT_ON,),
    Form.THERMOSTAT: (_LEFT_ON,),
    Form.VALVE: (_WATER_RUNS,),
}
"""For a role that has no row of its own."""
BY_CLASS: dict[str | None, tuple[Row, ...]] = {
    # In Bq/m³: the level at which the European Union calls for action. It swings with the weather from hour to hour.
    "radon": (Fixed(Shape.ABOVE, Urgency.LOW, 300, DAY, "above"),),
    # In ppm. A household alarm sounds sooner the higher the level, and so does this.
    "carbon_monoxide": (
        Fixed(Shape.ABOVE, Urgency.CRITICAL, 50, 10 * MINUTE, "carbon_monoxide_level"),
        Fixed(Shape.ABOVE, Urgency.CRITICAL, 100, 0, "carbon_monoxide_level"),
    ),
}
"""For a measurement that is not taken out of doors."""
