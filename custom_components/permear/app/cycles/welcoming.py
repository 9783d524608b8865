"""The one message after set-up: what was found, what would have been told, and what is worth asking."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

from ...core.clock import DAY
from ...core.engine.welcome import Hindsight, Inheritance, Question, Welcome
from ...core.entity import Signal
from ...core.roles.role import Role
from ...ha.actors import Actor, Rights
from ..driver import Driver
from ..operations.preview import NoPreviewError, Previews
from ..operations.things import Thing, ThingOperations
from ..view import View

_MOST_QUESTIONS = 3
# What a resident most wants to know that it has recognised comes first. Each has its words in `welcome.json`.
SORTS = (
    "smoke", "moisture", "alarm", Role.WAY_IN, Role.COLD_STORE, Role.WATER_MAIN, Role.CALL_BUTTON, Role.OVEN,
    Role.WASHER, Role.PUMP, Role.SHORT_HEATER, Role.HEATING, Role.SOLAR, Role.ROBOT, Role.ROOM, Role.INDOOR_PRESENCE,
)  # fmt: skip
# A sentence that counts more than this is not read to its end.
_MOST_SORTS = 8
# By then the home's own messages say more than what the history would have brought.
_SHOWN_FOR = 14 * DAY
_AT_A_TIME = 20


@dataclass(eq=False, repr=False)
class Welcoming:
    """Writes the welcome, and shows it to the panel."""

    _driver: Driver
    _view: View
    _things: ThingOperations
    _previews: Previews

    @property
    def shown(self) -> Welcome | None:
        """Return the welcome, while it is news and nobody has dismissed it."""
        welcome = self._view.state.overall.welcome
        return welcome if welcome and self._view.now - welcome.at < _SHOWN_FOR else None

    async def write(self, inheritance: Inheritance | None) -> Welcome:
        """Call it once the history has been learned from."""
        hindsight = await self._look_back()
        await self._settle_roles()
        things, suggestions = await self._things.gravest_first(), len(self._driver.current.systems.open)
        questions = self._questions(things)
        return Welcome(self._view.now, len(things), _count(things), questions, suggestions, hindsight, inheritance)

    async def dismiss(self, actor: Actor) -> None:
        async with self._driver.change(actor, Rights.ADMIN) as engine:
            engine.state.overall.welcome = None

    async def _look_back(self) -> Hindsight | None:
        with self._driver.engine.faults.contained("learning"):  # the rest of the welcome does without
            try:
                return await self._previews.look_back(self._view.words)
            except NoPreviewError:
                pass
        return None

    async def _settle_roles(self) -> None:
        """Review what is still waiting for that since the learning. Until then, a thing has the role of its name."""
        for batch in batched(list(self._view.tracks), _AT_A_TIME):
            engine = self._driver.current
            for track in filter(None, map(engine.watcher.tracks.get, batch)):
                if track.review_at <= engine.clock.now:
                    engine.watcher.check(track)
            await asyncio.sleep(0)

    def _questions(self, things: Sequence[Thing]) -> list[Question]:
        asked = self._things.questions(things)
        roles = [Question(part.entity.entity_id, part.entity.name, part.role) for _, part in asked.roles]
        washers = [Question(part.entity.entity_id, thing.name) for thing, part in asked.finished]
        return (roles + washers)[:_MOST_QUESTIONS]


def _count(things: Sequence[Thing]) -> dict[str, int]:
    """Count no more than there surely are. A fridge's door sensor and its plug may be two things, and one fridge."""
    sensors = Counter((_sort_of(thing), thing.parts[0].form, thing.parts[0].signal) for thing in things)
    counts = Counter[str | None]()
    for (sort, *_), count in sensors.items():
        counts[sort] = max(counts[sort], count)
    return {str(sort): counts[sort] for sort in [sort for sort in SORTS if counts[sort]][:_MOST_SORTS]}


def _sort_of(thing: Thing) -> str | None:
    """Say what a thing surely is. A guess is asked about, and not counted."""
    part = thing.parts[0]
    if part.signal is Signal.HAZARD:
        return part.entity.device_class if part.entity.device_class in ("smoke", "moisture") else "alarm"
    return part.role if part.identity.is_sure else None
