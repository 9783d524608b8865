"""The actions that concern facts and rules."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import voluptuous as vol
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.util.dt import utc_from_timestamp

from ..attention.rules import Rule, RuleKind
from ..chat import commands, keeping, teaching
from ..chat.asker import Asker, asker_of
from ..chat.refusal import RefusalError
from ..chat.rule_data import RULE_FIELDS, data_of, rule_from
from ..coordinator import Coordinator
from ..facts.model import MAX_FACT_LENGTH, MAX_QUERY_LENGTH, Category, Fact
from ..runtime.parts import Parts
from .action import Action, is_admin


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


async def _asker(call: ServiceCall) -> Asker:
    return await asker_of(call.hass, call.context, call.hass.config.language)


async def _spoken_rules(coordinator: Coordinator, text: str) -> list[Rule]:
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    command = await coordinator.chat.agent.assistant.understand(text, coordinator.hass.config.language)
    spoken = command.rule if isinstance(command, commands.AddRule | commands.Remember) else None
    if spoken is None:
        raise RefusalError("inexpressible")
    return await teaching.resolve(coordinator.parts, spoken)


async def _remember(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    parts, text, private = coordinator.parts, call.data["text"], call.data["private"]
    category, rules = call.data.get("category"), list[Rule]()
    # "100 is normal for the NOx sensor" changes the alerts here as it does when spoken.
    if not private and await is_admin(call):
        with suppress(RefusalError):
            rules = [rule for rule in await _spoken_rules(coordinator, text) if rule.kind is RuleKind.BASELINE]
    category = Category(category) if category else Category.BASELINE if rules else None
    kept = await keeping.remember(parts, await _asker(call), text, category=category, private=private)
    added = (await teaching.add(parts, rules)).added if rules else ()
    return {
        "fact": fact_data(kept.fact),
        "replaced": [old.text for old in kept.replaced],
        "rules": rules_data(parts, added),
    }


async def _recall(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    if len(call.data["query"]) > MAX_QUERY_LENGTH:
        raise RefusalError("too_long", limit=MAX_QUERY_LENGTH)
    facts = await keeping.recall(coordinator.parts, await _asker(call), call.data["query"], call.data["limit"])
    return {"facts": [fact_data(fact) for fact in facts]}


async def _forget(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    parts, asker = coordinator.parts, await _asker(call)
    if "id" in call.data:
        fact = await parts.facts.get(call.data["id"], asker.viewer)
    elif "text" not in call.data:
        raise RefusalError("lacks", fields="id / text")
    else:
        await parts.names.current()
        meant = await parts.facts.which(call.data["text"], asker.viewer, asker.speaker.id)
        if meant.fact is None:
            # An error may be logged, so it gives ids and not what the facts say.
            ids = ", ".join(str(candidate.id) for candidate in meant.candidates)
            raise RefusalError("which_id", ids=ids) if ids else RefusalError("no_such_fact")
        fact = meant.fact
    await keeping.forget(parts, asker.viewer, [fact], with_rules=await is_admin(call))
    return {"forgotten": [fact.id]}


async def _add_rule(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    parts = coordinator.parts
    if "text" in call.data:
        rules = await _spoken_rules(coordinator, call.data["text"])
    else:
        rules = [rule_from(call.data, parts.driver.catch_up())]
    return {"rules": rules_data(parts, (await teaching.add(parts, rules)).added)}


async def _remove_rule(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    if not call.data:
        raise RefusalError("lacks", fields="id / entity_id / kind")
    parts, wanted = coordinator.parts, call.data.items()
    rules = [rule for rule in parts.engine.state.rules.values() if wanted <= {"id": rule.id, **data_of(rule)}.items()]
    return {"rules": rules_data(parts, (await teaching.remove(parts, rules)).removed)}


ACTIONS = (
    Action(
        "remember",
        _remember,
        {
            vol.Required("text"): cv.string,
            vol.Optional("category"): vol.In([category.value for category in Category]),
            vol.Optional("private", default=False): cv.boolean,
        },
    ),
    Action(
        "recall",
        _recall,
        {
            vol.Required("query"): cv.string,
            vol.Optional("limit", default=10): vol.All(vol.Coerce(int), vol.Range(1, 100)),
        },
        SupportsResponse.ONLY,
    ),
    Action(
        "forget",
        _forget,
        {vol.Optional("text"): cv.string, vol.Optional("id"): vol.All(vol.Coerce(int), vol.Range(0, 2**62))},
    ),
    Action("add_rule", _add_rule, {vol.Optional("text"): cv.string, **RULE_FIELDS}, for_admins=True),
    Action(
        "remove_rule",
        _remove_rule,
        {
            vol.Optional("id"): cv.string,
            vol.Optional(ATTR_ENTITY_ID): cv.entity_id,
            vol.Optional("kind"): vol.In([kind.value for kind in RuleKind]),
        },
        for_admins=True,
    ),
)
