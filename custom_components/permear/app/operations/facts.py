"""Remembering, recalling, changing and forgetting facts, on someone's request and within their rights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.fact import MAX_QUERY_LENGTH, Category, Draft, Fact, Page, Version, checked
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule
from ...facts.store import Facts, Meant, Remembered
from ...ha.actors import Actor, Rights
from ...language.reading import privacy
from ...language.reading.claims import is_personal, wording
from ...language.reading.lexicon import split, stems
from .. import rights
from ..driver import Driver
from ..interpreter import Focus, Interpreter
from ..view import View
from . import audience
from .baselines import Baselines
from .drafting import Drafting, Intent, Utterance
from .rules import RuleChange, RuleOperations
from .speech import SpeechOperations

# Only the best few of a ranking were really what was asked about.
_STRENGTHENED = 3
_NEAR = 5


@dataclass(frozen=True, slots=True)
class Kept(Remembered):
    """What came of keeping a fact, with what that did to the rules."""

    change: RuleChange | None = None


@dataclass(eq=False, repr=False)
class FactOperations:
    """An actor sees the household's facts and, where nobody else can hear, their own."""

    _driver: Driver
    _view: View
    _facts: Facts
    _rules: RuleOperations
    _speech: SpeechOperations
    _interpreter: Interpreter
    drafting: Drafting
    baselines: Baselines

    def utterance(self, actor: Actor, text: str, said: str = "", focus: Focus | None = None) -> Utterance:
        """Refuse a text that is too long, or a speaker who may keep none, before any work is done on it."""
        actor.require(Rights.RESIDENT)
        text = checked(Draft(text, Category.PREFERENCE, said)).text
        return Utterance(text, said or text, self._view.now, actor.speaker, actor.viewer, focus)

    async def remember(
        self, actor: Actor, text: str, *, private: bool | None, category: Category | None = None
    ) -> Kept:
        """Keep a fact that comes from no conversation."""
        utterance = self.utterance(actor, text)
        if private is False:  # it stands beside the household's facts alone
            utterance = replace(utterance, viewer=None)
        return await self.keep(actor, utterance, await self.drafting.intent(utterance), private, category)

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
            await self._withdraw(actor, [fact for fact in shared if _is_within(fact.text, text)])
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
        draft = replace(draft, until=intent.until or draft.until, words="" if intent.leaves_some_out else draft.words)
        outdated = [intent.old] if intent.old else []
        if rule := intent.baseline:
            draft = replace(draft, category=Category.BASELINE, entity_ids=(rule.subject,))
            outdated += await self.baselines.facts_of(rule.subject) if rule.until is None else []
        stored = await self._facts.remember(draft, at, viewer=actor.viewer, replaces=[old.id for old in outdated])
        if stored.is_new:
            self._view.state.overall.unsettled.add(stored.fact.id, actor.thread)
        stated = [rule] if rule and stored.fact.owner is None else []
        change = await self.baselines.follow_facts(actor, stored.replaced, stated)
        return Kept(stored.fact, stored.is_new, stored.replaced, change)

    async def supersede(self, new: Fact, old: Fact, thread: str | None = None) -> None:
        """Have a fact replace an earlier one after all. If nobody asked for that, it is shown in a thread."""
        await self._facts.supersede(new, old)
        if thread:
            self._view.state.overall.unshown.add(new.id, thread)
        await self._driver.count_facts()

    async def keep_both(self, actor: Actor, fact: Fact) -> None:
        """Bring back what a fact has just replaced, if anything, and let the two stand side by side."""
        self.note_settled(fact)
        for old in (await self._facts.history(fact.id, actor.viewer))[:1]:
            await self._restore(actor, fact, old)
        await self._driver.count_facts()

    def note_settled(self, fact: Fact) -> None:
        self._view.state.overall.unsettled.drop([fact.id])

    async def unshown(self, actor: Actor, most: int) -> list[Fact]:
        """Return what was picked up from the actor in this thread. Each is returned once."""
        waiting = self._view.state.overall.unshown
        ids = [fact_id for fact_id, thread in waiting.entries if thread == actor.thread]
        stored = await self._facts.whoever_owns(ids) if ids else []
        own = [fact for fact in stored if fact.speaker.id == actor.speaker.id and fact.owner in (None, actor.viewer)]
        waiting.drop({*ids} - {fact.id for fact in stored} | {fact.id for fact in own[:most]})
        return [fact for fact in own[:most] if not fact.is_over(self._view.now)]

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

    async def resting_on(self, actor: Actor, said: str) -> list[Fact]:
        return await self._facts.resting_on(said, actor.viewer)

    async def which(self, actor: Actor, description: str) -> Meant:
        await self._view.names()
        return await self._facts.which(description, actor.viewer, actor.speaker.id)

    async def edit(self, actor: Actor, old: Fact, edited: Fact) -> Fact:
        """Change a fact, and any rule that it states. What is edited out, or made private, leaves the turns too."""
        earlier = await self._facts.history(old.id, actor.viewer)
        is_reworded = wording(checked(edited).text) != wording(old.text)
        rights.check_may_edit(actor, old, earlier if is_reworded or edited.owner != old.owner else ())
        await self._view.names()
        edited, rule = await self._reread(old, edited) if is_reworded or edited.owner != old.owner else (edited, None)
        stated = self._rules.checked(actor, [rule] if rule and not edited.owner else [])
        texts = [old.text, old.words, *(version.text for version in earlier)]
        fact = await self._facts.edit(edited, actor.viewer)
        if rule and fact.entity_ids != (rule.subject,):
            fact = await self._facts.edit(replace(fact, entity_ids=(rule.subject,)), actor.viewer)
        if (fact.owner and not old.owner) or is_reworded:
            await self._speech.forget(texts)
        if is_reworded or fact.owner != old.owner:
            self._view.state.overall.unsettled.add(fact.id, actor.thread)
            await self.baselines.follow_facts(actor, [old], stated)
        for other in await self.baselines.facts_of(stated[0].subject) if stated else ():
            if other.id != fact.id:
                await self._facts.supersede(fact, other)
        await self._recount()
        return fact

    async def _reread(self, old: Fact, edited: Fact) -> tuple[Fact, Rule | None]:
        is_linked = old.category is Category.BASELINE
        rule = await self._interpreter.baseline(edited.text, old.entity_ids, is_linked=is_linked)
        if wording(edited.text) != wording(old.text):
            text, until = await self._interpreter.dated(edited.text, self._view.now, is_a_plan=old.until is not None)
            edited = replace(edited, text=text, until=until)
        return replace(edited, category=Category.BASELINE) if rule else edited, rule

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

    async def _withdraw(self, actor: Actor, facts: Sequence[Fact]) -> None:
        """Take the actor's own words away from the household, which gets back what they had replaced of another's."""
        if facts:
            await self._erase(actor, facts, lambda version: version.speaker.id != actor.speaker.id)

    async def _erase(
        self, actor: Actor, facts: Sequence[Fact], comes_back: Callable[[Version], bool], *, with_rules: bool = True
    ) -> RuleChange | None:
        texts, restored = [text for fact in facts for text in (fact.text, fact.words)], []
        for fact in facts:
            earlier = await self._facts.history(fact.id, actor.viewer)
            if old := next(filter(comes_back, earlier), None):
                restored.append((fact, old))
            texts += [version.text for version in earlier if version is not old]
        # Speech first: while it is there, a fact could be drawn from it again.
        await self._speech.forget(texts)
        await self._facts.forget([fact.id for fact in facts], actor.viewer)
        back = [await self._restore(actor, fact, old) for fact, old in restored]
        await self._recount()
        stated = [rule for fact in back if (rule := await self.baselines.stated_by(fact))]
        return await self.baselines.follow_facts(actor, facts, stated) if with_rules else None

    async def _restore(self, actor: Actor, successor: Fact, old: Version) -> Fact:
        _, until = await self._interpreter.dated(old.text, old.at, is_a_plan=successor.until is not None)
        links = successor.entity_ids if successor.category is Category.BASELINE else ()
        draft = Draft(old.text, successor.category, old.words, old.speaker, (), links, True, successor.owner, until)
        return (await self._facts.remember(draft, old.at, viewer=actor.viewer)).fact

    async def _recount(self) -> None:
        self._view.state.overall.spoken_of &= await self._facts.consolidated_entities()
        await self._driver.count_facts()


def _may_be_the_same(fact: Fact, actor: Actor) -> bool:
    return fact.speaker.id == actor.speaker.id or not is_personal(fact.text)


def _is_within(old: str, new: str) -> bool:
    """Tell the same words, perhaps with a wish for secrecy added."""
    return stems(old) == stems(new) or (privacy.asks_secrecy(new) and bool(stems(old)) and stems(old) <= stems(new))
