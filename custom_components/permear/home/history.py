"""The recorder's history, played through an engine of its own."""

from collections.abc import Callable
from itertools import pairwise
from operator import itemgetter
from typing import Any, cast

from homeassistant.components.recorder import history
from homeassistant.components.recorder.db_schema import RecorderRuns, States
from homeassistant.components.recorder.models import process_timestamp
from homeassistant.const import COMPRESSED_STATE_LAST_UPDATED, COMPRESSED_STATE_STATE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.util.dt import utc_from_timestamp
from sqlalchemy import func

from ..attention.clock import DAY, HOUR, MINUTE
from ..replay.player import Player, Row

# The span of each query adapts to stay near this, so that a large home's history is never in memory at once.
_ROWS_A_QUERY = 5_000


async def has_recorder(hass: HomeAssistant) -> bool:
    """Wait until the recorder, if there is one, can be read."""
    return "recorder" in hass.config.components and await get_instance(hass).async_db_ready


async def downtime(hass: HomeAssistant, start: float) -> tuple[tuple[float, float], ...]:
    """Return the spans between the recorder's runs."""

    def query() -> tuple[tuple[float, float], ...]:
        spans = []
        with session_scope(hass=hass, read_only=True) as session:
            for run, following in pairwise(session.query(RecorderRuns).order_by(RecorderRuns.start)):
                if (up := process_timestamp(following.start).timestamp()) <= start:
                    continue
                if run.end and not run.closed_incorrect:
                    spans.append((process_timestamp(run.end).timestamp(), up))
                # After a power cut, a run is closed with the next one's start. Its last row tells more.
                elif (
                    down := session.query(func.max(States.last_updated_ts)).filter(States.last_updated_ts < up).scalar()
                ):
                    spans.append((down, up))
        return tuple(spans)

    return await get_instance(hass).async_add_executor_job(query)


async def play(
    hass: HomeAssistant,
    player: Player,
    entity_ids: list[str],
    start: float,
    end: float,
    progress: Callable[[float], None] = lambda _: None,
) -> None:
    """Feed a player what was recorded between two moments. All the work is done off the event loop."""
    since, span = start, HOUR
    while since < end and entity_ids:
        until = min(since + span, end)
        rows = await get_instance(hass).async_add_executor_job(_rows, hass, entity_ids, since, until, since == start)
        await hass.async_add_executor_job(player.feed, rows)
        progress((until - start) / (end - start))
        since, span = until, min(max(span * min(_ROWS_A_QUERY / (len(rows) + 1), 2), MINUTE), DAY / 2)
    await hass.async_add_executor_job(player.run_to, end)


def _rows(hass: HomeAssistant, entity_ids: list[str], start: float, end: float, is_first: bool) -> list[Row]:
    found = history.get_significant_states(
        hass,
        utc_from_timestamp(start - 0.001),  # both ends are left out, and a repeated row does no harm
        utc_from_timestamp(end),
        entity_ids,
        include_start_time_state=is_first,
        minimal_response=True,
        no_attributes=True,
        compressed_state_format=True,
    )
    rows = [
        (row[COMPRESSED_STATE_LAST_UPDATED], entity_id, row[COMPRESSED_STATE_STATE] or "")
        for entity_id, series in cast("dict[str, list[dict[str, Any]]]", found).items()
        for row in series
    ]
    return sorted(rows, key=itemgetter(0))
