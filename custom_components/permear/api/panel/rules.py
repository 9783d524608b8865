"""Rules and modes. Each admin can undo the last change that they made here."""

from typing import Any

import voluptuous as vol
from homeassistant.core import valid_entity_id
from homeassistant.helpers import config_validation as cv
from homeassistant.util.hass_dict import HassKey

from ...app.operations import teaching
from ...chat.understanding import commands
from ...const import DOMAIN
from ...core.fact import MAX_FACT_LENGTH
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS, rule_from
from ...core.rules.rule import Rule
from .command import LISTING, Command, Request

_LAST_CHANGES = HassKey[dict[str, teaching.Change]](f"{DOMAIN}_last_changes")


def _show(request: Request, rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "kind": rule.kind,
        "entity_id": rule.subject if valid_entity_id(rule.subject) else None,
        "text": teaching.describe(request.parts, request.words, rule),
        "created": rule.created,
        "author": rule.author,
    }


def _confirm(request: Request, change: teaching.Change) -> object:
    request.hass.data.setdefault(_LAST_CHANGES, {})[request.viewer] = change
    return {"text": teaching.confirmation(request.parts, request.words, change)}


async def _list(request: Request) -> object:
    parts, entity_id = request.parts, request.data.get("entity_id")
    parts.driver.catch_up()
    rules = [
        rule
        for rule in parts.engine.state.rules.values()
        if entity_id in (None, *rule.entities)
        and request.matches(
            request.words.say(f"panel.rule.{rule.kind}"), *(parts.entity(e).name for e in rule.entities)
        )
    ]
    return request.page_of(sorted(rules, key=lambda rule: -rule.created), lambda rule: _show(request, rule))


async def _add(request: Request) -> object:
    parts = request.parts
    return _confirm(
        request,
        await teaching.add(
            parts, await request.actor(), [rule_from(request.data, parts.driver.catch_up(), parts.engine.clock.zone)]
        ),
    )


async def _say(request: Request) -> object:
    parts, text = request.parts, request.data["text"]
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    command = await request.coordinator.chat.agent.assistant.understand(text, request.language)
    spoken = command.rule if isinstance(command, commands.AddRule | commands.Remember) else None
    if spoken is None:
        raise RefusalError("inexpressible")
    return _confirm(request, await teaching.add(parts, await request.actor(), await teaching.resolve(parts, spoken)))


async def _remove(request: Request) -> object:
    rule = request.parts.engine.state.rules.get(request.data["rule_id"])
    return _confirm(request, await teaching.remove(request.parts, await request.actor(), [rule] if rule else []))


async def _undo(request: Request) -> None:
    parts = request.parts
    if (change := request.hass.data.get(_LAST_CHANGES, {}).pop(request.viewer, None)) is None:
        raise RefusalError("nothing_to_undo")
    await teaching.undo(parts, await request.actor(), change)


COMMANDS = (
    Command("rules/list", _list, {**LISTING, vol.Optional("entity_id"): cv.entity_id}),
    Command("rules/add", _add, RULE_FIELDS),
    Command("rules/say", _say, {vol.Required("text"): str}),
    Command("rules/remove", _remove, {vol.Required("rule_id"): str}),
    Command("rules/undo", _undo),
)
