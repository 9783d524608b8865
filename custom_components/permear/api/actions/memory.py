"""The actions that concern facts and rules."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

import voluptuous as vol
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.util.dt import utc_from_timestamp

from ...app.app import App
from ...chat.answering.typed_rules import rules_in
from ...const import DOMAIN
from ...core.fact import MAX_QUERY_LENGTH, Category, Fact
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS, data_of
from ...core.rules.placing import meant_by
from ...core.rules.rule import THAT_TELL, Rule, RuleKind
from ...ha.actors import Actor, Rights
from .action import action


def fact_data(fact: Fact) -> dict[str, Any]:
    """Return a fact as response data."""
    return {
        "id": fact.id,
        "text": fact.text,
        "category": fact.category.value,
        "speaker": fact.speaker.name,
        "at": utc_from_timestamp(fact.at).isoformat(),
        "until": fact.until and utc_from_timestamp(fact.until).isoformat(),
        "private": fact.owner is not None,
        "entities": list(fact.entity_ids),
    }


def rules_data(app: App, rules: Iterable[Rule]) -> list[Any]:
    """Return rules as response data."""
    return [{"id": rule.id, "text": app.rules.describe(app.view.words, rule), **data_of(rule)} for rule in rules]


async def remember(app: App, actor: Actor, data: Mapping[str, Any]) -> dict[str, Any]:
    """Keep a fact. "100 is normal for the NOx sensor" changes the alerts here as it does when spoken."""
    kept = await app.keeping.remember(actor, data["text"], category=data.get("category"), private=data.get("private"))
    added = kept.change.added if kept.change else ()
    replaced = [old.text for old in kept.replaced]
    return {"fact": fact_data(kept.fact), "replaced": replaced, "rules": rules_data(app, added)}


@action(
    "remember",
    {
        vol.Required("text"): cv.string,
        vol.Optional("category"): vol.Coerce(Category),
        vol.Optional("private"): cv.boolean,
    },
    needs=Rights.RESIDENT,
    unrecorded=("text",),
)
async def _remember(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    return await remember(app, actor, call.data)


@action(
    "recall",
    {vol.Required("query"): cv.string, vol.Optional("limit", default=10): vol.All(vol.Coerce(int), vol.Range(1, 100))},
    SupportsResponse.ONLY,
    unrecorded=("query",),
)
async def _recall(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if len(call.data["query"]) > MAX_QUERY_LENGTH:
        raise RefusalError("too_long", limit=MAX_QUERY_LENGTH)
    facts = await app.facts.recall(actor, call.data["query"], call.data["limit"])
    return {"facts": [fact_data(fact) for fact in facts]}


@action(
    "forget",
    {vol.Optional("text"): cv.string, vol.Optional("id"): vol.All(vol.Coerce(int), vol.Range(0, 2**62))},
    needs=Rights.RESIDENT,
    unrecorded=("text",),
)
async def _forget(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if "id" in call.data:
        fact = await app.facts.get(actor, call.data["id"])
    elif "text" not in call.data:
        raise RefusalError("lacks", fields="id / text")
    else:
        meant = await app.facts.which(actor, call.data["text"])
        if meant.fact is None:
            # An error may be logged, so it gives ids and not what the facts say.
            ids = ", ".join(str(candidate.id) for candidate in meant.candidates)
            raise RefusalError("which_id", ids=ids) if ids else RefusalError("no_such_fact")
        fact = meant.fact
    await app.erasing.forget(actor, [fact])
    return {"forgotten": [fact.id]}


def _told_as_asked(rule: Rule, data: Mapping[str, Any]) -> Rule:
    """Apply `wake` and `tell`, which overrule a sentence. Refuse them for a rule that they would do nothing to."""
    if data.get("wake") and rule.kind not in (RuleKind.WATCH, RuleKind.UP_BY):
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="cannot_wake")
    if "tell" in data:
        if rule.kind not in THAT_TELL:
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key="tells_nobody")
        rule = replace(rule, tells=() if data["tell"] == "us" else None)
    return replace(rule, wakes=data.get("wake", rule.wakes))


@action(
    "add_rule", {vol.Optional("text"): cv.string, **RULE_FIELDS}, needs=Rights.RESIDENT, unrecorded=("text", "message")
)
async def _add_rule(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if "text" in call.data:
        rules = await rules_in(app.view, call.data["text"], call.hass.config.language)
    else:
        rules = [app.rules.from_fields(call.data)]
    change = await app.rules.add(actor, [_told_as_asked(rule, call.data) for rule in rules])
    words, trial = app.view.words, await app.trials.run(change.added)
    tried = [app.trials.describe(words, trial)] if trial else []
    return {
        "text": " ".join([app.rules.confirmation(words, change), *tried]),
        "trial": {**asdict(trial), "days": round(trial.days, 1), "is_noisy": trial.is_noisy} if trial else None,
        "rules": rules_data(app, change.added),
        "replaced": rules_data(app, change.replaced),
    }


@action(
    "remove_rule",
    {
        vol.Optional("id"): cv.string,
        vol.Optional(ATTR_ENTITY_ID): cv.entity_id,
        vol.Optional("kind"): vol.Coerce(RuleKind),
    },
    needs=Rights.RESIDENT,
)
async def _remove_rule(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if not call.data:
        raise RefusalError("lacks", fields="id / entity_id / kind")
    wanted = call.data.items()
    rules = [rule for rule in app.view.state.rules.values() if wanted <= {"id": rule.id, **data_of(rule)}.items()]
    if call.data.get("kind") in (RuleKind.NOTICE, RuleKind.UP_BY):  # no entity narrows these, and "mine" is meant
        rules = meant_by(actor.speaker.id, rules)
    return {"rules": rules_data(app, (await app.rules.remove(actor, rules)).removed)}
