"""One entity's changes of state within a span, from the recorder."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from homeassistant.components.recorder.db_schema import States, StatesMeta
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.recorder import session_scope
from sqlalchemy import Select, select
from sqlalchemy.exc import SQLAlchemyError

from ...core.refusal import RefusalError
from .history import ROWS_A_FETCH, has_recorder, read_recorder

# A sensor that reports every second is still read while the resident waits.
_MOST_ROWS = 100_000
# Seconds. A span's start has been through some arithmetic, and a row at that very moment is not after it.
_SLACK = 0.001

type Change = tuple[float, str]
"""Seconds since the epoch, state."""


class UnreadableError(RefusalError):
    """The recorder's database does not answer."""

    section = "status"

    def __init__(self) -> None:
        super().__init__("unreadable")


async def query[T](hass: HomeAssistant, read: Callable[[], T]) -> T | None:
    """Read in the recorder's threads, once it has written all that it holds. With no recorder, return None."""
    try:
        return await read_recorder(hass, read) if await has_recorder(hass) else None
    except (TimeoutError, SQLAlchemyError) as error:
        raise UnreadableError from error


async def list_changes(hass: HomeAssistant, entity_id: str, start: float, end: float) -> list[Change]:
    """Return the changes of an entity that has few, such as a person."""
    found = await query(hass, lambda: list(recorded(hass, entity_id, readable_from(hass, entity_id, start, end), end)))
    return list(up_to_date(found or (), hass.states.get(entity_id), start, end))


def readable_from(hass: HomeAssistant, entity_id: str, start: float, end: float) -> float:
    """Return `start` or, if the span has too many rows to read, a later moment."""
    at = States.last_updated_ts
    rows = _rows(entity_id, at).where(at > start, at <= end).order_by(at.desc())
    with session_scope(hass=hass, read_only=True) as session:
        return session.scalar(rows.offset(_MOST_ROWS).limit(1)) or start


def recorded(hass: HomeAssistant, entity_id: str, start: float, end: float) -> Generator[Change]:
    """Yield the state at `start`, if the recorder goes back so far, and each different one after it."""
    at, last = States.last_updated_ts, None
    rows = _rows(entity_id, at, States.state)
    with session_scope(hass=hass, read_only=True) as session:
        before = rows.where(at <= start + _SLACK).order_by(at.desc(), States.state_id.desc()).limit(1)
        if opening := session.execute(before).first():
            yield start, (last := opening.state or STATE_UNAVAILABLE)
        within = rows.where(at > start + _SLACK, at <= end + _SLACK).order_by(at, States.state_id)
        with session.connection().execute(within.execution_options(yield_per=ROWS_A_FETCH)) as result:
            for when, state in result:
                if (value := state or STATE_UNAVAILABLE) != last:
                    yield min(when, end), (last := value)


def up_to_date(changes: Iterable[Change], present: State | None, start: float, end: float) -> Iterator[Change]:
    """Add the present state, which the recorder may have purged, left out or not yet written."""
    last = None
    for last in changes:
        yield last
    if present and (at := max(present.last_changed_timestamp, start)) <= end + _SLACK:
        is_news = last is None or (present.state != last[1] and at >= last[0])
        if is_news:
            yield min(at, end), present.state


def _rows(entity_id: str, *columns: Any) -> Select[Any]:
    number = select(StatesMeta.metadata_id).where(StatesMeta.entity_id == entity_id).limit(1).scalar_subquery()
    return select(*columns).where(States.metadata_id == number)
