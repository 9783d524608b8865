"""What residents have said. Any user sees the household's facts and their own, and changes what their rights allow."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import voluptuous as vol
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.helpers import config_validation as cv

from ...app import rights
from ...core.entity import Entity
from ...core.fact import Category, Fact
from ...core.refusal import NotAllowedError, RefusalError
from ...facts.names import NameMatcher
from ...ha.actors import Rights
from ...language.reading.search import Row
from ..actions.memory import remember
from .command import ID, LISTING, PAGE, Request, command, page
from .dates import Dates

_FACT: dict[Any, Any] = {vol.Required("fact_id"): ID}
_CHOICES: dict[Any, Any] = {vol.Optional("category"): vol.Coerce(Category), vol.Optional("private"): bool}


def _passes[**P](check: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> bool:
    try:
        check(*args, **kwargs)
    except NotAllowedError:
        return False
    return True


def _quoted(request: Request, fact: Fact) -> str:
    """Return the sentence that a fact was drawn from, which may say more than the fact, to those who may read it."""
    user = request.connection.user
    return fact.words if user.id in (fact.speaker.id, fact.owner) or request.actor.rights is Rights.ADMIN else ""


def _linked(request: Request, fact: Fact) -> list[Entity]:
    may_read = request.connection.user.permissions.check_entity
    return [request.app.view.entity(each) for each in fact.entity_ids if may_read(each, POLICY_READ)]


def _finder(request: Request, names: NameMatcher) -> Callable[[Fact], bool]:
    """Search what this user is shown of a fact, and no more but the rooms and nicknames of its entities."""
    words, dates, now = request.words, Dates(request), request.app.view.now
    label = cache(lambda key: words.say(f"panel.{key}"))

    def texts(fact: Fact) -> Iterator[str | None]:
        yield from (fact.text, _quoted(request, fact), fact.speaker.name, label(f"category.{fact.category}"))
        yield label("memory.private" if fact.owner else "memory.shared")
        yield None if fact.kept else label("memory.in_passing")
        for entity in _linked(request, fact):
            named = names.entities.get(entity.entity_id)
            yield from (entity.name, named.area, *named.aliases) if named else (entity.name,)

    def lifespan(fact: Fact) -> str:
        if fact.until:
            return words.say(f"panel.memory.{'over' if fact.is_over(now) else 'until'}", day=dates.day(fact.until - 1))
        return label("memory.kept") if fact.kept else words.say("panel.memory.strength", percent=f"{fact.strength:.0%}")

    return lambda fact: request.search.finds(Row(texts(fact), lambda: (dates.day(fact.at), lifespan(fact))))


async def _show(request: Request, fact: Fact) -> dict[str, Any]:
    actor = request.actor
    earlier = await request.app.facts.history(actor, fact.id)
    may_edit = _passes(rights.check_may_edit, actor, fact, earlier)
    return {
        "id": fact.id,
        "text": fact.text,
        "category": fact.category,
        "words": _quoted(request, fact),
        "speaker": fact.speaker.name,
        "at": fact.at,
        "until": fact.until,
        "is_over": fact.is_over(request.app.view.now),
        "private": fact.owner is not None,
        "kept": fact.kept,
        "strength": fact.strength,
        "entities": [{"entity_id": each.entity_id, "name": each.name} for each in _linked(request, fact)],
        "replaced": earlier[0].text if earlier else None,
        "may": {
            "edit": may_edit,
            "make_private": may_edit and not fact.owner and _passes(rights.check_may_make_private, actor, fact),
            "forget": _passes(rights.check_may_forget, actor, fact),
        },
    }


async def _fact(request: Request) -> Fact:
    return await request.app.facts.get(request.actor, request.data["fact_id"])


@command(
    "facts/list",
    {**LISTING, vol.Optional("category"): vol.Coerce(Category), vol.Optional("entity_id"): cv.entity_id},
    is_for_everyone=True,
)
async def _list(request: Request) -> object:
    data = request.data
    filters: dict[str, Any] = {key: data[key] for key in ("category", "entity_id", "offset") if key in data}
    if request.search:
        filters["is_wanted"] = _finder(request, await request.app.view.names())
    found = await request.app.facts.page(request.actor, limit=PAGE, **filters)
    return page([await _show(request, fact) for fact in found.facts], found.total)


@command("facts/history", _FACT, is_for_everyone=True)
async def _history(request: Request) -> object:
    versions = await request.app.facts.history(request.actor, request.data["fact_id"])
    return [{"text": version.text, "speaker": version.speaker.name, "at": version.at} for version in versions]


@command("facts/add", {vol.Required("text"): str, **_CHOICES}, is_for_everyone=True)
async def _add(request: Request) -> object:
    return await remember(request.app, request.actor, request.data)


@command(
    "facts/edit", {**_FACT, vol.Optional("text"): str, vol.Optional("kept"): bool, **_CHOICES}, is_for_everyone=True
)
async def _edit(request: Request) -> object:
    app, actor, data, old = request.app, request.actor, request.data, await _fact(request)
    is_private = data.get("private", old.owner is not None)
    if is_private and old.owner is None:
        rights.check_may_make_private(actor, old)
        if actor.viewer is None:
            raise RefusalError("cannot_be_private")
    changes = {key: data[key] for key in ("text", "category", "kept") if key in data}
    edited = replace(old, **changes, owner=actor.viewer if is_private else None)
    return await _show(request, await app.facts.edit(actor, old, edited))


@command("facts/undo", _FACT, is_for_everyone=True)
async def _undo(request: Request) -> None:
    await request.app.erasing.take_back(request.actor, await _fact(request))


@command("facts/forget", _FACT, is_for_everyone=True)
async def _forget(request: Request) -> None:
    await request.app.erasing.forget(request.actor, [await _fact(request)])
