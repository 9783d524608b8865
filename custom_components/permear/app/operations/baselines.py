"""A fact of what is normal and the rule that it states are one thing: a change to either is made to both."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from lru import LRU

from ...core.fact import Category, Draft, Fact
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule, RuleKind
from ...facts.store import MAX_RESULTS, Facts
from ...ha.actors import Actor
from ...language.reading.signs import sentences
from .. import rights
from ..driver import Driver
from ..interpreter import Interpreter
from ..view import View
from .rules import RuleChange, RuleOperations
from .speech import SpeechOperations

_UNDOABLE = 20


@dataclass(eq=False, repr=False)
class Baselines:
    """Only the household's facts have rules, as a rule would give a private one away."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _speech: SpeechOperations
    _interpreter: Interpreter
    _went_with: "LRU[str, tuple[Rule, list[Fact]]]" = field(default_factory=lambda: LRU(_UNDOABLE))
    """By entity: the rule that was last removed, and its facts, for an undo."""

    def __post_init__(self) -> None:
        self._rules.after_change = self._follow_rules

    async def stated_by(self, fact: Fact) -> Rule | None:
        if fact.owner is not None or fact.category is not Category.BASELINE or fact.is_over(self._view.now):
            return None
        # A fact for a while may give its days in a form that no rule is read from, so its end stands for them.
        in_force = (self._view.rules.find(RuleKind.BASELINE, each) for each in fact.entity_ids)
        if fact.until and (rule := next((each for each in in_force if each and each.until == fact.until), None)):
            return rule
        return await self._interpreter.baseline(fact.text, fact.entity_ids, is_linked=True)

    async def facts_of(self, entity_id: str) -> list[Fact]:
        """Return those that say what is normal for an entity."""
        await self._view.names()
        page = await self._facts.page(None, category=Category.BASELINE, entity_id=entity_id, limit=_UNDOABLE)
        return [fact for fact in page.facts if (rule := await self.stated_by(fact)) and rule.subject == entity_id]

    async def follow_facts(self, actor: Actor, gone: Sequence[Fact], stated: Sequence[Rule]) -> RuleChange | None:
        """Remove the rules of facts that the household no longer has, and add those that it now states."""
        ends = {(rule.subject, fact.until) for fact in gone if (rule := await self.stated_by(fact))}
        found = (self._view.rules.find(RuleKind.BASELINE, each) for each, _ in ends)
        going = {rule for rule in found if rule and (rule.subject, rule.until) in ends}
        ended = [
            r for r in going if rights.may_remove(actor, r.author_id) and all(r.subject != s.subject for s in stated)
        ]
        removed = (await self._rules.remove(actor, ended, alone=True)).removed if ended else ()
        change = await self._rules.add(actor, stated, alone=True) if stated else RuleChange()
        back = await self._bring_back(rule.subject for rule in ended if rule.until)
        return RuleChange(change.added + back, change.removed + removed) if ended or stated else None

    async def keep_the_rest(self, facts: Sequence[Fact], unless_in: str = "") -> None:
        """Keep, as a fact of their own, the other sentences of those that have gone with a rule."""
        for fact in facts:
            each = [replace(fact, text=sentence) for sentence in sentences(fact.text)]
            rest = [one.text for one in each if not await self.stated_by(one)] if len(each) > 1 else []
            if 0 < len(rest) < len(each) and (text := " ".join(rest)) not in unless_in:
                await self._facts.remember(Draft(text, Category.DEVICE, speaker=fact.speaker, kept=True), fact.at)

    async def check_may_replace(self, actor: Actor, facts: Sequence[Fact]) -> None:
        """Refuse to take away a fact whose rule the actor could not remove with it."""
        for fact in facts:
            if (stated := await self.stated_by(fact)) and (rule := self._view.rules.find(stated.kind, stated.subject)):
                rights.check_may_remove(actor, rule)

    async def tend(self) -> None:
        """Bring a fact's rule back once one for a while has ended, and count a rule as a use of its fact."""
        await self._bring_back(
            [rule.subject for rule in self._view.state.expired.values() if rule.kind is RuleKind.BASELINE]
        )
        page, rules = await self._facts.page(None, category=Category.BASELINE, limit=MAX_RESULTS), self._view.rules
        in_use = (fact for fact in page.facts if any(rules.find(RuleKind.BASELINE, e) for e in fact.entity_ids))
        self._facts.strengthen([fact.id for fact in in_use], self._view.now)

    async def _bring_back(self, entity_ids: Iterable[str]) -> tuple[Rule, ...]:
        """Add and return the rules of these entities' lasting facts, where no other is in force."""
        added = []
        for entity_id in entity_ids:
            for fact in [each for each in await self.facts_of(entity_id) if each.until is None][:1]:
                if (rule := await self.stated_by(fact)) and not self._view.rules.find(RuleKind.BASELINE, entity_id):
                    added.append(replace(rule, author_id=fact.speaker.id, author=fact.speaker.name))
                    async with self._driver.change(None) as engine:
                        engine.rulebook.add(added[-1])
        return tuple(added)

    async def _follow_rules(self, change: RuleChange, is_an_undo: bool) -> RuleChange:
        """Rewrite or forget the facts of the rules that changed. Return the change, with any rule that is back."""
        changed = [rule for rule in (*change.removed, *change.added) if rule.kind is RuleKind.BASELINE]
        for (entity_id, until), old in {(rule.subject, rule.until): rule for rule in changed}.items():
            rule = self._view.rules.find(RuleKind.BASELINE, entity_id)
            if rule and rule.until == until:
                await self._follow_a_new_rule(rule, is_an_undo=is_an_undo)
            elif (until or rule is None) and (facts := await self._lasting_as_long(old)):
                self._went_with[entity_id] = old, facts
                await self._speech.forget([text for fact in facts for text in (fact.text, fact.words)])
                await self._facts.forget([fact.id for fact in facts], None)
                await self.keep_the_rest(facts)
            await self._driver.count_facts()
        back = await self._bring_back([rule.subject for rule in changed if rule.until])
        return replace(change, added=change.added + back)

    async def _lasting_as_long(self, rule: Rule) -> list[Fact]:
        """Return a rule's own facts. One for a while has no hold on a lasting fact, nor the other way round."""
        if rule.until is None:
            return [fact for fact in await self.facts_of(rule.subject) if fact.until is None]
        page = await self._facts.page(None, category=Category.BASELINE, entity_id=rule.subject, limit=_UNDOABLE)
        return [fact for fact in page.facts if fact.until == rule.until]

    async def _follow_a_new_rule(self, rule: Rule, *, is_an_undo: bool) -> None:
        facts = await self._lasting_as_long(rule)
        removed, lost = self._went_with.pop(rule.subject, (None, []))
        for fact in lost if is_an_undo and removed and removed.says_the_same(rule) else ():
            await self._facts.remember(replace(fact, kept=True), fact.at)
        await self._restate(rule, [fact for fact in facts if fact.until is None])

    async def _restate(self, rule: Rule, facts: Sequence[Fact]) -> None:
        for fact in facts:
            if (stated := await self.stated_by(fact)) and stated.normal != rule.normal:
                text = await self._interpreter.restated(fact.text, rule)
                with suppress(RefusalError):  # another fact says so already
                    edited = await self._facts.edit(replace(fact, text=text), None)
                    await self._facts.edit(replace(edited, entity_ids=fact.entity_ids), None)
