"""Changing the rules, and the buttons that do so."""

from collections.abc import Iterable
from math import inf

from ..attention.clock import DAY
from ..attention.entity import DOUBTFUL_HAZARDS, Role
from ..attention.finding import Finding, Kind
from ..attention.house import House
from ..attention.rules import Rule, RuleKind, Rules
from .dispatch import Dispatch
from .message import Feedback, Message
from .state import State
from .systems import Systems
from .triage import Triage
from .watcher import Watcher

# A door that is muted after one false alarm must not stay unguarded for good.
_ENTRY_MUTE = 30 * DAY
_PAUSED_DAYS_KEPT = 4
# Several a week for years.
MOST_RULES = 1_000
# What was found under the old limits must be found afresh under the new.
_OUTDATES = {RuleKind.BASELINE: Kind.OUT_OF_RANGE}


class TooManyRulesError(Exception):
    """There is no room for another rule."""


class Rulebook:
    """Every change applies at once."""

    def __init__(
        self, state: State, house: House, watcher: Watcher, dispatch: Dispatch, triage: Triage, systems: Systems
    ) -> None:
        self._state = state
        self._house = house
        self._watcher = watcher
        self._dispatch = dispatch
        self._triage = triage
        self._systems = systems
        self.reload()

    def check_room(self, rules: Iterable[Rule]) -> None:
        if len(self._state.rules.keys() | {rule.id for rule in rules}) > MOST_RULES:
            raise TooManyRulesError

    def add(self, rule: Rule) -> Rule | None:
        """Put a rule in force, and return the one that it replaces."""
        replaced = self._state.rules.get(rule.id)
        self._state.rules.put(rule.id, rule)
        if (track := self._watcher.tracks.get(rule.subject)) and (outdated := _OUTDATES.get(rule.kind)):
            self._watcher.dismiss(track, outdated)
        if replaced and replaced.trigger != rule.trigger:
            self._drop_findings(replaced)
        self._apply(rule)
        return replaced

    def remove(self, rule_id: str) -> Rule | None:
        if rule := self._state.rules.drop(rule_id):
            self._drop_findings(rule)
            self._apply(rule)
        return rule

    def may_dismiss(self, entity_id: str) -> bool:
        """Tell whether an entity can be marked "Not a hazard". Smoke, gas and alarms never can."""
        track = self._watcher.tracks.get(entity_id)
        return track is not None and track.role is Role.HAZARD and track.entity.device_class in DOUBTFUL_HAZARDS

    def expire(self) -> None:
        for rule in list(self._state.rules.values()):
            if rule.until is not None and rule.until <= self._house.clock.now:
                self.remove(rule.id)

    def answer(self, message: Message, feedback: Feedback) -> None:
        """Act on a button. A stale one, which the message no longer shows, does nothing."""
        if feedback not in message.buttons:
            return
        self._dispatch.note_answer(message)
        if feedback in (Feedback.WHY, Feedback.YAML):
            return
        rules = [self._rule_against(finding, message) for finding in message.findings]
        if feedback is Feedback.UNDO:
            for rule in rules:
                self.remove(rule.id)
        elif feedback is not Feedback.USEFUL:
            self.check_room(rules)
            for rule in rules:
                self.add(rule)
        for suggestion in message.summary.suggestions if message.summary else ():
            self._systems.refuse(suggestion.pair.id)
        message.feedback = None if feedback is Feedback.UNDO else feedback
        self._dispatch.revise(message)

    def reload(self) -> None:
        self._house.rules = Rules(self._state.rules.values())
        self._watcher.recount()
        self.note_pause()

    def note_pause(self) -> None:
        """Mark today as teaching nothing if a mode is on, so that a holiday does not become the norm."""
        rules, days, today = self._house.rules, self._state.ledger.paused_days, self._house.clock.day
        if (rules.away or rules.guests) and today not in days:
            days[:] = [*days[1 - _PAUSED_DAYS_KEPT :], today]

    def _rule_against(self, finding: Finding, message: Message) -> Rule:
        now = self._house.clock.now
        if message.is_hazard:
            return Rule(kind=RuleKind.NOT_A_HAZARD, subject=finding.subject, created=now)
        until = now + _ENTRY_MUTE if message.findings[0].is_entry else None
        return Rule(kind=RuleKind.MUTE, subject=finding.subject, finding=finding.kind, created=now, until=until)

    def _drop_findings(self, rule: Rule) -> None:
        if track := self._watcher.tracks.get(rule.subject):
            track.status.marks.pop(rule.id, None)
            if (told := track.findings.get(Kind.TAUGHT)) and told.detail == rule.id:
                self._watcher.dismiss(track, Kind.TAUGHT)

    def _apply(self, rule: Rule) -> None:
        self.reload()
        if track := self._watcher.tracks.get(rule.subject):
            track.review_at = -inf
            self._watcher.check(track)
        self._triage.at_once()
