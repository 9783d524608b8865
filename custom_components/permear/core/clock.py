"""The home's local time, and how much of it Home Assistant was running for."""

from datetime import date, datetime, time, tzinfo

MINUTE = 60.0
HOUR = 3600.0
DAY = 86400.0
SLOT = 30 * MINUTE
SLOTS_A_DAY = 48

# Older outages than the last few no longer overlap anything that is being timed.
_OUTAGES_KEPT = 30
# A restart takes a minute or two, and leaves no hole in what a day can teach.
_RESTART = 10 * MINUTE
_RELOAD = 10.0


class Clock:
    """It is handed the time. Time zone arithmetic is slow, so it is done once a half hour, not once an event."""

    __slots__ = ("_downtime", "day", "day_end", "now", "slot", "slot_end", "zone")

    now: float
    slot_end: float

    def __init__(self, zone: tzinfo, now: float, downtime: list[tuple[float, float]]) -> None:
        self.zone = zone
        self._downtime = downtime
        self.reset(now)

    def set(self, now: float) -> None:
        """Move forward. A moment that arrives a little late is taken as now."""
        if now >= self.slot_end:
            self.reset(now)
        elif now > self.now:
            self.now = now

    def reset(self, now: float) -> None:
        """Move in either direction."""
        local = self.local(now)
        self.now = now
        self.day = local.toordinal()
        self.day_end = self.at(self.day + 1)
        self.slot = local.hour * 2 + local.minute // 30
        self.slot_end = now // 1 - local.minute % 30 * MINUTE - local.second + SLOT

    def local(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.zone)

    def at(self, day: int, when: time = time.min) -> float:
        """Return the moment of a local time. One that a clock change skips falls an hour later."""
        return datetime.combine(date.fromordinal(day), when, self.zone).timestamp()

    @property
    def is_night(self) -> bool:
        return not 12 <= self.slot < 46

    @property
    def last_start(self) -> float:
        """Return when Home Assistant last came back up. A reload of PERMEAR alone is over sooner than a restart."""
        down, up = self._downtime[-1] if self._downtime else (0.0, 0.0)
        return up if up - down > _RELOAD else 0.0

    def note_downtime(self, start: float, end: float) -> None:
        self._downtime.append((start, end))
        del self._downtime[:-_OUTAGES_KEPT]

    def downtime(self, start: float, end: float) -> float:
        if not self._downtime or self._downtime[-1][1] <= start:
            return 0.0
        return sum(max(0.0, min(up, end) - max(down, start)) for down, up in self._downtime)

    def elapsed(self, since: float) -> float:
        """Return the time since then, less what passed while nothing was watching."""
        return self.now - since - self.downtime(since, self.now)

    def watched(self, start: float, end: float) -> bool:
        return self.downtime(start, end) < _RESTART
