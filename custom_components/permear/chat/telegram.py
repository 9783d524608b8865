"""Text in the Telegram chat, taken to the same agent as Assist's."""

import asyncio
import logging
from collections import deque
from collections.abc import Mapping
from typing import Any

from homeassistant.components import conversation
from homeassistant.core import CALLBACK_TYPE, Context, Event, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..delivery.target import DeliveryError, Letter
from ..delivery.telegram import TelegramTarget
from ..engine.message import Message
from ..facts.model import Speaker
from ..runtime.parts import Parts
from .agent import Agent
from .asker import Asker, speaker_of

_LOGGER = logging.getLogger(__name__)

_MOST_WAITING = 20
# An edit arrives as its message again.
_IDS_KEPT = 200


class TelegramChat:
    """`people` maps Telegram's user ids to persons."""

    def __init__(self, parts: Parts, agent: Agent, people: Mapping[int, str], primary: str | None) -> None:
        self._parts = parts
        self._agent = agent
        self._people = people
        self._primary = primary
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._heard: deque[int] = deque(maxlen=_IDS_KEPT)

    @callback
    def listen(self, target: TelegramTarget) -> CALLBACK_TYPE:
        @callback
        def on_text(event: Event) -> None:
            data = event.data
            if not target.hears(data) or not data.get("text") or data["id"] in self._heard:
                return
            if self._waiting < _MOST_WAITING and (asker := self._asker(target, data)):
                self._heard.append(data["id"])
                self._waiting += 1
                self._parts.driver.spawn(self._answer(target, asker, data["text"], data["user_id"]))

        return self._parts.hass.bus.async_listen("telegram_text", on_text)

    def _asker(self, target: TelegramTarget, data: Mapping[str, Any]) -> Asker | None:
        hass, is_group = self._parts.hass, target.chat_id < 0
        mapped = self._people.get(data["user_id"])
        if is_group and mapped is None:
            return None
        person = hass.states.get(mapped or self._primary or "")
        speaker = speaker_of(person) if person else Speaker()
        replying_to = self._message(target, data.get("reply_to_message_id"))
        thread = f"telegram:{target.chat_id}:{'' if is_group else speaker.id}"
        return Asker(thread, hass.config.language, speaker, None if is_group else speaker.id, replying_to)

    def _message(self, target: TelegramTarget, message_id: int | None) -> Message | None:
        for message in self._parts.engine.state.messages.values():
            receipt = message.receipts.get(target.id)
            if receipt and receipt.handle and str(message_id) in receipt.handle.split(","):
                return message
        return None

    async def _answer(self, target: TelegramTarget, asker: Asker, text: str, sender: int) -> None:
        hass, context = self._parts.hass, Context(user_id=asker.speaker.id)
        try:
            async with self._turn:
                if message := self._agent.threads.message_in_focus(asker):
                    self._parts.engine.dispatch.note_answer(message)
                self._agent.askers[context.id] = asker
                unique_id = f"{self._parts.entry_id}_conversation"
                agent_id = er.async_get(hass).async_get_entity_id(conversation.DOMAIN, DOMAIN, unique_id)
                # A conversation id belongs to one of Home Assistant's users.
                conversation_id = f"{DOMAIN}-{target.chat_id}-{sender}-{asker.speaker.id}"
                result = await conversation.async_converse(
                    hass, text, conversation_id, context, asker.language, agent_id
                )
                if reply := result.response.speech.get("plain", {}).get("speech", "").strip():
                    await target.send(Letter("reply", reply))
        except DeliveryError as error:
            _LOGGER.warning("Could not answer in Telegram: %s", error)
        finally:
            self._waiting -= 1
            self._agent.askers.pop(context.id, None)
