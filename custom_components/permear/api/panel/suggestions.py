"""Automations that the weekly review has suggested."""

from functools import partial
from typing import Any

import voluptuous as vol

from ...core.sequences.habit_pairs import LEAST_DAYS, Fate, Suggestion
from ...language.reading.search import Row
from ...language.writing.wording import evidence_of, title_of
from ...language.writing.words import Words
from .command import LISTING, Request, command
from .dates import Dates

_SUGGESTION: dict[Any, Any] = {vol.Required("suggestion_id"): str}


def _show(words: Words, suggestion: Suggestion) -> dict[str, Any]:
    return {
        "id": suggestion.pair.id,
        "title": title_of(words, suggestion),
        "evidence": evidence_of(words, suggestion),
        "yaml": suggestion.yaml,
        "made": suggestion.made,
        "fate": suggestion.fate,
    }


@command("suggestions/list", LISTING)
async def _list(request: Request) -> object:
    words, dates = request.words, Dates(request)

    def row_of(suggestion: Suggestion) -> Row:
        fate = words.say(f"panel.suggestions.fate.{suggestion.fate}")
        texts = title_of(words, suggestion), evidence_of(words, suggestion), suggestion.yaml, fate
        return Row(texts, lambda: [dates.day(suggestion.made)])

    found = await request.found(request.app.view.state.suggestions.values(), row_of)
    found.sort(key=lambda suggestion: (suggestion.fate is not Fate.OPEN, -suggestion.made))
    return request.page_of(found, partial(_show, words))


@command("suggestions/outlook")
async def _outlook(request: Request) -> object:
    """Return why there are none, if that is so, and when the next weekly review is."""
    state = request.app.view.state
    if not state.overall.has_learned:
        why = "learning"
    else:
        why = "too_early" if len(state.tallies.days) < LEAST_DAYS else "no_habit"
    return {
        "why_none": None if state.suggestions else request.words.say(f"panel.suggestions.why.{why}", days=LEAST_DAYS),
        "next_review": request.app.attention.next_weekly_review(),
    }


@command("suggestions/refuse", _SUGGESTION)
async def _refuse(request: Request) -> None:
    await request.app.attention.refuse_suggestion(request.actor, request.data["suggestion_id"])


@command("suggestions/restore", _SUGGESTION)
async def _restore(request: Request) -> None:
    await request.app.attention.restore_suggestion(request.actor, request.data["suggestion_id"])
