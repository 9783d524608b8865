"""Sleep: the day's events and speech become memories, tiers move, priorities follow, and the briefing is written."""

from dataclasses import dataclass

from ...core.clock import DAY
from ...core.engine.cycles.schedule import BRIEFING_TIME
from ...core.engine.message import Message
from ...core.judging.tiers import OBSERVATION
from ...core.sequences.events import Events
from ...core.sequences.habit_pairs import tally
from ...facts.store import Facts
from ...language.writing.wording import BULLET, text_of, written_lines
from ...models.data import DataProvider
from ...models.phrasing import phrase_briefing
from ...storage.tables.observations import Observations
from ...storage.tables.records import Store
from ...storage.tables.turns import Turns
from ..driver import Driver
from ..operations.listening import Listening
from ..view import View
from .settling import Settling

# A thread older than this is no longer "the last turn". Speech that no model has managed to read waits longer.
_THREADS_KEPT, _SPEECH_KEPT = 3 * DAY, 14 * DAY


@dataclass(eq=False, repr=False)
class SleepCycle:
    """All that code can do is on disk before a model is asked, which may take minutes and be cut short by a restart."""

    _driver: Driver
    _view: View
    _provider: DataProvider
    _store: Store
    _facts: Facts
    _turns: Turns
    _observations: Observations
    _listening: Listening
    _settling: Settling

    async def run(self) -> None:
        await self._driver.save()
        position = await self._consolidate()
        async with self._driver.change(None) as engine:
            briefing = engine.end_sleep()
        await self._store.drop_events(position)
        async with self._driver.change(None) as engine:
            await self._tidy_memory(engine.clock.now)
            await self._listening.extract_facts()
            await self._settling.run()
            if briefing and self._provider.is_set_up:
                await self._phrase(briefing)
            await self._driver.count_facts()

    async def _consolidate(self) -> int:
        """Return how far the buffer was read."""
        engine, events, position = self._driver.engine, Events(), 0
        while True:
            batch, position = await self._store.events_after(position)
            if not batch:
                break
            engine.sleep.consolidate(batch)
            events.extend(batch)
        if engine.sleep.is_paused:
            return position
        entities = {entity_id: track.entity for entity_id, track in engine.watcher.tracks.items()}
        engine.state.tallies = await self._view.hass.async_add_executor_job(
            tally, engine.state.tallies, events, entities, engine.clock.zone
        )
        return position

    async def _tidy_memory(self, now: float) -> None:
        state = self._driver.engine.state
        await self._observations.keep_only(
            [int(key.removeprefix(OBSERVATION)) for key in state.memories if key.startswith(OBSERVATION)]
        )
        if not self._driver.engine.sleep.is_paused:
            await self._facts.fade(now)
        if await self._facts.count(None):
            await self._view.names()
        state.overall.spoken_of = await self._facts.consolidated_entities()
        await self._turns.prune(now - _THREADS_KEPT, now - _SPEECH_KEPT)

    async def _phrase(self, briefing: Message) -> None:
        """Keep a model's wording of the briefing, to be used if that still reads the same in the morning."""
        clock, view = self._driver.engine.clock, self._view
        morning = next(at for day in (clock.day, clock.day + 1) if (at := clock.at(day, BRIEFING_TIME)) > clock.now)
        heading, *lines = written_lines(view.words, briefing, morning)
        names = await self._open_lines(briefing, lines)
        shown = [lines[at].removeprefix(BULLET) for at in names]
        if phrased := await phrase_briefing(self._provider, shown, [*names.values()], view.hass.config.language):
            first = min(names)
            rest = [line for at, line in enumerate(lines) if at > first and at not in names]
            text = "\n".join([heading, *lines[:first], phrased, *rest])
            self._driver.engine.state.overall.phrased_briefing = text_of(view.words, briefing, morning), text

    async def _open_lines(self, briefing: Message, lines: list[str]) -> dict[int, str]:
        """Return the name in each line that a model may reword, by its position. The others stay as they are."""
        is_all_seen = all(map(self._view.may_show, briefing.findings))
        return {
            at: decision.finding.name
            for at, (decision, more) in enumerate(briefing.lines)
            if (is_all_seen if more else self._view.may_show(decision.finding))  # "and 3 more" speaks of others
            and not decision.finding.own_wording
            and await self._provider.gate.screen(lines[at]) == lines[at]
        }

    def apply_phrasing(self, briefing: Message) -> None:
        """Give the morning's briefing the words that were found for it in the night."""
        overall = self._driver.engine.state.overall
        kept, overall.phrased_briefing = overall.phrased_briefing, None
        if kept and kept[0] == text_of(self._view.words, briefing, briefing.at):
            briefing.phrasing = kept[1]
