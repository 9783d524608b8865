"""Text, captions, voice notes and a few commands in the Telegram chat, taken to the same agent as Assist's."""

import asyncio
import time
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
from ..core.refusal import RefusalError
from ..delivery.replies import Replies
from ..delivery.target import Notification
from ..delivery.telegram import TelegramTarget
from ..delivery.typing_sign import TypingSign
from ..ha.actors import Actor, Rights, rights_of
from ..ha.notifiers import announces_attachments, username_of
from ..ha.recorder.unrecorded import leave_attributes_unrecorded, leave_unrecorded
from . import voice_notes
from .agent import Agent
from .settings import ChatSettings

_TEXT, _COMMAND, _ATTACHMENT = "telegram_text", "telegram_command", "telegram_attachment"
# Any other command is left to the user's own automations.
_COMMANDS = ("/start", "/help", "/status", "/rules")
_MOST_WAITING = 20
# An edit arrives as its message again.
_IDS_KEPT = 200
# Seconds. An album arrives as one message for each picture, of which one at most has the caption.
_ALBUM_GAP = 5.0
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
        last_attachment = 0.0

        @callback
        def take(data: Mapping[str, Any]) -> None:
            sender = data.get("user_id")  # a channel's post has none
            if not target.hears(data) or sender is None:
                return
            is_new = (target.chat_id, data["id"]) not in self._heard
            if is_new and self._waiting < _MOST_WAITING and (target.chat_id > 0 or self._person_of(sender)):
                self._heard.append((target.chat_id, data["id"]))
                self._waiting += 1
                self._app.spawn(self._answer(target.in_topic(data.get("message_thread_id")), data))

        @callback
        def on_text(event: Event) -> None:
            if event.data.get("text"):
                take(event.data)
            elif not announces_attachments(hass):
                on_attachment(event)

        @callback
        def on_attachment(event: Event) -> None:
            nonlocal last_attachment
            if not target.hears(data := event.data):
                return
            is_alone = abs(time.time() - last_attachment) > _ALBUM_GAP
            last_attachment = time.time()
            if data.get("text") or voice_notes.is_one(data) or (target.chat_id > 0 and is_alone):
                take(data)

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
            hass.bus.async_listen(_ATTACHMENT, on_attachment),
            leave_unrecorded(hass, _TEXT),
            leave_unrecorded(hass, _ATTACHMENT),
            leave_attributes_unrecorded(hass, _TEXT, frozenset({"text", "file_id", "file_name"})),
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
        typing = TypingSign(self._app.view.hass, target, self._app.spawn)
        try:
            actor = await self.actor_for(target, data["user_id"])
            actor = replace(actor, replying_to=self._message(target, data.get("reply_to_message_id")))
            async with self._turn:
                if reply := await self._reply_to(target, data, actor, typing):
                    self._replies.send(target, Notification("reply", reply))
        finally:
            self._waiting -= 1
            typing.stop()

    async def _reply_to(self, target: TelegramTarget, data: Mapping[str, Any], actor: Actor, typing: TypingSign) -> str:
        hass, words = self._app.view.hass, self._app.view.words_in(actor.language)
        # A conversation id belongs to one of Home Assistant's users.
        conversation_id = f"{DOMAIN}-{target.chat_id}-{data['user_id']}-{actor.speaker.id}"
        if text := data.get("text"):
            return await self._converse(text, conversation_id, actor, typing)
        if not voice_notes.is_one(data):
            return words.say("chat.only_text")
        try:
            heard = await voice_notes.hear(hass, target, data, typing)
        except RefusalError as refusal:
            return words.refusal(refusal)
        reply = await self._converse(heard, conversation_id, actor, typing)
        turn = self._agent.threads.of(actor).current
        return f"{voice_notes.read_back(words, heard, turn, is_group=target.chat_id < 0)}\n\n{reply}"

    async def _converse(self, text: str, conversation_id: str, actor: Actor, typing: TypingSign) -> str:
        hass, context = self._app.view.hass, Context(user_id=actor.speaker.id)
        if message := self._agent.threads.message_in_focus(actor):
            self._app.attention.note_reply(actor, message)
        agent_id = er.async_get(hass).async_get_entity_id(conversation.DOMAIN, DOMAIN, f"{self._entry_id}_conversation")
        self._agent.actors[context.id] = actor
        self._agent.on_asking[context.id] = typing.start
        try:
            result = await conversation.async_converse(hass, text, conversation_id, context, actor.language, agent_id)
        finally:
            self._agent.actors.pop(context.id, None)
            del self._agent.on_asking[context.id]
        return str(result.response.speech.get("plain", {}).get("speech", "")).strip()
