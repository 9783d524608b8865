"""Appliances, and a switch for each incident."""

from typing import Any

from homeassistant.components.switch import SwitchEntity
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddEntitiesCallback

from rig.sample_incidents import INCIDENTS

from .entity import OnOffEntity, platform
from .home import INCIDENTS_CHANGED, Home, HomeEntry


class SampleSwitch(OnOffEntity, SwitchEntity):
    """An appliance."""


class IncidentSwitch(SwitchEntity):
    """On for as long as an incident lasts."""

    _attr_should_poll = False
    _attr_icon = "mdi:alert"
    # Assist does not expose configuration entities, so PERMEAR sees the incident and not its switch.
    _attr_entity_category = EntityCategory.CONFIG

    def __init__(self, home: Home, key: str) -> None:
        self._home = home
        self._key = key
        self.entity_id = self._attr_unique_id = f"switch.incident_{key}"
        self._attr_name = INCIDENTS[key].name

    @property
    def is_on(self) -> bool:
        return self._key in self._home.incidents.began

    async def async_added_to_hass(self) -> None:
        self.async_on_remove(async_dispatcher_connect(self.hass, INCIDENTS_CHANGED, self.async_write_ha_state))

    async def async_turn_on(self, **kwargs: Any) -> None:
        self._home.start_incident(self._key)

    async def async_turn_off(self, **kwargs: Any) -> None:
        self._home.end_incident(self._key)


async def async_setup_entry(hass: HomeAssistant, entry: HomeEntry, add: AddEntitiesCallback) -> None:
    """Add both kinds."""
    await platform("switch", SampleSwitch)(hass, entry, add)
    add(IncidentSwitch(entry.runtime_data, key) for key in INCIDENTS)
