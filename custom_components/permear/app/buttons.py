"""What happens when a resident presses a button."""

import logging
import sqlite3
from contextlib import suppress

from ..core.engine.message import Message, Summary
from ..core.kinds import Feedback
from ..core.refusal import RefusalError
from ..core.sequences.suggestion import Fate
from ..delivery.compose import read_button, which_to_refuse
from ..delivery.target import DeliveryError, Notification, Target
from ..ha.actors import Actor
from ..language.writing.wording import why
from . import rights
from .operations import teaching
from .parts import Parts
from .refusing import refusing

_LOGGER = logging.getLogger(__name__)


async def on_press(parts: Parts, target: Target, data: str, actor: Actor) -> None:
    """Act on it. Most buttons are confirmed by an edit of their message; those that ask get an answer."""
    if (pressed := read_button(data)) is None:
        return
    feedback, token, chosen = pressed
    message = next((message for message in parts.engine.state.messages.values() if message.token == token), None)
    summary = message.summary if message and feedback is Feedback.REFUSE else None
    try:
        if message and summary and (chosen or len(summary.offered) > 1):
            rights.check_may_change(actor)
            notifications = await _refuse_one(parts, message, summary, chosen)
        else:
            texts = await _answers(parts, actor, feedback, message)
            notifications = [Notification(f"{feedback}_{token}_{number}", text) for number, text in enumerate(texts)]
    except RefusalError as refusal:
        notifications = [Notification(f"refused_{token}", parts.words.refusal(refusal))]
    try:
        for notification in notifications:
            await target.send(notification)
    except DeliveryError as error:
        _LOGGER.warning("Could not answer a button: %s", error)


async def _refuse_one(parts: Parts, message: Message, summary: Summary, chosen: str) -> list[Notification]:
    """Of several suggestions, refuse the one that was chosen, or ask which."""
    if not chosen:
        return [which_to_refuse(parts.words, message.token, summary)]
    parts.driver.catch_up()
    for number, suggestion in summary.offered.items():
        if str(number) == chosen:
            summary.refused.append(number)
            parts.engine.systems.refuse(suggestion.pair.id)
            parts.engine.dispatch.revise(message)
    await _commit(parts)
    return []


async def _commit(parts: Parts) -> None:
    with suppress(sqlite3.Error):  # it holds until the next restart, and a Repair says why no longer
        await parts.driver.commit()


async def _answers(parts: Parts, actor: Actor, feedback: Feedback, message: Message | None) -> list[str]:
    words = parts.words
    if message is None:
        return [words.say("message.forgotten")]
    with refusing():
        teaching.answer(parts, actor, message, feedback)
    await _commit(parts)
    if feedback is Feedback.YAML and message.summary:
        current = (parts.engine.state.suggestions.get(told.pair.id) for told in message.summary.suggestions)
        # Each in a message of its own, so that it can be copied whole.
        blocks = [
            suggestion.yaml for suggestion in current if suggestion and suggestion.fate is Fate.OPEN and suggestion.yaml
        ]
        return [words.say("summary.yaml"), *blocks] if blocks else [words.say("summary.gone")]
    return [why(words, message)] if feedback is Feedback.WHY and message.decisions else []
