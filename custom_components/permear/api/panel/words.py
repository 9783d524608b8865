"""The page's own words and the user's rights, which it needs even while PERMEAR is not running."""

from typing import Any

from ...language.folders import read_catalogue, tag_for
from .command import Request, command


async def page_words(request: Request) -> tuple[str, Any]:
    """Return the language that is nearest to the user's, and its words."""
    language = tag_for(request.language)
    catalogue = await request.hass.async_add_executor_job(read_catalogue, language, "panel*")
    return language, catalogue["panel"]


@command("words", is_for_everyone=True)
async def _words(request: Request) -> object:
    language, words = await page_words(request)
    return {"language": language, "words": words, "rights": request.actor.rights.name.lower()}
