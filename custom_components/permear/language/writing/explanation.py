"""What PERMEAR knows of an entity, and why it did or did not speak of it."""

from dataclasses import dataclass

from ...core.clock import DAY, SLOT
from ...core.engine.engine import Engine
from ...core.engine.state import Phase
from ...core.entity import Signal, Verb
from ...core.judging.aras import Decision
from ...core.rules.rule import RuleKind
from ...core.watching.gauge import is_about
from ...core.watching.track import Track
from ...core.watching.usual import FEWEST_DAYS
from .findings import sentence
from .rule_wording import describe_normal
from .things import being_timed
from .wording import reason_of
from .words import Words

_DECISIONS_TOLD = 3
# How much wider than the levels that last its readings may lie, for it still to count as calm.
_SWINGS = 1.4


@dataclass(frozen=True, slots=True)
class Explanation:
    """`decisions` are the latest, newest first."""

    watched: bool
    summary: str
    decisions: list[Decision]


def explain(words: Words, engine: Engine, entity_id: str, name: str, decisions: list[Decision]) -> Explanation:
    """Put it in words."""
    track = engine.watcher.tracks.get(entity_id)
    if track is None:
        return Explanation(False, words.say("explain.not_watched", name=name), decisions)
    lines = [what_is_usual(words, engine, track), *being_timed(words, track, engine.house)]
    if len(lines) > 1 and not being_timed(words, track, engine.house, only_notable=True) and not decisions:
        lines.append(words.say("explain.nothing"))
    for condition in engine.conditions.in_phase(Phase.WAITING):
        if condition.finding.subject == entity_id:
            lines.append(words.say("explain.waiting", finding=sentence(words, condition.finding, engine.clock.now)))
    for message in engine.state.messages.values():
        if message.delivered is None and not message.is_delayed:  # it is on its way
            found = (sentence(words, f, engine.clock.now) for f in message.findings if f.subject == entity_id)
            lines += [f"{text} {words.say('reason.delayed')}" for text in found]
    lines += [account_of(words, decision, engine.clock.now) for decision in decisions[:_DECISIONS_TOLD]]
    if len(lines) == 1 and track.signal is not Signal.BACKGROUND:
        lines.append(words.say("explain.nothing"))
    return Explanation(True, "\n".join(lines), decisions)


def account_of(words: Words, decision: Decision, now: float) -> str:
    """Tell what was found, as it stood then, and what came of it."""
    when, finding = words.moment(decision.at, now), sentence(words, decision.finding, decision.at)
    return words.say("explain.decision", when=when, finding=finding, reason=reason_of(words, decision))


def what_is_usual(words: Words, engine: Engine, track: Track) -> str:
    """Sum an entity's habits up."""
    name, unit, habits, usual = track.entity.name, track.entity.unit, track.habits, track.usual
    if track.signal is Signal.BACKGROUND:
        return words.say("explain.background", name=name)
    parts = [
        words.say("explain.learning" if habits.days < FEWEST_DAYS else "explain.watched", name=name, days=habits.days)
    ]
    if track.signal is Signal.HAZARD:
        dismissed = engine.house.rules.find(RuleKind.NOT_A_HAZARD, track.entity.entity_id)
        is_doubted = track.entity.entity_id in engine.state.overall.doubted
        parts.append(
            words.say("reason.not_a_hazard" if dismissed else "reason.doubted" if is_doubted else "explain.hazard")
        )
    elif habits.levels:
        overall, hourly = habits.levels.usual(), habits.levels.at_hour(engine.clock.slot // 2)
        # The hour's range counts passing peaks too. Wider than the day's, it would read as a contradiction.
        if overall and hourly and not overall[0] <= hourly[0] <= hourly[1] <= overall[1]:
            hourly = None
        # It has one reading of each hour, which says nothing of what swings within the hour.
        held = habits.levels.brief.usual()
        if track.load or (held and overall and overall[1] - overall[0] > _SWINGS * (held[1] - held[0])):
            hourly = None
        for key, band in (("range", overall), ("hour", hourly)):
            if band and (key == "range" or band != overall):
                parts.append(_band(words, key, band, unit))
        if (baseline := engine.house.rules.find(RuleKind.BASELINE, track.entity.entity_id)) and baseline.normal:
            parts.append(words.say("chat.told_normal", normal=describe_normal(words, *baseline.normal, unit)))
    elif habits.runs and track.signal is not Signal.TOTAL and habits.days >= FEWEST_DAYS:
        parts.append(words.say("explain.used", days=habits.runs.rhythm.days_used))
        if 0 < track.typical_run <= DAY and track.verb in (Verb.OPEN, Verb.LOCK, Verb.FLOW, Verb.ON):
            parts.append(words.say(f"usually.{track.verb}", usual=words.rough_span(track.typical_run)))
    if usual.routine:
        first, last = (words.time_of_day(slot * SLOT) for slot in (usual.routine[0], usual.routine[1] + 1))
        parts.append(words.say("explain.routine", first=first, last=last, days=words.say(f"days.{usual.routine_days}")))
    if usual.guarded and track.signal in (Signal.OPENING, Signal.LOCK):
        parts.append(words.say("explain.guarded"))
    if usual.entry:
        parts.append(words.say("explain.entry"))
    return " ".join(parts)


def is_it_usual(words: Words, engine: Engine, track: Track, value: float | None) -> str:
    """Say what is usual and, given a value, whether that is."""
    habits = what_is_usual(words, engine, track)
    if value is None or track.gauge is None or (limits := track.gauge.brief) is None:
        return habits
    low, high = track.gauge.levels.at_hour(engine.clock.slot // 2) or (limits.low, limits.high)
    baseline = engine.house.rules.find(RuleKind.BASELINE, track.entity.entity_id)
    if limits.side(value):
        verdict = "unusual"
    elif baseline and baseline.normal and is_about(value, baseline.normal, track.entity):
        verdict = "usual"
    elif limits.low <= value <= limits.high:
        verdict = "usual" if low - (high - low) / 2 <= value <= high + (high - low) / 2 else "not_at_this_hour"
    else:
        verdict = "a_little_outside"
    return f"{words.say(f'chat.{verdict}', value=words.amount(value, track.entity.unit))} {habits}"


def _band(words: Words, key: str, band: tuple[float, float], unit: str | None) -> str:
    low, high = words.number(band[0]), words.amount(band[1], unit)
    if low == words.number(band[1]):
        return words.say(f"chat.steady_{key}", value=high)
    return words.say(f"explain.{key}", low=low, high=high)
