import shutil

from custom_components.permear.backup import async_post_backup, async_pre_backup
from tests.home import Holding

from .conftest import SMOKE, query, recalled


async def test_the_file_holds_still_while_hazards_are_told_and_facts_are_kept(home, path):
    await home.call("remember", text="The spare key is under the blue pot")
    await async_pre_backup(home.hass)
    before = path.read_bytes()
    await home.add(SMOKE, "on", "smoke")
    await home.call("remember", text="The cat is called Biscuit")
    await home.restart()  # closing is a checkpoint too
    assert (home.messages, await recalled(home, "cat")) == ([Holding("Smoke!")], ["The cat is called Biscuit"])
    assert path.read_bytes() == before

    copy, log = path.with_name("copy.db"), path.with_name("permear.db-wal").read_bytes()
    for cut in (0, len(log) // 2, len(log)):
        shutil.copy(path, copy)
        path.with_name("copy.db-wal").write_bytes(log[:cut])
        assert query(copy, "PRAGMA integrity_check") == [("ok",)]
        assert ("The spare key is under the blue pot",) in query(copy, "SELECT text FROM facts")
    await async_post_backup(home.hass)
    assert path.read_bytes() != before


async def test_a_backup_that_never_ends_is_not_waited_for(home, path):
    await async_pre_backup(home.hass)
    await home.call("remember", text="The cat is called Biscuit")
    assert b"Biscuit" not in path.read_bytes()
    await home.wait(hours=5)
    assert b"Biscuit" in path.read_bytes()


async def test_a_database_that_is_out_of_reach_does_not_fail_the_backup(home, path, caplog):
    path.rename(path.with_name("moved"))
    await async_pre_backup(home.hass)
    await async_post_backup(home.hass)
    assert "Could not prepare the database for the backup" in caplog.text
    assert not path.exists()
