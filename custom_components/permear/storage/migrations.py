"""Bringing a database up to date. Its `user_version` counts the steps that it has run: append, and never edit one.

A step also runs on rows that were rescued from a damaged file, so it passes over what it cannot read. It works on
plain JSON and not on the records' classes, which later releases change.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from secrets import token_hex
from typing import Any

from ..language.reading.privacy import asks_secrecy
from .schema import FIRST_TABLES

_GARBLED = (ValueError, LookupError, TypeError, AttributeError)
_STAGE_OF_A_BATTERY = "'$.finding.stage', json_extract(CAST(data AS TEXT), '$.finding.phrase') = 'critical'"


def _create_tables(sql: sqlite3.Connection) -> None:
    sql.executescript(FIRST_TABLES)


def _make_safe(sql: sqlite3.Connection) -> None:
    """Undo what the first schema's defaults silenced or shared. Running it twice changes nothing."""
    _turn_guesses_into_doubts(sql)
    _give_messages_tokens(sql)
    _take_back_confidences(sql)


def _turn_guesses_into_doubts(sql: sqlite3.Connection) -> None:
    doubted = {}
    for key, rule in _records(sql, "rules"):
        if rule.pop("guessed", False):
            doubted[str(rule.get("subject"))] = 0
            sql.execute("DELETE FROM records WHERE shelf = 'rules' AND key = ?", [key])
        else:
            _put(sql, "rules", key, rule)
    for key, ledger in _records(sql, "ledger"):
        _put(sql, "ledger", key, {"doubted": doubted} | ledger)


def _give_messages_tokens(sql: sqlite3.Connection) -> None:
    """Buttons that are already in a chat carry the message's id. Under a hazard, that may be another message's too."""
    for key, message in _records(sql, "messages"):
        if "token" in message:
            continue
        with suppress(*_GARBLED):
            decisions = message["decisions"]
            is_hazard = any(decision["finding"]["kind"] == "hazard" for decision in decisions)
            token = f"m{token_hex(4)}" if is_hazard else key
            is_announced = is_hazard or "delivered" in message
            _put(sql, "messages", key, message | {"token": token, "is_announced": is_announced, "is_dismissed": True})
            for decision in () if "delivered" in message else decisions:  # these are now logged on delivery
                sql.execute(
                    "DELETE FROM decisions WHERE at = ? AND subject = ? AND CAST(data AS TEXT) LIKE ?",
                    [decision["at"], decision["finding"]["subject"], f'%"reason":"{decision["reason"]}"%'],
                )


def _take_back_confidences(sql: sqlite3.Connection) -> None:
    shared = "SELECT id, text || ' ' || words FROM facts WHERE owner IS NULL AND speaker_id IS NOT NULL"
    for fact_id, said in sql.execute(shared).fetchall():
        if asks_secrecy(said):
            sql.execute("UPDATE facts SET owner = speaker_id WHERE id = ?", [fact_id])
    sql.execute("UPDATE turns SET private = 1 WHERE user_id IS NOT NULL AND NOT extracted AND thread NOT LIKE '%:'")


def _name_plainly(sql: sqlite3.Connection) -> None:
    """Give the records typed evidence and today's names. Rows that have them already stay as they are."""
    for shelf in ("conditions", "messages", "statuses"):
        for key, record in _records(sql, shelf):
            with suppress(*_GARBLED):
                _put(sql, shelf, key, plainly_named(shelf, record))
    for row_id, data in sql.execute("SELECT id, data FROM decisions").fetchall():
        with suppress(*_GARBLED):
            _finding((decision := json.loads(data))["finding"])
            sql.execute("UPDATE decisions SET data = ? WHERE id = ?", [json.dumps(decision).encode(), row_id])
    sql.executescript(
        """UPDATE OR REPLACE records SET shelf = 'overall' WHERE shelf = 'ledger';
        ALTER TABLE records RENAME COLUMN shelf TO collection;
        ALTER TABLE observations DROP COLUMN first_at"""
    )


def plainly_named(shelf: str, record: dict[str, Any]) -> dict[str, Any]:
    """Return a record of schema 2 as one of schema 3."""
    {"conditions": _condition, "messages": _message, "statuses": _status}[shelf](record)
    return record


def _condition(condition: dict[str, Any]) -> None:
    _finding(condition["finding"])
    _rename(condition, "standing", "phase")


def _message(message: dict[str, Any]) -> None:
    for decision in message["decisions"]:
        _finding(decision["finding"])
    _rename(message.get("receipts", {}), "drawer", "persistent_notification")


