"""Changing the rules, and the buttons that do so."""

from ..attention.clock import DAY
from ..attention.entity import DOUBTFUL_HAZARDS, Role
from ..attention.finding import Finding, Kind, key_of
from ..attention.house import House
from ..attention.rules import Rule, RuleKind, Rules
from .dispatch import Dispatch
from .message import Feedback, Message
from .state import Standing, State
from .watcher import Watcher

# A door that is muted after one false alarm must not stay unguarded for good.
_ENTRY_MUTE = 30 * DAY
_PAUSED_DAYS_KEPT = 4


class Rulebook:
    """Every change applies at once."""

    def __init__(self, state: State, house: House, watcher: Watcher, dispatch: Dispatch) -> None:
        self._state = state
        self._house = house
        self._watcher = watcher
        self._dispatch = dispatch
        self.reload()

    def add(self, rule: Rule) -> None:
        self._state.rules.put(rule.id, rule)
        self._apply(rule)

    def remove(self, rule_id: str) -> Rule | None:
        if rule := self._state.rules.drop(rule_id):
            if rule.kind is RuleKind.NOT_A_HAZARD and (
                condition := self._state.conditions.get(key_of(Kind.HAZARD, rule.subject))
            ):
                # It may be wet right now, and nobody has been told.
                condition.standing = Standing.DONE if condition.message else Standing.WAITING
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
        if feedback is Feedback.WHY or feedback not in message.buttons:
            return
        for finding in message.findings:
            if feedback is Feedback.UNDO:
                self.remove(self._rule_against(finding, message).id)
            elif feedback is not Feedback.USEFUL:
                self.add(self._rule_against(finding, message))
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
        until = now + _ENTRY_MUTE if finding.is_entry else None
        return Rule(kind=RuleKind.MUTE, subject=finding.subject, finding=finding.kind, created=now, until=until)

    def _apply(self, rule: Rule) -> None:
        self.reload()
        if track := self._watcher.tracks.get(rule.subject):
            self._watcher.reconsider([track])
