"""A press of a call button."""

from math import inf

from ...clock import DAY
from ...entity import Signal, reports_actions
from ...finding import Finding, Lane
from ...kinds import Kind
from ...roles.role import Role
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector

# A button that reports what was done to it, as text, has these words for a press and for none.
_FOR_HELP = ("emergency", "panic", "sos")
_NO_PRESS = ("none", "idle", "off", "clear", "normal")
# Any button is seldom pressed in its first days. Until then, only its very first press is taken for a call.
_NEW = 7 * DAY


class Call(Detector):
    """Told every time, the very first included."""

    kind = Kind.CALL
    signals = frozenset({Signal.BUTTON, Signal.STATUS})

    def on_start(self, track: Track, house: House) -> None:
        if _is_a_call(track, house, track.status.state or ""):
            track.status.moments[self.kind.value] = track.status.since

    def check(self, track: Track, house: House) -> Finding | None:
        if (at := track.status.moments.pop(self.kind, None)) is None:
            return None
        phrase = "call" if track.identity.is_sure else "press"
        return self.found(track, phrase, at, Lane.AT_ONCE, priority=2, momentary=True)


def note_unseen_call(track: Track, house: House, state: str) -> None:
    """Take a state that follows a gap. Nobody knows when it began, but a call is told all the same."""
    status, was_missing = track.status, track.status.missing_since is not None
    if track.domain == "sensor":  # between presses, a sensor of actions has no state
        is_new = was_missing and track.mute_since < inf
    else:
        is_new = not status.active and (was_missing or status.state is not None)
    if is_new and _is_a_call(track, house, state):
        status.moments[Kind.CALL.value] = house.clock.now


def _is_a_call(track: Track, house: House, state: str) -> bool:
    entity, runs = track.entity, track.habits.runs
    if state.lower() in _FOR_HELP and (Role.CALL_BUTTON in entity.hints or reports_actions(entity)):
        return True
    if track.role is not Role.CALL_BUTTON or state.lower() in _NO_PRESS:
        return False
    is_new = house.clock.now - track.habits.first_seen < _NEW
    return track.identity.is_sure or not (is_new and runs and (runs.rhythm.today or runs.rhythm.days_used))
