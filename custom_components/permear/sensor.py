"""Sensors that show PERMEAR at work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.typing import StateType

from .coordinator import PermearConfigEntry, Snapshot
from .entity import PermearEntity
from .health import Health

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class PermearSensorDescription(SensorEntityDescription):
    """Where in the snapshot a sensor's state and attributes are."""

    value: Callable[[Snapshot], StateType]
    attributes: Callable[[Snapshot], dict[str, Any]]


SENSORS = (
    PermearSensorDescription(
        key="health",
        device_class=SensorDeviceClass.ENUM,
        options=[health.value for health in Health],
        value=lambda data: data.health.value,
        attributes=lambda data: {
            "learning": data.learning,
            "watched": data.watched,
            "unreachable": data.unreachable,
            "undelivered": data.undelivered,
        },
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the sensors."""
    async_add_entities(PermearSensor(entry.runtime_data, Platform.SENSOR, description) for description in SENSORS)


class PermearSensor(PermearEntity, SensorEntity):
    """One figure of the snapshot."""

    entity_description: PermearSensorDescription

    @property
    def native_value(self) -> StateType:
        return self.entity_description.value(self.coordinator.data)

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return self.entity_description.attributes(self.coordinator.data)
