"""Messages as notifications, and the data that their buttons carry."""

from collections.abc import Iterable
from dataclasses import replace

from ..core.engine.message import Channel, Message, Summary
from ..core.kinds import Feedback
from ..core.problems.household import Call
from ..core.roles.shape import Urgency
from ..language.writing.wording import text_of, title_of
from ..language.writing.words import Words
from .target import Button, Notification

_MOST_CAUGHT_UP = 10


def notification_of(
    words: Words, message: Message, now: float, call: Call | None = None, *, is_again: bool = False
) -> Notification:
    """Write a message for one call, with its times as of `now`."""
    call = call or Call()
    text = text_of(words, as_called(message, call), now)
    is_closed = message.handling is not None and not (
        message.is_open or message.has_made_a_rule
    )  # Undo must stay in reach
    return Notification(
        f"message_{message.token}",
        words.say("problem.again", text=text) if is_again else text,
        buttons_of(words, message, message.buttons),
        message.urgency,
        message.is_over or is_closed,
        call.is_silent,
        next(iter(message.entities), None) if message.channel is Channel.ALERT else None,
        call.round,
    )


def as_called(message: Message, call: Call) -> Message:
    """Return a copy with no fixed time, and without the lines that are left out for a recipient."""
    if not call.left_out:
        return replace(message, delivered=None)
    decisions = [decision for decision in message.decisions if decision.finding.key not in call.left_out]
    return replace(message, delivered=None, decisions=decisions, phrasing=None, left_over=0)


def buttons_of(words: Words, message: Message, buttons: Iterable[Feedback]) -> tuple[Button, ...]:
    """Label some of a message's buttons."""
    return tuple(Button(words.say(f"button.{button}"), f"{button}:{message.token}") for button in buttons)


def backlog_of(words: Words, messages: list[Message], now: float, *, is_late: bool, is_silent: bool) -> Notification:
    """Put a backlog in one notification. Hazards come first, and are never left out."""
    shown = [m for position, m in enumerate(messages) if m.is_vital or position < _MOST_CAUGHT_UP]
    parts = [words.say("message.catch_up")] * is_late + [text_of(words, message, now) for message in shown]
    if more := len(messages) - len(shown):
        parts.append(words.say("message.more", count=more))
    going = (message.urgency for message in messages if not message.is_over)
    urgency = max(going, key=lambda urgency: urgency.rank, default=Urgency.NORMAL)
    first = messages[0]
    return Notification(
        f"catch_up_{first.token}", "\n\n".join(parts), urgency=urgency, is_silent=is_silent, round=first.round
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
