"""Forgetting a fact, and taking one back so that what it replaced holds again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ...core.fact import Category, Draft, Fact, Version
from ...facts.store import Facts
from ...ha.actors import Actor, Rights
from .. import rights
from ..driver import Driver
from ..interpreter import Interpreter
from ..view import View
from .baselines import Baselines
from .rules import RuleChange, RuleOperations
from .speech import SpeechOperations


@dataclass(eq=False, repr=False)
class Erasing:
    """What is erased leaves the stored turns too, and takes its rule along."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _speech: SpeechOperations
    _interpreter: Interpreter
    _baselines: Baselines

    async def forget(self, actor: Actor, facts: Sequence[Fact]) -> RuleChange | None:
        """Erase facts, with the turns that speak of them and any baseline that they set."""
        actor.require(Rights.RESIDENT)
        for fact in facts:
            rights.check_may_forget(actor, fact)
        # Correcting someone else's fact, and forgetting the correction, must not be a way to erase theirs.
        return await self._erase(actor, facts, lambda version: not rights.may_remove(actor, version.speaker.id))

    async def take_back(self, actor: Actor, fact: Fact, change: RuleChange | None = None) -> RuleChange | None:
        """Undo the remembering of a fact, which brings back the one that it replaced, and undo the rule's `change`."""
        rights.check_may_forget(actor, fact)
        undone = await self._rules.undo(actor, change, alone=True) if change else None
        return await self._erase(actor, [fact], lambda version: True, with_rules=change is None) or undone

    async def withdraw(self, actor: Actor, facts: Sequence[Fact]) -> None:
        """Take the actor's own words away from the household, which gets back what they had replaced of another's."""
        if facts:
            await self._erase(actor, facts, lambda version: version.speaker.id != actor.speaker.id)

    async def keep_both(self, actor: Actor, fact: Fact) -> None:
        """Bring back what a fact has just replaced, if anything, and let the two stand side by side."""
        self._view.state.overall.unsettled.drop([fact.id])
        if earlier := await self._facts.history(fact.id, actor.viewer):
            await self._facts.set_history(fact, earlier[1:])
            await self._restore(actor, fact, earlier[0])
        await self._driver.count_facts()

    async def _erase(
        self, actor: Actor, facts: Sequence[Fact], comes_back: Callable[[Version], bool], *, with_rules: bool = True
    ) -> RuleChange | None:
        texts, restored = [text for fact in facts for text in (fact.text, fact.words)], []
        for fact in facts:
            earlier = await self._facts.history(fact.id, actor.viewer)
            gone = list(takewhile(lambda version: not comes_back(version), earlier))
            restored += [(fact, earlier[len(gone) :])] if len(gone) < len(earlier) else []
            texts += [version.text for version in gone]
        # Speech first: while it is there, a fact could be drawn from it again.
        await self._speech.forget(texts)
        await self._facts.forget([fact.id for fact in facts], actor.viewer)
        back = [await self._restore(actor, fact, *versions) for fact, versions in restored]
        await self.recount()
        stated = [rule for fact in back if (rule := await self._baselines.stated_by(fact))]
        return await self._baselines.follow_facts(actor, facts, stated) if with_rules else None

    async def _restore(self, actor: Actor, successor: Fact, old: Version, *older: Version) -> Fact:
        _, until = await self._interpreter.dated(old.text, old.at, is_a_plan=successor.until is not None)
        links = successor.entity_ids if successor.category is Category.BASELINE else ()
        draft = Draft(old.text, successor.category, old.words, old.speaker, (), links, True, successor.owner, until)
        back = await self._facts.remember(draft, old.at, viewer=actor.viewer)
        if older and back.is_new:
            await self._facts.set_history(back.fact, older)
        return back.fact

    async def recount(self) -> None:
        """Bring what is derived from the facts up to date."""
        self._view.state.overall.spoken_of &= await self._facts.consolidated_entities()
        await self._driver.count_facts()
