"""Understanding, off the event loop."""

from collections.abc import Callable
from datetime import datetime
from functools import cache

from homeassistant.util import dt as dt_util

from ...app.view import View
from .commands import Command
from .parts import Said
from .readers.picks import Pick
from .sentences import Sentences
from .statements.statement import Statement

type Read = Callable[[str], Statement]

# Loaded at the first sentence, so that a home which never chats does not hold three vocabularies in memory.
_sentences = cache(Sentences.load)


async def understand(view: View, text: str, language: str) -> Command | None:
    """Return what a sentence asks for, if its parts add up to anything."""
    names, now = await view.names(), dt_util.now()
    return await view.hass.async_add_executor_job(lambda: _sentences().match(text, language, now, names))


async def parts_of(view: View, language: str, *texts: str) -> list[Said]:
    """Return the parts of each text, such as a fact."""
    now = dt_util.now()
    return await view.hass.async_add_executor_job(lambda: [_sentences().split(text, language, now) for text in texts])


async def on_statements[T](view: View, language: str, work: Callable[[Read], T], now: datetime | None = None) -> T:
    """Run some work that takes texts apart as statements, which were made at `now`. Each is taken apart once."""
    at = now or dt_util.now()
    return await view.hass.async_add_executor_job(work, cache(lambda text: _sentences().statement(text, language, at)))


async def pick_in(view: View, text: str, language: str) -> Pick | None:
    """Read an answer to a question."""
    now = dt_util.now()
    return await view.hass.async_add_executor_job(lambda: _sentences().pick(text, language, now))


async def is_a_nod(view: View, text: str) -> bool:
    """Tell whether a sentence is no more than "ok" or "thanks"."""
    [said] = await parts_of(view, view.hass.config.language, text)
    return bool(said) and not said.after("nod", "thanks") and "?" not in text
