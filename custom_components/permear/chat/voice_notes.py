"""Hearing a Telegram voice note, and reading back what was heard."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

from homeassistant.core import HomeAssistant

from ..core.fact import MAX_WORDS_LENGTH
from ..core.refusal import RefusalError
from ..core.text import clean
from ..delivery.telegram import TelegramTarget
from ..delivery.typing_sign import TypingSign
from ..ha.calls import DeliveryError
from ..ha.speech_to_text import Recording, Transcriber, TranscriptionError
from ..language.reading import privacy
from ..language.writing.words import Words
from .answering.threads import Exchange

_LOGGER = logging.getLogger(__name__)

# Engines for Assist are made for a sentence or two. A minute at 128 kbit/s fits the size.
_MOST_SECONDS, _MOST_BYTES = 60, 2**20
# Seconds for the download, the conversion and the engine, during which the chat's other messages wait.
_TIME_LIMIT = 90


def is_one(attachment: Mapping[str, Any]) -> bool:
    """Tell a voice note from music and from a document, which have a name."""
    return str(attachment.get("file_mime_type")).startswith("audio/") and "file_name" not in attachment


async def hear(hass: HomeAssistant, target: TelegramTarget, note: Mapping[str, Any], typing: TypingSign) -> str:
    """Return what was said, or refuse. Nothing is downloaded unless there is an engine to hear it."""
    try:
        if (transcriber := Transcriber.find(hass)) is None:
            raise RefusalError("no_speech_to_text")
        if (note.get("file_size") or 0) > _MOST_BYTES:
            raise RefusalError("voice_too_long", seconds=_MOST_SECONDS)
        typing.start()
        async with asyncio.timeout(_TIME_LIMIT):
            recording = Recording(await target.fetch(note["file_id"]))
            if len(recording.audio) > _MOST_BYTES or int(recording.seconds) > _MOST_SECONDS:
                raise RefusalError("voice_too_long", seconds=_MOST_SECONDS)
            heard = clean(await transcriber.transcribe(recording))
    except (DeliveryError, TranscriptionError, TimeoutError) as error:
        _LOGGER.warning("A voice note was not transcribed: %s", str(error) or "it took too long")
        raise RefusalError("not_heard") from None
    if not 0 < len(heard) <= MAX_WORDS_LENGTH:
        raise RefusalError("not_heard")
    return heard


def read_back(words: Words, heard: str, turn: Exchange, *, is_group: bool) -> str:
    """Quote what was heard, but no code or confidence in a group: the quote would outlast the note's deletion."""
    is_withheld = turn.is_confided or not turn.said
    if is_group and (is_withheld or privacy.holds_code(heard)):
        return words.say("chat.heard_in_confidence")
    return words.say("chat.heard", text=heard)
