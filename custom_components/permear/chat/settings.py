"""The options that concern conversation."""

from collections.abc import Mapping
from dataclasses import dataclass

LONGEST_NAME, LONGEST_PERSONA = 50, 2_000


@dataclass(frozen=True, slots=True)
class ChatSettings:
    """`telegram_users` maps Telegram's user ids to persons."""

    name: str
    persona: str
    providers: list[str]
    has_data_provider: bool
    telegram_users: Mapping[int, str]
    primary_resident: str | None
