"""What residents have said. An admin sees the household's facts and their own, and nobody else's."""

from dataclasses import replace
from typing import Any

import voluptuous as vol
from homeassistant.helpers import config_validation as cv

from ...core.fact import Category, Fact
from ..actions.memory import remember
from .command import ID, LISTING, PAGE, Request, command, page

_FACT: dict[Any, Any] = {vol.Required("fact_id"): ID}
_CONTENT: dict[Any, Any] = {
    vol.Required("text"): str,
    vol.Optional("category"): vol.Coerce(Category),
    vol.Optional("private"): bool,
}


def _show(request: Request, fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.id,
        "text": fact.text,
        "category": fact.category,
        "words": fact.words,
        "speaker": fact.speaker.name,
        "at": fact.at,
        "private": fact.owner is not None,
        "kept": fact.kept,
        "strength": fact.strength,
        "entities": [{"entity_id": each, "name": request.app.view.entity(each).name} for each in fact.entity_ids],
    }


@command(
    "facts/list", {**LISTING, vol.Optional("category"): vol.Coerce(Category), vol.Optional("entity_id"): cv.entity_id}
)
async def _list(request: Request) -> object:
    filters = {key: request.data[key] for key in ("search", "category", "entity_id", "offset") if key in request.data}
    found = await request.app.facts.page(request.actor, limit=PAGE, **filters)
    return page([_show(request, fact) for fact in found.facts], found.total)


@command("facts/history", _FACT)
async def _history(request: Request) -> object:
    versions = await request.app.facts.history(request.actor, request.data["fact_id"])
    return [{"text": version.text, "speaker": version.speaker.name, "at": version.at} for version in versions]


@command("facts/add", _CONTENT)
async def _add(request: Request) -> object:
    return await remember(request.app, request.actor, request.data)


@command("facts/edit", {**_FACT, **_CONTENT, vol.Optional("kept"): bool})
async def _edit(request: Request) -> object:
    app, data = request.app, request.data
    old = await app.facts.get(request.actor, data["fact_id"])
    owner = request.connection.user.id if data.get("private", old.owner is not None) else None
    category, kept = data.get("category", old.category), data.get("kept", old.kept)
    edited = replace(old, text=data["text"], category=category, kept=kept, owner=owner)
    return _show(request, await app.facts.edit(request.actor, old, edited))


@command("facts/forget", _FACT)
async def _forget(request: Request) -> None:
    app = request.app
    await app.facts.forget(request.actor, [await app.facts.get(request.actor, request.data["fact_id"])])
