import sqlite3
from contextlib import closing

import pytest
from homeassistant.exceptions import HomeAssistantError

from custom_components.permear.storage import files
from tests.home import Holding

from .conftest import SMOKE, breaks_the_database, errors, query, recalled, rules_of, run_sql

pytestmark = breaks_the_database

FACT = "The spare key is under the blue pot"
RULE = {"kind": "less", "entity_id": "light.lamp"}


@pytest.fixture
async def home(hass, home, monkeypatch):
    monkeypatch.setattr(files, "LOCK_WAIT", 0.01)
    await home.add(SMOKE, "off", "smoke")
    await home.add("light.lamp", "off")
    await home.call("remember", text=FACT)
    await home.call("add_rule", **RULE)
    await home.restart()
    return home


def spoil(path, table):
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


async def assert_all_is_known(home):
    assert (await recalled(home, "spare key"), await rules_of(home)) == ([FACT], [RULE])


async def test_on_a_full_disk_a_hazard_is_told_and_all_is_written_once_there_is_room(home, path, caplog):
    database = home.coordinator.storage.database
    await database.fetch("PRAGMA max_page_count = 1")
    for number in range(60):
        await home.add(f"light.lamp_{number}", "on")
    await home.set(SMOKE, "on")
    await home.wait(minutes=30)
    assert (home.messages, home.health) == ([Holding("Smoke!"), *[Holding("Reminder: Smoke!")] * 2], "storage_failing")
    assert "full" in home.repairs["storage_failing"].translation_placeholders["reason"]
    assert len(errors(caplog)) == 1

    await database.fetch("PRAGMA max_page_count = 100000")
    await home.wait(minutes=4)
    assert (home.health, home.repairs) == ("ok", {})
    assert query(path, "SELECT count(*) FROM records WHERE collection = 'messages'") == [(1,)]


async def test_while_locked_a_fact_is_refused_and_a_reload_does_not_repeat_a_hazard(home, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(HomeAssistantError):
            await home.call("remember", text="The cat is called Biscuit")
        assert home.health == "storage_failing"
        await home.set(SMOKE, "on")
        await home.restart()
    await home.wait(minutes=4)
    await home.restart()
    assert (home.told, home.health) == ([Holding("Smoke!")], "ok")


@pytest.mark.parametrize("telegram_is_down", [False, True])
async def test_locked_at_start_it_tells_hazards_and_recovers_by_itself(home, path, telegram_is_down):
    await home.stop()
    with closing(sqlite3.connect(path)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        await home.start()
        assert (home.health, set(home.repairs)) == ("storage_failing", {"storage_failing"})
        for action, data in (("remember", {"text": "The cat is called Biscuit"}), ("export", {})):
            with pytest.raises(HomeAssistantError):
                await home.call(action, **data)
        if telegram_is_down:
            home.telegram.fail()
        await home.set(SMOKE, "on")
        await home.wait(minutes=4)
        assert len(home.told) == (not telegram_is_down)
    await home.wait(minutes=4)
    home.telegram.recover()
    await home.wait(minutes=1)
    assert (home.told, home.health, home.repairs) == ([Holding("Smoke!")], "ok", {})
    await assert_all_is_known(home)
    await home.press("Why?")
    assert home.messages[-1] == Holding("It shows a hazard")


async def test_a_file_that_is_no_database_is_set_aside_each_time_and_never_deleted(home, path):
    for junk in (b"first" * 999, b"second" * 999):
        await home.stop()
        path.write_bytes(junk)
        await home.start()
    await home.set(SMOKE, "on")
    assert (home.messages, home.health) == ([Holding("Smoke!")], "storage_rebuilt")
    names = home.repairs["database_set_aside"].translation_placeholders["files"].split(", ")
    assert [path.with_name(name).read_bytes() for name in names] == [b"first" * 999, b"second" * 999]

    await home.call("remember", text=FACT)
    for name in names:
        path.with_name(name).unlink()
    await home.restart()
    assert (home.health, home.repairs, await recalled(home, "key")) == ("ok", {}, [FACT])


@pytest.mark.parametrize("table", ["events", "fact_index_data", "fact_index_content"])
async def test_a_bad_page_costs_only_what_was_on_it(home, path, table):
    await home.stop()
    spoil(path, table)
    damaged = path.read_bytes()
    await home.start()
    assert path.with_name("permear.db.corrupt-1").read_bytes() == damaged
    await home.call("recall", query="anything")
    await assert_all_is_known(home)


@pytest.mark.parametrize("data", ["'{'", "'{}'", "'[]'", """'{"day": 1, "first_seen": 1, "runs": {"counts": 5}}'"""])
async def test_a_record_that_cannot_be_decoded_costs_only_itself(home, path, data):
    await home.stop()
    run_sql(path, f"UPDATE records SET data = {data} WHERE collection = 'habits' AND key = '{SMOKE}'")
    await home.start()
    await home.set(SMOKE, "on")
    assert (home.messages, set(home.repairs)) == ([Holding("Smoke!")], {"database_set_aside"})
    await assert_all_is_known(home)


async def test_damage_while_running_loses_nothing_that_was_in_memory(home, path):
    database = home.coordinator.storage.database
    await database.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
    spoil(path, "records")
    await database.fetch("PRAGMA shrink_memory")
    await home.set(SMOKE, "on")
    await home.wait(minutes=1)
    assert (home.health, set(home.repairs)) == ("storage_rebuilt", {"database_set_aside"})
    await home.restart()
    assert home.messages == [Holding("Smoke!")]
    await assert_all_is_known(home)


async def test_an_upgrade_that_fails_half_way_changes_nothing_and_hazards_are_told(home, path, later_release):
    await home.stop()
    before = path.read_bytes()
    later_release("CREATE TABLE extra (a)", "DELETE FROM facts; CREATE UNIQUE INDEX clash ON records (collection)")
    await home.start()
    await home.set(SMOKE, "on")
    assert (home.messages, home.health) == ([Holding("Smoke!")], "storage_failing")
    assert path.read_bytes() == before


async def test_a_newer_database_with_writes_still_in_its_log_is_left_untouched_and_hazards_are_told(home, path):
    await home.stop()
    with closing(sqlite3.connect(path)) as newer:
        newer.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
        newer.execute("PRAGMA user_version = 99")
    both = (path, path.with_name("permear.db-wal"))
    before = [file.read_bytes() for file in both]
    await home.start()
    await home.set(SMOKE, "on")
    await home.wait(minutes=10)
    assert (home.messages, home.health) == ([Holding("Smoke!")] * 3, "storage_failing")
    assert set(home.repairs) == {"newer_database"}
    assert [file.read_bytes() for file in both] == before


async def test_health_is_ok_after_the_next_good_write(home, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(HomeAssistantError):
            await home.call("remember", text="The bins go out on Tuesday")
    await home.call("remember", text="The bins go out on Tuesday")
    assert (home.health, home.repairs) == ("ok", {})
