"""The sample home as devices in Home Assistant, living on from where its generated history ends."""

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryError
from homeassistant.helpers.storage import Store

from rig.sample_entities import ENTITIES

from .home import DOMAIN, Home, HomeEntry, Saved

PLATFORMS = sorted({entity.domain for entity in ENTITIES} - {"person"} | {"device_tracker"})


async def async_setup_entry(hass: HomeAssistant, entry: HomeEntry) -> bool:
    """Bring the entities back with their last states, and start the clock."""
    store = Store[Saved](hass, 1, DOMAIN)
    if (saved := await store.async_load()) is None:
        raise ConfigEntryError("This directory was launched without the sample home")
    entry.runtime_data = home = Home(hass, store, saved)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    entry.async_create_background_task(hass, home.live(), "sample home's daily life")
    entry.async_create_background_task(hass, home.develop_incidents(), "sample home's incidents")
    return True


async def async_unload_entry(hass: HomeAssistant, entry: HomeEntry) -> bool:
    """Remove the entities."""
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)
