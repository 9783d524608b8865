"""Recalling, listing and editing facts, on someone's request and within their rights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.fact import MAX_QUERY_LENGTH, Category, Fact, Page, Version, checked
from ...core.rules.rule import Rule
from ...facts.store import Facts, Meant
from ...ha.actors import Actor
from ...language.reading.claims import wording
from ...language.reading.lexicon import split
from .. import rights
from ..driver import Driver
from ..view import View
from .baselines import Baselines
from .drafting import Drafting
from .erasing import Erasing
from .rules import RuleOperations
from .speech import SpeechOperations

# Only the best few of a ranking were really what was asked about.
_STRENGTHENED = 3


@dataclass(eq=False, repr=False)
class FactOperations:
    """An actor sees the household's facts and, where nobody else can hear, their own."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _speech: SpeechOperations
    _drafting: Drafting
    _baselines: Baselines
    _erasing: Erasing

    async def recall(self, actor: Actor, query: str, limit: int) -> list[Fact]:
        """Find facts, and count that as a use of the best. Saying a fact back is no use of it."""
        await self._view.names()
        facts = await self.near(actor.viewer, query, limit)
        asked = f" {' '.join(split(query[:MAX_QUERY_LENGTH]))} "
        used = [fact.id for fact in facts[:_STRENGTHENED] if f" {' '.join(split(fact.text))} " not in asked]
        self._facts.strengthen(used, self._view.now)
        return facts

    def note_use(self, facts: Sequence[Fact]) -> None:
        self._facts.strengthen([fact.id for fact in facts], self._view.now)

    async def near(self, viewer: str | None, query: str, limit: int, *, loose: bool = False) -> list[Fact]:
        """Find facts, without counting that as a use."""
        found = await self._facts.recall(query, viewer, limit, loose=loose)
        return [fact for fact in found if not fact.is_over(self._view.now)]

    async def get(self, actor: Actor, fact_id: int) -> Fact:
        return await self._facts.get(fact_id, actor.viewer)

    async def page(self, actor: Actor, **filters: Any) -> Page:
        return await self._facts.page(actor.viewer, **filters)

    async def history(self, actor: Actor, fact_id: int) -> list[Version]:
        return await self._facts.history(fact_id, actor.viewer)

    async def resting_on(self, actor: Actor, said: str, at: float) -> list[Fact]:
        return await self._facts.resting_on(said, at, actor.speaker.id, actor.viewer) if said else []

    async def which(self, actor: Actor, description: str) -> Meant:
        await self._view.names()
        return await self._facts.which(description, actor.viewer, actor.speaker.id)

    async def edit(self, actor: Actor, old: Fact, edited: Fact) -> Fact:
        """Change a fact, and any rule that it states. What is edited out, or made private, leaves the turns too."""
        earlier = await self._facts.history(old.id, actor.viewer)
        is_reworded = wording(checked(edited).text) != wording(old.text)
        rights.check_may_edit(actor, old, earlier)
        await self._view.names()
        is_changed = is_reworded or edited.owner != old.owner or edited.category is not old.category
        edited, rule = await self._reread(old, edited) if is_changed else (edited, None)
        stated = self._rules.checked(actor, [rule] if rule and not edited.owner else [])
        texts = [old.text, old.words, *(version.text for version in earlier)]
        fact = await self._facts.edit(edited, actor.viewer)
        if rule and fact.entity_ids != (rule.subject,):
            fact = await self._facts.edit(replace(fact, entity_ids=(rule.subject,)), actor.viewer)
        if (fact.owner and not old.owner) or is_reworded:
            await self._speech.forget(texts)
        if is_reworded or fact.owner != old.owner:
            self._view.state.overall.unsettled.add(fact.id, actor.thread)
        if is_changed:
            # A rule for a while stays in force when the lasting fact is edited.
            in_force = rule and self._view.rules.find(rule.kind, rule.subject)
            is_set_aside = bool(
                in_force and in_force.until and rule and not rule.until and not old.until and not old.owner
            )
            await self._baselines.follow_facts(actor, [old], () if is_set_aside else stated)
        for other in await self._baselines.facts_like(stated[0]) if stated else ():
            if other.id != fact.id:
                await self._facts.supersede(fact, other)
        await self._erasing.recount()
        return fact

    async def _reread(self, old: Fact, edited: Fact) -> tuple[Fact, Rule | None]:
        intent = await self._drafting.in_place_of(old, edited.text, self._view.now, is_a_plan=old.until is not None)
        if wording(edited.text) != wording(old.text):
            edited = replace(edited, text=intent.text, until=intent.until)
        rule = None if edited.is_over(self._view.now) else intent.baseline
        return replace(edited, category=Category.BASELINE) if rule else edited, rule
