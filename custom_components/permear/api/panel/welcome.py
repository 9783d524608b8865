"""The panel's first view after set-up."""

from ...first_start import is_new
from ...language.writing import welcome as sentences
from .command import Request, command


@command("welcome")
async def _welcome(request: Request) -> object:
    """Return its sentences, or only whether it is still to come."""
    words, welcoming = request.words, request.app.welcoming
    if (welcome := welcoming.shown) is None:
        return {"is_coming": is_new(request.coordinator.config_entry)}
    return {
        "found": sentences.found(words, welcome),
        "inherited": sentences.inherited(words, welcome.inheritance),
        "hindsight": sentences.hindsight(words, welcome),
        "has_history": welcome.hindsight is not None,
        "examples": sentences.examples(words, welcome, request.app.view.now),
        "suggestions": welcome.suggestions,
    }


@command("welcome/dismiss")
async def _dismiss(request: Request) -> None:
    await request.app.welcoming.dismiss(request.actor)
