"""The household's habit of being still: for how long by day, and until when in the morning."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import time

from ..clock import DAY, HOUR, MINUTE, Clock
from .habits import Peaks

# Whoever has opened a way in is gone within this time, or else has stayed.
_LEAVING = 5 * MINUTE
# An outing lasts at least the first. Movement later than the second after the door is somebody who has come in.
_AN_OUTING, _COMING_IN = 20 * MINUTE, 30.0
# In hours after midnight: the dead of night, and the time from which a stillness belongs to the day.
_DEAD_OF_NIGHT, _DAYBREAK = 4, 7
# Until its own are known, a household is taken to keep these hours.
_BEDTIME, _LATEST_RISE, _LONGEST_BY_DAY = 22 * HOUR, 10 * HOUR, 5 * HOUR
_FEWEST_DAYS = 5
# An early night may begin this long before the earliest so far, and a lie-in end this long after the latest.
_EARLY_NIGHT, _LIE_IN = 3 * HOUR, 2.5 * HOUR
_EARLIEST_NIGHT = 18 * HOUR
# A nap and a film are shorter than the least. The multiple is of its longest stillness by day.
_LEAST_BY_DAY, _MULTIPLE = 4 * HOUR, 1.5


@dataclass(slots=True)
class Life:
    """It is learned whether or not anyone has asked for care, so that care works from the day that they do."""

    last_at: float | None = None
    last_entity: str = ""
    door_at: float = 0.0
    """When a way out was last used."""
    ended_an_outing: bool = False
    """That use followed a stillness which had begun with somebody leaving."""
    days: Peaks = field(default_factory=Peaks)
    """The longest stillness that began by day."""
    rises: Peaks = field(default_factory=Peaks)
    """When the night's stillness ended on a weekday, in seconds after midnight."""
    weekend_rises: Peaks = field(default_factory=Peaks)
    bedtimes: Peaks = field(default_factory=Peaks)
    """When it began, in seconds before midnight."""

    @property
    def may_be_out(self) -> bool:
        """Tell whether the last thing to happen was somebody leaving."""
        if self.last_at is None or self.last_at - self.door_at > _LEAVING:
            return False
        return not (self.ended_an_outing and self.last_at - self.door_at > _COMING_IN)

    def note(self, entity_id: str, clock: Clock, *, is_a_way_out: bool, was_out: bool) -> None:
        """Take a sign of a person, and learn from the stillness that it ends."""
        since, now = self.last_at, clock.now
        if is_a_way_out:
            self.ended_an_outing = self.may_be_out and now - (since or now) > _AN_OUTING
        was_out = was_out or self.may_be_out or is_a_way_out
        if since is not None and HOUR < now - since < DAY and not was_out:
            self._learn(since, clock)
        self.last_at, self.last_entity = now, entity_id
        if is_a_way_out:
            self.door_at = now

    def _learn(self, since: float, clock: Clock) -> None:
        if not clock.watched(since, clock.now):
            return
        midnight, overdue = clock.at(clock.day), clock.now > self.due(since, clock)
        if since < midnight + _DAYBREAK * HOUR:
            peaks, value = self.weekend_rises if _is_a_weekend(clock.day) else self.rises, clock.now - midnight
            if since < midnight + _DEAD_OF_NIGHT * HOUR < clock.now and not overdue:
                self.bedtimes.note(midnight - since)
        else:
            peaks, value = self.days, clock.now - since
        peaks.note(value)
        if overdue:
            peaks.mark_incident()

    @property
    def longest_by_day(self) -> float:
        """Return how long a stillness may last by day."""
        # One of them may have been an outing through a door that was not yet known for a way out.
        longest = self.days.usual(slips=1) if len(self.days.values) >= _FEWEST_DAYS else _LONGEST_BY_DAY
        return max(_LEAST_BY_DAY, _MULTIPLE * (longest or 0))

    @property
    def nights(self) -> int:
        return self.rises.days_seen + self.weekend_rises.days_seen

    def up_by(self, day: int) -> float:
        """Return by how many seconds after midnight somebody must have stirred. A weekday may be a day off."""
        if self.nights < _FEWEST_DAYS:
            return _LATEST_RISE + _LIE_IN
        weekdays, weekends = self.rises.usual() or 0, self.weekend_rises.usual() or _LATEST_RISE * _is_a_weekend(day)
        return min(max(weekdays + _LIE_IN, weekends + (_LIE_IN if _is_a_weekend(day) else HOUR)), DAY - 1)

    def due(self, since: float, clock: Clock) -> float:
        """Return when a stillness that began then has gone on too long."""
        day = clock.local(since).toordinal()
        into_the_day = since - clock.at(day)
        earliest = self.bedtimes.usual() if self.bedtimes.days_seen >= _FEWEST_DAYS else None
        night_from = max((_BEDTIME if earliest is None else min(DAY - earliest, DAY)) - _EARLY_NIGHT, _EARLIEST_NIGHT)
        if _DAYBREAK * HOUR <= into_the_day < night_from:
            return since + self.longest_by_day
        day += into_the_day >= night_from
        hours, seconds = divmod(int(self.up_by(day)), int(HOUR))
        morning = clock.at(day, time(hours, seconds // int(MINUTE)))
        return max(morning, since + _LEAST_BY_DAY)

    def close_day(self, *, keep: bool) -> None:
        for peaks in (self.days, self.rises, self.weekend_rises, self.bedtimes):
            peaks.close_day(keep=keep)

    def move(self, move: Callable[[float], float]) -> None:
        self.last_at, self.door_at = self.last_at and move(self.last_at), move(self.door_at)


def _is_a_weekend(day: int) -> bool:
    return (day - 1) % 7 >= 5
