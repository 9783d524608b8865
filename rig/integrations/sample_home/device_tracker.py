"""The residents' phones, which Home Assistant's own person entities follow."""

from homeassistant.components.device_tracker import ScannerEntity  # type: ignore[attr-defined]

from rig.sample_entities import SampleEntity

from .entity import HomeEntity, platform
from .home import Home


class SamplePhone(ScannerEntity, HomeEntity):
    """On the network while its owner is at home."""

    def __init__(self, home: Home, sample: SampleEntity) -> None:
        super().__init__(home, sample)
        self.entity_id = sample.entity_id.replace("person.", "device_tracker.")
        self._attr_name = f"{sample.name} phone"

    @property
    def unique_id(self) -> str:
        return self.sample.entity_id

    @property
    def entity_registry_enabled_default(self) -> bool:
        return True

    @property
    def is_connected(self) -> bool:
        return self.value == "home"


async_setup_entry = platform("person", SamplePhone)
