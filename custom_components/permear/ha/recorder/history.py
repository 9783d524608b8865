"""The recorder's history, played through an engine of its own."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from heapq import merge
from itertools import batched, pairwise
from operator import itemgetter
from typing import Any

from homeassistant.components.recorder.const import SupportedDialect
from homeassistant.components.recorder.db_schema import RecorderRuns, StateAttributes, States, StatesMeta
from homeassistant.components.recorder.models import process_timestamp
from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.util.json import json_loads_object
from sqlalchemy import Select, func, select, text
from sqlalchemy.orm import Session

from ...core.entity import Entity, Signal, signal_of
from ...replay.player import FullState, Player, Row
from ..watching.selection import text_attribute

# A large home's history is never in memory at once, and a fetch stays under the garbage collector's threshold.
_ROWS_A_QUERY, ROWS_A_FETCH = 2_000, 200
# For so few, the database is quicker at passing over the others' rows than Python is.
_FEW_ENTITIES = 200
# Looking up one entity's state reads a few pages that no other needs.
_LOOKUPS_CACHED = 50
# In seconds. Until learning has ended or given up, most alerts are held back.
_LONGEST_WAIT, _LONGEST_QUERY = 30, 300
_SHUT = {"binary_sensor": "off", "cover": "closed", "lock": "locked"}


async def has_recorder(hass: HomeAssistant) -> bool:
    """Wait a while for the recorder, if there is one, to write what it holds. Tell whether it can be read.

    Its thread ends when a migration fails, and then nothing that waits for it ever returns.
    """
    if "recorder" not in hass.config.components:
        return False
    recorder = get_instance(hass)
    with suppress(TimeoutError):
        async with asyncio.timeout(_LONGEST_WAIT):
            if recorder.is_alive() and await asyncio.shield(recorder.async_db_ready):
                await recorder.async_block_till_done()
    return recorder.async_db_ready.done() and recorder.async_db_ready.result()


def is_recorded(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell whether the recorder's filter lets an entity's states through."""
    passes = get_instance(hass).entity_filter
    return passes is None or passes(entity_id)


async def read_recorder[T](hass: HomeAssistant, query: Callable[[], T]) -> T:
    """Run a query in the recorder's threads. Raises TimeoutError if its database does not answer."""
    async with asyncio.timeout(_LONGEST_QUERY):
        return await get_instance(hass).async_add_executor_job(query)


async def downtime(hass: HomeAssistant, start: float) -> tuple[tuple[float, float], ...]:
    """Return the spans between the recorder's runs."""

    def query() -> tuple[tuple[float, float], ...]:
        spans = []
        with session_scope(hass=hass, read_only=True) as session:
            for run, following in pairwise(session.query(RecorderRuns).order_by(RecorderRuns.start)):
                if (up := process_timestamp(following.start).timestamp()) <= start:
                    continue
                if run.end and not run.closed_incorrect:
                    spans.append((process_timestamp(run.end).timestamp(), up))
                # After a power cut, a run is closed with the next one's start. Its last row tells more.
                elif (
                    down := session.query(func.max(States.last_updated_ts)).filter(States.last_updated_ts < up).scalar()
                ):
                    spans.append((down, up))
        return tuple(spans)

    return await read_recorder(hass, query)


async def play(
    hass: HomeAssistant, player: Player, start: float, end: float, reached: Callable[[float], None] = lambda _: None
) -> None:
    """Feed a player what was recorded between two moments. All the work is done off the event loop."""
    entity_ids = list(player.home.entities)
    reader = _Reader(hass, set(entity_ids), player.engine.watcher.attributes, start, end)
    first = await read_recorder(hass, reader.begin)
    await in_thread(hass, player.feed, sorted([*first, *unused_doors(hass, entity_ids, reader.oldest, first)]))
    while reader.position < end:
        await in_thread(hass, player.feed, await read_recorder(hass, reader.next_rows))
        reached(reader.position)
    await in_thread(hass, player.run_to, end)


async def in_thread[*Args](hass: HomeAssistant, work: Callable[[*Args], None], *args: *Args) -> None:
    """Work on a player off the event loop. If cancelled, wait for the thread, so that the caller may dismantle it."""
    job = hass.async_add_executor_job(work, *args)
    try:
        await asyncio.shield(job)
    except asyncio.CancelledError:
        await asyncio.wait([job])
        raise


def unused_doors(hass: HomeAssistant, entity_ids: Iterable[str], start: float, known: list[Row]) -> list[Row]:
    """Take doors and locks as shut when the history begins. One that nobody uses has no rows to show that it is."""
    registry, rows, have = er.async_get(hass), [], {entity_id for _, entity_id, _ in known}
    for entity_id in entity_ids:
        entry, state = registry.async_get(entity_id), hass.states.get(entity_id)
        if entry and state and entity_id not in have and entry.created_at.timestamp() <= start:
            signal = signal_of(Entity(entity_id, "", text_attribute(state, ATTR_DEVICE_CLASS)))
            if signal in (Signal.OPENING, Signal.LOCK) and is_recorded(hass, entity_id):
                rows.append((start, entity_id, _SHUT[state.domain]))
    return rows


