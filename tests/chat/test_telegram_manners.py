"""Typing, captions and voice notes in Telegram."""

import asyncio
import shutil
from datetime import timedelta

import pytest
from homeassistant.components import assist_pipeline
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from tests.home import Holding
from tests.scripted_agent import HANG, add_agent
from tests.scripted_stt import add_engine, recording
from tests.telegram_server import HA_VERSION

from .test_privacy import recorded
from .test_telegram import ANA, STRANGER, group  # noqa: F401
from .verbs import facts

with_attachments = pytest.mark.skipif(HA_VERSION < (2026, 10), reason="the event holds no caption and no file")
with_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")

NO_RULES = "There are no rules in force."
HEARD = f"I heard: “List my rules”\n\n{NO_RULES}"
ONLY_TEXT = "I cannot make anything of that attachment. Please write to me."
NOT_HEARD = "I could not make out that voice note. Please try again, or write to me."


@pytest.fixture(name="family")
def family_fixture(group):  # noqa: F811
    return group


async def attach(home, chat, kind, content=b"", **how):
    await chat.attach(kind, content, **how)
    await home.settle()


async def speak(home, chat=None, audio=None, **how):
    chat = chat or home.chat
    await attach(home, chat, "voice", audio or recording(), **how)
    return chat.texts[-1]


def move_on(home, seconds):
    home.freezer.tick(timedelta(seconds=seconds))
    async_fire_time_changed(home.hass)


async def until_typing_is_sent(home):
    """Wait for all but the answer, which hangs."""
    await home.hass.async_block_till_done()
    while len(tasks := [task for task in home.entry._background_tasks if not task.done()]) > 1:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)


async def prefer(hass, engine_id, language):
    assert await async_setup_component(hass, "assist_pipeline", {})
    pipeline = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(hass, pipeline, stt_engine=engine_id, stt_language=language)


async def test_typing_shows_for_a_models_answer_and_not_for_a_local_one(home, agent):
    assert (await home.say("List my rules"), home.chat.typing) == (NO_RULES, [])
    assert (await home.say("Tell a story"), home.chat.typing) == ("Ok.", [None])
    await home.wait(seconds=20)
    assert home.chat.typing == [None]


async def test_with_no_model_there_is_no_typing(home):
    assert await home.say("Tell a story")
    assert home.chat.typing == []


async def test_typing_is_kept_up_in_the_topic_until_the_answer(bare_home, family):
    home, agent = bare_home, await add_agent(bare_home.hass)
    await home.configure(conversation_provider=agent.entity_id)
    family.topics.add(7)
    agent.will(HANG)
    await family.say("Tell a story", user=ANA, topic=7)
    await agent.asked.wait()
    for times in (1, 2, 3):
        await until_typing_is_sent(home)
        assert family.typing == [7] * times
        move_on(home, 4 if times < 3 else 120)
    await home.settle()
    shown = len(family.typing)
    await home.wait(seconds=20)
    assert (family.texts, len(family.typing)) == ([Holding("cannot reach the language model")], shown)

    await family.say("Tell a story", user=ANA, topic=8)  # a reply in a group with no such topic
    await home.settle()
    assert (family.typing[shown:], family.messages[-1].topic) == ([None], None)


async def test_typing_that_fails_costs_nothing(home, agent, caplog):
    home.telegram.refuse("sendChatAction")
    caplog.clear()
    assert (await home.say("Tell a story"), home.chat.typing, home.health) == ("Ok.", [], "ok")
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == []


async def test_typing_ends_when_permear_stops(home, agent):
    agent.will(HANG)
    await home.chat.say("Tell a story")
    await agent.asked.wait()
    await until_typing_is_sent(home)
    await home.stop()
    move_on(home, 5)
    await home.settle()
    assert home.chat.typing == [None]


@with_attachments
@pytest.mark.parametrize("kind", ["photo", "document"])
async def test_a_caption_is_the_message_and_its_file_is_left_alone(home, kind):
    await attach(home, home.chat, kind, caption="Remember that the filter is model AB-7734")
    assert home.messages == [Holding("I will remember that")]
    assert (await facts(home), home.chat.files_asked_for) == ([Holding("AB-7734")], [])


@with_attachments
async def test_an_album_is_answered_once(home):
    for caption in ("List my rules", None, None):
        await attach(home, home.chat, "photo", caption=caption)
    assert home.messages == [NO_RULES]


async def test_a_bare_picture_gets_a_line_in_a_private_chat(home):
    for kind in ("photo", "sticker"):
        await attach(home, home.chat, kind)
        await home.wait(seconds=10)
    assert home.messages == [ONLY_TEXT] * 2


async def test_a_bare_picture_gets_no_answer_in_a_group(bare_home, family):
    for kind in ("photo", "sticker", "document"):
        await attach(bare_home, family, kind, user=ANA)
        await bare_home.wait(seconds=10)
    assert family.texts == []


@pytest.mark.skipif(HA_VERSION >= (2026, 10), reason="the event holds the file")
async def test_an_old_home_assistant_asks_for_text_in_place_of_a_voice_note(home):
    engine = await add_engine(home.hass)
    assert (await speak(home), engine.given) == (ONLY_TEXT, [])


@with_attachments
async def test_a_voice_note_is_read_back_and_answered_and_leaves_no_file(home, tmp_path):
    engine = await add_engine(home.hass)
    assert (await speak(home), home.chat.typing) == (HEARD, [None])
    [(metadata, audio)] = engine.given
    assert (metadata.format, metadata.codec, metadata.language, audio) == ("ogg", "opus", "en-US", recording())
    assert (tmp_path / "permear.db").exists()
    assert [file for file in tmp_path.rglob("*") if file.is_file() and b"OpusHead" in file.read_bytes()] == []


