import threading
import time

import aiosqlite.core

from custom_components.permear.storage.database import Database


async def test_a_closed_database_leaves_no_thread_behind(monkeypatch):
    before = set(threading.enumerate())
    database = await Database.open(None)
    [thread] = set(threading.enumerate()) - before
    # The thread logs after it has answered, so a slow log stands for a busy machine.
    monkeypatch.setattr(aiosqlite.core.LOG, "debug", lambda *_: time.sleep(0.05))

    await database.close()

    assert not thread.is_alive()
