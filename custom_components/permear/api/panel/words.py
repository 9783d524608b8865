"""The page's own words, which it needs even while PERMEAR is not running."""

from homeassistant.util.json import load_json_object

from ...language.folders import FOLDER, tag_for
from .command import Request, command


@command("words")
async def _words(request: Request) -> object:
    language = tag_for(request.language)
    catalogue = await request.hass.async_add_executor_job(load_json_object, FOLDER / language / "panel.json")
    return {"language": language, "words": catalogue["panel"]}
