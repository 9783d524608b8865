"""What is watched, what is usual for each entity, and changing or erasing that."""

from typing import Any

import voluptuous as vol
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er

from ...const import DOMAIN
from ...core.entity import Signal, signal_of
from ...core.refusal import RefusalError
from ...core.rules.checks import may_be_no_hazard
from ...core.rules.rule import Rule, RuleKind
from ...language.reading.search import Row
from ...options import CONF_NAMED
from .command import LISTING, Request, command
from .habits import plots

_ENTITY: dict[Any, Any] = {vol.Required("entity_id"): cv.entity_id}


def _may_be_watched(request: Request, entity_id: str) -> bool:
    entry = er.async_get(request.hass).async_get(entity_id)
    return request.hass.states.get(entity_id) is not None and not (entry and entry.platform == DOMAIN)


def _summary(request: Request, entity_id: str) -> dict[str, Any]:
    app = request.app
    entity, track = app.view.entity(entity_id), app.view.tracks.get(entity_id)
    return {
        "entity_id": entity_id,
        "name": entity.name,
        "area": entity.area,
        "watched": track is not None,
        "days": track.habits.days if track else 0,
        "priority": app.view.rules.priority(entity_id),
    }


def _hazard(request: Request, entity_id: str) -> dict[str, Any]:
    view = request.app.view
    mark = view.rules.find(RuleKind.NOT_A_HAZARD, entity_id)
    return {"is_doubted": entity_id in view.state.overall.doubted, "rule_id": mark and mark.id}


@command("entities/list", {**LISTING, vol.Optional("watched", default=True): bool})
async def _list(request: Request) -> object:
    words, tracks, rules = request.words, request.app.view.tracks, request.app.view.rules

    def row_of(names: tuple[str, str, str | None]) -> Row:
        track, priority = tracks.get(names[1]), rules.priority(names[1])
        days = [words.say("span.days", n=track.habits.days)] if track else []
        return Row(
            (*names, None if priority is None else words.say(f"panel.priority.{priority}")),
            lambda: (words.say("panel.entities.learned", days=each) for each in days),
        )

    if request.data["watched"]:
        found = [(track.entity.name, entity_id, track.entity.area) for entity_id, track in tracks.items()]
    else:
        others = (state for state in request.hass.states.async_all() if state.entity_id not in tracks)
        found = [(state.name, state.entity_id, None) for state in others if _may_be_watched(request, state.entity_id)]
    found = sorted(await request.found(found, row_of), key=lambda names: (names[0].casefold(), names[1]))
    return request.page_of(found, lambda names: _summary(request, names[1]))


@command("entities/get", _ENTITY)
async def _get(request: Request) -> object:
    app, words, entity_id = request.app, request.words, request.data["entity_id"]
    usual = app.attention.usual(words, entity_id)
    track, notes = app.view.tracks.get(entity_id), await app.attention.notes(entity_id)
    return _summary(request, entity_id) | {
        "usual": usual,
        "may_be_watched": _may_be_watched(request, entity_id),
        "is_hazard": signal_of(app.view.entity(entity_id)) is Signal.HAZARD,
        "hazard": _hazard(request, entity_id) if track and may_be_no_hazard(track.entity) else None,
        "priority_shift": app.attention.priority_shift(entity_id),
        "plots": plots(words, track) if track else {},
        "notes": [note.text for note in notes],
    }


@command("entities/set_priority", {**_ENTITY, vol.Required("priority"): vol.Any(None, vol.All(int, vol.Range(0, 2)))})
async def _set_priority(request: Request) -> None:
    app, entity_id, priority = request.app, request.data["entity_id"], request.data["priority"]
    if priority is not None:
        await app.rules.add(
            request.actor, [Rule(kind=RuleKind.PRIORITY, subject=entity_id, created=0, priority=priority)]
        )
    elif rule := app.view.rules.find(RuleKind.PRIORITY, entity_id):
        await app.rules.remove(request.actor, [rule])


@command("entities/set_watched", {**_ENTITY, vol.Required("watched"): bool})
async def _set_watched(request: Request) -> None:
    entry, entity_id = request.coordinator.config_entry, request.data["entity_id"]
    if not _may_be_watched(request, entity_id):
        raise RefusalError("not_found", name=entity_id)
    lists = {key: [other for other in entry.options.get(key, ()) if other != entity_id] for key in CONF_NAMED}
    lists["include_entities" if request.data["watched"] else "exclude_entities"].append(entity_id)
    await request.set_options(lists)


@command("entities/confirm_hazard", _ENTITY)
async def _confirm_hazard(request: Request) -> None:
    """Say that a doubted sensor is a real hazard. "Not a hazard" is a rule, and is set and cleared as one."""
    await request.app.rules.confirm_hazard(request.actor, request.data["entity_id"])


@command("entities/erase", _ENTITY)
async def _erase(request: Request) -> None:
    await request.app.attention.erase_entity(request.actor, request.data["entity_id"])
