"""Carrying what is remembered over a change of the clock or of the time zone."""

from collections.abc import Callable
from dataclasses import replace
from datetime import time

from ...clock import HOUR, SLOT, SLOTS_A_DAY, Clock
from ...rules.rule import RuleKind
from ...watching.habits import Levels, Rhythm, window
from ..state import State

_KEEP_THEIR_END = (RuleKind.WATCH, RuleKind.AWAY, RuleKind.UP_BY, RuleKind.NOTICE)


def retime(state: State, clock: Clock, move: Callable[[float], float]) -> None:
    """Move every stored moment. One left in the future would stall its timer until the clock got there."""
    overall = state.overall
    for entity_id, status in state.statuses.items():
        status.since = move(status.since)
        status.missing_since = status.missing_since and move(status.missing_since)
        status.moments = {name: move(at) for name, at in status.moments.items()}
        if status.activity:
            status.activity.move(move)
        if entity_id.startswith("event.") and status.value:  # the time of its last press
            status.value = min(status.value, clock.now)
    for habits in state.habits.values():
        habits.first_seen, habits.day = move(habits.first_seen), min(habits.day, clock.day)
    for memory in state.memories.values():
        memory.last_at = move(memory.last_at)
    for condition in state.conditions.values():
        condition.seen = move(condition.seen)
        condition.finding = condition.finding.moved(move)
        if condition.handling:
            condition.handling.move(move)
    for message in state.messages.values():
        message.at, message.delivered = move(message.at), message.delivered and move(message.delivered)
        message.ended = {key: move(at) for key, at in message.ended.items()}
        message.decisions = [replace(d, at=move(d.at), finding=d.finding.moved(move)) for d in message.decisions]
        message.calls = {recipient: replace(call, at=move(call.at)) for recipient, call in message.calls.items()}
        message.receipts = {to: replace(each, at=each.at and move(each.at)) for to, each in message.receipts.items()}
        if message.handling:
            message.handling.move(move)
    for key, rule in state.rules.items():
        # Just after the rest, or a change from before the rule could pass for one since.
        created, until = move(rule.created) + 0.001, rule.until
        # A silence that was asked for under a clock set too far forward keeps its length, not its distant end.
        if until and rule.created > clock.now and rule.kind not in _KEEP_THEIR_END:
            state.expired.setdefault(key, rule)  # to come back as it was, should the new clock be the wrong one
            until += created - rule.created
        state.rules[key] = replace(rule, created=created, until=until)
    for key, suggestion in state.suggestions.items():
        state.suggestions[key] = replace(suggestion, made=move(suggestion.made))
    overall.lowered = {entity_id: move(at) for entity_id, at in overall.lowered.items()}
    for progress in overall.progress.values():
        progress.move(move)
    overall.life.move(move)
    overall.warmth.since = move(overall.warmth.since)
    overall.days_asked = [min(day, clock.day) for day in overall.days_asked]
    state.touch_all()


def lose_today(state: State, clock: Clock) -> None:
    """Count the day so far as unwatched: its hours are not the ones in which things were seen, or missed."""
    downtime, dawn = state.overall.downtime, clock.at(clock.day, time.min)
    downtime[:] = [(start, min(end, dawn)) for start, end in downtime if start < dawn]
    clock.note_downtime(dawn, clock.now)


def follow_zone(state: State, clock: Clock) -> None:
    """Carry the habits into a new time zone. Summer time is none: people move with the clock."""
    overall, local = state.overall, clock.local(clock.now)
    zone, offset = str(clock.zone), (local.utcoffset() or local - local).total_seconds()
    if overall.zone not in (None, zone) and (shift := offset - overall.utc_offset):
        for habits in state.habits.values():
            habits.day = min(habits.day, clock.day)
            if habits.runs:
                habits.runs.rhythm = _in_both_zones(habits.runs.rhythm, round(shift / SLOT) % SLOTS_A_DAY)
            if habits.levels:
                _turn_hours(habits.levels, round(shift / HOUR) % 24)
        lose_today(state, clock)
        state.touch_all()
    overall.zone, overall.utc_offset = zone, offset


def _in_both_zones(old: Rhythm, slots: int) -> Rhythm:
    """Take both hours as usual, and neither as a routine: the setting may have been wrong, or the home has moved."""
    rhythm, all_day = Rhythm(), window(0, SLOTS_A_DAY - 1)

    def widened(day: int) -> int:
        moved = (day & all_day) << slots
        return day | (moved | moved >> SLOTS_A_DAY) & all_day

    for day, weekday in zip(old.days, old.weekdays, strict=True):
        rhythm.today = widened(day)
        rhythm.close_day(weekday, keep=True, whole=False)
    rhythm.today = widened(old.today)
    return rhythm


def _turn_hours(levels: Levels, hours: int) -> None:
    for by_hour in (levels.today, levels.hourly_lows, levels.hourly_highs):
        by_hour[:] = by_hour[-hours:] + by_hour[:-hours]
