"""Doing what a resident asks of the memory and the rules, and saying what was done."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...app.operations import audience
from ...core.clock import DAY
from ...core.fact import Category, Fact
from ...core.kinds import Feedback
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import RuleKind
from ...ha.actors import Rights
from ...language.reading.statements import statements
from ..understanding import commands
from ..understanding.listener import parts_of
from .knowing import corrected
from .sharing import who_can_hear
from .teaching import Beside, Teaching
from .threads import MOST_OFFERED, Answer, Responder


class Requests(Responder):
    """For one turn of one actor."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.teaching = Teaching(self._app, self._threads, self._actor, self._has_agent)

    async def remember(self, command: commands.Remember, said: str, old: Fact | None = None) -> Answer:
        """`old` is the fact that it corrects, which says who can hear it."""
        app, words, wish, private = self._app, self._words, command.wish, command.private
        if private is None and (self._thread.current.is_confided or (old and old.owner)):
            private = True
        elif private is None and wish and await self._is_for_the_household(wish, command.text):
            private = False
        category = Category.BASELINE if wish and wish.rule.kind is RuleKind.BASELINE else old.category if old else None
        try:
            kept = await app.facts.remember(
                self._actor,
                command.text,
                said=said,
                category=category,
                private=private,
                replaces=[old.id] if old else (),
            )
        except RefusalError as refusal:
            if refusal.key != "may_be_private":
                raise
            self._thread.current.choices = [
                (command.text, partial(self.remember, replace(command, private=False), said, old))
            ]
            self._thread.current.asks_to_share = True
            return Answer(words.say("chat.for_everyone"), is_secret=True)
        lines = [who_can_hear(words, self._actor, kept.fact)]
        lines += [words.say("chat.replaced", old=old.text) for old in kept.replaced[:1]]
        if kept.fact.owner:
            lines += [words.say("chat.still_shared", old=old.text) for old in await app.facts.outdated_by(kept.fact)]
        new = kept.fact if kept.is_new else None
        self._threads.note_change(self._actor, None, new)
        if wish and not kept.fact.owner:  # rules are the household's, and would give it away
            try:
                taught = await self.teaching.teach(wish, Beside(kept=new))
                lines += [taught.text] if taught else []
            except RefusalError as refusal:
                if refusal.key not in ("not_found", "about_what"):  # else it only had the form of a rule
                    lines.append(self._words.refusal(refusal))
        self._thread.current.facts, self._thread.current.stored_a_fact = [kept.fact], True
        return Answer(" ".join(lines))

    async def _is_for_the_household(self, wish: commands.AddRule, said: str) -> bool:
        """Tell whether a sentence is a rule about something of the home's, and nothing more."""
        try:
            rules = await self.teaching.resolver.rules(wish)
        except RefusalError as refusal:
            return isinstance(refusal, UnclearError) and not audience.is_personal(self._app.view, said, refusal.names)
        return not audience.is_personal(self._app.view, said, [rule.subject for rule in rules])

    async def remember_or_correct(self, command: commands.Remember, said: str) -> Answer:
        found = await self._outdated_by(command.text) if command.corrects else None
        return await self.remember(command, said, found[0] if found and found[1] else None)

    async def _outdated_by(self, text: str) -> tuple[Fact, bool] | None:
        """Return the fact that a statement puts right, and whether that is sure."""
        view, near = self._app.view, await self._app.facts.near(self._actor.viewer, text, MOST_OFFERED, loose=True)
        statement, *others = await parts_of(view, self._actor.language, text, *(fact.text for fact in near))
        return await view.hass.async_add_executor_job(corrected, statement, list(zip(near, others, strict=True)))

    async def correct(self, command: commands.Correct) -> Answer | None:
        text = command.text
        if not (found := await self._outdated_by(text)):
            return await self.remember(commands.Remember(text), text) if command.is_explicit else None
        step = partial(self.remember, commands.Remember(text), text, found[0])
        if found[1] or command.is_explicit:
            return await step()
        if self._has_agent:
            return None
        self._thread.current.choices = [(text, step)]
        return Answer(self._words.say("talk.replace", old=found[0].text, new=text), is_secret=True)

    async def forget(self, command: commands.Forget) -> Answer:
        app, actor = self._app, self._actor
        actor.require(Rights.RESIDENT)
        meant = await app.facts.which(actor, command.text)
        if meant.fact:
            return await self._erase([meant.fact], command.instead)
        # It may have been said, and not be a fact yet.
        was_said = await app.speech.forget_mention(actor, command.text)
        if meant.candidates:
            return self._offer(meant.candidates, command.instead)
        nothing = self._words.say("talk.only_said" if was_said else "refusal.no_such_fact")
        return Answer(" ".join([nothing, *await self._keep(command.instead, [])]), is_secret=True)

    async def forget_that(self) -> Answer:
        """Take "that" as what the last turn made, showed or said."""
        self._actor.require(Rights.RESIDENT)
        previous = self._thread.previous
        if previous.made_a_rule:
            return await self.undo()
        if len(previous.facts) == 1:
            return await self._erase(previous.facts)
        if previous.facts:
            return self._offer(previous.facts[:MOST_OFFERED])
        if statements(previous.said):
            await self._app.speech.unsay(previous.said)
            return await self._erase(await self._app.facts.resting_on(self._actor, previous.said))
        # It was a question, so it is the answer that should go.
        if near := await self._app.facts.near(self._actor.viewer, previous.said, MOST_OFFERED):
            return self._offer(near)
        raise RefusalError("about_what")

    async def add_rule(self, wish: commands.AddRule, said: str) -> Answer | None:
        is_a_baseline = wish.rule.kind is RuleKind.BASELINE
        if is_a_baseline and self._thread.current.is_confided:
            return await self.remember(commands.Remember(said), said)
        # What is normal answers questions too, unless it is only for a while.
        return await self.teaching.teach(wish, Beside(said if is_a_baseline and not wish.rule.until else None))

    async def undo(self) -> Answer:
        self._actor.require(Rights.RESIDENT)
        app, thread, now = self._app, self._thread, self._app.view.now
        change, fact, answered = thread.last_change, thread.last_fact, thread.last_answered
        if now - thread.changed_at > DAY or not (change or fact):
            # A button, an action or a restart leaves no trace here, and then the actor's latest rule is what is meant.
            change, fact, answered = app.rules.latest_of(self._actor, max(thread.changed_at, now - DAY)), None, None
            if change is None:
                raise RefusalError("nothing_to_undo")
        self._threads.note_change(self._actor, None)
        answer = Answer(self._words.say("chat.forgotten"))
        if change:
            answer = self._say_changed(await app.rules.undo(self._actor, change), None)
        if answered:  # so that its copies no longer say that it is muted, or normal
            with suppress(RefusalError):
                await app.rules.answer(self._actor, answered, Feedback.UNDO)
        if fact:
            await app.facts.take_back(self._actor, fact)
        return replace(answer, is_secret=answer.is_secret or fact is not None)

    async def react(self, feedback: Feedback) -> Answer:
        message = self._threads.message_in_focus(self._actor)
        if message is None or not message.decisions:
            raise RefusalError("about_what")
        if feedback is Feedback.MUTE and message.is_vital:
            raise RefusalError("hazard", name=message.findings[0].name)
        mutes_a_shared_one = feedback is Feedback.MUTE and message.is_shared
        if mutes_a_shared_one and (own := self._app.rules.own_rules_behind(message, self._actor.speaker.id)):
            return await self.teaching.take_away(
                own
            )  # others asked for it too, and their copies must not say that it is muted
        if not message.accepts(feedback) and message.feedback is not feedback:
            raise RefusalError("about_what")
        change = await self._app.rules.answer(self._actor, message, feedback)
        if change.added or (change.removed and feedback is Feedback.MUTE):
            self._threads.note_change(self._actor, change, answered=message)
        is_entry = feedback is Feedback.MUTE and message.findings[0].is_entry
        return Answer(self._words.say("feedback.mute_entry" if is_entry else f"feedback.{feedback}"))

    def _offer(self, facts: Sequence[Fact], instead: str = "") -> Answer:
        choices = [(fact.text, partial(self._erase, [fact], instead)) for fact in facts]
        if len(facts) > 1:
            return self._ask_among(choices, "chat.which_fact", partial(self._erase, facts, instead))
        self._thread.current.choices = [*choices]
        return Answer(self._words.say("chat.this_fact", fact=facts[0].text), is_secret=True)

    async def _erase(self, facts: Sequence[Fact], instead: str = "") -> Answer:
        change = await self._app.facts.forget(self._actor, facts)
        self._threads.note_change(self._actor, None)
        lifted = [self._app.rules.confirmation(self._words, change)] if change else []
        lines = [self._words.say("chat.forgotten"), *lifted, *await self._keep(instead, facts)]
        return Answer(" ".join(lines), is_secret=True)

    async def _keep(self, text: str, forgotten: Sequence[Fact]) -> list[str]:
        """Keep what holds now, for those who could hear what it replaces. It is quoted, as it was put together here."""
        if not text:
            return []
        private = any(fact.owner for fact in forgotten) if forgotten else None
        try:
            kept = (await self.remember(commands.Remember(text, private), text)).text
        except RefusalError as refusal:
            kept = self._words.refusal(refusal)
        return [self._words.say("talk.instead", fact=text), kept]
