"""The database's size through a year of 500 entities, with the real engine and store but no Home Assistant.

Only Sleep saves. That leaves the same rows as saving every few minutes, the day's full buffer included.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from custom_components.permear.core.engine.effects import Send, SleepDue, drain
from custom_components.permear.core.engine.engine import Engine
from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.entity import Entity
from custom_components.permear.core.sequences.events import Events
from custom_components.permear.core.sequences.habit_pairs import tally
from custom_components.permear.storage.database import Database
from custom_components.permear.storage.tables.records import Store
from rig.load_home import changes, next_monday, things

_ENTITIES = 500


def sizes(days: int = 365) -> list[float]:
    """Return the megabytes on disk, write-ahead log included, at the end of each day."""
    with TemporaryDirectory() as scratch:
        return asyncio.run(_live(Path(scratch), days))


def report(daily: list[float]) -> dict[str, float]:
    """Print the growth, and return the figures."""
    shown = sorted({1, *range(30, len(daily), 30), len(daily)})
    print("database   " + ", ".join(f"day {day}: {daily[day - 1]:.1f} MB" for day in shown))
    return {"year_db_mb": daily[-1], "last_quarter_growth_mb": daily[-1] - daily[len(daily) * 3 // 4]}


async def _live(folder: Path, days: int) -> list[float]:
    database, origin, daily = await Database.open(folder / "permear.db"), next_monday(), []
    try:
        store = Store(database)
        engine = Engine(Settings(), await store.load(), origin)
        for thing in things(_ENTITIES):
            kind = thing.kind
            entity = Entity(
                thing.entity_id, thing.name, kind.device_class, kind.unit, state_class=kind.state_class, area=thing.room
            )
            engine.watch(entity, thing.initial(), origin, at_start=True)
        engine.adopt(None)
        for hour in range(days * 24):
            for at, entity_id, state in changes(_ENTITIES, origin, hour):
                engine.observe(entity_id, state, at)
                if engine.output.effects:
                    await _act(engine, store)
            if hour % 24 == 23:
                daily.append(sum(file.stat().st_size for file in folder.glob("permear.db*")) / 1e6)  # noqa: ASYNC240
    finally:
        await database.close()
    return daily


async def _act(engine: Engine, store: Store) -> None:
    for effect in drain(engine.output.effects):
        match effect:
            case Send(message):
                engine.dispatch.delivered(message, engine.clock.now)
            case SleepDue():
                await _sleep(engine, store)


async def _sleep(engine: Engine, store: Store) -> None:
    """Do the part of Sleep that needs no model and no Home Assistant."""
    await store.save(engine.state, engine.output)
    events, (batch, position) = Events(), await store.events_after(0)
    while batch:
        events.extend(batch)
        batch, position = await store.events_after(position)
    entities = {entity_id: track.entity for entity_id, track in engine.watcher.tracks.items()}
    engine.sleep.consolidate(events)
    engine.state.tallies = tally(engine.state.tallies, events, entities, engine.clock.zone)
    engine.end_sleep()
    await store.save(engine.state, engine.output)
    await store.drop_events(position)


if __name__ == "__main__":
    print(json.dumps(report(sizes())))
