"""An install from before things had habits learns them from the recorder, and keeps what it knew."""

import asyncio
import json
import logging
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_purge_done

from custom_components.permear.app.cycles import cycles
from custom_components.permear.core.engine.carrying import upgrade
from custom_components.permear.ha.recorder import history, learning
from tests.ha.recorder.pasts import COMPRESSOR, METER, PLUG, import_statistics, on_days, record
from tests.home import Holding, opens, reads
from tests.telegram_server import add_bot

from .test_release_1 import ENTRY, FOLDER, HOME, assert_holds_the_export, news, rebuild, summary

FLAME, LEAK, MOTION, FREEZER = "binary_sensor.flame", "binary_sensor.sink", "binary_sensor.hall", "sensor.freezer"
ROUTINE = COMPRESSOR + reads(FREEZER, -19, -18) + opens(MOTION, times_a_day=4)
STOPPED = "Fridge seems to have stopped cooling"


@pytest.fixture(autouse=True)
def _quiet_queries():
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)  # the pytest plugin has it print each query


def state_of(home):
    return home.coordinator.engine.state


async def test_the_first_releases_home_hears_nothing_of_it_and_then_of_a_fridge_that_stops(
    recorder_mock, bare_home, path
):
    home, captured = bare_home, datetime.fromisoformat(HOME["captured_at"])
    await home.add(PLUG, "1", "power", name="Fridge", unit="W")
    await home.add(FLAME, "off", "heat")
    await home.add(FREEZER, "-19", "temperature", unit="°C")
    rows = on_days(home, range(15), COMPRESSOR + reads(FREEZER, -20, -18) + opens(FLAME, at=["06:00"]))
    await record(home, [row for row in rows if row[0] < captured], captured)
    await import_statistics(home, FREEZER, "°C", lambda _: -20, range(20, 50))
    home.hass.states.async_remove(FREEZER)  # or the registry would give it another id
    await rebuild(home)
    shutil.copyfile(FOLDER / "permear.db", path)
    home.entry = MockConfigEntry(**{key: ENTRY[key] for key in ("domain", "entry_id", "version", "data", "options")})
    home.entry.add_to_hass(home.hass)
    assert await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.settle()
    await home.coordinator.feed.learning
    await home.wait_until("13:40")
    await home.set(PLUG, "1")
    await home.wait(minutes=80)

    outstanding = ("Smoke", "The washing machine has finished.", "Reminder: Leak!")
    assert [text for text in news(home) if not any(each in text for each in outstanding)] == []
    await assert_holds_the_export(home)
    assert await summary(home, "binary_sensor.back_door") == Holding("30 s")
    freezer = state_of(home).habits[FREEZER].levels
    assert (freezer.anchor, freezer.usual()) == (-20, (-20, -18))
    assert freezer.extremes.highs.days_seen >= 10
    assert FLAME in state_of(home).overall.doubted
    await home.wait(hours=2.5)
    assert news(home, "Fridge seems") == [Holding(STOPPED)]


def make_old(path):
    """Take from the database all that the first release did not store."""
    with closing(sqlite3.connect(path)) as database, database:
        for collection, key, data in database.execute("SELECT collection, key, data FROM records").fetchall():
            stored = json.loads(data)
            for name in ("knows_things", "statistics_read", "life", "warmth", "doubted", "use", "chills", "activity"):
                stored.pop(name, None)
            for name in ("extremes", "anchor", "seasons"):
                stored.get("levels", {}).pop(name, None)
            if key in (PLUG, METER):
                stored.pop("runs", None)
                stored.pop("value" if key == METER else "active", None)
            row = json.dumps(stored).encode(), collection, key
            database.execute("UPDATE records SET data = ? WHERE collection = ? AND key = ?", row)


@pytest.fixture
async def old(recorder_mock, bare_home, path):
    """A stopped install with 21 days of the old habits, at 10:00, and a recorder that has kept the last ten."""
    home = bare_home
    await add_bot(home.hass, home.telegram)
    await home.add(PLUG, "1", "power", name="Fridge", unit="W")
    await home.add(METER, "0", "water", unit="L")
    await home.add(FREEZER, "-19", "temperature", unit="°C")
    for entity_id, device_class in ((FLAME, "heat"), (LEAK, "moisture"), (MOTION, "motion")):
        await home.add(entity_id, "off", device_class)
    rows = on_days(home, range(22), ROUTINE + opens(FLAME, at=["06:00"]) + opens(LEAK, at=["06:30"], seconds=600))
    uses = sorted(on_days(home, range(22), opens(METER, times_a_day=3)))
    rows += [(at, METER, str(litres)) for litres, (at, _, _) in enumerate(uses, 1)]
    now = home.now.replace(hour=10, minute=0) + timedelta(days=21)
    await record(home, [row for row in rows if row[0] < now], now)
    await home.install()
    await home.stop()
    make_old(path)
    await home.hass.services.async_call("recorder", "purge", {"keep_days": 10}, blocking=True)
    await async_wait_purge_done(home.hass)
    return home


async def start_and_hold(home, monkeypatch):
    """Start, and return once the history is about to be read. That goes on when the returned event is set."""
    play, reached, may_go_on = history.play, asyncio.Event(), asyncio.Event()

    async def wait_and_play(*args):
        monkeypatch.setattr(history, "play", play)
        reached.set()
        await may_go_on.wait()
        await play(*args)

    monkeypatch.setattr(history, "play", wait_and_play)
    assert await home.hass.config_entries.async_setup(home.entry.entry_id)
    await reached.wait()
    return may_go_on


