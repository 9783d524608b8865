"""Any other change of state, which only its novelty can make worth a word."""

from ...entity import Cause, Signal
from ...finding import Finding, Lane, Quote
from ...kinds import Kind
from ...roles.form import NOT_OF_THE_HOME
from ...roles.role import Role
from ...watching.house import House
from ...watching.track import Track
from ..base import Detector
from ..fault import is_faulty

_NEVER_NEWS = (*NOT_OF_THE_HOME, Role.CUPBOARD, Role.INNER_DOOR, Role.COLD_STORE, Role.OVEN, Role.WASHER)


class Change(Detector):
    """Lights, motion and residents' comings and goings are left out: they build memory, and that is all."""

    kind = Kind.CHANGE
    signals = frozenset({Signal.OPENING, Signal.LOCK, Signal.VALVE, Signal.APPLIANCE, Signal.BUTTON, Signal.STATUS})

    def on_start(self, track: Track, house: House) -> None:
        runs = track.habits.runs
        # The day's first stands for them all.
        is_known = track.role in _NEVER_NEWS and track.identity.is_sure and track.signal is not Signal.BUTTON
        if is_known or is_faulty(track) or Kind.CALL in track.status.moments:
            return
        if runs and not runs.rhythm.today and track.status.cause is Cause.PERSON:
            track.status.moments[self.kind.value] = house.clock.now

    def check(self, track: Track, house: House) -> Finding | None:
        if (at := track.status.moments.pop(self.kind, None)) is None:
            return None
        is_text = track.signal is Signal.STATUS and track.domain == "sensor"
        phrase, quote = ("state", Quote(track.status.state or "")) if is_text else (track.verb, None)
        since = min(at, track.status.since)
        return self.found(track, phrase, since, Lane.HEARTBEAT, quote, anomaly=0.0, momentary=True, cause="new")
