"""Turning a recording into text with Home Assistant's speech-to-text. The audio is only ever in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE
from typing import Self

from homeassistant.components import stt
from homeassistant.core import HomeAssistant
from homeassistant.util import language as language_util

# An Ogg page has its position at byte 6, which for Opus counts samples at 48 kHz. The first page holds only the header.
_PAGE, _POSITION, _OPUS_RATE = b"OggS\0", slice(6, 14), 48_000
_HEADER, _CHANNELS = slice(28, 36), 37
# As Home Assistant's own API hands audio to an engine.
_CHUNK = 4096


class TranscriptionError(Exception):
    """The reason is fit for a log: it holds nothing that was said."""


@dataclass(frozen=True, slots=True, repr=False)
class Recording:
    """Ogg Opus."""

    audio: bytes

    def __post_init__(self) -> None:
        if not self.audio.startswith(_PAGE) or self.audio[_HEADER] != b"OpusHead" or len(self.audio) <= _CHANNELS:
            raise TranscriptionError("it is not Ogg Opus")

    @property
    def seconds(self) -> float:
        last_page = self.audio[self.audio.rfind(_PAGE) :]
        return int.from_bytes(last_page[_POSITION], "little") / _OPUS_RATE

    @property
    def is_mono(self) -> bool:
        return self.audio[_CHANNELS] == 1


@dataclass(frozen=True, slots=True)
class Transcriber:
    """An engine, and the language that it listens for."""

    _hass: HomeAssistant
    _engine: stt.SpeechToTextEntity | stt.Provider
    _language: str

    @classmethod
    def find(cls, hass: HomeAssistant) -> Self | None:
        """Return the preferred Assist pipeline's engine or, if that names none, the default one."""
        if stt.DOMAIN not in hass.config.components:
            return None
        engine_id, language = _of_the_pipeline(hass)
        if not (engine_id := engine_id or stt.async_default_engine(hass)):
            return None
        # No other stands in for one that is down: whoever chose a local engine does not want their voice in a cloud.
        if (engine := stt.async_get_speech_to_text_engine(hass, engine_id)) is None:
            raise TranscriptionError(f"{engine_id} is not available")
        known = language_util.matches(language or hass.config.language, engine.supported_languages, hass.config.country)
        return cls(hass, engine, known[0]) if known else None

    async def transcribe(self, recording: Recording) -> str:
        """Return what was said, which is empty if nothing was."""
        audio, metadata = recording.audio, self._metadata(stt.AudioFormats.OGG, stt.AudioCodecs.OPUS)
        if not (recording.is_mono and self._engine.check_metadata(metadata)):
            metadata = self._metadata(stt.AudioFormats.WAV, stt.AudioCodecs.PCM)
            if not self._engine.check_metadata(metadata):
                raise TranscriptionError("the engine takes neither Ogg Opus nor Assist's audio")
            audio = await _decode(self._hass, recording, metadata.sample_rate.value)
        try:
            result = await self._engine.async_process_audio_stream(metadata, _chunks(audio))
        except Exception as error:  # engines let their libraries' own exceptions through
            raise TranscriptionError(f"the engine failed: {type(error).__name__}") from error
        if result.result is not stt.SpeechResultState.SUCCESS:
            raise TranscriptionError("the engine failed")
        return result.text or ""

    def _metadata(self, container: stt.AudioFormats, codec: stt.AudioCodecs) -> stt.SpeechMetadata:
        """Describe audio as Assist sends it. Opus can be decoded at that rate, whichever it was recorded at."""
        bits, rate = stt.AudioBitRates.BITRATE_16, stt.AudioSampleRates.SAMPLERATE_16000
        return stt.SpeechMetadata(self._language, container, codec, bits, rate, stt.AudioChannels.CHANNEL_MONO)


def _of_the_pipeline(hass: HomeAssistant) -> tuple[str | None, str | None]:
    if "assist_pipeline" not in hass.config.components:
        return None, None
    # Imported here, as it is large and needs packages that only a home with Assist has.
    from homeassistant.components.assist_pipeline.pipeline import async_get_pipeline

    pipeline = async_get_pipeline(hass)
    return pipeline.stt_engine, pipeline.stt_language if pipeline.stt_engine else None


async def _decode(hass: HomeAssistant, recording: Recording, rate: int) -> bytes:
    """Return bare 16-bit samples, which is what engines take for WAV."""
    if "ffmpeg" not in hass.config.components:
        raise TranscriptionError("the FFmpeg integration is not set up")
    from homeassistant.components import ffmpeg

    # The length that the recording states is what was checked, so no more than that is decoded.
    arguments = f"-f ogg -i pipe:0 -t {recording.seconds:.3f} -ac 1 -ar {rate} -f s16le pipe:1".split()
    try:
        process = await asyncio.create_subprocess_exec(
            ffmpeg.get_ffmpeg_manager(hass).binary, *arguments, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
    except OSError as error:
        raise TranscriptionError(f"ffmpeg cannot be run: {type(error).__name__}") from error
    try:
        samples, _ = await process.communicate(recording.audio)
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
    if process.returncode or not samples:
        raise TranscriptionError("ffmpeg cannot decode it")
    return samples


async def _chunks(audio: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(audio), _CHUNK):
        yield audio[start : start + _CHUNK]
