"""Answers to what a resident asks. None leaves the question to their own agent."""

from collections.abc import Callable
from contextlib import suppress

from ...app.operations.rules import without_private_text
from ...core.clock import DAY
from ...core.engine.message import Channel
from ...core.entity import Entity
from ...core.fact import Fact
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule, RuleKind
from ...language.reading.claims import is_personal
from ...language.reading.lexicon import split
from ...language.writing.wording import why
from ..understanding import amounts, commands, naming
from ..understanding.amounts import Quantity
from ..understanding.listener import parts_of
from ..understanding.naming import rules_about
from .knowing import answering
from .threads import FRESH, Answer, Responder

_MOST_LISTED, _MOST_WEIGHED, _MOST_SEARCHED = 10, 6, 100
_QUIETENING = (RuleKind.LESS, RuleKind.MUTE, RuleKind.CONDITION)


class Questions(Responder):
    """For one turn of one actor."""

    def rules(self) -> Answer:
        rules = self._app.rules
        lines = rules.grouped(rules.newest_first())[: _MOST_LISTED + 1]

        def listing(shown: Callable[[Rule], Rule]) -> str:
            described = (rules.describe_group(self._words, [*map(shown, line)], self._actor) for line in lines)
            return self._listed("rules", list(described))

        return Answer(listing(lambda rule: rule), for_a_model=listing(without_private_text))

    async def recall(self, topic: str | None) -> Answer | None:
        app, words, actor = self._app, self._words, self._actor
        if topic == commands.ME:
            return await self._about_me()
        if topic:
            facts = await app.facts.recall(actor, topic, _MOST_LISTED // 2)
            rules = await rules_about(app.view, topic)
        else:
            facts, rules = list((await app.facts.page(actor, limit=_MOST_LISTED + 1)).facts), []
        lines = [*(fact.text for fact in facts), *(app.rules.describe(words, rule, actor) for rule in rules)]
        subjects = [entity_id for rule in rules for entity_id in rule.entities]
        with suppress(RefusalError):
            if topic and (entity_id := await naming.one(app.view, topic)) in app.view.tracks:
                subjects.append(entity_id)
                lines += [app.attention.usual(words, entity_id), *await app.attention.observed(entity_id)]
        if topic and not lines and self._has_agent:  # "What do you know about Lisbon?"
            return None
        self._thread.current.facts = facts
        return self._about(subjects, self._listed("known", lines))

    async def _about_me(self) -> Answer:
        """Give what the asker has said. Where nobody knows who asks, that is what the household has."""
        speaker, name = self._actor.speaker, (self._actor.speaker.name or "").split()[:1]
        facts = list((await self._app.facts.page(self._actor, limit=_MOST_SEARCHED)).facts)
        named = await self._app.facts.near(self._actor.viewer, name[0], _MOST_LISTED) if name else []
        own = [fact for fact in facts if speaker.id is None or fact.speaker.id == speaker.id]
        own.sort(key=lambda fact: not is_personal(fact.text))
        own = list({fact.id: fact for fact in (*named, *own)}.values())[: _MOST_LISTED + 1]
        self._thread.current.facts = own[:_MOST_LISTED]
        return Answer(self._listed("known", [fact.text for fact in own]))

    async def from_facts(self, said: str) -> Answer | None:
        """Answer with the facts that clearly do."""
        app, actor = self._app, self._actor
        near = await app.facts.near(actor.viewer, said, _MOST_WEIGHED, loose=True)
        if is_personal(said):  # "my birthday" is nobody else's
            near = [fact for fact in near if not self._is_about_another(fact, said)]
        question, *others = await parts_of(app.view, actor.language, said, *(fact.text for fact in near))
        facts = await app.view.hass.async_add_executor_job(answering, question, list(zip(near, others, strict=True)))
        if not facts:
            return None
        app.facts.note_use(facts)
        self._thread.current.facts = facts
        return Answer("\n".join(self._words.say("talk.told", fact=fact.text.rstrip(".")) for fact in facts))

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

        def fits(entity: Entity) -> bool:
            return value is None or (app.view.is_numeric(entity) and amounts.fits(question.unit, entity))

        entity_id = (await naming.candidates(app.view, question.name, fits))[0].entity.entity_id
        self._threads.note_focus(self._actor, [entity_id])
        if self._has_agent and app.view.is_exposed(entity_id):  # it is given the habits and the history
            return None
        if value is not None:
            value = amounts.convert(Quantity(value, question.unit), app.view.entity(entity_id))
        return self._about([entity_id], app.attention.usual(self._words, entity_id, value))

    def _listed(self, what: str, lines: list[str]) -> str:
        say = self._words.say
        if not lines:
            return say(f"chat.no_{what}")
        more = [say("chat.more")] if len(lines) > _MOST_LISTED else []
        return "\n".join([say(f"chat.{what}"), *(f"• {line}" for line in lines[:_MOST_LISTED]), *more])
