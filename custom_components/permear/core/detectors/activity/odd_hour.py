"""Activity at a time when this entity has none."""

from ...clock import MINUTE
from ...entity import Cause, Signal
from ...finding import Finding, Lane
from ...kinds import Kind
from ...roles.form import NOT_OF_THE_HOME
from ...roles.role import Role
from ...watching.habits import window
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

# A week shows the weekend's late nights. By day, when most things happen at any time, it takes two.
_DAYS_FOR_NIGHT, _DAYS_FOR_DAY = 7, 14
# Half hours to each side that must have been empty on every day.
_CLEAR_FOR_AN_ENTRY, _CLEAR_AT_NIGHT, _CLEAR_BY_DAY = 2, 4, 8
# While a resident is out, a door at night is probably that resident, whose phone has yet to say so.
_ARRIVAL_WAIT = 3 * MINUTE
# Longer than a toilet takes to refill.
_A_FLUSH = 10 * MINUTE
_KEEP_ANY_HOURS = (*NOT_OF_THE_HOME, Role.COLD_STORE, Role.PUMP, Role.WASHER)


class OddHour(Detector):
    """At once for a way into the house at night; the rest can wait."""

    kind = Kind.ODD_HOUR
    signals = frozenset({Signal.OPENING, Signal.LOCK, Signal.VALVE, Signal.FLOW, Signal.APPLIANCE})

    def on_start(self, track: Track, house: House) -> None:
        clock, runs = house.clock, track.habits.runs
        if runs is None or track.status.cause is Cause.AUTOMATION or house.rules.guests:
            return
        if track.role in _KEEP_ANY_HOURS or (track.role is Role.HEATING and track.signal is not Signal.APPLIANCE):
            return
        if track.signal is Signal.OPENING and not track.usual.entry and track.entity.device_class != "window":
            return  # a cupboard or an inner door at night is someone who could not sleep
        if clock.is_night:
            days, clear = _DAYS_FOR_NIGHT, _CLEAR_FOR_AN_ENTRY if track.usual.entry else _CLEAR_AT_NIGHT
        elif track.signal is Signal.VALVE:
            days, clear = _DAYS_FOR_DAY, _CLEAR_BY_DAY
        else:
            return
        if track.habits.days < days or house.is_anyone_up():
            return
        if not runs.rhythm.is_usual(window(clock.slot - clear, clock.slot + clear)):
            track.status.moments.setdefault(self.kind.value, clock.now)

    def check(self, track: Track, house: House) -> Finding | None:
        moments = track.status.moments
        if (at := moments.get(self.kind)) is None:
            return None
        if house.someone_is_out and not house.lasted(track, at, _ARRIVAL_WAIT):
            return None
        is_flow = track.signal is Signal.FLOW
        if is_flow and track.status.active and not house.lasted(track, at, _A_FLUSH):
            return None
        del moments[self.kind]
        if house.arrived >= at or track.habits.runs is None or (is_flow and not track.status.active):
            return None
        track.habits.runs.rhythm.mark_incident()
        if track.usual.entry:
            return self.found(track, track.verb, at, Lane.AT_ONCE, priority=2, momentary=True, cause="entry")
        return self.found(track, track.verb, at, Lane.HEARTBEAT, anomaly=0.5, momentary=True, cause="entry")
