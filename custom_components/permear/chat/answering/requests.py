"""Forgetting, undoing and adding a rule on a resident's word, and saying what was done."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...app.operations.rules import RuleChange
from ...core.clock import DAY
from ...core.fact import Fact
from ...core.kinds import Feedback
from ...core.refusal import RefusalError
from ...core.rules.rule import RuleKind
from ...ha.actors import Rights
from ...language.reading.privacy import holds_code
from ...language.reading.statements import statements
from ..understanding import commands
from .remembering import Remembering
from .teaching import Beside, Teaching
from .threads import MOST_OFFERED, Answer, Responder


class Requests(Responder):
    """For one turn of one actor."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.teaching = Teaching(self._app, self._threads, self._actor, self._has_agent)
        self.remembering = Remembering(self._app, self._threads, self._actor, self._has_agent)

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
            return await self._erase(await self._app.facts.resting_on(self._actor, previous.said, previous.at))
        # It was a question, so it is the answer that should go.
        if near := await self._app.facts.near(self._actor.viewer, previous.said, MOST_OFFERED):
            return self._offer(near)
        raise RefusalError("about_what")

    async def add_rule(self, wish: commands.AddRule, said: str) -> Answer | None:
        is_a_baseline = wish.rule.kind is RuleKind.BASELINE
        if is_a_baseline and self._thread.current.is_confided:
            return await self.remembering.remember(commands.Remember(said), said)
        if not is_a_baseline or wish.rule.until:
            return await self.teaching.teach(wish)
        # What is normal answers questions too, unless it is only for a while.
        utterance = self._app.keeping.utterance(self._actor, said, focus=await self._focus())
        return await self.teaching.teach(wish, Beside(replace(utterance, is_in_passing=True)))

    async def undo(self) -> Answer:
        self._actor.require(Rights.RESIDENT)
        if self._thread.previous.undo:
            return await self._thread.previous.undo()
        app, thread, now = self._app, self._thread, self._app.view.now
        change, facts = thread.last_change, thread.last_facts
        if now - thread.changed_at > DAY or not (change or facts):
            # A button, an action or a restart leaves no trace here, and then the actor's latest rule is what is meant.
            change, facts = app.rules.latest_of(self._actor, max(thread.changed_at, now - DAY)), ()
            if change is None:
                raise RefusalError("nothing_to_undo")
        self._threads.note_change(self._actor, None)
        if facts:
            return await self._take_back(facts, change)
        return self._say_changed(await app.rules.undo(self._actor, change or RuleChange()), None)

    async def _take_back(self, facts: Sequence[Fact], change: RuleChange | None) -> Answer:
        app, lines = self._app, list[str]()
        for fact in facts:
            before = (await app.facts.history(self._actor, fact.id))[:1]
            undone = await app.erasing.take_back(self._actor, fact, change)
            lines += [app.rules.confirmation(self._words, undone)] if undone else []
            lines += [self._words.say("talk.back_again", fact=old.quote) for old in before if not holds_code(old.text)]
        return Answer(" ".join(lines if change else [self._words.say("chat.forgotten"), *lines]), is_secret=True)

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
            self._threads.note_change(self._actor, change)
        is_entry = feedback is Feedback.MUTE and message.findings[0].is_entry
        return Answer(self._words.say("feedback.mute_entry" if is_entry else f"feedback.{feedback}"))

    def _offer(self, facts: Sequence[Fact], instead: str = "") -> Answer:
        choices = [(fact.text, partial(self._erase, [fact], instead)) for fact in facts]
        if len(facts) > 1:
            return self._ask_among(choices, "chat.which_fact", partial(self._erase, facts, instead))
        self._thread.current.choices = [*choices]
        return Answer(self._words.say("chat.this_fact", fact=facts[0].quote), is_secret=True)

    async def _erase(self, facts: Sequence[Fact], instead: str = "") -> Answer:
        change = await self._app.erasing.forget(self._actor, facts)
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
            kept = (await self.remembering.remember(commands.Remember(text, private), text)).text
        except RefusalError as refusal:
            kept = self._words.refusal(refusal)
        return [self._words.say("talk.instead", fact=text), kept]
