"""The actions."""

from dataclasses import asdict

import voluptuous as vol
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse, callback
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.util.dt import utc_from_timestamp

from .const import DOMAIN
from .coordinator import Coordinator
from .delivery.explanation import account_of


def loaded_coordinator(hass: HomeAssistant) -> Coordinator:
    """Return the running PERMEAR, or say that there is none."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        coordinator: Coordinator = entry.runtime_data
        return coordinator
    raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_loaded")


async def _explain(call: ServiceCall) -> ServiceResponse:
    coordinator, entity_id = loaded_coordinator(call.hass), call.data[ATTR_ENTITY_ID]
    user = await call.hass.auth.async_get_user(call.context.user_id) if call.context.user_id else None
    if user and not user.permissions.check_entity(entity_id, POLICY_READ):
        raise Unauthorized(call.context, entity_id=entity_id)
    explanation = await coordinator.explain(entity_id)
    return {
        "watched": explanation.watched,
        "summary": explanation.summary,
        "decisions": [
            {
                "at": utc_from_timestamp(decision.at).isoformat(),
                "kind": decision.finding.kind.value,
                "verdict": decision.verdict.value,
                "reason": decision.reason.value,
                "text": account_of(coordinator.words, decision, coordinator.engine.clock.now),
                **asdict(decision.score),
            }
            for decision in explanation.decisions
        ],
    }


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register every action."""
    hass.services.async_register(
        DOMAIN, "explain", _explain, vol.Schema({vol.Required(ATTR_ENTITY_ID): cv.entity_id}), SupportsResponse.ONLY
    )
