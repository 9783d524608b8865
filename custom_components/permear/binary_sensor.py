"""The sensor that says whether anything is wrong right now."""

from typing import Any

from homeassistant.components.binary_sensor import (  # type: ignore[attr-defined]
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import PermearConfigEntry
from .entity import PermearEntity

PARALLEL_UPDATES = 0

PROBLEM = BinarySensorEntityDescription(key="problem", device_class=BinarySensorDeviceClass.PROBLEM)


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the problem sensor."""
    async_add_entities([ProblemSensor(entry.runtime_data, Platform.BINARY_SENSOR, PROBLEM)])


class ProblemSensor(PermearEntity, BinarySensorEntity):
    """On while any problem is open, even one that has been taken or snoozed."""

    _unrecorded_attributes = frozenset({"problems"})

    @property
    def is_on(self) -> bool:
        return self.coordinator.data.open_problems > 0

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        data = self.coordinator.data
        return {"count": data.open_problems, "urgency": data.urgency and data.urgency.value, "problems": data.problems}
