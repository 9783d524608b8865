"""Picking facts up in passing."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import batched

from ...core.fact import MAX_FACT_LENGTH, Bearing, Fact, Speaker
from ...core.refusal import RefusalError
from ...facts.store import Facts
from ...ha.actors import Actor, Rights, rights_of
from ...language.reading import privacy
from ...language.reading.lexicon import stems
from ...language.reading.signs import sentences
from ...language.reading.statements import source_of, statements
from ...models.data import DataProvider
from ...models.extraction import Extracted, Message, extract
from ...storage.tables.turns import Turn, Turns
from ..driver import Driver
from ..interpreter import FRESH, Focus, Interpreter
from ..view import View
from .drafting import Drafting, Utterance
from .keeping import Keeping
from .speech import for_a_model

_TURNS_A_CALL, _KNOWN_A_TURN, _TURNS_BEFORE = 8, 6, 2


@dataclass(frozen=True, slots=True)
class _Heard:
    """A turn, as it is put to a model."""

    turn: Turn
    message: Message
    owner: str | None
    """Whose the facts from it are, if they are private."""


@dataclass(eq=False, repr=False)
class Listening:
    """A model proposes, and the resident's words decide."""

    _driver: Driver
    _view: View
    _provider: DataProvider
    _facts: Facts
    _turns: Turns
    _keeping: Keeping
    _drafting: Drafting
    _interpreter: Interpreter
    _extracting: asyncio.Lock = field(default_factory=asyncio.Lock)

    def extract_soon(self) -> None:
        self._driver.spawn(self.extract_facts(only_latest=True))

    async def extract_facts(self, *, only_latest: bool = False) -> None:
        """Work through the speech that is waiting. What a failed call was given stays for the next."""
        if not self._provider.is_set_up:
            return
        async with self._extracting:
            waiting = await self._turns.unextracted()
            # A call is shown the facts that its speaker may see, so no call mixes speakers.
            calls: list[list[_Heard]] = []
            for turn in waiting[-_TURNS_A_CALL:] if only_latest else waiting:
                heard = await self._hear(turn)
                last = next((each for each in calls[::-1] if each[0].turn.user_id == turn.user_id), None)
                if last is None or last[0].owner != heard.owner:
                    calls.append(last := [])
                last.append(heard)
            for batch in (batch for call in calls for batch in batched(call, _TURNS_A_CALL)):
                if not await self._extract(batch, night=not only_latest):
                    return

    async def _focus(self, turn: Turn) -> Focus:
        before = await self._turns.before(turn, FRESH, _TURNS_BEFORE)
        facts = [
            await self._facts.resting_on(each.said, each.at, each.user_id, each.user_id if each.private else None)
            for each in before
        ]
        said = [drawn[0].text if len(drawn) == 1 else each.said for each, drawn in zip(before, facts, strict=True)]
        confided = frozenset(text for text, each in zip(said, before, strict=True) if each.private)
        return Focus(tuple(said), confided, tuple(facts[0]) if facts else (), tuple(turn.focus.split()))

    async def _hear(self, turn: Turn) -> _Heard:
        """Give words that lean on earlier ones those too. If those were private, so are these."""
        owner = turn.user_id if turn.private else None
        if not statements(turn.said) or not await self._interpreter.leans_back(turn.said):
            return _Heard(turn, Message(turn.said), owner)
        focus = await self._focus(turn)
        earlier = tuple(text for text in focus.said[::-1] if not privacy.holds_code(text))
        if not turn.private and focus.said[:1] and focus.said[0] not in focus.confided:
            earlier = tuple(text for text in earlier if text not in focus.confided)
        # A small model takes the earlier words for the news, so it gets them only if code cannot fill the gap.
        alone = await self._interpreter.standing_alone(turn.said, earlier[::-1])
        is_filled = alone is not None and not stems(alone) <= stems(turn.said)
        message = Message(alone) if alone and is_filled else Message(turn.said, earlier)
        return _Heard(turn, message, owner if focus.confided.isdisjoint(earlier) else turn.user_id)

    async def _extract(self, batch: Sequence[_Heard], *, night: bool) -> bool:
        await self._view.names()
        known: dict[int, Fact] = {}
        for heard in batch:
            near = await self._replaceable(await self._utterance(heard))
            known |= {fact.id: fact for fact in await for_a_model(self._view.hass, near, heard.turn.said)}
        messages, language = [heard.message for heard in batch], self._view.hass.config.language
        if (found := await extract(self._provider, messages, list(known.values()), language, night=night)) is None:
            return False
        for at, heard in enumerate(batch):
            await self._keep(heard, [each for each in found if each.source == at])
        await self._turns.mark_extracted(heard.turn for heard in batch)
        return True

    async def _replaceable(self, whole: Utterance) -> list[Fact]:
        """Return the facts that a turn could put right. The model needs no others."""
        found: list[Fact] = []
        for sentence in statements(whole.said)[:_KNOWN_A_TURN]:
            revisions = await self._drafting.revisions(replace(whole, text=sentence[:MAX_FACT_LENGTH]))
            found += [each.old for each in revisions if each.bearing]
        return found[:_KNOWN_A_TURN]

    async def _utterance(self, heard: _Heard) -> Utterance:
        turn = heard.turn
        speaker = Speaker(turn.user_id, turn.speaker)
        return Utterance(
            turn.said, turn.said, turn.at, speaker, heard.owner, await self._focus(turn), is_in_passing=True
        )

    async def _keep(self, heard: _Heard, found: list[Extracted]) -> None:
        turn, whole = heard.turn, await self._utterance(heard)
        rights = await rights_of(self._view.hass, turn.user_id)
        actor = Actor(turn.thread, self._view.hass.config.language, rights, whole.speaker, heard.owner)
        if rights is Rights.READ_ONLY:
            return
        # "No, on Thursday" needs no model, and a small one misses it.
        if whole.focus and whole.focus.facts and statements(turn.said) == sentences(turn.said)[:1]:
            revisions = await self._drafting.revisions(whole)
            sure = [each.old for each in revisions if each.bearing is Bearing.SURE and each.is_marked]
            if old := next((each for each in sure if each in whole.focus.facts), None):
                found = [Extracted(0, turn.said, old.category, replaces=old.id)]
        for each in found:
            with suppress(RefusalError):  # it cannot stand alone, was forgotten on request, or is past a limit
                utterance = replace(whole, text=each.text, replaces=each.replaces)
                intent = await self._drafting.intent(utterance)
                if intent.baseline:  # a rule rests on the whole sentence: "...right after shopping"
                    utterance = replace(utterance, text=source_of(each.text, turn.said))
                    intent = await self._drafting.intent(utterance)
                # A resident may have had the turn forgotten while the model was thinking.
                if any((other.id, other.said) == (turn.id, turn.said) for other in await self._turns.unextracted()):
                    await self._keeping.pick_up(actor, utterance, intent, each.category, each.cues)
