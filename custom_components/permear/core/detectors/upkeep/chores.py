"""Home Assistant's own upkeep: backups that fail, a disk that fills, and updates that wait."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import pairwise
from math import ceil, inf
from statistics import median

from ...clock import DAY, Clock
from ...finding import Evidence, Finding, Lane, Loss, Reading
from ...kinds import Kind

_GB = 1e9
# A backup or an update needs a few gigabytes. On a large disk, a tenth would still be room for years.
_LOW_SHARE, _LOW_BYTES = 0.1, 5 * _GB
# Free space wobbles as old backups and history are purged, so a full disk must gain this much to be fine again.
_RECOVERED = 1.25
# Two weeks leave time to buy a disk. A forecast wobbles too, so one that was told holds until it has doubled.
_FULL_WITHIN_DAYS, _FINE_BEYOND_DAYS = 14, 28
# A week takes in a weekly purge. With more than one of its readings missing, the purge may be what was missed.
_TREND_DAYS, _FEWEST_READINGS = 7, 7
# Many people let a release settle for a week or two on purpose.
_UPDATE_WAITS_DAYS = 21
# More names than this make a list that nobody reads.
_UPDATES_NAMED = 3
# The record is written with every save. Beyond this many, only the count in the sentence is too low.
_MOST_UPDATES = 200


class Topic(StrEnum):
    """What can be switched off. Options and mutes store these names, so none is ever changed."""

    BACKUPS = auto()
    DISK = auto()
    UPDATES = auto()
    ERRORS = auto()


# The days before a topic is told again, even if it ended in between. What may lose data is worth a weekly reminder,
# but an update that was left after one telling is probably being left on purpose.
_REST_DAYS = {Topic.BACKUPS: 7, Topic.DISK: 7, Topic.UPDATES: 60}


@dataclass(frozen=True, slots=True)
class Backups:
    """How the scheduled backups stand."""

    times_a_week: int
    attempted: float | None
    succeeded: float | None
    is_running: bool


@dataclass(frozen=True, slots=True)
class Disk:
    """Its size and its free space, in bytes."""

    total: int
    free: int


@dataclass(frozen=True, slots=True)
class Update:
    """An update entity that offers a newer version or, if it is not available, may do."""

    entity_id: str
    name: str
    installed: str
    is_available: bool


@dataclass(slots=True)
class UpkeepHistory:
    """What must outlast a restart. Days are ordinals of local dates."""

    checked: float = 0.0
    raised: dict[str, int] = field(default_factory=dict)
    """The day on which each topic was last put up for the briefing."""
    scheduled_since: float | None = None
    """When backups were first seen to have a schedule."""
    free_space: list[tuple[int, int]] = field(default_factory=list)
    """Days, each with the bytes that were free."""
    updates: dict[str, tuple[str, float]] = field(default_factory=dict)
    """Entities with an update, each with its installed version and since when that has been out of date."""


class Chores:
    """One day's check. Each method takes a reading into the history, and returns the finding that holds, if any."""

    def __init__(self, history: UpkeepHistory, clock: Clock, holding: Mapping[str, Finding]) -> None:
        """Take in `holding` the findings that held until now, by topic."""
        self._history = history
        self._clock = clock
        self._holding = holding

    def backups(self, backups: Backups | None) -> Finding | None:
        """Take the backups, or None if there is no schedule."""
        history, now = self._history, self._clock.now
        if backups is None:
            history.scheduled_since = None
            return None
        scheduled = history.scheduled_since = min(history.scheduled_since or now, now)
        attempted, succeeded = backups.attempted, backups.succeeded
        # Home Assistant makes up for a missed backup the next day, so this allows for two turns and that day.
        limit = 2 * 7 * DAY / backups.times_a_week + DAY
        has_failed = attempted is not None and attempted > (succeeded or 0) and not backups.is_running
        is_overdue = self._clock.elapsed(max(succeeded or 0, scheduled)) > limit
        if is_overdue or (has_failed and succeeded and now - succeeded > limit):
            return self._paced(Topic.BACKUPS, "backup_overdue", succeeded or scheduled)
        if has_failed and attempted:
            return self._paced(Topic.BACKUPS, "backup_failed", attempted)
        return self._holding.get(Topic.BACKUPS) if backups.is_running else None

    def disk(self, disk: Disk) -> Finding | None:
        history, today, held = self._history, self._clock.day, self._holding.get(Topic.DISK)
        earlier = [(day, free) for day, free in history.free_space if 0 < today - day <= _TREND_DAYS]
        history.free_space = [*earlier, (today, disk.free)]
        since = held.since if held else self._clock.now
        if disk.free < min(_LOW_SHARE * disk.total, _LOW_BYTES) * (_RECOVERED if held else 1):
            return self._paced(Topic.DISK, "disk_full", since, Reading(round(disk.free / _GB, 1), "GB"))
        days = _days_until_full(history.free_space)
        if days is None:
            return held if held and held.phrase == "disk_filling" else None
        if days <= (_FINE_BEYOND_DAYS if held else _FULL_WITHIN_DAYS):
            # The sentence says "days", and a daily reading is no more exact than two.
            return self._paced(Topic.DISK, "disk_filling", since, Reading(max(ceil(days), 2)))
        return None

    def updates(self, updates: list[Update]) -> Finding | None:
        """Time each wait. Installing any version starts it anew, and a further release does not."""
        history, now = self._history, self._clock.now
        waits = []
        for update in updates:
            installed, since = history.updates.get(update.entity_id, (None, now))
            if update.is_available:
                waits.append((update, update.installed, min(since, now) if installed == update.installed else now))
            elif installed is not None:
                waits.append((update, installed, since))
        waits = sorted(waits, key=lambda wait: (wait[2], wait[0].entity_id))[:_MOST_UPDATES]
        history.updates = {update.entity_id: (installed, since) for update, installed, since in waits}
        old = [(u, since) for u, _, since in waits if round(self._clock.elapsed(since) / DAY) >= _UPDATE_WAITS_DAYS]
        names = [update.name for update, _ in old if update.is_available]
        if not names:
            return self._holding.get(Topic.UPDATES) if old else None
        phrase = "update" if len(names) == 1 else "updates" if len(names) <= _UPDATES_NAMED else "many_updates"
        since = next(since for update, since in old if update.is_available)
        return self._paced(Topic.UPDATES, phrase, since, Loss(len(names)), ", ".join(names[:_UPDATES_NAMED]))

    def _paced(
        self, topic: Topic, phrase: str, since: float, evidence: Evidence | None = None, name: str = ""
    ) -> Finding | None:
        """Make a finding that is news if its topic has rested. Until then, one that is not yet open is kept back."""
        priority = int(topic is not Topic.UPDATES)
        finding = Finding(Kind.UPKEEP, topic.value, name, phrase, since, Lane.BRIEFING, evidence, priority=priority)
        held, today, raised = self._holding.get(topic), self._clock.day, self._history.raised
        if topic in raised and 0 <= today - raised[topic] < _REST_DAYS[topic]:
            return replace(finding, stage=held.stage) if held else None
        raised[topic.value] = today
        return replace(finding, stage=held.stage + 1 if held else 0)


def _days_until_full(readings: list[tuple[int, int]]) -> float | None:
    """Return None if there are too few readings to say."""
    if len(readings) < _FEWEST_READINGS:
        return None

    def loss(earlier: tuple[int, int], later: tuple[int, int]) -> float:
        return (earlier[1] - later[1]) / (later[0] - earlier[0])

    # The median ignores one large file, and the net loss ignores growth that a purge takes back.
    daily = min(median(loss(*pair) for pair in pairwise(readings)), loss(readings[0], readings[-1]))
    return readings[-1][1] / daily if daily > 0 else inf
