"""PERMEAR learns what is normal in a home and tells residents the few things that matter."""

from pathlib import Path

from homeassistant.components.websocket_api import async_register_command
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, EVENT_HOMEASSISTANT_STOP, Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from . import earlier, first_start
from .api.actions.action import ACTIONS
from .api.panel.command import COMMANDS
from .app.semantic_recall import delete_downloads
from .app.storage import Storage
from .backup import async_post_backup
from .const import DOMAIN, ENTRY_VERSION
from .coordinator import Coordinator, PermearConfigEntry
from .core.engine.welcome import Inheritance
from .earlier.registries import take_over_entities
from .earlier.settings import options_from
from .ha.blueprints import install_blueprints
from .ha.repairs import Repair, set_repair
from .ha.sidebar import remove_panel, show_panel
from .ha.watching.renames import current_options, store_options
from .language.folders import TAGS
from .language.writing.words import Words
from .options import CONF_BRIEFING, read_semantic

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CONVERSATION,
    Platform.EVENT,
    Platform.SENSOR,
    Platform.SWITCH,
]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the actions and the panel's commands. They stay while the entry is unloaded, and then say so."""
    for register in ACTIONS:
        register(hass)
    for handler in COMMANDS.values():
        async_register_command(hass, handler)
    return True


async def async_migrate_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> bool:
    """Take over the earlier PERMEAR's entry. Its files are read once there is a database to put them in."""
    if entry.version > ENTRY_VERSION:
        return False
    data, chosen = dict(entry.data), dict(entry.options)
    if entry.version == earlier.ENTRY_VERSION:
        taken, lost = options_from(hass, data, chosen)
        gone = take_over_entities(hass, entry)
        inheritance = Inheritance(len(taken), lost, gone, has_no_briefing=not taken.get(CONF_BRIEFING, True))
        data, chosen = first_start.data_of_a_new_entry(inheritance), taken
    hass.config_entries.async_update_entry(entry, data=data, options=chosen, version=ENTRY_VERSION)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> bool:
    """Open the database and begin to watch."""
    store_options(hass, entry, current_options(hass, entry))
    zone, language = dt_util.get_default_time_zone(), hass.config.language
    catalogues = {name: await hass.async_add_executor_job(Words.load, name, zone) for name in TAGS}
    has_entities = bool(er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id))
    storage = await Storage.open(hass, has_run_before=has_entities and not first_start.is_new(entry))
    entry.async_on_unload(storage.database.close)
    coordinator = entry.runtime_data = Coordinator(hass, entry, storage, catalogues)

    async def on_stop(_: Event) -> None:
        await coordinator.stop()
        await async_post_backup(hass)
        await storage.database.close()

    @callback
    def on_core_config(_: Event) -> None:
        if (dt_util.get_default_time_zone(), hass.config.language) != (zone, language):
            hass.config_entries.async_schedule_reload(entry.entry_id)

    entry.async_on_unload(hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, on_stop))
    entry.async_on_unload(hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, on_core_config))
    entry.async_on_unload(entry.add_update_listener(_async_reload))
    # The entities come first, so that a hazard which is already active has an event entity to fire.
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    with coordinator.engine.faults.contained("panel"):
        await show_panel(hass)
    try:
        await coordinator.start()
    except BaseException:
        await async_unload_entry(hass, entry)  # or the entities would stay, read "ok", and fail every reload
        raise
    entry.async_on_unload(async_at_started(hass, install_blueprints))
    return True


async def async_unload_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> bool:
    """Stop watching."""
    # The event entities go last, so that they fire for whatever is told on the way out.
    if not await hass.config_entries.async_unload_platforms(entry, set(PLATFORMS) - {Platform.EVENT}):
        return False
    await entry.runtime_data.stop()
    if entry.disabled_by:
        remove_panel(hass)
    return await hass.config_entries.async_unload_platforms(entry, [Platform.EVENT])


async def async_remove_entry(hass: HomeAssistant, entry: PermearConfigEntry) -> None:
    """Keep the database: deleting the entry is what people try first when something is off."""
    await async_post_backup(hass)
    await hass.async_add_executor_job(delete_downloads, Path(hass.config.config_dir), read_semantic(entry.options))
    remove_panel(hass)
    for repair in Repair:
        set_repair(hass, repair, False)


async def _async_reload(hass: HomeAssistant, entry: PermearConfigEntry) -> None:
    if entry.options != entry.runtime_data.options:
        hass.config_entries.async_schedule_reload(entry.entry_id)
