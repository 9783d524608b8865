import asyncio
import gc
import sqlite3
import threading
import weakref
from contextlib import closing

from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE, EVENT_HOMEASSISTANT_STOP

from .home import Holding

SMOKE = "binary_sensor.smoke"
POOLS = ("SyncWorker", "ImportExecutor", "asyncio")  # threads that Home Assistant starts on demand, and keeps


async def test_nothing_is_told_while_unloaded_and_a_hazard_is_on_loading(home):
    await home.add(SMOKE, "off", "smoke")
    await home.stop()
    await home.set(SMOKE, "on")
    await home.wait(minutes=10)
    assert (home.health, home.messages) == ("unavailable", [])
    await home.start()
    assert (home.health, home.messages) == ("ok", [Holding("Smoke!")])


async def test_twenty_reloads_leak_nothing_and_repeat_nothing(home):
    def in_use():
        listeners = home.hass.bus.async_listeners()
        listeners.pop(EVENT_HOMEASSISTANT_FINAL_WRITE, None)  # comes and goes with each store's pending write
        threads = [thread for thread in threading.enumerate() if not thread.name.startswith(POOLS)]
        tasks = [task for task in asyncio.all_tasks() if "permear" in repr(task)]
        return listeners, len(threads), len(tasks)

    await home.add(SMOKE, "on", "smoke")
    await home.restart()
    before, engines = in_use(), []
    for _ in range(20):
        engines.append(weakref.ref(home.coordinator.engine))
        assert await home.hass.config_entries.async_reload(home.entry.entry_id)
        await home.settle()
    await home.wait(minutes=5)
    gc.collect()
    assert in_use() == before
    assert [engine() for engine in engines] == [None] * 20

    await home.press("Why?")
    assert home.told == [Holding("Smoke!"), Holding("It shows a hazard")]


async def test_all_is_written_when_home_assistant_stops(home, tmp_path):
    await home.add("light.lamp", "off")
    await home.set("light.lamp", "on")
    home.hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await home.settle()
    assert not (tmp_path / "permear.db-wal").exists()
    with closing(sqlite3.connect(tmp_path / "permear.db")) as database:
        assert database.execute("SELECT entity_id, state FROM events").fetchall() == [("light.lamp", "on")]


async def test_a_new_time_zone_is_followed(home):
    await home.hass.config.async_update(time_zone="Asia/Kolkata")
    await home.settle()
    await home.add(SMOKE, "on", "smoke")
    assert home.messages == ["Smoke! Smoke went off at 04:40."]


async def test_removal_clears_the_repairs(bare_home):
    await bare_home.install()
    assert bare_home.repairs
    await bare_home.hass.config_entries.async_remove(bare_home.entry.entry_id)
    assert bare_home.repairs == {}
