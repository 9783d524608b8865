"""The event that each message fires, for the user's own automations."""

import time

from homeassistant.components.event import EventEntity, EventEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import SIGNAL_TOLD, PermearConfigEntry
from .core.engine.message import Channel, Message
from .entity import PermearEntity
from .language.writing.wording import text_of

PARALLEL_UPDATES = 0

ALERT = EventEntityDescription(key="alert", event_types=[channel.value for channel in Channel])
_LONGEST_TEXT = 2000


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the event entity."""
    async_add_entities([AlertEvent(entry.runtime_data, Platform.EVENT, ALERT)])


class AlertEvent(PermearEntity, EventEntity):
    """Fires once for each message, and not for its edits."""

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_TOLD, self._on_told))

    @callback
    def _on_told(self, message: Message) -> None:
        attributes = {
            "message": text_of(self.coordinator.app.view.words, message, time.time())[:_LONGEST_TEXT],
            "entities": message.entities,
            "kinds": sorted({finding.kind.value for finding in message.findings}),
            "urgent": message.is_urgent,
        }
        self._trigger_event(message.channel.value, attributes)
        self.async_write_ha_state()
