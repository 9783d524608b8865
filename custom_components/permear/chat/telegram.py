"""Text and a few commands in the Telegram chat, taken to the same agent as Assist's."""

import asyncio
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from homeassistant.components import conversation
from homeassistant.core import CALLBACK_TYPE, Context, Event, callback
from homeassistant.helpers import entity_registry as er

from ..app.app import App
from ..const import DOMAIN
from ..core.engine.message import Message
from ..core.fact import Speaker
from ..delivery.replies import Replies
from ..delivery.target import Notification
from ..delivery.telegram import TelegramTarget
from ..ha.actors import Actor, Rights, rights_of
from ..ha.notifiers import username_of
from ..ha.recorder.unrecorded import leave_attributes_unrecorded, leave_unrecorded
from .agent import Agent
from .settings import ChatSettings

_TEXT, _COMMAND = "telegram_text", "telegram_command"
# Any other command is left to the user's own automations.
_COMMANDS = ("/start", "/help", "/status", "/rules")
_MOST_WAITING = 20
# An edit arrives as its message again.
_IDS_KEPT = 200
# The senders that Telegram gives for all anonymous admins, all who write as a channel, and a linked channel's posts.
_SHARED_SENDERS = frozenset({1087968824, 136817688, 777000})


@dataclass(eq=False, repr=False)
class TelegramChat:
    """Answers one message at a time."""

    _app: App
    _agent: Agent
    _settings: ChatSettings
    _entry_id: str
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    _waiting: int = 0
    _heard: deque[tuple[int, int]] = field(default_factory=lambda: deque(maxlen=_IDS_KEPT))

    def __post_init__(self) -> None:
        hass = self._app.view.hass
        self._replies = Replies(hass, hass.config_entries.async_get_known_entry(self._entry_id))

    @callback
    def listen(self, target: TelegramTarget) -> CALLBACK_TYPE:
        @callback
        def take(data: Mapping[str, Any]) -> None:
            sender = data.get("user_id")  # a channel's post has none
            if not target.hears(data) or not data.get("text") or sender is None:
                return
            is_new = (target.chat_id, data["id"]) not in self._heard
            if is_new and self._waiting < _MOST_WAITING and (target.chat_id > 0 or self._person_of(sender)):
                self._heard.append((target.chat_id, data["id"]))
                self._waiting += 1
                self._app.spawn(self._answer(target.in_topic(data.get("message_thread_id")), data))

        @callback
        def on_text(event: Event) -> None:
            take(event.data)

        @callback
        def on_command(event: Event) -> None:
            command, _, addressee = str(event.data.get("command")).casefold().partition("@")
            is_ours = not addressee or addressee == (username_of(hass, target.entry_id) or addressee).casefold()
            if command in _COMMANDS and is_ours:
                take({**event.data, "text": command})

        hass = self._app.view.hass
        removers = (
            hass.bus.async_listen(_TEXT, on_text),
            hass.bus.async_listen(_COMMAND, on_command),
            leave_unrecorded(hass, _TEXT),
            leave_attributes_unrecorded(hass, _TEXT, frozenset({"text"})),
        )

        def stop() -> None:
            for remove in removers:
                remove()

        return stop

    async def actor_for(self, target: TelegramTarget, sender: int) -> Actor:
        """Say who it is. A mapped user has their person's rights. Anyone else in the chat has a resident's."""
        hass, is_group, mapped = self._app.view.hass, target.chat_id < 0, self._person_of(sender)
        person = hass.states.get(mapped or ("" if is_group else self._settings.primary_resident) or "")
        speaker = Speaker(person.attributes.get("user_id"), person.name) if person else Speaker()
        rights = await rights_of(hass, speaker.id) if mapped else Rights.RESIDENT
        thread = f"telegram:{target.chat_id}:{'' if is_group else speaker.id}"
        return Actor(thread, hass.config.language, rights, speaker, None if is_group else speaker.id)

    def _person_of(self, sender: int) -> str | None:
        return None if sender in _SHARED_SENDERS else self._settings.telegram_users.get(sender)

    def _message(self, target: TelegramTarget, message_id: int | None) -> Message | None:
        for message in self._app.view.state.messages.values():
            receipt = message.receipts.get(target.id)
            if receipt and str(message_id) in ",".join(receipt.handles).split(","):
                return message
        return None

    async def _answer(self, target: TelegramTarget, data: Mapping[str, Any]) -> None:
        hass, text, sender = self._app.view.hass, data["text"], data["user_id"]
        actor = await self.actor_for(target, sender)
        actor = replace(actor, replying_to=self._message(target, data.get("reply_to_message_id")))
        context = Context(user_id=actor.speaker.id)
        try:
            async with self._turn:
                if message := self._agent.threads.message_in_focus(actor):
                    self._app.attention.note_reply(actor, message)
                self._agent.actors[context.id] = actor
                agent_id = er.async_get(hass).async_get_entity_id(
                    conversation.DOMAIN, DOMAIN, f"{self._entry_id}_conversation"
                )
                # A conversation id belongs to one of Home Assistant's users.
                conversation_id = f"{DOMAIN}-{target.chat_id}-{sender}-{actor.speaker.id}"
                result = await conversation.async_converse(
                    hass, text, conversation_id, context, actor.language, agent_id
                )
                if reply := result.response.speech.get("plain", {}).get("speech", "").strip():
                    self._replies.send(target, Notification("reply", reply))
        finally:
            self._waiting -= 1
            self._agent.actors.pop(context.id, None)
