"""From a spoken name to entities. This is done locally: no model is asked, and none is told."""

from collections.abc import Callable

from ...app.view import View
from ...core.entity import Entity
from ...core.refusal import RefusalError, UnclearError
from ...facts.names import Candidate
from ...language.reading.lexicon import split

type Fits = Callable[[Entity], bool]

_CONSIDERED = 40
_MOST_OFFERED = 5
# The matcher's scores for a phrase whose every word is there, and for one that is the whole name.
_LITERAL, _WHOLE_NAME = 0.8, 0.999


async def candidates(view: View, phrase: str, fits: Fits = lambda _: True) -> list[Candidate]:
    """Return the best class of match, the best first. What is watched beats what is not."""
    names = await view.names()
    matches = await view.hass.async_add_executor_job(names.resolve, phrase, _CONSIDERED)
    found = [c for c in matches if fits(view.entity(c.entity.entity_id))]
    if not found:
        raise RefusalError("not_found", name=phrase)
    literal = [candidate for candidate in found if candidate.score >= _LITERAL] or found
    watched = [c for c in literal if c.entity.entity_id in view.tracks or c.score >= _WHOLE_NAME]
    return watched or literal


async def one(view: View, phrase: str, fits: Fits = lambda _: True) -> str:
    """Return the entity that is meant, or ask."""
    return _single_out(phrase, await candidates(view, phrase, fits))


async def appliance(view: View, phrase: str) -> list[str]:
    """Return all that a name stands for: "the dryer" is its switch and its power sensor alike."""
    found = await candidates(view, phrase)
    spoken = split(phrase)
    ids = [candidate.entity.entity_id for candidate in found]
    devices = {view.entity(entity_id).device for entity_id in ids}
    is_a_room = any(split(candidate.entity.area or "") == spoken for candidate in found)
    named_after = [c.entity.entity_id for c in found if split(c.entity.name)[: len(spoken)] == spoken]
    if len(devices) == 1 and None not in devices:
        return ids
    # Several of one class ("Window left", "Window right") are separate things, not the parts of one.
    kinds = {(entity.domain, entity.device_class) for entity in map(view.entity, named_after)}
    if named_after and len(kinds) == len(named_after) and not is_a_room:
        return named_after
    return [_single_out(phrase, found)]


def _single_out(phrase: str, found: list[Candidate]) -> str:
    best = [candidate for candidate in found if candidate.score >= _WHOLE_NAME] or found
    if len(best) == 1:
        return best[0].entity.entity_id
    offered = [candidate.entity for candidate in best[:_MOST_OFFERED]]
    are_alike = len({entity.name for entity in offered}) < len(offered)
    names = {e.entity_id: f"{e.name} ({e.area or e.entity_id})" if are_alike else e.name for e in offered}
    raise UnclearError(phrase, names)
