"""What PERMEAR would have sent: the recorder's last days, played through a fresh install at each sensitivity."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ...const import DOMAIN
from ...core.clock import DAY
from ...core.engine.carrying.adoption import dismantle
from ...core.engine.message import Channel
from ...core.engine.welcome import Example, Hindsight
from ...core.judging.aras import Sensitivity
from ...core.refusal import RefusalError
from ...core.rules.rule import MODES
from ...core.watching.habits import DAYS_KEPT
from ...ha.actors import Actor, Rights
from ...ha.recorder import history
from ...ha.watching.presence import zones_at_home
from ...language.writing.words import Words
from ...replay.player import Home, Player, Said
from ..driver import Driver

# The recorder keeps ten days unless it is told otherwise.
USUAL_DAYS, MOST_DAYS = 10, 30
# One to learn from and one to judge.
_FEWEST_DAYS = 2
# Each weekday once. A history of under twice this is split in half.
_ENOUGH_TO_LEARN = 7 * DAY
_MOST_EXAMPLES = 3

type _Period = tuple[float, float, float]
"""When the learning starts, when the judging does, and when that ends."""


class NoPreviewError(RefusalError):
    """A preview cannot be made."""

    section = "panel.preview"


@dataclass(frozen=True, slots=True)
class Preview:
    """It learned from `start` until `install`, and judged from then until `end`. `changes` are of the latter days."""

    start: float
    install: float
    end: float
    changes: int
    said: dict[Sensitivity, list[Said]]


@dataclass(eq=False, repr=False)
class Previews:
    """One runs at a time: a small machine has room for only one more engine."""

    _hass: HomeAssistant
    _entry: ConfigEntry
    _driver: Driver
    _running: set[asyncio.Task[Preview]] = field(default_factory=set)

    def start(
        self, actor: Actor, words: Words, days: int, progress: Callable[[float], None] = lambda _: None
    ) -> asyncio.Task[Preview]:
        """Begin one, which ends with the entry at the latest."""
        actor.require(Rights.ADMIN)
        hass, entry, running = self._hass, self._entry, self._running
        # A cancelled one ends only once its batch of rows is done, and the next request may not wait that long.
        if any(not task.cancelling() for task in running):
            raise NoPreviewError("busy")
        # Not eagerly: awaiting a job that a thread has already finished does not yield, so progress could be reported
        # before the caller has acknowledged the request.
        work = self._preview(words, days, progress)
        task = entry.async_create_background_task(hass, work, f"{DOMAIN} preview", eager_start=False)
        running.add(task)
        task.add_done_callback(running.discard)
        return task

    async def look_back(self, words: Words) -> Hindsight:
        """Play the usual days at the home's own sensitivity alone."""
        _, install, end = period = await _period(self._hass, self._driver.current.clock.now, USUAL_DAYS)
        player = await self._play(words, self._driver.current.settings.sensitivity, period, lambda _: None)
        said = [each for each in player.said if not each.is_for_want_of_an_answer]
        alerts = [each for each in said if each.channel is Channel.ALERT]
        # The welcome goes to everyone.
        shown = [each for each in alerts if each.entities and not each.message.askers]
        examples = [Example(each.at, each.message.findings[0]) for each in shown[-_MOST_EXAMPLES:]]
        briefings = sum(each.channel is Channel.BRIEFING for each in said)
        return Hindsight(round((end - install) / DAY), len(alerts), briefings, examples)

    async def _preview(self, words: Words, days: int, progress: Callable[[float], None]) -> Preview:
        start, install, end = period = await _period(self._hass, self._driver.current.clock.now, days)
        said = dict[Sensitivity, list[Said]]()

        def reached(moment: float) -> None:
            progress((len(said) + (moment - start) / (end - start)) / len(Sensitivity))

        # Each learns for itself, since the sensitivity decides what is an incident and so kept out of the habits.
        for sensitivity in Sensitivity:
            player = await self._play(words, sensitivity, period, reached)
            said[sensitivity] = [each for each in player.said if not each.is_for_want_of_an_answer]
        return Preview(start, install, end, player.changes, said)

    async def _play(
        self, words: Words, sensitivity: Sensitivity, period: _Period, reached: Callable[[float], None]
    ) -> Player:
        """Return a fresh install that has lived through the period, with nothing left in it but what it said."""
        hass, engine, (start, install, end) = self._hass, self._driver.current, period
        entities = {entity_id: track.entity for entity_id, track in engine.watcher.tracks.items()}
        home = Home(entities, await history.downtime(hass, start), zones_at_home(hass))
        # A mode speaks of today, and not of the days that are judged.
        rules = [rule for rule in engine.state.rules.values() if rule.kind not in MODES]
        # Each is in force from the first day judged. They keep their order, as a later one can overrule an earlier.
        ahead = max((rule.created for rule in rules), default=install) - install
        player = Player(home, replace(engine.settings, sensitivity=sensitivity), start)

        def set_up() -> None:
            nonlocal player  # a return value would be lost to a cancellation, and its engine not freed
            player = player.install(words)
            player.said.clear()  # it began before the days that are judged, and the rules were not yet in force
            for rule in rules:
                player.engine.rulebook.add(replace(rule, created=rule.created - ahead))

        try:
            await history.play(hass, player, start, install, reached)
            await history.in_thread(hass, set_up)
            await history.play(hass, player, install, end, reached)
        finally:
            dismantle(player.engine.state, player.engine.watcher)
        return player


async def _period(hass: HomeAssistant, end: float, days: int) -> _Period:
    if not await history.has_recorder(hass):
        raise NoPreviewError("no_recorder")
    recorded = end - (history.oldest_moment(hass) or end)
    if recorded < _FEWEST_DAYS * DAY:
        raise NoPreviewError("too_little")
    install = end - min(days * DAY, recorded - min(_ENOUGH_TO_LEARN, recorded / 2))
    return max(end - recorded, install - DAYS_KEPT * DAY), install, end
