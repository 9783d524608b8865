"""What residents said: keeping it, drawing facts from it, and erasing it."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import batched

from homeassistant.core import HomeAssistant

from ...core.fact import Draft, Fact, Speaker
from ...core.refusal import RefusalError
from ...facts.store import Facts
from ...ha.actors import Actor
from ...language.reading import privacy
from ...language.reading.lexicon import stems
from ...models.data import DataProvider
from ...models.extraction import extract
from ...storage.tables.turns import Turn, Turns
from .. import rights
from ..driver import Driver
from ..view import View

_TURNS_A_CALL, _KNOWN_A_TURN = 8, 4


@dataclass(eq=False, repr=False)
class SpeechOperations:
    """The stored turns."""

    _driver: Driver
    _view: View
    _provider: DataProvider
    _facts: Facts
    _turns: Turns
    _extracting: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def erasures(self) -> int:
        return self._turns.erasures

    async def recent(self, actor: Actor, since: float, most: int) -> list[Turn]:
        return await self._turns.thread(actor.thread, since, most)

    async def keep(self, turn: Turn) -> None:
        with suppress(sqlite3.Error):  # a full disk must not cost the resident the answer
            await self._turns.add(turn)

    def extract_soon(self) -> None:
        self._driver.spawn(self.extract_facts(only_latest=True))

    async def extract_facts(self, *, only_latest: bool = False) -> None:
        """Work through the speech that is waiting. What a failed call was given stays for the next."""
        if not self._provider.is_set_up:
            return
        async with self._extracting:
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
        await self._driver.count_facts()
        return True

    async def forget(self, texts: list[str]) -> None:
        """Erase the turns that speak of any of these."""
        turns = await self._turns.everything()
        await self._turns.erase(*await self._view.hass.async_add_executor_job(_speaking_of, turns, texts))

    async def forget_mention(self, actor: Actor, description: str) -> bool:
        """Erase the turns that have all of a description's words, of those that the actor may see and remove."""
        turns = [
            turn
            for turn in await self._turns.everything()
            if (turn.user_id == actor.viewer if turn.private else rights.may_remove(actor, turn.user_id))
        ]

        def mentions() -> list[Turn]:
            return [turn for turn in turns if wanted <= stems(f"{turn.said} {turn.reply}")]

        wanted = stems(description)
        found = await self._view.hass.async_add_executor_job(mentions) if wanted else []
        await self._turns.erase(found)
        return bool(found)

    async def unsay(self, said: str) -> None:
        """Erase an utterance."""
        await self._turns.erase(turn for turn in await self._turns.everything() if turn.said == said)


async def for_a_model(hass: HomeAssistant, facts: Sequence[Fact], said: str) -> list[Fact]:
    """Leave out each code or password that the resident's words do not ask for."""
    return await hass.async_add_executor_job(lambda: [f for f in facts if privacy.may_show(f.text, said)])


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
