"""Answering the common sentences, with no model."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from homeassistant.util import dt as dt_util

from ..attention.clock import DAY
from ..attention.entity import Entity
from ..attention.rules import Rule, RuleKind
from ..const import HIDDEN
from ..delivery.wording import why
from ..delivery.words import Words
from ..engine.message import Feedback
from ..facts.model import Category, Fact
from ..runtime.parts import Parts
from . import commands, evidence, keeping, naming, teaching
from .asker import Asker
from .refusal import RefusalError, UnclearError, refusing
from .sentences import Sentences
from .threads import FRESH, Answer, Threads, chosen

_MOST_LISTED = 10
_UNITS = {"°": ("°C", "°F", "K"), "%": ("%",)}


# Loaded at the first sentence, so that a home which never chats does not hold three grammars in memory.
_sentences = cache(Sentences.load)


def _match(text: str, language: str, now: datetime) -> commands.Command | None:
    return _sentences().match(text, language, now)


class Assistant:
    """`has_agent` says whether there is a model to leave the doubtful cases to."""

    def __init__(self, parts: Parts, threads: Threads, *, has_agent: bool) -> None:
        self._parts = parts
        self._has_agent = has_agent
        self._threads = threads

    async def understand(self, text: str, language: str) -> commands.Command | None:
        return await self._parts.hass.async_add_executor_job(_match, text, language, dt_util.now())

    async def answer(self, text: str, asker: Asker) -> Answer | None:
        """Return None for ordinary conversation, which is the resident's own agent's."""
        thread = self._threads.of(asker)
        choices, thread.choices = thread.choices, []
        command = await self.understand(text, asker.language)
        step = chosen(text, choices) if command is None else None
        try:
            with refusing():
                if step:
                    return await step()
                return await self._carry_out(command, text, asker) if command else None
        except RefusalError as refusal:
            # "Tell me when the shop opens" has the form of a rule, and is about nothing in this home.
            if refusal.key == "not_found" and self._has_agent:
                return None
            # What was refused as private, or could not be found to forget, is not for the thread either.
            is_secret = isinstance(command, commands.Forget) or refusal.key == "cannot_be_private"
            return Answer(refusal.text(self._parts.words_in(asker.language)), is_secret)

    async def _carry_out(self, command: commands.Command, said: str, asker: Asker) -> Answer | None:
        parts, words = self._parts, self._parts.words_in(asker.language)
        match command:
            case commands.Remember(text, private, rule):
                return await self._remember(asker, said, text, private, rule)
            case commands.AddRule(rule) if rule.kind is RuleKind.BASELINE:
                return await self._teach(asker, rule, fact=said)
            case commands.AddRule(rule):
                return await self._teach(asker, rule)
            case commands.RemoveRule(name, kinds):
                if name:
                    rules = await teaching.rules_about(parts, name)
                else:
                    subjects = [""] if name is None else self._threads.focus(asker)
                    rules = [rule for subject in subjects for rule in parts.engine.house.rules.about(subject)]
                change = await teaching.remove(parts, [rule for rule in rules if not kinds or rule.kind in kinds])
                self._threads.note_change(asker, change)
                return Answer(teaching.confirmation(parts, words, change))
            case commands.Undo():
                return await self._undo(asker, words)
            case commands.ListRules():
                rules = sorted(parts.engine.state.rules.values(), key=lambda rule: -rule.created)
                return Answer(_listed(words, "rules", [teaching.describe(parts, words, rule) for rule in rules]))
            case commands.Forget(text):
                return await self._forget(asker, words, text)
            case commands.Recall(topic):
                return await self._recall(asker, words, topic)
            case commands.Why(name):
                return await self._why(asker, words, name)
            case commands.Usual():
                entity_id = await self.subject_of(command, asker)
                return (
                    None
                    if self._has_agent
                    else self._about([entity_id], evidence.usual(parts, words, entity_id, command.value))
                )
            case commands.React(feedback):
                return await self._react(asker, words, feedback)
            case commands.Inexpressible():
                if self._has_agent:  # it may see a rule in this where the sentences do not, and declines if not
                    return None
                raise RefusalError("inexpressible")

    async def subject_of(self, question: commands.Usual, asker: Asker) -> str:
        """Find what a question about the usual is about: "25 degrees in the living room" is its thermometer."""

        def fits(entity: Entity) -> bool:
            units = _UNITS.get(question.unit or "")
            return entity.unit in units if units else question.value is None or naming.is_numeric(self._parts, entity)

        if question.name:
            entity_id = (await naming.candidates(self._parts, question.name, fits))[0].entity.entity_id
        elif not (entity_id := next(iter(self._threads.focus(asker)), "")):
            raise RefusalError("not_found", name=question.name)
        self._threads.note_focus(asker, [entity_id])
        return entity_id

    async def _remember(self, asker: Asker, said: str, text: str, private: bool, rule: Rule | None) -> Answer:
        words = self._parts.words_in(asker.language)
        is_baseline = rule is not None and rule.kind is RuleKind.BASELINE
        category = Category.BASELINE if is_baseline else None
        kept = await keeping.remember(self._parts, asker, text, said=said, category=category, private=private)
        key = "private" if kept.fact.owner else "replaced" if kept.replaced else "remembered"
        lines = [words.say(f"chat.{key}", old=kept.replaced[0].text if kept.replaced else "")]
        self._threads.note_change(asker, None, kept.fact if kept.is_new else None)
        if rule and not private:  # rules are the household's, and would give it away
            with suppress(RefusalError):
                lines.append((await self._teach(asker, rule, kept=kept.fact if kept.is_new else None)).text)
        return Answer(" ".join(lines), is_private=kept.fact.owner is not None)

    async def _teach(self, asker: Asker, spoken: Rule, *, fact: str | None = None, kept: Fact | None = None) -> Answer:
        parts, words = self._parts, self._parts.words_in(asker.language)
        try:
            rules = await teaching.resolve(parts, spoken, self._threads.focus(asker))
        except UnclearError as unclear:
            self._threads.of(asker).choices = [
                (name, partial(self._teach, asker, spoken.renamed(unclear.phrase, entity_id), fact=fact, kept=kept))
                for entity_id, name in unclear.names.items()
            ]
            return Answer(unclear.text(words))
        change = await teaching.add(parts, rules)
        if fact:
            kept = (await keeping.remember(parts, asker, fact, category=Category.BASELINE)).fact
        if kept and rules[0].subject and rules[0].subject not in kept.entity_ids:
            kept = await parts.facts.edit(replace(kept, entity_ids=(rules[0].subject,)), asker.viewer)
        self._threads.note_change(asker, change, kept)
        return Answer(teaching.confirmation(parts, words, change))

    async def _undo(self, asker: Asker, words: Words) -> Answer:
        parts, thread = self._parts, self._threads.of(asker)
        change, fact = thread.last_change, thread.last_fact
        if change is None and fact is None:
            # After a restart, or a button, the latest rule is what was last asked for.
            recent = [
                r
                for r in parts.engine.state.rules.values()
                if not r.guessed and parts.engine.clock.now - r.created < DAY
            ]
            newest = max((rule.created for rule in recent), default=None)
            if thread.has_undone or newest is None:
                raise RefusalError("nothing_to_undo")
            change = teaching.Change(tuple(rule for rule in recent if rule.created == newest))
        self._threads.note_change(asker, None)
        thread.has_undone = True
        text = (
            teaching.confirmation(parts, words, await teaching.undo(parts, change))
            if change
            else words.say("chat.forgotten")
        )
        if fact:
            await keeping.take_back(parts, asker.viewer, fact)
        return Answer(text, is_secret=fact is not None)

    async def _forget(self, asker: Asker, words: Words, text: str) -> Answer:
        parts, thread = self._parts, self._threads.of(asker)

        async def erase(fact: Fact) -> Answer:
            await keeping.forget(parts, asker.viewer, [fact])
            self._threads.note_change(asker, None)
            return Answer(words.say("chat.forgotten"), is_secret=True)

        if not text:
            if thread.fact_in_focus is None:
                raise RefusalError("about_what")
            return await erase(thread.fact_in_focus)
        await parts.names.current()
        meant = await parts.facts.which(text, asker.viewer, asker.speaker.id)
        if meant.fact:
            return await erase(meant.fact)
        if not meant.candidates:
            await keeping.forget_speech(parts, [text])  # it may have been said, and not be a fact yet
            raise RefusalError("no_such_fact")
        thread.choices = [(fact.text, partial(erase, fact)) for fact in meant.candidates]
        options = [f"{number}. {fact.text}" for number, fact in enumerate(meant.candidates, 1)]
        return Answer("\n".join([*options, words.say("chat.which_fact")]), is_secret=True)

    async def _recall(self, asker: Asker, words: Words, topic: str | None) -> Answer:
        parts = self._parts
        if topic:
            facts = await keeping.recall(parts, asker, topic, _MOST_LISTED // 2)
            rules = await teaching.rules_about(parts, topic)
        else:
            facts, rules = list((await parts.facts.page(asker.viewer, limit=_MOST_LISTED + 1)).facts), []
        lines = [*(fact.text for fact in facts), *(teaching.describe(parts, words, rule) for rule in rules)]
        subjects = [entity_id for rule in rules for entity_id in rule.entities]
        with suppress(RefusalError):
            if topic and (entity_id := await naming.one(parts, topic)) in parts.engine.watcher.tracks:
                subjects.append(entity_id)
                lines += [evidence.usual(parts, words, entity_id), *await evidence.observed(parts, entity_id)]
        self._threads.of(asker).fact_in_focus = facts[0] if len(facts) == 1 else None
        return replace(
            self._about(subjects, _listed(words, "known", lines)), is_private=any(fact.owner for fact in facts)
        )

    async def _why(self, asker: Asker, words: Words, name: str | None) -> Answer | None:
        parts = self._parts
        if not name:
            message = self._threads.message_in_focus(asker, within=FRESH if self._has_agent else DAY)
            if message and message.decisions:
                return self._about(message.entities, why(words, message))
            if self._has_agent:
                return None
            raise RefusalError("about_what")
        found = [candidate.entity.entity_id for candidate in await naming.candidates(parts, name)][:_MOST_LISTED]
        explained = {entity_id: await evidence.explanation(parts, words, entity_id) for entity_id in found}
        # Of all that "the garage" can mean, the question is about the one that something happened to.
        latest = max(found, key=lambda e: explained[e].decisions[0].at if explained[e].decisions else -found.index(e))
        self._threads.note_focus(asker, [latest])
        return self._about([latest], explained[latest].summary)

    def _about(self, entity_ids: list[str], text: str) -> Answer:
        is_visible = all(map(self._parts.gate.sees, entity_ids))
        return Answer(text, for_a_model=None if is_visible else f"(An answer about {HIDDEN}.)")

    async def _react(self, asker: Asker, words: Words, feedback: Feedback) -> Answer:
        message = self._threads.message_in_focus(asker)
        if message is None or not message.decisions:
            raise RefusalError("about_what")
        if feedback is Feedback.MUTE and message.is_hazard:
            raise RefusalError("hazard", name=message.findings[0].name)
        if feedback not in message.buttons and message.feedback is None:
            raise RefusalError("about_what")
        self._parts.engine.rulebook.answer(message, feedback)
        await self._parts.driver.commit()
        self._threads.note_change(asker, None)
        is_entry = feedback is Feedback.MUTE and message.findings[0].is_entry
        return Answer(words.say("feedback.mute_entry" if is_entry else f"feedback.{feedback}"))


def _listed(words: Words, what: str, lines: list[str]) -> str:
    if not lines:
        return words.say(f"chat.no_{what}")
    more = [words.say("chat.more")] if len(lines) > _MOST_LISTED else []
    return "\n".join([words.say(f"chat.{what}"), *(f"• {line}" for line in lines[:_MOST_LISTED]), *more])
