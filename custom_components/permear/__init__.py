"""PERMEAR learns what is normal in a home and tells residents the few things that matter."""

import sqlite3
import time
from pathlib import Path

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, EVENT_HOMEASSISTANT_STOP, Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryError, ConfigEntryNotReady
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .coordinator import Coordinator, PermearConfigEntry
from .delivery.words import Words
from .engine.engine import Engine
from .health import Repair, set_repair
from .memory.database import Database, NewerDatabaseError
from .memory.store import Store
from .options import read_settings
from .services import async_setup_services

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [Platform.EVENT, Platform.SENSOR, Platform.SWITCH]
DATABASE_FILE = "permear.db"


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the actions."""
    async_setup_services(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> bool:
    """Open the database and begin to watch."""
    zone, language = dt_util.get_default_time_zone(), hass.config.language
    words = await hass.async_add_executor_job(Words.load, language, zone)
    try:
        database = await Database.open(hass.config.path(DATABASE_FILE))
    except NewerDatabaseError as error:
        raise ConfigEntryError(translation_domain=DOMAIN, translation_key="newer_database") from error
    except sqlite3.Error as error:
        raise ConfigEntryNotReady(
            translation_domain=DOMAIN,
            translation_key="storage_failing",
            translation_placeholders={"reason": str(error)},
        ) from error
    entry.async_on_unload(database.close)
    store = Store(database)
    engine = Engine(read_settings(entry.options, zone), await store.load(), time.time())
    coordinator = entry.runtime_data = Coordinator(hass, entry, store, engine, words)

    async def on_stop(_: Event) -> None:
        await coordinator.stop()
        await database.close()

    @callback
    def on_core_config(_: Event) -> None:
        if (dt_util.get_default_time_zone(), hass.config.language) != (zone, language):
            hass.config_entries.async_schedule_reload(entry.entry_id)

    entry.async_on_unload(hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, on_stop))
    entry.async_on_unload(hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, on_core_config))
    entry.async_on_unload(entry.add_update_listener(_async_reload))
    # The entities come first, so that a hazard which is already active has an event entity to fire.
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    await coordinator.start()
    return True


async def async_unload_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> bool:
    """Stop watching."""
    if unloaded := await hass.config_entries.async_unload_platforms(entry, PLATFORMS):
        await entry.runtime_data.stop()
    return unloaded


async def async_remove_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> None:
    """Erase all that was learned."""

    def erase() -> None:
        for path in Path(hass.config.config_dir).glob(f"{DATABASE_FILE}*"):
            path.unlink()

    await hass.async_add_executor_job(erase)
    for repair in Repair:
        set_repair(hass, repair, False)


async def _async_reload(hass: HomeAssistant, entry: PermearConfigEntry) -> None:
    hass.config_entries.async_schedule_reload(entry.entry_id)
