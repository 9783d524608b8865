"""Answers to what a resident asks. None leaves the question to their own agent."""

from contextlib import suppress

from ...app.operations import evidence, keeping, teaching
from ...app.parts import Parts
from ...const import HIDDEN
from ...core.clock import DAY
from ...core.entity import Entity
from ...core.refusal import RefusalError
from ...ha.actors import Actor
from ...language.writing.wording import why
from ..understanding import commands, naming, quantities
from .threads import FRESH, Answer, Responder, Threads

_MOST_LISTED = 10


class Questions(Responder):
    """For one turn of one actor."""

    def __init__(self, parts: Parts, threads: Threads, actor: Actor, *, has_agent: bool) -> None:
        super().__init__(parts, threads, actor)
        self._has_agent = has_agent

    def rules(self) -> Answer:
        self._parts.driver.catch_up()
        rules = sorted(self._parts.engine.state.rules.values(), key=lambda rule: -rule.created)
        return Answer(self._listed("rules", [teaching.describe(self._parts, self._words, rule) for rule in rules]))

    async def recall(self, topic: str | None) -> Answer | None:
        parts, words, actor = self._parts, self._words, self._asker
        if topic:
            facts = await keeping.recall(parts, actor, topic, _MOST_LISTED // 2)
            rules = await teaching.rules_about(parts, topic)
        else:
            facts, rules = list((await parts.facts.page(actor.viewer, limit=_MOST_LISTED + 1)).facts), []
        lines = [*(fact.text for fact in facts), *(teaching.describe(parts, words, rule) for rule in rules)]
        subjects = [entity_id for rule in rules for entity_id in rule.entities]
        with suppress(RefusalError):
            if topic and (entity_id := await naming.one(parts, topic)) in parts.engine.watcher.tracks:
                subjects.append(entity_id)
                lines += [evidence.usual(parts, words, entity_id), *await evidence.observed(parts, entity_id)]
        if topic and not lines and self._has_agent:  # "What do you know about Lisbon?"
            return None
        self._thread.current.facts = facts
        return self._about(subjects, self._listed("known", lines))

    async def why(self, name: str | None) -> Answer | None:
        parts, words = self._parts, self._words
        if not name:
            message = self._threads.message_in_focus(self._asker, within=FRESH if self._has_agent else DAY)
            if message and message.decisions:
                return self._about(message.entities, why(words, message))
            if self._has_agent:
                return None
            raise RefusalError("about_what")
        found = [candidate.entity.entity_id for candidate in await naming.candidates(parts, name)][:_MOST_LISTED]
        explained = {entity_id: await evidence.explanation(parts, words, entity_id) for entity_id in found}
        # Of all that "the garage" can mean, the question is about the one that something happened to.
        latest = max(found, key=lambda e: explained[e].decisions[0].at if explained[e].decisions else -found.index(e))
        self._threads.note_focus(self._asker, [latest])
        return self._about([latest], explained[latest].summary)

    async def usual(self, question: commands.Usual) -> Answer | None:
        """Find what it is about: "25 degrees in the living room" is its thermometer."""
        parts, value = self._parts, question.value

        def fits(entity: Entity) -> bool:
            return value is None or (naming.is_numeric(parts, entity) and quantities.fits(question.unit, entity))

        entity_id = (await naming.candidates(parts, question.name, fits))[0].entity.entity_id
        self._threads.note_focus(self._asker, [entity_id])
        if self._has_agent and parts.gate.sees(entity_id):  # it is given the habits and the history
            return None
        if value is not None:
            value = quantities.convert(quantities.Quantity(value, question.unit), parts.entity(entity_id))
        return self._about([entity_id], evidence.usual(parts, self._words, entity_id, value))

    def _about(self, entity_ids: list[str], text: str) -> Answer:
        is_visible = all(map(self._parts.gate.sees, entity_ids))
        return Answer(text, for_a_model=None if is_visible else f"(An answer about {HIDDEN}.)")

    def _listed(self, what: str, lines: list[str]) -> str:
        say = self._words.say
        if not lines:
            return say(f"chat.no_{what}")
        more = [say("chat.more")] if len(lines) > _MOST_LISTED else []
        return "\n".join([say(f"chat.{what}"), *(f"• {line}" for line in lines[:_MOST_LISTED]), *more])
