"""Something that happens every day did not."""

from ...clock import HOUR, SLOT, SLOTS_A_DAY
from ...entity import Signal
from ...finding import Days, Finding, Lane, Routine
from ...kinds import Kind
from ...roles.role import Role
from ...watching.habits import Runs, window
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

# Half hours that it may be early or late by: a timer, and a person.
_SLACK_FOR_A_TIMER, _SLACK_FOR_PEOPLE = 2, 6
_MACHINES = (Signal.APPLIANCE, Signal.VALVE, Signal.MEASUREMENT)


_OF_NO_NOTE = (Role.CUPBOARD, Role.INNER_DOOR, Role.VEHICLE, Role.SOLAR, Role.COLD_STORE, Role.SHORT_HEATER)
# Starts in a row at the same minute of their half hour.
_PUNCTUAL = 5


class MissedRoutine(Detector):
    """A pump that did not run matters. A change of plan is for the briefing, and an evening with no TV is none."""

    kind = Kind.MISSED_ROUTINE
    signals = frozenset({*_MACHINES, Signal.OPENING})

    def check(self, track: Track, house: House) -> Finding | None:
        status, runs = track.status, track.habits.runs
        if current := track.findings.get(self.kind):
            return None if track.turned > current.since else current
        if track.usual.routine is None or runs is None or status.active or not is_checked(track):
            return None
        is_timer = _is_a_timer(track)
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
        clock, (first, last) = house.clock, routine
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
        if track.turned > expected - slack * SLOT or not clock.watched(expected - HOUR, clock.now):
            return None
        if not is_timer and house.arrived > expected:
            return None
        usual = Routine((last + 1) * SLOT, track.usual.routine_days.value)
        if is_timer:
            return self.found(track, track.verb, expected, Lane.HEARTBEAT, usual, priority=1, cause="routine")
        return self.found(track, track.verb, expected, Lane.BRIEFING, usual, anomaly=0.5)


def is_checked(track: Track) -> bool:
    """Tell whether a missed routine would be told."""
    if track.signal not in MissedRoutine.signals or track.domain == "media_player":
        return False
    if track.role in _OF_NO_NOTE and (track.identity.is_sure or track.load):
        return False
    # What only a plug shows may be anything that a person uses, and people take days off.
    return _is_a_timer(track) or not (track.load or track.usual.routine_days is not Days.ALL)


def _is_a_timer(track: Track) -> bool:
    runs, routine = track.habits.runs, track.usual.routine
    if runs is None or routine is None:
        return False
    return runs.automated > 0.8 or (
        track.signal in _MACHINES and routine[1] - routine[0] <= 1 and (_is_steady(runs) or _is_on_the_dot(runs))
    )


def _is_on_the_dot(runs: Runs) -> bool:
    """Tell a timer whose runs differ in length: nobody starts something in the same minute for a week."""
    return runs.punctual >= _PUNCTUAL


def _is_steady(runs: Runs) -> bool:
    """Tell a device's own timer from a punctual person: only the timer runs for the same time each day."""
    week = [length for length in runs.longest.values if length > 0][-7:] or [0.0]
    return min(week) >= 0.75 * max(week)
