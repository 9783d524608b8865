"""A speech-to-text engine that hears what a test tells it to, and recordings to send to it."""

import asyncio
import struct
from itertools import batched

from homeassistant.components import stt
from homeassistant.setup import async_setup_component
from mutagen.ogg import OggPage

from .scripted_agent import HANG

_SILENCE, _FRAMES_A_SECOND = b"\xf8\xff\xfe", 50


def recording(seconds=1, channels=1):
    """Return so much silence as Ogg Opus."""
    head, tags = struct.pack("<8sBBHIhB", b"OpusHead", 1, channels, 0, 48_000, 0, 0), b"OpusTags" + bytes(8)
    contents = [[head], [tags], *batched([_SILENCE] * _FRAMES_A_SECOND * seconds, _FRAMES_A_SECOND)]
    audio = b""
    for number, packets in enumerate(contents):
        page = OggPage()
        page.packets, page.sequence, page.position = list(packets), number, max(number - 1, 0) * 48_000
        page.first, page.last = number == 0, number == len(contents) - 1
        audio += page.write()
    return audio


class ScriptedEngine(stt.SpeechToTextEntity):
    """`hears` is a text, None for a failure, an exception or `HANG`. `given` holds each metadata and audio."""

    supported_languages = ("en-GB", "en-US", "de-DE")
    supported_bit_rates = (stt.AudioBitRates.BITRATE_16,)
    supported_sample_rates = (stt.AudioSampleRates.SAMPLERATE_16000,)
    supported_channels = (stt.AudioChannels.CHANNEL_MONO,)

    def __init__(self, name, takes_ogg):
        self._attr_name = name
        self._takes_ogg = takes_ogg
        self.hears = "List my rules"
        self.given = []
        self.asked = asyncio.Event()

    @property
    def supported_formats(self):
        return list(stt.AudioFormats) if self._takes_ogg else [stt.AudioFormats.WAV]

    @property
    def supported_codecs(self):
        return list(stt.AudioCodecs) if self._takes_ogg else [stt.AudioCodecs.PCM]

    async def async_process_audio_stream(self, metadata, stream):
        self.given.append((metadata, b"".join([chunk async for chunk in stream])))
        self.asked.set()
        if self.hears is HANG:
            await asyncio.Event().wait()
        if isinstance(self.hears, Exception):
            raise self.hears
        state = stt.SpeechResultState.ERROR if self.hears is None else stt.SpeechResultState.SUCCESS
        return stt.SpeechResult(self.hears, state)


async def add_engine(hass, name="Ears", *, takes_ogg=True):
    assert await async_setup_component(hass, "stt", {})
    await hass.data[stt.DATA_COMPONENT].async_add_entities([engine := ScriptedEngine(name, takes_ogg)])
    return engine
