import sqlite3
import threading
import time

import aiosqlite.core
import pytest

from custom_components.permear.storage.database import Database


async def test_a_closed_database_leaves_no_thread_behind(monkeypatch):
    before = set(threading.enumerate())
    database = await Database.open(None)
    [thread] = set(threading.enumerate()) - before
    # The thread logs after it has answered, so a slow log stands for a busy machine.
    monkeypatch.setattr(aiosqlite.core.LOG, "debug", lambda *_: time.sleep(0.05))

    await database.close()

    assert not thread.is_alive()


async def test_nor_does_one_that_cannot_be_opened(monkeypatch, tmp_path):
    (path := tmp_path / "permear.db").write_bytes(b"no database" * 100)
    before = set(threading.enumerate())
    monkeypatch.setattr(aiosqlite.core.LOG, "debug", lambda *_: time.sleep(0.05))

    with pytest.raises(sqlite3.DatabaseError):
        await Database.open(path)

    assert "permear_database" not in {thread.name for thread in set(threading.enumerate()) - before}
