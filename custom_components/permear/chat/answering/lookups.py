"""Taking a question about the home to its answer, once its names are entities."""

from functools import partial

from ...core.entity import Entity
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import Among, Check
from ..understanding import naming
from ..understanding.commands import About, Happened, History, Overview, StateOf, Topic, Which, WouldTell
from ..understanding.doings import ACTIVE, INACTIVE, Load, among_for, is_of_kind, meaning_for
from ..understanding.groups import among_in
from ..understanding.measure import Measure
from ..understanding.resolving import Resolver
from .past import Past
from .status import Status
from .threads import Answer, Responder

_MOST_NAMED = 5
_OF_NUMBERS = (Measure.LOWEST, Measure.HIGHEST, Measure.MEAN, Measure.TOTAL)


class Lookups(Responder):
    """For one turn of one actor. None leaves the question to the facts, or to the resident's own agent."""

    def __post_init__(self) -> None:
        super().__post_init__()
        turn = self._app, self._threads, self._actor, self._has_agent
        self._status, self._past = Status(*turn), Past(*turn)

    async def overview(self, question: Overview) -> Answer:
        status = self._status
        answers = {
            Topic.ALL_WELL: status.all_well,
            Topic.BATTERIES: status.batteries,
            Topic.MODES: status.modes,
            Topic.WATCHING: status.watching,
            Topic.HELP: status.help,
        }
        return await answers[question.topic]()

    async def happened(self, question: Happened) -> Answer:
        return await (self._past.happened(*question.span) if question.span else self._past.while_out())

    async def which(self, question: Which) -> Answer | None:
        view, doings, group = self._app.view, question.doings, question.group
        if doings[:1] == ("low",):
            return await self._status.batteries()
        # Whoever asks whether all is shut wants to hear of what is not.
        doings = {"closed": ("open",), "locked": ("unlocked",), "off": ("on",)}.get(doings[0], doings)  # type: ignore[assignment]
        if (among := among_in(view, group, doings)) is None:
            return await self.about(StateOf(group.place, doings)) if group.place else None
        examples = (entity for entity in map(view.entity, (await view.names()).entities) if is_of_kind(entity, among))
        meaning = next((found[1] for each in examples if (found := meaning_for(doings, each))), ACTIVE)
        check = (
            Check(states=("unavailable",))
            if doings[0] == "offline"
            else meaning
            if isinstance(meaning, Check)
            else ACTIVE
        )
        is_of_any_way_in = doings[0] == "open" and among == among_for(None, doings)
        return await self._status.in_state(check, None if is_of_any_way_in else among or Among())

    async def about(self, question: About) -> Answer | None:
        try:
            return await self._answer(question, await self._entities(question))
        except UnclearError as unclear:
            entities = [self._app.view.entity(each) for each in unclear.names]
            if isinstance(question, StateOf | WouldTell):
                return await self._answer(question, entities)
            choices = zip(unclear.names.values(), entities, strict=True)
            self._thread.current.choices = [(name, partial(self._surely, question, [e])) for name, e in choices]
            self._thread.current.for_all = partial(self._surely, question, entities)
            return Answer(self._words.refusal(unclear))
        except RefusalError:
            return None

    async def _entities(self, question: About) -> list[Entity]:
        view, name = self._app.view, question.name
        resolver = Resolver(view, self._threads.focus(self._actor))
        if isinstance(question, WouldTell) and name:
            return [view.entity(each) for each in await naming.appliance(view, name)]
        if question.unit or (isinstance(question, History) and question.measure in _OF_NUMBERS):
            unit = question.unit or (
                "kWh" if isinstance(question, History) and question.measure is Measure.TOTAL else None
            )
            return [(await resolver.meter(name, unit))[0]]
        if question.doings and question.doings[0] not in ("offline", "online"):
            try:
                return [(await resolver.doer(name, question.doings))[0]]
            except UnclearError:
                raise
            except RefusalError:
                pass
        return [view.entity(each) for each in ([await naming.one(view, name)] if name else resolver.focus)]

    async def _surely(self, question: About, entities: list[Entity]) -> Answer:
        return await self._answer(question, entities) or Answer(self._words.say("talk.do_not_know"))

    async def _answer(self, question: About, entities: list[Entity]) -> Answer | None:
        view = self._app.view
        # What is neither exposed nor watched is no business of a voice in the room.
        ids = [e.entity_id for e in entities if e.entity_id in view.tracks or view.is_exposed(e.entity_id)][
            :_MOST_NAMED
        ]
        if isinstance(question, WouldTell) and entities:
            return await self._status.would_tell([each.entity_id for each in entities])
        if isinstance(question, StateOf):
            ids = [each for each in ids if not question.asks_where or each.startswith(("person.", "device_tracker."))]
            return await self._status.state_of(ids) if ids else None
        answers = [await self._of_the_past(question, view.entity(each)) for each in ids]
        return (
            self._about(ids, "\n".join(each.text for each in answers))
            if len(answers) > 1
            else next(iter(answers), None)
        )

    async def _of_the_past(self, question: About, entity: Entity) -> Answer:
        meaning = (meaning_for(question.doings, entity) or (0, None))[1]
        check = (ACTIVE if meaning is Load.RUNS else INACTIVE) if isinstance(meaning, Load) else meaning
        if isinstance(question, History):
            return await self._past.measure(entity.entity_id, question.measure, *question.span, check)
        return await self._past.last_time(entity.entity_id, check or ACTIVE)
