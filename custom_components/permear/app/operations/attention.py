"""Asking what PERMEAR has seen and decided, handing it a notification, and erasing what it has learned."""

import asyncio
from dataclasses import dataclass

from ...core.detectors.asked.submitted import Submission
from ...core.engine.carrying.erasure import erase_entity
from ...core.engine.cycles.schedule import Cycle, Schedule
from ...core.engine.message import Message, Summary
from ...core.judging.aras import Decision
from ...core.judging.tiers import OBSERVATION
from ...core.refusal import RefusalError
from ...ha.actors import Actor, Rights
from ...ha.automation_yaml import automation_for
from ...ha.watching.feed import Feed
from ...language.writing.explanation import Explanation, explain, is_it_usual
from ...language.writing.things import being_timed
from ...language.writing.wording import title_of
from ...language.writing.words import Words
from ...storage.tables.observations import Observations, StoredObservation
from ...storage.tables.records import Store
from ..driver import Driver
from ..last_preview import forget_preview
from ..view import View

_DECISIONS_EXPLAINED, _MOST_TIMED, _MOST_HELD = 20, 5, 500


class NoSuggestionError(RefusalError):
    """A suggestion cannot be refused or restored."""

    section = "panel.suggestions"


@dataclass(eq=False, repr=False)
class AttentionOperations:
    """`_cycling` is held while Sleep or Systems runs."""

    _driver: Driver
    _view: View
    _feed: Feed
    _store: Store
    _observations: Observations
    _cycling: asyncio.Lock

    async def explain(self, words: Words, entity_id: str) -> Explanation:
        """Answer from the habits and the decision log."""
        engine = self._driver.current
        decisions = await self._store.decisions_about(entity_id, engine.output, _DECISIONS_EXPLAINED)
        return explain(words, engine, entity_id, self._view.entity(entity_id).name, decisions)

    def usual(self, words: Words, entity_id: str, value: float | None = None) -> str:
        if track := self._view.tracks.get(entity_id):
            return is_it_usual(words, self._driver.current, track, value)
        return words.say("explain.not_watched", name=self._view.entity(entity_id).name)

    def being_timed(self, words: Words, entity_ids: list[str] | None = None) -> dict[str, str]:
        """Say, of a few entities, what is under way that would be told if it went on."""
        house, found = self._driver.current.house, dict[str, str]()
        for track in filter(None, map(house.tracks.get, house.tracks if entity_ids is None else entity_ids)):
            may_be_timed = track.status.active or track.status.moments or track.status.activity
            if (
                may_be_timed
                and len(found) < _MOST_TIMED
                and (lines := being_timed(words, track, house, only_notable=True))
            ):
                found[track.entity.entity_id] = f"{track.entity.name}: {' '.join(lines)}"
        return found

    def priority_shift(self, entity_id: str) -> int:
        return self._driver.current.judge.priority(entity_id, 1) - 1

    async def notes(self, entity_id: str | None = None) -> list[StoredObservation]:
        """Return what Sleep has noted of an entity, or of any."""
        return await (self._observations.about(entity_id) if entity_id else self._observations.all())

    async def observed(self, entity_id: str) -> list[str]:
        """Return the notes that have come up often enough to be consolidated."""
        noted, memories = await self.notes(entity_id), self._view.state.memories
        return [note.text for note in noted if (m := memories.get(f"{OBSERVATION}{note.id}")) and m.is_consolidated]

    async def held(self, start: float, end: float) -> list[Decision]:
        """Return the decisions in a span to hold something for the briefing, and later ones that it was over."""
        return await self._store.held_between(start, end, self._driver.current.output, _MOST_HELD)

    def submit(self, actor: Actor, submission: Submission) -> Decision | None:
        actor.require(Rights.RESIDENT)
        with self._driver.step() as engine:
            return engine.submit(submission)

    def note_reply(self, actor: Actor, message: Message) -> None:
        """Count words that follow a message as an answer to it."""
        if actor.rights is not Rights.READ_ONLY:
            self._driver.current.dispatch.note_answer(message)

    async def refuse_suggestion(self, actor: Actor, pair_id: str) -> None:
        async with self._driver.change(actor) as engine:
            if not engine.systems.refuse(pair_id):
                raise NoSuggestionError("gone")
            for message in engine.systems.mark_refusals(pair_id):
                engine.dispatch.revise(message)

    async def restore_suggestion(self, actor: Actor, pair_id: str) -> None:
        """Open it again. Its YAML is written anew, since an entity may have been renamed or removed meanwhile."""
        actor.require(Rights.RESIDENT)
        view = self._view
        async with self._cycling:
            if (suggestion := view.state.suggestions.get(pair_id)) is None:
                raise NoSuggestionError("gone")
            if (yaml := await automation_for(view.hass, suggestion.pair, title_of(view.words, suggestion))) is None:
                raise NoSuggestionError("cannot_run")
            async with self._driver.change(actor) as engine:
                engine.systems.restore(suggestion, yaml)
                for message in engine.systems.mark_refusals(pair_id):
                    engine.dispatch.revise(message)

    def next_weekly_review(self) -> float:
        engine = self._driver.current
        return Schedule(engine.settings, engine.clock, engine.state.overall.cycles_run).next_run(Cycle.SYSTEMS)

    async def refuse_from_summary(self, actor: Actor, message: Message, summary: Summary, chosen: str) -> None:
        """Refuse the suggestion that has this number in a message."""
        async with self._driver.change(actor) as engine:
            for number, suggestion in summary.offered.items():
                if str(number) == chosen:
                    summary.refused.append(number)
                    engine.systems.refuse(suggestion.pair.id)
                    engine.dispatch.revise(message)

    async def restore_priority(self, actor: Actor, entity_id: str) -> None:
        """Give back the step that an entity lost because its alerts were ignored."""
        async with self._driver.change(actor, Rights.ADMIN) as engine:
            engine.state.overall.lowered.pop(entity_id, None)

    async def erase_entity(self, actor: Actor, entity_id: str) -> None:
        async with self._cycling:  # Sleep would put back what it has already read
            notes = [note.id for note in await self.notes(entity_id)]
            async with self._driver.change(actor, Rights.ADMIN) as engine:
                erase_entity(engine, entity_id, [f"{OBSERVATION}{note}" for note in notes])
                await self._feed.refresh()
            forget_preview(self._view.hass)
            await self._store.erase(entity_id)
            await self._observations.erase(notes)

    async def erase_memory(self, actor: Actor, key: str) -> None:
        async with self._driver.change(actor, Rights.ADMIN) as engine:
            if engine.state.memories.drop(key) is None:
                raise RefusalError("no_such_fact")
            engine.judge.recount_maturity()
            if key.startswith(OBSERVATION):
                await self._observations.erase([int(key.removeprefix(OBSERVATION))])
