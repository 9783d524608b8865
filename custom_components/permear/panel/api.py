"""The panel's websocket commands."""

from homeassistant.core import HomeAssistant, callback

from . import decisions, entities, facts, memories, preview, rules, suggestions, today, words


@callback
def async_setup_commands(hass: HomeAssistant) -> None:
    """Register them all. They cannot be taken back, so each looks the running PERMEAR up when it is called."""
    for subject in (decisions, entities, facts, memories, preview, rules, suggestions, today, words):
        for command in subject.COMMANDS:
            command.register(hass)
