"""Many entities unreachable together: a dead integration, or a home gone blind."""

from collections import defaultdict
from collections.abc import Collection

from ...clock import DAY, HOUR, Clock
from ...entity import Signal
from ...finding import Finding, Lane, Loss
from ...kinds import Kind
from ...watching.house import House
from ...watching.track import Track
from ..base import HomeDetector

# The subject of going blind.
_HOME, _INTEGRATION = "home", "integration "
_LEAST = 2 * HOUR
# A solar inverter, or a lamp behind a wall switch, is back within this time.
_A_LONG_NIGHT = 0.75 * DAY
_NEVER_SLEEPS = (Signal.HAZARD, Signal.OPENING, Signal.LOCK, Signal.MOTION, Signal.BATTERY)
# An inverter has a thermometer too, but far more that may sleep.
_MOST_SLEEPERS = 2 / 3
_FEWEST_ENTITIES = 5
_MOST_OF_AN_INTEGRATION = 0.8
# A doorbell that has never rung is `unknown`, and so is a person with no phone.
_UNKNOWN_BY_NATURE = (Signal.BUTTON, Signal.PERSON, Signal.BACKGROUND, Signal.TOTAL)


class Outage(HomeDetector):
    """It speaks for the entities that it puts in `House.unreachable`."""

    kind = Kind.OUTAGE

    def check(self, house: House, found_before: Collection[str]) -> list[Finding]:
        """Blindness is not called over just because it can now be put down to an integration."""
        clock = house.clock
        sizes, gone = defaultdict[str | None, int](int), defaultdict[str | None, list[Track]](list)
        for track in house.tracks.values():
            if track.signal not in _UNKNOWN_BY_NATURE:
                sizes[track.entity.integration] += 1
                if (since := track.status.missing_since) is not None and _is_overdue(track, clock.elapsed(since)):
                    gone[track.entity.integration].append(track)
        for name, lost in gone.items():
            if sum(map(_may_sleep, lost)) > _MOST_SLEEPERS * len(lost):
                gone[name] = [track for track in lost if _is_past_sleeping(track, clock)]

        groups = {
            name: lost
            for name, lost in gone.items()
            if name and _is_many(lost) and len(lost) >= _MOST_OF_AN_INTEGRATION * sizes[name]
        }
        findings = [_finding(_INTEGRATION + name, name, "integration", lost) for name, lost in groups.items()]
        everything = [track for lost in gone.values() for track in lost]
        is_blind = len(everything) >= 3 and len(everything) > sum(sizes.values()) / 2
        if is_blind and (_HOME in found_before or not findings):
            findings = [_finding(_HOME, "", "blind", everything)]
        covered = everything if is_blind else [track for lost in groups.values() for track in lost]
        house.unreachable = frozenset(track.entity.entity_id for track in covered)
        return findings


def integration_in(subject: str) -> str | None:
    """Return the integration that an outage's subject names, or None if it is the whole home."""
    return None if subject == _HOME else subject.removeprefix(_INTEGRATION)


def _is_overdue(track: Track, missing: float) -> bool:
    return missing > max(_LEAST, 2 * track.usual.longest_outage)


def _may_sleep(track: Track) -> bool:
    """Allow for what goes every night, even before that has been seen. A door or a room's thermometer never does."""
    entity = track.entity
    is_a_room = entity.device_class in ("temperature", "humidity")
    return track.status.state is not None and track.signal not in _NEVER_SLEEPS and not is_a_room


def _is_past_sleeping(track: Track, clock: Clock) -> bool:
    is_known = track.habits.days >= 2 or track.status.state is None or track.signal is Signal.HAZARD
    return is_known or clock.elapsed(track.status.missing_since or 0.0) > _A_LONG_NIGHT


def _is_many(tracks: list[Track]) -> bool:
    """One device with many entities is not an integration."""
    devices = {track.entity.device or track.entity.entity_id for track in tracks}
    return len(tracks) >= _FEWEST_ENTITIES and len(devices) > 1


def _finding(subject: str, name: str, phrase: str, tracks: list[Track]) -> Finding:
    times = sorted(track.status.missing_since or 0.0 for track in tracks)
    for track in tracks:
        track.habits.outages.mark_incident()
    since, loss = times[len(times) // 2], Loss(len(tracks))
    return Finding(Kind.OUTAGE, subject, name, phrase, since, Lane.HEARTBEAT, loss, priority=2, cause="outage")
