"""The engine's state on disk: read once at start, and written behind in batches."""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import fields, replace
from itertools import batched, chain
from typing import Any, get_args

from ...core.engine.effects import Output, drain
from ...core.engine.message import Message
from ...core.engine.state import Overall, Records, State
from ...core.entity import Cause, Event
from ...core.judging.aras import Decision, Reason, Verdict
from ...core.problems.handling import REPEATS_FOR
from ...core.text import interner
from ..database import Database
from ..files import DamageError
from .codec import Codec

type StoredDecision = tuple[int, str, bytes]
"""Its id, its subject and its record."""

_RECORDS = {each.name: get_args(each.type)[0] for each in fields(State) if each.name != "overall"}
_CODECS: dict[type, Codec[Any]] = {record: Codec(record) for record in set(_RECORDS.values())}
_COLLECTIONS = {name: _CODECS[record] for name, record in _RECORDS.items()}
_OVERALL = Codec(Overall)
_DECISION = Codec(Decision)
_PUT = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data"

# Records to convert before the event loop gets a turn: a few milliseconds' worth, and little memory.
_AT_A_TIME = 100
# A hazard that was stored as told, without its message, would be lost in a crash. So no turn comes between these.
_OF_ONE_MOMENT = ("conditions", "messages")
# The oldest rows give way. A busy home's day is a fifth of the first, and its month about the second.
_MOST_EVENTS, _MOST_DECISIONS = 100_000, 10_000


def is_readable(collection: str, data: bytes) -> bool:
    """Tell whether a stored record, or a row of "decisions", decodes."""
    try:
        {**_COLLECTIONS, "overall": _OVERALL, "decisions": _DECISION}[collection].decode(data)
    except (DamageError, KeyError):
        return False
    return True


def decisions_in(rows: Iterable[StoredDecision]) -> list[Decision]:
    """Decode those that can be, each with the id that its entity has now."""
    found = []
    for _, subject, data in rows:
        with suppress(DamageError):
            decision = _DECISION.decode(data)
            is_renamed = decision.finding.subject != subject
            found.append(
                replace(decision, finding=replace(decision.finding, subject=subject)) if is_renamed else decision
            )
    return found


def _narrowed(subject: str | None, verdict: Verdict | None, before: int | None = None) -> tuple[str, list[object]]:
    """Return a WHERE clause for the decision log, and its values."""
    tests = {"subject = ?": subject, "json_extract(CAST(data AS TEXT), '$.verdict') = ?": verdict, "id < ?": before}
    asked: dict[str, object] = {test: value for test, value in tests.items() if value}
    return " AND ".join(asked) or "1", list(asked.values())


def hazards_as_text(state: State) -> dict[str, dict[str, str]]:
    """Return what is vital, and still going or yet to be delivered, as records by collection and key."""
    conditions = {key: each for key, each in state.conditions.items() if each.finding.kind.description.is_vital}
    going = {condition.message for condition in conditions.values()}
    messages = {key: m for key, m in state.messages.items() if m.id in going or _is_kept(m, state.overall.alive)}
    collections: dict[str, dict[str, Any]] = {"messages": messages, "conditions": conditions}
    return {
        name: {key: _COLLECTIONS[name].encode(record).decode() for key, record in collection.items()}
        for name, collection in collections.items()
    }


def _is_kept(message: Message, now: float) -> bool:
    """No sensor shows that a call is over, so it is kept for as long as an older database would repeat it."""
    handling = message.handling
    is_a_recent_call = handling is not None and now - handling.since < REPEATS_FOR and message.findings[0].momentary
    return (message.in_outbox or message.is_open or is_a_recent_call) and message.is_vital


def hazards_from_text(collections: dict[str, dict[str, str]]) -> State:
    """Return a state that holds only what `hazards_as_text` gave."""
    state = State()
    for name, records in collections.items():
        getattr(state, name).update({key: _COLLECTIONS[name].decode(text.encode()) for key, text in records.items()})
    return state


