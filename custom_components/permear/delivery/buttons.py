"""What happens when a resident presses a button."""

import logging
import sqlite3
from contextlib import suppress

from ..attention.suggestion import Fate
from ..engine.message import Feedback, Message
from ..engine.rulebook import MOST_RULES, TooManyRulesError
from ..runtime.parts import Parts
from .letters import read_button
from .target import DeliveryError, Letter, Target
from .wording import why

_LOGGER = logging.getLogger(__name__)


async def on_press(parts: Parts, target: Target, data: str) -> None:
    """Act on it. Most buttons are confirmed by an edit of their message; those that ask get an answer."""
    if (pressed := read_button(data)) is None:
        return
    feedback, message_id = pressed
    try:
        for number, text in enumerate(await _answers(parts, feedback, parts.engine.state.messages.get(message_id))):
            await target.send(Letter(f"{feedback}_{message_id}_{number}", text))
    except DeliveryError as error:
        _LOGGER.warning("Could not answer a button: %s", error)


async def _answers(parts: Parts, feedback: Feedback, message: Message | None) -> list[str]:
    words = parts.words
    if message is None:
        return [words.say("message.forgotten")]
    parts.driver.catch_up()
    try:
        parts.engine.rulebook.answer(message, feedback)
    except TooManyRulesError:
        return [words.say("refusal.too_many_rules", limit=MOST_RULES)]
    with suppress(sqlite3.Error):  # it holds until the next restart, and a Repair says why no longer
        await parts.driver.commit()
    if feedback is Feedback.YAML and message.summary:
        current = (parts.engine.state.suggestions.get(told.pair.id) for told in message.summary.suggestions)
        # Each in a message of its own, so that it can be copied whole.
        blocks = [
            suggestion.yaml for suggestion in current if suggestion and suggestion.fate is Fate.OPEN and suggestion.yaml
        ]
        return [words.say("summary.yaml"), *blocks] if blocks else [words.say("summary.gone")]
    return [why(words, message)] if feedback is Feedback.WHY and message.decisions else []
