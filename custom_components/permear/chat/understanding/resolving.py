"""From a rule as it was spoken to rules about entities."""

from collections.abc import Sequence
from dataclasses import replace

from ...app.view import View
from ...core.entity import Entity, Role, role_of
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.checks import quietens_a_hazard
from ...core.rules.rule import ABOUT_A_WHOLE_APPLIANCE, MODES, Check, Rule, RuleKind
from . import naming, quantities


async def resolve(view: View, spoken: Rule, focus: Sequence[str] = ()) -> list[Rule]:
    """Put entities in the place of a rule's spoken names. An empty name is "it": what is in `focus`."""
    if spoken.kind in MODES:
        return [spoken]
    if not spoken.subject:
        if not focus:
            raise RefusalError("about_what")
        subjects = list(focus)
    elif spoken.kind in ABOUT_A_WHOLE_APPLIANCE:
        subjects = await naming.appliance(view, spoken.subject)
    elif spoken.kind in (RuleKind.BASELINE, RuleKind.WATCH):
        check = spoken.trigger or Check(above=spoken.normal[1] if spoken.normal else None)
        subjects = [await _one_for(view, spoken.subject, check)]
    else:
        subjects = [await naming.one(view, spoken.subject)]
    when = spoken.when
    if when and when.other is not None and when.other_is:
        other = await _one_for(view, when.other, when.other_is)
        when = replace(when, other=other, other_is=quantities.convert_check(when.other_is, view.entity(other)))
    rules = []
    for entity in map(view.entity, subjects):
        trigger = spoken.trigger and quantities.convert_check(spoken.trigger, entity)
        ends = sorted(quantities.convert(end, entity) for end in spoken.normal or ())
        normal = (ends[0], ends[1]) if ends else None
        rules.append(replace(spoken, subject=entity.entity_id, when=when, trigger=trigger, normal=normal))
    # A name that means a smoke alarm is refused whole: it is no wish to hear less of the alarm's battery.
    return rules[:1] + [rule for rule in rules[1:] if not quietens_a_hazard(rule, view.entity(rule.subject))]


async def _one_for(view: View, name: str, check: Check) -> str:
    """Find the entity that a check can be made of. Of a room's sensors, "above 25 degrees" picks the thermometer."""

    def suits(entity: Entity) -> bool:
        is_numeric = view.is_numeric(entity)
        return is_numeric if check.active is None else not is_numeric or role_of(entity) is Role.FLOW

    unit = quantities.unit_of(check.above) or quantities.unit_of(check.below)
    try:
        return await naming.one(view, name, lambda entity: suits(entity) and quantities.fits(unit, entity))
    except UnclearError:
        raise
    except RefusalError:
        return await naming.one(view, name, suits)


async def rules_about(view: View, name: str) -> list[Rule]:
    """Return the rules whose subject a spoken name means."""
    subjects = {rule.subject for rule in view.state.rules.values()}
    try:
        found = await naming.candidates(view, name, lambda entity: entity.entity_id in subjects)
    except RefusalError:
        return []
    return [rule for candidate in found for rule in view.rules.about(candidate.entity.entity_id)]
