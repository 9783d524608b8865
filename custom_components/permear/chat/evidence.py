"""What PERMEAR has seen of an entity, for a resident or a model that asks."""

from datetime import timedelta
from functools import partial
from statistics import fmean

from homeassistant.components.recorder import history
from homeassistant.core import State
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..attention.baseline import is_about
from ..attention.entity import MISSING
from ..attention.rules import RuleKind
from ..attention.tiers import OBSERVATION
from ..delivery.explanation import Explanation, explain, what_is_usual
from ..delivery.words import Words
from ..home.history import has_recorder
from ..runtime.parts import Parts

_DECISIONS_EXPLAINED = 20
_MOST_POINTS = 24
LONGEST_HISTORY_HOURS = 24 * 10


async def explanation(parts: Parts, words: Words, entity_id: str) -> Explanation:
    """Answer from the habits and the decision log."""
    parts.driver.catch_up()
    decisions = await parts.store.decisions_about(entity_id, parts.engine.output, _DECISIONS_EXPLAINED)
    return explain(words, parts.engine, entity_id, parts.entity(entity_id).name, decisions)


def usual(parts: Parts, words: Words, entity_id: str, value: float | None = None) -> str:
    """Say what is usual and, given a value, whether that is."""
    parts.driver.catch_up()
    track = parts.engine.watcher.tracks.get(entity_id)
    if track is None:
        return words.say("explain.not_watched", name=parts.entity(entity_id).name)
    habits = what_is_usual(words, parts.engine, track)
    if value is None or track.gauge is None or (limits := track.gauge.brief) is None:
        return habits
    low, high = track.gauge.levels.at_hour(parts.engine.clock.slot // 2) or (limits.low, limits.high)
    baseline = parts.engine.house.rules.find(RuleKind.BASELINE, entity_id)
    if limits.side(value):
        verdict = "unusual"
    elif baseline and baseline.normal and is_about(value, baseline.normal, track.entity):
        verdict = "usual"
    elif limits.low <= value <= limits.high:
        verdict = "usual" if low - (high - low) / 2 <= value <= high + (high - low) / 2 else "not_at_this_hour"
    else:
        verdict = "a_little_outside"
    return f"{words.say(f'chat.{verdict}', value=words.amount(value, track.entity.unit))} {habits}"


async def observed(parts: Parts, entity_id: str) -> list[str]:
    """Return what Sleep has noted of an entity often enough to be consolidated."""
    memories = parts.engine.state.memories
    noted = await parts.observations.about(entity_id)
    return [note.text for note in noted if (m := memories.get(f"{OBSERVATION}{note.id}")) and m.is_consolidated]


async def recent_history(parts: Parts, entity_id: str, hours: float) -> list[str]:
    """Return a few lines in local time: a measurement's range in each stretch, or anything else's last changes."""
    hass = parts.hass
    if not await has_recorder(hass):
        return []
    span = timedelta(hours=min(hours, LONGEST_HISTORY_HOURS))
    query = partial(
        history.state_changes_during_period, hass, dt_util.utcnow() - span, None, entity_id, no_attributes=True
    )
    return await get_instance(hass).async_add_executor_job(lambda: _downsample(query().get(entity_id, []), span))


def _downsample(states: list[State], span: timedelta) -> list[str]:
    def stamp(state: State) -> str:
        return f"{dt_util.as_local(state.last_updated):%a %Y-%m-%d %H:%M}"

    known = [state for state in states if state.state not in MISSING]
    try:
        values = [float(state.state) for state in known]
    except ValueError:
        values = []
    if len(values) <= _MOST_POINTS:
        return [f"{stamp(state)}: {state.state}" for state in known[-_MOST_POINTS:]]
    stretches: dict[int, tuple[State, list[float]]] = {}
    for state, value in zip(known, values, strict=True):
        index = min(int((state.last_updated - known[0].last_updated) / span * _MOST_POINTS), _MOST_POINTS - 1)
        stretches.setdefault(index, (state, []))[1].append(value)
    return [
        f"{stamp(first)}: {min(held):g} to {max(held):g}, mean {fmean(held):.4g}" for first, held in stretches.values()
    ]
