"""What every action shares: finding the running PERMEAR, checking the caller, and wording a refusal."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import voluptuous as vol
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized
from homeassistant.util.read_only_dict import ReadOnlyDict

from ...app.app import App, refusing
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


@contextmanager
def worded_refusals(app: App) -> Iterator[None]:
    """Turn a refusal into an error that Home Assistant shows to the caller."""
    try:
        with refusing():
            yield
    except RefusalError as refusal:
        error = HomeAssistantError if refusal.key == "storage" else ServiceValidationError
        reason = {"reason": app.view.words.refusal(refusal)}
        raise error(translation_domain=DOMAIN, translation_key="refused", translation_placeholders=reason) from refusal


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


type Handler = Callable[[App, Actor, ServiceCall], Awaitable[ServiceResponse]]
ACTIONS: list[Callable[[HomeAssistant], None]] = []
"""Each registers one."""


def action(
    name: str,
    fields: dict[Any, Any],
    responds: SupportsResponse = SupportsResponse.OPTIONAL,
    needs: Rights = Rights.READ_ONLY,
    unrecorded: tuple[str, ...] = (),
) -> Callable[[Handler], None]:
    """Add a function to `ACTIONS`. `unrecorded` names the fields that may hold what a resident said."""

    def add(run: Handler) -> None:
        async def handle(call: ServiceCall) -> ServiceResponse:
            if (actor := await caller_of(call.hass, call.context)).rights < needs:
                raise Unauthorized(call.context)
            app = loaded_coordinator(call.hass).app
            with worded_refusals(app):
                return await run(app, actor, call)

        schema = _HidingSchema(fields, unrecorded)
        ACTIONS.append(lambda hass: hass.services.async_register(DOMAIN, name, handle, schema, responds))

    return add
