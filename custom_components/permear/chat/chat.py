"""The chat's parts, put together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..app.parts import Parts
from .agent import Agent
from .llm_api import MemoryAPI
from .telegram import TelegramChat
from .turn_prompt import Character


@dataclass(frozen=True, slots=True)
class ChatSettings:
    """The options that concern conversation."""

    character: Character
    providers: list[str] = field(default_factory=list)
    telegram_users: Mapping[int, str] = field(default_factory=dict)
    primary_resident: str | None = None


class Chat:
    """The agent, and the two ways in besides Assist: Telegram, and other agents' tools."""

    def __init__(self, parts: Parts, settings: ChatSettings, on_fallback: Callable[[], None]) -> None:
        self.settings = settings
        self.agent = Agent(parts, settings.character, settings.providers, on_fallback)
        self.api = MemoryAPI(parts, self.agent)
        self.telegram = TelegramChat(parts, self.agent, settings.telegram_users, settings.primary_resident)
