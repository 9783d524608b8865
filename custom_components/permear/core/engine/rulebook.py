"""Changing the rules, and the buttons that do so."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from ..clock import DAY
from ..detectors.asked.watch_findings import strand_of
from ..entity import DOUBTFUL_HAZARDS, Entity, Signal, signal_of
from ..finding import Finding, Quote
from ..kinds import Feedback, Kind
from ..problems.normal import may_be_normal, rule_that_allows
from ..refusal import RefusalError
from ..rules.checks import may_be_no_hazard
from ..rules.conversion import Conversion, has_limits_on, restated
from ..rules.rule import Rule, RuleKind, Rules
from ..watching.house import House
from .agenda import Agenda
from .cycles.systems import Systems
from .message import Message
from .state import State
from .telling.dispatch import Dispatch
from .telling.follow_through import FollowThrough
from .telling.footers import feedback_after
from .telling.triage import Triage
from .watcher import Watcher

# A door that is muted after one false alarm must not stay unguarded for good.
_ENTRY_MUTE = 30 * DAY
_PAUSED_DAYS_KEPT = 4
# Enough to know a message again, in a list of rules.
_LONGEST_QUOTE = 80
# Several a week for years.
MOST_RULES = 1_000
# What was found under the old limits must be found afresh under the new.
_OUTDATES = {RuleKind.BASELINE: Kind.OUT_OF_RANGE}
_SET_LIMITS = (RuleKind.ROLE, RuleKind.LIMIT)


class Rulebook:
    """Every change applies at once."""

    def __init__(
        self,
        state: State,
        house: House,
        watcher: Watcher,
        dispatch: Dispatch,
        triage: Triage,
        systems: Systems,
        follow: FollowThrough,
        agenda: Agenda,
    ) -> None:
        self._state = state
        self._house = house
        self._watcher = watcher
        self._dispatch = dispatch
        self._triage = triage
        self._systems = systems
        self._follow = follow
        self._agenda = agenda
        self.reload()

    def check_room(self, rules: Iterable[Rule]) -> None:
        if len(self._state.rules.keys() | {rule.id for rule in rules}) > MOST_RULES:
            raise RefusalError("too_many_rules", limit=MOST_RULES)

    def add(self, rule: Rule) -> Rule | None:
        """Put a rule in force, and return the one that it replaces."""
        return next(iter(self.exchange((), [rule])), None)

    def remove(self, rule_id: str) -> Rule | None:
        return next(iter(self.exchange([rule_id], ())), None)

    def exchange(self, ended: Iterable[str], added: Sequence[Rule]) -> list[Rule]:
        """Remove some rules and add others, and return all that went. The rules are indexed once, however many."""
        gone = list(filter(None, [*map(self._drop, ended), *map(self._put, added)]))
        if gone or added:
            self._revise_messages({rule.id for rule in (*gone, *added)})
            self._apply(*gone, *added)
        return gone

    def _revise_messages(self, changed: set[str]) -> None:
        """See that no message goes on promising what the rules no longer say."""
        for message in self._state.messages.values():
            if (feedback := feedback_after(message, changed, self._state.rules)) is not message.feedback:
                message.feedback = feedback
                self._dispatch.revise(message)

    def _put(self, rule: Rule) -> Rule | None:
        replaced = self._state.rules.get(rule.id)
        if rule.kind is RuleKind.NOT_A_HAZARD and (marked := self._watcher.tracks.get(rule.subject)):
            rule = replace(rule, device_class=marked.entity.device_class)
            self._state.overall.doubted.pop(rule.subject, None)
        self._state.rules.put(rule.id, rule)
        self._state.expired.drop(rule.id)
        self._state.overall.unconverted.discard(rule.id)
        if (track := self._watcher.tracks.get(rule.subject)) and (outdated := _OUTDATES.get(rule.kind)):
            self._watcher.dismiss(track, outdated)
        if replaced and (replaced.trigger != rule.trigger or strand_of(replaced) != strand_of(rule)):
            self._watcher.drop_watch(replaced)
        if not (replaced and (replaced.trigger, replaced.when) == (rule.trigger, rule.when)):
            self._house.progress.pop(rule.id, None)
            self._agenda.begin(rule)
        return replaced

    def _drop(self, rule_id: str) -> Rule | None:
        self._state.expired.drop(rule_id)
        self._state.overall.unconverted.discard(rule_id)
        self._house.progress.pop(rule_id, None)
        if rule := self._state.rules.drop(rule_id):
            self._watcher.drop_watch(rule)
        return rule

    def may_dismiss(self, entity_id: str) -> bool:
        track = self._watcher.tracks.get(entity_id)
        return track is not None and may_be_no_hazard(track.entity)

    def doubt(self, entity_id: str) -> None:
        """Have a sensor's alarms told with the question whether it is a hazard, unless an admin has said."""
        if not self._house.rules.find(RuleKind.NOT_A_HAZARD, entity_id):
            self._state.overall.doubted.setdefault(entity_id, 0)

    def confirm_hazard(self, entity_id: str) -> None:
        """Take a sensor as a real hazard again, whether it was doubted or marked."""
        self._state.overall.doubted.pop(entity_id, None)
        for message in self._state.messages.values():  # an alarm that goes on stops asking, and begins to repeat
            if message.is_doubted and message.findings[0].subject == entity_id and self._dispatch.goes_on(message):
                message.feedback = Feedback.REAL_HAZARD
                self._dispatch.revise(message)
        mark = Rule(kind=RuleKind.NOT_A_HAZARD, subject=entity_id, created=0)
        if not self.remove(mark.id):
            self._apply(mark)

    def follow_sensor(self, entity: Entity, *, is_another: bool) -> None:
        """End a mark or a doubt that was about another class, or about another sensor that had this id."""
        mark = self._house.rules.find(RuleKind.NOT_A_HAZARD, entity.entity_id)
        if not mark and entity.entity_id not in self._state.overall.doubted:
            return
        was = mark.device_class if mark else None
        is_as_it_was = entity.device_class in ({was} if was else DOUBTFUL_HAZARDS)
        if is_another or (signal_of(entity) is Signal.HAZARD and not is_as_it_was):
            self.confirm_hazard(entity.entity_id)
        elif mark and is_as_it_was and was is None:
            self._state.rules.put(mark.id, replace(mark, device_class=entity.device_class))
            self.reload()

    def convert(self, entity_id: str, conversion: Conversion | None) -> None:
        """Restate an entity's rules in its new unit. Those that cannot be are noted, for a Repair to name."""
        state = self._state
        rules = [rule for rule in state.rules.values() if has_limits_on(rule, entity_id)]
        for rule in rules:  # all first, since "above" may take the id of "below"
            state.rules.drop(rule.id)
        progress = {rule.id: self._house.progress.pop(rule.id) for rule in rules if rule.id in self._house.progress}
        for rule in rules:
            if (new := restated(rule, entity_id, conversion)) is None:
                state.overall.unconverted.add(rule.id)
            state.rules.put((new or rule).id, new or rule)
            if rule.id in progress:
                self._house.progress[(new or rule).id] = progress[rule.id]
        self.reload()

    def expire(self) -> None:
        expired = self._state.expired
        for rule in list(self._state.rules.values()):
            if rule.until is not None and rule.until <= self._house.clock.now:
                self.remove(rule.id)
                expired.put(rule.id, rule)
        for rule in sorted(expired.values(), key=lambda rule: rule.until or 0)[:-MOST_RULES]:
            expired.drop(rule.id)

    def revive(self) -> None:
        """Bring back the rules that a wrong clock had ended or moved, but none whose whole span lies in the future."""
        now = self._house.clock.now
        for rule in list(self._state.expired.values()):
            if (until := rule.until or 0) > now and not now < rule.created <= until:
                self.add(replace(rule, created=min(rule.created, now)))

    def rules_for(self, message: Message, feedback: Feedback) -> list[Rule]:
        """Return the rules that a button would make or, if it is Undo, remove."""
        if feedback is Feedback.UNDO:
            if message.feedback is Feedback.NORMAL:  # but for a limit that someone has set since
                return [
                    now for rule in message.made if (now := self._state.rules.get(rule.id)) and now.says_the_same(rule)
                ]
            mutes = (self._rule_against(finding, message) for finding in message.findings)
            return [self._state.rules[rule.id] for rule in mutes if rule.id in self._state.rules]
        if feedback is Feedback.NORMAL:
            return [self._rule_allowing(finding, message) for finding in message.findings]
        return [self._rule_against(finding, message) for finding in message.findings if feedback is Feedback.MUTE]

    def withdraw(self, message: Message, asked_by: list[Rule]) -> None:
        """Act on "Not this again" for what one person alone asked for: their rule goes, and nobody else hears less."""
        self._dispatch.note_answer(message)
        message.feedback, message.made, message.replaced = Feedback.MUTE, [], asked_by
        for rule in asked_by:
            self.remove(rule.id)
        self._dispatch.revise(message)

    def restore(self, message: Message) -> list[Rule]:
        """Undo `withdraw`, and return the rules that are back. One that was taught again since stays as it is."""
        rules = [rule for rule in message.replaced if rule.id not in self._state.rules]
        self.check_room(rules)
        message.feedback, message.replaced = None, []
        for rule in rules:
            self.add(rule)
        self._dispatch.revise(message)
        return rules

    def answer(self, message: Message, feedback: Feedback, rules: list[Rule]) -> None:
        """Act on a button that the message shows, given its `rules_for`."""
        self._dispatch.note_answer(message)
        if feedback in (Feedback.WHY, Feedback.YAML):
            return
        self.check_room(rules)
        message.feedback = None if feedback is Feedback.UNDO else feedback
        if feedback is Feedback.UNDO:
            for rule in rules:
                self.remove(rule.id)
            for old in message.replaced:
                if any(rule.id == old.id for rule in rules):
                    self.add(old)
        else:
            for finding in message.findings if feedback is Feedback.NORMAL else ():
                if track := self._watcher.tracks.get(finding.subject):  # or passing the new limit would be no news
                    self._watcher.dismiss(track, finding.kind)
            message.made, message.replaced = rules, []
            message.replaced = list(filter(None, map(self.add, rules)))
        for finding in message.findings if feedback is Feedback.REAL_HAZARD else ():
            self.confirm_hazard(finding.subject)
        for suggestion in message.summary.suggestions if message.summary else ():
            self._systems.refuse(suggestion.pair.id)
        self._dispatch.revise(message)

    def reload(self) -> None:
        before, self._house.rules = self._house.rules, Rules(self._state.rules.values())
        self._watcher.follow_attributes(before.attributes)
        self._agenda.replan()
        self._watcher.recount()
        self.note_pause()

    def note_pause(self) -> None:
        """Mark today as teaching nothing if a mode is on, so that a holiday does not become the norm."""
        rules, days, today = self._house.rules, self._state.overall.paused_days, self._house.clock.day
        if (rules.away or rules.guests) and today not in days:
            days[:] = [*days[1 - _PAUSED_DAYS_KEPT :], today]

    def _rule_allowing(self, told: Finding, message: Message) -> Rule:
        now, condition = self._house.clock.now, self._state.conditions.get(told.key)
        finding = (
            condition.finding
            if condition and condition.message == message.id and may_be_normal(condition.finding)
            else told
        )
        return rule_that_allows(finding, message.ended.get(told.key, now), self._house.rules, now)

    def _rule_against(self, finding: Finding, message: Message) -> Rule:
        now = self._house.clock.now
        if message.is_hazard:  # a stored message may have had that button, and still has its Undo
            return Rule(kind=RuleKind.NOT_A_HAZARD, subject=finding.subject, created=now)
        until = now + _ENTRY_MUTE if message.findings[0].is_entry else None
        mute = Rule(kind=RuleKind.MUTE, subject=finding.subject, finding=finding.kind, created=now, until=until)
        if finding.is_entity or not isinstance(finding.evidence, Quote):
            return mute
        text = " ".join(finding.evidence.text.split())
        return replace(mute, quote=text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")

    def _apply(self, *rules: Rule) -> None:
        self.reload()
        for subject, has_new_limits in dict.fromkeys((rule.subject, rule.kind in _SET_LIMITS) for rule in rules):
            if track := self._watcher.tracks.get(subject):
                for part in (track, *self._house.parts_of(track)) if has_new_limits else (track,):
                    part.review_at = -inf
                    self._watcher.check(part, has_new_limits=has_new_limits)
        self._triage.at_once()
        self._follow.due = self._house.clock.now  # a mute closes a problem, and its removal opens it again
