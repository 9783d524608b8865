"""A Telegram chat, reached through Home Assistant's telegram_bot integration."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import batched
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.const import CONF_PLATFORM
from homeassistant.core import Event, HomeAssistant, callback

from ..const import DOMAIN
from ..ha.calls import DeliveryError, call_action
from ..ha.notifiers import TELEGRAM_BOT, TELEGRAM_LOGGER, TELEGRAM_RECIPIENT, allowed_chats, bot_of, bots
from ..ha.recorder.unrecorded import Unrecorded
from .target import Button, Notification, PressHandler, Target

# Telegram's refusals of an edit that changes nothing, and of one to a message that the resident deleted.
_NOTHING_TO_EDIT = ("message is not modified", "message to edit not found")
_PREFIX = f"{DOMAIN}:"
_MAX_LENGTH = 4096  # UTF-16 code units, so an emoji counts as two
_BUTTONS_PER_ROW = 2  # A phone cuts the labels short when three share a row.
_ELLIPSIS = "…"


class TelegramTarget(Target):
    """One chat of one bot. A receipt lists the ids of the messages that a notification took."""

    def __init__(self, hass: HomeAssistant, entry_id: str, chat_id: int) -> None:
        self.id = f"telegram:{chat_id}"
        self.entry_id = entry_id
        self.chat_id = chat_id
        self._hass = hass

    async def send(self, notification: Notification) -> str:
        message_ids: list[str] = []
        for content in self._contents(_split(notification.text), notification.buttons):
            data = {**content, TELEGRAM_RECIPIENT: [self.chat_id], "disable_notification": bool(message_ids)}
            response = await self._call("send_message", data, return_response=True)
            message_ids.append(str(response["chats"][0]["message_id"]))
        return ",".join(message_ids)

    async def revise(self, receipt: str, notification: Notification) -> None:
        message_ids = receipt.split(",")
        contents = self._contents(_fit(notification.text, len(message_ids)), notification.buttons)
        for message_id, content in zip(message_ids, contents, strict=True):
            try:
                await self._call("edit_message", {**content, "chat_id": self.chat_id, "message_id": int(message_id)})
            except DeliveryError as err:
                if not any(refusal in str(err.__cause__).lower() for refusal in _NOTHING_TO_EDIT):
                    raise

    def listen(self, on_press: PressHandler) -> Callable[[], None]:
        @callback
        def is_ours(data: Mapping[str, Any]) -> bool:
            return self.hears(data) and str(data.get("data")).startswith(_PREFIX)

        async def pressed(event: Event) -> None:
            data = event.data["data"].removeprefix(_PREFIX)
            await asyncio.gather(self._acknowledge(event.data["id"]), on_press(self, data, event))

        return self._hass.bus.async_listen("telegram_callback", pressed, event_filter=is_ours)

    def hears(self, event_data: Mapping[str, Any]) -> bool:
        """Tell whether a telegram_bot event is from this chat and bot."""
        return (event_data.get("chat_id"), bot_of(event_data, self.entry_id)) == (self.chat_id, self.entry_id)

    async def _acknowledge(self, query_id: str) -> None:
        """Stop the button's spinner. Telegram refuses when the press is old, and the press still counts."""
        with suppress(DeliveryError):
            await self._call("answer_callback_query", {"callback_query_id": query_id, "message": ""})

    def _contents(self, parts: list[str], buttons: tuple[Button, ...]) -> list[dict[str, Any]]:
        contents: list[dict[str, Any]] = [
            {"message": Unrecorded(part), "parse_mode": "plain_text", "disable_web_page_preview": True}
            for part in parts
        ]
        # A broadcast bot receives nothing, so its buttons would be dead.
        if buttons and self._loaded_bot().data[CONF_PLATFORM] != "broadcast":
            keys = ([button.label, _PREFIX + button.data] for button in buttons)
            contents[-1]["inline_keyboard"] = [list(row) for row in batched(keys, _BUTTONS_PER_ROW)]
        return contents

    async def _call(self, action: str, data: dict[str, Any], *, return_response: bool = False) -> Any:
        data = {**data, "config_entry_id": self._loaded_bot().entry_id}
        return await call_action(
            self._hass, TELEGRAM_BOT, action, data, return_response=return_response, logger=TELEGRAM_LOGGER, hush=True
        )

    def _loaded_bot(self) -> ConfigEntry:
        entry = self._hass.config_entries.async_get_entry(self.entry_id)
        if entry is None or entry.state is not ConfigEntryState.LOADED:
            raise DeliveryError("The Telegram bot is not loaded")
        return entry


def find_target(hass: HomeAssistant, entry_id: str | None, chat_id: int | None) -> TelegramTarget | None:
    """Return the first allowed chat that fits the user's choice, where a blank fits any."""
    for entry in bots(hass):
        for chat in allowed_chats(entry):
            if (not entry_id or entry_id == entry.entry_id) and (not chat_id or chat_id == chat):
                return TelegramTarget(hass, entry.entry_id, chat)
    return None


def _split(text: str) -> list[str]:
    """Cut text into messages, at the largest kind of break that leaves each at least half full."""
    parts = []
    text = text.strip()
    while (head := _head(text, _MAX_LENGTH)) != text:
        breaks = (head.rfind(mark, len(head) // 2) for mark in ("\n\n", "\n", ". ", " "))
        cut = next((index + 1 for index in breaks if index >= 0), len(head))
        parts.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*parts, text]


def _fit(text: str, count: int) -> list[str]:
    """Spread text over exactly `count` messages, as one more would notify again. It ends in the last one."""
    parts = _split(text)
    if len(parts) > count:
        return [*parts[: count - 1], _head(parts[count - 1], _MAX_LENGTH - 1) + _ELLIPSIS]
    return [_ELLIPSIS] * (count - len(parts)) + parts


def _head(text: str, units: int) -> str:
    """Return as many whole characters as fit in so many UTF-16 code units."""
    for index, character in enumerate(text):
        units -= 2 if ord(character) > 0xFFFF else 1
        if units < 0:
            return text[:index]
    return text
