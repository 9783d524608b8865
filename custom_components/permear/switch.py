"""The away and guest modes."""

import time
from dataclasses import dataclass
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


@dataclass(frozen=True, kw_only=True)
class ModeDescription(SwitchEntityDescription):
    """A mode is a rule with no subject."""

    kind: RuleKind


SWITCHES = (
    ModeDescription(key="away_mode", kind=RuleKind.AWAY),
    ModeDescription(key="guest_mode", kind=RuleKind.GUESTS),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the switches."""
    async_add_entities(ModeSwitch(entry.runtime_data, Platform.SWITCH, description) for description in SWITCHES)


class ModeSwitch(PermearEntity, SwitchEntity):
    """On while its rule is in force."""

    entity_description: ModeDescription

    @property
    def _rule(self) -> Rule | None:
        return self.coordinator.data.modes.get(self.entity_description.kind)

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
                [Rule(kind=self.entity_description.kind, created=time.time())],
            )

    async def async_turn_off(self, **kwargs: Any) -> None:
        actor = await caller_of(self.hass, self._context)
        if self._rule:
            await self.coordinator.app.rules.remove(actor, [self._rule])
