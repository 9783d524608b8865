"""A Telegram chat, reached through Home Assistant's telegram_bot integration."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import batched
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.const import CONF_PLATFORM
from homeassistant.core import Event, HomeAssistant, callback

from ..const import DOMAIN
from ..ha.calls import TIMEOUT, DeliveryError, Failure, call_action
from ..ha.notifiers import (
    TELEGRAM_BOT,
    TELEGRAM_LOGGER,
    TELEGRAM_RECIPIENT,
    allowed_chats,
    bot_of,
    bots,
    fetch_file,
    show_typing,
)
from ..ha.recorder.unrecorded import Unrecorded
from .remote import UNCONFIRMED, RemoteTarget, Sending
from .target import Button, Notification, PressHandler

# Telegram's refusals of an edit that changes nothing, and of one to a message that the resident deleted.
_NOTHING_TO_EDIT = ("message is not modified", "message to edit not found")
# A topic may be closed or deleted, and replies in a group without topics have a thread id too. The chat gets it then.
_NO_SUCH_TOPIC = ("thread not found", "topic_closed", "topic_deleted")
_PREFIX = f"{DOMAIN}:"
_MAX_LENGTH = 4096  # UTF-16 code units, so an emoji counts as two
_BUTTONS_PER_ROW = 2  # A phone cuts the labels short when three share a row.
_ELLIPSIS = "…"


class TelegramTarget(RemoteTarget):
    """One chat of one bot, or a topic in it. A receipt lists the ids of the messages that a notification took."""

    def __init__(self, hass: HomeAssistant, entry_id: str, chat_id: int, thread_id: int | None = None) -> None:
        super().__init__(hass, f"telegram:{chat_id}")
        self.entry_id = entry_id
        self.chat_id = chat_id
        self.thread_id = thread_id

    def in_topic(self, thread_id: int | None) -> "TelegramTarget":
        """Return the target for a topic of this chat, or with None for the chat itself."""
        if thread_id == self.thread_id:
            return self
        return TelegramTarget(self._hass, self.entry_id, self.chat_id, thread_id)

    async def _send(self, sending: Sending) -> str:
        notification, message_ids = sending.notification, sending.arrived
        for content in self._contents(_split(notification.text), notification.buttons)[len(message_ids) :]:
            is_silent = notification.is_silent or bool(message_ids)
            data = {**content, TELEGRAM_RECIPIENT: [self.chat_id], "disable_notification": is_silent}
            message_ids.append(await sending.part(self._send_message(data, sending.patience)))
        return ",".join(message_ids)

    async def _send_message(self, data: dict[str, Any], patience: float) -> str:
        send = partial(self._call, "send_message", return_response=True, patience=patience)
        try:
            response = await send(data if self.thread_id is None else {**data, "message_thread_id": self.thread_id})
        except DeliveryError as err:
            if self.thread_id is None or not _is_refused(err, _NO_SUCH_TOPIC):
                raise
            response = await send(data)
        return str(response["chats"][0]["message_id"])

    async def revise(self, receipt: str, notification: Notification) -> None:
        message_ids = receipt.split(",")
        if UNCONFIRMED in message_ids:
            await self._send_if_news(notification)
            return
        contents = self._contents(_fit(notification.text, len(message_ids)), notification.buttons)
        for message_id, content in zip(message_ids, contents, strict=True):
            try:
                await self._call("edit_message", {**content, "chat_id": self.chat_id, "message_id": int(message_id)})
            except DeliveryError as err:
                if not _is_refused(err, _NOTHING_TO_EDIT):
                    raise

    async def show_typing(self, patience: float) -> None:
        """Show "typing" where an answer would go. Raises DeliveryError."""
        try:
            await show_typing(self._loaded_bot(), self.chat_id, self.thread_id, patience)
        except DeliveryError as err:
            if self.thread_id is None or not _is_refused(err, _NO_SUCH_TOPIC):
                raise
            await self.in_topic(None).show_typing(patience)

    async def fetch(self, file_id: str) -> bytes:
        """Return a file that was sent to the bot. Raises DeliveryError."""
        return await fetch_file(self._loaded_bot(), file_id)

    def listen(self, on_press: PressHandler) -> Callable[[], None]:
        """Hand `on_press` the target for the topic in which the button was pressed."""

        @callback
        def is_ours(data: Mapping[str, Any]) -> bool:
            return self.hears(data) and str(data.get("data")).startswith(_PREFIX)

        async def pressed(event: Event) -> None:
            data = event.data["data"].removeprefix(_PREFIX)
            topic = self.in_topic(event.data["message"].get("message_thread_id"))
            await asyncio.gather(self._acknowledge(event.data["id"]), on_press(topic, data, event))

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

    async def _call(
        self, action: str, data: dict[str, Any], *, return_response: bool = False, patience: float = TIMEOUT
    ) -> Any:
        data = {**data, "config_entry_id": self._loaded_bot().entry_id}
        return await call_action(
            self._hass,
            TELEGRAM_BOT,
            action,
            data,
            return_response=return_response,
            logger=TELEGRAM_LOGGER,
            hush=True,
            patience=patience,
        )

    def _loaded_bot(self) -> ConfigEntry:
        entry = self._hass.config_entries.async_get_entry(self.entry_id)
        if entry is None or entry.state is not ConfigEntryState.LOADED:
            raise DeliveryError(self.id, Failure.BOT_NOT_LOADED)
        return entry


def find_target(
    hass: HomeAssistant, entry_id: str | None, chat_id: int | None, thread_id: int | None = None
) -> TelegramTarget | None:
    """Return the first allowed chat that fits the user's choice, where a blank fits any."""
    for entry in bots(hass):
        for chat in allowed_chats(entry):
            if (not entry_id or entry_id == entry.entry_id) and (not chat_id or chat_id == chat):
                return TelegramTarget(hass, entry.entry_id, chat, thread_id)
    return None


def _is_refused(error: DeliveryError, refusals: tuple[str, ...]) -> bool:
    return any(refusal in str(error.__cause__).lower() for refusal in refusals)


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
