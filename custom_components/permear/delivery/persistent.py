"""Home Assistant's persistent notifications: a target where there is no other, and a stand-in for hazards."""

import time
from collections.abc import Mapping

from homeassistant.components import persistent_notification
from homeassistant.components.persistent_notification import UpdateType, async_register_callback
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ..const import DOMAIN, TITLE
from ..core.clock import DAY
from ..core.engine.message import Message
from ..core.engine.state import State
from ..ha.notifiers import escape_markdown, is_shown
from ..language.writing.words import Words
from .compose import notification_of
from .target import Notification, Target

# After this long, a message that is not about something that still holds is no longer worth bringing back.
_NEWS_FOR = 2 * DAY


class PersistentTarget(Target):
    """They have no buttons, and a restart erases them."""

    is_local = True

    def __init__(self, hass: HomeAssistant, name: str = persistent_notification.DOMAIN) -> None:
        self.id = name
        self._hass = hass

    async def send(self, notification: Notification) -> str:
        return self.show(notification)

    async def revise(self, receipt: str, notification: Notification) -> None:
        if notification.over and not notification.urgency.is_pressing:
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


class PersistentKeeper:
    """Shows hazards that have reached nobody, and brings back what a restart erased."""

    def __init__(self, hass: HomeAssistant, state: State, words: Words) -> None:
        self._hass = hass
        self._state = state
        self._words = words
        self._persistent = PersistentTarget(hass)
        self._stand_ins: dict[int, tuple[str, int]] = {}
        """The receipt and the revision of each undelivered hazard that is shown."""

    @callback
    def start(self, targets: list[Target]) -> CALLBACK_TYPE:
        """Bring back what nobody had dismissed, and every hazard that goes on. Then note dismissals."""
        going = {c.message for c in self._state.conditions.values() if not c.finding.momentary}
        for message in self._state.messages.values():
            if message.id in going or (message.is_open and message.is_vital):
                is_wanted = message.is_vital or not message.is_dismissed
            else:
                is_news = time.time() - message.at < _NEWS_FOR and (message.is_urgent or not message.is_over)
                is_wanted = is_news and not message.is_dismissed
            for target in targets if is_wanted else ():
                receipt = message.receipts.get(target.id)
                if target.is_local and receipt and receipt.handle and not is_shown(self._hass, receipt.handle):
                    self._persistent.show(self._notification(message), receipt.handle)
                    message.is_dismissed = False
        return async_register_callback(self._hass, self._on_change)

    def stand_in(self, message: Message) -> None:
        """Until a hazard has reached someone, anyone who opens Home Assistant sees it."""
        receipt, revision = self._stand_ins.get(message.id, (None, None))
        is_outdated = message.is_vital and message.delivered is None and revision != message.revision
        if is_outdated and (receipt is None or is_shown(self._hass, receipt)):
            self._stand_ins[message.id] = self._persistent.show(self._notification(message), receipt), message.revision

    def delivered(self, message: Message, target: Target) -> None:
        """Take away a stand-in, which may be from before a reload."""
        self._stand_ins.pop(message.id, None)
        if message.is_vital and not target.is_local:
            shown = self._persistent.receipt_for(self._notification(message))
            if is_shown(self._hass, shown) and all(receipt.handle != shown for receipt in message.receipts.values()):
                self._persistent.dismiss(shown)

    def _notification(self, message: Message) -> Notification:
        return notification_of(self._words, message, time.time())

    @callback
    def _on_change(self, change: UpdateType, notifications: Mapping[str, object]) -> None:
        for key, message in self._state.messages.items() if change is UpdateType.REMOVED else ():
            if any(receipt.handle in notifications for receipt in message.receipts.values()):
                message.is_dismissed = True
                self._state.messages.dirty.add(key)
