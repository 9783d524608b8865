"""What Home Assistant's Telegram bots, phones and notifications do not say of themselves in public."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntry, UnknownEntry
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from .calls import TIMEOUT, DeliveryError, Failure, call, call_action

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
GROUP = "group"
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


def username_of(hass: HomeAssistant, entry_id: str) -> str | None:
    """Return the name by which a loaded bot is addressed."""
    try:
        return str(hass.config_entries.async_get_known_entry(entry_id).runtime_data.bot.username)
    except (AttributeError, RuntimeError, UnknownEntry):
        return None


def announces_attachments(hass: HomeAssistant) -> bool:
    """Tell whether telegram_bot has an event for attachments. Without it, each comes as a text that is None."""
    return hass.services.has_service(TELEGRAM_BOT, "download_file")


async def show_typing(bot: ConfigEntry, chat_id: int, thread_id: int | None, patience: float) -> None:
    """Show "typing" in a chat, for which old versions have no action. Raises DeliveryError."""

    async def send() -> None:
        await bot.runtime_data.bot.send_chat_action(chat_id, "typing", message_thread_id=thread_id)

    await call("Typing", send, logger=None, patience=patience)


async def fetch_file(bot: ConfigEntry, file_id: str) -> bytes:
    """Download a file into memory, where telegram_bot's action would write it to disk. Raises DeliveryError."""

    async def fetch() -> bytes:
        file = await bot.runtime_data.bot.get_file(file_id)
        return bytes(await file.download_as_bytearray())

    return await call("The download", fetch, logger=None, patience=TIMEOUT)


def chat_behind(hass: HomeAssistant, entity_id: str) -> tuple[str, int] | None:
    """Return the bot and the chat of a telegram_bot entity."""
    entity = er.async_get(hass).async_get(entity_id)
    if not (entity and entity.platform == TELEGRAM_BOT and entity.config_entry_id and entity.config_subentry_id):
        return None
    chat = hass.config_entries.async_get_known_entry(entity.config_entry_id).subentries.get(entity.config_subentry_id)
    return (entity.config_entry_id, chat.data["chat_id"]) if chat else None


def chat_of_action(hass: HomeAssistant, action: str) -> int | None:
    """Return the chat of a YAML `telegram` notifier."""
    is_telegram = platform_of(hass, action) == "telegram"
    return getattr(_service_behind(hass, action), "_chat_id", None) if is_telegram else None


def platform_of(hass: HomeAssistant, action: str) -> str | None:
    """Return the integration whose `notify` platform made an action."""
    package, _, module = type(_service_behind(hass, action)).__module__.rpartition(".")
    return package.rpartition(".")[2] if module == Platform.NOTIFY else None


def group_actions(hass: HomeAssistant, action: str) -> list[tuple[str, Mapping[str, Any]]] | None:
    """Return each member of a YAML group, with what it adds to a call. None if it is no group, or cannot be read."""
    if platform_of(hass, action) != GROUP:
        return None
    try:
        return [(member["action"], dict(member.get("data", {}))) for member in _service_behind(hass, action).entities]
    except (AttributeError, KeyError, TypeError, ValueError):
        return None


def group_entities(hass: HomeAssistant, entity_id: str) -> list[str] | None:
    """Return the members of a group entity, loaded or not. None if it is no group, or cannot be read."""
    registry = er.async_get(hass)
    entity = registry.async_get(entity_id)
    if not (entity and entity.platform == GROUP and entity.config_entry_id):
        return None
    group = hass.config_entries.async_get_entry(entity.config_entry_id)
    if group is None or (members := group.options.get("entities")) is None:
        return None
    return [found for member in members if (found := er.async_resolve_entity_id(registry, member))]


