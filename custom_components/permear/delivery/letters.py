"""Messages as letters, and the data that their buttons carry."""

from ..engine.message import Feedback, Message
from .target import Button, Letter
from .wording import text_of
from .words import Words

_MOST_CAUGHT_UP = 10


def letter_of(words: Words, message: Message, now: float) -> Letter:
    """Write a message as it stands now."""
    buttons = tuple(Button(words.say(f"button.{button}"), f"{button}:{message.id}") for button in message.buttons)
    return Letter(f"message_{message.id}", text_of(words, message, now), buttons, message.is_urgent, message.is_over)


def catch_up(words: Words, messages: list[Message], now: float) -> Letter:
    """Put a backlog in one letter. Hazards come first, and are never left out."""
    shown = [m for position, m in enumerate(messages) if m.is_hazard or position < _MOST_CAUGHT_UP]
    parts = [words.say("message.catch_up"), *(text_of(words, message, now) for message in shown)]
    if more := len(messages) - len(shown):
        parts.append(words.say("message.more", count=more))
    return Letter(f"catch_up_{messages[0].id}", "\n\n".join(parts))


def read_button(data: str) -> tuple[Feedback, str] | None:
    """Return what was pressed, and the id of its message."""
    name, _, message_id = data.partition(":")
    return (Feedback(name), message_id) if name in Feedback else None
