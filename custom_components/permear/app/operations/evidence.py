"""What PERMEAR has seen of an entity, for a resident or a model that asks."""

from ...core.judging.tiers import OBSERVATION
from ...core.rules.rule import RuleKind
from ...core.watching.baseline import is_about
from ...ha.recorder import past_states
from ...language.writing.explanation import Explanation, explain, what_is_usual
from ...language.writing.words import Words
from ..parts import Parts

_DECISIONS_EXPLAINED = 20
# So many stretches, with the latest changes, fit the room that a prompt has for history.
_STRETCHES = 8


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
    """Return a few lines for a prompt. Read from the last, they say what is not covered and then go back in time."""
    past = await past_states.read(parts.hass, entity_id, hours, _STRETCHES)
    return [*past.stretches, *past.changes, *([] if past.is_whole else [past.covers])]
