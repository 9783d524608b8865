"""Whether what a rule asks about holds. None means that there is no way to know."""

from datetime import time

from ..entity import MISSING, is_active, number_in
from ..rules.days import is_allowed
from ..rules.rule import Check, When
from .house import House
from .track import Track

_MORNING, _EVENING = time(6), time(17)
_MIDDAY, _NIGHT = time(13), [time(hour % 24, minute) for hour in range(23, 30) for minute in (0, 30)]
_SYNONYMS = {"true": "on", "false": "off"}


def reading(track: Track, attribute: str | None = None) -> float | None:
    """Return an entity's state, or an attribute, as a number, if it is one."""
    if attribute:
        return number_in(str(track.attributes.get(attribute)))
    try:
        return float(track.status.state or "")
    except ValueError:
        return None


def text_asked_about(track: Track, check: Check) -> str | None:
    """Return the state or the attribute, just as it was reported."""
    if check.attribute is None:
        return track.shown
    value = track.attributes.get(check.attribute)
    if value is None or track.shown == "unavailable":
        return None
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def meets(track: Track | None, check: Check) -> bool | None:
    """Answer a question about an entity's present state."""
    if track is None:
        return None
    if check.is_literal:
        state = text_asked_about(track, check)
    else:
        state = track.status.state if track.status.missing_since is None else None
    if state is None:
        return None
    if check.states:
        return _is_among(state, check)
    value = reading(track, check.attribute)
    if check.active is not None:
        return check.active == (
            is_active("" if check.attribute else track.domain, state) if value is None else value > 0
        )
    return None if value is None else is_beyond(value, check)


def is_beyond(value: float, check: Check) -> bool:
    """Tell whether a reading is past either of a check's limits."""
    return (check.above is not None and value > check.above) or (check.below is not None and value < check.below)


def _is_among(state: str, check: Check) -> bool | None:
    if state in MISSING and state not in check.states:  # it may be in any of them
        return None
    return (_spelling(state) in map(_spelling, check.states)) != check.is_not


def _spelling(state: str) -> str | float:
    folded, number = state.casefold(), number_in(state)
    return _SYNONYMS.get(folded, folded) if number is None else number


def holds(when: When | None, house: House, at: float) -> bool:
    """Tell whether the circumstances are right, the hours being those of `at`. What is unknown counts as so."""
    if when is None:
        return True
    is_the_time = _within_hours(when, house.clock.local(at).time()) and is_allowed(when, day_of(when, house, at))
    return is_the_time and is_provided(when, house)


def next_turn(when: When, house: House) -> float | None:
    """Return a moment before which `holds` cannot change, if it goes by the clock alone."""
    if when.other or when.someone_home is not None:
        return None
    clock = house.clock
    local = clock.local(clock.now)
    hours = (edge.replace(fold=local.fold) for edge in (when.after, when.before) if edge)
    edges = (clock.at(clock.day, edge) for edge in hours)
    # The end of the half hour covers midnight, the morning and a change of the clocks.
    return min([clock.slot_end, *(edge for edge in edges if edge > clock.now)])


def is_provided(when: When, house: House) -> bool:
    """Tell whether the other entity, and who is home, are as they must be."""
    if when.other and when.other_is and meets(house.tracks.get(when.other), when.other_is) is False:
        return False
    knows_presence = house.rules.away or any(track.status.state for track in house.residents.values())
    return when.someone_home is None or not knows_presence or when.someone_home == (house.empty_since is None)


def day_of(when: When, house: House, at: float) -> int:
    """Return the day that a moment within a rule's hours belongs to, which is the one on which they began."""
    local = house.clock.local(at)
    return local.toordinal() - (when.after is not None and local.time() < when.after)


def is_for_the_night(when: When | None) -> bool:
    """Tell a time in the night, or hours that take in some of it and leave out the middle of the day."""
    if when and (moment := when.at or when.by):
        return not _MORNING <= moment < _NIGHT[0]
    if when is None or _within_hours(when, _MIDDAY):
        return False
    return any(_within_hours(when, moment) for moment in _NIGHT)


def _within_hours(when: When, now: time) -> bool:
    if when.after is None:
        return when.before is None or now < when.before
    before = when.before or (_MORNING if when.after >= _EVENING else time.max)
    return when.after <= now < before if when.after < before else not before <= now < when.after
