"""Keeping the database whole while Home Assistant copies it into a backup."""

import logging
import sqlite3
from datetime import datetime, timedelta

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant
from homeassistant.helpers.event import async_call_later
from homeassistant.util.hass_dict import HassKey

from .app.storage import database_path
from .const import DOMAIN
from .storage.files import hold, release

_LOGGER = logging.getLogger(__name__)

# A backup that dies never says that it has ended. Only the log grows meanwhile, so the slowest can be waited for.
_LONGEST_BACKUP = timedelta(hours=4)
_HELD: HassKey[tuple[sqlite3.Connection, CALLBACK_TYPE]] = HassKey(f"{DOMAIN}_backup")


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Hold the file still. An exception here would fail the user's whole backup."""
    await async_post_backup(hass)
    if not hass.config_entries.async_loaded_entries(DOMAIN):
        return
    try:
        reader = await hass.async_add_executor_job(hold, database_path(hass))
    except sqlite3.Error as error:
        _LOGGER.warning("Could not prepare the database for the backup: %s", error)
        return

    async def give_up(_: datetime) -> None:
        await async_post_backup(hass)

    hass.data[_HELD] = reader, async_call_later(hass, _LONGEST_BACKUP, HassJob(give_up, cancel_on_shutdown=True))


async def async_post_backup(hass: HomeAssistant) -> None:
    """Let it go."""
    if held := hass.data.pop(_HELD, None):
        reader, cancel_timer = held
        cancel_timer()
        try:
            await hass.async_add_executor_job(release, reader)
        except sqlite3.Error as error:
            _LOGGER.warning("Could not checkpoint the database after the backup: %s", error)
