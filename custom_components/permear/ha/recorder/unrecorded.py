"""Keeping what residents say out of the recorder, where forgetting could not reach it.

The recorder stores every event, and every action call with its data.
"""

from homeassistant.components.event import ATTR_EVENT_TYPES
from homeassistant.const import Platform
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered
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


@callback
def leave_attributes_unrecorded(hass: HomeAssistant, event_type: str, names: frozenset[str]) -> CALLBACK_TYPE:
    """Have the recorder pass over these attributes of each event entity that repeats this type of event."""

    def mark(state: State | None) -> None:
        # All the states of an entity share one `state_info`, so this holds for those to come.
        if state and state.state_info and event_type in (state.attributes.get(ATTR_EVENT_TYPES) or ()):
            state.state_info["unrecorded_attributes"] |= names

    @callback
    def on_change(event: Event[EventStateChangedData]) -> None:
        mark(event.data["new_state"])

    for state in hass.states.async_all(Platform.EVENT):
        mark(state)
    return async_track_state_change_filtered(hass, TrackStates(False, set(), {Platform.EVENT}), on_change).async_remove
