"""A press of a call button."""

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


class Call(Detector):
    """Told every time, the very first included."""

    kind = Kind.CALL
    signals = frozenset({Signal.BUTTON, Signal.STATUS})

    def on_start(self, track: Track, house: House) -> None:
        state = (track.status.state or "").lower()
        if state in _FOR_HELP or (track.role is Role.CALL_BUTTON and state not in _NO_PRESS):
            track.status.moments[self.kind.value] = track.status.since

    def check(self, track: Track, house: House) -> Finding | None:
        if (at := track.status.moments.pop(self.kind, None)) is None:
            return None
        phrase = "call" if track.identity.is_sure else "press"
        return self.found(track, phrase, at, Lane.AT_ONCE, priority=2, momentary=True)
