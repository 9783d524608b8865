"""The problems that are open, and answering them."""

from collections.abc import Iterator
from math import inf
from zlib import crc32

from ...clock import DAY, HOUR, Clock
from ...finding import Lane
from ...judging.aras import Decision, Reason, Verdict
from ...kinds import Kind
from ...problems.handling import Handling, ProblemState
from ...problems.worsening import excess_of
from ...roles.shape import Urgency
from ..effects import Handled, Output
from ..message import Channel, Message
from ..problem import Problem
from ..state import Condition, Phase, State
from .dispatch import Dispatch
from .follow_through import FollowThrough
from .judge import Judge

# A little under a week, since the briefing is drafted some hours before it is sent.
_REMINDER = 7 * DAY - 12 * HOUR


class Problems:
    """An alert is one problem. So is each thing that goes on and that only the briefing tells, and that one is low."""

    def __init__(
        self, state: State, clock: Clock, judge: Judge, dispatch: Dispatch, follow: FollowThrough, output: Output
    ) -> None:
        self._state = state
        self._clock = clock
        self._judge = judge
        self._dispatch = dispatch
        self._follow = follow
        self._output = output

    def open(self) -> list[Problem]:
        """Return those that are not over: the gravest first, then what nobody has answered, then the newest."""
        low = (self._low(condition) for condition in self._state.conditions.values() if self._is_low(condition))
        return sorted(
            [*self._alerts(), *low],
            key=lambda p: (-p.urgency.rank, not p.handling.is_unanswered, -p.message.gravity, -p.since),
        )

    def find(self, problem_id: str) -> Problem | None:
        """Return one that is not over, listed or not. The id of one that was replaced leads to what replaced it."""
        alerts = list(self._alerts(with_the_unlisted=True))
        if found := next((each for each in (*alerts, *self.open()) if each.id == problem_id), None):
            return found
        replaced = (
            m for m in self._state.messages.values() if m.token == problem_id and m.handling and m.handling.is_replaced
        )
        keys = {finding.key for message in replaced for finding in message.findings}
        return next((each for each in alerts if any(finding.key in keys for finding in each.findings)), None)

    def answer(self, problem: Problem, by: str | None, snoozed_until: float | None = None) -> None:
        """Take a problem or, with an end, snooze it."""
        handling, message = problem.handling, problem.message
        if problem.findings[0].kind is Kind.TEST:  # it must not come back in the night
            snoozed_until = None
        handling.answered, handling.by, handling.snoozed_until = self._clock.now, by, snoozed_until
        handling.is_due_again = False
        handling.excess = {each.key: excess for each in problem.findings if (excess := excess_of(each)) is not None}
        if message.id:
            message.waiting.clear()
            self._dispatch.note_answer(message)
            self._dispatch.revise(message)
            self._follow.review(message)
        else:
            self._state.conditions[key := problem.findings[0].key].handling = handling
            self._state.conditions.dirty.add(key)
            self._follow.due = min(self._follow.due, snoozed_until or inf)
        self._output.effects.append(Handled(problem, problem.state))

    def on_close(self, condition: Condition, has_ended: bool) -> None:
        """Follow a condition that has ended, was let go, or has given way to a worse one."""
        if has_ended:
            self._dispatch.on_end(condition)
        if self._is_low(condition, is_closing=True):
            problem = self._low(condition)
            problem.handling.over = self._clock.now
            problem.message.ended = {condition.finding.key: self._clock.now} if has_ended else {}
            self._output.effects.append(Handled(problem, ProblemState.OVER))
        elif message := self._state.messages.get(str(condition.message)):
            self._follow.review(message)

    def review(self) -> None:
        """Do what has fallen due. A low problem goes in the next briefing after its snooze, and about weekly."""
        self._follow.review_all()
        for key, condition in self._state.conditions.items():
            until = condition.handling and condition.handling.snoozed_until
            if until and until > self._clock.now:
                self._follow.due = min(self._follow.due, until)
            elif until or self._needs_a_reminder(condition):
                condition.phase, condition.handling = Phase.HELD, None
                self._state.conditions.dirty.add(key)

    def _needs_a_reminder(self, condition: Condition) -> bool:
        finding = condition.finding
        # Upkeep keeps a pace of its own for each chore.
        if condition.phase is not Phase.DONE or finding.lane is not Lane.BRIEFING or finding.kind is Kind.UPKEEP:
            return False
        briefing = self._state.messages.get(str(condition.message))
        is_due = briefing is None or self._clock.now - briefing.at >= _REMINDER
        return is_due and condition.handling is None and self._is_low(condition)

    def _alerts(self, *, with_the_unlisted: bool = False) -> Iterator[Problem]:
        for message in self._state.messages.values():
            if message.is_open and message.handling:
                gone = () if with_the_unlisted else self._follow.gone
                if findings := [
                    each for each in self._follow.holding(message) if each.momentary or each.subject not in gone
                ]:
                    yield Problem(message, message.handling, findings, message.urgency_of(findings))

    def _is_low(self, condition: Condition, *, is_closing: bool = False) -> bool:
        finding, message = condition.finding, self._state.messages.get(str(condition.message))
        if finding.momentary or (message and message.channel is Channel.ALERT):
            return False
        is_briefed = condition.phase is Phase.HELD or (condition.phase is Phase.DONE and condition.message is not None)
        is_so = is_closing or not (finding.easing or finding.subject in self._follow.gone)
        return is_briefed and is_so and not self._judge.excuse(finding)

    def _low(self, condition: Condition) -> Problem:
        finding, now = condition.finding, self._clock.now
        handling = condition.handling or Handling(condition.seen)
        decision = Decision(condition.seen, finding, self._judge.score(condition), Verdict.BRIEF, Reason.CAN_WAIT)
        token = f"c{crc32(f'{finding.key} {condition.seen:.0f}'.encode(errors='replace')):08x}"
        told = now if condition.message is not None else None
        message = Message(0, now, Channel.ALERT, [decision], delivered=told, token=token, handling=handling)
        return Problem(message, handling, [finding], Urgency.LOW)
