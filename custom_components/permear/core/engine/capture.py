"""From raw states to real changes. Every state change in the home passes through here, so it is written for speed."""

from collections.abc import Callable
from datetime import datetime
from math import inf

from ..clock import HOUR, MINUTE
from ..detectors import DETECTORS
from ..detectors.asked.call import note_unseen_call
from ..entity import JAMMED, MISSING, Cause, Event, Signal, is_active, number_in
from ..kinds import Kind
from ..roles.role import Role
from ..watching.gauge import Gauge
from ..watching.house import House
from ..watching.no_reading import SUSPECT, is_no_reading
from ..watching.track import FOUND_OPEN, LOST_AT, SHORT_GAP, Track
from .metering import take_flow, take_power, take_total
from .signs_of_life import SIGNS_OF_LIFE, note_sign_of_life

# A TV that wakes to fetch an update is on for about a minute.
_BLIP = 90.0
# A hub that reconnects may first repeat an old "open". Nobody gets through a door in less time than this.
_REPLAYED = 3.0
# A leap is believed once another reading agrees with it, or once the slowest sensors would have corrected it.
_GLITCH = 15 * MINUTE
# Enough to see what follows what. A chattering sensor's other changes add nothing but rows.
_EVENTS_AN_HOUR = 12
# After a start, integrations take this long to replace the states that were restored.
_SETTLING = 30.0
_IN_BETWEEN = ("locking", "unlocking")
_SLEEPERS = (Signal.MOTION, Signal.OPENING, Signal.LOCK)


