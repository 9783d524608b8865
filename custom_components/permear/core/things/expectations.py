"""From the table, an entity's habits and what residents have said, to the limits that hold for it now."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..clock import MINUTE
from ..entity import Signal
from ..roles.form import Form, shapes_for
from ..roles.role import Role, Source
from ..roles.shape import Shape, Urgency
from ..units import celsius, from_celsius, from_concentration
from ..watching.activity import PAUSES
from ..watching.habits import Peaks
from ..watching.house import House
from ..watching.track import Track
from ..watching.usual import FEWEST_DAYS
from .behaviour import usual_level
from .table import BY_CLASS, BY_FORM, BY_ROLE, COOL_PLACE, FREEZER, GUARDED, Fixed, Learned, Row

# In °C. A cold store that is usually below this holds frozen food.
_FROZEN = -6
# One that never gets as cold as most freezers is thawing once it is this far over its own level.
_OVER_ITS_LEVEL = 5
# How long a level that a resident has set must be passed.
_HELD = 15 * MINUTE
# Most of what is drawn from taps is over within this time.
_A_SHOWER = 18 * MINUTE
# A limit lies at least this far beyond the habit, whatever the harm.
_BEYOND_THE_HABIT = 1.4


@dataclass(frozen=True, slots=True)
class Expectation:
    """One limit on one entity."""

    row: Row
    limit: float | None
    """In seconds, in litres or in the entity's unit. None while it is still being learned."""
    habit: float | None = None
    is_set: bool = False
    """A resident chose the limit."""

    @property
    def shape(self) -> Shape:
        return self.row.shape

    @property
    def urgency(self) -> Urgency:
        return self.row.urgency

    @property
    def pause(self) -> int:
        return self.row.pause if isinstance(self.row, Learned) else 0


def expectations(track: Track, house: House, *shapes: Shape) -> Iterator[Expectation]:
    """Yield what is expected of an entity, in these shapes."""
    rows, rules, entity_id = _rows(track), house.rules, track.entity.entity_id
    for shape in shapes:
        limit = rules.limit(entity_id, shape) if entity_id in rules.entities else None
        if limit is not None and shape in shapes_for(track.entity, track.form):
            row = next((row for row in rows if row.shape is shape), None) or _plain_row(shape)
            if isinstance(row, Fixed) and track.role is not Role.COLD_STORE:
                # A cool bedroom is no frost, and frost is still told afterwards.
                built_in = _fixed(track, row)
                yield Expectation(_plain_row(shape), limit, is_set=True)
                if (limit - (built_in.limit or 0)) * (1 if shape is Shape.BELOW else -1) > 0:
                    yield built_in
            else:
                yield Expectation(row, limit, is_set=True)
            continue
        for row in rows:
            if row.shape is shape and _applies(track, shape):
                found = _learned(track, row, house) if isinstance(row, Learned) else _fixed(track, row)
                if found:
                    yield found


def peaks_of(track: Track, shape: Shape, pause: int = 0) -> Peaks | None:
    """Return the habit that a shape's limit follows."""
    habits, use = track.habits, track.habits.use
    match shape:
        case Shape.RUNS:
            return habits.runs.longest if habits.runs else None
        case Shape.RESTS:
            return use.rests if use else habits.silences
        case Shape.DRAWS:
            return use.draws if use else None
    return use.spells[pause] if use and not shape.is_a_level else None


def timed_since(track: Track, expected: Expectation, now: float) -> float | None:
    """Return since when an entity has been doing what a length limits, if it is."""
    status, activity = track.status, track.status.activity
    if expected.shape is Shape.RUNS:
        return track.turned if status.active else None
    if activity is None:
        return status.since if expected.shape is Shape.RESTS and not (status.active or track.habits.use) else None
    if expected.shape is not Shape.RESTS:
        goes_on = activity.is_stirring or now - activity.stirred < PAUSES[expected.pause]
        return activity.spells[expected.pause] if goes_on else None
    if track.role is Role.SOLAR:
        # A dull day yields little, which is not nothing. An inverter that hangs may keep its last reading.
        return status.since if activity.is_stirring else activity.stirred
    return None if status.active and now - activity.turned >= track.usual.blip else activity.rested


def _rows(track: Track) -> tuple[Row, ...]:
    form, role = track.form, track.role
    if form is Form.LEVEL:
        return (
            BY_CLASS.get(track.entity.device_class, ())
            if role is not Role.OUTDOORS or track.identity.source is Source.NAME
            else ()
        )
    if form is Form.THERMOMETER and role is Role.COLD_STORE:
        level = usual_level(track)
        if level is not None and (degrees := celsius(level, track.entity)) < _FROZEN:
            is_known = track.habits.days >= FEWEST_DAYS
            return (
                replace(FREEZER, limit=max(FREEZER.limit, round(degrees) + _OVER_ITS_LEVEL)) if is_known else FREEZER,
            )
        if not track.identity.is_sure:
            return (COOL_PLACE,)
    rows = BY_ROLE.get((form, role), BY_FORM.get(form, ()))
    if track.usual.guarded and not any(row.shape is Shape.RUNS and row.urgency is Urgency.URGENT for row in rows):
        return (GUARDED, *(row for row in rows if row.shape is not Shape.RUNS))
    return BY_FORM[form] if form is Form.DOOR and rows and not track.usual.guarded else rows


def _applies(track: Track, shape: Shape) -> bool:
    """Tell whether a row of the table makes sense for the signal. A total has no runs."""
    if shape is Shape.DRAWS and track.signal is Signal.FLOW:
        # A heating circuit has the same class, and moves thousands of litres on the first cold day.
        is_said = track.identity.source is Source.RESIDENT or track.entity.registered_role is not None
        return is_said or (track.habits.runs is not None and 0 < track.habits.runs.typical <= _A_SHOWER)
    return shape is not Shape.RUNS or track.signal is not Signal.TOTAL


def _plain_row(shape: Shape) -> Row:
    if shape.is_a_level:
        return Fixed(shape, Urgency.NORMAL, 0, _HELD, shape.value)
    return Learned(shape, Urgency.CRITICAL if shape is Shape.DRAWS else Urgency.NORMAL, 0, 1)


def _fixed(track: Track, row: Fixed) -> Expectation:
    return Expectation(row, (from_concentration if track.form is Form.LEVEL else from_celsius)(row.limit, track.entity))


def _learned(track: Track, row: Learned, house: House) -> Expectation | None:
    peaks = peaks_of(track, row.shape, row.pause)
    if row.shape is Shape.RUNS:
        habit = track.usual.longest_run
    else:
        habit = peaks.usual() if peaks and peaks.days_seen >= FEWEST_DAYS else None
    if habit is None:
        limit = row.unlearned and max(row.unlearned, 2 * ((peaks and peaks.usual(repeats=1)) or 0))
    elif habit > row.habit_within:
        return None
    else:
        limit = min(max(row.least, row.multiple * habit), max(row.most, _BEYOND_THE_HABIT * habit))
    if limit and not track.identity.is_sure and house.clock.is_night:
        limit = max(limit, row.unsure_at_night)
    return Expectation(row, limit and limit * house.patience, habit)
