"""The actions that concern facts and rules."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import voluptuous as vol
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.util.dt import utc_from_timestamp

from ...app import rights
from ...app.operations import audience, keeping, teaching
from ...app.parts import Parts
from ...chat.understanding import commands
from ...coordinator import Coordinator
from ...core.fact import MAX_FACT_LENGTH, MAX_QUERY_LENGTH, Category, Fact
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS, data_of, rule_from
from ...core.rules.rule import Rule, RuleKind
from ...ha.actors import Actor, Rights
from .action import Action, actor


def fact_data(fact: Fact) -> dict[str, Any]:
    """Return a fact as response data."""
    return {
        "id": fact.id,
        "text": fact.text,
        "category": fact.category.value,
        "speaker": fact.speaker.name,
        "at": utc_from_timestamp(fact.at).isoformat(),
        "private": fact.owner is not None,
        "entities": list(fact.entity_ids),
    }


def rules_data(parts: Parts, rules: Iterable[Rule]) -> list[Any]:
    """Return rules as response data."""
    return [{"id": rule.id, "text": teaching.describe(parts, parts.words, rule), **data_of(rule)} for rule in rules]


async def _spoken_rules(coordinator: Coordinator, text: str) -> list[Rule]:
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    command = await coordinator.chat.agent.assistant.understand(text, coordinator.hass.config.language)
    spoken = command.rule if isinstance(command, commands.AddRule | commands.Remember) else None
    if spoken is None:
        raise RefusalError("inexpressible")
    return await teaching.resolve(coordinator.parts, spoken)


async def _remember(coordinator: Coordinator, call: ServiceCall) -> dict[str, Any]:
    return await remember(coordinator, await actor(call), call.data)


async def remember(coordinator: Coordinator, who: Actor, data: Mapping[str, Any]) -> dict[str, Any]:
    """Keep a fact. "100 is normal for the NOx sensor" changes the alerts here as it does when spoken."""
    parts, text, private = coordinator.parts, data["text"], data.get("private")
    category, rules = data.get("category"), list[Rule]()
    if not private:
        with suppress(RefusalError):
            rules = [rule for rule in await _spoken_rules(coordinator, text) if rule.kind is RuleKind.BASELINE]
    for rule in rules:
        rights.check_may_add(parts, who, rule)
    category = Category(category) if category else Category.BASELINE if rules else None
    if rules and not audience.is_personal(parts, text, [rule.subject for rule in rules]):
        private = False
    kept = await keeping.remember(parts, who, text, category=category, private=private)
    added = (await teaching.add(parts, who, rules)).added if rules else ()
    return {
        "fact": fact_data(kept.fact),
        "replaced": [old.text for old in kept.replaced],
        "rules": rules_data(parts, added),
    }


async def _recall(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    if len(call.data["query"]) > MAX_QUERY_LENGTH:
        raise RefusalError("too_long", limit=MAX_QUERY_LENGTH)
    facts = await keeping.recall(coordinator.parts, await actor(call), call.data["query"], call.data["limit"])
    return {"facts": [fact_data(fact) for fact in facts]}


async def _forget(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    parts, who = coordinator.parts, await actor(call)
    if "id" in call.data:
        fact = await parts.facts.get(call.data["id"], who.viewer)
    elif "text" not in call.data:
        raise RefusalError("lacks", fields="id / text")
    else:
        await parts.names.current()
        meant = await parts.facts.which(call.data["text"], who.viewer, who.speaker.id)
        if meant.fact is None:
            # An error may be logged, so it gives ids and not what the facts say.
            ids = ", ".join(str(candidate.id) for candidate in meant.candidates)
            raise RefusalError("which_id", ids=ids) if ids else RefusalError("no_such_fact")
        fact = meant.fact
    await keeping.forget(parts, who, [fact])
    return {"forgotten": [fact.id]}


async def _add_rule(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    parts = coordinator.parts
    if "text" in call.data:
        rules = await _spoken_rules(coordinator, call.data["text"])
    else:
        rules = [rule_from(call.data, parts.driver.catch_up(), parts.engine.clock.zone)]
    change = await teaching.add(parts, await actor(call), rules)
    return {"rules": rules_data(parts, change.added), "replaced": rules_data(parts, change.replaced)}


async def _remove_rule(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    if not call.data:
        raise RefusalError("lacks", fields="id / entity_id / kind")
    parts, wanted, who = coordinator.parts, call.data.items(), await actor(call)
    rules = [rule for rule in parts.engine.state.rules.values() if wanted <= {"id": rule.id, **data_of(rule)}.items()]
    return {"rules": rules_data(parts, (await teaching.remove(parts, who, rules)).removed)}


ACTIONS = (
    Action(
        "remember",
        _remember,
        {
            vol.Required("text"): cv.string,
            vol.Optional("category"): vol.In([category.value for category in Category]),
            vol.Optional("private"): cv.boolean,
        },
        needs=Rights.RESIDENT,
        unrecorded=("text",),
    ),
    Action(
        "recall",
        _recall,
        {
            vol.Required("query"): cv.string,
            vol.Optional("limit", default=10): vol.All(vol.Coerce(int), vol.Range(1, 100)),
        },
        SupportsResponse.ONLY,
        unrecorded=("query",),
    ),
    Action(
        "forget",
        _forget,
        {vol.Optional("text"): cv.string, vol.Optional("id"): vol.All(vol.Coerce(int), vol.Range(0, 2**62))},
        needs=Rights.RESIDENT,
        unrecorded=("text",),
    ),
    Action("add_rule", _add_rule, {vol.Optional("text"): cv.string, **RULE_FIELDS}, needs=Rights.RESIDENT),
    Action(
        "remove_rule",
        _remove_rule,
        {
            vol.Optional("id"): cv.string,
            vol.Optional(ATTR_ENTITY_ID): cv.entity_id,
            vol.Optional("kind"): vol.In([kind.value for kind in RuleKind]),
        },
        needs=Rights.RESIDENT,
    ),
)
