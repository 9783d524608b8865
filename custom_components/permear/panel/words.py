"""The page's own words, which it needs even while PERMEAR is not running."""

from pathlib import Path

from homeassistant.util.json import load_json_object

from ..delivery.words import catalogue_for
from .command import Command, Request

_LOCALES = Path(__file__).parents[1] / "locales"


async def _words(request: Request) -> object:
    language = catalogue_for(request.language)
    catalogue = await request.hass.async_add_executor_job(load_json_object, _LOCALES / language / "panel.json")
    return {"language": language, "words": catalogue["panel"]}


COMMANDS = (Command("words", _words),)
