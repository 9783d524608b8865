"""The engine's front: states and time go in, and `output` fills."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from unicodedata import normalize

from ..clock import HOUR, MINUTE, Clock
from ..detectors.asked.submitted import Submission, submitted_finding
from ..detectors.upkeep.error import error_finding
from ..entity import Cause, Entity
from ..finding import Finding, Lane, Quote, key_of
from ..judging.aras import PATIENCE, Decision
from ..kinds import Kind
from ..problems.household import Recipient
from ..rules.conversion import Conversion
from ..rules.rule import RuleKind
from ..text import clean
from ..watching.house import House
from ..watching.track import Attributes
from .agenda import Agenda
from .carrying.adoption import adopt
from .carrying.rename import rename
from .carrying.retime import follow_zone, lose_today, retime
from .conditions import Conditions
from .cycles.schedule import Cycle, Schedule
from .cycles.sleep import Sleep
from .cycles.systems import Systems
from .effects import Faults, Output, Renamed, SleepDue, SystemsDue
from .message import Message
from .rulebook import Rulebook
from .settings import Settings
from .state import Funnel, Phase, State
from .telling.calling import Calling
from .telling.dispatch import Dispatch
from .telling.follow_through import FollowThrough
from .telling.judge import Judge
from .telling.problems import Problems
from .telling.triage import Triage
from .watcher import Watcher

_NEW_ERRORS_A_DAY = 20
# A clock that is corrected by less than this upsets no timer.
CLOCK_SLACK = MINUTE


class Engine:
    """Synchronous and free of I/O. Call `advance` at `due`, and before any call that takes no time."""

    def __init__(self, settings: Settings, state: State, now: float) -> None:
        overall = state.overall
        self.settings = settings
        self.state = state
        self.output = Output()
        self.faults = Faults()
        self.clock_jump: Callable[[], float] = lambda: 0.0
        """Returns how far the clock has been set, as against time passing, since it was last asked."""
        self.converter: Callable[[str | None, str, str], Conversion | None] = lambda device_class, old, new: None
        self.clock = Clock(settings.zone, now, overall.downtime)
        self.house = House(self.clock, overall.empty_days, overall.life, overall.warmth)
        self.house.progress = overall.progress
        self.house.patience = PATIENCE[settings.sensitivity]
        self.judge = Judge(state, self.house, settings.sensitivity, gives_briefing=settings.gives_briefing)
        self.dispatch = Dispatch(state, self.clock, self.judge, self.output, self._addressee)
        self.calling = Calling(state, self.house, self.output, settings.quiet)
        self.follow = FollowThrough(
            state, self.house, self.judge, self.dispatch, self.calling, self.output, self.faults
        )
        self.dispatch.on_send = self.follow.review
        self.problems = Problems(state, self.clock, self.judge, self.dispatch, self.follow, self.output)
        self.conditions = Conditions(state, self.clock, self.problems.on_close, self.follow.on_change)
        self.watcher = Watcher(state, self.house, self.conditions, self.output.events, self._end_away_mode, self.faults)
        self.triage = Triage(state, self.conditions, self.watcher, self.judge, self.dispatch, self.output)
        self.systems = Systems(state, self.house)
        self._agenda = Agenda(self.house, self.conditions, self.faults, self._at_once)
        self.rulebook = Rulebook(
            state, self.house, self.watcher, self.dispatch, self.triage, self.systems, self.follow, self._agenda
        )
        self.sleep = Sleep(state, self.clock, self.watcher, self.judge)
        self._schedule = Schedule(settings, self.clock, overall.cycles_run)
        self._known_as = self._ids_by_uid()
        self._new_errors = 0
        self.resume(now)

    def resume(self, now: float) -> None:
        """Take up after a time in which nothing was watched. Each entity's present state should follow, by `watch`."""
        overall = self.state.overall
        self.clock.reset(now)
        self._resumed = now - 1
        if 0 < overall.alive < now:
            self.clock.note_downtime(overall.alive, now)
        elif overall.alive > now + CLOCK_SLACK:
            self._retime(lambda at: min(at, self._resumed))
            lose_today(self.state, self.clock)
        follow_zone(self.state, self.clock)
        overall.alive, overall.last_spoke = now, min(overall.last_spoke or now, now)
        self._schedule.start()
        self._turn_the_day()
        self.follow.resume()
        self.rulebook.revive()
        self.house.started = now
        self._agenda.replan()
        self._next_tick = min(self._schedule.next_due(), self.clock.slot_end)

    @property
    def due(self) -> float:
        """Return when there is next something to do, even if no state changes."""
        timers = self.house.timers
        due = min(self._next_tick, self.house.rules.next_expiry, self.follow.due, self._agenda.due)
        return timers[0][0] if timers and timers[0][0] < due else due

    def advance(self, now: float) -> None:
        """Do all that has fallen due, each at its own time."""
        if jump := self.clock_jump():
            self._follow_jump(now, jump)
        while (due := self.due) <= now:
            self.clock.set(due)
            self._run_timers(due)
            self._at_once()
            if self._agenda.due <= due:
                with self.faults.contained("rules"):
                    for spent in self._agenda.run():
                        self.rulebook.remove(spent.id)
            if self.house.rules.next_expiry <= due:
                with self.faults.contained("rules"):
                    self.rulebook.expire()
                if self.house.rules.next_expiry <= due:  # it failed, and trying again at once would never end
                    self.house.rules.next_expiry = due + HOUR
            if min(self.follow.due, self._next_tick) <= due:
                self._review_problems()
            if self._next_tick <= due:
                self._next_tick = self.clock.slot_end  # likewise
                with self.faults.contained("schedule"):
                    self._tick()
        self.clock.set(now)
        self.state.overall.alive = self.clock.now

    def observe(
        self,
        entity_id: str,
        state: str | None,
        at: float,
        cause: Cause = Cause.PERSON,
        attributes: Attributes | None = None,
    ) -> None:
        """Take a change of a watched entity: in its state, its attributes or both."""
        if at >= self.due:
            self.advance(at)
        self.clock.set(at)
        track = self.watcher.tracks.get(entity_id)
        if track and attributes is not None:
            self.watcher.take_attributes(track, attributes)
            if track.asked and state is None and track.due <= self.clock.now:
                self.advance(self.clock.now)
        if track and state is not None:
            self.state.overall.funnel.changes += 1
            self.watcher.observe(track, state, cause)
            if self.conditions.urgent:
                self._at_once()

    def watch(
        self, entity: Entity, state: str, since: float, attributes: Attributes | None = None, *, at_start: bool = False
    ) -> None:
        """Begin watching an entity, or take its new description. One known under another id keeps its past."""
        holder = self.state.statuses.get(entity.entity_id)
        # At a start, every uid differs if the database has moved to a new installation.
        is_another = not at_start and bool(holder and holder.uid and entity.uid and holder.uid != entity.uid)
        if entity.uid:
            old = self._known_as.pop(entity.uid, entity.entity_id)  # and with it the stored copy of the uid
            self._known_as[entity.uid] = entity.entity_id
            if old != entity.entity_id and (status := self.state.statuses.get(old)) and status.uid == entity.uid:
                self.watcher.release(old)
                self.watcher.release(entity.entity_id)
                rename(self.state, old, entity.entity_id)
                self.rulebook.reload()
                self.watcher.recall_watches()
                self.output.effects.append(Renamed(old, entity.entity_id))
        with self.faults.contained("watching"):
            self._follow_unit(entity)
            self.watcher.watch(entity, state, since, attributes or {}, at_start=at_start)
            self.rulebook.follow_sensor(entity, is_another=is_another)
        self._at_once()

    def has_rule(self, entity_id: str, uid: str | None) -> bool:
        """Tell whether a rule names an entity, under this id or the one that it had before."""
        entities = self.house.rules.entities
        return entity_id in entities or self._known_as.get(uid or "") in entities

    def unwatch(self, entity_id: str) -> None:
        self.watcher.release(entity_id)
        for kind in Kind:
            self.conditions.drop(key_of(kind, entity_id))
        for finding in self.state.findings_of(entity_id) if self.house.rules.find(RuleKind.WATCH, entity_id) else ():
            self.conditions.drop(finding.key)

    def set_recipients(self, recipients: Sequence[Recipient]) -> None:
        """Take those who can be told. One who is new hears of the problems that nobody has answered."""
        self.calling.recipients, self.follow.due = recipients, self.clock.now

    def set_briefing(self, is_on: bool) -> None:
        """Switch the morning briefing. What waited meanwhile is in the next one, if it still holds."""
        self.settings, self.judge.gives_briefing = replace(self.settings, gives_briefing=is_on), is_on

    def note_gone(self, entity_id: str) -> None:
        """Take an entity's problems off the list. They are closed unless it is soon back."""
        self.follow.gone.setdefault(entity_id, self.clock.now)
        self.follow.due = self.clock.now

    def note_back(self, entity_id: str) -> bool:
        """Take note that an entity is there, and tell whether it had been gone."""
        if self.follow.gone.pop(entity_id, None) is None:
            return False
        self.follow.due = min(self.follow.due, self.clock.now + 1)  # once its state has been taken
        return True

    def sound_test_alarm(self) -> None:
        """Raise a critical problem that says it is a test."""
        finding = Finding(Kind.TEST, "", "", "test", self.clock.now, Lane.AT_ONCE, priority=2, momentary=True)
        self.state.conditions.drop(finding.key)  # someone who has just muted their phone tries again at once
        self.conditions.note(finding)
        self._at_once()
        self._review_problems()

    def report_error(self, source: str, message: str, times: int = 1) -> None:
        """Take an error that was logged so many times. It is told once it recurs or persists, and then not again."""
        finding, conditions = error_finding(source, message, self.clock.now, times), self.state.conditions
        if (condition := conditions.get(finding.key)) and isinstance(quote := condition.finding.evidence, Quote):
            condition.finding = replace(condition.finding, evidence=replace(quote, times=quote.times + times))
        elif self.state.novelty(finding.key) == 2:
            untold = (each.finding for each in conditions.values() if each.phase is not Phase.DONE)
            waiting = {other.name for other in untold if other.kind is Kind.ERROR}
            has_room = self._new_errors < _NEW_ERRORS_A_DAY
            if not (has_room and (earned := self.state.overall.errors.take(finding, self.clock, waiting))):
                return
            self._new_errors += 1
            self.conditions.note(earned)
        self.state.mention(finding.key, self.clock.now)

    def submit(self, submission: Submission) -> Decision | None:
        """Judge an automation's own notification now. A repeat within the hour gets no decision of its own."""
        submission = replace(submission, text=clean(submission.text), about=clean(submission.about or "") or None)
        key = key_of(Kind.SUBMITTED, submission.subject)
        self.conditions.prune()
        self.conditions.note(submitted_finding(submission, self.state.novelty(key), self.clock.now))
        return next(iter(self.triage.judge_now([self.state.conditions[key]])), None)

    def adopt(self, learner: "Engine | None") -> None:
        """Take over what another engine learned from the history, if there was any, and begin to speak."""
        overall = self.state.overall
        overall.has_learned, overall.knows_things, overall.last_spoke = True, True, self.clock.now
        if learner:
            adopt(self.state, self.watcher, self.rulebook, learner.state, learner.watcher)
            self.judge.recount_maturity()
        self.watcher.reconsider(list(self.watcher.tracks.values()))

    def end_sleep(self) -> Message | None:
        """Finish Sleep, and return the briefing as it stands."""
        self.sleep.finish()
        self._known_as = self._ids_by_uid()
        self.systems.age()
        return self.dispatch.draft_briefing(self.triage.write_briefing())

    def _run_timers(self, due: float) -> None:
        timers = self.house.timers
        while timers and timers[0][0] <= due:
            try:
                self.watcher.run_timer()
            except Exception as error:
                self.faults.report("timers", error)

    def _at_once(self) -> None:
        try:
            self.triage.at_once()
        except Exception as error:
            self.faults.report("judging", error)
            # A hazard must not be lost with whatever it was being judged beside.
            for condition in self.conditions.in_phase(Phase.WAITING):
                if condition.finding.kind.description.is_vital:
                    with self.faults.contained("judging"):
                        self.triage.judge_now([condition])

    def _review_problems(self) -> None:
        with self.faults.contained("problems"):
            self.problems.review()
            return
        self.follow.due = self.clock.now + MINUTE

    def _tick(self) -> None:
        """Keep house: at each half hour, and whenever a cycle is due."""
        self._turn_the_day()
        if self.house.empty_for(HOUR):
            self.house.empty_days.note(1)
        self.watcher.survey()
        for cycle in self._schedule.take_due():
            with self.faults.contained(cycle):
                self._run(cycle)
        self._next_tick = min(self._schedule.next_due(), self.clock.slot_end)

    def _run(self, cycle: Cycle) -> None:
        match cycle:
            case Cycle.SLEEP:
                self.output.effects.append(SleepDue())
            case Cycle.SYSTEMS:
                self.systems.offer_rules()
                self.output.effects.append(SystemsDue())
            case Cycle.HEARTBEAT:
                self.triage.heartbeat()
            case Cycle.BRIEFING:
                self.dispatch.brief(self.triage.write_briefing())

    def _follow_jump(self, now: float, jump: float) -> None:
        """Move what this run timed by the old clock. A Raspberry Pi starts with a stale one, and corrects it later."""
        resumed = self._resumed
        self.clock.reset(now)
        self._retime(lambda at: at + jump if at >= resumed else min(at, resumed + jump))
        self.resume(now)
        self.house.timers.clear()
        for track in self.watcher.tracks.values():
            track.due, track.came_up, track.booted = inf, track.came_up + jump, track.booted + jump
            track.interrupt()
        self.watcher.reconsider(list(self.watcher.tracks.values()))

    def _retime(self, move: Callable[[float], float]) -> None:
        retime(self.state, self.clock, move)
        self.rulebook.reload()
        for track in self.watcher.tracks.values():
            track.findings = {kind: found.moved(move) for kind, found in track.findings.items()}

    def _follow_unit(self, entity: Entity) -> None:
        """Let go of the last reading, and restate the rules, before anything is judged in a new unit."""
        entity_id = entity.entity_id
        track, habits = self.watcher.tracks.get(entity_id), self.state.habits.get(entity_id)
        if not entity.unit or not (status := self.state.statuses.get(entity_id)):
            return
        old = status.unit or (habits.levels.unit if habits and habits.levels else None)
        if old and normalize("NFKC", old) != normalize("NFKC", entity.unit):  # there are two signs for "micro"
            status.state = status.value = status.activity = None
            if track:
                track.unconfirmed = None
                track.findings.pop(Kind.OUT_OF_RANGE, None)
            self.conditions.drop(key_of(Kind.OUT_OF_RANGE, entity_id))
            self.rulebook.convert(entity_id, self.converter(entity.device_class, old, entity.unit))

    def _turn_the_day(self) -> None:
        overall = self.state.overall
        if overall.day != self.clock.day:
            self.watcher.plan_reviews()
            for habit in (overall.empty_days, overall.life, overall.warmth.falls):
                habit.close_day(keep=overall.day not in overall.paused_days)
            overall.day, overall.funnel, self._new_errors = self.clock.day, Funnel(), 0
            self.rulebook.note_pause()
            follow_zone(self.state, self.clock)

    def _ids_by_uid(self) -> dict[str, str]:
        return {status.uid: entity_id for entity_id, status in self.state.statuses.items() if status.uid}

    def _addressee(self) -> str | None:
        person = self.house.residents.get(self.settings.primary_resident or "")
        return person.entity.name if person else None

    def _end_away_mode(self) -> None:
        self.rulebook.remove(RuleKind.AWAY.value)  # a mode's id is its kind
