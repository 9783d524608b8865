"""Any notify action or entity, with buttons and silent updates on the companion app."""

import html
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE, Platform
from homeassistant.core import Event, HomeAssistant, callback

from ..const import DOMAIN, TITLE
from ..ha.calls import DeliveryError, call_action
from ..ha.notifiers import MOBILE_APP, PUSH_LOGGER, SEND_MESSAGE, chat_behind, is_android, is_legacy_telegram
from .persistent import PersistentTarget
from .target import Notification, PressHandler, Target
from .telegram import TelegramTarget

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
        self._is_phone = self._action.startswith(f"{MOBILE_APP}_")
        # All phones fire the same event, and not all say who they are, so each button names its phone.
        self._prefix = f"{DOMAIN}:{self._action}:"

    async def send(self, notification: Notification) -> str:
        if not self._hass.services.has_service(Platform.NOTIFY, self._action):
            await self._send_to_entity(notification)
        elif self._is_phone:
            await self._show(notification, _URGENT if notification.urgency.is_pressing else {})
        elif is_legacy_telegram(self._hass, self._action):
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
        text = (
            html.escape(notification.text, quote=False) if is_android(self._hass, self._action) else notification.text
        )
        await self._push(text, notification.tag, options)

    async def _push(self, message: str, tag: str, options: Mapping[str, Any]) -> None:
        data = {"message": message, "data": {"tag": f"{DOMAIN}_{tag}", **options}}
        await call_action(self._hass, Platform.NOTIFY, self._action, data, logger=PUSH_LOGGER)

    async def _send_to_entity(self, notification: Notification) -> None:
        # Home Assistant skips a missing or unavailable entity and reports success.
        state = self._hass.states.get(self.id)
        if state is None or state.state == STATE_UNAVAILABLE:
            raise DeliveryError(f"{self.id} is not available")
        if chat := chat_behind(self._hass, self.id):  # the entity itself cannot be told not to parse Markdown
            await TelegramTarget(self._hass, *chat).send(Notification(notification.tag, notification.text))
        else:
            data = {ATTR_ENTITY_ID: self.id, "message": notification.text}
            await call_action(self._hass, Platform.NOTIFY, SEND_MESSAGE, data)


def notify_target(hass: HomeAssistant, name: str) -> Target:
    """Return the target for a notifier. The persistent one's action could neither edit nor bring back what it shows."""
    return PersistentTarget(hass, name) if name == "notify.persistent_notification" else NotifyTarget(hass, name)
