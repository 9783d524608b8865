"""Looking in Sleep for the contradictions that the day left."""

from dataclasses import dataclass
from itertools import groupby

from ...core.fact import Bearing, Fact
from ...facts.store import Facts
from ...language.reading.privacy import holds_code
from ...models.contradictions import MAX_PAIRS, outdated
from ...models.data import DataProvider
from ..interpreter import Focus, Interpreter, Revision
from ..operations.baselines import Baselines
from ..operations.drafting import Drafting, Utterance
from ..view import View


@dataclass(eq=False, repr=False)
class Settling:
    """A new fact replaces one older fact at most, so that one "undo" puts it right."""

    _view: View
    _provider: DataProvider
    _facts: Facts
    _drafting: Drafting
    _baselines: Baselines
    _interpreter: Interpreter

    async def run(self) -> None:
        """Put what code cannot tell to the model, if there is one. If that fails, it waits for the next night."""
        unsettled, doubts = self._view.state.overall.unsettled, list[tuple[Fact, Fact]]()
        threads = dict(unsettled.entries)
        for fact in await self._facts.whoever_owns(threads):
            if (found := await self._nearest(fact)) is None:
                continue
            if found.bearing is Bearing.SURE and not found.adds_words:
                await self._merge(fact, found.old, threads[fact.id])
            elif self._provider.is_set_up and _may_be_shown(fact) and _may_be_shown(found.old):
                doubts.append((fact, found.old))
        unsettled.drop(threads.keys() - {new.id for new, _ in doubts})
        # No call mixes what different residents may see.
        for _, group in groupby(sorted(doubts, key=_owner), key=_owner):
            pairs = list(group)[:MAX_PAIRS]
            texts, language = [(old.text, new.text) for new, old in pairs], self._view.hass.config.language
            if (verdicts := await outdated(self._provider, texts, language)) is None:
                break
            for new, old in (pairs[at] for at in verdicts):
                await self._merge(new, old, threads[new.id])
            unsettled.drop(new.id for new, _ in pairs)
        await self._baselines.tend()

    async def _nearest(self, fact: Fact) -> Revision | None:
        """Find the older fact that it most likely replaces. One that states a rule is not for Sleep to take away."""
        await self._view.names()
        utterance = Utterance(fact.text, fact.words or fact.text, fact.at, fact.speaker, fact.owner)
        olds = [
            old
            for old in await self._drafting.candidates(utterance)
            if old.owner == fact.owner
            and (old.until is None) == (fact.until is None)
            and (old.at, old.id) < (fact.at, fact.id)
            and not await self._baselines.stated_by(old)
        ]
        found = await self._interpreter.revisions(fact.text, utterance.said, olds, Focus())
        return max((each for each in found if each.bearing), key=lambda each: (each.bearing, each.old.at), default=None)

    async def _merge(self, new: Fact, old: Fact, thread: str) -> None:
        await self._facts.supersede(new, old)
        self._view.state.overall.merged.add(new.id, thread)


def _owner(pair: tuple[Fact, Fact]) -> str:
    return pair[0].owner or ""


def _may_be_shown(fact: Fact) -> bool:
    """Leave out a code, and a private fact that no model has had before."""
    return not holds_code(fact.text) and not (fact.owner and fact.kept)
