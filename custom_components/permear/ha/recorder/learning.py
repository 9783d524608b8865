"""Learning from the recorder at set-up and after an upgrade, so that the first day is not a flood."""

import asyncio
import logging
import time
from collections.abc import Collection
from itertools import batched

from homeassistant.core import HomeAssistant

from ...core.clock import DAY, MINUTE
from ...core.engine.carrying import seasons, upgrade
from ...core.engine.carrying.adoption import adopt_newcomer, dismantle, pass_on
from ...core.engine.engine import Engine
from ...core.entity import Entity
from ...core.watching.habits import DAYS_KEPT
from ...replay.player import Home, Player
from ..watching.presence import zones_at_home
from . import history
from .statistics import read_long_term

_LOGGER = logging.getLogger(__name__)

_ENTITIES_A_TURN = 200
# Each has about 4,000 hours to read, and others wait for the recorder's threads.
_STATISTICS_A_QUERY = 5
# Reading a large home's history takes long enough for a fridge to run and rest again, which the learner must see.
_MOST_BEHIND = MINUTE


async def learn(hass: HomeAssistant, engine: Engine, only: Collection[str] | None = None) -> Engine | None:
    """Return an engine that has lived through the recorded history of what `engine` watches, or of some of it."""
    if not await history.has_recorder(hass):
        return None
    end = engine.clock.now
    start = end - DAYS_KEPT * DAY
    # The last row of one that is no longer recorded would pass for a fridge that has stopped.
    entities = {
        name: track.entity
        for name, track in engine.watcher.tracks.items()
        if (only is None or name in only) and history.is_recorded(hass, name)
    }
    rules = tuple(rule for rule in engine.state.rules.values() if rule.subject in entities)
    try:
        home = Home(entities, await history.downtime(hass, start), zones_at_home(hass), rules)
        player = Player(home, engine.settings, start)
        player.engine.state.overall.paused_days += engine.state.overall.paused_days
        await history.play(hass, player, start, end)
        if (now := time.time()) - end > _MOST_BEHIND and await history.has_recorder(hass):
            await history.play(hass, player, end, now)
    except Exception:  # whatever is wrong with the recorder, the home must still be watched
        _LOGGER.exception("Could not read the recorder's history; learning starts from today")
        return None
    return player.engine


async def pass_habits_on(engine: Engine, learner: Engine) -> None:
    """Do the bulk of an adoption over several turns of the event loop, which a large home would stall in one."""
    while learner.watcher.tracks:
        pass_on(engine.watcher, learner.watcher, _ENTITIES_A_TURN)
        await asyncio.sleep(0)


async def graft_habits(engine: Engine, learner: Engine, began: float) -> None:
    """Give an upgraded install's entities the habits that they lack, likewise over several turns."""
    while learner.watcher.tracks:
        upgrade.graft(engine, learner, _ENTITIES_A_TURN, began)
        await asyncio.sleep(0)


async def learn_newcomers(hass: HomeAssistant, engine: Engine, entity_ids: set[str]) -> None:
    """Give entities that were included after set-up their past. What they did depends on who was home."""
    if (learner := await learn(hass, engine, entity_ids | engine.house.residents.keys())) is None:
        return
    watcher, taught = engine.watcher, learner.watcher.tracks
    for batch in batched(sorted(entity_ids & taught.keys()), _ENTITIES_A_TURN):
        engine.advance(time.time())
        for entity_id in batch:
            adopt_newcomer(engine.state, watcher, engine.rulebook, learner.state, taught[entity_id])
        await asyncio.sleep(0)
    watcher.recount()
    watcher.reconsider([watcher.tracks[entity_id] for entity_id in sorted(entity_ids & watcher.tracks.keys())])
    dismantle(learner.state, learner.watcher)
    await learn_seasons(hass, engine, entity_ids, is_first=True)


async def learn_seasons(hass: HomeAssistant, engine: Engine, entity_ids: Collection[str], *, is_first: bool) -> None:
    """Give measurements what long-term statistics say of them. The recorder must be known to be readable."""
    try:
        for names in batched(entity_ids, _ENTITIES_A_TURN):
            tracks = filter(None, map(engine.watcher.tracks.get, names))
            wanted = [track.entity for track in tracks if seasons.has_use_for_statistics(track)]
            for batch in batched(wanted, _STATISTICS_A_QUERY):
                _give_long_term(engine, await read_long_term(hass, batch, engine.clock), is_first=is_first)
            await asyncio.sleep(0)
    except Exception:  # the habits do without them
        _LOGGER.exception("Could not read the recorder's long-term statistics")


def _give_long_term(engine: Engine, found: dict[Entity, seasons.LongTerm], *, is_first: bool) -> None:
    watcher = engine.watcher
    engine.advance(time.time())
    for entity, past in found.items():
        if (track := watcher.tracks.get(entity.entity_id)) and track.entity.unit == entity.unit:
            watcher.check(track)  # its role must follow from the habits that it has just been given
            seasons.take_long_term(track, past, engine.clock, is_first=is_first)
            engine.state.habits.dirty.add(entity.entity_id)
            watcher.reconsider([track])
