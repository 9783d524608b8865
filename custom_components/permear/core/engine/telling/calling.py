"""Who is told a message, when, and with or without a sound."""

from collections.abc import Iterable, Sequence
from math import inf

from ...clock import DAY
from ...detectors.asked.watch_findings import is_urgent
from ...finding import Finding
from ...kinds import Kind
from ...problems.household import HOUSEHOLD, Call, QuietHours, Recipient
from ...problems.topics import ProblemTopic, topic_of
from ...roles.shape import Urgency
from ...rules.rule import Rule, RuleKind
from ...watching.house import House
from ..effects import Output, Remind, Send
from ..message import Channel, Message
from ..state import State
from .asking import asking_for

# A person may only be reloading.
_WAITS_FOR_THE_ABSENT = DAY


class Calling:
    """Each method takes a message with those of its findings that still hold."""

    def __init__(self, state: State, house: House, output: Output, quiet: QuietHours) -> None:
        self._state = state
        self._house = house
        self._output = output
        self.recipients: Sequence[Recipient] = (Recipient(HOUSEHOLD, quiet=quiet),)

    def audience(self, message: Message, findings: list[Finding], *, widely: bool) -> list[Recipient]:
        """Return who should hear it. What is urgent is for those at home first, and `widely` for the others too."""
        if any(finding.kind.description.is_vital for finding in findings):
            return list(self.recipients)
        rules = self.rules_behind(findings)
        # One person's line must not keep a briefing from the others.
        if message.channel is Channel.BRIEFING and (rules or message.is_private):
            is_one = len(findings) == 1
            message.askers = _still_asked_by(rules, None) if is_one else frozenset()
            return [each for each in self.recipients if any(self._is_briefed(each, finding) for finding in findings)]
        users = message.askers = _still_asked_by(rules, message.askers)
        message.is_shared |= len({rule.audience for rule in rules}) > 1
        if askers := [recipient for recipient in self.recipients if recipient.user_id in users]:
            has_all = len(askers) == len(users)
            return askers + [each for each in self.recipients if each.id == HOUSEHOLD and not has_all]
        if message.is_private:
            return self.among([HOUSEHOLD])
        topics = [self._topic(finding) for finding in findings] or [ProblemTopic.UPKEEP]
        urgency = message.urgency_of(findings)
        takers = [recipient for recipient in self.recipients if recipient.takes(urgency, topics)]
        # Whoever is at home during an entry may be asleep.
        is_for_all = any(finding.is_entry or finding.kind.description.is_asked_for for finding in findings)
        if widely or is_for_all or urgency is not Urgency.URGENT or self._house.rules.away:
            return takers
        is_anyone_home = any(self._is_at_home(recipient) for recipient in takers)
        return [recipient for recipient in takers if not is_anyone_home or self._is_at_home(recipient) is not False]

    def call(self, message: Message, findings: list[Finding], recipients: Iterable[Recipient]) -> None:
        """Have the present round reach those who have not had it or, if it can wait, wait out their quiet hours."""
        clock, is_first, calls = self._house.clock, not message.calls, dict[str, Call]()
        was_waiting = set(message.waiting)
        is_awaited = message.welcome is not None or any(each.kind.description.is_asked_for for each in findings)
        for recipient in recipients:
            if (call := message.calls.get(recipient.id)) and call.round == message.round:
                continue
            is_hushed = recipient.quiet.hold(clock) and not self._wakes(message, findings, recipient)
            if is_hushed and not is_awaited:
                message.waiting.add(recipient.id)
            else:
                message.waiting.discard(recipient.id)
                calls[recipient.id] = Call(clock.now, message.round, is_hushed, self._left_out(message, recipient))
        if clock.now - message.at > _WAITS_FOR_THE_ABSENT:
            message.waiting &= {recipient.id for recipient in self.recipients}
        if calls:
            message.calls |= calls
            message.in_outbox = True
            self._output.effects.append(Send(message) if is_first else Remind(message))
        if calls or message.waiting != was_waiting:
            self._state.messages.dirty.add(str(message.id))

    def among(self, ids: Iterable[str]) -> list[Recipient]:
        """Return those of these recipients that are still there."""
        wanted = set(ids)
        return [recipient for recipient in self.recipients if recipient.id in wanted]

    def rules_behind(self, findings: list[Finding]) -> list[Rule]:
        """Return the rules that ask for these to be told."""
        return [
            rule
            for finding in findings
            for rule in asking_for(finding, self._state, self._house) or ()
            if not self._house.rules.against(rule, finding.subject)
        ]

    def next_call(self, message: Message) -> float:
        """Return when the first of those who wait for it can be told."""
        return min((each.quiet.next_end(self._house.clock) for each in self.among(message.waiting)), default=inf)

    def _wakes(self, message: Message, findings: list[Finding], recipient: Recipient) -> bool:
        """Tell whether it sounds in quiet hours. Someone else's urgent watch wakes nobody who has their own."""
        if any(finding.kind is Kind.NOTICE for finding in findings):  # they chose that time
            return True
        watches = [rule for rule in self.rules_behind(findings) if rule.kind is RuleKind.WATCH]
        if own := [rule for rule in watches if not rule.tells or recipient.user_id in rule.tells] or watches:
            tracks = self._house.tracks
            return any(r.keeps_sound or (r.subject in tracks and is_urgent(r, tracks[r.subject])) for r in own)
        return message.channel is Channel.ALERT and any(f.urgency.is_pressing and not f.can_wait for f in findings)

    def _is_at_home(self, recipient: Recipient) -> bool | None:
        """Return None if there is no way to know. Such a recipient is told, but is not relied upon."""
        track = self._house.residents.get(recipient.id)
        is_known = track is not None and track.status.state is not None and track.status.missing_since is None
        return track.status.active if track and is_known else None

    def _left_out(self, message: Message, recipient: Recipient) -> frozenset[str]:
        findings = message.findings if message.channel is Channel.BRIEFING else []
        return frozenset(each.key for each in findings if not self._is_briefed(recipient, each))

    def _is_briefed(self, recipient: Recipient, finding: Finding) -> bool:
        users = {*finding.party} if finding.is_private else _still_asked_by(self.rules_behind([finding]), None)
        if not users:
            return recipient.takes(Urgency.LOW, [self._topic(finding)])
        has_all = users <= {each.user_id for each in self.recipients}
        return recipient.user_id in users or (recipient.id == HOUSEHOLD and not has_all)

    def _topic(self, finding: Finding) -> ProblemTopic | None:
        return topic_of(finding, self._house.tracks.get(finding.subject))


def _still_asked_by(rules: list[Rule], before: frozenset[str] | None) -> frozenset[str]:
    """Return the users who alone asked for it, if it is not for everyone. Later rules can only make them fewer."""
    users = frozenset(user for rule in rules for user in rule.tells or ())
    if not before:
        return users if all(rule.tells for rule in rules) else frozenset()
    return users & before or before
