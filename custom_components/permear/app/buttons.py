"""What happens when a resident presses a button."""

import sqlite3
from contextlib import suppress

from ..core.engine.message import Channel, Message
from ..core.kinds import Feedback
from ..core.refusal import RefusalError
from ..core.sequences.habit_pairs import Fate
from ..delivery.compose import buttons_of, notification_of, read_button, which_to_refuse
from ..delivery.target import Notification, Target
from ..delivery.telegram import TelegramTarget
from ..ha.actors import Actor, Rights
from ..language.writing.wording import why
from .app import App

# Android shows three buttons, so these come last under the answer to Why?.
_LEAST_NEEDED = (Feedback.SNOOZE, Feedback.UNTIL_MORNING, Feedback.USEFUL)


async def on_press(app: App, target: Target, data: str, actor: Actor) -> None:
    """Act on it. Most buttons are confirmed by an edit of their message; those that ask get an answer."""
    if (pressed := read_button(data)) is None:
        return
    feedback, token, chosen = pressed
    message = next((message for message in app.view.state.messages.values() if message.token == token), None)
    summary = message.summary if message and feedback is Feedback.REFUSE else None
    notifications = []
    try:
        if message and summary and chosen:
            with suppress(sqlite3.Error):
                await app.attention.refuse_from_summary(actor, message, summary, chosen)
        elif summary and len(summary.offered) > 1:
            actor.require(Rights.RESIDENT)
            notifications = [which_to_refuse(app.view.words, token, summary)]
        else:
            texts = await _answers(app, actor, feedback, message)
            notifications = [Notification(f"{feedback}_{token}_{number}", text) for number, text in enumerate(texts)]
    except RefusalError as refusal:
        notifications = [Notification(f"refused_{token}", app.view.words.refusal(refusal))]
    if message and message.channel is Channel.ALERT and notifications and not isinstance(target, TelegramTarget):
        notifications = [_in_its_place(app, message, notifications[0].text)]
    app.replies.send(target, *notifications)


def _in_its_place(app: App, message: Message, answer: str) -> Notification:
    """Put a message back with the answer: a press takes it off the phone, where it must stay and be kept up to date."""
    words = app.view.words
    shown = notification_of(words, message, app.view.now)
    rest = sorted((b for b in message.buttons if b is not Feedback.WHY), key=_LEAST_NEEDED.__contains__)
    buttons = buttons_of(words, message, rest)
    return Notification(shown.tag, f"{shown.text}\n\n{answer}", buttons, entity_id=shown.entity_id)


async def _answers(app: App, actor: Actor, feedback: Feedback, message: Message | None) -> list[str]:
    words = app.view.words
    if message is None:
        return [words.say("message.forgotten")]
    with suppress(sqlite3.Error):  # it holds until the next restart, and a Repair says why no longer
        await app.problems.press(actor, message, feedback)
    if feedback is Feedback.YAML and message.summary:
        current = (app.view.state.suggestions.get(told.pair.id) for told in message.summary.suggestions)
        # Each in a message of its own, so that it can be copied whole.
        blocks = [
            suggestion.yaml for suggestion in current if suggestion and suggestion.fate is Fate.OPEN and suggestion.yaml
        ]
        return [words.say("summary.yaml"), *blocks] if blocks else [words.say("summary.gone")]
    return [why(words, message)] if feedback is Feedback.WHY and message.decisions else []
