"""An alarm is told, repeated and answered whatever state the database is in."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from custom_components.permear.app.storage import UNSAVED
from tests.home import Holding
from tests.scenarios.faults.conftest import breaks_the_database, run_sql

from .conftest import LEAK, problems

pytestmark = breaks_the_database


async def start_with(home, path, trouble):
    """Start as after a kill: with nothing left in memory, and the database as it was before the alarm."""
    await home.stop()
    home.hass.data.pop(UNSAVED, None)
    if (before := path.with_name("before")).exists():
        shutil.copyfile(before, path)
    else:
        shutil.copyfile(path, before)
    if trouble == "newer":
        run_sql(path, "PRAGMA user_version = 99")
    elif trouble == "corrupt":
        path.write_bytes(b"junk" * 999)
    elif trouble == "read-only":  # file modes do not bind root, but SQLite will not write a format that is too new
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA journal_mode = DELETE")
        with path.open("r+b") as file:
            file.seek(18)
            file.write(b"\x03")
    await home.start()
    if trouble == "full":
        await home.coordinator.storage.database.fetch("PRAGMA max_page_count = 1")
        for number in range(60):
            await home.add(f"light.lamp_{number}", "on")


@pytest.mark.parametrize("trouble", ["newer", "corrupt", "read-only", "full"])
@pytest.mark.parametrize("alarm", ["leak", "call"])
async def test_it_is_seen_through(home, ana, ben, tmp_path, trouble, alarm):
    path, button = tmp_path / "permear.db", "sensor.sos_button_action"
    await home.add(button, "none")
    await start_with(home, path, trouble)
    await home.wait(minutes=1)
    await (home.set(LEAK, "on") if alarm == "leak" else home.set(button, "emergency"))
    await home.wait(minutes=4)
    assert home.health in ("storage_failing", "storage_rebuilt")
    await start_with(home, path, trouble)
    await home.wait(minutes=7)
    assert [(push.text.startswith("Reminder"), push.critical) for push in ben.phone.sounded] == [
        (False, True), (True, True), (True, True)
    ]  # fmt: skip

    await ana.phone.press("I'm on it")
    await start_with(home, path, trouble)
    await home.wait(minutes=45)
    assert (len(ben.sounded), ben.phone.texts) == (3, [Holding("Ana is on it.")])
    assert await problems(home, "state") == [("taken",)]


async def test_a_call_that_was_taken_is_not_brought_back_by_a_database_that_stopped_before_that(home, ben, tmp_path):
    path, button = tmp_path / "permear.db", "sensor.sos_button_action"
    await home.add(button, "none")
    await home.wait(minutes=1)
    await home.set(button, "emergency")
    await start_with(home, path, None)
    await ben.phone.press("I'm on it")
    await home.wait(hours=3)
    await start_with(home, path, None)
    await home.wait(hours=1)
    assert len(ben.sounded) == 1
