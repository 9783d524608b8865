"""How often a rule would have told: the recorder's last days, played through an engine that has just that rule."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ...core.clock import DAY, HOUR
from ...core.engine.carrying.adoption import dismantle
from ...core.engine.signs_of_life import SIGNS_OF_LIFE
from ...core.entity import Entity, Signal
from ...core.kinds import Kind
from ...core.rules.rule import Check, Rule, RuleKind
from ...ha.recorder import history
from ...ha.recorder.excerpt import Excerpt, Wanted, read_excerpt
from ...ha.watching import selection
from ...ha.watching.feed import Feed
from ...ha.watching.presence import zones_at_home
from ...language.writing.words import Words
from ...replay.player import FullState, Home, Player, Row
from ...replay.thinning import thinned
from ..view import View

_LOGGER = logging.getLogger(__name__)

# The recorder keeps ten days unless it is told otherwise.
_MOST_DAYS = 10
# A day of a plug that reports every five seconds fits, and so do ten of a thermometer that reports each minute.
_MOST_ROWS = 20_000
_MOST_ENTITIES = 300
# In seconds. A resident is waiting, and would rather have the rule without its trial.
_LONGEST_WAIT = 3.0
_NOISY_A_DAY = 4
# Beyond this the exact count changes nobody's mind, and each message takes time to make.
_MOST_COUNTED = 100
_TELLS_OF = {RuleKind.WATCH: Kind.TAUGHT, RuleKind.FINISHED: Kind.FINISHED, RuleKind.UP_BY: Kind.NOT_UP}
_SAY_WHAT_IT_IS = (RuleKind.ROLE, RuleKind.LIMIT, RuleKind.CONDITION)


@dataclass(frozen=True, slots=True)
class Trial:
    """It would have told so many times in so many days. Reminders are not counted."""

    times: int
    days: float
    is_whole: bool
    """False if counting stopped at `times`, and there were more."""

    @property
    def is_noisy(self) -> bool:
        return self.times >= _NOISY_A_DAY * round(self.days)


@dataclass(eq=False, repr=False)
class Trials:
    """One runs at a time, and nothing of it is kept."""

    _view: View
    _feed: Feed
    _running: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run(self, rules: Sequence[Rule]) -> Trial | None:
        """Try rules together, before they are added. Return None if the history cannot say. It never raises."""
        # One for a single date says nothing of the days before.
        tried = [rule for rule in rules if rule.kind in _TELLS_OF and not (rule.when and rule.when.on)]
        if not tried:
            return None
        try:
            async with asyncio.timeout(_LONGEST_WAIT), self._running:
                return await self._run(tried, time.monotonic() + _LONGEST_WAIT)
        except TimeoutError:
            _LOGGER.debug("Gave up trying a rule on the recorder's history, which took too long")
        except Exception:  # whatever is wrong with the recorder, the rule must still be made
            _LOGGER.warning("Could not try a rule on the recorder's history", exc_info=True)
        return None

    def describe(self, words: Words, trial: Trial) -> str:
        days = round(trial.days)
        count = {0: "never", 1: "once", 2: "twice"}.get(trial.times, "times") if trial.is_whole else "more"
        span = words.say("trial.day" if days == 1 else "trial.days", n=days)
        return words.say(f"trial.{count}", span=span, n=trial.times)

    async def _run(self, tried: list[Rule], deadline: float) -> Trial | None:
        view, hass = self._view, self._view.hass
        if not await history.has_recorder(hass):
            return None
        named = {entity_id for rule in tried for entity_id in rule.entities}
        around = named | self._bearing_on(tried)
        standing = [rule for each in around for rule in view.rules.about(each) if rule.kind in _SAY_WHAT_IT_IS]
        around.update(entity_id for rule in standing for entity_id in rule.entities)
        if len(around) > _MOST_ENTITIES:
            return None
        entities = {
            each: entity for each in around if history.is_recorded(hass, each) and (entity := self._entity(each))
        }
        if not entities or not named <= entities.keys():
            return None
        end, wanted = view.now, _wanted(entities, [*tried, *standing])
        earliest = max(end - _MOST_DAYS * DAY, history.oldest_moment(hass) or end)
        excerpt = await read_excerpt(hass, wanted, earliest, end, _MOST_ROWS)
        home = Home(entities, await history.downtime(hass, earliest), zones_at_home(hass), (*standing, *tried))
        words, kinds, found = view.words, {_TELLS_OF[rule.kind] for rule in tried}, list[Trial]()

        def play() -> None:
            start = _known_from(excerpt, {rule.subject for rule in tried if rule.subject} or entities.keys())
            if start is None or end - start < DAY or not _has_attributes(excerpt, wanted):
                return
            player = Player(home, view.settings, excerpt.start, words)
            try:
                times = _count(player, thinned(excerpt, _limits(tried)), end, kinds, deadline)
            finally:
                dismantle(player.engine.state, player.engine.watcher)
            found.append(Trial(min(times, _MOST_COUNTED), (end - start) / DAY, times <= _MOST_COUNTED))

        await history.in_thread(hass, play)
        return next(iter(found), None)

    def _bearing_on(self, rules: list[Rule]) -> set[str]:
        """Return the entities that rules depend on without naming them."""
        view, signals = self._view, set[Signal]()
        if is_about_stirring := any(rule.kind is RuleKind.UP_BY for rule in rules):
            signals.update(SIGNS_OF_LIFE)
        if is_about_stirring or any(rule.when and rule.when.someone_home is not None for rule in rules):
            signals.add(Signal.PERSON)
        found = {part for rule in rules if rule.kind is RuleKind.FINISHED for part in view.parts_of(rule.subject)}
        for entity_id, track in view.tracks.items() if signals else ():
            if track.signal in signals or (is_about_stirring and track.domain == "vacuum"):
                found.add(entity_id)
        return found

    def _entity(self, entity_id: str) -> Entity | None:
        """Describe an entity as it will be watched, once a rule names it."""
        if track := self._view.tracks.get(entity_id):
            return track.entity
        state = self._view.hass.states.get(entity_id)
        return selection.describe(self._view.hass, state, self._feed.selection, has_rule=True) if state else None


def _checks(rules: list[Rule]) -> Iterator[tuple[str, Check]]:
    for rule in rules:
        if rule.trigger:
            yield rule.subject, rule.trigger
        if rule.when and rule.when.other and rule.when.other_is:
            yield rule.when.other, rule.when.other_is


def _wanted(entity_ids: Iterable[str], rules: list[Rule]) -> Wanted:
    wanted = {entity_id: set[str]() for entity_id in entity_ids}
    for entity_id, check in _checks(rules):
        if entity_id in wanted and check.attribute:
            wanted[entity_id].add(check.attribute)
    return wanted


def _limits(rules: list[Rule]) -> dict[str, list[float]]:
    """Return the limits of each entity of which nothing else is asked. The end of a wash needs every reading."""
    limits, others = defaultdict[str, list[float]](list), set[str]()
    for entity_id, check in _checks(rules) if all(rule.kind is not RuleKind.FINISHED for rule in rules) else ():
        if check.is_numeric and not check.attribute:
            limits[entity_id] += [limit for limit in (check.above, check.below) if limit is not None]
        else:
            others.add(entity_id)
    return {entity_id: sorted(own) for entity_id, own in limits.items() if entity_id not in others}


def _known_from(excerpt: Excerpt, subjects: Iterable[str]) -> float | None:
    """Return when the history of the subjects begins, which for a new sensor is later than the recorder's."""
    sought = set(subjects)
    return next((at for at, entity_id, _ in excerpt if entity_id in sought), None)


def _has_attributes(excerpt: Excerpt, wanted: Wanted) -> bool:
    """Tell whether each was recorded. Integrations keep many from the recorder, such as a light's brightness."""
    missing = {name for names in wanted.values() for name in names}
    for _, _, state in excerpt:
        if not missing:
            break
        if isinstance(state, FullState):
            missing.difference_update(state.attributes)
    return not missing


def _count(player: Player, rows: Iterable[Row], end: float, kinds: set[Kind], deadline: float) -> int:
    """Play it to the end, or until there is more than is counted. Raises TimeoutError at the deadline."""
    player.engine.adopt(None)
    times, reached = 0, player.engine.clock.now
    last: Row = (end, "", "")
    for row in chain(rows, [last]):
        while reached + HOUR < row[0] and time.monotonic() < deadline:
            player.run_to(reached := reached + HOUR)
        if time.monotonic() >= deadline:
            raise TimeoutError
        player.feed([row])
        if player.said:
            player.said.clear()
            if (times := sum(player.told[kind] for kind in kinds)) > _MOST_COUNTED:
                break
    return times
