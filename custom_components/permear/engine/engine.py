"""The engine's front: states and time go in, and `output` fills."""

from dataclasses import replace

from ..attention.aras import PATIENCE
from ..attention.clock import HOUR, Clock
from ..attention.detectors.error import error_finding
from ..attention.entity import Cause, Entity
from ..attention.finding import Kind, Lane, key_of
from ..attention.house import House
from ..attention.rules import Rule, RuleKind
from .conditions import Conditions
from .dispatch import Dispatch
from .effects import Output, Renamed, SleepDue, drain
from .judge import Judge
from .rename import rename
from .rulebook import Rulebook
from .schedule import Cycle, Schedule
from .settings import Settings
from .sleep import Sleep
from .state import Condition, Standing, State
from .watcher import Watcher

# A moisture or safety sensor that went off on this many days of the history is a rain sensor or a weather warning.
_DAYS_OF_RAIN = 4
_NEW_ERRORS_A_DAY = 20


class Engine:
    """Synchronous and free of I/O. Call `advance` at `due`, and before any call that takes no time."""

    def __init__(self, settings: Settings, state: State, now: float) -> None:
        ledger = state.ledger
        self.settings = settings
        self.state = state
        self.output = Output()
        self.clock = Clock(settings.zone, now, ledger.downtime)
        self.house = House(self.clock, ledger.empty_days)
        self.house.patience = PATIENCE[settings.sensitivity]
        self.judge = Judge(state, self.house, settings.sensitivity)
        self.dispatch = Dispatch(state, self.clock, self.judge, self.output)
        self.conditions = Conditions(state, self.clock, self.dispatch.on_end)
        self.watcher = Watcher(state, self.house, self.conditions, self.output.events, self._end_away_mode)
        self.rulebook = Rulebook(state, self.house, self.watcher, self.dispatch)
        self.sleep = Sleep(state, self.clock, self.watcher, self.judge)
        self._schedule = Schedule(settings, self.clock, ledger.cycles_run)
        self._known_as = {status.uid: entity_id for entity_id, status in state.statuses.items() if status.uid}
        self._new_errors = 0
        self.resume(now)

    def resume(self, now: float) -> None:
        """Take up after a time in which nothing was watched. Each entity's present state should follow, by `watch`."""
        ledger = self.state.ledger
        self.clock.reset(now)
        if 0 < ledger.alive < now:
            self.clock.note_downtime(ledger.alive, now)
        ledger.alive, ledger.last_spoke = now, min(ledger.last_spoke or now, now)
        self._schedule.start()
        self._turn_the_day()
        self._next_tick = min(self._schedule.next_due(), self.clock.slot_end)

    @property
    def due(self) -> float:
        """Return when there is next something to do, even if no state changes."""
        timers = self.house.timers
        due = min(self._next_tick, self.house.rules.next_expiry)
        return timers[0][0] if timers and timers[0][0] < due else due

    def advance(self, now: float) -> None:
        """Do all that has fallen due, each at its own time."""
        timers = self.house.timers
        while (due := self.due) <= now:
            self.clock.set(due)
            while timers and timers[0][0] <= due:
                self.watcher.run_timer()
            self._judge_urgent()
            if self.house.rules.next_expiry <= due:
                self.rulebook.expire()
            if self._next_tick <= due:
                self._tick()
        self.clock.set(now)
        self.state.ledger.alive = self.clock.now

    def observe(self, entity_id: str, state: str, at: float, cause: Cause = Cause.PERSON) -> None:
        """Take a state change of a watched entity."""
        if at >= self.due:
            self.advance(at)
        self.clock.set(at)
        if track := self.watcher.tracks.get(entity_id):
            self.watcher.observe(track, state, cause)
            if self.conditions.urgent:
                self._judge_urgent()

    def watch(self, entity: Entity, state: str, since: float, *, at_start: bool = False) -> None:
        """Begin watching an entity, or take its new description. One known under another id keeps its past."""
        if entity.uid:
            old = self._known_as.get(entity.uid, entity.entity_id)
            self._known_as[entity.uid] = entity.entity_id
            if old != entity.entity_id and (status := self.state.statuses.get(old)) and status.uid == entity.uid:
                self.watcher.release(old)
                self.watcher.release(entity.entity_id)
                rename(self.state, old, entity.entity_id)
                self.rulebook.reload()
                self.output.effects.append(Renamed(old, entity.entity_id))
        self.watcher.watch(entity, state, since, at_start=at_start)
        self._judge_urgent()

    def unwatch(self, entity_id: str) -> None:
        self.watcher.release(entity_id)
        for kind in Kind:
            self.state.conditions.drop(key_of(kind, entity_id))

    def report_error(self, source: str, message: str) -> None:
        finding = error_finding(source, message, self.clock.now)
        if (condition := self.state.conditions.get(finding.key)) is not None:
            condition.finding = replace(condition.finding, count=(condition.finding.count or 1) + 1)
        elif self.state.novelty(finding.key) == 2:
            if self._new_errors >= _NEW_ERRORS_A_DAY:
                return
            self._new_errors += 1
            self.conditions.note(finding)
        self.state.mention(finding.key, self.clock.now)

    def adopt(self, learner: "Engine | None") -> None:
        """Take over what another engine learned from the history, if there was any, and begin to speak."""
        ledger = self.state.ledger
        ledger.has_learned, ledger.last_spoke = True, self.clock.now
        if learner:
            learned = learner.state.ledger
            ledger.days_lived, ledger.last_day_lived = learned.days_lived, learned.last_day_lived
            ledger.empty_days = self.house.empty_days = learned.empty_days
            ledger.downtime[:0] = learned.downtime
            for key, memory in learner.state.memories.items():
                self.state.memories.put(key, memory)
            for entity_id, taught in learner.watcher.tracks.items():
                self.watcher.inherit(taught)
                alarms = learner.state.memories.get(key_of(Kind.HAZARD, entity_id))
                if self.rulebook.may_dismiss(entity_id) and alarms and len(alarms.mentions) >= _DAYS_OF_RAIN:
                    rule = Rule(kind=RuleKind.NOT_A_HAZARD, subject=entity_id, created=self.clock.now, guessed=True)
                    self.rulebook.add(rule)
            self.watcher.recount()
            self.judge.take_stock()
        self.watcher.reconsider(list(self.watcher.tracks.values()))

    def heartbeat(self) -> None:
        """Judge all that has arisen since the last one and still holds."""
        self.conditions.prune()
        self._judge(self.conditions.standing(Standing.WAITING))

    def end_sleep(self) -> None:
        self.sleep.finish()
        self._write_briefing()

    def _write_briefing(self) -> None:
        self.conditions.prune()
        waiting = self.conditions.standing(Standing.WAITING)
        self._judge([condition for condition in waiting if condition.finding.lane is Lane.BRIEFING])

    def _brief(self) -> None:
        """Send what Sleep wrote, with what has come since and without what is over."""
        self._write_briefing()
        self.dispatch.brief([c for c in self.conditions.standing(Standing.HELD) if self.watcher.can_confirm(c.finding)])

    def _tick(self) -> None:
        """Keep house: at each half hour, and whenever a cycle is due."""
        self._turn_the_day()
        if self.house.empty_for(HOUR):
            self.house.empty_days.note(1)
        self.watcher.survey()
        for cycle in self._schedule.take_due():
            match cycle:
                case Cycle.SLEEP:
                    self.output.effects.append(SleepDue())
                case Cycle.HEARTBEAT:
                    self.heartbeat()
                case Cycle.BRIEFING:
                    self._brief()
        self._next_tick = min(self._schedule.next_due(), self.clock.slot_end)

    def _turn_the_day(self) -> None:
        ledger = self.state.ledger
        if ledger.day != self.clock.day:
            ledger.empty_days.close_day(keep=ledger.day not in ledger.paused_days)
            ledger.day, self._new_errors = self.clock.day, 0
            self.rulebook.note_pause()

    def _judge_urgent(self) -> None:
        if self.conditions.urgent:
            self._judge(list({c.finding.key: c for c in drain(self.conditions.urgent)}.values()))

    def _judge(self, conditions: list[Condition]) -> None:
        ready = [c for c in conditions if c.standing is Standing.WAITING and self._may_judge(c)]
        self.dispatch.carry_out([self.judge.decide(condition) for condition in ready])

    def _may_judge(self, condition: Condition) -> bool:
        finding = condition.finding
        if not self.state.ledger.has_learned:
            return finding.kind is Kind.HAZARD
        return self.watcher.can_confirm(finding)

    def _end_away_mode(self) -> None:
        if self.house.rules.away:
            self.rulebook.remove(self.house.rules.away.id)
