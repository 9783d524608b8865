"""What happens when a resident presses a button."""

import logging
import sqlite3
from contextlib import suppress

from ..attention.suggestion import Fate
from ..engine.message import Feedback, Message, Summary
from ..engine.rulebook import MOST_RULES, TooManyRulesError
from ..runtime.parts import Parts
from .letters import read_button, which_to_refuse
from .target import DeliveryError, Letter, Target
from .wording import why

_LOGGER = logging.getLogger(__name__)


async def on_press(parts: Parts, target: Target, data: str) -> None:
    """Act on it. Most buttons are confirmed by an edit of their message; those that ask get an answer."""
    if (pressed := read_button(data)) is None:
        return
    feedback, message_id, chosen = pressed
    message = parts.engine.state.messages.get(message_id)
    if feedback is Feedback.REFUSE and message and message.summary and (chosen or len(message.summary.offered) > 1):
        letters = await _refuse_one(parts, message, message.summary, chosen)
    else:
        texts = await _answers(parts, feedback, message)
        letters = [Letter(f"{feedback}_{message_id}_{number}", text) for number, text in enumerate(texts)]
    try:
        for letter in letters:
            await target.send(letter)
    except DeliveryError as error:
        _LOGGER.warning("Could not answer a button: %s", error)


async def _refuse_one(parts: Parts, message: Message, summary: Summary, chosen: str) -> list[Letter]:
    """Of several suggestions, refuse the one that was chosen, or ask which."""
    if not chosen:
        return [which_to_refuse(parts.words, message.id, summary)]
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


async def _answers(parts: Parts, feedback: Feedback, message: Message | None) -> list[str]:
    words = parts.words
    if message is None:
        return [words.say("message.forgotten")]
    parts.driver.catch_up()
    try:
        parts.engine.rulebook.answer(message, feedback)
    except TooManyRulesError:
        return [words.say("refusal.too_many_rules", limit=MOST_RULES)]
    await _commit(parts)
    if feedback is Feedback.YAML and message.summary:
        current = (parts.engine.state.suggestions.get(told.pair.id) for told in message.summary.suggestions)
        # Each in a message of its own, so that it can be copied whole.
        blocks = [
            suggestion.yaml for suggestion in current if suggestion and suggestion.fate is Fate.OPEN and suggestion.yaml
        ]
        return [words.say("summary.yaml"), *blocks] if blocks else [words.say("summary.gone")]
    return [why(words, message)] if feedback is Feedback.WHY and message.decisions else []
