"""A fact of what is normal and the rule that it states are one thing: a change to either is made to both."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from lru import LRU

from ...core.clock import MINUTE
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
        return await self._read(fact) if fact.owner is None else None

    async def _read(self, fact: Fact) -> Rule | None:
        if fact.category is not Category.BASELINE or fact.is_over(self._view.now):
            return None
        rule = await self._interpreter.baseline(fact.text, fact.entity_ids, is_linked=True)
        return rule and replace(rule, until=fact.until or rule.until)  # "for 3 hours" began when it was said

    async def facts_of(self, entity_id: str, owner: str | None = None) -> dict[Fact, Rule]:
        """Return those that say what is normal for an entity, each with the rule that its words state."""
        await self._view.names()
        page = await self._facts.page(owner, category=Category.BASELINE, entity_id=entity_id, limit=_UNDOABLE)
        own = (fact for fact in page.facts if fact.owner == owner)
        return {fact: rule for fact in own if (rule := await self._read(fact)) and rule.subject == entity_id}

    async def facts_like(self, rule: Rule, owner: str | None = None) -> dict[Fact, Rule]:
        """Return those of its entity that hold for good or, if the rule has an end, for a while."""
        found = await self.facts_of(rule.subject, owner)
        return {fact: stated for fact, stated in found.items() if _matter(stated) == _matter(rule)}

    async def alone(self, fact: Fact) -> Fact:
        """Make a fact of their own of its other sentences, so that they stay when it goes with its rule."""
        stating, others = list[str](), list[str]()
        for sentence in each if len(each := sentences(fact.text)) > 1 else ():
            (stating if await self._read(replace(fact, text=sentence)) else others).append(sentence)
        if not (stating and others):
            return fact
        rest = Draft(" ".join(others), Category.DEVICE, speaker=fact.speaker, kept=True, owner=fact.owner)
        await self._facts.remember(rest, fact.at, viewer=fact.owner)
        return await self._reword(fact, " ".join(stating))

    async def follow_facts(self, actor: Actor, gone: Sequence[Fact], stated: Sequence[Rule]) -> RuleChange | None:
        """Remove the rules of facts that the household no longer has, and add those that it now states."""
        lost = {_matter(rule) for fact in gone if (rule := await self.stated_by(fact))}
        unstated = {entity_id for entity_id, _ in lost} - {rule.subject for rule in stated}
        found = filter(None, (self._view.rules.find(RuleKind.BASELINE, each) for each in unstated))
        ended = [rule for rule in found if _matter(rule) in lost and rights.may_remove(actor, rule.author_id)]
        removed = (await self._rules.remove(actor, ended, alone=True)).removed if ended else ()
        change = await self._rules.add(actor, stated, alone=True) if stated else RuleChange()
        await self._forget_those_of([rule for rule in change.removed if rule.until and not self._is_in_force(rule)])
        back = await self._bring_back([rule for rule in ended if rule.until])
        return RuleChange(change.added + back, change.removed + removed) if ended or stated else None

    async def check_may_replace(self, actor: Actor, facts: Sequence[Fact]) -> None:
        """Refuse to take away a fact whose rule the actor could not remove with it."""
        for fact in facts:
            if (stated := await self.stated_by(fact)) and (rule := self._view.rules.find(stated.kind, stated.subject)):
                rights.check_may_remove(actor, rule)

    async def tend(self) -> None:
        """Bring a fact's rule back once one for a while has ended, and count a rule as a use of its fact."""
        await self._bring_back([rule for rule in self._view.state.expired.values() if rule.kind is RuleKind.BASELINE])
        page, rules = await self._facts.page(None, category=Category.BASELINE, limit=MAX_RESULTS), self._view.rules
        in_use = (fact for fact in page.facts if any(rules.find(RuleKind.BASELINE, e) for e in fact.entity_ids))
        self._facts.strengthen([fact.id for fact in in_use], self._view.now)

    def _is_in_force(self, rule: Rule) -> bool:
        """Tell whether it is, or another on the same matter."""
        found = self._view.rules.find(RuleKind.BASELINE, rule.subject)
        return found is not None and _matter(found) == _matter(rule)

    async def _bring_back(self, ended: Sequence[Rule]) -> tuple[Rule, ...]:
        """Add and return the rules of the same entities' lasting facts, where no other is in force."""
        added = []
        for old in ended:
            for fact, rule in islice((await self.facts_like(replace(old, until=None))).items(), 1):
                if not self._view.rules.find(RuleKind.BASELINE, old.subject):
                    added.append(replace(rule, author_id=fact.speaker.id, author=fact.speaker.name))
                    async with self._driver.change(None) as engine:
                        engine.rulebook.add(added[-1])
        return tuple(added)

    async def _follow_rules(self, change: RuleChange, is_an_undo: bool) -> RuleChange:
        """Rewrite or forget the facts of the rules that changed. Return the change, with any rule that is back."""
        removed = [r for r in change.removed if r.kind is RuleKind.BASELINE and not self._is_in_force(r)]
        # A lasting rule that has only made way for one for a while keeps its fact.
        await self._forget_those_of([r for r in removed if r.until or not self._view.rules.find(r.kind, r.subject)])
        for rule in (each for each in change.added if each.kind is RuleKind.BASELINE):
            old, lost = self._went_with.pop(rule.subject, (None, []))
            for fact in lost if is_an_undo and old and old.says_the_same(rule) else ():
                await self._facts.remember(replace(fact, kept=True), fact.at)
            await self._restate(rule)
            await self._driver.count_facts()
        return replace(change, added=change.added + await self._bring_back([rule for rule in removed if rule.until]))

    async def _forget_those_of(self, rules: Sequence[Rule]) -> None:
        for rule in rules:
            await self._forget_with(rule, await self.facts_like(rule))

    async def _forget_with(self, rule: Rule, stating: Iterable[Fact]) -> None:
        """Erase the facts of a rule that has gone, and their turns. An undo brings the facts back."""
        if facts := [await self.alone(fact) for fact in stating]:
            self._went_with[rule.subject] = rule, facts
            await self._speech.forget([text for fact in facts for text in (fact.text, fact.words)])
            await self._facts.forget([fact.id for fact in facts], None)
            await self._driver.count_facts()

    async def _restate(self, rule: Rule) -> None:
        """Give its facts a rule's figures. One with another end is past rewording, and is forgotten."""
        for fact, stated in (await self.facts_like(rule)).items():
            if rule.until and abs(rule.until - (stated.until or 0)) > MINUTE:
                await self._forget_with(stated, [fact])
            elif stated.normal != rule.normal:
                await self._reword(fact, await self._interpreter.restated(fact.text, rule))

    async def _reword(self, fact: Fact, text: str) -> Fact:
        with suppress(RefusalError):  # another fact says so already
            edited = await self._facts.edit(replace(fact, text=text), fact.owner)
            return await self._facts.edit(replace(edited, entity_ids=fact.entity_ids), fact.owner)
        return fact


def _matter(rule: Rule) -> tuple[str, bool]:
    """Return what is equal for baselines that replace each other's facts. One for a while leaves a lasting one."""
    return rule.subject, rule.until is None
