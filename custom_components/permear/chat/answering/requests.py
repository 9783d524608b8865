"""Doing what a resident asks of the memory and the rules, and saying what was done."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...app.operations import audience
from ...app.operations.rules import RuleChange
from ...core.clock import DAY
from ...core.fact import Category, Fact, Speaker
from ...core.kinds import Feedback
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.placing import meant_by
from ...core.rules.rule import THAT_TELL, Rule, RuleKind
from ...ha.actors import Rights
from ...language.reading.statements import statements
from ..understanding import commands
from ..understanding.naming import resolve, rules_about
from .sharing import who_can_hear
from .threads import Answer, Responder

_MOST_OFFERED = 5


class Requests(Responder):
    """For one turn of one actor."""

    async def remember(self, command: commands.Remember, said: str) -> Answer:
        app, words, rule, private = self._app, self._words, command.rule, command.private
        if private is None and self._thread.current.is_confided:
            private = True
        elif private is None and rule and await self._is_for_the_household(rule, command.text):
            private = False
        category = Category.BASELINE if rule and rule.kind is RuleKind.BASELINE else None
        try:
            kept = await app.facts.remember(self._actor, command.text, said=said, category=category, private=private)
        except RefusalError as refusal:
            if refusal.key != "may_be_private":
                raise
            self._thread.current.choices = [
                (command.text, partial(self.remember, replace(command, private=False), said))
            ]
            self._thread.current.asks_to_share = True
            return Answer(words.say("chat.for_everyone"), is_secret=True)
        lines = [who_can_hear(words, self._actor, kept.fact)]
        lines += [words.say("chat.replaced", old=old.text) for old in kept.replaced[:1]]
        if kept.fact.owner:
            lines += [words.say("chat.still_shared", old=old.text) for old in await app.facts.outdated_by(kept.fact)]
        new = kept.fact if kept.is_new else None
        self._threads.note_change(self._actor, None, new)
        if rule and not kept.fact.owner:  # rules are the household's, and would give it away
            try:
                lines.append((await self._teach(rule, kept=new)).text)
            except RefusalError as refusal:
                if refusal.key not in ("not_found", "about_what"):  # else it only had the form of a rule
                    lines.append(self._words.refusal(refusal))
        self._thread.current.facts, self._thread.current.stored_a_fact = [kept.fact], True
        return Answer(" ".join(lines))

    async def _is_for_the_household(self, spoken: Rule, said: str) -> bool:
        """Tell whether a sentence is a rule about something of the home's, and nothing more."""
        try:
            rules = await resolve(self._app.view, spoken, self._threads.focus(self._actor))
        except RefusalError as refusal:
            return isinstance(refusal, UnclearError) and not audience.is_personal(self._app.view, said, refusal.names)
        return not audience.is_personal(self._app.view, said, [rule.subject for rule in rules])

    async def forget(self, description: str) -> Answer:
        app, actor = self._app, self._actor
        actor.require(Rights.RESIDENT)
        meant = await app.facts.which(actor, description)
        if meant.fact:
            return await self._erase([meant.fact])
        # It may have been said, and not be a fact yet.
        was_said = await app.speech.forget_mention(actor, description)
        if meant.candidates:
            return self._offer(meant.candidates)
        if not was_said:
            raise RefusalError("no_such_fact")
        return await self._erase([])

    async def forget_that(self) -> Answer:
        """Take "that" as what the last turn made, showed or said."""
        self._actor.require(Rights.RESIDENT)
        previous = self._thread.previous
        if previous.made_a_rule:
            return await self.undo()
        if len(previous.facts) == 1:
            return await self._erase(previous.facts)
        if previous.facts:
            return self._offer(previous.facts[:_MOST_OFFERED])
        if statements(previous.said):
            await self._app.speech.unsay(previous.said)
            return await self._erase(await self._app.facts.resting_on(self._actor, previous.said))
        # It was a question, so it is the answer that should go.
        if near := await self._app.facts.near(self._actor.viewer, previous.said, _MOST_OFFERED):
            return self._offer(near)
        raise RefusalError("about_what")

    async def add_rule(self, rule: Rule, said: str) -> Answer:
        if rule.kind is RuleKind.BASELINE and self._thread.current.is_confided:
            return await self.remember(commands.Remember(said), said)
        # What is normal answers questions too, unless it is only for a while.
        return await self._teach(rule, fact=said if rule.kind is RuleKind.BASELINE and not rule.until else None)

    async def remove_rule(self, command: commands.RemoveRule) -> Answer:
        app = self._app
        if command.name:
            rules = await rules_about(app.view, command.name)
        else:
            subjects = [""] if command.name is None else self._threads.focus(self._actor)
            rules = [rule for subject in subjects for rule in app.view.rules.about(subject)]
        return await self._remove(meant_by(self._actor.speaker.id, [r for r in rules if r.kind in command.kinds]))

    async def _remove(self, rules: list[Rule]) -> Answer:
        change = await self._app.rules.remove(self._actor, rules)
        self._threads.note_change(self._actor, change)
        return Answer(self._app.rules.confirmation(self._words, change, self._actor))

    async def undo(self) -> Answer:
        self._actor.require(Rights.RESIDENT)
        app, thread, now = self._app, self._thread, self._app.view.now
        change, fact, answered = thread.last_change, thread.last_fact, thread.last_answered
        # A button, an action or a restart leaves no trace here, and then the actor's latest rule is what is meant.
        since = max(thread.changed_at, now - DAY)
        own = (
            rule
            for rule in app.view.state.rules.values()
            if Speaker(rule.author_id, rule.author) == self._actor.speaker
        )
        later = [rule for rule in own if rule.created > since]
        if now - thread.changed_at > DAY or not (change or fact):
            if not later:
                raise RefusalError("nothing_to_undo")
            newest = max(rule.created for rule in later)
            change, fact, answered = RuleChange(tuple(rule for rule in later if rule.created == newest)), None, None
        self._threads.note_change(self._actor, None)
        text = self._words.say("chat.forgotten")
        if change:
            text = app.rules.confirmation(self._words, await app.rules.undo(self._actor, change))
        if answered:  # so that its copies no longer say that it is muted, or normal
            with suppress(RefusalError):
                await app.rules.answer(self._actor, answered, Feedback.UNDO)
        if fact:
            await app.facts.take_back(self._actor, fact)
        return Answer(text, is_secret=fact is not None)

    async def react(self, feedback: Feedback) -> Answer:
        message = self._threads.message_in_focus(self._actor)
        if message is None or not message.decisions:
            raise RefusalError("about_what")
        if feedback is Feedback.MUTE and message.is_vital:
            raise RefusalError("hazard", name=message.findings[0].name)
        mutes_a_shared_one = feedback is Feedback.MUTE and message.is_shared
        if mutes_a_shared_one and (own := self._app.rules.own_rules_behind(message, self._actor.speaker.id)):
            return await self._remove(own)  # others asked for it too, and their copies must not say that it is muted
        if not message.accepts(feedback) and message.feedback is not feedback:
            raise RefusalError("about_what")
        change = await self._app.rules.answer(self._actor, message, feedback)
        if change.added or (change.removed and feedback is Feedback.MUTE):
            self._threads.note_change(self._actor, change, answered=message)
        is_entry = feedback is Feedback.MUTE and message.findings[0].is_entry
        return Answer(self._words.say("feedback.mute_entry" if is_entry else f"feedback.{feedback}"))

    async def leave(self) -> Answer:
        return Answer(self._words.say("chat.unchanged"))

    async def _teach(self, spoken: Rule, *, fact: str | None = None, kept: Fact | None = None) -> Answer:
        """`fact` is text to keep with the rule, and `kept` a fact that has just been."""
        app, actor = self._app, self._actor
        actor.require(Rights.RESIDENT)
        try:
            rules = await resolve(app.view, spoken, self._threads.focus(actor))
        except UnclearError as unclear:
            self._thread.current.choices = [
                (name, partial(self._teach, spoken.renamed(unclear.phrase, entity_id), fact=fact, kept=kept))
                for entity_id, name in unclear.names.items()
            ]
            return Answer(self._words.refusal(unclear))
        if spoken.kind is RuleKind.LESS and spoken.until is None:
            about = [other for rule in rules for other in app.view.rules.about(rule.subject) if other.kind in THAT_TELL]
            if (own := meant_by(actor.speaker.id, about)) != about:  # "stop telling me" must not silence another's
                return await self._remove(own)
        change = await app.rules.add(actor, rules)
        if fact and not audience.is_personal(app.view, fact, [rule.subject for rule in rules]):
            stored = await app.facts.remember(actor, fact, category=Category.BASELINE, private=False)
            kept = stored.fact if stored.is_new else None
        if kept and rules[0].subject and kept.entity_ids != (rules[0].subject,):
            kept = await app.facts.link(actor, kept, rules[0].subject)
        self._threads.note_change(actor, change, kept)
        return Answer(app.rules.confirmation(self._words, change))

    def _offer(self, facts: Sequence[Fact]) -> Answer:
        self._thread.current.choices = [(fact.text, partial(self._erase, [fact])) for fact in facts]
        if len(facts) == 1:
            return Answer(self._words.say("chat.this_fact", fact=facts[0].text), is_secret=True)
        options = [f"{number}. {fact.text}" for number, fact in enumerate(facts, 1)]
        return Answer("\n".join([*options, self._words.say("chat.which_fact")]), is_secret=True)

    async def _erase(self, facts: Sequence[Fact]) -> Answer:
        change = await self._app.facts.forget(self._actor, facts)
        self._threads.note_change(self._actor, None)
        lifted = [self._app.rules.confirmation(self._words, change)] if change else []
        return Answer(" ".join([self._words.say("chat.forgotten"), *lifted]), is_secret=True)
