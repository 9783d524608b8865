"""The rows that the earlier PERMEAR left in the entity and device registries."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN

_HEALTH = "health"


@callback
def take_over_entities(hass: HomeAssistant, entry: ConfigEntry) -> list[str]:
    """Make its health sensor ours, under the id that it has. Remove the others, and return their ids."""
    entities, devices = er.async_get(hass), dr.async_get(hass)
    rows = [row for row in entities.entities.values() if row.platform == DOMAIN]
    # The one with the usual id comes first. Failing that, the user has renamed it.
    rows.sort(key=lambda row: (row.entity_id != f"{Platform.SENSOR}.{DOMAIN}_{_HEALTH}", row.entity_id))
    health = next((row for row in rows if _is_health(row)), None)
    others = [row.entity_id for row in rows if row is not health]
    for entity_id in others:
        entities.async_remove(entity_id)
    if health:
        unique_id = f"{entry.entry_id}_{_HEALTH}"
        entities.async_update_entity(
            health.entity_id, new_unique_id=unique_id, config_entry_id=entry.entry_id, device_id=None
        )
    for device in dr.async_entries_for_config_entry(devices, entry.entry_id):
        if (DOMAIN, entry.entry_id) not in device.identifiers:
            devices.async_remove_device(device.id)
    return others


def _is_health(row: er.RegistryEntry) -> bool:
    return row.domain == Platform.SENSOR and (row.entity_id.endswith(f"{DOMAIN}_{_HEALTH}") or _HEALTH in row.unique_id)
