"""Notifiers that can only send: text messages, e-mail, speakers and the like."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant

from ..ha.calls import DeliveryError, Failure, call_action
from ..ha.notifiers import GROUP, MOBILE_APP, PUSH_LOGGER, SEND_MESSAGE, platform_of
from .phone import button_prefix, listen_for_presses
from .push import push_of, with_defaults
from .remote import RemoteTarget, Sending
from .target import Notification, PressHandler


class EntityTarget(RemoteTarget):
    """A notify entity, which takes nothing but text."""

    async def _send(self, sending: Sending) -> str:
        return await sending.part(_send_to_entity(self._hass, self.id, sending))


class DeadTarget(RemoteTarget):
    """A notifier that is set up so that it reaches nobody, though a call to it would seem to succeed."""

    def __init__(self, hass: HomeAssistant, name: str, failure: Failure) -> None:
        super().__init__(hass, name)
        self._failure = failure

    async def _send(self, sending: Sending) -> str:
        raise DeliveryError(self.id, self._failure)


class NotifyTarget(RemoteTarget):
    """`notify.xyz`: the action of that name if there is one when it sends, else the entity.

    `defaults` is what a group adds to each call, and `variant` tells that apart from the notifier by itself.
    """

    def __init__(self, hass: HomeAssistant, name: str, defaults: Mapping[str, Any], variant: str) -> None:
        super().__init__(hass, name + variant)
        self._name = name
        self._action = name.removeprefix(f"{Platform.NOTIFY}.")
        self._defaults = defaults

    async def _send(self, sending: Sending) -> str:
        if self._hass.services.has_service(Platform.NOTIFY, self._action):
            return await sending.part(self._send_to_action(sending))
        return await sending.part(_send_to_entity(self._hass, self._name, sending))

    async def revise(self, receipt: str, notification: Notification) -> None:
        await self._send_if_news(replace(notification, is_silent=True) if self._may_be_phones else notification)

    def listen(self, on_press: PressHandler) -> Callable[[], None]:
        return listen_for_presses(self._hass, self, (button_prefix(self.id),), on_press)

    @property
    def _may_be_phones(self) -> bool:
        """Tell whether it is a group whose members were not known when it was chosen."""
        return platform_of(self._hass, self._action) in (GROUP, MOBILE_APP)

    async def _send_to_action(self, sending: Sending) -> str:
        notification = sending.notification
        data: dict[str, Any] = {"message": notification.text}
        if self._may_be_phones:
            data = push_of(notification, None, button_prefix(self.id), self._defaults)
        data = with_defaults(data, self._defaults)
        await call_action(
            self._hass, Platform.NOTIFY, self._action, data, logger=PUSH_LOGGER, patience=sending.patience
        )
        return notification.tag


async def _send_to_entity(hass: HomeAssistant, entity_id: str, sending: Sending) -> str:
    # Home Assistant skips a missing or unavailable entity and reports success.
    state = hass.states.get(entity_id)
    if state is None or state.state == STATE_UNAVAILABLE:
        raise DeliveryError(entity_id, Failure.UNAVAILABLE)
    data = {ATTR_ENTITY_ID: entity_id, "message": sending.notification.text}
    await call_action(hass, Platform.NOTIFY, SEND_MESSAGE, data, patience=sending.patience)
    return sending.notification.tag