async def test_only_what_is_new_is_added(old, monkeypatch):
    may_go_on = await start_and_hold(old, monkeypatch)
    before = deepcopy(state_of(old))
    may_go_on.set()
    await old.settle()
    await old.restart()
    state = state_of(old)
    assert (state.memories, state.overall.days_lived) == (before.memories, before.overall.days_lived)
    assert state.habits[MOTION] == before.habits[MOTION]
    for entity_id in (PLUG, FREEZER):
        habits, was = state.habits[entity_id], before.habits[entity_id]
        assert (habits.days, habits.first_seen, habits.levels.lasting) == (21, was.first_seen, was.levels.lasting)
        assert habits.levels.extremes.highs.days_seen == 10
    for entity_id in (PLUG, METER):
        habits = state.habits[entity_id]
        assert (habits.use.rests.days_seen, habits.runs.rhythm.days_used) == (10, 10)
    assert state.habits[FREEZER].levels.anchor == pytest.approx(-18.5, abs=0.1)
    assert state.overall.life.nights >= 9
    assert list(state.overall.doubted) == [FLAME]  # an admin has said that the other is a real hazard
    await old.live(days=2, routine=ROUTINE)
    assert old.messages == []


async def test_a_fridge_that_stops_the_next_hour_is_told(old):
    await old.start()
    for state in ("90", "1"):
        await old.wait(minutes=20)
        await old.set(PLUG, state)
    await old.wait(minutes=145)
    assert old.messages == []
    await old.wait(minutes=10)
    assert old.messages == [Holding(STOPPED)]


async def test_it_goes_on_alerting_meanwhile_and_a_flame_is_asked_about_from_the_first(old, monkeypatch):
    may_go_on = await start_and_hold(old, monkeypatch)
    assert not old.hass.states.get("sensor.permear_health").attributes["learning"]
    for entity_id in (LEAK, FLAME):
        old.freezer.tick(50)
        old.hass.states.async_set(entity_id, "on", old.hass.states.get(entity_id).attributes)
    assert sum(message.is_hazard for message in state_of(old).messages.values()) == 2
    may_go_on.set()
    await old.wait(minutes=1)
    assert old.messages == [Holding("Is it a real hazard?"), Holding("Leak!")]  # the gravest first


async def test_it_is_done_again_if_cut_short_and_then_never_again(old, monkeypatch):
    graft, reached = upgrade.graft, asyncio.Event()

    def graft_one_and_stall(engine, learner, _, began):
        if not reached.is_set():
            graft(engine, learner, 1, began)
        reached.set()

    with patch.object(upgrade, "graft", graft_one_and_stall):
        assert await old.hass.config_entries.async_setup(old.entry.entry_id)
        await reached.wait()
        await old.stop()
    with patch.object(cycles, "learn", wraps=learning.learn) as learn:
        await old.start()
        await old.restart()
    assert learn.call_count == 1
    assert [state_of(old).habits[entity_id].use.rests.days_seen for entity_id in (PLUG, METER)] == [10, 10]
    assert old.messages == []


async def test_midnight_may_pass_before_the_habits_are_added(old):
    rows = on_days(old, [0], [row for row in ROUTINE if row[0] > 10 * 3600])
    await record(old, rows, old.now.replace(hour=23, minute=59, second=50))

    async def learn_until_midnight(*args):
        learner = await learning.learn(*args)
        old.freezer.tick(20)
        return learner

    with patch.object(cycles, "learn", learn_until_midnight):
        await old.start()
    await old.wait(minutes=15)
    state = state_of(old)
    assert len(state.habits[PLUG].use.rests.values) == len(state.overall.life.days.values) == 11
    assert state.habits[PLUG].use.rests.days_seen == 11


async def test_a_recorder_that_is_not_ready_is_read_at_the_next_start(old):
    with patch.object(cycles, "has_recorder", return_value=False):
        await old.start()
    await old.restart()
    assert state_of(old).habits[PLUG].use.rests.days_seen == 10


async def test_what_was_erased_stays_gone(old, path):
    with closing(sqlite3.connect(path)) as database, database:
        where = f"WHERE collection = 'habits' AND key = '{PLUG}'"
        [[data]] = database.execute(f"SELECT data FROM records {where}")
        erased = json.loads(data) | {"first_seen": (old.now - timedelta(days=3)).timestamp()}
        database.execute(f"UPDATE records SET data = ? {where}", [json.dumps(erased).encode()])
    await old.start()
    assert state_of(old).habits[PLUG].use.rests.days_seen == 0


async def test_the_event_loop_gets_a_turn_between_entities(old, monkeypatch):
    graft, turns, seen = upgrade.graft, [], []

    def graft_and_count(*args):
        seen.append(len(turns))
        graft(*args)
        old.hass.loop.call_soon(turns.append, None)

    monkeypatch.setattr(learning, "_ENTITIES_A_TURN", 2)
    monkeypatch.setattr(upgrade, "graft", graft_and_count)
    await old.start()
    assert seen[:3] == [0, 1, 2]


async def test_with_no_recorder_it_learns_as_it_goes(home, path):
    await home.add(PLUG, "1", "power", name="Fridge", unit="W")
    await home.live(days=5, routine=COMPRESSOR)
    await home.stop()
    make_old(path)
    await home.start()
    assert state_of(home).overall.knows_things
    await home.live(days=4, routine=COMPRESSOR)
    assert home.messages == []
    await home.wait(hours=4)
    assert home.messages == [Holding(STOPPED)]
