"""The panel's websocket commands, one subject a file."""

from homeassistant.core import HomeAssistant, callback

from . import decisions, entities, facts, memories, preview, rules, suggestions, today, words

_SUBJECTS = (decisions, entities, facts, memories, preview, rules, suggestions, today, words)
COMMANDS = [command for subject in _SUBJECTS for command in subject.COMMANDS]


@callback
def async_setup_commands(hass: HomeAssistant) -> None:
    """Register them all. They cannot be taken back, so each looks the running PERMEAR up when it is called."""
    for command in COMMANDS:
        command.register(hass)
