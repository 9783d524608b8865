"""From spoken names to entities. This is done locally: no model is asked, and none is told."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ...app.view import View
from ...core.engine.problem import Problem
from ...core.entity import Entity, Signal, signal_of
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import Rule
from ...core.text import fold
from ...facts.names import Candidate
from ...facts.spelling import Vocabulary
from ...language.reading.lexicon import read, split, stems
from ...language.writing.wording import describe_problem
from ...language.writing.words import Words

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
    return _single_out(view, phrase, await candidates(view, phrase, fits))


async def appliance(view: View, phrase: str) -> list[str]:
    """Return all that a name stands for: "the dryer" is its switch and its power sensor alike."""
    found = await candidates(view, phrase)
    spoken = split(phrase)
    ids = [candidate.entity.entity_id for candidate in found]
    devices = {view.entity(entity_id).device for entity_id in ids}
    is_a_room = any(split(candidate.entity.area or "") == spoken for candidate in found)
    named_after = [c.entity.entity_id for c in found if split(c.entity.name)[: len(spoken)] == spoken]
    # A door and its lock are two things, even when they are one device.
    if doors := [e for e in map(view.entity, ids) if split(e.name) == spoken and signal_of(e) is Signal.OPENING]:
        return [single_out(view, phrase, [door.entity_id for door in doors])]
    if len(devices) == 1 and None not in devices:
        return ids
    # Several of one class ("Window left", "Window right") are separate things, not the parts of one.
    kinds = {(entity.domain, entity.device_class) for entity in map(view.entity, named_after)}
    if named_after and len(kinds) == len(named_after) and not is_a_room:
        return named_after
    return [_single_out(view, phrase, found)]


async def able(view: View, phrase: str, fits: Fits) -> list[Entity]:
    """Return what a name means that fits, or else a part of it that does, or else what it means all the same."""
    words, found = read(phrase), list[Candidate]()
    with suppress(RefusalError):
        found = await candidates(view, phrase, fits)
    # The lock of "Haustür" is "Haustürschloss", and that of "porta da frente" is "Fechadura da frente".
    telling = [word.text for word in words if len(words) == 1 or "door" not in word.concepts]
    locks = [view.entity(each) for each in (await view.names()).entities if each.startswith("lock.")]
    locks = [lock for lock in locks if telling and fits(lock) and all(word in fold(lock.name) for word in telling)]
    if found:
        entities = [view.entity(each.entity.entity_id) for each in found]
        return (
            entities if found[0].score >= _LITERAL or not locks else [e for e in entities if e.domain != "lock"] + locks
        )
    if len(words) == 1 and "laundry" in words[0].concepts:
        with suppress(RefusalError):  # "when the laundry is done"
            return await able(view, "washer", fits)
    named = [view.entity(each.entity.entity_id) for each in await candidates(view, phrase)]
    return (
        [part for each in named for part in map(view.entity, view.parts_of(each.entity_id)) if fits(part)]
        or locks
        or named
    )


async def is_a_whole_name(view: View, phrase: str) -> bool:
    """Tell "the kitchen lights", which one entity is called, from a kind and a place."""
    found = await view.hass.async_add_executor_job((await view.names()).resolve, phrase, 1)
    return bool(found) and split(found[0].entity.name) == split(phrase) and len(split(phrase)) > 1


def is_alike(phrase: str, entity: Entity) -> bool:
    """Tell words that are in a name, run together or with a slip, from words that only have to do with it."""
    spelling = Vocabulary(split(entity.name))
    return any(spelling.compounds(word) or spelling.corrections(word) for word in read(phrase))


def single_out(view: View, phrase: str, entity_ids: Sequence[str]) -> str:
    """Return the only one, or the one that is called just that, or ask."""
    entities, said = [view.entity(each) for each in entity_ids], stems(phrase)
    best = [entity for entity in entities if said and stems(entity.name) == said] or entities
    best = [entity for entity in best if split(entity.name) == split(phrase)] or best
    # "Porta" and "portão" share a stem.
    best = [entity for entity in best if {word.text for word in read(phrase)} <= set(split(entity.name))] or best
    if len(best) == 1:
        return best[0].entity_id
    are_alike = len({entity.name for entity in best[:_MOST_OFFERED]}) < len(best[:_MOST_OFFERED])
    names = {e.entity_id: f"{e.name} ({e.area or e.entity_id})" if are_alike else e.name for e in best}
    raise UnclearError(phrase, names, _MOST_OFFERED)


def _single_out(view: View, phrase: str, found: list[Candidate]) -> str:
    best = [candidate for candidate in found if candidate.score >= _WHOLE_NAME] or found
    return single_out(view, phrase, [candidate.entity.entity_id for candidate in best])


async def problems_about(view: View, words: Words, name: str, problems: Sequence[Problem]) -> list[Problem]:
    """Return the problems that a spoken name may mean: by their things, or by the words that tell them."""
    matches = await view.hass.async_add_executor_job((await view.names()).resolve, name, _CONSIDERED)
    entities, said, now = {match.entity.entity_id for match in matches}, stems(name), view.now
    return [
        problem
        for problem in problems
        if entities.intersection(problem.entities) or (said and said <= stems(describe_problem(words, problem, now)))
    ]


async def rules_about(view: View, name: str) -> list[Rule]:
    """Return the rules whose subject a spoken name means."""
    subjects = {rule.subject for rule in view.state.rules.values()}
    try:
        found = await candidates(view, name, lambda entity: entity.entity_id in subjects)
    except RefusalError:
        return []
    return [rule for candidate in found for rule in view.rules.about(candidate.entity.entity_id)]
