"""Sensors that show PERMEAR at work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorEntityDescription, SensorStateClass
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.typing import StateType

from .app.health import Health, Snapshot
from .coordinator import PermearConfigEntry
from .entity import PermearEntity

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
    PermearSensorDescription(
        key="threshold",
        entity_category=EntityCategory.DIAGNOSTIC,
        state_class=SensorStateClass.MEASUREMENT,
        value=lambda data: data.threshold,
        attributes=lambda data: {"maturity": data.maturity},
    ),
    PermearSensorDescription(
        key="decisions",
        entity_category=EntityCategory.DIAGNOSTIC,
        state_class=SensorStateClass.TOTAL_INCREASING,
        value=lambda data: data.funnel.suppressed + data.funnel.held + data.funnel.told,
        attributes=lambda data: {key: getattr(data.funnel, key) for key in ("suppressed", "held", "told", "messages")},
    ),
    PermearSensorDescription(
        key="memory",
        entity_category=EntityCategory.DIAGNOSTIC,
        state_class=SensorStateClass.MEASUREMENT,
        value=lambda data: sum(data.memories.values()) + data.facts,
        attributes=lambda data: {**data.memories, "facts": data.facts, "rules": data.rules},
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
