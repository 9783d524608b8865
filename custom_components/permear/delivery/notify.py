"""Any notify action or entity, with buttons and silent updates on the companion app."""

import html
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE, Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..const import DOMAIN, TITLE
from ..ha.calls import call_action
from .persistent import PersistentTarget
from .target import DeliveryError, Notification, PressHandler, Target
from .telegram import TELEGRAM_BOT, TelegramTarget

_MOBILE_APP = "mobile_app"
_SEND_MESSAGE = "send_message"
# A push that the relay refused or never got is reported here and nowhere else.
_PUSH_LOGGER = "homeassistant.components.mobile_app.notify"
_MAX_BUTTONS = 3  # Android shows no more.

# `push` is for iOS and the rest for Android; each ignores the other's.
_URGENT = {"priority": "high", "push": {"interruption-level": "time-sensitive"}}
# `alert_once` only holds while the notification is on screen. The quiet channel covers one that was swiped away.
_SILENT = {
    "alert_once": True,
    "channel": f"{TITLE} (silent)",
    "importance": "low",
    "push": {"interruption-level": "passive", "sound": "none"},
}


class NotifyTarget(Target):
    """`notify.xyz`: the action of that name if there is one, else the entity."""

    def __init__(self, hass: HomeAssistant, name: str) -> None:
        self.id = name
        self._hass = hass
        self._action = name.removeprefix(f"{Platform.NOTIFY}.")
        self._is_phone = self._action.startswith(f"{_MOBILE_APP}_")
        # All phones fire the same event, and not all say who they are, so each button names its phone.
        self._prefix = f"{DOMAIN}:{self._action}:"

    async def send(self, notification: Notification) -> str:
        if not self._hass.services.has_service(Platform.NOTIFY, self._action):
            await self._send_to_entity(notification)
        elif self._is_phone:
            await self._show(notification, _URGENT if notification.urgent else {})
        elif self._is_legacy_telegram():
            data = {"message": notification.text, "data": {"parse_mode": "plain_text"}}
            await call_action(self._hass, Platform.NOTIFY, self._action, data)
        else:
            await call_action(self._hass, Platform.NOTIFY, self._action, {"message": notification.text})
        return notification.tag

    async def revise(self, receipt: str, notification: Notification) -> None:
        notification = replace(notification, tag=receipt)
        if not self._is_phone:
            return
        if notification.over:
            await self._push("clear_notification", notification.tag, {})
        else:
            await self._show(notification, _SILENT)

    def listen(self, on_press: PressHandler) -> Callable[[], None]:
        @callback
        def is_ours(data: Mapping[str, Any]) -> bool:
            return str(data.get("action")).startswith(self._prefix)

        async def pressed(event: Event) -> None:
            await on_press(self, event.data["action"].removeprefix(self._prefix), event)

        return self._hass.bus.async_listen("mobile_app_notification_action", pressed, event_filter=is_ours)

    async def _show(self, notification: Notification, options: Mapping[str, Any]) -> None:
        if buttons := notification.buttons[:_MAX_BUTTONS]:
            actions = [{"action": self._prefix + button.data, "title": button.label} for button in buttons]
            options = {**options, "actions": actions}
        # The Android app reads a message as HTML, and the iOS app as it is.
        text = html.escape(notification.text, quote=False) if self._is_android() else notification.text
        await self._push(text, notification.tag, options)

    async def _push(self, message: str, tag: str, options: Mapping[str, Any]) -> None:
        data = {"message": message, "data": {"tag": f"{DOMAIN}_{tag}", **options}}
        await call_action(self._hass, Platform.NOTIFY, self._action, data, logger=_PUSH_LOGGER)

    def _is_android(self) -> bool:
        return any(
            phone.data.get("os_name") == "Android"
            for phone in self._hass.config_entries.async_entries(_MOBILE_APP)
            if slugify(f"{_MOBILE_APP}_{phone.data.get('device_name')}") == self._action
        )

    def _is_legacy_telegram(self) -> bool:
        """Tell whether YAML's `platform: telegram` made this action. Nothing public says who made one."""
        services = self._hass.data.get("notify_services", {}).get("telegram", ())
        return any(getattr(service, "_service_name", None) == self._action for service in services)

    async def _send_to_entity(self, notification: Notification) -> None:
        # Home Assistant skips a missing or unavailable entity and reports success.
        state = self._hass.states.get(self.id)
        if state is None or state.state == STATE_UNAVAILABLE:
            raise DeliveryError(f"{self.id} is not available")
        if chat := self._telegram_chat():
            await chat.send(Notification(notification.tag, notification.text))
        else:
            data = {ATTR_ENTITY_ID: self.id, "message": notification.text}
            await call_action(self._hass, Platform.NOTIFY, _SEND_MESSAGE, data)

    def _telegram_chat(self) -> TelegramTarget | None:
        """Return the chat behind a telegram_bot entity, which itself cannot be told not to parse Markdown."""
        entity = er.async_get(self._hass).async_get(self.id)
        if not (entity and entity.platform == TELEGRAM_BOT and entity.config_entry_id and entity.config_subentry_id):
            return None
        bot = self._hass.config_entries.async_get_known_entry(entity.config_entry_id)
        return TelegramTarget(self._hass, bot.entry_id, bot.subentries[entity.config_subentry_id].data["chat_id"])


def notify_target(hass: HomeAssistant, name: str) -> Target:
    """Return the target for a notifier. The persistent one's action could neither edit nor bring back what it shows."""
    return PersistentTarget(hass, name) if name == "notify.persistent_notification" else NotifyTarget(hass, name)


def notify_targets(hass: HomeAssistant) -> list[str]:
    """List the notifiers to choose from. A phone is offered as its action, since its entity takes no buttons."""
    registry = er.async_get(hass)
    actions = hass.services.async_services_for_domain(Platform.NOTIFY).keys() - {_SEND_MESSAGE}
    entities = {
        entity_id
        for entity_id in hass.states.async_entity_ids(Platform.NOTIFY)
        if (entity := registry.async_get(entity_id)) is None or entity.platform != _MOBILE_APP
    }
    return sorted(entities | {f"{Platform.NOTIFY}.{action}" for action in actions})
