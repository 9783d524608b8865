"""The companion app, with buttons, critical pushes and silent updates."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.const import Platform
from homeassistant.core import Event, HomeAssistant, callback

from ..const import DOMAIN
from ..core.roles.shape import Urgency
from ..ha.calls import TIMEOUT, DeliveryError, Failure, call_action
from ..ha.notifiers import PUSH_LOGGER, Phone, phone_named, phones, push
from .push import clearing, push_of
from .remote import RemoteTarget, Sending
from .target import Notification, PressHandler, Target


class PhoneTarget(RemoteTarget):
    """`defaults` is what a group adds to each call, and `variant` tells that apart from the phone by itself."""

    def __init__(self, hass: HomeAssistant, name: str, defaults: Mapping[str, Any], variant: str) -> None:
        super().__init__(hass, name + variant)
        self.name = name
        self._defaults = defaults
        # Where the registration is known it holds to that, as a name can change, or pass to someone else's phone.
        phone = phone_named(hass, name)
        self._entry_id = phone.entry.entry_id if phone else None
        self._prefix = button_prefix(phone.entry.entry_id + variant if phone else self.id)

    async def _send(self, sending: Sending) -> str:
        await self._push(self._showing(sending.notification), sending.patience)
        return sending.notification.tag

    async def revise(self, receipt: str, notification: Notification) -> None:
        notification = replace(notification, tag=receipt, is_silent=True)
        # Whoever slept through a smoke alarm must find it.
        if notification.over and notification.urgency is not Urgency.CRITICAL:
            await self._push(clearing(notification), TIMEOUT)
        else:
            await self._push(self._showing(notification), TIMEOUT)

    def listen(self, on_press: PressHandler) -> Callable[[], None]:
        return listen_for_presses(self._hass, self, (self._prefix, button_prefix(self.id)), on_press)

    def _phone(self) -> Phone | None:
        if self._entry_id is None:
            return phone_named(self._hass, self.name)
        return next((phone for phone in phones(self._hass) if phone.entry.entry_id == self._entry_id), None)

    def _showing(self, notification: Notification) -> dict[str, Any]:
        return push_of(notification, self._phone(), self._prefix, self._defaults)

    async def _push(self, payload: dict[str, Any], patience: float) -> None:
        if phone := self._phone():
            await push(self._hass, phone, payload, patience)
        elif self._entry_id:
            raise DeliveryError(self.name, Failure.UNAVAILABLE)
        else:
            action = self.name.removeprefix(f"{Platform.NOTIFY}.")
            await call_action(self._hass, Platform.NOTIFY, action, payload, logger=PUSH_LOGGER, patience=patience)


def button_prefix(name: str) -> str:
    """All phones fire the same event, and not all say who they are, so each button names its target."""
    return f"{DOMAIN}:{name.removeprefix(f'{Platform.NOTIFY}.')}:"


def listen_for_presses(
    hass: HomeAssistant, target: Target, prefixes: tuple[str, ...], on_press: PressHandler
) -> Callable[[], None]:
    """Report the presses of buttons with these prefixes as the target's, until the returned function is called."""

    @callback
    def is_ours(data: Mapping[str, Any]) -> bool:
        return str(data.get("action")).startswith(prefixes)

    async def pressed(event: Event) -> None:
        await on_press(target, event.data["action"].split(":", 2)[2], event)

    return hass.bus.async_listen("mobile_app_notification_action", pressed, event_filter=is_ours)
