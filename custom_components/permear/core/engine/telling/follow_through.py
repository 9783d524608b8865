"""Seeing each message through: calling people, repeating, trying someone else, ending a snooze, closing."""

from dataclasses import replace
from math import inf

from ...clock import DAY, HOUR, MINUTE
from ...finding import Finding
from ...judging.aras import Reason, Verdict
from ...kinds import Kind
from ...problems.handling import REPEATS_FOR, Handling, ProblemState
from ...problems.worsening import has_worsened
from ...roles.shape import Urgency
from ...watching.house import House
from ..effects import Faults, Handled, Output
from ..message import Channel, Message
from ..problem import Problem
from ..state import Condition, Phase, State
from .calling import Calling
from .dispatch import Dispatch
from .judge import Judge

_OTHERS_AFTER = 30 * MINUTE
# What happened and has no end, such as a finished wash, is a problem for this long, or as long after it was taken.
_NEWS_FOR = HOUR
# After a start, a sensor has this long to show that it is clear before its alarm is repeated.
_SETTLING = 15.0
# An entity that has vanished may only be reloading.
_GONE_AFTER = 10 * MINUTE
_SILENCED = (Reason.MUTED, Reason.NOT_A_HAZARD)


class FollowThrough:
    """Call `review_all` at `due`. A review may be made at any time, and does only what is outstanding."""

    def __init__(
        self,
        state: State,
        house: House,
        judge: Judge,
        dispatch: Dispatch,
        calling: Calling,
        output: Output,
        faults: Faults,
    ) -> None:
        self._state = state
        self._house = house
        self._clock = house.clock
        self._judge = judge
        self._dispatch = dispatch
        self._calling = calling
        self._output = output
        self._faults = faults
        self._repeats_from = 0.0
        self.gone: dict[str, float] = {}
        """Entities that something was found of and that have vanished since, and when."""
        self.due = inf

    def resume(self) -> None:
        """Take up what is stored. An alert from before there were problems becomes one if it still holds."""
        self._repeats_from = self.due = self._clock.now + _SETTLING
        for condition in self._state.conditions.values():
            message = self._state.messages.get(str(condition.message))
            if message and message.channel is Channel.ALERT and not (message.handling or condition.finding.momentary):
                message.handling = Handling(message.at)
                self._dispatch.revise(message)

    def review_all(self) -> None:
        conditions = self._state.conditions.values()
        told = {condition.message for condition in conditions if not condition.finding.momentary}
        self.gone = {c.finding.subject: at for c in conditions if (at := self.gone.get(c.finding.subject))}
        self.due = min(
            (at + _GONE_AFTER for at in self.gone.values() if at + _GONE_AFTER > self._clock.now), default=inf
        )
        for message in list(self._state.messages.values()):
            if message.is_open or message.waiting or (message.handling and message.id in told):
                try:
                    self.review(message)
                except Exception as error:  # the others must go on being repeated
                    self.due = min(self.due, self._clock.now + MINUTE)
                    self._faults.report("problems", error)

    def on_change(self, condition: Condition, before: Finding) -> None:
        """Tell an answered problem again if it has got worse, or if its leak sensor had dried and is wet again."""
        finding, message = condition.finding, self._state.messages.get(str(condition.message))
        if message is None or (handling := message.handling) is None or handling.over is not None:
            return
        is_back = before.easing and not finding.easing
        is_worse = (is_back and finding.kind is Kind.HAZARD) or has_worsened(finding, handling.excess.get(finding.key))
        if is_worse and (handling.answered is not None or handling.is_due_again):
            message.is_announced &= not message.is_vital
            self._begin_again(message, handling, self.holding(message))
        if is_back or is_worse:
            self.review(message)

    def review(self, message: Message) -> None:
        """Bring a message up to date with its findings, its answer and the time."""
        if self._state.messages.get(str(message.id)) is not message:
            return
        if message.handling:
            self._review_problem(message, message.handling)
        elif message.waiting:
            self._calling.call(message, message.findings, self._calling.among(message.waiting))
        elif not message.calls:
            self._calling.call(
                message, message.findings, self._calling.audience(message, message.findings, widely=True)
            )
        self.due = min(self.due, self._calling.next_call(message))

    def holding(self, message: Message) -> list[Finding]:
        """Return what is still a problem of all that an alert told, as it is now."""
        conditions, now = self._state.conditions, self._clock.now
        findings = [
            condition.finding
            for condition in conditions.values()
            if condition.message == message.id and not condition.finding.momentary
            if now < self.gone.get(condition.finding.subject, inf) + _GONE_AFTER
        ]
        for finding in message.findings:
            later = conditions.get(finding.key)
            is_the_latest = later is None or later.message == message.id
            if finding.momentary and message.is_open and is_the_latest and now < _lapse(message, finding):
                findings.append(finding)
        return [finding for finding in findings if self._judge.excuse(finding) not in _SILENCED]

    def _review_problem(self, message: Message, handling: Handling) -> None:
        now, findings = self._clock.now, self.holding(message)
        if not findings:
            if handling.over is None:
                self._close(message, handling)
            return
        if handling.over is not None:  # its mute was undone, or its entity is back
            if not self._is_in_sight(findings):
                self.due = min(self.due, self._repeats_from if now < self._repeats_from else inf)
                return
            handling.over, handling.is_dropped, handling.is_replaced = None, False, False
            self._dispatch.revise(message)
        is_easing = all(finding.easing for finding in findings) and bool(message.calls or message.waiting)
        if handling.is_due_again or (handling.snoozed_until is not None and now >= handling.snoozed_until):
            if is_easing or not self._is_in_sight(findings):
                self._end_snooze_in_silence(message, handling)
                self.due = min(self.due, inf if is_easing else now + _SETTLING)
                return
            self._begin_again(message, handling, findings)
        if is_easing:  # until it ends or is back
            self.due = min(self.due, handling.snoozed_until or inf)
            return
        if handling.is_unanswered:
            self._seek_an_answer(message, handling, findings)
        lapses = (_lapse(message, finding) for finding in findings if finding.momentary)
        self.due = min(self.due, handling.snoozed_until or inf, *lapses)

    def _seek_an_answer(self, message: Message, handling: Handling, findings: list[Finding]) -> None:
        now = self._clock.now
        repeats = message.urgency_of(findings) is Urgency.CRITICAL and not message.is_doubted
        if repeats and now >= handling.next_repeat:
            if not self._is_in_sight(findings):
                self.due = min(self.due, now + _SETTLING)
                return
            handling.count_repeat(now)
            self._state.messages.dirty.add(str(message.id))
            if now <= handling.since + REPEATS_FOR:
                self._tell_again(message, findings)
        others_at = handling.since + _OTHERS_AFTER
        is_news = now - handling.since < DAY  # a phone that is added later does not get last week's
        is_first = not (message.calls or message.waiting)
        if is_first or self._is_in_sight(findings):
            audience = self._calling.audience(message, findings, widely=now >= others_at) if is_news else []
            self._calling.call(message, findings, audience + self._calling.among(message.waiting))
        elif now < self._repeats_from:
            self.due = min(self.due, self._repeats_from)
        self.due = min(self.due, handling.next_repeat if repeats else inf, others_at if now < others_at else inf)

    def _end_snooze_in_silence(self, message: Message, handling: Handling) -> None:
        if not handling.is_due_again:
            handling.begin_again(self._clock.now)
            handling.is_due_again = True
            self._dispatch.revise(message)

    def _begin_again(self, message: Message, handling: Handling, findings: list[Finding]) -> None:
        handling.begin_again(self._clock.now)
        self._tell_again(message, findings)
        self._dispatch.revise(message)  # for whoever is not told again just now

    def _tell_again(self, message: Message, findings: list[Finding]) -> None:
        present = {finding.key: finding for finding in findings}
        message.decisions = [replace(d, finding=present.get(d.finding.key, d.finding)) for d in message.decisions]
        message.round, message.phrasing = message.round + 1, None
        audience = self._calling.audience(message, findings, widely=False)
        told_before = [] if message.askers else self._calling.among(message.calls)
        self._calling.call(message, findings, audience + told_before)

    def _is_in_sight(self, findings: list[Finding]) -> bool:
        """Tell whether any of them would have been seen to end. A sensor that is unavailable may have burned."""
        return self._clock.now >= self._repeats_from and any(
            each.momentary
            or not each.is_entity
            or (each.subject in self._house.tracks and each.subject not in self.gone)
            for each in findings
        )

    def _close(self, message: Message, handling: Handling) -> None:
        conditions, findings = self._state.conditions, message.findings
        handling.over = self._clock.now
        message.waiting.clear()
        unended = [finding for finding in findings if finding.key not in message.ended]
        handling.is_replaced = any((later := conditions.get(f.key)) and later.message != message.id for f in unended)
        is_left = not (handling.is_replaced or message.has_made_a_rule)
        handling.is_dropped = is_left and any(not finding.momentary for finding in unended)
        if not (message.calls or message.has_made_a_rule):
            self._drop_untold(message)
        elif any(not finding.momentary for finding in findings) or (handling.is_replaced and message.is_vital):
            self._dispatch.revise(message)
        self._state.messages.dirty.add(str(message.id))
        self._output.effects.append(Handled(Problem(message, handling, findings, message.urgency), ProblemState.OVER))

    def _drop_untold(self, message: Message) -> None:
        """Let go of a problem that was over before anyone's quiet hours were."""
        self._state.messages.drop(str(message.id))
        for decision in message.decisions:
            self._output.decisions.append(
                replace(decision, at=self._clock.now, verdict=Verdict.DROP, reason=Reason.OVER)
            )
            if (condition := self._state.conditions.get(decision.finding.key)) and condition.message == message.id:
                condition.phase, condition.message = Phase.WAITING, None
                self._state.conditions.dirty.add(decision.finding.key)


def _lapse(message: Message, finding: Finding) -> float:
    """Return when something that has no end of its own stops being a problem."""
    handling = message.handling
    if handling is None or handling.snoozed_until is not None or message.waiting:
        return inf
    told = max([handling.since, *(call.at for call in message.calls.values() if not finding.urgency.is_pressing)])
    if handling.answered is not None:
        return handling.answered + min(_NEWS_FOR, finding.kind.description.stays_open_for or inf)
    return told + (
        finding.kind.description.stays_open_for or (REPEATS_FOR if finding.urgency.is_pressing else _NEWS_FOR)
    )
