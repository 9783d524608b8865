"""Remembering and forgetting on request."""

from collections.abc import Collection, Sequence

from ..attention.rules import RuleKind
from ..facts.language import read, split
from ..facts.model import MAX_QUERY_LENGTH, Category, Draft, Fact, Remembered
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
    shared = (await parts.facts.which(text[:MAX_QUERY_LENGTH], None)).fact if private else None
    # While the household has the same words from the same speaker, they are not private.
    if shared and shared.speaker.id == asker.viewer and stems(shared.text) == stems(text):
        await forget(parts, None, [shared], with_rules=False)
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


async def forget(
    parts: Parts, viewer: str | None, facts: Sequence[Fact], *, with_rules: bool = True
) -> teaching.Change | None:
    """Erase facts, with the turns that speak of them and any baseline that they set."""
    texts = [text for fact in facts for text in (fact.text, fact.words)]
    for fact in facts:
        texts += [version.text for version in await parts.facts.history(fact.id, viewer)]
    # Speech first: while it is there, a fact could be drawn from it again.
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
    change = await teaching.remove(parts, baselines) if baselines and with_rules else None
    parts.engine.state.ledger.spoken_of &= await parts.facts.consolidated_entities()
    await count(parts)
    return change


async def forget_speech(parts: Parts, texts: list[str]) -> None:
    """Erase the turns that speak of any of these."""
    turns = await parts.turns.everything()
    await parts.turns.erase(*await parts.hass.async_add_executor_job(_speaking_of, turns, texts))


async def forget_mention(parts: Parts, viewer: str | None, description: str) -> bool:
    """Erase the turns that have all of a description's words, other than someone else's private ones."""
    turns = [turn for turn in await parts.turns.everything() if not turn.private or turn.user_id == viewer]

    def mentions() -> list[Turn]:
        return [turn for turn in turns if wanted <= stems(f"{turn.said} {turn.reply}")]

    wanted = stems(description)
    found = await parts.hass.async_add_executor_job(mentions) if wanted else []
    await parts.turns.erase(found)
    return bool(found)


async def unsay(parts: Parts, asker: Asker, said: str) -> list[Fact]:
    """Erase an utterance, and return the facts that were drawn from it."""
    await parts.turns.erase(turn for turn in await parts.turns.everything() if turn.said == said)
    return await parts.facts.resting_on(said, asker.viewer)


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


def _speaking_of(turns: list[Turn], texts: list[str]) -> tuple[list[Turn], list[Turn]]:
    """Return the turns to erase, and those to take the reply from.

    One word may be the whole secret. Speech that is yet to be read for facts is lost only for more, or for a number.
    """
    secrets = [found for text in texts if (found := stems(text))]
    doomed, answered = [], []
    for turn in turns:
        said, reply = stems(turn.said), stems(turn.reply)
        shared = [(secret & said, len(secret)) for secret in secrets if secret & said]
        is_telling = any(len(words) >= size / 2 or not all(map(str.isalpha, words)) for words, size in shared)
        is_in_reply = any(secret & reply for secret in secrets)
        if is_telling or turn.said in texts or (turn.extracted and (shared or is_in_reply)):
            doomed.append(turn)
        elif is_in_reply:
            answered.append(turn)
    return doomed, answered
