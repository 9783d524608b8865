"""Reasons to think that a rule, though it can be made, is not what the resident meant."""

from dataclasses import replace
from math import inf

from ...app.view import View
from ...core.roles.role import Role
from ...core.rules.rule import MODES, Check, Rule, RuleKind
from ...language.hints import hints_for
from ...language.reading.signs import held, telling
from ..understanding.commands import AddRule, Doubt
from ..understanding.doings import is_a_load
from ..understanding.naming import is_alike
from ..understanding.things import is_near, reading_of

# No room, fridge or garden is ever this many degrees from where it is now.
_OUT_OF_REACH = {"°C": 50, "°F": 90}
_STAY_NEAR = (Role.ROOM, Role.COLD_STORE, Role.OUTDOORS)
# A thermometer that is this far below a limit, and below zero, more likely lost the limit's minus.
_FAR_BELOW = 20
_MOST_AT_ONCE = 3


def doubt_about(view: View, wish: AddRule, rules: list[Rule]) -> Doubt | None:
    """Name the first, if there is any."""
    rule = rules[0]
    if wish.doubt and (wish.doubt is not Doubt.ALONE or len(view.people) > 1):
        return wish.doubt
    if rule.kind in MODES and (old := view.rules.find(rule.kind)) and (rule.until or inf) < (old.until or 0):
        return Doubt.SOONER
    if sum(_is_passed(view, each) for each in rules) > _MOST_AT_ONCE:
        return Doubt.MANY
    is_a_plug = rule.kind is RuleKind.FINISHED and rule.subject.startswith("switch.")
    if is_a_plug and not any(is_a_load(view.entity(part)) for part in view.parts_of(rule.subject)):
        return Doubt.ONLY_A_PLUG
    if wish.is_loose and wish.rule.subject and not _is_named(view, wish.rule.subject, rule.subject):
        return Doubt.READING
    if rule.normal and not wish.rule.subject and not is_near(reading_of(view, rule.subject, None), rule.normal):
        return Doubt.READING  # a bare number may be of something else that was spoken of
    return Doubt.NEVER if _is_out_of_reach(view, rule) else None


def _is_named(view: View, spoken: str, entity_id: str) -> bool:
    """Tell "washer" for the washing machine from the "key" of "my key is important", which only suggests the lock."""
    entity = view.entity(entity_id)
    return bool(held(telling(spoken), f"{entity.name} {entity.area}") or hints_for(spoken) or is_alike(spoken, entity))


def _is_passed(view: View, rule: Rule) -> bool:
    check = rule.trigger or Check()
    if (reading := reading_of(view, rule.subject, check)) is None:
        return False
    return (check.above is not None and reading > check.above) or (check.below is not None and reading < check.below)


def _is_out_of_reach(view: View, rule: Rule) -> bool:
    entity, track = view.entity(rule.subject), view.tracks.get(rule.subject)
    reading, reach = reading_of(view, rule.subject, rule.trigger), _OUT_OF_REACH.get(entity.unit or "", inf)
    stays_near = (track.role if track else next(iter(entity.hints), None)) in _STAY_NEAR
    return stays_near and reading is not None and any(abs(limit - reading) > reach for limit in limits_of(rule))


def with_a_minus(view: View, rules: list[Rule]) -> Rule | None:
    """Return the rule that is likelier meant, if speech to text may have lost the minus of "above minus twelve"."""
    rule = rules[0]
    entity, check, limits = view.entity(rule.subject), rule.trigger, limits_of(rule)
    reading = reading_of(view, rule.subject, check)
    if len(rules) > 1 or entity.unit != "°C" or reading is None or reading >= 0 or min(limits, default=0) <= 0:
        return None
    if Role.COLD_STORE not in entity.hints and min(limits) - reading < _FAR_BELOW:
        return None
    if not check:
        return replace(rule, normal=(-max(limits), -min(limits)))
    above, below = (-min(limits) if check.above else None), (-max(limits) if check.below else None)
    return replace(rule, trigger=replace(check, above=above, below=below))


def limits_of(rule: Rule) -> list[float]:
    """Return the numbers of a watch or a baseline."""
    both = rule.normal or ((rule.trigger.above, rule.trigger.below) if rule.trigger else ())
    return [each for each in both if each is not None]
