"""What residents said: keeping it, and erasing it."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from homeassistant.core import HomeAssistant

from ...core.fact import Fact
from ...ha.actors import Actor
from ...language.reading import privacy
from ...language.reading.lexicon import stems
from ...storage.tables.turns import Turn, Turns
from .. import rights
from ..view import View


@dataclass(eq=False, repr=False)
class SpeechOperations:
    """The stored turns."""

    _view: View
    _turns: Turns

    @property
    def erasures(self) -> int:
        return self._turns.erasures

    async def recent(self, actor: Actor, since: float, most: int) -> list[Turn]:
        with suppress(sqlite3.Error):
            return await self._turns.thread(actor.thread, since, most)
        return []

    async def keep(self, turn: Turn) -> None:
        with suppress(sqlite3.Error):  # a full disk must not cost the resident the answer
            await self._turns.add(turn)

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
