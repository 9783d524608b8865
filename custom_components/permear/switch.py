"""The away and guest modes, and the morning briefing."""

import time
from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.dt import utc_from_timestamp

from .api.actions.action import worded_refusals
from .coordinator import PermearConfigEntry
from .core.rules.rule import Rule, RuleKind
from .entity import PermearEntity
from .ha.actors import Rights, caller_of
from .options import CONF_BRIEFING

PARALLEL_UPDATES = 0


# A mode is a rule with no subject.
_MODES = {"away_mode": RuleKind.AWAY, "guest_mode": RuleKind.GUESTS}
_BRIEFING = SwitchEntityDescription(key=CONF_BRIEFING, entity_category=EntityCategory.CONFIG)


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the switches."""
    coordinator = entry.runtime_data
    modes = (ModeSwitch(coordinator, Platform.SWITCH, SwitchEntityDescription(key=key)) for key in _MODES)
    async_add_entities([*modes, BriefingSwitch(coordinator, Platform.SWITCH, _BRIEFING)])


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


class BriefingSwitch(PermearEntity, SwitchEntity):
    """One of the options, and so an admin's to change."""

    @property
    def is_on(self) -> bool:
        return self.coordinator.engine.settings.gives_briefing

    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._set(is_on=True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._set(is_on=False)

    async def _set(self, *, is_on: bool) -> None:
        with worded_refusals(self.coordinator.app):
            (await caller_of(self.hass, self._context)).require(Rights.ADMIN)
        self.coordinator.set_briefing(is_on)
