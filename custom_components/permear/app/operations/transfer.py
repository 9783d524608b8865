"""Carrying facts, rules and priorities out of a home and into one."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import batched, groupby
from operator import attrgetter
from typing import Any

from ...core.fact import Category, Fact
from ...core.refusal import RefusalError
from ...core.rules.checks import is_over
from ...core.rules.conversion import has_limits_on, restated
from ...core.rules.fields import data_of
from ...core.rules.rule import Rule, RuleKind
from ...facts.store import MAX_FACTS, Facts
from ...ha.actors import Actor, Rights
from ...ha.watching.feed import Feed
from ...ha.watching.units import converter
from ..driver import Driver
from ..interpreter import Interpreter
from ..view import View
from . import transfer_format
from .baselines import Baselines
from .import_progress import Progress, Stage, showing_progress
from .merging import News, news_among
from .rules import RuleChange, RuleOperations
from .transfer_format import Contents, Entry

# Each commit waits for the disk, and a resident's own "remember" waits for one batch.
_FACTS_A_COMMIT = 100


@dataclass(eq=False, repr=False)
class TransferOperations:
    """Each takes an admin."""

    _driver: Driver
    _view: View
    _feed: Feed
    _facts: Facts
    _rules: RuleOperations
    _baselines: Baselines
    _interpreter: Interpreter

    async def export(self, actor: Actor) -> dict[str, Any]:
        """Return all that residents have said and the actor may see."""
        actor.require(Rights.ADMIN)
        if self._driver.storage.is_stand_in:  # an empty export could be saved over a good one
            raise RefusalError("storage")
        rules = sorted(self._view.state.rules.values(), key=attrgetter("created"))
        limited = [entity_id for rule in rules for entity_id in rule.entities if has_limits_on(rule, entity_id)]
        units = {entity_id: unit for entity_id in limited if (unit := self._view.entity(entity_id).unit)}
        return await asyncio.to_thread(transfer_format.write, await self._facts.seen_by(actor.viewer), rules, units)

    async def take_in(self, actor: Actor, contents: Contents) -> dict[str, Any]:
        """Add what is new, and say what came of it. If it is cut short, running it again adds the rest."""
        actor.require(Rights.ADMIN)
        return await self._import(actor, contents, Progress())

    async def read_in(self, actor: Actor, read: Callable[[], Contents]) -> dict[str, Any]:
        """Do the same with what `read` gives, which may block, and show how far it is."""
        actor.require(Rights.ADMIN)
        with showing_progress(self._view) as progress:
            return await self._import(actor, await self._view.hass.async_add_executor_job(read), progress)

    async def _import(self, actor: Actor, contents: Contents, progress: Progress) -> dict[str, Any]:
        await self._driver.save()
        await self._view.names()
        entries, stored = await self._with_owners(contents.facts, actor.viewer), await self._facts.seen_by(actor.viewer)
        news = await news_among(entries, stored, self._interpreter, progress)
        if len(stored) + len(news) > MAX_FACTS:
            raise RefusalError("memory_full", limit=MAX_FACTS)
        before = {rule.id: rule for rule in self._view.state.rules.values() if rule.kind is RuleKind.BASELINE}
        async with self._driver.change(actor) as engine:
            contents = replace(contents, rules=[each for rule in contents.rules for each in self._shared_out(rule)])
            engine.rulebook.check_room(contents.rules)
            progress.begin(Stage.STORING, len(news))
            rules = await self._add_rules(actor, contents)
        await self._restate_facts(before)  # now as well, since a second run would find these rules unchanged
        forgotten = await self._add_facts(actor, news, progress)
        await self._restate_facts(before)
        await self._driver.count_facts()
        self._driver.spawn(self._facts.backfill())
        progress.known, private_skipped = len(entries) - progress.added - forgotten, len(contents.facts) - len(entries)
        progress.left_out, progress.rules = forgotten + private_skipped, rules["added"]
        facts = {"added": progress.added, "known": progress.known, "forgotten": forgotten}
        return {"facts": facts | {"private_skipped": private_skipped}, "rules": rules}

    async def _with_owners(self, entries: list[Entry], viewer: str | None) -> list[Entry]:
        """Give each private fact an owner, or leave it out."""
        users, owned = {user.id for user in await self._view.hass.auth.async_get_users()}, []
        for entry in entries:
            speaker_id = entry.draft.speaker.id
            owner = speaker_id if entry.was_confided and speaker_id in users else viewer
            if not (entry.is_private or entry.was_confided):
                owned.append(entry)
            elif owner:
                owned.append(replace(entry, draft=replace(entry.draft, owner=owner)))
        return owned

    async def _restate_facts(self, baselines: Mapping[str, Rule]) -> None:
        """Bring the facts of those of these rules that have changed in line."""
        moved = (rule for key, old in baselines.items() if (rule := self._view.state.rules.get(key)) and rule != old)
        await self._rules.after_change(RuleChange(tuple(moved)), False)

    async def _add_facts(self, actor: Actor, news: list[News], progress: Progress) -> int:
        """Store them in order, and return how many stay forgotten."""
        all_forgotten = 0
        for replaces, run in groupby(news, key=lambda each: bool(each[1])):
            for batch in batched(run, 1 if replaces else _FACTS_A_COMMIT):
                if replaces:
                    added, forgotten = map(int, await self._replace(actor, *batch[0]))
                else:
                    drafts = [(entry.draft, entry.at) for entry, _ in batch]
                    added, forgotten = await self._facts.remember_all(drafts, actor.viewer)
                progress.done += len(batch)
                progress.added += added
                all_forgotten += forgotten
                await self._driver.count_facts()
        return all_forgotten

    async def _replace(self, actor: Actor, entry: Entry, outdated: list[Fact]) -> tuple[bool, bool]:
        """Tell whether it was added, and whether it stays forgotten. If it says what is normal, the rule follows."""
        draft, replaces = entry.draft, [old.id for old in outdated]
        if baseline := next((old for old in outdated if old.category is Category.BASELINE), None):
            draft = replace(draft, category=baseline.category, entity_ids=baseline.entity_ids)
        try:
            stored = await self._facts.remember(draft, entry.at, viewer=actor.viewer, replaces=replaces)
        except RefusalError as refusal:
            if refusal.key != "forgotten":
                raise
            return False, True
        if baseline and (rule := await self._baselines.stated_by(stored.fact)):
            with suppress(RefusalError):  # its sensor is no longer watched
                await self._baselines.follow_facts(actor, (), [rule])
        return stored.is_new, False

    def _shared_out(self, rule: Rule) -> list[Rule]:
        """Return a group that was written by hand as its members or, if it has none, as it is, to be skipped."""
        try:
            return self._rules.shared_out([rule])
        except RefusalError:
            return [rule]

    async def _add_rules(self, actor: Actor, contents: Contents) -> dict[str, Any]:
        """Keep the rules of entities that are yet to be set up, as after a move to a new machine."""
        engine, added, skipped, replaced = self._driver.engine, 0, list[str](), list[str]()
        wanted = {rule.id: rule for rule in contents.rules}
        for written in wanted.values():
            now, rule = self._view.now, self._in_present_units(written, contents.units)
            if rule and (old := engine.state.rules.get(rule.id)) and data_of(old) == data_of(rule):
                continue
            # A sensor that is not here yet may turn out to be a smoke alarm.
            is_unsafe = written.kind is RuleKind.NOT_A_HAZARD and not engine.rulebook.may_dismiss(written.subject)
            has_no_member = written.among is not None and not written.subject
            if rule is None or is_unsafe or has_no_member or is_over(rule, now, self._view.settings.zone):
                skipped.append(written.id)
            else:
                if old := engine.rulebook.add(self._rules.signed(actor, replace(rule, created=now))):
                    replaced.append(self._rules.describe(self._view.words, old))
                added += 1
                await asyncio.sleep(0)
        await self._feed.refresh()  # a rule makes its entities watched
        of_entities = (rule for rule in wanted.values() if rule.finding is None or rule.finding.description.is_entity)
        entities = {entity_id for rule in of_entities for entity_id in rule.entities}
        return {
            "added": added,
            "known": len(wanted) - added - len(skipped),
            "skipped": skipped,
            "replaced": replaced,
            "waiting_for": sorted(entities - engine.watcher.tracks.keys()),
        }

    def _in_present_units(self, rule: Rule, units: Mapping[str, str]) -> Rule | None:
        for entity in map(self._view.entity, dict.fromkeys(rule.entities)):
            old, entity_id = units.get(entity.entity_id), entity.entity_id
            if old and entity.unit and old != entity.unit and has_limits_on(rule, entity_id):
                if (new := restated(rule, entity_id, converter(entity.device_class, old, entity.unit))) is None:
                    return None
                rule = new
        return rule
