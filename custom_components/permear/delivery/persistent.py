"""Home Assistant's persistent notifications, for homes with nowhere else to send to."""

import re

from homeassistant.components import persistent_notification
from homeassistant.core import HomeAssistant

from ..const import DOMAIN, TITLE
from .target import Notification, Target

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
        elif self.shows(receipt):  # to update a dismissed notification would bring it back
            self.show(notification, receipt)

    def show(self, notification: Notification, receipt: str | None = None) -> str:
        receipt = receipt or self.receipt_for(notification)
        persistent_notification.async_create(self._hass, escape_markdown(notification.text), TITLE, receipt)
        return receipt

    def receipt_for(self, notification: Notification) -> str:
        return f"{DOMAIN}_{notification.tag}"

    def shows(self, receipt: str) -> bool:
        # There is no function that lists them.
        return receipt in self._hass.data.get(persistent_notification.DOMAIN, ())

    def dismiss(self, receipt: str) -> None:
        persistent_notification.async_dismiss(self._hass, receipt)


def escape_markdown(text: str) -> str:
    """Return Markdown that the frontend shows as this very text, less any indent, which would make it code."""
    return "  \n".join(_BEFORE_MARKUP.sub(r"\g<0>\\", line.strip()) for line in text.splitlines())
