"""What every action shares: finding the running PERMEAR, checking the caller, and wording a refusal."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import voluptuous as vol
from homeassistant.auth.models import User
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized, UnknownUser

from ..chat.refusal import RefusalError, refusing
from ..const import DOMAIN
from ..coordinator import Coordinator


def loaded_coordinator(hass: HomeAssistant) -> Coordinator:
    """Return the running PERMEAR, or say that there is none."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        coordinator: Coordinator = entry.runtime_data
        return coordinator
    raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_loaded")


async def caller(call: ServiceCall) -> User | None:
    """Return the user behind a call. An automation has none."""
    if call.context.user_id is None:
        return None
    if user := await call.hass.auth.async_get_user(call.context.user_id):
        return user
    raise UnknownUser(call.context)


async def is_admin(call: ServiceCall) -> bool:
    """Tell whether a call comes from an admin, or from an automation, which only an admin can write."""
    user = await caller(call)
    return user is None or user.is_admin


@dataclass(frozen=True, slots=True)
class Action:
    """One action."""

    name: str
    run: Callable[[Coordinator, ServiceCall], Awaitable[ServiceResponse]]
    fields: dict[Any, Any]
    responds: SupportsResponse = SupportsResponse.OPTIONAL
    for_admins: bool = False

    def register(self, hass: HomeAssistant) -> None:
        hass.services.async_register(DOMAIN, self.name, self._handle, vol.Schema(self.fields), self.responds)

    async def _handle(self, call: ServiceCall) -> ServiceResponse:
        if self.for_admins and not await is_admin(call):
            raise Unauthorized(call.context)
        coordinator = loaded_coordinator(call.hass)
        try:
            with refusing():
                return await self.run(coordinator, call)
        except RefusalError as refusal:
            raise (HomeAssistantError if refusal.key == "storage" else ServiceValidationError)(
                translation_domain=DOMAIN,
                translation_key="refused",
                translation_placeholders={"reason": refusal.text(coordinator.parts.words)},
            ) from refusal
