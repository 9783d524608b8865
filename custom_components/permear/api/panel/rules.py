"""Rules and modes. Each admin can undo the last change that they made here."""

from typing import Any

import voluptuous as vol
from homeassistant.core import valid_entity_id
from homeassistant.helpers import config_validation as cv
from homeassistant.util.hass_dict import HassKey

from ...app.operations.rules import RuleChange
from ...chat.answering.assistant import rules_in
from ...const import DOMAIN
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS
from ...core.rules.rule import THAT_TELL, Rule
from .command import LISTING, Request, command

_LAST_CHANGES = HassKey[dict[str, RuleChange]](f"{DOMAIN}_last_changes")


async def _user_names(request: Request) -> dict[str, str]:
    """Name each user as their person is named, if they have one."""
    users = {user.id: user.name for user in await request.hass.auth.async_get_users() if user.name}
    persons = request.hass.states.async_all("person")
    return users | {person.attributes["user_id"]: person.name for person in persons if "user_id" in person.attributes}


def _tells(request: Request, rule: Rule, names: dict[str, str]) -> str:
    words = request.words
    if not rule.tells:
        return words.say("panel.rules.tells_everyone")
    told = [names.get(user) or words.say("panel.rules.former_user") for user in rule.tells]
    return words.say("panel.rules.tells", names=words.listing(told))


def _show(request: Request, rule: Rule, names: dict[str, str]) -> dict[str, Any]:
    return {
        "id": rule.id,
        "kind": rule.kind,
        "entity_id": rule.subject if valid_entity_id(rule.subject) else None,
        "text": request.app.rules.describe(request.words, rule),
        "created": rule.created,
        "author": rule.author,
        "tells": _tells(request, rule, names) if rule.kind in THAT_TELL else None,
    }


def _confirm(request: Request, change: RuleChange) -> object:
    request.hass.data.setdefault(_LAST_CHANGES, {})[request.connection.user.id] = change
    return {"text": request.app.rules.confirmation(request.words, change)}


@command("rules/list", {**LISTING, vol.Optional("entity_id"): cv.entity_id})
async def _list(request: Request) -> object:
    def is_wanted(rule: Rule) -> bool:
        names = (request.app.view.entity(entity_id).name for entity_id in rule.entities)
        is_about = request.data.get("entity_id") in (None, *rule.entities)
        return is_about and request.matches(request.words.say(f"panel.rule.{rule.kind}"), *names)

    user_names = await _user_names(request)
    rules = list(filter(is_wanted, request.app.rules.newest_first()))
    return request.page_of(rules, lambda rule: _show(request, rule, user_names))


@command("rules/add", RULE_FIELDS)
async def _add(request: Request) -> object:
    app = request.app
    return _confirm(request, await app.rules.add(request.actor, [app.rules.from_fields(request.data)]))


@command("rules/say", {vol.Required("text"): str})
async def _say(request: Request) -> object:
    rules = await rules_in(request.app.view, request.data["text"], request.language)
    return _confirm(request, await request.app.rules.add(request.actor, rules))


@command("rules/remove", {vol.Required("rule_id"): str})
async def _remove(request: Request) -> object:
    rule = request.app.view.state.rules.get(request.data["rule_id"])
    return _confirm(request, await request.app.rules.remove(request.actor, [rule] if rule else []))


@command("rules/undo")
async def _undo(request: Request) -> None:
    if (change := request.hass.data.get(_LAST_CHANGES, {}).pop(request.connection.user.id, None)) is None:
        raise RefusalError("nothing_to_undo")
    await request.app.rules.undo(request.actor, change)
