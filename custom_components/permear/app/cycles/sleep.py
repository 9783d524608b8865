"""Sleep: the day's events and speech become memories, tiers move, priorities follow, and the briefing is written."""

from collections import defaultdict

from ...core.clock import DAY
from ...core.engine.cycles.schedule import BRIEFING_TIME
from ...core.engine.message import Message
from ...core.entity import Role, is_active
from ...core.finding import key_of
from ...core.judging.tiers import OBSERVATION
from ...core.kinds import Kind
from ...core.sequences.events import Events
from ...core.sequences.habit_pairs import tally
from ...language.writing.wording import text_of
from ...models.observing import EntityDay, observe
from ...models.phrasing import phrase_briefing
from ..operations import keeping
from ..parts import Parts
from .heartbeat import may_be_phrased
from .speech import extract_facts

_MOST_OBSERVED = 25
# A thread older than this is no longer "the last turn". Speech that no model has managed to read waits longer.
_THREADS_KEPT, _SPEECH_KEPT = 3 * DAY, 14 * DAY


async def sleep(parts: Parts) -> None:
    """All that code can do is on disk before a model is asked, which may take minutes and be cut short by a restart."""
    engine, driver = parts.engine, parts.driver
    async with parts.cycling:
        driver.catch_up()
        await driver.commit()
        events, position = await _consolidate(parts)
        if parts.provider.is_set_up:
            _set_aside(parts, await parts.hass.async_add_executor_job(_starts, events))
        driver.catch_up()
        briefing = engine.end_sleep()
        await driver.commit()
        await parts.store.drop_events(position)
        await _tidy_memory(parts, engine.clock.now)
        if parts.provider.is_set_up:
            await extract_facts(parts)
            await _observe(parts)
        if briefing and may_be_phrased(parts, briefing):
            await _phrase(parts, briefing)
        await keeping.count(parts)
        await driver.commit()


async def _consolidate(parts: Parts) -> tuple[Events, int]:
    engine, events, position = parts.engine, Events(), 0
    while True:
        batch, position = await parts.store.events_after(position)
        if not batch:
            break
        engine.sleep.consolidate(batch)
        events.extend(batch)
    if engine.sleep.is_paused:
        return Events(), position
    entities = {entity_id: track.entity for entity_id, track in engine.watcher.tracks.items()}
    engine.state.tallies = await parts.hass.async_add_executor_job(
        tally, engine.state.tallies, events, entities, engine.clock.zone
    )
    return events, position


def _set_aside(parts: Parts, starts: dict[str, list[float]]) -> None:
    """Keep the day's counts until a model has read them."""
    waiting = parts.engine.state.overall.unobserved
    for entity_id, summary in _summaries(parts, starts).items():
        waiting.pop(entity_id, None)
        waiting[entity_id] = summary
    for entity_id in [*list(waiting)[:-_MOST_OBSERVED], *(e for e in waiting if not parts.gate.sees(e))]:
        waiting.pop(entity_id, None)


async def _observe(parts: Parts) -> None:
    """Have a model note what stood out. The counts that it was given wait for the next night if it fails."""
    engine, waiting = parts.engine, parts.engine.state.overall.unobserved
    day = [EntityDay(entity_id, parts.entity(entity_id).name, summary) for entity_id, summary in waiting.items()]
    if day and (noted := await observe(parts.provider, day, parts.hass.config.language)) is not None:
        waiting.clear()
        for observation_id in await parts.observations.merge(noted, engine.clock.now):
            engine.state.mention(f"{OBSERVATION}{observation_id}", engine.clock.now)


def _starts(events: Events) -> dict[str, list[float]]:
    starts = defaultdict(list)
    for event in events:
        if is_active(event.entity_id.partition(".")[0], event.state):
            starts[event.entity_id].append(event.at)
    return starts


def _summaries(parts: Parts, starts: dict[str, list[float]]) -> dict[str, str]:
    """Count the days of the least familiar entities that the model may see."""
    engine, tracks = parts.engine, parts.engine.watcher.tracks
    seen = [e for e in starts if e in tracks and tracks[e].entity.exposed and tracks[e].role is not Role.MEASUREMENT]
    seen.sort(key=lambda entity_id: -engine.state.novelty(key_of(Kind.CHANGE, entity_id)))
    summaries = {}
    for entity_id in seen[:_MOST_OBSERVED]:
        times = [f"{engine.clock.local(at):%H:%M}" for at in (starts[entity_id][0], starts[entity_id][-1])]
        count = len(starts[entity_id])
        summaries[entity_id] = (
            f"used {count} times, from {times[0]} to {times[1]}" if count > 1 else f"used once, at {times[0]}"
        )
    return summaries


async def _tidy_memory(parts: Parts, now: float) -> None:
    state = parts.engine.state
    await parts.observations.keep_only(
        [int(key.removeprefix(OBSERVATION)) for key in state.memories if key.startswith(OBSERVATION)]
    )
    if not parts.engine.sleep.is_paused:
        await parts.facts.fade(now)
    if await parts.facts.count(None):
        await parts.names.current()
    state.overall.spoken_of = await parts.facts.consolidated_entities()
    await parts.turns.prune(now - _THREADS_KEPT, now - _SPEECH_KEPT)


async def _phrase(parts: Parts, briefing: Message) -> None:
    """Keep a model's wording of the briefing. It is used only if the briefing still reads the same in the morning."""
    clock = parts.engine.clock
    morning = next(at for day in (clock.day, clock.day + 1) if (at := clock.at(day, BRIEFING_TIME)) > clock.now)
    written = text_of(parts.words, briefing, morning)
    heading, *lines = written.split("\n")
    names = [decision.finding.name for decision, _ in briefing.lines]
    if phrased := await phrase_briefing(
        parts.provider, [line.removeprefix("• ") for line in lines], names, parts.hass.config.language
    ):
        parts.engine.state.overall.phrased_briefing = written, f"{heading}\n{phrased}"


def apply_phrasing(parts: Parts, briefing: Message) -> None:
    """Give the morning's briefing the words that were found for it in the night."""
    overall = parts.engine.state.overall
    kept, overall.phrased_briefing = overall.phrased_briefing, None
    if kept and kept[0] == text_of(parts.words, briefing, briefing.at):
        briefing.phrasing = kept[1]
