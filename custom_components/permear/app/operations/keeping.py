"""Storing what a resident means to have kept, for those who may hear it."""

from dataclasses import dataclass, replace

from ...core.fact import MAX_QUERY_LENGTH, Category, Draft, Fact, checked
from ...core.refusal import RefusalError
from ...core.waiting import Waiting
from ...facts.store import Facts, Remembered
from ...ha.actors import Actor, Rights
from ...language.reading import privacy
from ...language.reading.claims import is_personal, wording
from ...language.reading.lexicon import stems
from ...language.reading.signs import sentences
from ..driver import Driver
from ..interpreter import Focus
from ..view import View
from . import audience
from .baselines import Baselines
from .drafting import Drafting, Intent, Utterance
from .erasing import Erasing
from .rules import RuleChange, RuleOperations

_NEAR = 5


@dataclass(frozen=True, slots=True)
class Kept(Remembered):
    """What came of keeping a fact, with what that did to the rules."""

    change: RuleChange | None = None


@dataclass(eq=False, repr=False)
class Keeping:
    """`Drafting` says what is meant, and this stores it."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _drafting: Drafting
    _baselines: Baselines
    _erasing: Erasing

    def utterance(
        self, actor: Actor, text: str, said: str = "", focus: Focus | None = None, private: bool | None = None
    ) -> Utterance:
        """Refuse a text that is too long, or a speaker who may keep none, before any work is done on it."""
        actor.require(Rights.RESIDENT)
        text = checked(Draft(text, Category.PREFERENCE, said)).text
        viewer = None if private is False else actor.viewer  # what is for everyone replaces no private fact
        return Utterance(text, said or text, self._view.now, actor.speaker, viewer, focus)

    async def remember(
        self, actor: Actor, text: str, *, private: bool | None, category: Category | None = None
    ) -> Kept:
        """Keep a fact that comes from no conversation."""
        utterance = self.utterance(actor, text, private=private)
        return await self.keep(actor, utterance, await self._drafting.intent(utterance), private, category)

    async def keep_for(self, actor: Actor, fact: Fact, *, private: bool) -> Kept:
        """Keep a fact for other people than before. It has the date that it had."""
        utterance = replace(self.utterance(actor, fact.text, private=private), at=fact.at)
        intent = await self._drafting.intent(utterance)
        rule = None if fact.is_over(self._view.now) else intent.baseline
        intent = replace(intent, until=fact.until, baseline=rule and replace(rule, until=fact.until or rule.until))
        return await self.keep(actor, utterance, intent, private, fact.category)

    async def keep(
        self, actor: Actor, utterance: Utterance, intent: Intent, private: bool | None, category: Category | None = None
    ) -> Kept:
        """Keep a fact until it is changed or forgotten. If `private` is None, its words decide."""
        text, names = intent.text, await self._view.names()
        near = await self._facts.recall(text, actor.viewer, _NEAR, loose=True)
        twins = [fact for fact in near if wording(fact.text) == wording(text) and _may_be_the_same(fact, actor)]
        if private is None:  # saying a fact again does not change who can hear it
            private = twins[0].owner is not None if twins else intent.private
        if private is None:
            private = await audience.is_private(self._view, actor, text)
        if private and actor.viewer is None:
            raise RefusalError("cannot_be_private")
        category = category or (intent.old.category if intent.old else None)
        category = category or (Category.DEVICE if names.mentioned(text[:MAX_QUERY_LENGTH]) else Category.PREFERENCE)
        draft = Draft(text, category, utterance.said, actor.speaker, kept=True, owner=actor.viewer if private else None)
        if intent.baseline and not private:
            self._rules.checked(actor, [intent.baseline])
        kept = await self._store(actor, replace(draft, until=twins[0].until if twins else None), utterance.at, intent)
        if private:  # while the household has the same words from the same speaker, they are not private
            shared = [fact for fact in near if fact.owner is None and fact.speaker.id == actor.viewer]
            await self._erasing.withdraw(actor, [fact for fact in shared if _is_within(fact.text, text)])
        elif kept.fact.owner is None:
            await self._facts.forget([fact.id for fact in twins if fact.owner], actor.viewer)
        await self._driver.count_facts()
        return replace(kept, fact=await self._facts.get(kept.fact.id, actor.viewer))

    async def pick_up(
        self, actor: Actor, utterance: Utterance, intent: Intent, category: Category, cues: tuple[str, ...]
    ) -> None:
        """Keep what was said in passing, to be shown in the next reply. It is private if the actor is a viewer."""
        was_confided = utterance.focus and any(map(privacy.asks_secrecy, utterance.focus.said[:1]))
        owner = None if intent.private is False and not was_confided else actor.viewer
        if intent.private and owner is None:
            raise RefusalError("cannot_be_private")
        said = utterance.said if owner == actor.viewer else ""  # the rest of a private turn is not for the household
        try:
            self._rules.checked(actor, filter(None, [intent.baseline]))
        except RefusalError:
            intent = replace(intent, baseline=None)
        kept = await self._store(
            actor, Draft(intent.text, category, said, actor.speaker, cues, owner=owner), utterance.at, intent
        )
        if kept.is_new:
            self._view.state.overall.unshown.add(kept.fact.id, actor.thread)
        await self._driver.count_facts()

    async def _store(self, actor: Actor, draft: Draft, at: float, intent: Intent) -> Kept:
        # What the household hears because of a rule or an older fact does not take the rest of its turn along.
        says_more = intent.leaves_some_out or (intent.private is False and len(sentences(draft.words)) > 1)
        draft = replace(draft, until=intent.until or draft.until, words="" if says_more else draft.words)
        outdated = [intent.old] if intent.old else []
        if rule := intent.baseline:
            draft = replace(draft, category=Category.BASELINE, entity_ids=(rule.subject,))
            says_only_that = len(sentences(draft.text)) == 1
            alike = (f for f in await self._baselines.facts_like(rule, draft.owner) if f not in outdated)
            outdated += [await self._baselines.alone(fact) if says_only_that else fact for fact in alike]
        if draft.owner is None and not rule:
            await self._baselines.check_may_replace(actor, outdated)
        stored = await self._facts.remember(draft, at, viewer=actor.viewer, replaces=[old.id for old in outdated])
        if stored.is_new:
            self._view.state.overall.unsettled.add(stored.fact.id, actor.thread)
        stated = [rule] if rule and stored.fact.owner is None else []
        change = await self._baselines.follow_facts(actor, stored.replaced, stated)
        return Kept(stored.fact, stored.is_new, stored.replaced, change)

    async def supersede(self, actor: Actor, new: Fact, old: Fact) -> RuleChange | None:
        """Have a fact replace an earlier one after all."""
        await self._baselines.check_may_replace(actor, [old])
        await self._facts.supersede(new, old)
        await self._driver.count_facts()
        return await self._baselines.follow_facts(actor, [old], ())

    async def unshown(self, actor: Actor, waiting: Waiting, most: int) -> list[Fact]:
        """Return those of the actor's that are waiting to be shown in this thread. Each is returned once."""
        ids = [fact_id for fact_id, thread in waiting.entries if thread == actor.thread]
        stored = await self._facts.whoever_owns(ids) if ids else []
        own = [fact for fact in stored if fact.speaker.id == actor.speaker.id and fact.owner in (None, actor.viewer)]
        waiting.drop({*ids} - {fact.id for fact in stored} | {fact.id for fact in own[:most]})
        return [fact for fact in own[:most] if not fact.is_over(self._view.now)]


def _may_be_the_same(fact: Fact, actor: Actor) -> bool:
    return fact.speaker.id == actor.speaker.id or not is_personal(fact.text)


def _is_within(old: str, new: str) -> bool:
    """Tell the same words, perhaps with a wish for secrecy added."""
    return stems(old) == stems(new) or (privacy.asks_secrecy(new) and bool(stems(old)) and stems(old) <= stems(new))
