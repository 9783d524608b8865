"""Rules and modes. Each admin can undo the last change that they made here."""

from dataclasses import replace
from datetime import datetime
from typing import Any

import voluptuous as vol
from homeassistant.core import valid_entity_id
from homeassistant.helpers import config_validation as cv
from homeassistant.util.hass_dict import HassKey

from ...app.operations.rules import RuleChange
from ...chat.answering.typed_rules import rules_in
from ...const import DOMAIN
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS, data_of
from ...core.rules.rule import THAT_TELL, Rule, RuleKind
from ...language.reading.search import Row
from .command import LISTING, Request, command
from .dates import Dates

_LAST_CHANGES = HassKey[dict[str, RuleChange]](f"{DOMAIN}_last_changes")
_RULE: dict[Any, Any] = {vol.Required("rule_id"): str}
_ANYWAY: dict[Any, Any] = {vol.Optional("anyway", default=False): bool}
_CHANGED_UNDER_THINGS = (RuleKind.ROLE, RuleKind.LIMIT, RuleKind.CARE)
# By the first of the fields that a rule lacks, the sentence or else the label that stands for it.
_LACKS = dict.fromkeys(("active", "state", "other_state"), "needs_a_question") | {"normal_min": "needs_a_value"}
_LABELS = {"role": "panel.rule.role", "limit": "panel.rule.limit", "expectation": "panel.things.tell_me_if"}


class _FormError(RefusalError):
    """A refusal in the form's own words."""

    section = "panel.rules"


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


def _fields(request: Request, rule: Rule) -> dict[str, Any] | None:
    """Return what the form opens with, if it is one that the form can change."""
    if rule.kind in _CHANGED_UNDER_THINGS or (rule.subject and not valid_entity_id(rule.subject)):
        return None
    fields = data_of(replace(rule, subject="") if rule.among else rule)
    if rule.until:
        fields["until"] = f"{datetime.fromtimestamp(rule.until, request.app.view.settings.zone):%Y-%m-%dT%H:%M}"
    return fields


def _show(request: Request, line: list[Rule], names: dict[str, str]) -> dict[str, Any]:
    rule = line[0]
    return {
        "id": rule.id,
        "kind": rule.kind,
        "entity_id": rule.subject if valid_entity_id(rule.subject) and not rule.among else None,
        "text": request.app.rules.describe_group(request.words, line),
        "created": rule.created,
        "author": rule.author,
        "tells": _tells(request, rule, names) if rule.kind in THAT_TELL else None,
        "fields": _fields(request, rule),
    }


def _line(request: Request) -> list[Rule]:
    """Return the rule that a request names, with the other members of its group."""
    rules = request.app.view.state.rules
    if (rule := rules.get(request.data["rule_id"])) is None:
        raise RefusalError("no_such_rule")
    return next(line for line in request.app.rules.grouped(rules.values()) if rule in line) if rule.among else [rule]


def _built(request: Request) -> Rule:
    """Build the form's rule. A refusal must not name fields as the action does."""
    try:
        return request.app.rules.from_fields(request.data)
    except RefusalError as refusal:
        if refusal.key == "unfit_field":
            raise _FormError("unfit") from refusal
        if refusal.key != "lacks":
            raise
        name = str(refusal.values["fields"]).partition(" ")[0]
        if name == "other_entity_id" and request.data.get("kind") == RuleKind.CONDITION:
            raise _FormError("needs_a_circumstance") from refusal
        if name in _LACKS:
            raise _FormError(_LACKS[name]) from refusal
        raise _FormError("needs", label=request.words.say(_LABELS.get(name, f"panel.rules.field.{name}"))) from refusal


def _confirm(request: Request, change: RuleChange, *more: str) -> object:
    request.hass.data.setdefault(_LAST_CHANGES, {})[request.connection.user.id] = change
    return {"text": " ".join([request.app.rules.confirmation(request.words, change), *more])}


async def _save(request: Request, rules: list[Rule], old: list[Rule] | None = None) -> object:
    """Try rules and save them, in place of the `old` if there are any. Noisy ones get a question first."""
    app, words = request.app, request.words
    for rule in rules:
        app.rules.check(rule)
    trial = await app.trials.run(rules)
    tried = [app.trials.describe(words, trial)] if trial else []
    if trial and trial.is_noisy and not request.data["anyway"]:
        question = words.say("panel.rules.save_anyway" if old else "panel.rules.add_anyway", trial=tried[0])
        return {"text": question, "is_a_question": True}
    change = await (app.editing.replace(request.actor, old, rules) if old else app.rules.add(request.actor, rules))
    return _confirm(request, change, *tried)


@command("rules/list", {**LISTING, vol.Optional("entity_id"): cv.entity_id})
async def _list(request: Request) -> object:
    app, words, dates, user_names = request.app, request.words, Dates(request), await _user_names(request)

    def entities_of(line: list[Rule]) -> list[str]:
        return [entity_id for rule in line for entity_id in rule.entities]

    def row_of(line: list[Rule]) -> Row:
        """Add the members of a group, which its sentence may only count."""
        shown, members = _show(request, line, user_names), map(app.view.entity, entities_of(line))
        texts = words.say(f"panel.rule.{shown['kind']}"), shown["text"], shown["tells"], shown["author"]
        return Row((*texts, *(member.name for member in members)), lambda: [dates.moment(shown["created"])])

    lines = app.rules.grouped(app.rules.newest_first())
    lines = [line for line in lines if request.data.get("entity_id") in (None, *entities_of(line))]
    return request.page_of(await request.found(lines, row_of), lambda line: _show(request, line, user_names))


@command("rules/add", RULE_FIELDS | _ANYWAY)
async def _add(request: Request) -> object:
    return await _save(request, request.app.rules.shared_out([_built(request)]))


@command("rules/say", {vol.Required("text"): str} | _ANYWAY)
async def _say(request: Request) -> object:
    rules = await rules_in(request.app.view, request.data["text"], request.language)
    return await _save(request, request.app.rules.shared_out(rules))


@command("rules/edit", _RULE | RULE_FIELDS | _ANYWAY)
async def _edit(request: Request) -> object:
    old, rule = _line(request), _built(request)
    if rule.kind is not old[0].kind:
        raise _FormError("unfit")
    if request.data.get("tell") == "me" and rule.kind in THAT_TELL:
        rule = replace(rule, tells=(request.connection.user.id,))
    return await _save(request, request.app.editing.successors(old, rule), old)


@command("rules/remove", _RULE)
async def _remove(request: Request) -> object:
    return _confirm(request, await request.app.rules.remove(request.actor, _line(request)))


@command("rules/undo")
async def _undo(request: Request) -> None:
    if (change := request.hass.data.get(_LAST_CHANGES, {}).pop(request.connection.user.id, None)) is None:
        raise RefusalError("nothing_to_undo")
    await request.app.rules.undo(request.actor, change)
