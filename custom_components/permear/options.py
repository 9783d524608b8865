"""The entry's options, read into records. Every one may be absent."""

from collections.abc import Mapping
from datetime import time, tzinfo
from typing import Any

from homeassistant.const import WEEKDAYS

from .app.semantic_recall import SemanticSettings
from .chat.settings import ChatSettings
from .const import TITLE
from .core.detectors.upkeep.chores import Topic
from .core.engine.settings import Settings
from .core.judging.aras import Sensitivity
from .core.problems.household import QuietHours
from .facts.model_files import EmbeddingModel
from .ha.watching.selection import Choice, Selection

CONF_BOT = "telegram_bot"
CONF_CHAT = "telegram_chat"
CONF_NOTIFY = "notify_targets"
CONF_THREAD = "telegram_topic"
CONF_QUIET_START, CONF_QUIET_END = "quiet_start", "quiet_end"
CONF_PEOPLE = "people"
"""By person entity id: any of the phones, chat, notify, quiet, least urgency and topics keys."""
CONF_CONTACTS = "contacts"
"""Each has a name, and any of the chat and notify keys."""
CONF_PHONES = "own_phones"
CONF_LEAST = "least_urgency"
CONF_TOPICS = "topics"
CONF_SENSITIVITY = "sensitivity"
CONF_SYSTEMS_DAY = "systems_day"
CONF_BRIEFING = "daily_briefing"
CONF_UPKEEP = "upkeep"
CONF_AGENT = "conversation_provider"
CONF_AGENT_FALLBACK = "conversation_fallback"
CONF_DATA = "data_provider"
CONF_DATA_FALLBACK = "data_fallback"
CONF_PRIMARY_RESIDENT = "primary_resident"
CONF_TELEGRAM_USERS = "telegram_users"
CONF_AGENT_NAME = "agent_name"
CONF_PERSONA = "persona"
CONF_VOICE_HOOK = "voice_hook"
CONF_SEMANTIC = "semantic_recall"
CONF_SEMANTIC_MODEL = "semantic_model"
CONF_SEMANTIC_FOLDER = "semantic_folder"
CONF_NAMED = ("include_entities", "exclude_entities")
NO_BOT = "none"
TIMES = ("heartbeat_start", "heartbeat_end", "sleep_time", "systems_time")


def read_settings(options: Mapping[str, Any], zone: tzinfo) -> Settings:
    """Return what the engine acts on."""
    times: dict[str, Any] = {key: time.fromisoformat(options[key]) for key in TIMES if options.get(key)}
    weekday = WEEKDAYS.index(options.get(CONF_SYSTEMS_DAY, "sun"))
    sensitivity = Sensitivity(options.get(CONF_SENSITIVITY, Sensitivity.BALANCED))
    return Settings(
        zone,
        sensitivity,
        systems_weekday=weekday,
        gives_briefing=options.get(CONF_BRIEFING, True),
        primary_resident=options.get(CONF_PRIMARY_RESIDENT),
        quiet=read_quiet(options, QuietHours()),
        **times,
    )


def read_quiet(options: Mapping[str, Any], default: QuietHours) -> QuietHours:
    """Return the quiet hours of the household, or of one person."""
    start, end = (options.get(key) and time.fromisoformat(options[key]) for key in (CONF_QUIET_START, CONF_QUIET_END))
    return QuietHours(start or default.start, end or default.end)


def read_telegram_users(options: Mapping[str, Any]) -> dict[int, str]:
    """Map Telegram's user ids to persons. A private chat has the id of its user."""
    chats = {int(own.get(CONF_CHAT) or 0): person for person, own in options.get(CONF_PEOPLE, {}).items()}
    listed = {int(user["user_id"]): user["person"] for user in options.get(CONF_TELEGRAM_USERS, ())}
    return {chat: person for chat, person in chats.items() if chat > 0} | listed


def read_selection(options: Mapping[str, Any]) -> Selection:
    """Return the user's changes to what is watched."""

    def choice(way: str) -> Choice:
        return Choice(*(frozenset(options.get(f"{way}_{what}", ())) for what in ("entities", "areas", "labels")))

    return Selection(choice("include"), choice("exclude"))


def read_upkeep(options: Mapping[str, Any]) -> frozenset[Topic]:
    """Return the topics of upkeep that are told: all of them, until the user chooses."""
    return frozenset(topic for topic in Topic if topic in options.get(CONF_UPKEEP, list(Topic)))


def read_semantic(options: Mapping[str, Any]) -> SemanticSettings:
    """Return the options of semantic recall. An entry from before there was a choice keeps the English model."""
    model = EmbeddingModel(options.get(CONF_SEMANTIC_MODEL, EmbeddingModel.ENGLISH))
    return SemanticSettings(bool(options.get(CONF_SEMANTIC)), model, options.get(CONF_SEMANTIC_FOLDER))


def read_chat(options: Mapping[str, Any]) -> ChatSettings:
    """Return the options that concern conversation."""
    return ChatSettings(
        name=options.get(CONF_AGENT_NAME) or TITLE,
        persona=options.get(CONF_PERSONA, ""),
        has_data_provider=bool(options.get(CONF_DATA) or options.get(CONF_DATA_FALLBACK)),
        providers=list(dict.fromkeys(filter(None, (options.get(CONF_AGENT), options.get(CONF_AGENT_FALLBACK))))),
        telegram_users=read_telegram_users(options),
        primary_resident=options.get(CONF_PRIMARY_RESIDENT),
    )
