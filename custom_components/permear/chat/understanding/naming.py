"""From spoken names to entities, alone or in a rule. This is done locally: no model is asked, and none is told."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...app.view import View
from ...core.engine.problem import Problem
from ...core.entity import Entity, Signal, signal_of
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.checks import quietens_a_hazard
from ...core.rules.rule import ABOUT_A_WHOLE_APPLIANCE, MODES, Check, Rule, RuleKind
from ...facts.names import Candidate
from ...language.reading.lexicon import split, stems
from ...language.writing.wording import describe_problem
from ...language.writing.words import Words
from . import amounts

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


async def resolve(view: View, spoken: Rule, focus: Sequence[str] = ()) -> list[Rule]:
    """Put entities in the place of a rule's spoken names. An empty name is "it": what is in `focus`."""
    if spoken.kind in MODES:
        return [spoken]
    if not spoken.subject:
        if not focus:
            raise RefusalError("about_what")
        subjects = list(focus)
    elif spoken.kind in ABOUT_A_WHOLE_APPLIANCE:
        subjects = await appliance(view, spoken.subject)
    elif spoken.kind in (RuleKind.BASELINE, RuleKind.WATCH):
        check = spoken.trigger or Check(above=spoken.normal[1] if spoken.normal else None)
        subjects = [await _one_for(view, spoken.subject, check)]
    else:
        subjects = [await one(view, spoken.subject)]
    when = spoken.when
    if when and when.other is not None and when.other_is:
        other = await _one_for(view, when.other, when.other_is)
        when = replace(when, other=other, other_is=amounts.convert_check(when.other_is, view.entity(other)))
    rules = []
    for entity in map(view.entity, subjects):
        trigger = spoken.trigger and amounts.convert_check(spoken.trigger, entity)
        ends = sorted(amounts.convert(end, entity) for end in spoken.normal or ())
        normal = (ends[0], ends[1]) if ends else None
        rules.append(replace(spoken, subject=entity.entity_id, when=when, trigger=trigger, normal=normal))
    # A name that means a smoke alarm is refused whole: it is no wish to hear less of the alarm's battery.
    return rules[:1] + [rule for rule in rules[1:] if not quietens_a_hazard(rule, view.entity(rule.subject))]


async def _one_for(view: View, name: str, check: Check) -> str:
    """Find the entity that a check can be made of. Of a room's sensors, "above 25 degrees" picks the thermometer."""

    def suits(entity: Entity) -> bool:
        is_numeric = view.is_numeric(entity)
        return is_numeric if check.active is None else not is_numeric or signal_of(entity) is Signal.FLOW

    unit = amounts.unit_of(check.above) or amounts.unit_of(check.below)
    try:
        return await one(view, name, lambda entity: suits(entity) and amounts.fits(unit, entity))
    except UnclearError:
        raise
    except RefusalError:
        return await one(view, name, suits)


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
