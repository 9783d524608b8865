"""Sleep: drain the event buffer into memory, move the tiers and write the briefing."""

from ..engine.engine import Engine
from ..memory.store import Store


async def sleep(engine: Engine, store: Store) -> None:
    """Events leave the buffer only once what they taught is on disk."""
    await store.save(engine.state, engine.output)
    events, position = await store.events_after(0)
    while events:
        engine.sleep.consolidate(events)
        events, position = await store.events_after(position)
    engine.end_sleep()
    await store.save(engine.state, engine.output)
    await store.drop_events(position)
