"""Backups, the disk and updates, with Home Assistant's own backup and update components."""

import asyncio
from datetime import time, timedelta
from importlib import import_module
from importlib.util import find_spec
from unittest.mock import Mock

import pytest
from homeassistant.components.backup.config import Day, ScheduleRecurrence
from homeassistant.components.backup.manager import BackupReaderWriterError, CoreBackupReaderWriter
from homeassistant.components.update import UpdateEntity
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import setup_test_component_platform

from tests.home import Holding
from tests.test_config_flow import open_page, save_page

pytestmark = pytest.mark.allow_errors("^homeassistant.components.backup")

GB = 10**9


async def mornings(home, days):
    """Live through so many briefings, and return the new lines of each by its number, from 1."""
    told = {}
    for day in range(1, days + 1):
        before = len(home.messages)
        for clock in ("05:00", "07:30", "08:00"):
            moment = home.now.replace(hour=int(clock[:2]), minute=int(clock[3:]), second=1, microsecond=0)
            await home.tick(moment if moment > home.now else moment + timedelta(days=1))
        if new := home.messages[before:]:
            told[day] = "\n".join(new).removeprefix("Morning briefing\n• ")
    return told


class BackupSystem:
    """Home Assistant's backups, made for real unless `fails` is set."""

    def __init__(self, hass):
        self.manager = hass.data["backup"]
        self.fails = False

    def schedule(self, recurrence="daily", **more):
        self.manager.config.update(
            create_backup={"agent_ids": ["backup.local"]},
            schedule={"recurrence": ScheduleRecurrence(recurrence), "time": time(5), **more},
        )


@pytest.fixture
async def backups(home, monkeypatch):
    if find_spec("homeassistant.helpers.backup"):  # older versions do this at boot
        import_module("homeassistant.helpers.backup").async_initialize_backup(home.hass)
    assert await async_setup_component(home.hass, "backup", {})
    await home.settle()
    system, create = BackupSystem(home.hass), CoreBackupReaderWriter.async_create_backup

    async def create_or_fail(self, **details):
        if system.fails:
            raise BackupReaderWriterError("No space left")
        return await create(self, **details)

    monkeypatch.setattr(CoreBackupReaderWriter, "async_create_backup", create_or_fail)
    yield system
    system.schedule("never")


async def test_backups_that_work_or_have_no_schedule_are_silent(home, backups):
    assert await mornings(home, 5) == {}
    backups.schedule()
    assert await mornings(home, 5) == {}
    assert backups.manager.config.data.last_completed_automatic_backup.date() == home.now.date()


async def test_a_failing_backup_is_told_weekly_and_the_briefing_is_edited_when_it_works(home, backups):
    backups.schedule()
    await mornings(home, 1)
    backups.fails = True
    assert await mornings(home, 3) == {1: "The automatic backup failed at 05:00."}
    await home.restart()
    assert await mornings(home, 20) == dict.fromkeys((5, 12, 19), "No automatic backup has succeeded since 2 February.")
    backups.fails = False
    assert await mornings(home, 1) == {}
    assert home.messages[-1] == Holding("Automatic backups were overdue. That is resolved.")


async def test_a_backup_that_fails_every_other_night_is_told_weekly(home, backups):
    backups.schedule()
    told = []
    for day in range(1, 11):
        backups.fails = day % 2 == 1
        told += [day] * len(await mornings(home, 1))
    assert told == [1, 9]


@pytest.mark.parametrize(("schedule", "day"), [({}, 5), ({"recurrence": "custom_days", "days": [Day.SUNDAY]}, 17)])
async def test_backups_that_never_run_are_overdue_by_their_schedule(home, backups, schedule, day):
    backups.schedule(**schedule)
    backups.manager.remove_next_backup_event()
    assert await mornings(home, day) == {day: Holding("No automatic backup has succeeded since ")}


async def test_a_backup_that_is_still_running_has_not_failed(home, backups, monkeypatch):
    may_go_on, create = asyncio.Event(), CoreBackupReaderWriter.async_create_backup

    async def create_slowly(self, **details):
        await may_go_on.wait()
        return await create(self, **details)

    monkeypatch.setattr(CoreBackupReaderWriter, "async_create_backup", create_slowly)
    backups.schedule("custom_days", days=[Day.SUNDAY])
    running = asyncio.create_task(backups.manager.async_create_automatic_backup())
    assert await mornings(home, 1) == {}
    assert backups.manager.state == "create_backup"
    may_go_on.set()
    await running


@pytest.mark.allow_errors("A part has failed")
async def test_backups_that_cannot_be_read_do_not_hide_the_disk(home, disk):
    home.hass.data["backup"], disk.free = object(), GB
    assert await mornings(home, 1) == {1: Holding("nearly full")}


async def test_a_full_disk_is_told_weekly_until_it_has_real_room(home, disk):
    disk.free = 1.23 * GB
    assert await mornings(home, 8) == dict.fromkeys((1, 8), "Home Assistant's disk is nearly full: 1.2 GB is left.")
    disk.free = 5.5 * GB
    await mornings(home, 1)
    assert home.messages[-1] == Holding("is nearly full")
    disk.free = 20 * GB
    assert await mornings(home, 1) == {}
    assert home.messages[-1] == Holding("It has room again.")


