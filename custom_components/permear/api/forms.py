"""The fields of the set-up and options pages."""

from collections.abc import Mapping
from typing import Any

import voluptuous as vol
from homeassistant.const import WEEKDAYS
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import selector

from .. import options
from ..const import DOMAIN
from ..core.detectors.upkeep.chores import Topic
from ..core.engine.settings import Settings
from ..core.entity import DOUBTFUL_HAZARDS
from ..core.judging.aras import Sensitivity
from ..core.problems.household import QuietHours
from ..facts.model_files import EmbeddingModel
from ..ha.notifiers import allowed_chats, bots, notify_targets

type Fields = dict[Any, Any]
CONF_NOT_HAZARDS = "not_hazards"
CONF_CONFIRM = "confirm"

_PERSON = {"entity": {"filter": {"domain": "person"}}}

ATTENTION = {
    vol.Optional(options.CONF_SENSITIVITY, default=Sensitivity.BALANCED.value): selector.SelectSelector(
        {"options": [level.value for level in Sensitivity], "translation_key": options.CONF_SENSITIVITY}
    ),
    vol.Optional(options.CONF_BRIEFING, default=True): selector.BooleanSelector(),
    **{
        vol.Optional(key, default=getattr(Settings(), key).isoformat()): selector.TimeSelector()
        for key in options.TIMES
    },
    vol.Optional(options.CONF_SYSTEMS_DAY, default="sun"): selector.SelectSelector(
        {"options": WEEKDAYS, "translation_key": "weekday"}
    ),
}
WATCHING = {
    vol.Optional(f"{way}_{what}"): selector.selector({picker: {"multiple": True}})
    for way in ("include", "exclude")
    for what, picker in (("entities", "entity"), ("areas", "area"), ("labels", "label"))
}
_TOPICS = [topic.value for topic in Topic]
UPKEEP = {
    vol.Optional(options.CONF_UPKEEP, default=_TOPICS): selector.SelectSelector(
        {"options": _TOPICS, "multiple": True, "translation_key": options.CONF_UPKEEP}
    )
}
HAZARDS = {
    vol.Optional(CONF_NOT_HAZARDS): selector.EntitySelector(
        {"multiple": True, "filter": {"domain": "binary_sensor", "device_class": sorted(DOUBTFUL_HAZARDS)}}
    )
}
ERASE = {vol.Required(CONF_CONFIRM, default=False): selector.BooleanSelector()}
RESIDENTS = {
    vol.Optional(options.CONF_PRIMARY_RESIDENT): selector.selector(_PERSON),
    vol.Optional(options.CONF_TELEGRAM_USERS): selector.selector(
        {
            "object": {
                "multiple": True,
                "label_field": "person",
                "description_field": "user_id",
                "translation_key": options.CONF_TELEGRAM_USERS,
                "fields": {
                    "person": {"required": True, "selector": _PERSON},
                    "user_id": {"required": True, "selector": {"text": {}}},
                },
            }
        }
    ),
}


def dropdown(choices: Mapping[str, str], **more: Any) -> Any:
    """Offer values, each under its label."""
    listed = [{"value": value, "label": label} for value, label in choices.items()]
    return selector.selector({"select": {"options": listed, "mode": "dropdown", **more}})


def messages(hass: HomeAssistant, current: Mapping[str, Any]) -> Fields:
    """Offer the bots, chats and notifiers that there are."""
    fields: Fields = {}
    if entries := bots(hass):
        chats = {str(chat): title for bot in entries for chat, title in allowed_chats(bot).items()}
        titles = {bot.entry_id: bot.title for bot in entries} | {options.NO_BOT: options.NO_BOT}
        fields[vol.Optional(options.CONF_BOT)] = dropdown(titles, translation_key=options.CONF_BOT)
        fields[vol.Optional(options.CONF_CHAT)] = dropdown(chats)
    return fields | notifiers(hass, current)


def recall(hass: HomeAssistant, current: Mapping[str, Any]) -> Fields:
    """Offer the embedding model that is in use, or else the one for the home's language."""
    settings = options.read_semantic(current)
    model = settings.model if settings.is_on else EmbeddingModel.for_language(hass.config.language)
    return {
        vol.Optional(options.CONF_SEMANTIC, default=False): selector.BooleanSelector(),
        vol.Optional(options.CONF_SEMANTIC_MODEL, default=model.value): selector.SelectSelector(
            {"options": [each.value for each in EmbeddingModel], "translation_key": options.CONF_SEMANTIC_MODEL}
        ),
        vol.Optional(options.CONF_SEMANTIC_FOLDER): selector.TextSelector(),
    }


def notifiers(hass: HomeAssistant, current: Mapping[str, Any]) -> Fields:
    """Offer the notifiers that there are, and those that are chosen even if they are missing just now."""
    names = (*notify_targets(hass), *current.get(options.CONF_NOTIFY, ()))
    return {vol.Optional(options.CONF_NOTIFY): dropdown({name: name for name in names}, multiple=True)}


def household(hass: HomeAssistant, current: Mapping[str, Any]) -> Fields:
    """Offer what the first set-up does, and also a forum's topic and the quiet hours."""
    fields, quiet = messages(hass, current), QuietHours()
    if bots(hass):
        fields[vol.Optional(options.CONF_THREAD)] = selector.selector({"number": {"mode": "box"}})
    for key, default in ((options.CONF_QUIET_START, quiet.start), (options.CONF_QUIET_END, quiet.end)):
        fields[vol.Optional(key, default=default.isoformat())] = selector.TimeSelector()
    return fields


def models(hass: HomeAssistant) -> Fields:
    """Offer every agent but our own, which would ask itself for ever."""
    own = [entry.entity_id for entry in er.async_get(hass).entities.values() if entry.platform == DOMAIN]
    agent = selector.EntitySelector({"domain": "conversation", "exclude_entities": own})
    task = selector.EntitySelector({"domain": "ai_task"})
    return {
        vol.Optional(options.CONF_AGENT): agent,
        vol.Optional(options.CONF_AGENT_FALLBACK): agent,
        vol.Optional(options.CONF_DATA): task,
        vol.Optional(options.CONF_DATA_FALLBACK): task,
    }


def voice(hass: HomeAssistant) -> Fields:
    """Offer the user's scripts as the voice hook. Any other action can be typed."""
    scripts = {state.entity_id: state.name for state in hass.states.async_all("script")}
    return {
        vol.Optional(options.CONF_AGENT_NAME): selector.TextSelector(),
        vol.Optional(options.CONF_PERSONA): selector.TextSelector({"multiline": True}),
        vol.Optional(options.CONF_VOICE_HOOK): dropdown(scripts, custom_value=True),
    }
