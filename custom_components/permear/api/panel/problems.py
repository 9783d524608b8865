"""The card's commands, which Today uses too. Any user may send them: the operations check the rights."""

import sqlite3
from contextlib import suppress
from typing import Any

import voluptuous as vol
from homeassistant.util.hass_dict import HassKey

from ...const import DOMAIN
from ...core.engine.message import Message
from ...core.kinds import Feedback
from ...core.refusal import RefusalError
from ...language.writing.wording import why
from .board import Sight, board_of
from .command import PROBLEM, Request, command
from .pushing import Subscription
from .words import page_words

# In seconds. It feels immediate, and a storm of changes costs two lists a second.
_GAP = 0.5
# A low problem's message is not stored, so those of the last ones that made a rule are kept here for Undo.
_ANSWERED = HassKey[dict[str, Message]](f"{DOMAIN}_answered")
_MOST_ANSWERED = 50


@command("problems/subscribe", is_for_everyone=True, subscribes=True)
async def _subscribe(request: Request) -> None:
    """Subscribe to the board. It comes at once, with the `words` that go with it, and again whenever it differs."""
    _, words = await page_words(request)
    first = {"words": words["problems"] | {"undo": words["rules"]["undo"], "close": words["close"]}}
    last: dict[str, Any] = {}

    def push() -> None:
        nonlocal last
        if (board := _board(request)) != last:
            request.connection.send_event(request.data["id"], board if last else board | first)
            last = board

    Subscription(request, push, _GAP)


def _board(request: Request) -> dict[str, Any]:
    if request.hass.is_stopping or not request.hass.config_entries.async_loaded_entries(DOMAIN):
        return {"sight": Sight.NOT_RUNNING}
    try:
        return board_of(request)
    except Exception as error:  # or the card would go on saying that all is quiet
        request.app.report_fault("panel", error)
        return {"sight": Sight.FAILING}


@command("problems/press", {**PROBLEM, vol.Required("button"): vol.Coerce(Feedback)}, is_for_everyone=True)
async def _press(request: Request) -> object:
    """Return the `text` to show, if there is any, and whether the press can be undone."""
    app, words, button = request.app, request.words, request.data["button"]
    if button is Feedback.UNDO:
        return await _undo(request)
    message = app.problems.find(request.data["problem_id"]).message
    if button is Feedback.WHY:
        with suppress(sqlite3.Error):  # only the note that someone took an interest is lost
            await app.problems.press(request.actor, message, button)
        return {"text": why(words, message), "can_undo": False}
    change = await app.problems.press(request.actor, message, button)
    if not change.added:
        return {"text": None, "can_undo": False}
    if not message.id:
        answered = request.hass.data.setdefault(_ANSWERED, {})
        answered[message.token] = message
        if len(answered) > _MOST_ANSWERED:
            del answered[next(iter(answered))]
    return {"text": app.rules.confirmation(words, change), "can_undo": True}


async def _undo(request: Request) -> object:
    token = request.data["problem_id"]
    stored = (message for message in request.app.view.state.messages.values() if message.token == token)
    message = next(stored, request.hass.data.get(_ANSWERED, {}).get(token))
    if message is None or not message.accepts(Feedback.UNDO):
        raise RefusalError("nothing_to_undo")
    await request.app.problems.press(request.actor, message, Feedback.UNDO)
    return {"text": request.words.say("panel.rules.undone"), "can_undo": False}
