"""Taking an explanation as the answer to an alert, and offering the exception that it suggests."""

from datetime import time
from functools import partial

from homeassistant.util import dt as dt_util

from ...app.operations.rules import RuleChange
from ...core.clock import DAY, HOUR
from ...core.engine.message import Channel, Message
from ...core.finding import Finding
from ...core.kinds import Feedback, Kind
from ...core.problems.normal import may_be_normal
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule, RuleKind, When
from ...ha.actors import Rights
from ..understanding.commands import AnswerProblem
from ..understanding.listener import on_statements
from ..understanding.statements.explanation import Explanation, explanation_in
from .problems import Problems
from .threads import Answer, Responder

# A door must not stay unguarded for good, whatever is said.
_UNLESS_SAID, _AT_MOST = 30 * DAY, 366 * DAY
_HOURS_AROUND = 2


class Explaining(Responder):
    """For one turn of one actor."""

    async def answer(self, text: str) -> Answer | None:
        """Return None unless the words explain an alert that the actor has yet to say anything to."""
        actor, message = self._actor, self._unexplained()
        if message is None or actor.rights is Rights.READ_ONLY:
            return None
        is_a_reply = actor.replying_to is not None or self._thread.current.in_focus is message
        said = await on_statements(
            self._app.view, actor.language, lambda read: explanation_in(read(text), dt_util.now())
        )
        if (
            said is None
            or not (said.names_someone or (is_a_reply and (said.vouches or said.recurs)))
            or (said.is_bare and not (message.asks and is_a_reply))
        ):
            return None
        finding = message.findings[0]
        if finding.kind is not Kind.ODD_HOUR and said.until is None and not (message.asks and said.vouches):
            return None
        self._app.attention.note_reply(actor, message)
        self._thread.current.about = message
        if said.is_once:
            return Answer(self._words.say("talk.explained.once"))
        if finding.kind is Kind.ODD_HOUR or said.until:
            return self._offer(message, [self._exception(each, said) for each in message.findings])
        if not all(map(may_be_normal, message.findings)):
            return Answer(self._words.say("talk.explained.once"))
        problems = Problems(self._app, self._threads, actor, self._has_agent)
        self._thread.current.choices = [("", partial(problems.carry_out, AnswerProblem(Feedback.NORMAL), message))]
        return Answer(self._words.say("talk.explained.normal"))

    def _unexplained(self) -> Message | None:
        """Return the alert that was replied to, or else the last one. One in the night is answered in the morning."""
        message, previous = self._threads.message_in_focus(self._actor, within=DAY / 2), self._thread.previous
        if not message or message.channel is not Channel.ALERT or message.is_vital or message.has_made_a_rule:
            return None
        kinds = {finding.kind for finding in message.findings}
        # An entry while everyone is out has no hours to except, and a watch was asked for.
        if len(kinds) != 1 or not message.findings[0].kind.description.may_ask or Kind.WHILE_AWAY in kinds:
            return None
        has_moved_on = (
            self._thread.spoke_at > self._threads.told_at(self._actor, message) and previous.about is not message
        )
        return message if self._actor.replying_to or not has_moved_on else None

    def _exception(self, finding: Finding, said: Explanation) -> Rule:
        now, when = self._app.view.now, None
        if finding.kind is Kind.ODD_HOUR:
            at = dt_util.as_local(dt_util.utc_from_timestamp(finding.since + HOUR / 2))
            after, before = (time((at.hour + hours) % 24) for hours in (-_HOURS_AROUND, _HOURS_AROUND))
            day = (at.weekday() - (at.hour < after.hour)) % 7  # the one on which those hours begin
            when = When(after=after, before=before, weekdays=said.weekdays if day in said.weekdays else ())
        until = min(said.until or now + _UNLESS_SAID, now + _AT_MOST)
        return Rule(
            kind=RuleKind.MUTE, subject=finding.subject, finding=finding.kind, when=when, created=now, until=until
        )

    def _offer(self, message: Message, rules: list[Rule]) -> Answer:
        try:
            self._app.rules.checked(self._actor, rules)
        except RefusalError as refusal:
            return self._about(
                message.entities, f"{self._words.say('talk.explained.thanks')} {self._words.refusal(refusal)}"
            )
        self._thread.current.choices = [("", partial(self._add, message, rules))]
        offer = self._app.rules.confirmation(self._words, RuleChange(tuple(rules)))
        return self._about(message.entities, self._words.say("talk.explained.offer", rule=offer))

    async def _add(self, message: Message, rules: list[Rule]) -> Answer:
        change = await self._app.rules.add(self._actor, rules)
        self._threads.note_change(self._actor, change)
        return self._about(message.entities, self._app.rules.confirmation(self._words, change))
