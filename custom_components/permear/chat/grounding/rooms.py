"""Which rooms a conversation is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import floor_registry as fr

from ...app.view import View
from ...core.fact import MAX_QUERY_LENGTH
from ...facts.names import NameMatcher
from ...language.reading.lexicon import Word, read


@dataclass(frozen=True, slots=True)
class _Place:
    """A name or an alias of a room or a floor, and the rooms that it stands for."""

    name: str
    rooms: tuple[str, ...]


async def rooms_spoken_of(view: View, turns: Sequence[str]) -> list[str]:
    """Return the rooms last named, unless talk has since turned to a thing. The latest turn comes first."""
    return await view.hass.async_add_executor_job(_last_named, _places(view.hass), await view.names(), turns)


def _places(hass: HomeAssistant) -> list[_Place]:
    areas = list(ar.async_get(hass).async_list_areas())
    places = [_Place(name, (area.name,)) for area in areas for name in (area.name, *area.aliases)]
    for floor in fr.async_get(hass).async_list_floors():
        rooms = tuple(area.name for area in areas if area.floor_id == floor.floor_id)
        places += [_Place(name, rooms) for name in (floor.name, *floor.aliases)]
    return places


def _last_named(places: list[_Place], names: NameMatcher, turns: Sequence[str]) -> list[str]:
    spelled = [(place, words) for place in places if (words := read(place.name))]
    for text in (turn[:MAX_QUERY_LENGTH] for turn in turns):
        said = read(text)
        found = [(place, _where(words, said)) for place, words in spelled]
        if not any(at for _, at in found):  # "the lounge" for the living room
            found = [(place, _where_alike(words, said)) for place, words in spelled]
        # "The guest bedroom" does not name the bedroom too.
        named = [place for place, at in found if at and not any(at < other for _, other in found)]
        if named or names.mentioned(text):
            return list(dict.fromkeys(room for place in named for room in place.rooms))
    return []


def _where(name: list[Word], said: list[Word]) -> set[int]:
    """Return the positions of a name's words, if all of them were said."""
    each = [{word.position for word in said if word.forms & part.forms} for part in name]
    return set[int]().union(*each) if all(each) else set()


def _where_alike(name: list[Word], said: list[Word]) -> set[int]:
    """Do the same by meaning. Of "Sala de estar" or "Main bedroom", the word that says what it is will do."""
    concepts = frozenset[str]().union(*(part.concepts for part in name))
    shared = {word.position: word.concepts & concepts for word in said if word.concepts & concepts}
    return set(shared) if concepts <= frozenset[str]().union(*shared.values()) else set()
