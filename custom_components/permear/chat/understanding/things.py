"""Of all that a name can mean, finding the entity that a state, a reading or a word is about."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...app.view import View
from ...core.entity import Entity, Signal, number_in, signal_of
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import Check
from ...core.rules.states import KNOWN_STATES
from ...language.reading.lexicon import Word, read, split, stems
from . import amounts, naming
from .commands import ME
from .doings import ACTIVE, INACTIVE, Meaning, meaning_for
from .senses import Doing

_WITH_READINGS = ("climate", "humidifier", "water_heater")
# People round what they read off a display.
_SHOWN_WITHIN = 0.04
# These are said of a whole device, so any of its entities will do.
_OF_A_DEVICE = frozenset({"offline", "online", "finished"})


@dataclass(frozen=True, slots=True)
class Things:
    """`focus` is what "it" means, and `me` the speaker's person. Names are matched locally: no model is told."""

    view: View
    focus: Sequence[str] = ()
    me: str | None = None
    room: str | None = None
    """Where the satellite stands that was spoken to."""

    def at_hand(self, entities: Sequence[Entity]) -> list[Entity]:
        """Return those that were just spoken of, or else those in this room, or else all."""
        here = [entity for entity in entities if self.room and entity.area == self.room]
        return [entity for entity in entities if entity.entity_id in self.focus] or here or list(entities)

    def unnamed(self, name: str) -> list[str]:
        """Return what "it", or "I", stands for."""
        if not (found := list(filter(None, [self.me]) if name == ME else self.focus)):
            raise RefusalError("who_are_you" if name == ME else "about_what")
        return found

    async def one(self, name: str, fits: naming.Fits = lambda _: True) -> Entity:
        view = self.view
        return view.entity(
            await naming.one(view, name, fits) if name else naming.single_out(view, "", self.unnamed(""))
        )

    async def doer(self, name: str, doings: tuple[Doing, ...]) -> tuple[Entity, Meaning]:
        """Find the entity that can do this. Of "the front door", "unlocked" picks the lock."""
        view, names_the_plug = self.view, _has_concept(name, "plug") and bool({"on", "off"} & set(doings))

        def meaning(entity: Entity) -> tuple[int, Meaning] | None:
            if names_the_plug and entity.domain == "switch":
                return -1, ACTIVE if "on" in doings else INACTIVE
            return meaning_for(doings, entity)

        if name in ("", ME):
            found = [view.entity(each) for each in self.unnamed(name)]
        else:
            found = await naming.able(view, name, lambda entity: meaning(entity) is not None)
        if not (ranked := [(entity, *means) for entity in found if (means := meaning(entity))]):
            raise RefusalError("cannot_do", name=found[0].name)
        best = min(rank for _, rank, _ in ranked)
        likeliest = {entity.entity_id: (entity, means) for entity, rank, means in ranked if rank == best}
        devices = {entity.device or entity.entity_id for entity, _ in likeliest.values()}
        is_any = len(devices) == 1 and not _OF_A_DEVICE.isdisjoint(doings)
        return likeliest[next(iter(likeliest)) if is_any else naming.single_out(view, name, list(likeliest))]

    async def meter(self, name: str, unit: str | None) -> tuple[Entity, str | None]:
        """Find what has such a reading, and the attribute if it is in one. "25 degrees" picks a room's thermometer."""
        view, may_be_a_battery = self.view, unit == "%" or _has_concept(name, "battery")

        def measures(entity: Entity) -> bool:
            is_beside_the_point = signal_of(entity) is Signal.BATTERY and not may_be_a_battery
            return view.is_numeric(entity) and amounts.fits(unit, entity) and not is_beside_the_point

        try:
            return await self.one(name, measures), None
        except UnclearError:
            raise
        except RefusalError:
            return await self._attribute(name, unit) or (await self.one(name, view.is_numeric), None)

    def showing(self, value: float | None, unit: str | None) -> Entity:
        """Find the sensor that a reading with no name is of: the one at hand, or else the one that shows it."""
        view = self.view

        def measures(entity: Entity) -> bool:
            return view.is_numeric(entity) and (unit is None or amounts.measures_in(unit, entity))

        def shows_it(entity: Entity) -> bool:
            own = amounts.convert(amounts.Quantity(value or 0, unit), entity)
            return is_near(reading_of(view, entity.entity_id, None), (own, own), _SHOWN_WITHIN)

        found = list(filter(measures, map(view.entity, self.focus)))
        if not found and unit and value is not None:
            watched = (track.entity for track in view.tracks.values() if track.signal is Signal.MEASUREMENT)
            found = self.at_hand(list(filter(measures, watched)))
            found = list(filter(shows_it, found)) or found
        if not found:
            raise RefusalError("about_what")
        return view.entity(naming.single_out(view, "", [entity.entity_id for entity in found]))

    async def _attribute(self, name: str, unit: str | None) -> tuple[Entity, str] | None:
        """Find a thermostat's own reading, or the "battery" of "the vacuum's battery"."""
        words = read(name)
        for word in (None, *words):
            with suppress(RefusalError):
                rest = " ".join(other.text for other in words if other is not word) if word else name
                for candidate in await naming.candidates(self.view, rest):
                    entity = self.view.entity(candidate.entity.entity_id)
                    if keys := list(self._numeric_attributes(entity, word, unit)):
                        return entity, min(keys, key=lambda key: (not key.startswith("current_"), len(key)))
        return None

    def _numeric_attributes(self, entity: Entity, word: Word | None, unit: str | None) -> Iterator[str]:
        state = self.view.hass.states.get(entity.entity_id)
        own = "current_humidity" if unit == "%" or entity.domain == "humidifier" else "current_temperature"
        for key, value in state.attributes.items() if state else ():
            is_named = word is not None and not (word.forms | word.concepts).isdisjoint(key.split("_"))
            is_its_own = word is None and key == own and entity.domain in _WITH_READINGS
            if (is_named or is_its_own) and number_in(str(value)) is not None:
                yield key

    async def in_state(self, name: str, said: str) -> tuple[Entity, Check]:
        """Find what can be in a state that is said in the entity's own word."""

        def state_of(entity: Entity) -> str | None:
            return next((each for each in self._states_of(entity) if _is_the_same(each, said)), None)

        found = await naming.able(self.view, name, lambda entity: state_of(entity) is not None)
        entity = self.view.entity(naming.single_out(self.view, name, [each.entity_id for each in found]))
        if (state := state_of(entity)) is None:
            raise RefusalError("cannot_do", name=entity.name)
        return entity, Check(states=(state,))

    def _states_of(self, entity: Entity) -> Sequence[str]:
        state = self.view.hass.states.get(entity.entity_id)
        listed = state and (state.attributes.get("options") or state.attributes.get("hvac_modes"))
        if isinstance(listed, list | tuple):
            return [str(each) for each in listed]
        return self._zones if entity.domain == "person" else KNOWN_STATES.get(entity.domain, ())

    def zone(self, said: str) -> str:
        """Return the state of a person who is in a place."""
        if not (zone := next((each for each in self._zones if _is_the_same(each, said)), None)):
            raise RefusalError("not_found", name=said)
        return zone

    @property
    def _zones(self) -> list[str]:
        return [zone.name for zone in self.view.hass.states.async_all("zone") if zone.entity_id != "zone.home"]


def reading_of(view: View, entity_id: str, check: Check | None) -> float | None:
    """Return the number that a check would be made of just now."""
    if (state := view.hass.states.get(entity_id)) is None:
        return None
    return number_in(str(state.attributes.get(check.attribute) if check and check.attribute else state.state))


def is_near(reading: float | None, normal: tuple[float, float], share: float = 0.5) -> bool:
    """Tell whether a reading is in a range, or within a share of its own size from it."""
    return reading is not None and normal[0] - share * abs(reading) <= reading <= normal[1] + share * abs(reading)


def _has_concept(name: str, concept: str) -> bool:
    return any(concept in word.concepts for word in read(name))


def _is_the_same(state: str, said: str) -> bool:
    return split(state) == split(said) or set() < stems(state.replace("_", " ")) == stems(said)
