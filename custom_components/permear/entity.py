"""What PERMEAR's entities share."""

from homeassistant.const import Platform
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import EntityDescription
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .const import DOMAIN, TITLE
from .coordinator import Coordinator, PermearConfigEntry


def device_info(entry: PermearConfigEntry) -> DeviceInfo:
    """Describe the one service that all the entities belong to."""
    return DeviceInfo(identifiers={(DOMAIN, entry.entry_id)}, name=TITLE, entry_type=DeviceEntryType.SERVICE)


class PermearEntity(CoordinatorEntity[Coordinator]):
    """An entity of the one PERMEAR service."""

    _attr_has_entity_name = True

    def __init__(self, coordinator: Coordinator, platform: Platform, description: EntityDescription) -> None:
        super().__init__(coordinator)
        entry_id = coordinator.config_entry.entry_id
        self.entity_description = description
        # Left to Home Assistant, the id would follow the home's language, and no example automation would fit.
        self.entity_id = f"{platform}.{DOMAIN}_{description.key}"
        self._attr_translation_key = description.key
        self._attr_unique_id = f"{entry_id}_{description.key}"
        self._attr_device_info = device_info(coordinator.config_entry)
