"""Levels that no habit overrides, and that need no learning."""

from dataclasses import replace
from typing import ClassVar

from ...entity import Signal, number_in
from ...finding import LANES, Finding, Shift
from ...kinds import Kind
from ...roles.form import Form
from ...roles.role import Role
from ...roles.shape import Shape, Urgency
from ...things.expectations import expectations
from ...things.table import Fixed
from ...units import scale_of
from ...watching.house import House
from ...watching.no_reading import SUSPECT
from ...watching.track import Track
from ..base import Detector
from ..lasting import thing_of

# It is over only once it is back by this many °C or, if it is no temperature, by this share of the limit.
_BACK_BY, _BACK_BY_A_SHARE = 2.0, 0.3
# Many thermostats read zero while they are off. In °F, 32 and 85 are a room's.
_NO_READING = SUSPECT - {32.0, 85.0}


def level_of(track: Track) -> float | None:
    """Return a sensor's reading, or the temperature that a thermostat measures."""
    if track.form is Form.THERMOSTAT:
        value = number_in(str(track.attributes.get("current_temperature")))
        return None if value in _NO_READING else value
    return track.status.value


def passed_at(shape: Shape, limit: float) -> str:
    """Name the moment when a limit was passed."""
    return f"{shape}_{limit:g}"


class Limit(Detector):
    """Frost indoors, a thawing freezer, or a level that a resident has set."""

    kind = Kind.LIMIT
    signals = frozenset({Signal.MEASUREMENT, Signal.APPLIANCE})
    attributes = frozenset({"current_temperature"})
    is_critical: ClassVar[bool] = False

    def check(self, track: Track, house: House) -> Finding | None:
        if track.form not in (Form.THERMOMETER, Form.THERMOSTAT, Form.LEVEL) or (value := level_of(track)) is None:
            return None
        moments, current, found = track.status.moments, track.findings.get(self.kind), None
        for expected in expectations(track, house, Shape.ABOVE, Shape.BELOW):
            row, limit = expected.row, expected.limit
            if limit is None or not isinstance(row, Fixed) or self.is_critical != (row.urgency is Urgency.CRITICAL):
                continue
            beyond, name = (value - limit) * (1 if row.shape is Shape.ABOVE else -1), passed_at(row.shape, limit)
            back_by = _BACK_BY_A_SHARE * abs(limit) if track.form is Form.LEVEL else _BACK_BY * scale_of(track.entity)
            if current and current.phrase == row.phrase and beyond > -back_by:
                if beyond > 0 and isinstance(current.evidence, Shift):
                    current = replace(current, evidence=replace(current.evidence, value=value))
                found = found if found and found.stage > current.stage else current
            elif beyond <= 0:
                moments.pop(name, None)
            elif house.lasted(track, since := moments.setdefault(name, house.clock.now), row.held):
                new = self._finding(track, house, row, Shift(value, track.entity.unit, origin=limit), since)
                found = found if found and found.stage >= new.stage else new
        if found and track.gauge:
            for band in (track.gauge.levels.brief, track.gauge.levels.lasting):
                (band.lows if found.phrase in ("frost", Shape.BELOW) else band.highs).mark_incident()
        return found

    def _finding(self, track: Track, house: House, row: Fixed, shift: Shift, since: float) -> Finding:
        # Frost is graver than the cooling that was told before it, and so is no mere symptom of that.
        thing = thing_of(track, house) if track.role is Role.COLD_STORE else None
        cause, priority = (None, 2) if self.is_critical else (row.phrase, 1)
        return self.found(
            track,
            row.phrase,
            since,
            LANES[row.urgency],
            shift,
            priority=priority,
            cause=cause,
            thing=thing,
            stage=row.urgency.rank,
        )


class Poison(Limit):
    """Carbon monoxide in numbers is as much a hazard as an alarm that sounds for it."""

    kind = Kind.HAZARD
    signals = frozenset({Signal.MEASUREMENT})
    is_critical = True

    def check(self, track: Track, house: House) -> Finding | None:
        return super().check(track, house) if track.form is Form.LEVEL else None
