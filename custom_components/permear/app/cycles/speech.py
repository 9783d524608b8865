"""Drawing facts from what residents said: after each turn, and again in Sleep if that failed."""

from contextlib import suppress
from itertools import batched

from ...core.fact import Draft, Fact, FactError, Speaker
from ...models.extraction import extract
from ...storage.tables.turns import Turn
from ..operations import keeping
from ..parts import Parts

_TURNS_A_CALL = 8
_KNOWN_A_TURN = 4


async def extract_facts(parts: Parts, *, only_latest: bool = False) -> None:
    """Work through the speech that is waiting. What a failed call was given stays for the next."""
    if not parts.provider.is_set_up:
        return
    async with parts.extracting:
        waiting = await parts.turns.unextracted()
        # A call is shown the facts that its speaker may see, so no call mixes speakers.
        by_speaker: dict[tuple[str | None, bool], list[Turn]] = {}
        for turn in waiting[-_TURNS_A_CALL:] if only_latest else waiting:
            by_speaker.setdefault((turn.user_id, turn.private), []).append(turn)
        for turns in by_speaker.values():
            for batch in batched(turns, _TURNS_A_CALL):
                if not await _extract(parts, batch, night=not only_latest):
                    return


async def _extract(parts: Parts, turns: tuple[Turn, ...], *, night: bool) -> bool:
    await parts.names.current()
    owner = turns[0].user_id if turns[0].private else None
    known: dict[int, Fact] = {}
    for turn in turns:
        near = await parts.facts.recall(turn.said, owner, _KNOWN_A_TURN)
        known |= {fact.id: fact for fact in await keeping.for_a_model(parts, near, turn.said)}
    said = [turn.said for turn in turns]
    found = await extract(parts.provider, said, list(known.values()), parts.hass.config.language, night=night)
    if found is None:
        return False
    for fact in found:
        turn = turns[fact.source]
        # A resident may have had the turn forgotten while the model was thinking.
        if any((waiting.id, waiting.said) == (turn.id, turn.said) for waiting in await parts.turns.unextracted()):
            speaker = Speaker(turn.user_id, turn.speaker)
            draft = Draft(fact.text, fact.category, turn.said, speaker, tuple(fact.cues), owner=owner)
            with suppress(FactError):  # forgotten on request, or past a limit
                await parts.facts.remember(
                    draft, turn.at, viewer=owner, replaces=[fact.replaces] if fact.replaces else ()
                )
    await parts.turns.mark_extracted(turns)
    parts.engine.state.overall.facts = await parts.facts.count(None)
    parts.driver.publish()
    return True
