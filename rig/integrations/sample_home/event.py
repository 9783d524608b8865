"""The doorbell."""

from homeassistant.components.event import EventEntity
from homeassistant.core import callback

from .entity import HomeEntity, platform


class SampleDoorbell(EventEntity, HomeEntity):
    """Rings whenever the home sets it."""

    _attr_event_types = ["ring"]  # noqa: RUF012

    @callback
    def changed(self) -> None:
        self._trigger_event("ring")
        super().changed()


async_setup_entry = platform("event", SampleDoorbell)
