"""From the name of a notify action, entity or group to the targets behind it."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from json import dumps
from typing import Any

import voluptuous as vol
from homeassistant.const import ATTR_ENTITY_ID, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

from ..ha import notifiers
from ..ha.calls import Failure
from ..ha.notifiers import MOBILE_APP, SEND_MESSAGE
from .persistent import PersistentTarget
from .phone import PhoneTarget
from .plain import DeadTarget, EntityTarget, NotifyTarget
from .push import with_defaults
from .target import Target
from .telegram import TelegramTarget, find_target

_NOTIFY = f"{Platform.NOTIFY}."
_TELEGRAM_CALL = vol.Schema(
    {
        "target": vol.All(cv.ensure_list, [vol.All(vol.Coerce(int), vol.NotIn([0]))]),
        vol.Optional("data", default=dict): {"message_thread_id": vol.Coerce(int)},
    },
    extra=vol.REMOVE_EXTRA,
)


def notify_targets_for(hass: HomeAssistant, name: str) -> list[Target]:
    """Return the target for a notifier or, for a group, one for each member, which may be none.

    A phone or a chat has the same id however it was named. Ask again when notifiers come or go.
    """
    is_action = hass.services.has_service(Platform.NOTIFY, name.removeprefix(_NOTIFY))
    behind = None if is_action else _behind_entity(hass, name, set())
    targets: dict[str, Target] = {}
    for target in _for_action(hass, name, {}, frozenset()) if behind is None else behind:
        targets.setdefault(target.id, target)
    return list(targets.values())


def _for_action(
    hass: HomeAssistant, name: str, defaults: Mapping[str, Any], within: frozenset[str]
) -> Iterator[Target]:
    action = name.removeprefix(_NOTIFY)
    if name in within:  # a group that holds itself
        return
    if (members := notifiers.group_actions(hass, action)) is not None:
        for member, own in members:
            yield from _for_action(hass, _NOTIFY + member, with_defaults(defaults, own), within | {name})
    elif action == "persistent_notification":  # its action could neither edit nor bring back what it shows
        yield PersistentTarget(hass, name)
    elif action == SEND_MESSAGE and ATTR_ENTITY_ID in defaults:
        for entity_id in cv.ensure_list_csv(defaults[ATTR_ENTITY_ID]):
            yield from _for_entity(hass, str(entity_id), set())
    elif action.startswith(f"{MOBILE_APP}_"):
        phone = notifiers.phone_named(hass, name)
        yield _phone(hass, phone.name if phone else name, defaults)
    elif notifiers.platform_of(hass, action) == MOBILE_APP and "target" not in defaults:  # it goes to every phone
        yield from (_phone(hass, phone.name, defaults) for phone in notifiers.phones(hass))
    elif chat_id := notifiers.chat_of_action(hass, action):  # its action would not say that a send failed
        yield from _chats(hass, name, {"target": chat_id, **defaults})
    else:
        yield NotifyTarget(hass, name, defaults, _variant(defaults))


def _chats(hass: HomeAssistant, name: str, call: Mapping[str, Any]) -> list[Target]:
    """Return where a YAML `telegram` notifier sends. A group may give it other chats, or a topic."""
    try:
        call = _TELEGRAM_CALL(dict(call))
    except vol.Invalid:
        return [DeadTarget(hass, name, Failure.CHAT_NO_NUMBER)]
    return [
        find_target(hass, None, chat_id, call["data"].get("message_thread_id"))
        or DeadTarget(hass, name, Failure.CHAT_NOT_ALLOWED)
        for chat_id in call["target"]
    ]


def _for_entity(hass: HomeAssistant, entity_id: str, seen: set[str]) -> list[Target]:
    behind = _behind_entity(hass, entity_id, seen)
    return [EntityTarget(hass, entity_id)] if behind is None else behind


def _behind_entity(hass: HomeAssistant, entity_id: str, seen: set[str]) -> list[Target] | None:
    """Return the phone, the chat or the members that an entity stands for, as those can do more than the entity."""
    if entity_id in seen:
        return []
    seen.add(entity_id)
    if phone := notifiers.phone_behind(hass, entity_id):
        return [_phone(hass, phone.name, {})]
    if chat := notifiers.chat_behind(hass, entity_id):
        return [TelegramTarget(hass, *chat)]
    if (members := notifiers.group_entities(hass, entity_id)) is not None:
        return [target for member in members for target in _for_entity(hass, member, seen)]
    return None


def _phone(hass: HomeAssistant, name: str, defaults: Mapping[str, Any]) -> Target:
    defaults = {key: value for key, value in defaults.items() if key in ("title", "data")}  # a phone ignores the rest
    return PhoneTarget(hass, name, defaults, _variant(defaults))


def _variant(defaults: Mapping[str, Any]) -> str:
    """Return what a group's settings add to a member's id. It is a digest, as they hold private addresses."""
    return f"#{sha256(dumps(_in_order(defaults), default=str).encode()).hexdigest()[:8]}" if defaults else ""


def _in_order(value: object) -> object:
    """Sort by key as text, since YAML's keys need not be of one type."""
    if isinstance(value, Mapping):
        return {str(key): _in_order(value[key]) for key in sorted(value, key=str)}
    return value
