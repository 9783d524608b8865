"""Something that happens every day did not."""

from ...clock import HOUR, SLOT, SLOTS_A_DAY
from ...entity import Signal
from ...finding import Finding, Lane, Routine
from ...kinds import Kind
from ...watching.habits import Runs, window
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

# Half hours that it may be early or late by: a timer, and a person.
_SLACK_FOR_A_TIMER, _SLACK_FOR_PEOPLE = 2, 6
_MACHINES = (Signal.APPLIANCE, Signal.VALVE)


class MissedRoutine(Detector):
    """A pump that did not run matters. A change of plan is for the briefing, and an evening with no TV is none."""

    kind = Kind.MISSED_ROUTINE
    signals = frozenset({*_MACHINES, Signal.OPENING})

    def check(self, track: Track, house: House) -> Finding | None:
        status, runs = track.status, track.habits.runs
        if current := track.findings.get(self.kind):
            return None if status.since > current.since else current
        if track.usual.routine is None or runs is None or status.active or track.domain == "media_player":
            return None
        first, last = track.usual.routine
        is_timer = runs.automated > 0.8 or (track.signal in _MACHINES and last - first <= 1 and _is_steady(runs))
        if not is_timer and (house.someone_is_out or house.rules.away or house.rules.guests):
            return None
        for routine in sorted((track.usual.routine, *(track.usual.other_runs if is_timer else ()))):
            if finding := self._missed(track, runs, house, routine, is_timer=is_timer):
                if is_timer:
                    runs.rhythm.mark_incident()
                return finding
        return None

    def _missed(
        self, track: Track, runs: Runs, house: House, routine: tuple[int, int], *, is_timer: bool
    ) -> Finding | None:
        status, clock, (first, last) = track.status, house.clock, routine
        slack = _SLACK_FOR_A_TIMER if is_timer else _SLACK_FOR_PEOPLE
        # The day is summed up at midnight, so a late routine is judged a little before.
        due = min(last + slack + 1, SLOTS_A_DAY - 1)
        if due <= last or runs.rhythm.today & window(max(first - slack, 0), SLOTS_A_DAY - 1):
            return None
        slot_start = clock.slot_end - SLOT
        if clock.slot < due:
            house.wake(track, slot_start + (due - clock.slot) * SLOT)
            return None
        expected = slot_start - (clock.slot - first) * SLOT
        if status.since > expected - slack * SLOT or not clock.watched(expected - HOUR, clock.now):
            return None
        if not is_timer and house.arrived > expected:
            return None
        usual = Routine((last + 1) * SLOT)
        if is_timer:
            return self.found(track, track.verb, expected, Lane.HEARTBEAT, usual, priority=1, cause="routine")
        return self.found(track, track.verb, expected, Lane.BRIEFING, usual, anomaly=0.5)


def _is_steady(runs: Runs) -> bool:
    """Tell a device's own timer from a punctual person: only the timer runs for the same time each day."""
    week = runs.longest.values[-7:]
    return min(week) >= 0.75 * max(week)