async def disk_goes(home, disk, gigabytes):
    told = {}
    for day, free in enumerate(gigabytes, 1):
        disk.free = free * GB
        if lines := await mornings(home, 1):
            told[day] = lines[1]
        await home.restart()
    return told


async def test_a_disk_that_will_be_full_within_two_weeks_is_told(home, disk):
    assert await disk_goes(home, disk, range(42, 22, -2)) == {
        8: "Home Assistant's disk is filling. At this rate it will be full in about 14 days."
    }


@pytest.mark.parametrize(
    ("total", "free"),
    [
        pytest.param(64, [40, 40, 40, 40, 10, 10, 10], id="one large file"),
        pytest.param(64, [20, 17, 14] * 4, id="purged"),
        pytest.param(4000, [100], id="large"),
        pytest.param(16, [4], id="small"),
        pytest.param(0, [0], id="no size"),
    ],
)
async def test_an_ordinary_disk_is_silent(home, disk, total, free):
    disk.total = total * GB
    assert await disk_goes(home, disk, free) == {}


async def test_a_disk_that_cannot_be_measured_stays_as_it_was(home, disk, monkeypatch):
    disk.free = GB
    [told] = (await mornings(home, 1)).values()
    monkeypatch.setattr("custom_components.permear.ha.upkeep.disk_usage", Mock(side_effect=OSError))
    assert await mornings(home, 1) == {}
    assert home.messages == [Holding(told)]


async def test_a_check_that_fell_in_downtime_is_made_up_for(home, disk):
    disk.free = GB
    await home.stop()
    await home.tick(home.now.replace(hour=9))
    await home.start()
    await home.wait(minutes=6)
    assert home.messages == [Holding("nearly full")]


async def test_a_check_that_falls_in_a_start_waits_for_its_end(home, disk):
    await home.stop()
    home.hass.set_state(CoreState.starting)
    await home.start()
    await home.tick(home.now.replace(hour=7, minute=31))
    disk.free = GB
    home.hass.set_state(CoreState.running)
    home.hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await home.settle()
    await home.wait_until("08:00")
    assert home.messages == [Holding("nearly full")]


class Firmware(UpdateEntity):
    _attr_should_poll = False
    _attr_installed_version = _attr_latest_version = "1"

    def __init__(self, name):
        self._attr_name = name

    def change(self, **attributes):
        for name, value in attributes.items():
            setattr(self, f"_attr_{name}", value)
        self.async_write_ha_state()


@pytest.fixture
async def devices(home):
    devices = [Firmware(name) for name in ("Bulb", "Core", "Plug", "Router", "Valve")]
    setup_test_component_platform(home.hass, "update", devices)
    assert await async_setup_component(home.hass, "update", {"update": {"platform": "test"}})
    await home.settle()
    return devices


async def test_an_update_is_told_after_three_weeks_and_further_ones_only_after_two_months(home, devices):
    bulb, *others = devices
    bulb.change(latest_version="2")
    assert await mornings(home, 10) == {}
    await home.restart()
    bulb.change(latest_version="3", available=False)
    await mornings(home, 1)
    bulb.change(available=True)
    for device in others:
        device.change(latest_version="2")
    assert await mornings(home, 71) == {
        11: "An update has been waiting for weeks: Bulb.",
        71: "5 updates have been waiting for weeks, among them Bulb, Core, Plug.",
    }


async def test_updates_that_are_skipped_kept_up_with_or_unavailable_are_left_out(home, devices):
    bulb, core, plug, router, valve = devices
    for device in devices:
        device.change(latest_version="2")
    await mornings(home, 10)
    await home.hass.services.async_call("update", "skip", {"entity_id": bulb.entity_id}, blocking=True)
    core.change(installed_version="2", latest_version="3")
    plug.change(available=False)
    assert await mornings(home, 12) == {12: "Updates have been waiting for weeks: Router, Valve."}
    for device in (plug, router, valve):
        device.change(installed_version="2", available=True)
    assert await mornings(home, 1) == {}
    assert home.messages == [Holding("Updates were waiting: Router, Valve. They no longer are.")]


@pytest.mark.parametrize(("language", "words"), [("de", "Frei sind noch 1,5 GB"), ("pt-BR", "só há 1,5 GB")])
async def test_it_is_told_in_the_home_s_language(home, disk, language, words):
    await home.hass.config.async_update(language=language)
    await home.settle()
    disk.free = 1.5 * GB
    assert await mornings(home, 1) == {1: Holding(words)}


async def test_all_is_on_until_it_is_switched_off_which_does_not_claim_that_it_is_mended(home, backups, disk, devices):
    assert (await open_page(home, "upkeep"))["data_schema"]({}) == {"upkeep": ["backups", "disk", "updates", "errors"]}
    backups.schedule()
    backups.fails, disk.free = True, GB
    devices[0].change(latest_version="2")
    assert await mornings(home, 1) == {
        1: "The automatic backup failed at 05:00.\n• Home Assistant's disk is nearly full: 1 GB is left."
    }
    told = home.messages
    await save_page(home, "upkeep", upkeep=[])
    await mornings(home, 23)
    assert home.messages == told
    await save_page(home, "upkeep", upkeep=["disk"])
    assert await mornings(home, 1) == {1: "Home Assistant's disk is nearly full: 1 GB is left."}
