"""Messages as letters, and the data that their buttons carry."""

from ..engine.message import Feedback, Message, Summary
from .summary import title_of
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


def which_to_refuse(words: Words, message_id: int, summary: Summary) -> Letter:
    """Ask in a letter of its own, since a phone has no room for a button each under the summary."""
    lines = [f"{number}. {title_of(words, suggestion)}" for number, suggestion in summary.offered.items()]
    buttons = tuple(Button(str(number), f"{Feedback.REFUSE}:{message_id}:{number}") for number in summary.offered)
    return Letter(f"which_{message_id}", "\n".join([words.say("summary.which"), *lines]), buttons)


def read_button(data: str) -> tuple[Feedback, str, str] | None:
    """Return what was pressed, the id of its message, and the number of a suggestion if it names one."""
    name, _, rest = data.partition(":")
    message_id, _, number = rest.partition(":")
    return (Feedback(name), message_id, number) if name in Feedback else None
