"""Erasing what was said from the stored conversations."""

from ...ha.actors import Actor
from ...language.reading.lexicon import stems
from ...storage.tables.turns import Turn
from .. import rights
from ..parts import Parts


async def forget_speech(parts: Parts, texts: list[str]) -> None:
    """Erase the turns that speak of any of these."""
    turns = await parts.turns.everything()
    await parts.turns.erase(*await parts.hass.async_add_executor_job(_speaking_of, turns, texts))


async def forget_mention(parts: Parts, actor: Actor, description: str) -> bool:
    """Erase the turns that have all of a description's words, of those that the actor may see and remove."""
    turns = [
        turn
        for turn in await parts.turns.everything()
        if (turn.user_id == actor.viewer if turn.private else rights.may_remove(actor, turn.user_id))
    ]

    def mentions() -> list[Turn]:
        return [turn for turn in turns if wanted <= stems(f"{turn.said} {turn.reply}")]

    wanted = stems(description)
    found = await parts.hass.async_add_executor_job(mentions) if wanted else []
    await parts.turns.erase(found)
    return bool(found)


async def unsay(parts: Parts, said: str) -> None:
    """Erase an utterance."""
    await parts.turns.erase(turn for turn in await parts.turns.everything() if turn.said == said)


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