class Store:
    """The records, the event buffer and the decision log."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._saving = asyncio.Lock()

    async def load(self) -> State:
        state, position, one_copy = State(), 0, interner()
        while rows := await self._database.fetch(
            "SELECT rowid, collection, key, data FROM records WHERE rowid > ? ORDER BY rowid LIMIT ?",
            [position, _AT_A_TIME],
        ):
            position = rows[-1][0]
            for _, collection, key, data in rows:
                if collection == "overall":
                    state.overall = _OVERALL.decode(data)
                elif collection in _COLLECTIONS:
                    getattr(state, collection)[one_copy(key)] = _COLLECTIONS[collection].decode(data)
        return state

    async def save(self, state: State, output: Output) -> None:
        """Write all that has changed, in one commit. If that fails, it is all still waiting for the next."""
        async with self._saving:
            collections: dict[str, Records[Any]] = {name: getattr(state, name) for name in _COLLECTIONS}
            dirty = {name: collection.take_dirty() for name, collection in collections.items()}
            events, decisions = drain(output.events), drain(output.decisions)
            try:
                await self._write(state, dirty, events, decisions)
            except BaseException:
                for name, keys in dirty.items():
                    collections[name].dirty |= keys
                output.events[:0] = events[-_MOST_EVENTS // 10 :]
                output.decisions[:0] = decisions[-_MOST_DECISIONS // 10 :]
                raise

    async def _write(
        self, state: State, dirty: dict[str, set[str]], events: list[Event], decisions: list[Decision]
    ) -> None:
        def rows(name: str, keys: Collection[str]) -> tuple[list[tuple[str, str, bytes]], list[tuple[str, str]]]:
            collection, encode = getattr(state, name), _COLLECTIONS[name].encode
            kept = [(name, key, encode(collection[key])) for key in keys if key in collection]
            return kept, [(name, key) for key in keys if key not in collection]

        now = [
            ([("overall", "", _OVERALL.encode(state.overall))], []),
            *(rows(name, dirty[name]) for name in _OF_ONE_MOMENT),
        ]
        others = (name for name in dirty if name not in _OF_ONE_MOMENT)
        in_turn = (rows(name, keys) for name in others for keys in batched(dirty[name], _AT_A_TIME))
        async with self._database.transaction() as sql:
            for kept, dropped in chain(now, in_turn):
                if kept:
                    await sql.executemany(_PUT, kept)
                if dropped:
                    await sql.executemany("DELETE FROM records WHERE collection = ? AND key = ?", dropped)
            # These generators are run by the database's thread, which is safe since their records are frozen.
            await sql.executemany(
                "INSERT INTO events (at, entity_id, state, cause) VALUES (?, ?, ?, ?)",
                ((event.at, event.entity_id, event.state, event.cause.value) for event in events),
            )
            await sql.executemany(
                "INSERT INTO decisions (at, subject, data) VALUES (?, ?, ?)",
                ((decision.at, decision.finding.subject, _DECISION.encode(decision)) for decision in decisions),
            )
            await sql.execute("DELETE FROM events WHERE id <= (SELECT max(id) FROM events) - ?", [_MOST_EVENTS])
            await sql.execute(
                "DELETE FROM decisions WHERE id <= (SELECT max(id) FROM decisions) - ?", [_MOST_DECISIONS]
            )

    async def events_after(self, position: int) -> tuple[list[Event], int]:
        """Return the next few buffered events, oldest first, and the position of the last."""
        rows = await self._database.fetch(
            "SELECT id, at, entity_id, state, cause FROM events WHERE id > ? ORDER BY id LIMIT 500", [position]
        )
        with self._database.decoding("event"):
            events = [Event(at, entity_id, state, Cause(cause)) for _, at, entity_id, state, cause in rows]
        return events, rows[-1][0] if rows else position

    async def drop_events(self, up_to: int) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM events WHERE id <= ?", [up_to])

    async def decisions_about(self, subject: str, output: Output, most: int) -> list[Decision]:
        """Return the latest, newest first, whether or not they are written yet."""
        async with self._saving:
            rows = await self._database.fetch(
                "SELECT data FROM decisions WHERE subject = ? ORDER BY id DESC LIMIT ?", [subject, most]
            )
        unwritten = [decision for decision in reversed(output.decisions) if decision.finding.subject == subject]
        return [*unwritten, *(_DECISION.decode(data) for (data,) in rows if is_readable("decisions", data))][:most]

    async def held_between(self, start: float, end: float, output: Output, most: int) -> list[Decision]:
        """Return the latest to hold something back in a span, and the first since to find one over. Oldest first."""
        having = "SELECT subject, data FROM decisions WHERE at >= ? AND json_extract(CAST(data AS TEXT), ?) = ?"
        async with self._saving:
            held = await self._database.fetch(
                f"{having} AND at <= ? ORDER BY id DESC LIMIT ?", [start, "$.verdict", Verdict.BRIEF.value, end, most]
            )
            over = await self._database.fetch(
                f"{having} ORDER BY id LIMIT ?", [start, "$.reason", Reason.OVER.value, most]
            )
        found = [(name, _DECISION.decode(data)) for name, data in (*held, *over) if is_readable("decisions", data)]
        unwritten = [
            each
            for each in output.decisions
            if each.at >= start and (each.reason is Reason.OVER or (each.verdict is Verdict.BRIEF and each.at <= end))
        ]
        written = (replace(each, finding=replace(each.finding, subject=name)) for name, each in found)
        return sorted([*written, *unwritten[-most:]], key=lambda each: each.at)

    async def decisions(
        self, subject: str | None, verdict: Verdict | None, most: int, *, offset: int = 0, before: int | None = None
    ) -> list[StoredDecision]:
        """Return some of those that are written, newest first. `before` is an id."""
        where, values = _narrowed(subject, verdict, before)
        rows = await self._database.fetch(
            f"SELECT id, subject, data FROM decisions WHERE {where} ORDER BY id DESC LIMIT ? OFFSET ?",
            [*values, most, offset],
        )
        return [(row[0], row[1], row[2]) for row in rows]

    async def count_decisions(self, subject: str | None, verdict: Verdict | None) -> int:
        where, values = _narrowed(subject, verdict)
        [(total,)] = await self._database.fetch(f"SELECT count(*) FROM decisions WHERE {where}", values)
        return int(total)

    async def erase(self, entity_id: str) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM events WHERE entity_id = ?", [entity_id])
            await sql.execute("DELETE FROM decisions WHERE subject = ?", [entity_id])

    async def rename(self, old: str, new: str) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("UPDATE events SET entity_id = ? WHERE entity_id = ?", [new, old])
            await sql.execute("UPDATE decisions SET subject = ? WHERE subject = ?", [new, old])