class _Reader:
    """Walks the states table in order of time.

    The recorder's own history functions go entity by entity and build several objects a row. Over a million rows,
    that sets off full garbage collections, each of which stops all of Home Assistant.
    """

    def __init__(
        self, hass: HomeAssistant, entity_ids: set[str], attributes: set[str], start: float, end: float
    ) -> None:
        self._hass = hass
        self._wanted = entity_ids
        self._attributes = attributes
        self._ids: dict[int, str] = {}
        self._thermostats: dict[int, str] = {}
        """They are read apart from the rest, so that no other row is joined to its attributes."""
        self._end = end
        self.oldest = self.position = start

    def begin(self) -> list[Row]:
        """Return the states as they stood at the start, where the history goes back further than that."""
        start, rows = self.position, []
        with session_scope(hass=self._hass, read_only=True) as session:
            metadata = session.execute(select(StatesMeta.metadata_id, StatesMeta.entity_id))
            for number, entity_id in metadata:
                if entity_id in self._wanted:
                    (self._thermostats if entity_id.startswith("climate.") else self._ids)[number] = entity_id
            oldest = session.scalar(select(func.min(States.last_updated_ts))) or self._end
            self.oldest = min(max(start, oldest), self._end)
            for batch in batched(self._ids.items() if oldest < start else (), _LOOKUPS_CACHED):
                for number, entity_id in batch:
                    before = select(States.state).where(States.metadata_id == number, States.last_updated_ts < start)
                    if state := session.scalar(before.order_by(States.last_updated_ts.desc()).limit(1)):
                        rows.append((start, entity_id, state))
                drop_cache(self._hass, session)
            for number in self._thermostats if oldest < start else ():
                last = with_attributes().where(States.metadata_id == number, States.last_updated_ts < start)
                found = self._full_rows(session, last.order_by(States.last_updated_ts.desc()).limit(1))
                rows += [(start, entity_id, state) for _, entity_id, state in found if state]
        return rows

    def next_rows(self) -> Iterable[Row]:
        at, columns = States.last_updated_ts, (States.last_updated_ts, States.metadata_id, States.state)
        times, entity_ids, states = list[float](), list[str](), list[str]()
        with session_scope(hass=self._hass, read_only=True) as session:
            # Cut by time and not by count, so that rows of one instant are never parted.
            cut = session.scalar(select(at).where(at > self.position).order_by(at).offset(_ROWS_A_QUERY).limit(1))
            until = min(cut or self._end, self._end)
            is_a_change = States.last_changed_ts.is_(None) | (States.last_changed_ts == at)  # not of attributes alone
            query = select(*columns).where(at >= self.position, at < until, is_a_change)
            if len(self._ids) <= _FEW_ENTITIES:
                query = query.where((States.metadata_id + 0).in_(self._ids))  # the sum keeps it on the index of times
            found = session.connection().execute(query.order_by(at).execution_options(yield_per=ROWS_A_FETCH))
            for when, number, state in found:
                if entity_id := self._ids.get(number):
                    times.append(when)
                    entity_ids.append(entity_id)
                    states.append(state or "")
            rows: Iterable[Row] = zip(times, entity_ids, states, strict=True)
            if self._thermostats:
                full = with_attributes().where(States.metadata_id.in_(self._thermostats), at >= self.position)
                rows = merge(rows, self._full_rows(session, full.where(at < until).order_by(at)), key=itemgetter(0))
            drop_cache(self._hass, session)
        self.position = until
        return rows

    def _full_rows(self, session: Session, query: Select[Any]) -> list[Row]:
        rows: list[Row] = []
        for when, number, state, stored in session.connection().execute(query):
            rows.append((when, self._thermostats[number], full_state(state, stored, self._attributes)))
        return rows


def full_state(state: str | None, stored: str | None, names: Iterable[str]) -> FullState:
    """Return a recorded state with some of its attributes."""
    attributes = {}
    with suppress(ValueError):  # the recorder itself takes damaged attributes for none
        attributes = json_loads_object(stored or "{}")
    return FullState.of(state or "", {name: attributes[name] for name in names if name in attributes})


def with_attributes() -> Select[Any]:
    """Select the time, the entity's number, the state and the stored attributes."""
    query = select(States.last_updated_ts, States.metadata_id, States.state, StateAttributes.shared_attrs)
    return query.outerjoin(StateAttributes, States.attributes_id == StateAttributes.attributes_id)


def drop_cache(hass: HomeAssistant, session: Session) -> None:
    """Keep SQLite's cache small. Once it has grown to its 16 MB, each of the recorder's threads keeps that much."""
    if get_instance(hass).dialect_name == SupportedDialect.SQLITE:
        session.execute(text("PRAGMA shrink_memory"))


def oldest_moment(hass: HomeAssistant) -> float | None:
    """Return the time of the recorder's first row."""
    return get_instance(hass).states_manager.oldest_ts
