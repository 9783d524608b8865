"""What the sample home's entities have in common."""

from collections.abc import Callable, Coroutine
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.device_registry import DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_platform import AddEntitiesCallback

from rig.sample_entities import ENTITIES, SampleEntity

from .home import DOMAIN, Home, HomeEntry


class HomeEntity(Entity):
    """Shows one of the home's states."""

    _attr_should_poll = False

    def __init__(self, home: Home, sample: SampleEntity) -> None:
        self.home = home
        self.sample = sample
        self.entity_id = self._attr_unique_id = sample.entity_id
        self._attr_device_class = sample.device_class
        self._attr_name = sample.name
        device = sample.device or sample.name
        self._attr_device_info = DeviceInfo(identifiers={(DOMAIN, device)}, name=device, suggested_area=sample.area)

    @property
    def value(self) -> str:
        return self.home.states[self.sample.entity_id]

    def set(self, state: str) -> None:
        self.home.set(self.sample.entity_id, state)

    async def async_added_to_hass(self) -> None:
        self.async_on_remove(async_dispatcher_connect(self.hass, f"{DOMAIN}:{self.sample.entity_id}", self.changed))

    @callback
    def changed(self) -> None:
        self.async_write_ha_state()


class OnOffEntity(HomeEntity):
    """Can be turned on and off."""

    @property
    def is_on(self) -> bool:
        return self.value == "on"

    async def async_turn_on(self, **kwargs: Any) -> None:
        self.set("on")

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.set("off")


def platform(
    domain: str, kind: type[HomeEntity]
) -> Callable[[HomeAssistant, HomeEntry, AddEntitiesCallback], Coroutine[Any, Any, None]]:
    """Make the `async_setup_entry` of a platform that shows the home's entities of one domain."""

    async def set_up(hass: HomeAssistant, entry: HomeEntry, add: AddEntitiesCallback) -> None:
        add(kind(entry.runtime_data, sample) for sample in ENTITIES if sample.domain == domain)

    return set_up
