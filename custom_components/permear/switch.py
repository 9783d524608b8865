"""The away and guest modes."""

import time
from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.dt import utc_from_timestamp

from .coordinator import PermearConfigEntry
from .core.rules.rule import Rule, RuleKind
from .entity import PermearEntity
from .ha.actors import caller_of

PARALLEL_UPDATES = 0


# A mode is a rule with no subject.
_MODES = {"away_mode": RuleKind.AWAY, "guest_mode": RuleKind.GUESTS}


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the switches."""
    async_add_entities(
        ModeSwitch(entry.runtime_data, Platform.SWITCH, SwitchEntityDescription(key=key)) for key in _MODES
    )


class ModeSwitch(PermearEntity, SwitchEntity):
    """On while its rule is in force."""

    @property
    def _rule(self) -> Rule | None:
        return self.coordinator.data.modes.get(_MODES[self.entity_description.key])

    @property
    def is_on(self) -> bool:
        return self._rule is not None

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        return {"until": utc_from_timestamp(self._rule.until) if self._rule and self._rule.until else None}

    async def async_turn_on(self, **kwargs: Any) -> None:
        if not self.is_on:
            await self.coordinator.app.rules.add(
                await caller_of(self.hass, self._context),
                [Rule(kind=_MODES[self.entity_description.key], created=time.time())],
            )

    async def async_turn_off(self, **kwargs: Any) -> None:
        actor = await caller_of(self.hass, self._context)
        if self._rule:
            await self.coordinator.app.rules.remove(actor, [self._rule])
