"""Many entities unreachable together: a dead integration, or a home gone blind."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..clock import DAY, HOUR, Clock
from ..entity import Role
from ..finding import Finding, Kind, Lane
from ..track import Track

_LEAST = 2 * HOUR
_FEWEST_ENTITIES = 5
_MOST_OF_AN_INTEGRATION = 0.8
# A doorbell that has never rung is `unknown`, and so is a person with no phone.
_UNKNOWN_BY_NATURE = (Role.BUTTON, Role.PERSON, Role.BACKGROUND)


@dataclass(frozen=True, slots=True)
class Survey:
    """The outages, and the entities that they speak for."""

    findings: list[Finding]
    entities: frozenset[str]


def survey(tracks: Iterable[Track], clock: Clock) -> Survey:
    """Look over the whole home."""
    sizes, gone = defaultdict[str | None, int](int), defaultdict[str | None, list[Track]](list)
    for track in tracks:
        if track.role not in _UNKNOWN_BY_NATURE:
            sizes[track.entity.integration] += 1
            if (since := track.status.missing_since) is not None and _is_overdue(track, clock.elapsed(since)):
                gone[track.entity.integration].append(track)

    groups = {
        name: lost
        for name, lost in gone.items()
        if name and _is_many(lost) and len(lost) >= _MOST_OF_AN_INTEGRATION * sizes[name]
    }
    findings = [_finding(f"integration {name}", name, "integration", lost) for name, lost in groups.items()]
    everything = [track for lost in gone.values() for track in lost]
    is_blind = len(everything) >= 3 and len(everything) > sum(sizes.values()) / 2
    if is_blind and not findings:
        findings = [_finding("home", "", "blind", everything)]
    covered = everything if is_blind else [track for lost in groups.values() for track in lost]
    return Survey(findings, frozenset(track.entity.entity_id for track in covered))


def _is_overdue(track: Track, missing: float) -> bool:
    """Allow for what sleeps every night, as a solar inverter does, even before that has been seen."""
    if track.habits.days < 2 and track.role is not Role.HAZARD and track.status.state is not None:
        return missing > DAY * 0.75
    return missing > max(_LEAST, 2 * track.usual.longest_outage)


def _is_many(tracks: list[Track]) -> bool:
    """One device with many entities is not an integration."""
    devices = {track.entity.device or track.entity.entity_id for track in tracks}
    return len(tracks) >= _FEWEST_ENTITIES and len(devices) > 1


def _finding(subject: str, name: str, phrase: str, tracks: list[Track]) -> Finding:
    times = sorted(track.status.missing_since or 0.0 for track in tracks)
    for track in tracks:
        track.habits.outages.mark_incident()
    return Finding(
        kind=Kind.OUTAGE,
        subject=subject,
        name=name,
        phrase=phrase,
        since=times[len(times) // 2],
        count=len(tracks),
        lane=Lane.HEARTBEAT,
        priority=2,
        cause="outage",
    )