def _status(status: dict[str, Any]) -> None:
    if charge := {key: status["marks"].pop(key) for key in ("level", "trough", "steps") if key in status["marks"]}:
        status["charge"] = charge
    _rename(status, "marks", "moments")


def _finding(finding: dict[str, Any]) -> None:
    old = [finding.pop(key, None) for key in ("value", "unit", "low", "high", "usual", "count", "detail")]
    value, unit, low, high, usual, count, detail = old
    reading = {"value": value, "unit": unit} if value is not None else None
    match finding["kind"]:
        case "taught" if detail:
            finding["evidence"] = {"type": "watch", "rule_id": detail, "reading": reading, "limit": high}
        case "out_of_range" if reading:
            limits = {"low": low, "high": high, "is_only_too_long": bool(usual)}
            finding["evidence"] = {"type": "excursion", **reading, **limits}
        case "left_on" if usual is not None:
            finding["evidence"] = {"type": "overrun", "usual_length": usual}
        case "missed_routine" if usual is not None:
            finding["evidence"] = {"type": "routine", "due_by": usual}
        case "outage" if count is not None:
            finding["evidence"] = {"type": "loss", "count": count}
        case _ if detail is not None:
            finding["evidence"] = {"type": "quote", "text": detail, "times": count or 1}
        case _ if reading:
            finding["evidence"] = {"type": "reading", **reading}


def _rename(record: dict[str, Any], old: str, new: str) -> None:
    if old in record:
        record[new] = record.pop(old)


def _records(sql: sqlite3.Connection, shelf: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, data in sql.execute("SELECT key, data FROM records WHERE shelf = ?", [shelf]).fetchall():
        try:
            record = dict(json.loads(data))
        except _GARBLED:
            continue
        yield key, record


def _put(sql: sqlite3.Connection, shelf: str, key: str, record: dict[str, Any]) -> None:
    sql.execute("UPDATE records SET data = ? WHERE shelf = ? AND key = ?", [json.dumps(record).encode(), shelf, key])


def _prepare_for_problems(sql: sqlite3.Connection) -> None:
    """Keep the sound of the watches that there are. A battery's stage no longer counts the weeks."""
    readable = "json_valid(CAST(data AS TEXT))"
    for collection, path, kind, change in (
        ("rules", "$.kind", "watch", "'$.keeps_sound', json('true')"),
        ("expired", "$.kind", "watch", "'$.keeps_sound', json('true')"),
        ("conditions", "$.finding.kind", "low_battery", _STAGE_OF_A_BATTERY),
    ):
        sql.execute(
            f"""UPDATE records SET data = CAST(json_set(CAST(data AS TEXT), {change}) AS BLOB)
            WHERE collection = ? AND CASE WHEN {readable} THEN json_extract(CAST(data AS TEXT), ?) END = ?""",
            [collection, path, kind],
        )


def _allow_richer_rules(sql: sqlite3.Connection) -> None:
    """Change no row. The step makes an earlier release refuse the file, as it would take these rules for plain ones."""


def _follow_conversations(sql: sqlite3.Connection) -> None:
    # Nothing reads it any more. The column stays, as the rescue of a damaged file counts on where the others are.
    sql.execute("UPDATE facts SET subject = ''")
    sql.execute("ALTER TABLE facts ADD COLUMN until REAL")
    sql.execute("ALTER TABLE turns ADD COLUMN focus TEXT NOT NULL DEFAULT ''")


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [
    _create_tables,
    _make_safe,
    _name_plainly,
    _prepare_for_problems,
    _allow_richer_rules,
    _follow_conversations,
]


def version_of(sql: sqlite3.Connection) -> int:
    """Return how many steps a database has run."""
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def migrate(sql: sqlite3.Connection, up_to: int | None = None) -> None:
    """Run the missing steps in one transaction, so that a failure leaves a file that the earlier release opens."""
    version, wanted = version_of(sql), up_to or len(MIGRATIONS)
    if version >= wanted:
        return
    mode, sql.autocommit = sql.autocommit, True  # in the other modes, a script commits what came before it
    try:
        sql.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[version:wanted]:
            step(sql)
        sql.execute(f"PRAGMA user_version = {wanted}")
        sql.execute("COMMIT")
    finally:
        if sql.in_transaction:
            sql.execute("ROLLBACK")
        sql.autocommit = mode


@contextmanager
def blank(version: int) -> Iterator[sqlite3.Connection]:
    """Lend an empty database of some version, in memory."""
    with closing(sqlite3.connect(":memory:")) as sql:
        migrate(sql, version)
        yield sql
