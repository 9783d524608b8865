"""From decisions to messages: grouping by cause, the budget, the briefing, and edits when things end."""

from collections.abc import Callable
from dataclasses import replace

from ...clock import DAY, HOUR, Clock
from ...judging import budget
from ...judging.aras import Decision, Reason, Verdict
from ...kinds import Kind
from ...problems.handling import Handling
from ...rules.rule import Rule, RuleKind
from ..effects import Output, Revise
from ..message import MOST_NAMED, Channel, Message, by_cause
from ..state import Condition, Phase, State
from ..welcome import Welcome
from .causes import covers
from .judge import Judge

# Buttons work for as long as their message is kept.
_MESSAGES_KEPT, _KEPT_FOR = 300, 60 * DAY
_MOST_DECISIONS = 50
# What ends this soon after it was told was probably put right because of that.
_PUT_RIGHT_WITHIN = HOUR
_FOR_NOW = (Reason.MUTED, Reason.CONDITION, Reason.NOT_A_HAZARD, Reason.ASKED_TODAY)


def kept_since(state: State, now: float) -> float:
    """Return the moment from which every message is still kept."""
    last = state.overall.last_message
    latest = (message.at for message in state.messages.values() if last - message.id < _MESSAGES_KEPT)
    return max(now - _KEPT_FOR, min(latest, default=0) if last > _MESSAGES_KEPT else 0)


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
        self.on_send: Callable[[Message], None] = lambda message: None
        """Calls those who should hear a message that is new, or has grown."""

    def carry_out(self, decisions: list[Decision]) -> list[Decision]:
        """Act on decisions that were made together, the weightiest first, and return what each came to."""
        wanted, final = [], []
        for decision in sorted(decisions, key=_weight):
            if decision.verdict is not Verdict.DROP and (joined := self._join(decision)):
                final.append(joined)
            elif decision.verdict is Verdict.TELL:
                wanted.append(decision)
            else:
                final.append(self._settle(decision))
        for group in by_cause(wanted):
            if budget.allows(group[0], self._sent_today()):
                overall, today = self._state.overall, self._clock.day
                if asks := budget.asks(group[0], today, overall.days_asked):
                    overall.days_asked = [*overall.days_asked[-6:], today]
                if group[0].reason is Reason.DOUBTED:
                    overall.doubted[group[0].finding.subject] = today
                final += group
                # What is merely new is no problem.
                is_wrong = group[0].score.is_anomalous and group[0].finding.kind.description.is_a_problem
                handling = Handling(self._clock.now) if is_wrong else None
                self._send(Message(0, self._clock.now, Channel.ALERT, group, asks=asks, handling=handling))
            else:
                for decision in group:
                    verdict = Verdict.BRIEF if decision.score.is_anomalous else Verdict.DROP
                    final.append(self._settle(replace(decision, verdict=verdict, reason=Reason.BUDGET)))
        return final

    def draft_briefing(self, held: list[Condition]) -> Message | None:
        """Return the briefing that these would make. What does not fit waits another day."""
        briefed = []
        for condition in held:
            decision = self._judge.decide(condition)
            if decision.verdict is not Verdict.DROP and decision.reason is not Reason.NO_BRIEFING:
                finding = replace(decision.finding, is_repeat=condition.message is not None)
                briefed.append(replace(decision, finding=finding, verdict=Verdict.BRIEF, reason=Reason.BRIEFED))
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
            if condition.phase is Phase.HELD and (late := self._judge.decide(condition)).verdict is Verdict.DROP:
                self._settle(late)  # muted since it was held
        if (summary := self._state.overall.summary) and not summary.is_early:
            self._state.overall.summary = None
            # One may have been refused, taken up or made anew since it was found.
            summary.suggestions = [s for s in summary.suggestions if self._state.suggestions.get(s.pair.id) == s]
            if summary.suggestions or summary.lowered or summary.offers:
                self._send(Message(0, self._clock.now, Channel.SUMMARY, [], summary=summary))

    def welcome(self, welcome: Welcome) -> None:
        """Send it, and keep it for the panel. No weekly summary then offers what it has asked."""
        overall, washers = self._state.overall, (each.entity_id for each in welcome.questions if not each.role)
        overall.welcome = welcome
        overall.offered.update(Rule(kind=RuleKind.FINISHED, subject=each, created=0).id for each in washers)
        self._send(Message(0, self._clock.now, Channel.WELCOME, [], welcome=welcome))

    def on_end(self, condition: Condition) -> None:
        if message := self._state.messages.get(str(condition.message)):
            message.ended[condition.finding.key] = self._clock.now
            message.phrasing = None
            if message.delivered and self._clock.now - message.delivered < _PUT_RIGHT_WITHIN:
                self.note_answer(message)
            self.revise(message)
        elif condition.phase in (Phase.WAITING, Phase.HELD) and self._state.overall.has_learned:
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
            self._state.overall.lowered.pop(finding.subject, None)

    def delivered(self, message: Message, at: float) -> None:
        """Count a message as told."""
        message.delivered = at
        self._state.messages.dirty.add(str(message.id))
        self._state.overall.funnel.messages += 1
        for decision in message.decisions:
            self._log_told(decision)
        del message.decisions[_MOST_DECISIONS:]
        if message.channel is Channel.ALERT and message.findings[0].kind.description.is_noticed:
            self._state.overall.last_spoke = at

    def delayed(self, message: Message) -> None:
        """Log, once, that a message has not reached anyone yet."""
        if message.delivered is None and not message.is_delayed:
            message.is_delayed = True
            self._state.messages.dirty.add(str(message.id))
            self._output.decisions += [
                replace(decision, verdict=Verdict.WAIT, reason=Reason.DELAYED) for decision in message.decisions
            ]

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

    def _settle(self, decision: Decision, message: Message | None = None) -> Decision:
        """Close a condition's judging. What goes into a message is logged only when that has been delivered."""
        funnel, phase = self._state.overall.funnel, Phase.DONE
        if message is None:
            self._output.decisions.append(decision)
            if decision.verdict is Verdict.DROP:
                funnel.suppressed += 1
                if decision.reason in _FOR_NOW and not decision.finding.momentary:
                    phase = Phase.EXCUSED
            else:
                funnel.held += 1
                phase = Phase.HELD
        elif message.delivered is not None:
            self._log_told(decision)
        if condition := self._state.conditions.get(decision.finding.key):
            condition.phase, condition.message = phase, message.id if message else None
            self._state.conditions.dirty.add(decision.finding.key)
        return decision

    def _log_told(self, decision: Decision) -> None:
        self._output.decisions.append(decision)
        self._state.overall.funnel.told += decision.verdict is Verdict.TELL

    def _send(self, message: Message) -> None:
        message.id, message.calls, message.in_outbox = self._state.next_message_id(), {}, False
        self._make_room()
        self._state.messages.put(str(message.id), message)
        for decision in message.decisions:
            self._settle(decision, message)
        self.on_send(message)
        if not message.calls:
            self._output.decisions += [
                replace(decision, verdict=Verdict.WAIT, reason=Reason.QUIET_HOURS) for decision in message.decisions
            ]

    def _make_room(self) -> None:
        """Let old messages go, but no problem that is open. Of too many undelivered ones, the least grave give way."""
        hazards: list[Message] = []
        others: list[Message] = []
        for key, old in list(self._state.messages.items()):
            if self._state.overall.last_message - old.id < _MESSAGES_KEPT and self._clock.elapsed(old.at) <= _KEPT_FOR:
                continue
            if (old.is_open and old.delivered is not None) or (old.is_vital and self.goes_on(old)):
                continue
            if old.delivered is None and (old.is_vital or old.in_outbox or old.is_open):
                (hazards if old.is_vital else others).append(old)
            else:
                self._state.messages.drop(key)
        for waiting in (hazards, others):
            for old in sorted(waiting, key=lambda old: (old.gravity, old.id))[:-_MESSAGES_KEPT]:
                self.withdraw(old)

    def goes_on(self, message: Message) -> bool:
        """Tell whether a message is the one that told of something which still holds."""
        conditions = self._state.conditions
        return any((held := conditions.get(f.key)) and held.message == message.id for f in message.findings)

    def _sent_today(self) -> list[Decision]:
        midnight = self._clock.at(self._clock.day)
        alerts = (message for message in self._state.messages.values() if message.channel is Channel.ALERT)
        return [m.decisions[0] for m in alerts if midnight <= (m.delivered or m.at) < midnight + DAY + HOUR]

    def _join(self, decision: Decision) -> Decision | None:
        """Add a finding to the alert that has already told of its cause, if there is one."""
        finding = decision.finding
        if not decision.score.is_anomalous or (finding.cause is None and finding.kind is not Kind.HAZARD):
            return None
        for message in self._state.messages.values():
            is_recent = message.channel is Channel.ALERT and self._clock.now - message.at < DAY
            if is_recent and covers(self._state, message, decision):
                joined = replace(decision, verdict=Verdict.TELL, reason=Reason.SAME_CAUSE)
                is_said = any(
                    (f.subject, f.momentary) == (finding.subject, finding.momentary) for f in message.findings
                )
                if len(message.decisions) < _MOST_DECISIONS and not is_said:
                    message.decisions.append(joined)
                    message.phrasing = None
                    message.is_announced &= finding.kind is not Kind.HAZARD  # an automation may wait for this very one
                    self.revise(message)
                self._settle(joined, message)
                self.on_send(message)
                return joined
        return None


def _weight(decision: Decision) -> tuple[bool, int, float, float]:
    score = decision.score
    return decision.finding.kind is not Kind.HAZARD, -score.priority, -score.anomaly, decision.finding.since
