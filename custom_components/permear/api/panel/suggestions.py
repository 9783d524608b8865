"""Automations that Systems has suggested."""

import voluptuous as vol

from ...core.sequences.habit_pairs import Fate
from ...language.writing.wording import evidence_of, title_of
from .command import LISTING, Request, command


@command("suggestions/list", LISTING)
async def _list(request: Request) -> object:
    words, suggestions = request.words, request.app.view.state.suggestions.values()
    found = [suggestion for suggestion in suggestions if request.matches(title_of(words, suggestion))]
    return request.page_of(
        sorted(found, key=lambda suggestion: (suggestion.fate is not Fate.OPEN, -suggestion.made)),
        lambda suggestion: {
            "id": suggestion.pair.id,
            "title": title_of(words, suggestion),
            "evidence": evidence_of(words, suggestion),
            "yaml": suggestion.yaml,
            "made": suggestion.made,
            "fate": suggestion.fate,
        },
    )


@command("suggestions/refuse", {vol.Required("suggestion_id"): str})
async def _refuse(request: Request) -> None:
    await request.app.attention.refuse_suggestion(request.actor, request.data["suggestion_id"])
