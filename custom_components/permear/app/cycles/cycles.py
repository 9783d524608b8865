"""Running the cycles: when the engine asks, when an admin does, and learning from the recorder."""

import asyncio
from dataclasses import dataclass, replace

from ...core.engine.carrying import seasons, upgrade
from ...core.engine.cycles.schedule import Cycle
from ...core.engine.effects import Ask, Effect, Send, SleepDue, SystemsDue
from ...core.engine.message import Channel, Message
from ...core.sequences.habit_pairs import is_taken_up, pairs
from ...ha.actors import Actor, Rights
from ...ha.automation_yaml import automation_for
from ...ha.automations import automated_among
from ...ha.recorder.history import has_recorder
from ...ha.recorder.learning import graft_habits, learn, learn_seasons, pass_habits_on
from ...language.writing.wording import title_of
from ..driver import Driver
from ..view import View
from .heartbeat import Heartbeat
from .sleep import SleepCycle


@dataclass(eq=False, repr=False)
class Cycles:
    """Sleep and Systems take turns on `_cycling`."""

    _driver: Driver
    _view: View
    _heartbeat: Heartbeat
    _sleep: SleepCycle
    _cycling: asyncio.Lock
    _asking: asyncio.Task[None] | None = None

    async def run(self, actor: Actor, cycle: Cycle) -> None:
        """Run one now, to its end."""
        actor.require(Rights.ADMIN)
        if cycle is not Cycle.HEARTBEAT:
            await (self.sleep() if cycle is Cycle.SLEEP else self.systems())
            return
        async with self._driver.change(actor) as engine:
            engine.triage.heartbeat()
        if self._asking:
            await self._asking

    def carry_out(self, effect: Effect) -> None:
        """Do the cycles' part of what the engine asks for."""
        match effect:
            case Send(message) if message.channel is Channel.BRIEFING:
                self._sleep.apply_phrasing(message)
            case Ask():
                self._asking = self._driver.spawn(self._heartbeat.break_ties(effect))
            case SleepDue():
                self._driver.spawn(self.sleep())
                overall = self._driver.engine.state.overall
                if overall.knows_things and seasons.are_due(overall.statistics_read, self._driver.engine.clock):
                    self._driver.spawn(self._refresh_seasons())
            case SystemsDue():
                self._driver.spawn(self.systems())

    def after_delivery(self, message: Message) -> None:
        if message.asks and self._heartbeat.may_be_phrased(message):
            self._driver.spawn(self._heartbeat.phrase(message))

    async def sleep(self) -> None:
        async with self._cycling:
            await self._sleep.run()

    async def systems(self) -> None:
        """Look the week over. What is found waits on disk for the next 08:00."""
        await self._suggest(is_early=False)
        async with self._driver.change(None) as engine:
            engine.systems.learn_from_engagement()

    async def _suggest(self, *, is_early: bool) -> None:
        hass = self._view.hass
        async with self._cycling:
            found = await hass.async_add_executor_job(pairs, self._view.state.tallies)
            async with self._driver.change(None) as engine:
                engine.systems.age()
                offered = [suggestion.pair for suggestion in engine.systems.open]
                automated = await automated_among(hass, [*offered, *(p for group in found for p in group.members)])
                for suggestion in engine.systems.open:
                    if is_taken_up(suggestion.pair, found, automated):
                        engine.state.suggestions.drop(suggestion.pair.id)
                by_hand = [group for group in found if automated.isdisjoint(pair.id for pair in group.members)]
                for suggestion in engine.systems.candidates(by_hand):
                    if yaml := await automation_for(hass, suggestion.pair, title_of(self._view.words, suggestion)):
                        engine.systems.suggest(replace(suggestion, yaml=yaml))
                if summary := engine.state.overall.summary:
                    summary.is_early = is_early

    async def learn(self) -> None:
        """Learn from the recorder what a new install, or an upgraded one, does not know yet."""
        if await (self._learn_things() if self._view.state.overall.has_learned else self._learn_everything()):
            await self._learn_seasons()

    async def _learn_everything(self) -> bool:
        """Begin to speak, and look for automations to suggest. Tell whether the history could be read."""
        learner = None
        with self._driver.engine.faults.contained("learning"):  # whatever happens, alerts must begin
            if learner := await learn(self._view.hass, self._driver.current):
                await pass_habits_on(self._driver.current, learner)
        async with self._driver.change(None) as engine:
            engine.adopt(learner)
        if learner:
            await self._suggest(is_early=True)
        return learner is not None

    async def _learn_things(self) -> bool:
        """Add to the stored habits, while alerts go on. If that is cut short, the next start does it again."""
        hass, began = self._view.hass, self._driver.current.clock.now
        upgrade.doubt_new_hazards(self._driver.engine)
        if "recorder" in hass.config.components and not await has_recorder(hass):
            return False  # it may be migrating, as Home Assistant is often upgraded at the same time
        learner = None
        with self._driver.engine.faults.contained("learning"):
            if learner := await learn(hass, self._driver.current):
                await graft_habits(self._driver.current, learner, began)
        async with self._driver.change(None) as engine:
            upgrade.finish(engine, learner)
        return learner is not None

    async def _refresh_seasons(self) -> None:
        if await has_recorder(self._view.hass):
            await self._learn_seasons()

    async def _learn_seasons(self) -> None:
        engine = self._driver.engine
        is_first = not engine.state.overall.statistics_read
        await learn_seasons(self._view.hass, engine, list(engine.watcher.tracks), is_first=is_first)
        async with self._driver.change(None):
            engine.state.overall.statistics_read = engine.clock.day
