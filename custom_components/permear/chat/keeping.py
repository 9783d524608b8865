"""Remembering and forgetting on request."""

from collections.abc import Collection, Sequence

from ..attention.rules import RuleKind
from ..facts.language import read, split
from ..facts.model import Category, Draft, Fact, Remembered
from ..memory.turns import Turn
from ..runtime.parts import Parts
from . import teaching
from .asker import Asker
from .refusal import RefusalError

# Only the best few of a ranking were really what was asked about.
_STRENGTHENED = 3


def stems(text: str) -> set[str]:
    """Return the words that carry a text's meaning."""
    return {word.stem for word in read(text) if not word.is_weak}


async def remember(
    parts: Parts,
    asker: Asker,
    text: str,
    *,
    said: str = "",
    category: Category | None = None,
    private: bool = False,
    replaces: Collection[int] = (),
) -> Remembered:
    """Keep a fact until it is changed or forgotten."""
    if private and asker.viewer is None:
        raise RefusalError("cannot_be_private")
    names = await parts.names.current()
    category = category or (Category.DEVICE if names.mentioned(text[:1000]) else Category.PREFERENCE)
    draft = Draft(text, category, said or text, asker.speaker, kept=True, owner=asker.viewer if private else None)
    remembered = await parts.facts.remember(draft, parts.driver.catch_up(), viewer=asker.viewer, replaces=replaces)
    await count(parts)
    return remembered


async def recall(parts: Parts, asker: Asker, query: str, limit: int) -> list[Fact]:
    """Find facts, and count that as a use of the best. Saying a fact back is no use of it."""
    await parts.names.current()
    facts = await parts.facts.recall(query, asker.viewer, limit)
    asked = f" {' '.join(split(query[:1000]))} "
    used = [fact.id for fact in facts[:_STRENGTHENED] if f" {' '.join(split(fact.text))} " not in asked]
    parts.facts.strengthen(used, parts.engine.clock.now)
    return facts


async def forget(parts: Parts, viewer: str | None, facts: Sequence[Fact], *, with_rules: bool = True) -> None:
    """Erase facts, with the turns that speak of them and any baseline that they set."""
    texts = [text for fact in facts for text in (fact.text, fact.words)]
    for fact in facts:
        texts += [version.text for version in await parts.facts.history(fact.id, viewer)]
    await forget_speech(parts, texts)
    await parts.facts.forget([fact.id for fact in facts], viewer)
    rules = parts.engine.house.rules
    baselines = [
        rule
        for fact in facts
        for entity_id in fact.entity_ids
        if fact.category is Category.BASELINE
        and fact.owner is None
        and (rule := rules.find(RuleKind.BASELINE, entity_id))
    ]
    if baselines and with_rules:
        await teaching.remove(parts, baselines)
    parts.engine.state.ledger.spoken_of &= await parts.facts.consolidated_entities()
    await count(parts)


async def forget_speech(parts: Parts, texts: list[str]) -> None:
    """Erase the turns that speak of any of these."""
    turns = await parts.turns.everything()
    await parts.turns.erase(await parts.hass.async_add_executor_job(_speaking_of, turns, texts))
    parts.turns.erasures += 1


async def take_back(parts: Parts, viewer: str | None, fact: Fact) -> None:
    """Undo the remembering of a fact, which brings back the one that it replaced."""
    earlier = await parts.facts.history(fact.id, viewer)
    await forget_speech(parts, [fact.text])
    await parts.facts.forget([fact.id], viewer)
    for old in earlier[:1]:
        draft = Draft(old.text, fact.category, old.words, old.speaker, kept=True, owner=fact.owner)
        await parts.facts.remember(draft, old.at, viewer=viewer)
    await count(parts)


async def count(parts: Parts) -> None:
    """Bring the memory sensor up to date."""
    parts.engine.state.ledger.facts = await parts.facts.count(None)
    parts.driver.publish()


def _speaking_of(turns: list[Turn], texts: list[str]) -> list[Turn]:
    """One word may be the whole secret. Speech that is yet to be read for facts needs more in common to be lost."""
    secrets = [found for text in texts if (found := stems(text))]
    doomed = []
    for turn in turns:
        spoken = stems(f"{turn.said} {turn.reply}")
        if any(len(secret & spoken) >= (1 if turn.extracted else len(secret) / 2) for secret in secrets):
            doomed.append(turn)
    return doomed
