"""Answers to what a resident asks. None leaves the question to their own agent."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...app.interpreter import FRESH
from ...app.operations.rules import without_private_text
from ...core.clock import DAY
from ...core.engine.message import Channel
from ...core.entity import Entity
from ...core.fact import Category, Fact
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import Rule, RuleKind
from ...language.reading.claims import is_personal
from ...language.reading.lexicon import split
from ...language.reading.privacy import holds_code
from ...language.writing.wording import why
from ..understanding import amounts, commands, naming
from ..understanding.amounts import Quantity
from ..understanding.listener import parts_of
from ..understanding.naming import rules_about
from ..understanding.things import Things, reading_of
from .knowing import answering
from .threads import Answer, Responder

_MOST_LISTED, _MOST_WEIGHED, _MOST_SEARCHED, _MOST_NORMAL = 10, 6, 100, 3
_QUIETENING = (RuleKind.LESS, RuleKind.MUTE, RuleKind.CONDITION)


class Questions(Responder):
    """For one turn of one actor."""

    def rules(self, *, only_reminders: bool) -> Answer:
        rules = self._app.rules
        asked = [rule for rule in rules.newest_first() if rule.kind is RuleKind.NOTICE or not only_reminders]
        lines = rules.grouped(asked)[: _MOST_LISTED + 1]

        def listing(shown: Callable[[Rule], Rule]) -> str:
            described = (rules.describe_group(self._words, [*map(shown, line)], self._actor) for line in lines)
            return self._listed("reminders" if only_reminders else "rules", list(described))

        return Answer(listing(lambda rule: rule), for_a_model=listing(without_private_text))

    async def recall(self, question: commands.Recall) -> Answer | None:
        app, words, actor, topic = self._app, self._words, self._actor, question.topic
        if topic == commands.ME:
            return await self._about_me(only_private=question.only_private)
        if topic:
            facts = await app.facts.recall(actor, topic, _MOST_LISTED // 2)
            rules = await rules_about(app.view, topic)
        else:
            facts, rules = list((await app.facts.page(actor, limit=_MOST_LISTED + 1)).facts), []
        facts.sort(key=lambda fact: -fact.at)
        lines = [*map(self._line, facts), *(app.rules.describe(words, rule, actor) for rule in rules)]
        subjects = [entity_id for rule in rules for entity_id in rule.entities]
        with suppress(RefusalError):
            if topic and (entity_id := await naming.one(app.view, topic)) in app.view.tracks:
                subjects.append(entity_id)
                lines += [app.attention.usual(words, entity_id), *await app.attention.observed(entity_id)]
        if topic and not lines and self._has_agent:  # "What do you know about Lisbon?"
            return None
        self._thread.current.facts = facts
        return self._about(subjects, self._listed("known", lines))

    async def _about_me(self, *, only_private: bool) -> Answer:
        """Give what the asker has said. Where nobody knows who asks, that is what the household has."""
        app, actor = self._app, self._actor
        speaker, name = actor.speaker, (actor.speaker.name or "").split()[:1]
        own = (await app.facts.page(actor, speaker_id=speaker.id, limit=_MOST_SEARCHED)).facts
        named = await app.facts.near(actor.viewer, name[0], _MOST_LISTED) if name else []
        facts = [fact for fact in {fact.id: fact for fact in (*named, *own)}.values() if fact.owner or not only_private]
        facts = sorted(facts, key=lambda fact: (-fact.at, -fact.id))[: _MOST_LISTED + 1]
        self._thread.current.facts = facts[:_MOST_LISTED]
        return Answer(self._listed("known", list(map(self._line, facts))))

    def _line(self, fact: Fact) -> str:
        key = "talk.listed_private" if fact.owner else "talk.listed"
        return self._words.say(key, fact=fact.text, day=self._words.day_of(fact.at))

    def _told(self, facts: Sequence[Fact]) -> str:
        """Quote facts with their dates, the newest first."""
        words, latest_first = self._words, sorted(facts, key=lambda fact: (-fact.at, -fact.id))
        self._app.facts.note_use(facts)
        self._thread.current.facts = latest_first
        return "\n".join(
            words.say("talk.told_private" if f.owner else "talk.told", fact=f.quote, day=words.day_of(f.at))
            for f in latest_first
        )

    async def with_what_is_normal(self, answer: Answer, entity_ids: Sequence[str]) -> Answer:
        """Add to some readings what the household has said is normal for them."""
        facts = [fact for each in entity_ids for fact in await self._app.baselines.facts_of(each)]
        told = self._told(facts) if facts else ""
        return replace(answer, text=f"{answer.text}\n{told}") if told else answer

    async def bearing_on(self, topic: str) -> Answer | None:
        """Answer "how is the air?", which names no one thing, with what was said to be normal on that matter."""
        near = await self._app.facts.near(self._actor.viewer, topic, _MOST_WEIGHED)
        facts = [fact for fact in near if fact.category is Category.BASELINE and not holds_code(fact.text)]
        return Answer(self._told(facts[:_MOST_NORMAL])) if facts else None

    async def from_facts(self, said: str) -> Answer | None:
        """Answer with the facts that clearly do."""
        app, actor = self._app, self._actor
        near = await app.facts.near(actor.viewer, said, _MOST_WEIGHED, loose=True)
        if is_personal(said):  # "my birthday" is nobody else's
            near = [fact for fact in near if not self._is_about_another(fact, said)]
        question, *others = await parts_of(app.view, actor.language, said, *(fact.text for fact in near))
        facts = await app.view.hass.async_add_executor_job(answering, question, list(zip(near, others, strict=True)))
        return Answer(self._told(facts)) if facts else None

    def _is_about_another(self, fact: Fact, question: str) -> bool:
        """Tell a fact in which someone else says "my", or whose subject is another resident who was not asked about."""
        speaker = self._actor.speaker
        others = {first for name in self._app.view.people if name != speaker.name for first in split(name)[:1]}
        is_about_one = not others.difference(split(question)).isdisjoint(split(fact.text)[:1])
        return is_about_one or (is_personal(fact.text) and fact.speaker.id != speaker.id)

    async def why(self, name: str | None) -> Answer | None:
        app, words = self._app, self._words
        if not name:
            message = self._threads.message_in_focus(self._actor, within=FRESH if self._has_agent else DAY)
            if message and message.decisions:
                self._thread.current.about = message if message.channel is Channel.ALERT else None
                return self._about(message.entities, why(words, message))
            if timed := app.attention.being_timed(words):
                return self._about(list(timed), "\n".join(timed.values()))
            if self._has_agent:
                return None
            raise RefusalError("about_what")
        found = [candidate.entity.entity_id for candidate in await naming.candidates(app.view, name)][:_MOST_LISTED]
        explained = {entity_id: await app.attention.explain(words, entity_id) for entity_id in found}
        # Of all that "the garage" can mean, the question is about the one that something happened to.
        timed = app.attention.being_timed(words, found)
        latest = next(iter(timed), None) or max(
            found, key=lambda e: explained[e].decisions[0].at if explained[e].decisions else -found.index(e)
        )
        self._threads.note_focus(self._actor, [latest])
        # A decision gives its own reason.
        rules = [r for r in app.view.rules.about(latest) if r.kind in _QUIETENING and not explained[latest].decisions]
        lines = [explained[latest].summary, *(app.rules.describe(words, rule, self._actor) for rule in rules)]
        return self._about([latest, *(each for rule in rules for each in rule.entities)], "\n".join(lines))

    async def usual(self, question: commands.Usual) -> Answer | None:
        """Find what it is about: "25 degrees in the living room" is its thermometer."""
        app, value = self._app, question.value
        things = Things(app.view, self._threads.focus(self._actor), room=self._actor.room)

        def fits(entity: Entity) -> bool:
            return value is None or (app.view.is_numeric(entity) and amounts.fits(question.unit, entity))

        if question.name:
            found = [
                app.view.entity(each.entity.entity_id)
                for each in await naming.candidates(app.view, question.name, fits)
            ]
            is_named_in_full = split(found[0].name) == split(question.name)
            entity_id = (found if is_named_in_full else things.at_hand(found))[0].entity_id
        else:
            try:
                entity_id = things.showing(value, question.unit).entity_id
            except RefusalError as refusal:
                return None if self._has_agent else self._ask_which_sensor(question, refusal)
            if self._has_agent and entity_id not in things.focus:  # it is given the few that could be meant
                return None
        self._threads.note_focus(self._actor, [entity_id])
        # A model is given the habits and the history.
        if self._has_agent and app.view.is_exposed(entity_id):
            return None
        if value is not None:
            value = amounts.convert(Quantity(value, question.unit), app.view.entity(entity_id))
        elif not question.name and app.view.may_be_told(entity_id):
            value = reading_of(app.view, entity_id, None)
        return self._about([entity_id], app.attention.usual(self._words, entity_id, value))

    def _ask_which_sensor(self, question: commands.Usual, refusal: RefusalError) -> Answer:
        async def about(name: str) -> Answer:
            return await self.usual(replace(question, name=name)) or Answer(self._words.say("talk.do_not_know"))

        if not isinstance(refusal, UnclearError):
            self._thread.current.with_a_name = about
            return Answer(self._words.say("talk.which_sensor"))
        self._thread.current.choices = [(name, partial(about, each)) for each, name in refusal.names.items()]
        return Answer(self._words.refusal(refusal))

    def _listed(self, what: str, lines: list[str]) -> str:
        say = self._words.say
        if not lines:
            return say(f"chat.no_{what}")
        more = [say(f"chat.more_{what}")] if len(lines) > _MOST_LISTED else []
        return "\n".join([say(f"chat.{what}"), *(f"• {line}" for line in lines[:_MOST_LISTED]), *more])
