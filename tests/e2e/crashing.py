"""Runs a lean Home Assistant over and over in one folder, and kills it. What it acknowledged goes into a journal.

Each run is a fork of this process, which has done the importing, so that a start takes a second and not ten.
"""

import asyncio
import json
import os
import random
import signal
import sys
import time
import traceback
from itertools import count
from pathlib import Path
from types import MappingProxyType

from rig.boot import refuse_other_hosts

# isort: split
from homeassistant import auth, bootstrap, loader
from homeassistant.config_entries import ConfigEntries, ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.setup import async_setup_component

import custom_components.permear  # noqa: F401
from rig.config_dir import HOST, prepare
from rig.launcher import free_port

KILLS = 50


async def boot(folder, port, notify):
    hass = HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    hass.set_state(CoreState.running)
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "http", {"http": {"server_host": [HOST], "server_port": port}})
    hass.services.async_register("notify", "mail", notify)
    entry = ConfigEntry(
        domain="permear", title="PERMEAR", version=1, minor_version=1, source="user", data={}, unique_id=None,
        options={"notify_targets": ["notify.mail"]}, discovery_keys=MappingProxyType({}), subentries_data=None,
    )  # fmt: skip
    (folder / "opening").touch()
    if hass.config_entries.async_entries("permear"):  # unless every run so far died before it was saved
        assert await async_setup_component(hass, "permear", {})
    else:
        await hass.config_entries.async_add(entry)
    return hass, hass.config_entries.async_loaded_entries("permear")[0].runtime_data


def is_behind(coordinator):
    messages = coordinator.engine.state.messages.values()
    is_stale = any(each.handle and each.revision != m.revision for m in messages for each in m.receipts.values())
    return coordinator.outbox.waiting or is_stale


async def live(folder, port, run):
    journal = os.open(folder / "journal", os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def note(kind, what):
        os.write(journal, json.dumps([kind, what]).encode() + b"\n")

    async def notify(call):
        if run % 2:
            raise HomeAssistantError("The mail server is down")
        note("sent", call.data["message"])

    async def call(action, **data):
        return await hass.services.async_call("permear", action, data, blocking=True, return_response=True)

    async def sleep():
        while True:
            note("sleep", "begins")
            await call("run_cycle", cycle="sleep")
            note("sleep", "ends")
            await asyncio.sleep(0.02)

    @callback
    def announced(event):
        for entity_id in event.data["new_state"].attributes.get("entities") or ():
            note("hazard", entity_id.partition(".")[2])

    hass, coordinator = await boot(folder, port, notify)
    async_track_state_change_event(hass, "event.permear_alert", announced)
    while is_behind(coordinator) and not run % 2:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await coordinator.driver.save()
    note("health", coordinator.data.health)
    if run == KILLS:
        note("export", await call("export"))
    sleeping = asyncio.create_task(sleep())
    for number in count():
        name = f"k{run}x{number}z"
        await call("remember", text=f"The {name} cable is in the attic")
        note("fact", name)
        (folder / "ready").touch()  # the first fact is slow, since the language is loaded for it
        for state in ("off", "on"):
            hass.states.async_set(f"light.{name}", state)
            if number < 4:
                hass.states.async_set(f"binary_sensor.{name}", state, {"device_class": "smoke"})
        if number < 15:
            await call("add_rule", kind="less", entity_id=f"light.{name}")
            note("rule", name)
        assert not sleeping.done()


def main(folder):
    sys.addaudithook(refuse_other_hosts)
    chance, port = random.Random(0), free_port()
    prepare(folder, port, sample_home=False)
    for run in range(KILLS + 1):
        for name in ("opening", "ready"):
            (folder / name).unlink(missing_ok=True)
        if (child := os.fork()) == 0:
            try:
                signal.alarm(120)
                asyncio.new_event_loop().run_until_complete(live(folder, port, run))
            finally:
                traceback.print_exc()
                os._exit(1)
        while not (folder / ("opening" if run % 10 == 1 else "ready")).exists():
            assert os.waitpid(child, os.WNOHANG) == (0, 0), "It stopped by itself"
            time.sleep(0.01)
        time.sleep(chance.uniform(0, 0.6))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, "It stopped by itself"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
