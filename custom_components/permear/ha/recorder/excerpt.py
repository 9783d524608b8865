"""The last days of a few entities, read by the recorder's index of entities, so that the home's size costs nothing."""

from array import array
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import merge
from operator import itemgetter

from homeassistant.components.recorder.db_schema import States, StatesMeta
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import session_scope
from sqlalchemy import null, select
from sqlalchemy.orm import Session

from ...core.clock import DAY
from ...replay.player import FullState, Row
from .history import ROWS_A_FETCH, drop_cache, full_state, read_recorder, unused_doors, with_attributes

type Wanted = Mapping[str, Collection[str]]
"""By entity id, the attributes that are read with its states."""

_AT = States.last_updated_ts


@dataclass(slots=True)
class _Columns:
    times: "array[float]" = field(default_factory=lambda: array("d"))
    entity_ids: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return zip(self.times, self.entity_ids, self.states, strict=True)


@dataclass(slots=True)
class Excerpt:
    """Yields the states as they stood at `start`, and then each row in order."""

    start: float
    opening: list[Row] = field(default_factory=list)
    days: list[list[_Columns]] = field(default_factory=list)
    """The newest first."""

    def __iter__(self) -> Iterator[Row]:
        yield from self.opening
        for day in reversed(self.days):
            yield from merge(*day, key=itemgetter(0))


async def read_excerpt(hass: HomeAssistant, wanted: Wanted, start: float, end: float, most_rows: int) -> Excerpt:
    """Go back from `end` a day at a time, as far as `start` or for as long as the days fit in `most_rows`."""
    excerpt = await read_recorder(hass, lambda: _read(hass, wanted, start, end, most_rows))
    known = {entity_id for _, entity_id, _ in excerpt.opening}
    for entity_id in wanted.keys() - known:
        # The recorder has purged the only row of what has not changed since.
        if (state := hass.states.get(entity_id)) and state.last_updated_timestamp <= excerpt.start:
            read = {name: state.attributes[name] for name in wanted[entity_id] if name in state.attributes}
            excerpt.opening.append((excerpt.start, entity_id, FullState.of(state.state, read) if read else state.state))
    excerpt.opening += unused_doors(hass, wanted, excerpt.start, excerpt.opening)
    return excerpt


def _read(hass: HomeAssistant, wanted: Wanted, start: float, end: float, room: int) -> Excerpt:
    excerpt = Excerpt(end)
    with session_scope(hass=hass, read_only=True) as session:
        known = select(StatesMeta.metadata_id, StatesMeta.entity_id).where(StatesMeta.entity_id.in_(wanted))
        ids = {number: entity_id for number, entity_id in session.execute(known) if entity_id}
        while excerpt.start > start:
            since = max(start, excerpt.start - DAY)
            day = _read_span(session, ids, wanted, (since, excerpt.start), room + 1)
            if (room := room - sum(len(part.times) for part in day)) < 0:
                break
            excerpt.start = since
            excerpt.days.append(day)
        for number, entity_id in ids.items():
            last = with_attributes().where(States.metadata_id == number, excerpt.start >= _AT)
            for _, _, state, stored in session.connection().execute(last.order_by(_AT.desc()).limit(1)):
                excerpt.opening.append((excerpt.start, entity_id, _state(state, stored, wanted[entity_id])))
        drop_cache(hass, session)
    return excerpt


def _read_span(
    session: Session, ids: dict[int, str], wanted: Wanted, span: tuple[float, float], most: int
) -> list[_Columns]:
    """Read those with attributes apart from the rest, of which only changes of state count."""
    is_a_change = States.last_changed_ts.is_(None) | (States.last_changed_ts == _AT)
    plain = select(_AT, States.metadata_id, States.state, null()).where(is_a_change)
    parts = []
    for query, has_attributes in ((plain, False), (with_attributes(), True)):
        if numbers := [number for number, entity_id in ids.items() if bool(wanted[entity_id]) is has_attributes]:
            within = query.where(States.metadata_id.in_(numbers), span[0] < _AT, span[1] >= _AT)
            # The sum keeps it off the index of times, which holds the rows of the whole home.
            ordered = within.order_by(_AT + 0).limit(most).execution_options(yield_per=ROWS_A_FETCH)
            parts.append(part := _Columns())
            for at, number, state, stored in session.connection().execute(ordered):
                part.times.append(at)
                part.entity_ids.append(entity_id := ids[number])
                part.states.append(_state(state, stored, wanted[entity_id]))
    return parts


def _state(state: str | None, stored: str | None, attributes: Collection[str]) -> str:
    return full_state(state, stored, attributes) if attributes else state or ""
