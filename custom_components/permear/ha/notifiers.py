"""What Home Assistant's Telegram bots, phones and notifications do not say of themselves in public."""

import re
from collections.abc import Mapping
from typing import Any

from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

# Not imported: telegram_bot's library is only installed in homes that use it.
TELEGRAM_BOT = "telegram_bot"
# Each version knows one of the two. Given `chat_id`, old ones send to the first allowed chat without a word.
TELEGRAM_RECIPIENT = "chat_id" if (MAJOR_VERSION, MINOR_VERSION) >= (2026, 3) else "target"
# Old versions report a failed edit here and nowhere else. They quote the text, which may be a private answer.
TELEGRAM_LOGGER = "homeassistant.components.telegram_bot.bot"
MOBILE_APP = "mobile_app"
# A push that the relay refused or never got is reported here and nowhere else.
PUSH_LOGGER = "homeassistant.components.mobile_app.notify"
SEND_MESSAGE = "send_message"
# Each match ends where a backslash goes. Other punctuation is left alone, for automations that forward the text.
_BEFORE_MARKUP = re.compile(
    r"""
    (?=[\\`*_~\[\]<>&|\#])    # markup anywhere
    | ^(?=[-+=:])             # lists, rules, underlined headings and tables
    | ^\d+(?=[.)](?:\s|$))    # numbered lists
    | (?=://) | www(?=\.)     # bare links, inside which a backslash would show
    """,
    re.VERBOSE,
)


def bots(hass: HomeAssistant) -> list[ConfigEntry]:
    """List the enabled bots, loaded or not."""
    return hass.config_entries.async_entries(TELEGRAM_BOT, include_ignore=False, include_disabled=False)


def allowed_chats(entry: ConfigEntry) -> dict[int, str]:
    """Map the id of each chat that a bot may use to its title."""
    return {
        chat.data["chat_id"]: chat.title
        for chat in entry.subentries.values()
        if chat.subentry_type == "allowed_chat_ids"
    }


def bot_of(event_data: Mapping[str, Any], default: str) -> str:
    """Return the config entry that a telegram_bot event is from. Old versions do not say."""
    return str(event_data.get("bot", {}).get("config_entry_id", default))


def chat_behind(hass: HomeAssistant, entity_id: str) -> tuple[str, int] | None:
    """Return the bot and the chat of a telegram_bot entity."""
    entity = er.async_get(hass).async_get(entity_id)
    if not (entity and entity.platform == TELEGRAM_BOT and entity.config_entry_id and entity.config_subentry_id):
        return None
    bot = hass.config_entries.async_get_known_entry(entity.config_entry_id)
    return bot.entry_id, bot.subentries[entity.config_subentry_id].data["chat_id"]


def is_legacy_telegram(hass: HomeAssistant, action: str) -> bool:
    """Tell whether YAML's `platform: telegram` made a notify action."""
    services = hass.data.get("notify_services", {}).get("telegram", ())
    return any(getattr(service, "_service_name", None) == action for service in services)


def is_android(hass: HomeAssistant, action: str) -> bool:
    """Tell whether a notify action is an Android phone's."""
    return any(
        phone.data.get("os_name") == "Android"
        for phone in hass.config_entries.async_entries(MOBILE_APP)
        if slugify(f"{MOBILE_APP}_{phone.data.get('device_name')}") == action
    )


def notify_targets(hass: HomeAssistant) -> list[str]:
    """List the notifiers to choose from. A phone is offered as its action, since its entity takes no buttons."""
    registry = er.async_get(hass)
    actions = hass.services.async_services_for_domain(Platform.NOTIFY).keys() - {SEND_MESSAGE}
    entities = {
        entity_id
        for entity_id in hass.states.async_entity_ids(Platform.NOTIFY)
        if (entity := registry.async_get(entity_id)) is None or entity.platform != MOBILE_APP
    }
    return sorted(entities | {f"{Platform.NOTIFY}.{action}" for action in actions})


def is_shown(hass: HomeAssistant, notification_id: str) -> bool:
    """Tell whether a persistent notification is there."""
    return notification_id in hass.data.get(persistent_notification.DOMAIN, ())


def escape_markdown(text: str) -> str:
    """Return Markdown that the frontend shows as this very text, less any indent, which would make it code."""
    return "  \n".join(_BEFORE_MARKUP.sub(r"\g<0>\\", line.strip()) for line in text.splitlines())
