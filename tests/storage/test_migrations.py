"""Records as the first release wrote them. `findings-1.json` also has the sentences that it made of each."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC

import pytest

from custom_components.permear.core.engine.effects import Output
from custom_components.permear.core.engine.state import Phase
from custom_components.permear.core.watching.track import Charge
from custom_components.permear.delivery.persistent import PersistentTarget
from custom_components.permear.language.writing.findings import sentence
from custom_components.permear.language.writing.words import Words
from custom_components.permear.storage.database import Database
from custom_components.permear.storage.migrations import migrate
from custom_components.permear.storage.tables.records import Store, decisions_in
from tests.fixtures.make import FOLDER

FINDINGS = json.loads((FOLDER / "findings-1.json").read_bytes())
SCORE = {"novelty": 2, "anomaly": 1, "priority": 1, "user_match": 0, "threshold": 2}


def decision(finding):
    return {"at": 1, "finding": finding, "score": SCORE, "verdict": "tell", "reason": "threshold"}


@pytest.fixture
async def upgrade(tmp_path):
    """Store records under schema 1, and return the store and the state that today's code makes of them."""
    opened = []

    async def run(decisions=(), **records):
        with closing(sqlite3.connect(path := tmp_path / "permear.db")) as sql, sql:
            migrate(sql, 1)
            for name, record in records.items():
                sql.execute("INSERT INTO records VALUES (?, '1', ?)", [name, json.dumps(record).encode()])
            for data in decisions:
                sql.execute("INSERT INTO decisions VALUES (NULL, 1, 'sensor.x', ?)", [data.encode()])
        opened.append(await Database.open(path))
        return Store(opened[0]), await Store(opened[0]).load()

    yield run
    await opened[0].close()


@pytest.mark.parametrize("case", FINDINGS, ids=lambda case: f"{case['finding']['kind']}.{case['finding']['phrase']}")
async def test_a_finding_reads_as_it_did_wherever_it_was_stored(upgrade, case):
    old, words = case["finding"], Words.load("en", UTC)
    store, state = await upgrade(
        [json.dumps(decision(old))],
        conditions={"finding": old, "novelty": 2, "seen": 1, "standing": "held"},
        messages={"id": 1, "at": 1, "channel": "alert", "decisions": [decision(old)], "delivered": 1},
    )
    [logged] = await store.decisions_about("sensor.x", Output(), 5)
    finding = state.conditions["1"].finding
    assert finding == logged.finding == state.messages["1"].findings[0]
    assert state.conditions["1"].phase is Phase.HELD
    assert sentence(words, finding, 40_000) == case["told"]
    assert case["over"] is None or sentence(words, finding, 40_000, 39_600) == case["over"]
    assert finding.rule_id == (old["detail"] if old["kind"] == "taught" else None)


async def test_the_other_renamed_fields_keep_their_values(upgrade):
    receipt = {"handle": "permear_message_1", "revision": 0}
    _, state = await upgrade(
        ledger={"days_lived": 40},
        statuses={"marks": {"level": 15, "trough": 10, "steps": 2, "low": 5e8}},
        messages={"id": 1, "at": 1, "channel": "summary", "decisions": [], "receipts": {"drawer": receipt}},
    )
    assert state.overall.days_lived == 40
    assert (state.statuses["1"].moments, state.statuses["1"].charge) == ({"low": 5e8}, Charge(15, 10, 2))
    assert list(state.messages["1"].receipts) == [PersistentTarget(None).id]


async def test_a_quoted_text_is_still_found_and_a_garbled_row_stops_nothing(upgrade):
    rows = [json.dumps(decision(case["finding"])) for case in FINDINGS]
    store, _ = await upgrade([*rows, "[]", '{"finding": 3}'])
    read = decisions_in(await store.decisions(None, None, len(rows) + 2))
    assert len(read) == len(rows)
    assert sum("timed" in getattr(each.finding.evidence, "text", "").lower() for each in read) == 2
