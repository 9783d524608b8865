"""The load benchmark's hands inside Home Assistant. It knows nothing of PERMEAR."""

import asyncio
import gc
from typing import Any

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.recorder import get_instance
from homeassistant.helpers.typing import ConfigType

from rig.load_home import HOUR, changes, things

from .instruments import Clock, Meter

DOMAIN = "load_probe"
CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)

# The recorder's own commit interval: waiting for it makes it commit, so it must not be done more often.
_SETTLE_EVERY = 5


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Offer the actions."""
    probe = Probe(hass)
    for action in (probe.populate, probe.rest, probe.play, probe.begin, probe.end):
        hass.services.async_register(DOMAIN, action.__name__, action, supports_response=SupportsResponse.ONLY)
    return True


class Probe:
    """Plays the stream into the state machine, skipping the idle time between changes."""

    _meter: Meter

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._clock = Clock(hass.loop)
        self._attributes: dict[str, dict[str, str]] = {}

    async def populate(self, call: ServiceCall) -> dict[str, Any]:
        """Move to a moment, and add the entities: registered, in rooms and exposed to Assist. `names` renames some."""
        hass = self._hass
        registry, areas = er.async_get(hass), ar.async_get(hass)
        names = call.data.get("names", {})
        self._clock.skip_to(call.data["at"])
        for thing in things(call.data["entities"]):
            domain, _, name = thing.entity_id.partition(".")
            registry.async_get_or_create(
                domain, DOMAIN, name, suggested_object_id=name, original_name=names.get(thing.entity_id)
            )
            registry.async_update_entity(thing.entity_id, area_id=areas.async_get_or_create(thing.room).id)
            async_expose_entity(hass, "conversation", thing.entity_id, True)
            # Only the water meter has a state_class. That spares the recorder statistics: a harder yardstick.
            kind = thing.kind
            given = {
                "friendly_name": names.get(thing.entity_id, thing.name),
                "device_class": kind.device_class,
                "unit_of_measurement": kind.unit,
                "state_class": kind.state_class,
            }
            self._attributes[thing.entity_id] = {key: value for key, value in given.items() if value}
            hass.states.async_set(thing.entity_id, thing.initial(), self._attributes[thing.entity_id])
        await self._settle()
        return {}

    async def rest(self, call: ServiceCall) -> dict[str, Any]:
        """Let time pass in which no state changes."""
        self._clock.skip_to(call.data["until"])
        await self._settle()
        return {}

    async def play(self, call: ServiceCall) -> dict[str, Any]:
        """Play one hour, with every timer that falls in it, and return what it cost."""
        origin, hour, states, count = call.data["origin"], call.data["hour"], self._hass.states, 0
        rows = changes(len(self._attributes), origin, hour)[::-1]
        start = origin + hour * HOUR
        if hour == 0:
            gc.collect()  # so that every process begins its day with as little garbage
        meter = Meter(self._hass.loop)
        for second in range(_SETTLE_EVERY, HOUR + 1, _SETTLE_EVERY):
            while rows and rows[-1][0] <= start + second:
                at, entity_id, state = rows.pop()
                self._clock.skip_to(at)
                await asyncio.sleep(0)
                count += not states.is_state(entity_id, state)
                states.async_set(entity_id, state, self._attributes[entity_id])
            self._clock.skip_to(start + second)
            await self._settle()
        return {**meter.stop(), "changes": count}

    async def begin(self, _: ServiceCall) -> dict[str, Any]:
        """Start from no garbage, so that a full collection before `end` was set off by the work that is measured."""
        gc.collect()
        self._meter = Meter(self._hass.loop)
        return {}

    async def end(self, _: ServiceCall) -> dict[str, Any]:
        await self._settle()
        return self._meter.stop()

    async def _settle(self) -> None:
        """Let all work finish, so that none of it is skipped over or left out of the count."""
        await asyncio.sleep(0)
        await self._hass.async_block_till_done(wait_background_tasks=True)
        await get_instance(self._hass).async_block_till_done()
