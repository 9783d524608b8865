"""Reading long-term statistics, which outlast the recorder's states."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from homeassistant.components.recorder.db_schema import Statistics, StatisticsMeta
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import session_scope
from sqlalchemy import select
from sqlalchemy.orm import Session

from ...core.clock import Clock
from ...core.engine.carrying.seasons import Hour, LongTerm, Periods, sum_up
from ...core.entity import Entity
from ..watching.units import converter
from .history import ROWS_A_FETCH, drop_cache, read_recorder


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
    by_id, found = {entity.entity_id: entity for entity in entities}, {}
    described = select(StatisticsMeta.id, StatisticsMeta.statistic_id, StatisticsMeta.unit_of_measurement)
    with session_scope(hass=hass, read_only=True) as session:
        for number, entity_id, unit in session.execute(described.where(StatisticsMeta.statistic_id.in_(by_id))).all():
            entity = by_id[entity_id]
            if unit == entity.unit:
                found[entity] = sum_up(_hours(session, number, spans), periods, zone, float)
            elif unit and entity.unit and (conversion := converter(entity.device_class, unit, entity.unit)):
                found[entity] = sum_up(_hours(session, number, spans), periods, zone, conversion.convert)
        drop_cache(hass, session)
    return found


def _hours(session: Session, number: int, spans: list[tuple[float, float]]) -> Iterator[Hour]:
    at = Statistics.start_ts
    for start, end in spans:
        query = select(at, Statistics.mean).where(Statistics.metadata_id == number, at >= start, at < end).order_by(at)
        for when, mean in session.connection().execute(query.execution_options(yield_per=ROWS_A_FETCH)):
            if mean is not None:
                yield when, mean
