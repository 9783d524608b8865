"""The Assist agent."""

from typing import Literal

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import DOMAIN
from .coordinator import PermearConfigEntry
from .entity import device_info

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the agent."""
    async_add_entities([PermearAgent(entry)])


class PermearAgent(conversation.ConversationEntity):
    """Takes the service's own name."""

    _attr_has_entity_name = True
    _attr_name = None
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL
    _attr_supports_streaming = True

    def __init__(self, entry: PermearConfigEntry) -> None:
        self.entity_id = f"conversation.{DOMAIN}"
        self._attr_unique_id = f"{entry.entry_id}_conversation"
        self._attr_device_info = device_info(entry)
        self._agent = entry.runtime_data.agent

    @property
    def supported_languages(self) -> Literal["*"]:
        return MATCH_ALL

    async def _async_handle_message(self, user_input: ConversationInput, chat_log: ChatLog) -> ConversationResult:
        return await self._agent.converse(user_input, chat_log)
