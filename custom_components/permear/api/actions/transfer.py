"""The actions that carry facts, rules and priorities out of a home and into one: export and import."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

import voluptuous as vol
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ...app.operations import keeping, teaching, transfer_format
from ...app.operations.transfer_format import Contents, Entry
from ...app.parts import Parts
from ...coordinator import Coordinator
from ...core.fact import MAX_FACTS, Draft, Fact, ForgottenError, MemoryFullError
from ...core.refusal import RefusalError
from ...core.rules.conversion import has_limits_on, restated
from ...core.rules.fields import data_of
from ...core.rules.rule import Rule, RuleKind
from ...facts.document import describe
from ...facts.store import MAX_RESULTS
from ...ha.actors import Actor, Rights
from ...ha.watching.units import converter
from ...language.reading.claims import Claim, claim_of
from .action import Action, actor


async def export(parts: Parts, viewer: str | None) -> dict[str, Any]:
    """Return all that residents have said and the viewer may see."""
    if parts.driver.storage.is_stand_in:  # an empty export could be saved over a good one
        raise RefusalError("storage")
    parts.driver.catch_up()
    rules = sorted(parts.engine.state.rules.values(), key=attrgetter("created"))
    units = {
        entity_id: unit
        for rule in rules
        for entity_id in rule.entities
        if has_limits_on(rule, entity_id) and (unit := parts.entity(entity_id).unit)
    }
    return await asyncio.to_thread(transfer_format.write, await _all_facts(parts, viewer), rules, units)


async def take_in(parts: Parts, who: Actor, contents: Contents) -> dict[str, Any]:
    """Add what is new, and say what came of it. If it is cut short, running it again adds the rest."""
    await parts.driver.commit()
    await parts.names.current()
    viewer, users, entries = who.viewer, {user.id for user in await parts.hass.auth.async_get_users()}, []
    for entry in contents.facts:
        speaker_id = entry.draft.speaker.id
        owner = speaker_id if entry.was_confided and speaker_id in users else viewer
        if not (entry.is_private or entry.was_confided):
            entries.append(entry)
        elif owner:
            entries.append(replace(entry, draft=replace(entry.draft, owner=owner)))
    stored = await _all_facts(parts, viewer)
    news = await asyncio.to_thread(_news, entries, stored)
    if len(stored) + len(news) > MAX_FACTS:
        raise MemoryFullError(MAX_FACTS)
    parts.engine.rulebook.check_room(contents.rules)
    rules = await _add_rules(parts, who, contents)
    added = forgotten = 0
    for entry in news:
        try:
            added += (await parts.facts.remember(entry.draft, entry.at, viewer=viewer)).is_new
        except ForgottenError:
            forgotten += 1
    await keeping.count(parts)
    facts = {"added": added, "known": len(entries) - added - forgotten, "forgotten": forgotten}
    return {"facts": facts | {"private_skipped": len(contents.facts) - len(entries)}, "rules": rules}


async def _all_facts(parts: Parts, viewer: str | None) -> list[Fact]:
    facts: dict[int, Fact] = {}
    for offset in range(0, await parts.facts.count(viewer), MAX_RESULTS):
        facts |= {fact.id: fact for fact in (await parts.facts.page(viewer, offset=offset, limit=MAX_RESULTS)).facts}
    return sorted(facts.values(), key=attrgetter("at", "id"))


def _news(entries: list[Entry], stored: list[Fact]) -> list[Entry]:
    """Leave out what is stored, and what a later fact contradicts, whether that is stored or in the same file."""
    identities: set[tuple[str | None, str]] = set()
    claims: dict[tuple[str | None, str], list[tuple[float, Claim]]] = defaultdict(list)

    def is_news(draft: Draft, at: float, *, is_stored: bool) -> bool:
        document, claim = describe(draft, {}), claim_of(draft.text)
        rivals = claims[draft.owner, document.subject]
        is_known = (draft.owner, document.identity) in identities
        is_new = not is_stored and not is_known and not any(t >= at and claim.contradicts(c) for t, c in rivals)
        identities.add((draft.owner, document.identity))
        rivals.append((at, claim))
        return is_new

    for fact in stored:
        is_news(fact, fact.at, is_stored=True)
    latest_first = sorted(entries, key=attrgetter("at"))[::-1]
    return [entry for entry in latest_first if is_news(entry.draft, entry.at, is_stored=False)][::-1]


async def _add_rules(parts: Parts, who: Actor, contents: Contents) -> dict[str, Any]:
    """Keep the rules of entities that are yet to be set up, as after a move to a new machine."""
    engine, added, skipped, replaced = parts.engine, 0, list[str](), list[str]()
    wanted = {rule.id: rule for rule in contents.rules}
    for written in wanted.values():
        now, rule = parts.driver.catch_up(), _in_present_units(parts, written, contents.units)
        if rule and (old := engine.state.rules.get(rule.id)) and data_of(old) == data_of(rule):
            continue
        # A sensor that is not here yet may turn out to be a smoke alarm.
        is_unsafe = written.kind is RuleKind.NOT_A_HAZARD and not engine.rulebook.may_dismiss(written.subject)
        if rule is None or is_unsafe or (rule.until is not None and rule.until <= now):
            skipped.append(written.id)
        else:
            if old := engine.rulebook.add(teaching.signed(parts, who, replace(rule, created=now))):
                replaced.append(teaching.describe(parts, parts.words, old))
            added += 1
            await asyncio.sleep(0)
    await parts.feed.refresh()  # a rule makes its entities watched
    await parts.driver.commit()
    entities = {entity_id for rule in wanted.values() for entity_id in rule.entities}
    return {
        "added": added,
        "known": len(wanted) - added - len(skipped),
        "skipped": skipped,
        "replaced": replaced,
        "waiting_for": sorted(entities - engine.watcher.tracks.keys()),
    }


def _in_present_units(parts: Parts, rule: Rule, units: Mapping[str, str]) -> Rule | None:
    for entity in map(parts.entity, dict.fromkeys(rule.entities)):
        old, entity_id = units.get(entity.entity_id), entity.entity_id
        if old and entity.unit and old != entity.unit and has_limits_on(rule, entity_id):
            if (new := restated(rule, entity_id, converter(entity.device_class, old, entity.unit))) is None:
                return None
            rule = new
    return rule


async def _export(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    return await export(coordinator.parts, (await actor(call)).viewer)


async def _import(coordinator: Coordinator, call: ServiceCall) -> ServiceResponse:
    if len(call.data) != 1:
        raise transfer_format.refusal("import_one_source")
    parts, run = coordinator.parts, call.hass.async_add_executor_job
    now = parts.driver.catch_up()
    if "path" in call.data:
        contents = await run(transfer_format.read_file, Path(call.hass.config.config_dir), call.data["path"], now)
    else:
        contents = await run(transfer_format.read, call.data["data"], now)
    return await take_in(parts, await actor(call), contents)


def _source(value: object) -> object:
    if isinstance(value, Mapping | str):
        return value
    raise vol.Invalid("expected an export, or its JSON or YAML")


ACTIONS = (
    Action("export", _export, {}, SupportsResponse.ONLY, needs=Rights.ADMIN),
    Action(
        "import",
        _import,
        {vol.Optional("data"): _source, vol.Optional("path"): cv.string},
        needs=Rights.ADMIN,
        unrecorded=("data",),
    ),
)
