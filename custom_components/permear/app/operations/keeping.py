"""Remembering, recalling, changing and forgetting facts, on someone's request and within their rights."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ...core.fact import Category, Draft, Fact, Remembered, Version
from ...core.refusal import RefusalError
from ...core.rules.rule import RuleKind
from ...facts.checks import checked
from ...ha.actors import Actor
from ...language.reading import privacy
from ...language.reading.claims import claim_of, is_personal, wording
from ...language.reading.lexicon import split, stems
from .. import rights
from ..parts import Parts
from . import audience, teaching
from .speech_erasure import forget_speech

# Only the best few of a ranking were really what was asked about.
_STRENGTHENED = 3
_NEAR = 5


async def remember(
    parts: Parts,
    actor: Actor,
    text: str,
    *,
    private: bool | None,
    said: str = "",
    category: Category | None = None,
    replaces: Collection[int] = (),
) -> Remembered:
    """Keep a fact until it is changed or forgotten. If `private` is None, its words decide."""
    rights.check_may_change(actor)
    text = checked(Draft(text, Category.PREFERENCE, said)).text  # before any work is done on a text that is too long
    names = await parts.names.current()
    near = await parts.facts.recall(text, actor.viewer, _NEAR)
    twins = [fact for fact in near if wording(fact.text) == wording(text) and _may_be_the_same(fact, actor)]
    if private is None:  # saying a fact again does not change who can hear it
        private = twins[0].owner is not None if twins else await audience.is_private(parts, actor, text)
    if private and actor.viewer is None:
        raise RefusalError("cannot_be_private")
    category = category or (Category.DEVICE if names.mentioned(text[:1000]) else Category.PREFERENCE)
    draft = Draft(text, category, said or text, actor.speaker, kept=True, owner=actor.viewer if private else None)
    remembered = await parts.facts.remember(draft, parts.driver.catch_up(), viewer=actor.viewer, replaces=replaces)
    if private:  # while the household has the same words from the same speaker, they are not private
        shared = [fact for fact in near if fact.owner is None and fact.speaker.id == actor.viewer]
        await _withdraw(parts, actor, [fact for fact in shared if _is_within(fact.text, text)])
    elif remembered.fact.owner is None:
        await parts.facts.forget([fact.id for fact in twins if fact.owner], actor.viewer)
    await count(parts)
    return replace(remembered, fact=await parts.facts.get(remembered.fact.id, actor.viewer))


def _may_be_the_same(fact: Fact, actor: Actor) -> bool:
    return fact.speaker.id == actor.speaker.id or not is_personal(fact.text)


def _is_within(old: str, new: str) -> bool:
    """Tell the same words, perhaps with a wish for secrecy added."""
    return stems(old) == stems(new) or (privacy.asks_secrecy(new) and bool(stems(old)) and stems(old) <= stems(new))


async def outdated_by(parts: Parts, private: Fact) -> list[Fact]:
    """Return the household's facts that a private one contradicts, and so cannot replace."""
    claim = claim_of(private.text)
    return [
        fact for fact in await parts.facts.recall(private.text, None, _NEAR) if claim.contradicts(claim_of(fact.text))
    ]


async def recall(parts: Parts, actor: Actor, query: str, limit: int) -> list[Fact]:
    """Find facts, and count that as a use of the best. Saying a fact back is no use of it."""
    await parts.names.current()
    facts = await parts.facts.recall(query, actor.viewer, limit)
    asked = f" {' '.join(split(query[:1000]))} "
    used = [fact.id for fact in facts[:_STRENGTHENED] if f" {' '.join(split(fact.text))} " not in asked]
    parts.facts.strengthen(used, parts.engine.clock.now)
    return facts


async def for_a_model(parts: Parts, facts: Sequence[Fact], said: str) -> list[Fact]:
    """Leave out each code or password that the resident's words do not ask for."""
    return await parts.hass.async_add_executor_job(lambda: [f for f in facts if privacy.may_show(f.text, said)])


async def edit(parts: Parts, actor: Actor, old: Fact, edited: Fact) -> Fact:
    """Change a fact. What is edited out of it, or made private, leaves the stored conversations too."""
    await parts.names.current()
    texts = [old.text, old.words, *(version.text for version in await parts.facts.history(old.id, actor.viewer))]
    fact = await parts.facts.edit(edited, actor.viewer)
    if (fact.owner and not old.owner) or wording(fact.text) != wording(old.text):
        await forget_speech(parts, texts)
    parts.engine.state.overall.spoken_of &= await parts.facts.consolidated_entities()
    await count(parts)
    return fact


async def forget(parts: Parts, actor: Actor, facts: Sequence[Fact]) -> teaching.Change | None:
    """Erase facts, with the turns that speak of them and any baseline that they set."""
    rights.check_may_change(actor)
    for fact in facts:
        rights.check_may_forget(actor, fact)
    # Correcting someone else's fact, and forgetting the correction, must not be a way to erase theirs.
    await _erase(parts, actor, facts, lambda version: not rights.may_remove(actor, version.speaker.id))
    return await lift_baselines(parts, actor, facts)


async def lift_baselines(parts: Parts, actor: Actor, facts: Sequence[Fact]) -> teaching.Change | None:
    """Remove the rules that went with facts which the household no longer has."""
    baselines = [
        rule
        for fact in facts
        for entity_id in fact.entity_ids
        if fact.category is Category.BASELINE
        and fact.owner is None
        and (rule := parts.engine.house.rules.find(RuleKind.BASELINE, entity_id))
        and rights.may_remove(actor, rule.author_id)
    ]
    return await teaching.remove(parts, actor, baselines) if baselines else None


async def take_back(parts: Parts, actor: Actor, fact: Fact) -> None:
    """Undo the remembering of a fact, which brings back the one that it replaced."""
    rights.check_may_forget(actor, fact)
    await _erase(parts, actor, [fact], lambda version: True)


async def _withdraw(parts: Parts, actor: Actor, facts: Sequence[Fact]) -> None:
    """Take the actor's own words away from the household, which gets back what they had replaced of another's."""
    if facts:
        await _erase(parts, actor, facts, lambda version: version.speaker.id != actor.speaker.id)


async def _erase(parts: Parts, actor: Actor, facts: Sequence[Fact], comes_back: Callable[[Version], bool]) -> None:
    texts, restored = [text for fact in facts for text in (fact.text, fact.words)], []
    for fact in facts:
        earlier = await parts.facts.history(fact.id, actor.viewer)
        if old := next(filter(comes_back, earlier), None):
            restored.append(
                (Draft(old.text, fact.category, old.words, old.speaker, kept=True, owner=fact.owner), old.at)
            )
        texts += [version.text for version in earlier if version is not old]
    # Speech first: while it is there, a fact could be drawn from it again.
    await forget_speech(parts, texts)
    await parts.facts.forget([fact.id for fact in facts], actor.viewer)
    for draft, at in restored:
        await parts.facts.remember(draft, at, viewer=actor.viewer)
    parts.engine.state.overall.spoken_of &= await parts.facts.consolidated_entities()
    await count(parts)


async def count(parts: Parts) -> None:
    """Bring the memory sensor up to date."""
    parts.engine.state.overall.facts = await parts.facts.count(None)
    parts.driver.publish()