@with_attachments
async def test_without_speech_to_text_for_the_language_it_gets_a_line_and_is_not_downloaded(home):
    assert await speak(home) == Holding("has no speech-to-text")
    (await add_engine(home.hass)).supported_languages = ["fi"]
    assert await speak(home) == Holding("has no speech-to-text")
    assert (len(home.messages), home.chat.files_asked_for, home.chat.typing) == (2, [], [])


@with_attachments
async def test_the_preferred_pipelines_engine_hears_it_and_no_other_stands_in(home):
    default, chosen = await add_engine(home.hass), await add_engine(home.hass, "Chosen")
    await prefer(home.hass, chosen.entity_id, "en-GB")
    assert await speak(home) == HEARD
    assert [metadata.language for metadata, _ in chosen.given] == ["en-GB"]
    await prefer(home.hass, "stt.gone", "en-GB")
    assert (await speak(home), default.given) == (NOT_HEARD, [])
    await prefer(home.hass, None, None)
    assert (await speak(home), len(default.given)) == (HEARD, 1)


@with_attachments
@with_ffmpeg
@pytest.mark.parametrize(("takes_ogg", "channels"), [(False, 1), (True, 2)])
async def test_what_an_engine_does_not_take_is_converted(home, takes_ogg, channels):
    engine = await add_engine(home.hass, takes_ogg=takes_ogg)
    assert await async_setup_component(home.hass, "ffmpeg", {})
    assert await speak(home, audio=recording(3, channels)) == HEARD
    [(metadata, audio)] = engine.given
    assert (metadata.format, metadata.codec, len(audio)) == ("wav", "pcm", 3 * 16_000 * 2)
    assert await speak(home, audio=recording(1, channels)[:60]) == NOT_HEARD


@with_attachments
async def test_without_ffmpeg_the_log_says_why_it_was_not_heard(home, caplog):
    await add_engine(home.hass, takes_ogg=False)
    assert await async_setup_component(home.hass, "ffmpeg", {"ffmpeg": {"ffmpeg_bin": "no-such-program"}})
    assert await speak(home) == NOT_HEARD
    assert "ffmpeg cannot be run" in caplog.text


@with_attachments
async def test_a_voice_note_is_bounded_in_size_and_length(home):
    engine, too_long = await add_engine(home.hass), Holding("within 60 seconds")
    assert (await speak(home, file_size=2**20 + 1), home.chat.files_asked_for) == (too_long, [])
    assert await speak(home, audio=recording() + bytes(2**20), file_size=None) == too_long
    assert (await speak(home, audio=recording(61)), engine.given) == (too_long, [])
    assert await speak(home, audio=recording(60)) == HEARD


@with_attachments
@pytest.mark.parametrize("hears", [None, " ", "word " * 1000, RuntimeError("a secret")], ids=range(4))
async def test_an_engine_that_fails_or_hears_nothing_gets_a_line(home, hears, caplog):
    (await add_engine(home.hass)).hears = hears
    assert await speak(home) == NOT_HEARD
    assert "a secret" not in caplog.text


@with_attachments
async def test_a_file_that_is_no_recording_or_does_not_come_gets_a_line(home):
    engine = await add_engine(home.hass)
    assert await speak(home, audio=b"ID3 and so on") == NOT_HEARD
    home.telegram.refuse("getFile")
    assert (await speak(home), len(home.messages), engine.given) == (NOT_HEARD, 2, [])


@with_attachments
async def test_an_engine_that_hangs_is_given_up_and_the_next_message_answered(home):
    engine = await add_engine(home.hass)
    engine.hears = HANG
    await home.chat.attach("voice", recording())
    await engine.asked.wait()
    await until_typing_is_sent(home)
    await home.chat.say("List my rules")
    move_on(home, 91)
    await home.settle()
    assert home.messages == [NOT_HEARD, NO_RULES]


@with_attachments
async def test_only_those_who_may_chat_are_heard(bare_home, family):
    home, engine = bare_home, await add_engine(bare_home.hass)
    await attach(home, family, "voice", recording(), user=STRANGER)
    await attach(home, family, "photo", caption="List my rules", user=STRANGER)
    await attach(home, home.chat, "voice", recording(), user=ANA)  # a chat of the bot's, but not of PERMEAR's
    await attach(home, family, "document", recording(), mime_type="audio/ogg", user=ANA)
    assert (family.texts, home.messages, family.files_asked_for, engine.given) == ([], [], [], [])
    assert await speak(home, family, user=ANA) == HEARD


@with_attachments
@pytest.mark.parametrize(
    "said",
    [
        "Remember for everyone that the gate code is 4471",
        "The alarm code is four four seven one",
        "Keep it secret, but I have bought a ring",
        "Remember that I have bought a ring, and Ben has not seen it",
    ],
)
async def test_a_code_or_a_confidence_is_not_read_back_in_a_group(bare_home, family, said):
    (await add_engine(bare_home.hass)).hears = said
    reply = await speak(bare_home, family, user=ANA)
    assert reply.startswith("I will not repeat your voice note here")
    assert not any(word in reply for word in ("4471", "seven", "a ring"))


@with_attachments
async def test_a_code_is_read_back_in_a_private_chat_and_the_recorder_gets_none_of_it(recorder_mock, home):
    (await add_engine(home.hass)).hears = "Remember that the piano code is 4471"
    assert (await speak(home)).startswith("I heard: “Remember that the piano code is 4471”")
    await attach(home, home.chat, "document", caption="Remember that the piano is out of tune")
    stored = await recorded(home.hass)
    assert "telegram_attachment" in stored
    assert not any(word in stored for word in ("piano", "manual.pdf", *home.chat.files_asked_for))
