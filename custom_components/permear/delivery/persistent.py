"""Home Assistant's persistent notifications, for homes with nowhere else to send to."""

from homeassistant.components import persistent_notification
from homeassistant.core import HomeAssistant

from ..const import DOMAIN, TITLE
from ..ha.notifiers import escape_markdown, is_shown
from .target import Notification, Target


class PersistentTarget(Target):
    """They have no buttons, and a restart erases them."""

    is_local = True

    def __init__(self, hass: HomeAssistant, name: str = persistent_notification.DOMAIN) -> None:
        self.id = name
        self._hass = hass

    async def send(self, notification: Notification) -> str:
        return self.show(notification)

    async def revise(self, receipt: str, notification: Notification) -> None:
        if notification.over and not notification.urgent:
            self.dismiss(receipt)
        elif is_shown(self._hass, receipt):  # to update a dismissed notification would bring it back
            self.show(notification, receipt)

    def show(self, notification: Notification, receipt: str | None = None) -> str:
        receipt = receipt or self.receipt_for(notification)
        persistent_notification.async_create(self._hass, escape_markdown(notification.text), TITLE, receipt)
        return receipt

    def receipt_for(self, notification: Notification) -> str:
        return f"{DOMAIN}_{notification.tag}"

    def dismiss(self, receipt: str) -> None:
        persistent_notification.async_dismiss(self._hass, receipt)
