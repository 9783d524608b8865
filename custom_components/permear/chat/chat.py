"""The chat's parts, put together."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..app.app import App
from ..models.gate import Gate
from .agent import Agent
from .llm_api import MemoryAPI
from .telegram import TelegramChat
from .turn_prompt import Character


@dataclass(frozen=True, slots=True)
class ChatSettings:
    """The options that concern conversation."""

    entry_id: str
    character: Character
    providers: list[str]
    telegram_users: Mapping[int, str]
    primary_resident: str | None


class Chat:
    """The agent, and the two ways in besides Assist: Telegram, and other agents' tools."""

    def __init__(self, app: App, gate: Gate, settings: ChatSettings, *, has_data_provider: bool) -> None:
        self.settings = settings
        self.agent = Agent(app, gate, settings.character, settings.providers, has_data_provider=has_data_provider)
        self.api = MemoryAPI(app, gate, self.agent)
        self.telegram = TelegramChat(
            app, self.agent, settings.entry_id, settings.telegram_users, settings.primary_resident
        )
