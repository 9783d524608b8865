"""Measurements."""

from homeassistant.components.sensor import SensorEntity
from homeassistant.components.sensor.const import SensorStateClass

from .entity import HomeEntity, platform


class SampleSensor(SensorEntity, HomeEntity):
    """Keeps the generated text as its value, so that live states read like the recorded ones."""

    @property
    def native_value(self) -> str:
        return self.value

    @property
    def native_unit_of_measurement(self) -> str | None:
        return self.sample.unit

    @property
    def state_class(self) -> SensorStateClass:
        return SensorStateClass(str(self.sample.state_class))


async_setup_entry = platform("sensor", SampleSensor)
