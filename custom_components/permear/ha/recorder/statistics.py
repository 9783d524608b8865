"""Reading long-term statistics, which outlast the recorder's states."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from homeassistant.components.recorder.db_schema import Statistics, StatisticsMeta
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import session_scope
from sqlalchemy import select
from sqlalchemy.orm import Session

from ...core.clock import HOUR, Clock
from ...core.engine.carrying.seasons import Hour, LongTerm, Periods, sum_up
from ...core.entity import Entity
from ..watching.units import converter
from .history import ROWS_A_FETCH, drop_cache, read_recorder


@dataclass(frozen=True, slots=True)
class HourOfStatistics:
    """In the entity's present unit. A measurement has the first three, and a meter the rise."""

    start: float
    mean: float | None
    lowest: float | None
    highest: float | None
    rise: float | None


async def read_long_term(hass: HomeAssistant, entities: Sequence[Entity], clock: Clock) -> dict[Entity, LongTerm]:
    """Sum up the statistics of a few entities. One that has none, or has them in an unrelated unit, is left out.

    The recorder's own function builds a dictionary for every hour, and holds them all at once.
    """
    periods = Periods.before(clock.day)
    spans = [(clock.at(days.start), clock.at(days.stop)) for days in (periods.last_year, periods.lately)]
    return await read_recorder(hass, lambda: _read(hass, entities, spans, periods, clock.zone))


def _read(
    hass: HomeAssistant, entities: Sequence[Entity], spans: list[tuple[float, float]], periods: Periods, zone: tzinfo
) -> dict[Entity, LongTerm]:
    with session_scope(hass=hass, read_only=True) as session:
        found = {
            entity: sum_up(_hours(session, number, spans), periods, zone, convert)
            for entity, number, convert in _described(session, entities)
        }
        drop_cache(hass, session)
    return found


def hours_between(hass: HomeAssistant, entity: Entity, start: float, end: float) -> Iterator[HourOfStatistics]:
    """Yield the hours that lie wholly within a span. Call it in the recorder's threads."""
    at = Statistics.start_ts
    with session_scope(hass=hass, read_only=True) as session:
        for _, number, convert in _described(session, [entity]):
            own = Statistics.metadata_id == number
            before = session.scalar(select(Statistics.sum).where(own, at < start).order_by(at.desc()).limit(1)) or 0.0
            columns = select(at, Statistics.sum, Statistics.mean, Statistics.min, Statistics.max)
            query = columns.where(own, at >= start, at <= end - HOUR).order_by(at)
            for when, total, *levels in session.connection().execute(query.execution_options(yield_per=ROWS_A_FETCH)):
                mean, lowest, highest = (None if level is None else convert(level) for level in levels)
                yield HourOfStatistics(when, mean, lowest, highest, None if total is None else convert(total - before))
                before = before if total is None else total


def _described(session: Session, entities: Sequence[Entity]) -> Iterator[tuple[Entity, int, Callable[[float], float]]]:
    """Yield each entity that has statistics, with their number and the conversion into its unit."""
    by_id = {entity.entity_id: entity for entity in entities}
    described = select(StatisticsMeta.id, StatisticsMeta.statistic_id, StatisticsMeta.unit_of_measurement)
    for number, entity_id, unit in session.execute(described.where(StatisticsMeta.statistic_id.in_(by_id))).all():
        entity = by_id[entity_id]
        if unit == entity.unit:
            yield entity, number, float
        elif unit and entity.unit and (conversion := converter(entity.device_class, unit, entity.unit)):
            yield entity, number, conversion.convert


def _hours(session: Session, number: int, spans: list[tuple[float, float]]) -> Iterator[Hour]:
    at = Statistics.start_ts
    for start, end in spans:
        query = select(at, Statistics.mean).where(Statistics.metadata_id == number, at >= start, at < end).order_by(at)
        for when, mean in session.connection().execute(query.execution_options(yield_per=ROWS_A_FETCH)):
            if mean is not None:
                yield when, mean
