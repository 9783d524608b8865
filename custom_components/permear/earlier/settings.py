"""The earlier entry's settings, as our options."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

from .. import options
from ..chat.settings import LONGEST_NAME
from ..const import DOMAIN
from ..core.judging.aras import Sensitivity
from ..language.reading.lexicon import split

_PROVIDERS = {
    "conversation": options.CONF_AGENT,
    "conversation_fallback": options.CONF_AGENT_FALLBACK,
    "data": options.CONF_DATA,
    "data_fallback": options.CONF_DATA_FALLBACK,
}
_KEYS = _PROVIDERS | {
    "telegram_bot_entry_id": options.CONF_BOT,
    "telegram_chat_id": options.CONF_CHAT,
    "sensitivity": options.CONF_SENSITIVITY,
    "primary_resident": options.CONF_PRIMARY_RESIDENT,
    "heartbeat_start": "heartbeat_start",
    "heartbeat_end": "heartbeat_end",
    "sleep_time": "sleep_time",
    "systems_time": "systems_time",
    "agent_name": options.CONF_AGENT_NAME,
    "voice_script": options.CONF_VOICE_HOOK,
    "daily_briefing_delivery": options.CONF_BRIEFING,
}


def options_from(
    hass: HomeAssistant, data: Mapping[str, Any], chosen: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """Return our options, and the keys of those for which the earlier value does not fit."""
    taken, lost, readers = {}, [], _readers(hass)
    for old, new in _KEYS.items():
        value = _stripped(chosen.get(old, data.get(old)))
        if value is None and old in _PROVIDERS:
            value = _stripped(data.get(old))
        if value is not None:
            try:
                taken[new] = vol.Schema(readers[new])(value)
            except vol.Invalid:
                lost.append(new)
    # The first allowed chat may be someone else's than the one that was meant, and messages tell who is at home.
    if options.CONF_CHAT in lost:
        taken[options.CONF_BOT] = options.NO_BOT
    return taken, lost


def _stripped(value: Any) -> Any:
    return value.strip() or None if isinstance(value, str) else value


def _readers(hass: HomeAssistant) -> dict[str, Callable[[Any], Any]]:
    # Our own agent would ask itself for ever.
    agent = vol.All(cv.entity_domain("conversation"), vol.NotIn([f"conversation.{DOMAIN}"]))
    return {
        **dict.fromkeys((options.CONF_AGENT, options.CONF_AGENT_FALLBACK), agent),
        **dict.fromkeys((options.CONF_DATA, options.CONF_DATA_FALLBACK), cv.entity_domain("ai_task")),
        **dict.fromkeys(options.TIMES, vol.All(cv.time, vol.Coerce(str))),
        options.CONF_BOT: cv.string,
        options.CONF_CHAT: vol.All(vol.Coerce(int), vol.Coerce(str)),
        options.CONF_SENSITIVITY: vol.All(vol.Lower, vol.In([level.value for level in Sensitivity])),
        options.CONF_PRIMARY_RESIDENT: vol.All(cv.string, partial(_person_called, hass)),
        options.CONF_AGENT_NAME: vol.All(cv.string, vol.Length(max=LONGEST_NAME)),
        options.CONF_VOICE_HOOK: vol.All(cv.string, _action),
        options.CONF_BRIEFING: cv.boolean,
    }


def _person_called(hass: HomeAssistant, name: str) -> str:
    """Find the one person with this name or, if none has it, with this first name."""
    wanted = split(name)
    names = {person.entity_id: split(str(person.name)) for person in hass.states.async_all("person")}
    found = [person for person, words in names.items() if words == wanted]
    found = found or [person for person, words in names.items() if words[:1] == wanted]
    if len(found) != 1:
        raise vol.Invalid("expected the name of one person")
    return found[0]


def _action(name: str) -> str:
    action: str = cv.service(name if "." in name else f"script.{name}")
    if action.partition(".")[0] == DOMAIN:
        raise vol.Invalid("expected another integration's action")
    return action
