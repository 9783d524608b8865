"""From decisions to messages: grouping by cause, the budget, the briefing, and edits when things end."""

from collections.abc import Callable
from dataclasses import replace

from ..attention import budget, reflex
from ..attention.aras import Decision, Reason, Verdict
from ..attention.clock import DAY, HOUR, MINUTE, Clock
from ..attention.finding import Finding, Kind, Lane
from .conditions import EPISODE
from .effects import Output, Revise, Send
from .judge import Judge
from .message import MOST_NAMED, Channel, Message, by_cause
from .state import Condition, Standing, State

# How far apart two conditions may begin and still have one cause: a door and its lock, or rooms that cool in turn.
_TOGETHER = {Lane.AT_ONCE: 10 * MINUTE, Lane.HEARTBEAT: 4 * HOUR, Lane.BRIEFING: 0.0}
# Buttons work for as long as their message is kept.
_MESSAGES_KEPT, _KEPT_FOR = 300, 60 * DAY
_MOST_DECISIONS = 50
# What ends this soon after it was told was probably put right because of that.
_PUT_RIGHT_WITHIN = HOUR
_BY_A_RULE = (Reason.MUTED, Reason.CONDITION, Reason.NOT_A_HAZARD)


class Dispatch:
    """Carries decisions out, and logs each."""

    def __init__(
        self, state: State, clock: Clock, judge: Judge, output: Output, addressee: Callable[[], str | None]
    ) -> None:
        self._state = state
        self._clock = clock
        self._judge = judge
        self._output = output
        self._addressee = addressee

    def carry_out(self, decisions: list[Decision]) -> None:
        """Act on decisions that were made together, the weightiest first."""
        wanted = []
        for decision in sorted(decisions, key=_weight):
            if decision.verdict is Verdict.DROP:
                self._settle(decision)
            elif not self._join(decision):
                if decision.verdict is Verdict.TELL:
                    wanted.append(decision)
                else:
                    self._settle(decision)
        for group in by_cause(wanted):
            if budget.allows(group[0], self._sent_today()):
                ledger, today = self._state.ledger, self._clock.day
                if asks := reflex.asks(group[0], today, ledger.days_asked):
                    ledger.days_asked = [*ledger.days_asked[-6:], today]
                self._send(Message(0, self._clock.now, Channel.ALERT, group, asks=asks))
            else:
                for decision in group:
                    verdict = Verdict.BRIEF if decision.score.is_anomalous else Verdict.DROP
                    self._settle(replace(decision, verdict=verdict, reason=Reason.BUDGET))

    def draft_briefing(self, held: list[Condition]) -> Message | None:
        """Return the briefing that these would make. What does not fit waits another day."""
        decisions = (decision for decision in map(self._judge.decide, held) if decision.verdict is not Verdict.DROP)
        briefed = [replace(decision, verdict=Verdict.BRIEF, reason=Reason.BRIEFED) for decision in decisions]
        groups = by_cause(sorted(briefed, key=_weight))
        told = [decision for group in groups[:MOST_NAMED] for decision in group]
        return (
            Message(0, self._clock.now, Channel.BRIEFING, told, len(groups[MOST_NAMED:]), self._addressee())
            if told
            else None
        )

    def brief(self, held: list[Condition]) -> None:
        """Send what was held back and still matters, and the weekly summary if one is waiting."""
        if briefing := self.draft_briefing(held):
            self._send(briefing)
        for condition in held:
            if condition.standing is Standing.HELD and (late := self._judge.decide(condition)).verdict is Verdict.DROP:
                self._settle(late)  # muted since it was held
        summary, self._state.ledger.summary = self._state.ledger.summary, None
        if summary:
            # One may have been refused, taken up or made anew since it was found.
            summary.suggestions = [s for s in summary.suggestions if self._state.suggestions.get(s.pair.id) == s]
            if summary.suggestions or summary.lowered:
                self._send(Message(0, self._clock.now, Channel.SUMMARY, [], summary=summary))

    def on_end(self, condition: Condition) -> None:
        if message := self._state.messages.get(str(condition.message)):
            message.ended[condition.finding.key] = self._clock.now
            message.phrasing = None
            if message.delivered and self._clock.now - message.delivered < _PUT_RIGHT_WITHIN:
                self.note_answer(message)
            self.revise(message)
        elif condition.standing in (Standing.WAITING, Standing.HELD) and self._state.ledger.has_learned:
            score = self._judge.score(condition)
            self._output.decisions.append(
                Decision(self._clock.now, condition.finding, score, Verdict.DROP, Reason.OVER)
            )

    def revise(self, message: Message) -> None:
        message.revision += 1
        self._state.messages.dirty.add(str(message.id))
        self._output.effects.append(Revise(message))

    def rephrase(self, message: Message, text: str, revision: int) -> None:
        """Put a model's words in, unless the message has changed since the revision that they were for."""
        if message.revision == revision:
            message.phrasing = text
            self.revise(message)

    def note_answer(self, message: Message) -> None:
        """Count a reply, a button or putting the thing right."""
        message.answered = True
        self._state.messages.dirty.add(str(message.id))
        for finding in message.findings:
            self._state.ledger.lowered.pop(finding.subject, None)

    def delivered(self, message: Message, at: float) -> None:
        """Count a message as told."""
        message.delivered = at
        self._state.messages.dirty.add(str(message.id))
        self._state.ledger.funnel.messages += 1
        if message.channel is Channel.ALERT and message.findings[0].kind not in (
            Kind.HAZARD,
            Kind.TAUGHT,
            Kind.SUBMITTED,
        ):
            self._state.ledger.last_spoke = at

    def withdraw(self, message: Message) -> None:
        """Give up on a message that reached nobody. It frees its place in the budget, and what still holds is held."""
        self._state.messages.drop(str(message.id))
        for suggestion in message.summary.suggestions if message.summary else ():
            if self._state.suggestions.get(suggestion.pair.id) == suggestion:  # the next Systems finds it again
                self._state.suggestions.drop(suggestion.pair.id)
        for decision in message.decisions:
            condition = self._state.conditions.get(decision.finding.key)
            holds = condition is not None and condition.message == message.id
            verdict = Verdict.BRIEF if holds else Verdict.DROP
            decision = replace(decision, at=self._clock.now, verdict=verdict, reason=Reason.UNDELIVERED)  # noqa: PLW2901
            if holds:
                self._settle(decision)
            else:
                self._output.decisions.append(decision)

    def _settle(self, decision: Decision, message: Message | None = None) -> None:
        self._output.decisions.append(decision)
        funnel, standing = self._state.ledger.funnel, Standing.DONE
        if decision.verdict is Verdict.TELL:
            funnel.told += 1
        elif decision.verdict is Verdict.DROP:
            funnel.suppressed += 1
            if decision.reason in _BY_A_RULE and not decision.finding.momentary:
                standing = Standing.EXCUSED
        elif message is None:
            funnel.held += 1
            standing = Standing.HELD
        if condition := self._state.conditions.get(decision.finding.key):
            condition.standing, condition.message = standing, message.id if message else None
            self._state.conditions.dirty.add(decision.finding.key)

    def _send(self, message: Message) -> None:
        ledger, messages = self._state.ledger, self._state.messages
        message.id = ledger.last_message = ledger.last_message + 1
        for key, old in list(messages.items()):
            is_old = message.id - old.id >= _MESSAGES_KEPT or self._clock.elapsed(old.at) > _KEPT_FOR
            if is_old and not (old.is_hazard and old.delivered is None and len(messages) < 2 * _MESSAGES_KEPT):
                messages.drop(key)
        messages.put(str(message.id), message)
        for decision in message.decisions:
            self._settle(decision, message)
        del message.decisions[_MOST_DECISIONS:]
        self._output.effects.append(Send(message))

    def _sent_today(self) -> list[Decision]:
        midnight = self._clock.at(self._clock.day)
        alerts = (message for message in self._state.messages.values() if message.channel is Channel.ALERT)
        return [m.decisions[0] for m in alerts if midnight <= (m.delivered or m.at) < midnight + DAY + HOUR]

    def _join(self, decision: Decision) -> bool:
        """Add a finding to the alert that has already told of its cause, if there is one."""
        finding = decision.finding
        if finding.cause is None or not decision.score.is_anomalous:
            return False
        for message in self._state.messages.values():
            is_recent = message.channel is Channel.ALERT and self._clock.now - message.at < DAY
            if is_recent and any(self._covers(message, told, decision) for told in message.decisions):
                joined = replace(decision, verdict=Verdict.TELL, reason=Reason.SAME_CAUSE)
                is_said = any(
                    (f.subject, f.momentary) == (finding.subject, finding.momentary) for f in message.findings
                )
                if len(message.decisions) < _MOST_DECISIONS and not is_said:
                    message.decisions.append(joined)
                    message.phrasing = None
                    self.revise(message)
                self._settle(joined, message)
                return True
        return False

    def _covers(self, message: Message, told: Decision, new: Decision) -> bool:
        old, finding = told.finding, new.finding
        if old.is_entry and finding.kind is Kind.LEFT_ON and old.subject == finding.subject:
            return abs(old.since - finding.since) <= _TOGETHER[Lane.AT_ONCE]  # opened, and never shut
        if old.cause != finding.cause or told.score.priority < new.score.priority or old.key in message.ended:
            return False
        if not finding.momentary:
            return abs(old.since - finding.since) <= _TOGETHER[finding.lane]
        condition = self._state.conditions.get(old.key)
        last_seen = condition.seen if condition and condition.message == message.id else told.at
        return self._clock.now - last_seen <= EPISODE and not _escalates(old, finding)


def _escalates(told: Finding, new: Finding) -> bool:
    """Motion may have been on the porch. A door after it is news."""
    return told.phrase == "motion" and new.phrase != "motion"


def _weight(decision: Decision) -> tuple[bool, int, float, float]:
    score = decision.score
    return decision.finding.kind is not Kind.HAZARD, -score.priority, -score.anomaly, decision.finding.since
