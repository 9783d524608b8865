"""The tracks: feeding them states, asking their detectors, and summing each one's day up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from heapq import heappop
from math import inf
from zlib import crc32

from ..clock import MINUTE
from ..detectors import DETECTORS, HOME_DETECTORS, NOT_FOR
from ..detectors.asked.taught import asks_if_missing, check_watches, held_by, lapsed
from ..entity import Cause, Entity, Event, Signal
from ..finding import Finding, Watch, key_of
from ..kinds import Kind
from ..roles.form import Form
from ..rules.rule import Rule, RuleKind
from ..watching.habits import Habits
from ..watching.house import House
from ..watching.track import Attributes, Status, Track
from .capture import Capture
from .carrying.activity import resume_activity
from .conditions import Conditions
from .effects import Faults
from .review import close_day, take_stock
from .state import State

# Thousands of entities summed up at the stroke of midnight would stall the event loop.
_REVIEWS_SPREAD_OVER = int(10 * MINUTE)
_RECHECK_PACE = 0.002
# While Home Assistant starts, the entities of a dead integration are not there at all.
_LOADING = 10 * MINUTE
# How often to ask again whether a finding that matters only in some circumstances has come to.
_CIRCUMSTANCES_CHANGE = MINUTE


@dataclass(eq=False, repr=False)
class Watcher:
    """Knows every watched entity."""

    _state: State
    house: House
    _conditions: Conditions
    _events: list[Event]
    _on_arrival: Callable[[], None]
    _faults: Faults

    def __post_init__(self) -> None:
        self.tracks = self.house.tracks
        self.attributes = {name for detectors in DETECTORS.values() for each in detectors for name in each.attributes}
        """The names of those that any detector reads."""
        self.attributes_of: Callable[[str], Attributes] = lambda entity_id: {}
        """Returns an entity's present attributes, for a rule that is the first to ask about one."""
        self.house.unreachable = self._state.overall.unreachable
        self._clock = self.house.clock
        self._started = self.house.clock.now
        self._capture = Capture(self.house, self._events, self._on_presence)

    def watch(self, entity: Entity, state: str, since: float, attributes: Attributes, *, at_start: bool) -> None:
        """Begin or go on watching an entity, given its state now and when Home Assistant says that began."""
        entity_id, now = entity.entity_id, self._clock.now
        if track := self.tracks.get(entity_id):
            track.describe(entity)
        else:
            status = self._state.statuses.get(entity_id) or Status(since=min(since, now))
            habits = self._state.habits.get(entity_id) or self._state.habits.put(
                entity_id, Habits(self._clock.day, now)
            )
            track = self.tracks[entity_id] = Track(entity, self._state.statuses.put(entity_id, status), habits)
            for detector in DETECTORS[track.signal]:
                condition = self._state.conditions.get(key_of(detector.kind, entity_id))
                if condition and not condition.finding.momentary:
                    track.findings[detector.kind] = condition.finding
            has_watches = self.house.rules.find(RuleKind.WATCH, entity_id) is not None
            if has_watches or key_of(Kind.TAUGHT, entity_id) in self._state.conditions:
                stored = self._state.findings_of(entity_id)
                track.findings |= {each.slot: each for each in stored if each.rule_id and not each.momentary}
            # One that shows up already wet has just booted. One that shows up dry has shown that it can read dry.
            if state == "on":
                track.booted = min(since, now)
        track.status.uid, track.status.unit = entity.uid, entity.unit or track.status.unit
        for kind in NOT_FOR[track.signal]:  # found under another class, and nothing would ever end it
            track.findings.pop(kind, None)
            self._conditions.drop(key_of(kind, entity_id))
        if at_start:
            track.came_up, track.unseen = now, True
            if track.status.state is not None:  # a restart makes every state new, and a reload none
                track.booted = min(since, now)
            track.interrupt()
        if (
            entity.device
            and track.form is not Form.NONE
            and entity_id not in (ids := self.house.devices.get(entity.device, ()))
        ):
            self.house.devices[entity.device] = (*(other for other in ids if other in self.tracks), entity_id)
            for part in self.house.parts_of(track):  # what each is depends on the others
                part.review_at = -inf
        self._review(track)
        track.asked = self.house.rules.attributes.get(entity_id)
        self.take_attributes(track, attributes)
        is_new = track.status.state is None
        self._capture.take(track, state, Cause.PERSON)
        if is_new and entity.hints:  # whether a name is believed may depend on the first reading
            track.review_at = -inf
        if track.signal is Signal.PERSON:
            self.house.residents[entity_id] = track
            self.house.count_residents()
        self.house.wake_followers(track)
        self.check(track)

    def inherit(self, taught: Track) -> None:
        """Take an entity's habits from the history and, if its state, run or rest goes on, when that began."""
        if track := self.tracks.get(entity_id := taught.entity.entity_id):
            present, past = track.status, taught.status
            track.habits = self._state.habits.put(entity_id, taught.habits)
            track.gauge, track.load = taught.gauge, taught.load
            if present.state in (past.state, None):
                missing_since = present.missing_since and (past.missing_since or present.missing_since)
                status = replace(past, unit=present.unit, missing_since=missing_since)
                track.status = self._state.statuses.put(entity_id, status)
            elif (
                track.signal is Signal.FLOW and past.state and not past.missing_since and past.active == present.active
            ):
                present.since = past.since
            # This has it reviewed too: it may change, and be judged, before the rest have been passed on.
            track.take_signal(taught.signal if present.state is None else track.signal)
            if track.form is taught.form:
                resume_activity(track, taught, self._clock)

    def release(self, entity_id: str) -> None:
        """Stop following an entity, leaving what is stored of it."""
        if track := self.tracks.pop(entity_id, None):
            track.due = -inf
            self.house.wake_followers(track)
            if self.house.residents.pop(entity_id, None):
                self.house.count_residents()

    def take_attributes(self, track: Track, attributes: Attributes) -> None:
        is_a_thermostat = track.form is Form.THERMOSTAT
        if not (is_a_thermostat or track.asked):
            return
        names = (*(self.attributes if is_a_thermostat else ()), *(track.asked or ()))
        if (read := {name: attributes[name] for name in names if name in attributes}) != track.attributes:
            track.attributes = read
            self.house.wake(track, self._clock.now)
            self.house.wake_followers(track)

    def follow_attributes(self, before: Iterable[str]) -> None:
        """Read what the rules now ask about, given the entities whose attributes they asked about before."""
        asked = self.house.rules.attributes
        for track in filter(None, map(self.tracks.get, {*before, *asked})):
            if track.asked != (names := asked.get(track.entity.entity_id)):
                track.asked = names
                self.take_attributes(track, {**track.attributes, **self.attributes_of(track.entity.entity_id)})

    def observe(self, track: Track, state: str, cause: Cause) -> None:
        if self.house.followers:
            self.house.wake_followers(track)
        if self._clock.now >= track.review_at:
            self._review(track)
        try:
            if not (self._capture.take(track, state, cause) or track.is_taught):
                return
        except Exception as error:  # the status may have changed before that
            self._faults.report("capture", error)
        self.check(track)

    def check(self, track: Track, *, has_new_limits: bool = False) -> None:
        """Ask the detectors. What was found of an entity stands while it is unavailable: nothing shows it is over."""
        if self._clock.now >= track.review_at:
            self._review(track)
        if track.unconfirmed and self._capture.confirm(track):
            self.house.wake_followers(track)
        house, findings, entity_id = self.house, track.findings, track.entity.entity_id
        is_missing = track.status.missing_since is not None
        is_a_copy = house.is_a_copy(track)
        self._state.statuses.dirty.add(entity_id)
        for detector in DETECTORS[track.signal]:
            kind = detector.kind
            if is_missing and not (
                detector.looks_while_missing or (track.usual.entry and kind in track.status.moments)
            ):
                continue
            if is_a_copy and kind not in findings:
                continue
            try:
                finding = detector.check(track, house)
            except Exception as error:  # what it found before stands
                self._faults.report(kind, error)
                continue
            if finding:
                if not finding.momentary:
                    findings[kind] = finding
                    if house.rules.find(RuleKind.CONDITION, entity_id):
                        house.wake(track, self._clock.now + _CIRCUMSTANCES_CHANGE)
                self._conditions.note(finding)
            elif kind in findings and has_new_limits:  # it is no longer a breach, but it has not ended
                self.dismiss(track, kind)
            elif kind in findings:
                self._conditions.end(findings.pop(kind).key)
        if (track.is_taught or findings) and (not is_missing or asks_if_missing(track, house)):
            with self._faults.contained(Kind.TAUGHT):
                self._follow_watches(track)

    def _follow_watches(self, track: Track) -> None:
        for rule in lapsed(track, self.house):
            self.drop_watch(rule)
        found = check_watches(track, self.house) if track.is_taught else []
        holding = {finding.slot: finding for finding in found if not finding.momentary}
        for finding in held_by(track):
            if finding.slot not in holding:
                self._conditions.end(track.findings.pop(finding.slot).key)
        track.findings |= holding
        for finding in found:
            self._conditions.note(finding)

    def recall_watches(self) -> None:
        """Take the watches' findings from the stored conditions again, after the ids of their rules have changed."""
        for condition in self._state.conditions.values():
            finding = condition.finding
            if finding.rule_id and (track := self.tracks.get(finding.subject)) and finding.slot in track.findings:
                track.findings[finding.slot] = track.findings[finding.slot].with_rules(finding.rule_ids)

    def dismiss(self, track: Track, kind: Kind) -> None:
        """Let a condition go without calling it over."""
        if finding := track.findings.pop(kind, None):
            self._conditions.drop(finding.key)

    def drop_watch(self, rule: Rule) -> None:
        """Take a watch out of what was found, whether or not its entity is there. What it alone met is let go."""
        track = self.tracks.get(rule.subject)
        held = track.findings if track else {}
        if status := self._state.statuses.get(rule.subject):
            status.moments.pop(rule.id, None)
        for finding in self._state.findings_of(rule.subject):
            if finding.momentary or rule.id not in finding.rule_ids:
                continue
            if others := [each for each in finding.rule_ids if each != rule.id and each in self._state.rules]:
                held[finding.slot] = finding.with_rules(others)
                self._conditions.note(held[finding.slot])
            else:
                held.pop(finding.slot, None)
                self._conditions.drop(finding.key)

    def run_timer(self) -> None:
        at, _, track = heappop(self.house.timers)
        if at == track.due:
            track.due = inf
            self.check(track)

    def plan_reviews(self) -> None:
        """Have each entity's past day summed up soon. One that changes before then is summed up at that moment."""
        for entity_id, track in self.tracks.items():
            self.house.wake(track, self._clock.now + crc32(entity_id.encode()) % _REVIEWS_SPREAD_OVER)

    def reconsider(self, tracks: list[Track]) -> None:
        """Have entities judged afresh, at a pace that leaves the event loop free."""
        for position, track in enumerate(tracks):
            track.review_at = -inf
            self.house.wake(track, self._clock.now + position * _RECHECK_PACE)

    def can_confirm(self, finding: Finding) -> bool:
        """Tell whether a finding is known to hold at this moment."""
        if finding.momentary or not finding.is_entity:
            return True
        track = self.tracks.get(finding.subject)
        if track and isinstance(watch := finding.evidence, Watch) and (watch.states or watch.attribute):
            return track.status.missing_since is None or track.shown in watch.states  # it goes by what is reported
        if track is None or track.unconfirmed or finding.easing:
            return False
        return track.status.missing_since is None or finding.kind.description.is_about_the_sensor

    def survey(self) -> None:
        """Ask the detectors of the whole home."""
        if 0 <= self._clock.now - self._started < _LOADING:
            return
        house, unreachable = self.house, self.house.unreachable
        for detector in HOME_DETECTORS:
            with self._faults.contained(detector.kind):
                self._conditions.replace_all(
                    detector.kind, detector.check(house, self._conditions.subjects(detector.kind))
                )
        self._state.overall.unreachable = house.unreachable
        self.reconsider([self.tracks[e] for e in sorted(unreachable - house.unreachable) if e in self.tracks])

    def recount(self) -> None:
        """Follow a change in who is home, which the lights that are on depend upon."""
        house = self.house
        before = house.empty_since
        house.count_residents()
        if house.empty_since != before:
            self.reconsider([t for t in self.tracks.values() if t.signal is Signal.LIGHT and t.status.active])

    def _on_presence(self, person: Track) -> None:
        if person.status.active and person.status.since > person.habits.first_seen:
            self.house.note_arrival()
            self._on_arrival()
        self.recount()

    def _review(self, track: Track) -> None:
        try:
            if track.habits.day != self._clock.day:
                close_day(track, self.house, self._state.overall.paused_days)
                self._state.habits.dirty.add(track.entity.entity_id)
            take_stock(track, self.house)
        except Exception as error:  # a hazard needs no habits
            self._faults.report("habits", error)
        track.review_at = self._clock.day_end
