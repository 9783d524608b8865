"""Finding the problem that a resident's words answer, and saying what was done about it."""

from collections.abc import Sequence
from functools import partial

from ...app.operations.problems import SNOOZE
from ...app.view import View
from ...const import HIDDEN
from ...core.engine.message import Channel, Message
from ...core.engine.problem import Problem
from ...core.kinds import Feedback
from ...core.problems.handling import Handling
from ...core.problems.normal import may_be_normal
from ...core.refusal import RefusalError
from ...core.roles.shape import Urgency
from ...core.rules.rule import Rule
from ...ha.actors import Rights
from ...language.writing.wording import describe_problem
from ..understanding.commands import AnswerProblem
from ..understanding.naming import problems_about
from .threads import MOST_OFFERED, Answer, Responder


def is_visible(view: View, message: Message) -> bool:
    """Tell whether a model may read a message."""
    return all(finding.is_entity and view.is_exposed(finding.subject) for finding in message.findings)


def told_by(message: Message, problems: Sequence[Problem]) -> list[Problem]:
    """Return an alert's own problem, or those that a briefing lists."""
    listed = {finding.key for finding in message.findings if message.channel is Channel.BRIEFING}
    return [each for each in problems if each.id == message.token or each.findings[0].key in listed]


class Problems(Responder):
    """For one turn of one actor. None leaves the words to the resident's own agent."""

    async def answer(self, command: AnswerProblem) -> Answer | None:
        """Go by the message that was replied to, else by the name, else by what is unanswered."""
        problems, replied = self._app.problems.open(), self._actor.replying_to
        if command.name:
            return await self._answer_named(command, problems)
        if replied and command.feedback is Feedback.NORMAL and replied.channel is Channel.ALERT:
            return await self.carry_out(command, replied)  # that can be said once it is over, too
        if replied:
            if meant := told_by(replied, problems):
                return await self._settle(command, meant)
            if command.is_casual and self._has_agent and not replied.handling:
                return None
            raise RefusalError("no_such_problem" if replied.handling else "about_what")
        if command.is_casual:
            return await self._answer_casual(command, problems)
        meant, last = _foremost(problems), self._last_spoken_of()
        # After "I'm on the fridge", "snooze" may well mean the fridge, and not the leak.
        if command.feedback is not Feedback.TAKE and any(each.urgency is Urgency.CRITICAL for each in meant):
            meant += [each for each in problems if each.message is last and each not in meant]
        if not meant:
            return Answer(self._words.say("chat.no_problem"))
        return await self._settle(command, meant)

    async def nod(self) -> Answer | None:
        """Take a bare "ok" or "thanks" as "I'm on it" only in a direct reply to the alert."""
        unanswered = [each.message for each in self._app.problems.open() if each.handling.is_unanswered]
        if replied := next((message for message in unanswered if message is self._actor.replying_to), None):
            return await self.carry_out(AnswerProblem(Feedback.TAKE), replied)
        focus = self._threads.message_in_focus(self._actor)
        if self._has_agent or self._thread.previous.choices or focus is None or focus not in unanswered:
            return None
        return self._of([focus], self._words.say("chat.not_taken", problem=self._describe(focus)))

    async def _answer_named(self, command: AnswerProblem, problems: list[Problem]) -> Answer | None:
        named = await problems_about(self._app.view, self._words, command.name, problems)
        if self._actor.replying_to and (replied := told_by(self._actor.replying_to, problems)):
            if both := [each for each in replied if each in named]:
                return await self._settle(command, both)
            return self._ask(command, replied + named)
        if not named and not self._has_agent and not command.or_else:  # else it may be "I'm on the train"
            raise RefusalError("no_problem_named", name=command.name)
        return await self._settle(command, _foremost(named)) if named else None

    async def _answer_casual(self, command: AnswerProblem, problems: list[Problem]) -> Answer | None:
        """Take words that are said of anything as being about the last turn, unless an alert has come since."""
        is_normal, has_moved_on = command.feedback is Feedback.NORMAL, self._has_moved_on()
        focus, last = self._threads.message_in_focus(self._actor), self._last_spoken_of()
        alerts = [each for each in problems if each.urgency is not Urgency.LOW]
        if command.feedback is Feedback.TAKE:  # "got it" must not end a snooze
            alerts = [each for each in alerts if each.handling.is_unanswered]
        if last and (is_normal or any(each.message is last for each in alerts)):
            return await self.carry_out(command, last)
        meant = _foremost(alerts)
        if is_normal and focus and focus.channel is Channel.ALERT and not (focus.is_open or has_moved_on):
            return self._ask(command, meant, also=focus) if meant else await self.carry_out(command, focus)
        if self._has_agent and (has_moved_on or not meant):
            return None
        if is_normal and has_moved_on:
            raise RefusalError("about_what")
        if meant:
            return self._ask(command, meant) if has_moved_on else await self._settle(command, meant)
        if unanswered := [each for each in problems if each.handling.is_unanswered and not has_moved_on]:
            return self._ask(command, unanswered)
        return Answer(self._words.say("chat.unchanged" if problems else "chat.no_problem"))

    def _has_moved_on(self) -> bool:
        """Tell whether the actor has said something since they were last told anything."""
        previous, focus = self._thread.previous, self._threads.message_in_focus(self._actor)
        if focus is None:
            return bool(previous.said)
        told_at = self._threads.told_at(self._actor, focus)
        return previous.at > told_at or (previous.at == told_at and previous.in_focus is focus)

    def _last_spoken_of(self) -> Message | None:
        return self._thread.previous.about if self._has_moved_on() else None

    async def _settle(self, command: AnswerProblem, meant: list[Problem]) -> Answer:
        """Act if one is meant, and else ask. What only others asked to hear is meant last."""
        user = self._actor.speaker.id
        meant = [each for each in meant if not user or user in (each.message.askers or {user})] or meant
        return await self.carry_out(command, meant[0].message) if len(meant) == 1 else self._ask(command, meant)

    def _ask(self, command: AnswerProblem, meant: list[Problem], also: Message | None = None) -> Answer:
        self._actor.require(Rights.RESIDENT)
        messages = [*filter(None, [also]), *(each.message for each in meant)]
        if (focus := self._threads.message_in_focus(self._actor)) and focus in messages[MOST_OFFERED:]:
            messages.insert(MOST_OFFERED - 1, focus)  # what was just told is the likeliest
        del messages[MOST_OFFERED:]
        texts = [self._describe(message) for message in messages]
        self._thread.current.choices = [
            (text, partial(self.carry_out, command, message)) for text, message in zip(texts, messages, strict=True)
        ]
        self._thread.current.for_all = partial(self._carry_out_all, command, messages)
        if len(texts) == 1:
            return self._of(messages, f"{texts[0]} {self._words.say('chat.this_problem')}")
        options = [f"{number}. {text}" for number, text in enumerate(texts, 1)]
        return self._of(messages, "\n".join([*options, self._words.say("chat.which_problem")]))

    async def carry_out(self, command: AnswerProblem, message: Message) -> Answer:
        app, actor, words = self._app, self._actor, self._words
        described = self._describe(message)
        if command.feedback is Feedback.NORMAL:
            text = await self._allow(message)
        elif command.feedback is Feedback.TAKE:
            await app.problems.take(actor, message.token)
            text = words.say("chat.taken", problem=described)
        else:
            seconds = None if command.feedback is Feedback.UNTIL_MORNING else command.seconds or SNOOZE
            until = (await app.problems.snooze(actor, message.token, seconds)).handling.snoozed_until or 0
            text = words.say("chat.snoozed", problem=described, until=words.moment(until, app.view.now, "until"))
        if command.feedback is not Feedback.NORMAL:  # or "undo" would take back some earlier rule
            self._threads.note_change(actor, None)
        self._thread.current.about = message
        self._threads.note_focus(actor, message.entities)
        return self._of([message], text)

    async def _carry_out_all(self, command: AnswerProblem, messages: list[Message]) -> Answer:
        lines = []
        for message in messages:
            try:
                lines.append((await self.carry_out(command, message)).text)
            except RefusalError as refusal:
                lines.append(self._words.refusal(refusal))
        return self._of(messages, "\n".join(lines))

    async def _allow(self, message: Message) -> str:
        self._actor.require(Rights.RESIDENT)
        if message.is_vital:
            raise RefusalError("never_normal")
        if message.feedback is Feedback.NORMAL:
            return self._words.say("feedback.normal")
        if limits := self._limits_behind(message):  # a limit that was asked for is wrong if what passes it is normal
            change = await self._app.rules.remove(self._actor, limits)
            self._threads.note_change(self._actor, change)
            ended = self._app.rules.confirmation(self._words, change, self._actor)
            return f"{ended} {self._words.say('talk.other_limit')}"
        if not all(map(may_be_normal, message.findings)):
            raise RefusalError("asked_for" if message.findings[0].rule_id else "no_level")
        if not (change := await self._app.rules.answer(self._actor, message, Feedback.NORMAL)).added:
            raise RefusalError("no_such_problem")
        self._threads.note_change(self._actor, change)
        return f"{self._words.say('chat.normal')} {self._app.rules.confirmation(self._words, change)}"

    def _limits_behind(self, message: Message) -> list[Rule]:
        rules, user = self._app.view.state.rules, self._actor.speaker.id
        met = [rules[each] for finding in message.findings for each in finding.rule_ids if each in rules]
        return [rule for rule in met if rule.trigger and rule.trigger.is_numeric and rule.owner_id in (user, None)]

    def _describe(self, message: Message) -> str:
        """Say in one line what is wrong or, if it is over, what was."""
        problem = next((each for each in self._app.problems.open() if each.id == message.token), None)
        problem = problem or Problem(message, Handling(message.at), message.findings, message.urgency)
        return " ".join(describe_problem(self._words, problem, self._app.view.now).splitlines())

    def _of(self, messages: list[Message], text: str) -> Answer:
        may_be_read = all(is_visible(self._app.view, message) for message in messages)
        return Answer(text, for_a_model=None if may_be_read else f"(An answer about {HIDDEN}.)")


def _foremost(problems: list[Problem]) -> list[Problem]:
    """Prefer an alert to what only the briefing tells, and then what nobody has answered."""

    def rank(problem: Problem) -> tuple[bool, bool]:
        return problem.urgency is Urgency.LOW, not problem.handling.is_unanswered

    first = min(map(rank, problems), default=None)
    return [problem for problem in problems if rank(problem) == first]
