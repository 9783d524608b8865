"""Who may hear a fact. It is sharing that needs a reason."""

from collections.abc import Iterable

from homeassistant.helpers import area_registry as ar

from ...core.entity import Entity, Signal, signal_of
from ...core.fact import MAX_QUERY_LENGTH
from ...core.refusal import RefusalError
from ...ha.actors import Actor
from ...ha.watching.selection import NEEDED_CLASSES
from ...language.reading import privacy
from ..view import View

# A calendar, a phone or a bathroom scale has a name too, and is about a person.
_NOT_OF_THE_HOUSE = (Signal.PERSON, Signal.BACKGROUND, Signal.TOTAL, Signal.STATUS, Signal.MEASUREMENT, Signal.BATTERY)
_OF_THE_BODY = ("weight", "blood_glucose_concentration")


async def is_private(view: View, actor: Actor, said: str) -> bool:
    """Decide for words that come with no choice. Where nobody can own them, refuse what may be a confidence."""
    if privacy.asks_secrecy(said):
        return True
    if await is_about_the_home(view, said):
        return False
    if actor.viewer is None and not actor.is_an_automation and privacy.may_be_a_confidence(said):
        raise RefusalError("may_be_private")
    return actor.viewer is not None


async def is_about_the_home(view: View, said: str) -> bool:
    """Tell whether words are plainly and only about a thing, a room or upkeep."""
    matcher, hass = await view.names(), view.hass
    mentioned = map(view.entity, await hass.async_add_executor_job(matcher.mentioned, said[:MAX_QUERY_LENGTH]))
    names = [entity.name for entity in mentioned if _is_of_the_house(entity)]
    rooms = [area.name for area in ar.async_get(hass).async_list_areas()]
    return await hass.async_add_executor_job(privacy.is_about_the_home, said, names + rooms, view.people)


def is_personal(view: View, said: str, entity_ids: Iterable[str]) -> bool:
    """Tell whether a sentence that has the form of a rule about these entities says something of a person."""
    is_anyones = privacy.speaks_of_a_person(said, view.people)
    return any(
        signal_of(entity) is Signal.PERSON
        or entity.device_class in _OF_THE_BODY
        or (is_anyones and not _is_of_the_house(entity))
        for entity in map(view.entity, filter(None, entity_ids))
    )


def _is_of_the_house(entity: Entity) -> bool:
    return signal_of(entity) not in _NOT_OF_THE_HOUSE or entity.device_class in NEEDED_CLASSES
