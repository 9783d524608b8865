"""Learning from the recorder at set-up, so that the first day is not a flood."""

import logging

from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import get_instance

from ..attention.clock import DAY
from ..attention.habits import DAYS_KEPT
from ..engine.engine import Engine
from ..replay.player import Home, Player
from . import history

_LOGGER = logging.getLogger(__name__)


async def learn(hass: HomeAssistant, engine: Engine) -> Engine | None:
    """Return an engine that has lived through the recorded history of what `engine` watches."""
    if not await history.has_recorder(hass):
        return None
    end = engine.clock.now
    start = end - DAYS_KEPT * DAY
    entities = {entity_id: track.entity for entity_id, track in engine.watcher.tracks.items()}
    try:
        await get_instance(hass).async_block_till_done()
        player = Player(Home(entities, await history.downtime(hass, start)), engine.settings, start)
        await history.play(hass, player, list(entities), start, end)
    except Exception:  # whatever is wrong with the recorder, the home must still be watched
        _LOGGER.exception("Could not read the recorder's history; learning starts from today")
        return None
    return player.engine
