"""Sleep: the day's events and speech become memories, tiers move, priorities follow, and the briefing is written."""

from collections import defaultdict
from dataclasses import dataclass

from ...core.clock import DAY
from ...core.engine.cycles.schedule import BRIEFING_TIME
from ...core.engine.message import Message
from ...core.entity import Signal, is_active
from ...core.finding import key_of
from ...core.judging.tiers import OBSERVATION
from ...core.kinds import Kind
from ...core.sequences.events import Events
from ...core.sequences.habit_pairs import tally
from ...facts.store import Facts
from ...language.writing.wording import text_of
from ...models.data import DataProvider
from ...models.observing import EntityDay, observe
from ...models.phrasing import phrase_briefing
from ...storage.tables.observations import Observations
from ...storage.tables.records import Store
from ...storage.tables.turns import Turns
from ..driver import Driver
from ..operations.listening import Listening
from ..view import View
from .heartbeat import Heartbeat

_MOST_OBSERVED = 25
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
    _heartbeat: Heartbeat

    async def run(self) -> None:
        await self._driver.save()
        events, position = await self._consolidate()
        if self._provider.is_set_up:
            self._set_aside(await self._view.hass.async_add_executor_job(_starts, events))
        async with self._driver.change(None) as engine:
            briefing = engine.end_sleep()
        await self._store.drop_events(position)
        async with self._driver.change(None) as engine:
            await self._tidy_memory(engine.clock.now)
            await self._listening.extract_facts()
            await self._listening.settle()
            if self._provider.is_set_up:
                await self._observe()
            if briefing and self._heartbeat.may_be_phrased(briefing):
                await self._phrase(briefing)
            await self._driver.count_facts()

    async def _consolidate(self) -> tuple[Events, int]:
        engine, events, position = self._driver.engine, Events(), 0
        while True:
            batch, position = await self._store.events_after(position)
            if not batch:
                break
            engine.sleep.consolidate(batch)
            events.extend(batch)
        if engine.sleep.is_paused:
            return Events(), position
        entities = {entity_id: track.entity for entity_id, track in engine.watcher.tracks.items()}
        engine.state.tallies = await self._view.hass.async_add_executor_job(
            tally, engine.state.tallies, events, entities, engine.clock.zone
        )
        return events, position

    def _set_aside(self, starts: dict[str, list[float]]) -> None:
        """Keep the day's counts until a model has read them."""
        waiting = self._driver.engine.state.overall.unobserved
        for entity_id, summary in self._summaries(starts).items():
            waiting.pop(entity_id, None)
            waiting[entity_id] = summary
        for entity_id in [*list(waiting)[:-_MOST_OBSERVED], *(e for e in waiting if not self._view.is_exposed(e))]:
            waiting.pop(entity_id, None)

    async def _observe(self) -> None:
        """Have a model note what stood out. The counts that it was given wait for the next night if it fails."""
        engine, waiting = self._driver.engine, self._driver.engine.state.overall.unobserved
        day = [
            EntityDay(entity_id, self._view.entity(entity_id).name, summary) for entity_id, summary in waiting.items()
        ]
        if day and (noted := await observe(self._provider, day, self._view.hass.config.language)) is not None:
            waiting.clear()
            for observation_id in await self._observations.merge(noted, engine.clock.now):
                engine.state.mention(f"{OBSERVATION}{observation_id}", engine.clock.now)

    def _summaries(self, starts: dict[str, list[float]]) -> dict[str, str]:
        """Count the days of the least familiar entities that the model may see."""
        engine, tracks = self._driver.engine, self._driver.engine.watcher.tracks
        seen = [
            e for e in starts if e in tracks and tracks[e].entity.exposed and tracks[e].signal is not Signal.MEASUREMENT
        ]
        seen.sort(key=lambda entity_id: -engine.state.novelty(key_of(Kind.CHANGE, entity_id)))
        summaries = {}
        for entity_id in seen[:_MOST_OBSERVED]:
            times = [f"{engine.clock.local(at):%H:%M}" for at in (starts[entity_id][0], starts[entity_id][-1])]
            count = len(starts[entity_id])
            summaries[entity_id] = (
                f"used {count} times, from {times[0]} to {times[1]}" if count > 1 else f"used once, at {times[0]}"
            )
        return summaries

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
        if any(finding.own_wording for finding in briefing.findings):  # that is sent as the resident wrote it
            return
        clock = self._driver.engine.clock
        morning = next(at for day in (clock.day, clock.day + 1) if (at := clock.at(day, BRIEFING_TIME)) > clock.now)
        written = text_of(self._view.words, briefing, morning)
        heading, *lines = written.split("\n")
        names = [decision.finding.name for decision, _ in briefing.lines]
        if phrased := await phrase_briefing(
            self._provider, [line.removeprefix("• ") for line in lines], names, self._view.hass.config.language
        ):
            self._driver.engine.state.overall.phrased_briefing = written, f"{heading}\n{phrased}"

    def apply_phrasing(self, briefing: Message) -> None:
        """Give the morning's briefing the words that were found for it in the night."""
        overall = self._driver.engine.state.overall
        kept, overall.phrased_briefing = overall.phrased_briefing, None
        if kept and kept[0] == text_of(self._view.words, briefing, briefing.at):
            briefing.phrasing = kept[1]


def _starts(events: Events) -> dict[str, list[float]]:
    starts = defaultdict(list)
    for event in events:
        if is_active(event.entity_id.partition(".")[0], event.state):
            starts[event.entity_id].append(event.at)
    return starts