class Capture:
    """Keeps each track's status and habits, and buffers its events."""

    def __init__(self, house: House, events: list[Event], on_presence: Callable[[Track], None]) -> None:
        self._house = house
        self._clock = house.clock
        self._events = events
        self._on_presence = on_presence

    def take(self, track: Track, state: str, cause: Cause) -> bool:
        """Take a reported state, and tell whether the detectors should look."""
        status, gauge, track.shown = track.status, track.gauge, state
        if state in MISSING:
            status.gives_a_code = False
            track.mute_since = self._clock.now if state != "unavailable" else inf
            return self._go_missing(track)
        value = None
        if gauge is not None:
            if (value := number_in(state)) is None:
                return False
            if value in SUSPECT and is_no_reading(value, self._last_reading(track), track.entity):
                status.gives_a_code = True
                return self._go_missing(track)
        came_back = status.missing_since is not None
        if track.signal is Signal.STATUS and (came_back or track.unseen):
            note_unseen_call(track, self._house, state)
        timely, track.unseen = not track.unseen, False
        if came_back:
            timely = (self._come_back(track) and timely) or self._was_woken(track, state)
        if state == status.state:
            track.unconfirmed = None
            if not (track.load and track.load.since == inf):
                return came_back
        if gauge is not None and value is not None:
            return self._reading(track, gauge, state, value) or came_back
        if track.signal is Signal.TOTAL:
            return self._total(track, state) or came_back
        if track.signal is Signal.BACKGROUND:
            status.state, status.since = state, self._clock.now
            return False
        has_reconnected = came_back and timely and track.mute_since == inf
        if has_reconnected and track.signal is Signal.OPENING and state == "on" and not status.active:
            track.unconfirmed = state, self._clock.now, cause
        else:
            self._discrete(track, state, cause, timely=timely)
        return True

    def confirm(self, track: Track) -> bool:
        """Believe a doubtful state once it has lasted, and tell whether it has."""
        if track.unconfirmed is None:
            return False
        state, at, cause = track.unconfirmed
        wait = _GLITCH if track.gauge else _REPLAYED if track.signal is Signal.OPENING else _BLIP
        if not self._house.lasted(track, at, wait):
            return False
        if track.gauge:
            self._reading(track, track.gauge, state, float(state))
        else:
            self._change(track, state, at, cause, active=not track.status.active, timely=True)
        track.unconfirmed = None
        return True

    def _last_reading(self, track: Track) -> float | None:
        """Return it, unless it is a cold store's from before a long gap: melting ice reads exactly zero."""
        status = track.status
        is_stale = status.missing_since is not None and self._clock.now - status.missing_since > HOUR
        return None if is_stale and track.role is Role.COLD_STORE and not status.gives_a_code else status.value

    def _go_missing(self, track: Track) -> bool:
        status = track.status
        if status.missing_since is not None:
            return False
        if track.gauge and status.value is not None:
            track.gauge.close_slots(status.value, self._clock)
        if track.load and track.habits.use and status.activity:
            track.load.count(status.activity, self._clock.now)
            track.load.interrupt()
            if track.role is Role.SOLAR and status.activity.is_stirring:  # many inverters leave the network at dusk
                status.activity.stir(track.habits.use, self._clock.now, goes_on=False)
        status.missing_since, track.unconfirmed = self._clock.now, None
        return True

    def _come_back(self, track: Track) -> bool:
        """Return whether the gap was short."""
        status, clock = track.status, self._clock
        since = status.missing_since or clock.now
        status.missing_since, track.came_up, track.booted = None, clock.now, clock.now
        if status.state is not None:
            track.habits.outages.note(clock.elapsed(since))
        if track.signal is Signal.HAZARD:
            status.moments[LOST_AT] = since
        is_short = clock.now - since < SHORT_GAP
        if status.state is None and (track.signal is Signal.HAZARD or not is_short):
            status.since = clock.now  # its first state did not begin while it had none
        if track.gauge and not is_short:
            track.gauge.interrupt()
            status.moments.clear()
        if status.activity and not is_short and track.role is not Role.SOLAR:
            status.activity.restart(clock.now)
        return is_short

    def _was_woken(self, track: Track, state: str) -> bool:
        """After a restart, a sensor that sleeps on a battery is `unknown` until something next sets it off."""
        has_slept = self._clock.now - track.mute_since > SHORT_GAP
        return has_slept and track.signal in _SLEEPERS and is_active(track.domain, state)

    def _reading(self, track: Track, gauge: Gauge, state: str, value: float) -> bool:
        status, clock, load = track.status, self._clock, track.load
        now, held = clock.now, status.value
        if held is None:
            held = value
        elif abs(value - held) > gauge.leap:
            doubted = track.unconfirmed
            if doubted is None or abs(value - float(doubted[0])) > gauge.leap:
                track.unconfirmed = state, now, Cause.PERSON
                return True
        track.unconfirmed = None
        if now >= gauge.slot_end:
            gauge.close_slots(held, clock)
        if value < gauge.least:
            gauge.least = value
        elif value > gauge.most:
            gauge.most = value
        if value != held:
            if value > held:
                gauge.levels.rises += 1
            else:
                gauge.levels.falls += 1
            if now - status.since > track.habits.silences.today:
                self._note_silence(track)
            if now >= track.quota_end:  # one a day keeps it in memory
                track.quota_end = track.review_at
                self._events.append(Event(now, track.entity.entity_id, state, Cause.AUTOMATION))
            status.since = now
        status.state, status.value = state, value
        if load and not load.low <= value < load.high and take_power(track, load, value, clock):
            return True
        return not gauge.calm[0] <= value <= gauge.calm[1] or bool(status.moments or track.findings)

    def _total(self, track: Track, state: str) -> bool:
        status, use = track.status, track.habits.use
        if (value := number_in(state)) is None or use is None:
            return False
        take_total(track, use, value, self._clock)
        status.state, status.since = state, self._clock.now
        return track.role is not None

    def _note_silence(self, track: Track) -> None:
        since = track.status.since
        # A gap in which it was unavailable, or unwatched, says nothing of how long it rests.
        if since >= track.came_up:
            track.habits.silences.note(self._clock.now - since)

    def _discrete(self, track: Track, state: str, cause: Cause, *, timely: bool) -> None:
        status, signal, now = track.status, track.signal, self._clock.now
        is_sensor = track.domain == "sensor"
        value = number_in(state) if is_sensor else None
        if signal is Signal.BUTTON:
            self._press(track, state, cause)
        elif is_sensor and signal is Signal.STATUS:
            if value is not None and status.state is None:
                track.take_signal(Signal.MEASUREMENT)
                status.state, status.value = state, value
            else:
                self._change(track, state, now, cause, active=True, timely=timely)
        elif is_sensor and signal is Signal.BATTERY:
            if value is not None and 0 <= value <= 100:
                status.state, status.value, status.since = state, value, now
        elif state == JAMMED:  # it has neither locked nor unlocked
            status.state = state
        elif state not in _IN_BETWEEN and (value is not None or not is_sensor):
            if value is not None and track.habits.use:
                take_flow(track, track.habits.use, value, self._clock)
            active = is_active(track.domain, state) if value is None else value > 0
            if status.state is not None and active == status.active:
                status.state, track.unconfirmed = state, None
            elif signal is Signal.APPLIANCE and timely and status.state is not None and cause is Cause.PERSON:
                track.unconfirmed = state, track.unconfirmed[1] if track.unconfirmed else now, cause
            else:
                self._change(track, state, now, cause, active=active, timely=timely)

    def _press(self, track: Track, state: str, cause: Cause) -> None:
        """Take an event entity's state, which is the time of its last event: an old one returns after each outage."""
        try:
            at = datetime.fromisoformat(state).timestamp()
        except ValueError:
            return
        status = track.status
        is_new = at > status.value if status.value is not None else at >= track.habits.first_seen
        if is_new:
            status.state = state
            self._change(track, state, min(at, self._clock.now), cause, active=True, timely=True)
        status.state, status.value = state, max(at, status.value or at)

    def _change(self, track: Track, state: str, at: float, cause: Cause, *, active: bool, timely: bool) -> None:
        status, runs = track.status, track.habits.runs
        is_event = status.state is not None
        if track.signal is Signal.OPENING:
            timely = self._was_seen(track, at, active=active, timely=timely)
        if is_event and runs and timely:
            if active:
                self._note_silence(track)
            elif self._clock.watched(status.since, at) and status.since > track.habits.first_seen:
                runs.note_length(at - status.since)
        if is_event:
            status.since = at
        status.state, status.active, status.cause, track.unconfirmed = state, active, cause, None
        if track.signal is Signal.PERSON:
            self._on_presence(track)
        if is_event:
            if active and runs and timely:
                self._start(track)
                runs.note_start(at, self._clock.slot)
                runs.automated += ((cause is Cause.AUTOMATION) - runs.automated) / 4
            self._buffer(track, state, at, cause)

    def _was_seen(self, track: Track, at: float, *, active: bool, timely: bool) -> bool:
        """Tell whether a door was seen to move. Some read open after each restart, until they are next used."""
        moments = track.status.moments
        if not active:
            return moments.pop(FOUND_OPEN, None) is None and timely
        if track.status.state is not None and at - self._clock.last_start < _SETTLING:
            moments[FOUND_OPEN] = at
            return False
        return timely

    def _start(self, track: Track) -> None:
        status, house = track.status, self._house
        for detector in DETECTORS[track.signal]:
            detector.on_start(track, house)
        may_be_an_intruder = track.usual.entry and Kind.ODD_HOUR in status.moments
        if status.cause is Cause.PERSON and track.signal in SIGNS_OF_LIFE and not house.is_a_copy(track):
            note_sign_of_life(house, track, may_be_an_intruder=may_be_an_intruder)

    def _buffer(self, track: Track, state: str, at: float, cause: Cause) -> None:
        if at >= track.quota_end:
            track.quota_end, track.events_left = at + HOUR, _EVENTS_AN_HOUR
        if track.events_left:
            track.events_left -= 1
            self._events.append(Event(at, track.entity.entity_id, state, cause))
