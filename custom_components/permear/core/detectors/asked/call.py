"""A press of a call button."""

from ...clock import DAY
from ...entity import Signal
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
        state, runs = (track.status.state or "").lower(), track.habits.runs
        is_a_call = track.role is Role.CALL_BUTTON and state not in _NO_PRESS
        if is_a_call and runs and not track.identity.is_sure and house.clock.now - track.habits.first_seen < _NEW:
            is_a_call = not (runs.rhythm.today or runs.rhythm.days_used)
        if is_a_call or (state in _FOR_HELP and (Role.CALL_BUTTON in track.entity.hints or _reports_actions(track))):
            track.status.moments[self.kind.value] = track.status.since

    def check(self, track: Track, house: House) -> Finding | None:
        if (at := track.status.moments.pop(self.kind, None)) is None:
            return None
        phrase = "call" if track.identity.is_sure else "press"
        return self.found(track, phrase, at, Lane.AT_ONCE, priority=2, momentary=True)


def _reports_actions(track: Track) -> bool:
    """Tell a Zigbee button's sensor. A heat pump has an "emergency" state too."""
    return track.entity.entity_id.endswith("_action") or track.entity.translation_key == "action"
