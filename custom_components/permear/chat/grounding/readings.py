"""The sensors that a turn is about, with what they show and what is usual for them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from math import inf

from ...app.app import App
from ...core.entity import Entity, Signal, number_in, signal_of
from ...core.fact import MAX_QUERY_LENGTH
from ...core.refusal import RefusalError
from ...ha.actors import Actor
from ...language.reading.signs import QUESTION, sentences, shows
from ..answering.states import StateWords
from ..understanding import amounts
from ..understanding.amounts import Quantity
from ..understanding.listener import parts_of
from ..understanding.values import implied_unit, numbers_in
from .rooms import rooms_spoken_of

_MOST_IN_FOCUS, _MOST_OF_A_UNIT, _MOST_IN_ALL = 3, 4, 8
# What says most about a room comes first.
_OF_A_ROOM = (Signal.MEASUREMENT, Signal.HAZARD, Signal.OPENING, Signal.LOCK, Signal.MOTION, Signal.LIGHT)
# These have a closed set of states. Any other that is no number may be text that anyone could have written.
_SWITCHED = ("binary_sensor", "climate", "cover", "fan", "humidifier", "light", "lock", "switch", "valve")


@dataclass(frozen=True, slots=True)
class _Asked:
    """The measure that a question is about: "is it warm?" has a unit, and "is 25 °C unusual?" a value too."""

    unit: str
    value: Quantity | None

    def fits(self, entity: Entity) -> bool:
        return amounts.measures_in(self.unit, entity)

    def value_for(self, entity: Entity) -> float | None:
        if self.value is not None and self.fits(entity):
            with suppress(RefusalError):
                return amounts.convert(self.value, entity)
        return None

    def nearest_first(self, shown: Iterable[tuple[Entity, str]]) -> list[Entity]:
        """Return those that fit, by how near their states are to the value."""

        def distance(entity: Entity, state: str) -> float:
            reading, value = number_in(state), self.value_for(entity)
            return inf if reading is None or value is None else abs(reading - value)

        return [entity for entity, _ in sorted(shown, key=lambda each: distance(*each)) if self.fits(entity)]


@dataclass(eq=False, repr=False)
class Readings:
    """For one turn of one actor."""

    _app: App
    _actor: Actor

    async def lines(self, said: str, before: Sequence[str], focus: Sequence[str]) -> list[str]:
        """Write a line for each of a few exposed entities. `before` has the last minutes' turns, the latest first."""
        view, asked = self._app.view, await self._asked(said)
        in_focus = [view.entity(entity_id) for entity_id in focus[:_MOST_IN_FOCUS]]
        found = [*in_focus, *await self._in_rooms(await rooms_spoken_of(view, [said, *before]), asked)]
        # If the one in focus is not exposed, another sensor's range must not pass for its own.
        if asked and not any(map(asked.fits, found)):
            found += await self._measuring(asked)
        seen = list({each.entity_id: each for each in found if view.is_exposed(each.entity_id)}.values())
        return [await self._line(entity, asked) for entity in seen[:_MOST_IN_ALL]]

    async def _asked(self, said: str) -> _Asked | None:
        said = said[:MAX_QUERY_LENGTH]
        if not any(shows(QUESTION, sentence) for sentence in sentences(said)):
            return None
        [parts] = await parts_of(self._app.view, self._actor.language, said)
        for amount in (part.amount for part in numbers_in(parts)):
            if amount is not None and amount.unit:
                return _Asked(amount.unit, amount)
        return _Asked(unit, None) if (unit := implied_unit(parts)) else None

    async def _in_rooms(self, rooms: Sequence[str], asked: _Asked | None) -> list[Entity]:
        """Take from each room in turn, so that one with many sensors does not crowd the others out."""
        view, by_room = self._app.view, {room: list[Entity]() for room in rooms}
        for named in (await view.names()).entities.values() if rooms else ():
            if named.area in by_room and view.is_exposed(named.entity_id):
                by_room[named.area].append(view.entity(named.entity_id))

        def ranked(entities: Iterable[Entity]) -> list[Entity]:
            readable = filter(self._has_a_reading, entities)
            return sorted(readable, key=lambda entity: (not (asked and asked.fits(entity)), _rank(entity)))

        return list(filter(None, chain.from_iterable(zip_longest(*map(ranked, by_room.values())))))

    async def _measuring(self, asked: _Asked) -> list[Entity]:
        """Return what measures it in the satellite's room, or else the few that are nearest to the value."""
        view, room = self._app.view, self._actor.room
        here = [entity for entity in await self._in_rooms([room] if room else [], asked) if asked.fits(entity)]
        if here or asked.value is None:
            return here[:_MOST_OF_A_UNIT]

        states = (view.hass.states.get(entity_id) for entity_id, track in view.tracks.items() if track.entity.unit)
        shown = [(view.entity(state.entity_id), state.state) for state in states if state]
        nearest = await view.hass.async_add_executor_job(asked.nearest_first, shown)
        return list(islice((entity for entity in nearest if view.is_exposed(entity.entity_id)), _MOST_OF_A_UNIT))

    def _has_a_reading(self, entity: Entity) -> bool:
        return entity.domain in _SWITCHED or self._app.view.is_numeric(entity)

    async def _line(self, entity: Entity, asked: _Asked | None) -> str:
        view, language = self._app.view, self._actor.language
        words, parts = view.words_in(language), list[str]()
        if entity.area and entity.area.casefold() not in entity.name.casefold():
            parts.append(f"({entity.area})")
        if self._has_a_reading(entity):
            state = view.hass.states.get(entity.entity_id)
            parts.append(await StateWords(view, words, language).present(entity, state))
        value = asked.value_for(entity) if asked else None
        return " ".join([*parts, self._app.attention.usual(words, entity.entity_id, value)])


def _rank(entity: Entity) -> tuple[bool, int, bool]:
    signal = Signal.MEASUREMENT if entity.domain == "climate" else signal_of(entity)
    order = _OF_A_ROOM.index(signal) if signal in _OF_A_ROOM else len(_OF_A_ROOM)
    return entity.is_diagnostic, order, entity.device_class not in ("temperature", "humidity")
