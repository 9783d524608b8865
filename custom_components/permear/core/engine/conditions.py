"""The life cycle that every finding shares: it opens once, waits to be judged, and ends."""

from collections.abc import Callable
from dataclasses import replace

from ..clock import DAY, HOUR, MINUTE, Clock
from ..finding import Finding, Lane, key_of
from ..kinds import Kind
from .state import Condition, Phase, State

# A door that opens again within this time of the last is the same visit.
EPISODE = HOUR
# What a resident asked for is told each time, short of a doorbell that is being leaned on.
_ASKED_FOR = MINUTE
# A reading that passes its limit again within this time is only hovering.
_HOVERS = 15 * MINUTE


class Conditions:
    """The open conditions."""

    def __init__(
        self,
        state: State,
        clock: Clock,
        on_close: Callable[[Condition, bool], None],
        on_change: Callable[[Condition, Finding], None],
    ) -> None:
        """`on_close` hears of each that goes, and whether it was seen to end, as against let go or replaced.

        `on_change` hears of each that was told and now reads otherwise, with what it was before.
        """
        self._state = state
        self._open = state.conditions
        self._clock = clock
        self._on_close = on_close
        self._on_change = on_change
        self.urgent: list[Condition] = []
        """Those that cannot wait for the Heartbeat, and those whose excuse is to be looked at again."""

    def note(self, finding: Finding) -> None:
        """Take a finding that holds now, whether or not it is news."""
        now, condition = self._clock.now, self._open.get(finding.key)
        if condition is None or self._is_new_episode(condition, finding):
            old, remembered_as = condition, key_of(finding.kind, finding.subject)
            condition = self._open.put(finding.key, Condition(finding, self._state.novelty(remembered_as), now))
            if old:
                self._on_close(old, False)
            if finding.kind is not Kind.CHANGE:  # a plain change is mentioned by Sleep, from the buffer
                self._state.mention(remembered_as, now)
        elif finding.momentary:
            condition.seen = now
        else:
            before, condition.finding = condition.finding, replace(finding, stage=condition.finding.stage)
            if finding.rule_ids != before.rule_ids:  # a reading is taken anew after a restart, but not who is in it
                self._open.dirty.add(finding.key)
            if condition.message is not None and condition.finding != before:
                self._on_change(condition, before)
        is_urgent = finding.lane is Lane.AT_ONCE and condition.phase is Phase.WAITING
        if is_urgent or condition.phase is Phase.EXCUSED:
            self.urgent.append(condition)

    def _is_new_episode(self, condition: Condition, finding: Finding) -> bool:
        if finding.momentary:
            # An automation may go on submitting what someone has taken.
            if finding.urgency.is_pressing and finding.kind is not Kind.SUBMITTED and self._is_answered(condition):
                return True
            if finding.kind.description.is_always_told:
                told = condition.finding
                return finding.rule_id != told.rule_id or finding.since - told.since > _ASKED_FOR
            outranks = finding.priority > condition.finding.priority
            return outranks or (condition.phase is Phase.DONE and self._clock.now - condition.seen > EPISODE)
        # One watch may be met anew while another, on the same entity, has been met all along.
        is_another_watch = finding.rule_id != condition.finding.rule_id and finding.since > condition.seen + _HOVERS
        return condition.finding.momentary or finding.stage > condition.finding.stage or is_another_watch

    def _is_answered(self, condition: Condition) -> bool:
        message = self._state.messages.get(str(condition.message))
        return message is not None and message.handling is not None and message.handling.answered is not None

    def subjects(self, kind: Kind) -> list[str]:
        return [condition.finding.subject for condition in self._open.values() if condition.finding.kind is kind]

    def replace_all(self, kind: Kind, findings: list[Finding]) -> None:
        """Take all the findings of one kind that hold now. Any other of that kind is over."""
        holding = {finding.subject for finding in findings}
        for subject in self.subjects(kind):
            if subject not in holding:
                self.end(key_of(kind, subject))
        for finding in findings:
            self.note(finding)

    def end(self, key: str) -> None:
        if condition := self._open.drop(key):
            self._on_close(condition, True)

    def drop(self, key: str) -> None:
        """Let a condition go without saying that all is well."""
        if condition := self._open.drop(key):
            self._on_close(condition, False)

    def in_phase(self, phase: Phase) -> list[Condition]:
        return [condition for condition in self._open.values() if condition.phase is phase]

    def prune(self) -> None:
        """Let go of what happened days ago: an old event is never today's news."""
        for key, condition in list(self._open.items()):
            kept = EPISODE if condition.phase is Phase.DONE else 1.5 * DAY
            if condition.finding.momentary and self._clock.now - condition.seen > kept:
                self._open.drop(key)
