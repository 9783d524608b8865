"""Whether what a rule asks about holds. None means that there is no way to know."""

from datetime import time

from ..entity import is_active
from ..rules.rule import Check, When
from .house import House
from .track import Track

_MORNING, _EVENING = time(6), time(17)
_MIDDAY, _NIGHT = time(13), [time(hour % 24, minute) for hour in range(23, 30) for minute in (0, 30)]


def reading(track: Track) -> float | None:
    """Return an entity's state as a number, if it is one."""
    try:
        return float(track.status.state or "")
    except ValueError:
        return None


def meets(track: Track | None, check: Check) -> bool | None:
    """Answer a question about an entity's present state."""
    if track is None or track.status.state is None or track.status.missing_since is not None:
        return None
    value = reading(track)
    if check.active is not None:
        return check.active == (is_active(track.domain, track.status.state) if value is None else value > 0)
    if value is None:
        return None
    return (check.above is not None and value > check.above) or (check.below is not None and value < check.below)


def holds(when: When | None, house: House, at: float) -> bool:
    """Tell whether the circumstances are right, the hours being those of `at`. What is unknown counts as so."""
    if when is None:
        return True
    if when.other and when.other_is and meets(house.tracks.get(when.other), when.other_is) is False:
        return False
    knows_presence = house.rules.away or any(track.status.state for track in house.residents.values())
    if when.someone_home is not None and knows_presence and when.someone_home != (house.empty_since is None):
        return False
    return _within_hours(when, house.clock.local(at).time())


def is_for_the_night(when: When | None) -> bool:
    """Tell hours that take in some of the night, and leave out the middle of the day."""
    if when is None or _within_hours(when, _MIDDAY):
        return False
    return any(_within_hours(when, moment) for moment in _NIGHT)


def _within_hours(when: When, now: time) -> bool:
    if when.after is None:
        return when.before is None or now < when.before
    before = when.before or (_MORNING if when.after >= _EVENING else time.max)
    return when.after <= now < before if when.after < before else not before <= now < when.after
