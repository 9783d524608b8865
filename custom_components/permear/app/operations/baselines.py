"""A fact of what is normal and the rule that it states are one thing: a change to either is made to both."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from lru import LRU

from ...core.fact import Category, Fact
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule, RuleKind
from ...facts.store import MAX_RESULTS, Facts
from ...ha.actors import Actor
from .. import rights
from ..driver import Driver
from ..interpreter import Interpreter
from ..view import View
from .rules import RuleChange, RuleOperations

_UNDOABLE = 20


@dataclass(eq=False, repr=False)
class Baselines:
    """Only the household's facts have rules, as a rule would give a private one away."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _interpreter: Interpreter
    _went_with: "LRU[str, tuple[Rule, list[Fact]]]" = field(default_factory=lambda: LRU(_UNDOABLE))
    """By entity: the rule that was last removed, and its facts, for an undo."""

    def __post_init__(self) -> None:
        self._rules.after_change = self._follow_rules

    async def stated_by(self, fact: Fact) -> Rule | None:
        if fact.owner is not None or fact.category is not Category.BASELINE:
            return None
        return await self._interpreter.baseline(fact.text, fact.entity_ids, is_linked=True)

    async def facts_of(self, entity_id: str) -> list[Fact]:
        """Return those that say what is normal for an entity."""
        await self._view.names()
        page = await self._facts.page(None, category=Category.BASELINE, entity_id=entity_id, limit=_UNDOABLE)
        return [fact for fact in page.facts if (rule := await self.stated_by(fact)) and rule.subject == entity_id]

    async def follow_facts(self, actor: Actor, gone: Sequence[Fact], stated: Sequence[Rule]) -> RuleChange | None:
        """Remove the rules of facts that the household no longer has, and add those that it now states."""
        subjects = {rule.subject for fact in gone if (rule := await self.stated_by(fact))}
        found = (self._view.rules.find(RuleKind.BASELINE, each) for each in subjects - {r.subject for r in stated})
        ended = [rule for rule in found if rule and rights.may_remove(actor, rule.author_id)]
        removed = (await self._rules.remove(actor, ended, alone=True)).removed if ended else ()
        change = await self._rules.add(actor, stated, alone=True) if stated else RuleChange()
        return RuleChange(change.added, change.removed + removed) if ended or stated else None

    async def check_may_replace(self, actor: Actor, facts: Sequence[Fact]) -> None:
        """Refuse to take away a fact whose rule the actor could not remove with it."""
        for fact in facts:
            if (stated := await self.stated_by(fact)) and (rule := self._view.rules.find(stated.kind, stated.subject)):
                rights.check_may_remove(actor, rule)

    async def tend(self) -> None:
        """Bring a fact's rule back once one for a while has ended, and count a rule as a use of its fact."""
        ended = [rule.subject for rule in self._view.state.expired.values() if rule.kind is RuleKind.BASELINE]
        for entity_id in ended:
            for fact in (await self.facts_of(entity_id))[:1]:
                rule = await self.stated_by(fact)
                if rule and fact.until is None and not self._view.rules.find(RuleKind.BASELINE, entity_id):
                    async with self._driver.change(None) as engine:
                        engine.rulebook.add(replace(rule, author_id=fact.speaker.id, author=fact.speaker.name))
        page, rules = await self._facts.page(None, category=Category.BASELINE, limit=MAX_RESULTS), self._view.rules
        in_use = (fact for fact in page.facts if any(rules.find(RuleKind.BASELINE, e) for e in fact.entity_ids))
        self._facts.strengthen([fact.id for fact in in_use], self._view.now)

    async def _follow_rules(self, change: RuleChange, is_an_undo: bool) -> None:
        """Rewrite or forget the facts of the rules that changed. One that is only for a while leaves them alone."""
        changed = [r for r in (*change.removed, *change.added) if r.kind is RuleKind.BASELINE and r.until is None]
        for entity_id, old in {rule.subject: rule for rule in changed}.items():
            rule, facts = self._view.rules.find(RuleKind.BASELINE, entity_id), await self.facts_of(entity_id)
            if rule is None and facts:
                self._went_with[entity_id] = old, facts
                await self._facts.forget([fact.id for fact in facts], None)
            elif rule and rule.until is None:
                removed, lost = self._went_with.pop(entity_id, (None, []))
                for fact in lost if is_an_undo and removed and removed.says_the_same(rule) else ():
                    await self._facts.remember(replace(fact, kept=True), fact.at)
                await self._restate(rule, facts)
            await self._driver.count_facts()

    async def _restate(self, rule: Rule, facts: Sequence[Fact]) -> None:
        for fact in facts:
            if (stated := await self.stated_by(fact)) and stated.normal != rule.normal:
                text = await self._interpreter.restated(fact.text, rule)
                with suppress(RefusalError):  # another fact says so already
                    edited = await self._facts.edit(replace(fact, text=text), None)
                    await self._facts.edit(replace(edited, entity_ids=fact.entity_ids), None)
