"""The entry's options, read into records. Every one may be absent."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time, tzinfo
from typing import Any, Self

from homeassistant.const import WEEKDAYS
from homeassistant.core import HomeAssistant

from .chat.settings import ChatSettings
from .const import TITLE
from .core.detectors.upkeep.chores import Topic
from .core.engine.settings import Settings
from .core.judging.aras import Sensitivity
from .delivery import telegram
from .delivery.notify import notify_target
from .delivery.persistent import PersistentTarget
from .delivery.target import Notification, Target
from .ha.watching.selection import Choice, Selection
from .language.writing.words import Words

CONF_BOT = "telegram_bot"
CONF_CHAT = "telegram_chat"
CONF_NOTIFY = "notify_targets"
CONF_SENSITIVITY = "sensitivity"
CONF_SYSTEMS_DAY = "systems_day"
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
CONF_SEMANTIC_FOLDER = "semantic_folder"
CONF_NAMED = ("include_entities", "exclude_entities")
NO_BOT = "none"
TIMES = ("heartbeat_start", "heartbeat_end", "sleep_time", "systems_time")


@dataclass(frozen=True, slots=True)
class Recipients:
    """Where messages go."""

    bot: str | None
    chat: int | None
    notify: tuple[str, ...]

    @classmethod
    def read(cls, options: Mapping[str, Any]) -> Self:
        chat = options.get(CONF_CHAT)
        return cls(options.get(CONF_BOT), int(chat) if chat else None, tuple(options.get(CONF_NOTIFY, ())))

    def telegram(self, hass: HomeAssistant) -> telegram.TelegramTarget | None:
        return None if self.bot == NO_BOT else telegram.find_target(hass, self.bot, self.chat)

    def targets(self, hass: HomeAssistant) -> list[Target]:
        """Return them all or, if there are none, persistent notifications."""
        chosen = [self.telegram(hass), *(notify_target(hass, name) for name in self.notify)]
        return [target for target in chosen if target] or [PersistentTarget(hass)]

    async def send_test(self, hass: HomeAssistant, words: Words) -> None:
        """Raise `DeliveryError` unless every target takes a test message."""
        test = Notification("test", words.say("message.test"))
        await asyncio.gather(*(target.send(test) for target in self.targets(hass)))


def read_settings(options: Mapping[str, Any], zone: tzinfo) -> Settings:
    """Return what the engine acts on."""
    times: dict[str, Any] = {key: time.fromisoformat(options[key]) for key in TIMES if options.get(key)}
    weekday = WEEKDAYS.index(options.get(CONF_SYSTEMS_DAY, "sun"))
    sensitivity = Sensitivity(options.get(CONF_SENSITIVITY, Sensitivity.BALANCED))
    return Settings(
        zone, sensitivity, systems_weekday=weekday, primary_resident=options.get(CONF_PRIMARY_RESIDENT), **times
    )


def read_selection(options: Mapping[str, Any]) -> Selection:
    """Return the user's changes to what is watched."""

    def choice(way: str) -> Choice:
        return Choice(*(frozenset(options.get(f"{way}_{what}", ())) for what in ("entities", "areas", "labels")))

    return Selection(choice("include"), choice("exclude"))


def read_upkeep(options: Mapping[str, Any]) -> frozenset[Topic]:
    """Return the topics of upkeep that are told: all of them, until the user chooses."""
    return frozenset(topic for topic in Topic if topic in options.get(CONF_UPKEEP, list(Topic)))


def read_chat(options: Mapping[str, Any]) -> ChatSettings:
    """Return the options that concern conversation."""
    return ChatSettings(
        name=options.get(CONF_AGENT_NAME) or TITLE,
        persona=options.get(CONF_PERSONA, ""),
        has_data_provider=bool(options.get(CONF_DATA) or options.get(CONF_DATA_FALLBACK)),
        providers=list(dict.fromkeys(filter(None, (options.get(CONF_AGENT), options.get(CONF_AGENT_FALLBACK))))),
        telegram_users={int(user["user_id"]): user["person"] for user in options.get(CONF_TELEGRAM_USERS, ())},
        primary_resident=options.get(CONF_PRIMARY_RESIDENT),
    )
