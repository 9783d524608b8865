"""The actions."""

from homeassistant.core import HomeAssistant, callback

from . import attention, memory, preview, transfer


@callback
def async_setup_actions(hass: HomeAssistant) -> None:
    """Register them all. They exist whether or not the entry is loaded, so that automations can be validated."""
    for action in (*attention.ACTIONS, *memory.ACTIONS, *preview.ACTIONS, *transfer.ACTIONS):
        action.register(hass)
