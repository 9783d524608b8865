"""Where the registries place an entity."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er


def device_of(hass: HomeAssistant, entry: er.RegistryEntry | None) -> dr.DeviceEntry | None:
    """Return an entity's device."""
    return dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None


def area_of(hass: HomeAssistant, entry: er.RegistryEntry | None) -> ar.AreaEntry | None:
    """Return an entity's own area, or else its device's."""
    holder = entry if entry and entry.area_id else device_of(hass, entry)
    return ar.async_get(hass).async_get_area(holder.area_id) if holder and holder.area_id else None
