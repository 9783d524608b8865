"""Doors, windows, motion and hazards."""

from homeassistant.components.binary_sensor import BinarySensorEntity

from .entity import HomeEntity, platform


class SampleBinarySensor(BinarySensorEntity, HomeEntity):
    """A contact or a detector."""

    @property
    def is_on(self) -> bool:
        return self.value == "on"


async_setup_entry = platform("binary_sensor", SampleBinarySensor)
