"""A habit as a Home Assistant automation. It is only ever shown: the resident decides whether to add it."""

import logging
from typing import Any

import voluptuous as vol
from homeassistant.components.automation.config import async_validate_config_item
from homeassistant.components.media_player.const import MediaPlayerEntityFeature
from homeassistant.const import ATTR_SUPPORTED_FEATURES, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.yaml import dump, parse_yaml

from ..core.sequences.habit_pairs import Pair
from ..core.sequences.steps import Step

_LOGGER = logging.getLogger(__name__)

SERVICES = {
    ("cover", "closed"): "close_cover",
    ("cover", "open"): "open_cover",
    ("lock", "locked"): "lock",
    ("valve", "closed"): "close_valve",
} | {
    (domain, state): f"turn_{state}" for domain in ("fan", "light", "media_player", "switch") for state in ("on", "off")
}

# For entities of many states: those on one side of the line between the two steps.
SIDES = {
    "cover": ("closed", ["closed"]),
    "lawn_mower": ("off", ["docked", "idle"]),
    "lock": ("locked", ["locked"]),
    "media_player": ("off", ["off", "standby", "idle"]),
    "person": ("home", ["home"]),
    "vacuum": ("off", ["docked", "idle"]),
    "valve": ("closed", ["closed"]),
} | dict.fromkeys(("climate", "water_heater"), ("off", ["off"]))
_PLAYER_FEATURES = {"on": MediaPlayerEntityFeature.TURN_ON, "off": MediaPlayerEntityFeature.TURN_OFF}


async def automation_for(hass: HomeAssistant, pair: Pair, alias: str) -> str | None:
    """Return YAML for the automation editor, or None if Home Assistant could not run it."""
    action = pair.action_step
    service, state = SERVICES.get((action.domain, action.state)), hass.states.get(pair.action)
    if service is None or state is None or hass.states.get(pair.trigger) is None:
        return None
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0)
    if action.domain == "media_player" and not features & _PLAYER_FEATURES[action.state]:
        return None
    config = {
        "alias": alias,
        "triggers": [{"trigger": "state", "entity_id": pair.trigger} | _change(pair.trigger_step)],
        "actions": [
            {"delay": {"seconds": round(pair.delay)}},
            {"action": f"{action.domain}.{service}", "target": {"entity_id": pair.action}},
        ],
        # The delay was measured from the first trigger, so a second one during it is passed over, without a warning.
        "mode": "single",
        "max_exceeded": "silent",
    }
    text = dump(config)
    try:
        await async_validate_config_item(hass, "permear", dict(parse_yaml(text)))  # type: ignore[arg-type]
    except (vol.Invalid, HomeAssistantError) as error:
        _LOGGER.debug("No valid automation for %s: %s", pair.id, error)
        return None
    return text


def _change(step: Step) -> dict[str, Any]:
    """Describe the step to a state trigger. A device that comes back from an outage has not taken it."""
    missing = [STATE_UNAVAILABLE, STATE_UNKNOWN]
    if step.domain == "event":
        return {"not_from": [STATE_UNAVAILABLE], "not_to": missing}
    if step.domain not in SIDES:
        return {"not_from": missing, "to": step.state}
    side, states = SIDES[step.domain]
    if step.state == side:
        return {"not_from": [*states, *missing], "to": states}
    return {"from": states, "not_to": [*states, *missing, *(["jammed"] if step.domain == "lock" else [])]}
