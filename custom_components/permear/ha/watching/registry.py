"""Where the registries place an entity."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er


def device_of(hass: HomeAssistant, entry: er.RegistryEntry | None) -> "dr.AnyDeviceEntry | None":
    """Return an entity's device."""
    return dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None


def area_of(hass: HomeAssistant, entry: er.RegistryEntry | None) -> ar.AreaEntry | None:
    """Return an entity's own area, or else its device's, or else that of the device that this is a part of."""
    device = device_of(hass, entry)
    # Older versions of Home Assistant have no child devices, and so no `async_get_effective_area_id`.
    parent = dr.async_get(hass).async_get(getattr(device, "parent_device_id", None) or "")
    area_id = next((holder.area_id for holder in (entry, device, parent) if holder and holder.area_id), "")
    return ar.async_get(hass).async_get_area(area_id)


def aliases_of(entry: er.RegistryEntry | None) -> tuple[str, ...]:
    """Return an entity's aliases. Newer versions keep a stand-in for its own name among them."""
    return tuple(sorted(alias for alias in (entry.aliases if entry else ()) if isinstance(alias, str)))
