"""Remembering, recalling, changing and forgetting facts, on someone's request and within their rights."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.fact import MAX_QUERY_LENGTH, Category, Draft, Fact, Page, Version, checked
from ...core.refusal import RefusalError
from ...core.rules.rule import RuleKind
from ...facts.store import Facts, Meant, Remembered
from ...ha.actors import Actor, Rights
from ...language.reading import privacy
from ...language.reading.claims import claim_of, is_personal, wording
from ...language.reading.lexicon import split, stems
from .. import rights
from ..driver import Driver
from ..view import View
from . import audience
from .rules import RuleChange, RuleOperations
from .speech import SpeechOperations

# Only the best few of a ranking were really what was asked about.
_STRENGTHENED = 3
_NEAR = 5


@dataclass(eq=False, repr=False)
class FactOperations:
    """An actor sees the household's facts and, where nobody else can hear, their own."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _speech: SpeechOperations

    async def remember(
        self,
        actor: Actor,
        text: str,
        *,
        private: bool | None,
        said: str = "",
        category: Category | None = None,
        replaces: Collection[int] = (),
    ) -> Remembered:
        """Keep a fact until it is changed or forgotten. If `private` is None, its words decide."""
        actor.require(Rights.RESIDENT)
        # First, so that no work is done on a text that is too long.
        text = checked(Draft(text, Category.PREFERENCE, said)).text
        names = await self._view.names()
        near = await self._facts.recall(text, actor.viewer, _NEAR, loose=True)
        twins = [fact for fact in near if wording(fact.text) == wording(text) and _may_be_the_same(fact, actor)]
        if private is None:  # saying a fact again does not change who can hear it
            private = twins[0].owner is not None if twins else await audience.is_private(self._view, actor, text)
        if private and actor.viewer is None:
            raise RefusalError("cannot_be_private")
        category = category or (Category.DEVICE if names.mentioned(text[:MAX_QUERY_LENGTH]) else Category.PREFERENCE)
        draft = Draft(text, category, said or text, actor.speaker, kept=True, owner=actor.viewer if private else None)
        remembered = await self._facts.remember(draft, self._view.now, viewer=actor.viewer, replaces=replaces)
        if private:  # while the household has the same words from the same speaker, they are not private
            shared = [fact for fact in near if fact.owner is None and fact.speaker.id == actor.viewer]
            await self._withdraw(actor, [fact for fact in shared if _is_within(fact.text, text)])
        elif remembered.fact.owner is None:
            await self._facts.forget([fact.id for fact in twins if fact.owner], actor.viewer)
        await self._driver.count_facts()
        return replace(remembered, fact=await self._facts.get(remembered.fact.id, actor.viewer))

    async def outdated_by(self, private: Fact) -> list[Fact]:
        """Return the household's facts that a private one contradicts, and so cannot replace."""
        claim = claim_of(private.text)
        return [
            fact
            for fact in await self._facts.recall(private.text, None, _NEAR, loose=True)
            if claim.contradicts(claim_of(fact.text))
        ]

    async def recall(self, actor: Actor, query: str, limit: int) -> list[Fact]:
        """Find facts, and count that as a use of the best. Saying a fact back is no use of it."""
        await self._view.names()
        facts = await self._facts.recall(query, actor.viewer, limit)
        asked = f" {' '.join(split(query[:MAX_QUERY_LENGTH]))} "
        used = [fact.id for fact in facts[:_STRENGTHENED] if f" {' '.join(split(fact.text))} " not in asked]
        self._facts.strengthen(used, self._view.now)
        return facts

    def note_use(self, facts: Sequence[Fact]) -> None:
        self._facts.strengthen([fact.id for fact in facts], self._view.now)

    async def near(self, viewer: str | None, query: str, limit: int, *, loose: bool = False) -> list[Fact]:
        """Find facts, without counting that as a use."""
        return await self._facts.recall(query, viewer, limit, loose=loose)

    async def get(self, actor: Actor, fact_id: int) -> Fact:
        return await self._facts.get(fact_id, actor.viewer)

    async def page(self, actor: Actor, **filters: Any) -> Page:
        return await self._facts.page(actor.viewer, **filters)

    async def history(self, actor: Actor, fact_id: int) -> list[Version]:
        return await self._facts.history(fact_id, actor.viewer)

    async def resting_on(self, actor: Actor, said: str) -> list[Fact]:
        return await self._facts.resting_on(said, actor.viewer)

    async def which(self, actor: Actor, description: str) -> Meant:
        await self._view.names()
        return await self._facts.which(description, actor.viewer, actor.speaker.id)

    async def link(self, actor: Actor, fact: Fact, entity_id: str) -> Fact:
        """Have a fact concern just this entity."""
        actor.require(Rights.RESIDENT)
        return await self._facts.edit(replace(fact, entity_ids=(entity_id,)), actor.viewer)

    async def edit(self, actor: Actor, old: Fact, edited: Fact) -> Fact:
        """Change a fact. What is edited out of it, or made private, leaves the stored conversations too."""
        rights.check_may_forget(actor, old)
        await self._view.names()
        texts = [old.text, old.words, *(version.text for version in await self._facts.history(old.id, actor.viewer))]
        fact = await self._facts.edit(edited, actor.viewer)
        if (fact.owner and not old.owner) or wording(fact.text) != wording(old.text):
            await self._speech.forget(texts)
        await self._recount()
        return fact

    async def forget(self, actor: Actor, facts: Sequence[Fact]) -> RuleChange | None:
        """Erase facts, with the turns that speak of them and any baseline that they set."""
        actor.require(Rights.RESIDENT)
        for fact in facts:
            rights.check_may_forget(actor, fact)
        # Correcting someone else's fact, and forgetting the correction, must not be a way to erase theirs.
        await self._erase(actor, facts, lambda version: not rights.may_remove(actor, version.speaker.id))
        return await self.lift_baselines(actor, facts)

    async def lift_baselines(self, actor: Actor, facts: Sequence[Fact]) -> RuleChange | None:
        """Remove the rules that went with facts which the household no longer has."""
        shared = [fact for fact in facts if fact.category is Category.BASELINE and fact.owner is None]
        found = [self._view.rules.find(RuleKind.BASELINE, each) for fact in shared for each in fact.entity_ids]
        baselines = [rule for rule in found if rule and rights.may_remove(actor, rule.author_id)]
        return await self._rules.remove(actor, baselines) if baselines else None

    async def take_back(self, actor: Actor, fact: Fact) -> None:
        """Undo the remembering of a fact, which brings back the one that it replaced."""
        rights.check_may_forget(actor, fact)
        await self._erase(actor, [fact], lambda version: True)

    async def _withdraw(self, actor: Actor, facts: Sequence[Fact]) -> None:
        """Take the actor's own words away from the household, which gets back what they had replaced of another's."""
        if facts:
            await self._erase(actor, facts, lambda version: version.speaker.id != actor.speaker.id)

    async def _erase(self, actor: Actor, facts: Sequence[Fact], comes_back: Callable[[Version], bool]) -> None:
        texts, restored = [text for fact in facts for text in (fact.text, fact.words)], []
        for fact in facts:
            earlier = await self._facts.history(fact.id, actor.viewer)
            if old := next(filter(comes_back, earlier), None):
                restored.append(
                    (Draft(old.text, fact.category, old.words, old.speaker, kept=True, owner=fact.owner), old.at)
                )
            texts += [version.text for version in earlier if version is not old]
        # Speech first: while it is there, a fact could be drawn from it again.
        await self._speech.forget(texts)
        await self._facts.forget([fact.id for fact in facts], actor.viewer)
        for draft, at in restored:
            await self._facts.remember(draft, at, viewer=actor.viewer)
        await self._recount()

    async def _recount(self) -> None:
        self._view.state.overall.spoken_of &= await self._facts.consolidated_entities()
        await self._driver.count_facts()


def _may_be_the_same(fact: Fact, actor: Actor) -> bool:
    return fact.speaker.id == actor.speaker.id or not is_personal(fact.text)


def _is_within(old: str, new: str) -> bool:
    """Tell the same words, perhaps with a wish for secrecy added."""
    return stems(old) == stems(new) or (privacy.asks_secrecy(new) and bool(stems(old)) and stems(old) <= stems(new))
