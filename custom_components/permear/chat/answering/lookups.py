"""Taking a question to its answer, once its names are entities."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...core.entity import Entity
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import Check
from ..understanding import amounts, commands, naming
from ..understanding.commands import About, History, StateOf, Topic, WouldTell
from ..understanding.doings import ACTIVE, INACTIVE, Load, among_for, is_of_kind, meaning_for
from ..understanding.groups import among_in
from ..understanding.measure import Measure
from ..understanding.things import Things
from .past import Past
from .questions import Questions
from .status import Status
from .teaching import Teaching
from .threads import Answer, Responder

_MOST_NAMED = 5
_OF_NUMBERS = (Measure.LOWEST, Measure.HIGHEST, Measure.MEAN, Measure.TOTAL)


class Lookups(Responder):
    """For one turn of one actor. None leaves the question to the resident's own agent."""

    def __post_init__(self) -> None:
        super().__post_init__()
        turn = self._app, self._threads, self._actor, self._has_agent
        self._questions, self._status, self._past = Questions(*turn), Status(*turn), Past(*turn)

    async def answer(self, command: commands.Command | None, said: str) -> Answer | None:
        match command:
            case commands.ListRules():
                return self._questions.rules(only_reminders=command.only_reminders)
            case commands.Recall():
                return await self._questions.recall(command)
            case commands.Why(name):
                return await self._questions.why(name)
            case commands.Usual():
                return await self._questions.usual(command)
            case commands.Overview(topic):
                return await self._overview(topic)
            case commands.Happened(span):
                return await (self._past.happened(*span) if span else self._past.while_out())
            case WouldTell():
                return await self._about_a_thing(command)
        # A model answers more freely about devices and facts, and has the same tools.
        return None if self._has_agent else await self._without_a_model(command, said)

    async def _without_a_model(self, command: commands.Command | None, said: str) -> Answer | None:
        from_facts = partial(self._questions.from_facts, said)
        match command:
            case commands.Which():
                return await self._which(command) or await from_facts()
            case StateOf(asks_where=True):  # "Where is the router?" is not about its state
                return await from_facts() or await self._about_a_thing(command)
            case StateOf(offer=commands.AddRule() as wish) if answer := await self._about_a_thing(command):
                teaching = Teaching(self._app, self._threads, self._actor, self._has_agent)
                self._thread.current.choices = [("", partial(teaching.teach_surely, wish))]
                return replace(answer, text=f"{answer.text} {self._words.say('talk.in_future')}")
            case About(name, or_else=other):
                answer = await self._about_a_thing(command) or await from_facts()
                answer = answer or (await self._questions.bearing_on(name) if isinstance(command, StateOf) else None)
                return answer or await self.answer(other, said) or await self._why_not(command)
            case commands.Ask(other):
                return await from_facts() or await self.answer(other, said)
        return None

    async def _overview(self, topic: Topic) -> Answer:
        status = self._status
        answers = {
            Topic.ALL_WELL: status.all_well,
            Topic.BATTERIES: status.batteries,
            Topic.MODES: status.modes,
            Topic.WATCHING: status.watching,
            Topic.HELP: status.help,
        }
        return await answers[topic]()

    async def _which(self, question: commands.Which) -> Answer | None:
        view, group, doings = self._app.view, question.group, question.doings[:1]
        if doings == ("low",):
            return await self._status.batteries()
        if (among := among_in(view, group, doings)) is None:
            return await self._about_a_thing(StateOf(group.place, doings)) if group.place else None
        if doings == ("offline",):
            return await self._status.in_state(
                Check(states=("unavailable",)), among if group.kind or group.place else None
            )
        members = (entity for entity in map(view.entity, (await view.names()).entities) if is_of_kind(entity, among))
        meaning = next((found[1] for each in members if (found := meaning_for(doings, each))), ACTIVE)
        is_of_any_way_in = doings == ("open",) and among == among_for(None, doings)
        return await self._status.in_state(
            meaning if isinstance(meaning, Check) else ACTIVE, None if is_of_any_way_in else among
        )

    async def _about_a_thing(self, question: About) -> Answer | None:
        try:
            entities = await self._entities(question)
        except UnclearError as unclear:
            entities = [self._app.view.entity(each) for each in unclear.names]
            if not isinstance(question, StateOf | WouldTell):
                turn, named = self._thread.current, zip(unclear.names.values(), entities, strict=True)
                turn.choices = [(name, partial(self._surely, question, [entity])) for name, entity in named]
                turn.for_all = partial(self._surely, question, entities)
                return Answer(self._words.refusal(unclear))
        except RefusalError:
            return None
        return await self._answer(question, entities)

    async def _why_not(self, question: About) -> Answer | None:
        """Tell a known user why a reading is not given. What they say next may still be about that sensor."""
        if not isinstance(question, StateOf) or not self._actor.viewer:
            return None
        view = self._app.view
        with suppress(RefusalError):
            for entity in await self._entities(question):
                if view.is_numeric(entity) and not view.may_be_told(entity.entity_id):
                    self._threads.note_focus(self._actor, [entity.entity_id])
                    return self._about([entity.entity_id], self._words.say("talk.not_shown", name=entity.name))
        return None

    async def _entities(self, question: About) -> list[Entity]:
        view, name, doings = self._app.view, question.name, question.doings
        things = Things(view, self._threads.focus(self._actor))
        measure = question.measure if isinstance(question, History) else None
        if isinstance(question, WouldTell) and name:
            return [view.entity(each) for each in await naming.appliance(view, name)]
        unit = question.unit or (amounts.unit_in(question.limit) if question.limit else None)
        try:
            if unit or question.limit or measure in _OF_NUMBERS:
                return [(await things.meter(name, unit))[0]]
            return [(await things.doer(name, doings))[0] if doings else await things.one(name)]
        except RefusalError as refusal:
            # It may be there, and not do that or measure anything. "How warm is it?" is not about what else it does.
            if isinstance(refusal, UnclearError) or (refusal.key != "cannot_do" and measure is not Measure.MEAN):
                raise
            return [await things.one(name)]

    async def _surely(self, question: About, entities: list[Entity]) -> Answer:
        return await self._answer(question, entities) or Answer(self._words.say("talk.do_not_know"))

    async def _answer(self, question: About, entities: list[Entity]) -> Answer | None:
        view = self._app.view
        ids = [entity.entity_id for entity in entities if view.may_be_told(entity.entity_id)][:_MOST_NAMED]
        if isinstance(question, WouldTell) and entities:
            return await self._status.would_tell([each.entity_id for each in entities])
        if isinstance(question, StateOf):
            ids = [each for each in ids if not question.asks_where or each.startswith(("person.", "device_tracker."))]
            return await self._questions.with_what_is_normal(await self._status.state_of(ids), ids) if ids else None
        answers = [await self._of_the_past(question, view.entity(each)) for each in ids]
        return (
            self._about(ids, "\n".join(each.text for each in answers))
            if len(answers) > 1
            else next(iter(answers), None)
        )

    async def _of_the_past(self, question: About, entity: Entity) -> Answer:
        meaning = (meaning_for(question.doings, entity) or (0, None))[1]
        check = (ACTIVE if meaning is Load.RUNS else INACTIVE) if isinstance(meaning, Load) else meaning
        check = amounts.convert_check(question.limit, entity) if question.limit else check
        if isinstance(question, History):
            return await self._past.measure(entity.entity_id, question.measure, *question.span, check)
        return await self._past.last_time(entity.entity_id, check or ACTIVE)
