"""Learning from the recorder at set-up, so that the first day is not a flood."""

import asyncio
import logging
import time
from collections.abc import Collection

from homeassistant.core import HomeAssistant

from ...core.clock import DAY
from ...core.engine.carrying.adoption import adopt_newcomers, pass_on
from ...core.engine.engine import Engine
from ...core.watching.habits import DAYS_KEPT
from ...replay.player import Home, Player
from ..watching.presence import zones_at_home
from . import history

_LOGGER = logging.getLogger(__name__)

_ENTITIES_A_TURN = 200


async def learn(hass: HomeAssistant, engine: Engine, only: Collection[str] | None = None) -> Engine | None:
    """Return an engine that has lived through the recorded history of what `engine` watches, or of some of it."""
    if not await history.has_recorder(hass):
        return None
    end = engine.clock.now
    start = end - DAYS_KEPT * DAY
    entities = {name: track.entity for name, track in engine.watcher.tracks.items() if only is None or name in only}
    rules = tuple(rule for rule in engine.state.rules.values() if rule.subject in entities)
    try:
        home = Home(entities, await history.downtime(hass, start), zones_at_home(hass), rules)
        player = Player(home, engine.settings, start)
        await history.play(hass, player, start, end)
    except Exception:  # whatever is wrong with the recorder, the home must still be watched
        _LOGGER.exception("Could not read the recorder's history; learning starts from today")
        return None
    return player.engine


async def pass_habits_on(engine: Engine, learner: Engine) -> None:
    """Do the bulk of an adoption over several turns of the event loop, which a large home would stall in one."""
    while learner.watcher.tracks:
        pass_on(engine.watcher, learner.watcher, _ENTITIES_A_TURN)
        await asyncio.sleep(0)


async def learn_newcomers(hass: HomeAssistant, engine: Engine, entity_ids: set[str]) -> None:
    """Give entities that were included after set-up their past. What they did depends on who was home."""
    if learner := await learn(hass, engine, entity_ids | engine.house.residents.keys()):
        engine.advance(time.time())
        adopt_newcomers(engine.state, engine.watcher, learner.state, learner.watcher, entity_ids)
