"""Messages as notifications, and the data that their buttons carry."""

from ..core.engine.message import Message, Summary
from ..core.kinds import Feedback
from ..core.roles.shape import Urgency
from ..language.writing.wording import text_of, title_of
from ..language.writing.words import Words
from .target import Button, Notification

_MOST_CAUGHT_UP = 10


def notification_of(words: Words, message: Message, now: float) -> Notification:
    """Write a message as it stands now."""
    buttons = tuple(Button(words.say(f"button.{button}"), f"{button}:{message.token}") for button in message.buttons)
    return Notification(
        f"message_{message.token}", text_of(words, message, now), buttons, message.urgency, message.is_over
    )


def backlog_of(words: Words, messages: list[Message], now: float, *, is_late: bool) -> Notification:
    """Put a backlog in one notification. Hazards come first, and are never left out."""
    shown = [m for position, m in enumerate(messages) if m.is_hazard or position < _MOST_CAUGHT_UP]
    parts = [words.say("message.catch_up")] * is_late + [text_of(words, message, now) for message in shown]
    if more := len(messages) - len(shown):
        parts.append(words.say("message.more", count=more))
    is_urgent = any(message.is_hazard and not message.is_over for message in messages)
    return Notification(
        f"catch_up_{messages[0].token}", "\n\n".join(parts), urgency=Urgency.CRITICAL if is_urgent else Urgency.NORMAL
    )


def which_to_refuse(words: Words, token: str, summary: Summary) -> Notification:
    """Ask in a notification of its own, since a phone has no room for a button each under the summary."""
    lines = [f"{number}. {title_of(words, suggestion)}" for number, suggestion in summary.offered.items()]
    buttons = tuple(Button(str(number), f"{Feedback.REFUSE}:{token}:{number}") for number in summary.offered)
    return Notification(f"which_{token}", "\n".join([words.say("summary.which"), *lines]), buttons)


def read_button(data: str) -> tuple[Feedback, str, str] | None:
    """Return what was pressed, the token of its message, and the number of a suggestion if it names one."""
    name, _, rest = data.partition(":")
    token, _, number = rest.partition(":")
    return (Feedback(name), token, number) if name in Feedback else None