@dataclass(frozen=True, slots=True)
class Phone:
    """A companion app that takes pushes."""

    name: str
    """`notify.` and its action. Users whose phones have the same name share one action, so theirs have a suffix."""
    action: str
    entry: ConfigEntry

    @property
    def system(self) -> str:
        return str(self.entry.data.get("os_name"))

    @property
    def envelope(self) -> dict[str, Any]:
        """Return what mobile_app adds to each push."""
        data = self.entry.data
        details = {key: data.get(key) for key in ("app_id", "app_version", "webhook_id", "os_version")}
        return {"push_token": data["app_data"].get("push_token"), "registration_info": details}


def phones(hass: HomeAssistant) -> list[Phone]:
    """List the enabled phones, loaded or not. Of one user's with the same name, only the latest counts."""
    by_action: dict[str, dict[str, ConfigEntry]] = {}
    for entry in hass.config_entries.async_entries(MOBILE_APP, include_ignore=False, include_disabled=False):
        app = entry.data.get("app_data", {})
        if ("push_token" in app and "push_url" in app) or "push_websocket_channel" in app:
            action = slugify(f"{MOBILE_APP}_{entry.data['device_name']}")
            by_action.setdefault(action, {})[entry.data["user_id"]] = entry
    return [
        Phone(f"{Platform.NOTIFY}.{action}" + (f"_{user_id[:8]}" if len(owners) > 1 else ""), action, entry)
        for action, owners in by_action.items()
        for user_id, entry in owners.items()
    ]


def phones_of(hass: HomeAssistant, user_id: str) -> list[str]:
    """List the names of a user's phones. Not every one is an action: see `Phone.name`."""
    return [phone.name for phone in phones(hass) if phone.entry.data["user_id"] == user_id]


def phone_named(hass: HomeAssistant, name: str) -> Phone | None:
    """Return the phone of this name or, for an action that several share, the one that the action reaches."""
    fitting = [phone for phone in phones(hass) if name in (phone.name, f"{Platform.NOTIFY}.{phone.action}")]
    return next((phone for phone in fitting if _has_its_action(hass, phone)), fitting[-1] if fitting else None)


def phone_behind(hass: HomeAssistant, entity_id: str) -> Phone | None:
    """Return the phone of a mobile_app entity."""
    entity = er.async_get(hass).async_get(entity_id)
    return next((phone for phone in phones(hass) if entity and phone.entry.entry_id == entity.config_entry_id), None)


async def push(hass: HomeAssistant, phone: Phone, payload: dict[str, Any], patience: float) -> None:
    """Send to this phone and no other, even if its action goes to a namesake. Raises DeliveryError."""
    service = _service_behind(hass, phone.action)
    if service is None:
        raise DeliveryError(phone.name, Failure.UNAVAILABLE)
    if _has_its_action(hass, phone):
        await call_action(hass, Platform.NOTIFY, phone.action, payload, logger=PUSH_LOGGER, patience=patience)
    else:
        send = partial(service.async_send_message, **payload | {"target": [phone.entry.data["webhook_id"]]})
        await call(phone.name, send, logger=PUSH_LOGGER, patience=patience)


def entity_link(entity_id: str) -> str:
    """Return the path at which the frontend opens an entity's dialog."""
    return f"/?more-info-entity-id={entity_id}"


def _has_its_action(hass: HomeAssistant, phone: Phone) -> bool:
    reached = getattr(_service_behind(hass, phone.action), "registered_targets", {}).get(phone.action)
    return reached in (None, phone.entry.data["webhook_id"])


def _service_behind(hass: HomeAssistant, action: str) -> Any:
    """Return the object that serves a notify action. Notify's own list gets it only after the action is announced."""
    service = hass.services.async_services_for_domain(Platform.NOTIFY).get(action)
    return service and getattr(service.job.target, "__self__", service)


def notifier_settings(hass: HomeAssistant) -> list[Mapping[str, object]]:
    """Return the attributes of what serves each notify action. A YAML notifier has its settings nowhere else."""
    actions = hass.services.async_services_for_domain(Platform.NOTIFY)
    return [getattr(_service_behind(hass, action), "__dict__", {}) for action in actions]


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
