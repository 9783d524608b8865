"""What every action shares: finding the running PERMEAR, checking the caller, and wording a refusal."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import voluptuous as vol
from homeassistant.auth.models import User
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized, UnknownUser
from homeassistant.util.read_only_dict import ReadOnlyDict

from ...app.app import App
from ...app.refusing import refusing
from ...const import DOMAIN
from ...coordinator import Coordinator
from ...core.refusal import RefusalError
from ...ha.actors import Actor, Rights, caller_of
from ...ha.recorder.unrecorded import Unrecorded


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


class _HidingSchema(vol.Schema):
    """Hides fields in the caller's own data, which Home Assistant hands to the recorder once it is valid."""

    def __init__(self, fields: dict[Any, Any], hidden: tuple[str, ...]) -> None:
        super().__init__(fields)
        self._hidden = hidden

    def __call__(self, data: Any, **options: Any) -> Any:
        plain = {key: value.value if isinstance(value, Unrecorded) else value for key, value in data.items()}
        if not isinstance(data, ReadOnlyDict):
            data.update({key: Unrecorded(plain[key]) for key in self._hidden if key in plain})
        return super().__call__(plain, **options)


@dataclass(frozen=True, slots=True)
class Action:
    """One action."""

    name: str
    run: Callable[[App, Actor, ServiceCall], Awaitable[ServiceResponse]]
    fields: dict[Any, Any]
    responds: SupportsResponse = SupportsResponse.OPTIONAL
    needs: Rights = Rights.READ_ONLY
    unrecorded: tuple[str, ...] = ()
    """The fields that may hold what a resident said."""

    def register(self, hass: HomeAssistant) -> None:
        schema = _HidingSchema(self.fields, self.unrecorded)
        hass.services.async_register(DOMAIN, self.name, self._handle, schema, self.responds)

    async def _handle(self, call: ServiceCall) -> ServiceResponse:
        actor = await caller_of(call.hass, call.context)
        if actor.rights < self.needs:
            raise Unauthorized(call.context)
        app = loaded_coordinator(call.hass).app
        try:
            with refusing():
                return await self.run(app, actor, call)
        except RefusalError as refusal:
            raise (HomeAssistantError if refusal.key == "storage" else ServiceValidationError)(
                translation_domain=DOMAIN,
                translation_key="refused",
                translation_placeholders={"reason": app.view.words.refusal(refusal)},
            ) from refusal
