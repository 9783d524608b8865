"""Summing up an entity's day, and working out what it is and what is usual for it."""

from collections.abc import Collection
from math import inf

from ..clock import HOUR
from ..detectors.levels.drift import move_anchor
from ..roles.role import Role
from ..roles.shape import Shape
from ..rules.rule import RuleKind
from ..things.expectations import expectations
from ..things.recognition import recognise
from ..watching.gauge import Gauge, admit
from ..watching.house import House
from ..watching.track import Track
from ..watching.usual import work_out
from .metering import sum_up_load

_LEAST_OF_A_DAY = 4 * HOUR


def close_day(track: Track, house: House, paused_days: Collection[int]) -> None:
    """Add the day that is over to an entity's habits."""
    clock, habits, status = house.clock, track.habits, track.status
    if status.missing_since is None:
        if track.gauge and status.value is not None:
            track.gauge.close_slots(status.value, clock)
        if habits.use and status.activity and status.activity.is_stirring:  # what never rests must show that too
            status.activity.stir(habits.use, clock.now, goes_on=True)
    dawn, dusk = clock.at(habits.day), clock.at(habits.day + 1)
    first, last = max(dawn, habits.first_seen), min(dusk, status.missing_since or dusk)
    was_watched = last - first - clock.downtime(first, last) >= _LEAST_OF_A_DAY
    is_whole = first - dawn < HOUR and last == dusk and clock.watched(dawn, dusk)
    keep = was_watched and habits.day not in paused_days
    habits.close_day(clock.day, keep=keep, whole=is_whole)
    if keep:
        move_anchor(track)


def take_stock(track: Track, house: House) -> None:
    """Set an entity's role and limits from its habits and the rules."""
    rules, entity_id = house.rules, track.entity.entity_id
    if track.load and track.load.days:
        sum_up_load(track, track.load, house.clock)
    _give_role(track, house)
    track.usual = work_out(track, rules.priority(entity_id), (house.clock.day - 1) % 7)
    track.is_taught = rules.find(RuleKind.WATCH, entity_id) is not None
    if track.gauge:
        _set_limits(track, track.gauge, house)


def _give_role(track: Track, house: House) -> None:
    if (identity := recognise(track, house)) != track.identity:
        track.identity = identity
        for part in house.parts_of(track):
            part.review_at = -inf
            house.wake(part, house.clock.now)
    if track.role is Role.SOLAR:
        house.solar.add(track.entity.entity_id)
    if track.domain == "vacuum":
        house.robots.add(track.entity.entity_id)


def _set_limits(track: Track, gauge: Gauge, house: House) -> None:
    entity = track.entity
    gauge.set_limits(entity, track.role, house.patience)
    if (baseline := house.rules.find(RuleKind.BASELINE, entity.entity_id)) and baseline.normal:
        admit(gauge, entity, baseline.normal)
    low, high = gauge.floor, gauge.ceiling
    for expected in expectations(track, house, Shape.ABOVE, Shape.BELOW):
        if expected.limit is not None:
            is_above = expected.shape is Shape.ABOVE
            low, high = (low, min(high, expected.limit)) if is_above else (max(low, expected.limit), high)
    gauge.calm = low, high
