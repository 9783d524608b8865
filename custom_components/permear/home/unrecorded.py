"""Keeping what residents say out of the recorder, where forgetting could not reach it.

The recorder stores every event, and every action call with its data.
"""

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.recorder import get_instance

_SHOWN = "**REDACTED**"


class Unrecorded:
    """A value in an action's data that is hidden wherever that data is stored or logged. `cv.string` unwraps it."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return _SHOWN

    def as_dict(self) -> str:
        """Give what Home Assistant's JSON encoder writes for it."""
        return _SHOWN


@callback
def leave_unrecorded(hass: HomeAssistant, event_type: str) -> CALLBACK_TYPE:
    """Have the recorder pass over one type of event, until the returned function is called."""
    excluded = get_instance(hass).exclude_event_types if "recorder" in hass.config.components else set()
    if event_type in excluded:
        return lambda: None
    excluded.add(event_type)
    return lambda: excluded.discard(event_type)
