"""Drawing facts from what residents said: after each turn, and again in Sleep if that failed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import batched

from ...core.fact import Draft, Fact, Speaker
from ...core.refusal import RefusalError
from ...facts.store import Facts
from ...models.data import DataProvider
from ...models.extraction import extract
from ...storage.tables.turns import Turn, Turns
from ..operations.facts import for_a_model
from ..view import View

_TURNS_A_CALL = 8
_KNOWN_A_TURN = 4


@dataclass(frozen=True, slots=True)
class Extraction:
    """`_count` is called when there may be new facts."""

    _view: View
    _provider: DataProvider
    _facts: Facts
    _turns: Turns
    _count: Callable[[], Awaitable[None]]
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def extract_facts(self, *, only_latest: bool = False) -> None:
        """Work through the speech that is waiting. What a failed call was given stays for the next."""
        if not self._provider.is_set_up:
            return
        async with self._turn:
            waiting = await self._turns.unextracted()
            # A call is shown the facts that its speaker may see, so no call mixes speakers.
            by_speaker: dict[tuple[str | None, bool], list[Turn]] = {}
            for turn in waiting[-_TURNS_A_CALL:] if only_latest else waiting:
                by_speaker.setdefault((turn.user_id, turn.private), []).append(turn)
            for turns in by_speaker.values():
                for batch in batched(turns, _TURNS_A_CALL):
                    if not await self._extract(batch, night=not only_latest):
                        return

    async def _extract(self, turns: tuple[Turn, ...], *, night: bool) -> bool:
        await self._view.names()
        owner = turns[0].user_id if turns[0].private else None
        known: dict[int, Fact] = {}
        for turn in turns:
            near = await self._facts.recall(turn.said, owner, _KNOWN_A_TURN)
            known |= {fact.id: fact for fact in await for_a_model(self._view.hass, near, turn.said)}
        said = [turn.said for turn in turns]
        found = await extract(self._provider, said, list(known.values()), self._view.hass.config.language, night=night)
        if found is None:
            return False
        for fact in found:
            turn = turns[fact.source]
            # A resident may have had the turn forgotten while the model was thinking.
            if any((waiting.id, waiting.said) == (turn.id, turn.said) for waiting in await self._turns.unextracted()):
                speaker = Speaker(turn.user_id, turn.speaker)
                draft = Draft(fact.text, fact.category, turn.said, speaker, tuple(fact.cues), owner=owner)
                with suppress(RefusalError):  # forgotten on request, or past a limit
                    await self._facts.remember(
                        draft, turn.at, viewer=owner, replaces=[fact.replaces] if fact.replaces else ()
                    )
        await self._turns.mark_extracted(turns)
        await self._count()
        return True
