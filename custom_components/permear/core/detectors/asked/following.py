"""Keeping each watch's progress, where an entity's own status does not show when its trigger became so."""

from math import inf

from ...clock import MINUTE
from ...entity import MISSING, Signal
from ...rules.rule import Check, Rule, When
from ...watching.circumstances import meets
from ...watching.house import House
from ...watching.progress import Progress
from ...watching.track import Track

# An integration that reloads is back within the first, and one that starts with Home Assistant within the second.
_RELOADING, _STARTING = MINUTE, 5 * MINUTE


def follow(track: Track, house: House, rule: Rule, trigger: Check) -> bool:
    """Bring a watch's progress up to date, and tell whether its trigger has just come to be met."""
    progress, now, when = house.progress_of(rule.id), house.clock.now, rule.when or When()
    if (is_met := _answer(track, house, trigger)) is None:
        return False
    was_met, status = progress.is_met, track.status
    since = now if trigger.is_literal else status.since
    if was_met is None:
        progress.since = since
        # What came before is unknown. But whoever is out now has not come home, whenever they left.
        progress.last_met = 0.0 if track.signal is Signal.PERSON else progress.since
    elif is_met != was_met:
        if was_met and _counts(progress, house, when):
            progress.last_met = now if when.is_standing else progress.since
        progress.since = since
    progress.is_met = is_met
    return is_met and was_met is False


def can_be_judged(track: Track | None, trigger: Check) -> bool:
    """Tell whether a trigger has an answer now. A button is `unknown` until it is first pressed."""
    return meets(track, trigger) is not None or (track is not None and _is_unpressed(track, trigger))


def is_missed(track: Track, house: House, rule: Rule, start: float) -> bool:
    """Tell whether a watch's trigger is known not to hold now, and not to have come to since then."""
    progress, trigger, status = house.progress_of(rule.id), rule.trigger or Check(), track.status
    if (status.missing_since or inf) <= start and not can_be_judged(track, trigger):
        return False
    if _is_a_press(track, trigger):
        return status.since < start
    holds = progress.is_met and _counts(progress, house, rule.when or When())
    return progress.is_met is not None and not holds and progress.last_met < start


def _is_a_press(track: Track, trigger: Check) -> bool:
    """Tell a question that a button's status answers by itself, as that has the time of its last press."""
    return track.signal is Signal.BUTTON and bool(trigger.active) and not trigger.attribute


def _is_unpressed(track: Track, trigger: Check) -> bool:
    return _is_a_press(track, trigger) and track.shown == "unknown"


def _counts(progress: Progress, house: House, when: When) -> bool:
    return not when.lasting or house.clock.now - progress.since >= when.lasting


def _answer(track: Track, house: House, trigger: Check) -> bool | None:
    if (answer := meets(track, trigger)) is None or track.shown not in MISSING:
        return answer
    since = track.status.missing_since or house.clock.now
    is_lost = house.lasted(track, since, _RELOADING) and house.lasted(track, house.clock.last_start, _STARTING)
    return answer if is_lost else None
