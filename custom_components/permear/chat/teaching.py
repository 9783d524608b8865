"""Making and removing rules, for speech, tools, actions and the panel alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..attention.entity import Entity, Role, role_of
from ..attention.rules import Check, Rule, RuleKind
from ..delivery.rule_wording import describe_removal, describe_rule
from ..delivery.words import Words
from ..runtime.parts import Parts
from . import naming, units
from .refusal import RefusalError, UnclearError

_ABOUT_A_WHOLE_APPLIANCE = (RuleKind.LESS, RuleKind.PRIORITY)
_MODES = (RuleKind.AWAY, RuleKind.GUESTS)
_WOULD_QUIETEN = (RuleKind.LESS, RuleKind.PRIORITY, RuleKind.CONDITION, RuleKind.MUTE)


@dataclass(frozen=True, slots=True)
class Change:
    """What was done to the rules, which is all that it takes to undo it."""

    added: tuple[Rule, ...] = ()
    removed: tuple[Rule, ...] = ()


def describe(parts: Parts, words: Words, rule: Rule) -> str:
    """State a rule's scope in one sentence."""
    return describe_rule(words, rule, parts.entity, parts.engine.clock.now)


def confirmation(parts: Parts, words: Words, change: Change) -> str:
    """Say what now holds, or no longer does. The parts of one appliance share a sentence."""
    rules, name_of = change.added or change.removed, parts.entity
    if len({replace(rule, subject="") for rule in rules}) == 1 and rules[0].kind in _ABOUT_A_WHOLE_APPLIANCE:
        whole = Entity(rules[0].subject, words.listing([parts.entity(rule.subject).name for rule in rules]))
        rules, name_of = rules[:1], lambda entity_id: whole
    if change.added:
        return " ".join(describe_rule(words, rule, name_of, parts.engine.clock.now) for rule in rules)
    return " ".join(describe_removal(words, rule, name_of) for rule in rules)


async def resolve(parts: Parts, spoken: Rule, focus: Sequence[str] = ()) -> list[Rule]:
    """Put entities in the place of a rule's spoken names. An empty name is "it": what is in `focus`."""
    if spoken.kind in _MODES:
        return [spoken]
    if not spoken.subject:
        if not focus:
            raise RefusalError("about_what")
        subjects = list(focus)
    elif spoken.kind in _ABOUT_A_WHOLE_APPLIANCE:
        subjects = await naming.appliance(parts, spoken.subject)
    elif spoken.kind in (RuleKind.BASELINE, RuleKind.WATCH):
        check = spoken.trigger or Check(above=spoken.normal[1] if spoken.normal else None)
        subjects = [await _one_for(parts, spoken.subject, check)]
    else:
        subjects = [await naming.one(parts, spoken.subject)]
    when = spoken.when
    if when and when.other is not None and when.other_is:
        other = await _one_for(parts, when.other, when.other_is)
        when = replace(when, other=other, other_is=_in_unit_of(parts.entity(other), when.other_is))
    rules = []
    for entity in map(parts.entity, subjects):
        trigger = spoken.trigger and _in_unit_of(entity, spoken.trigger)
        normal = spoken.normal and (units.convert(spoken.normal[0], entity), units.convert(spoken.normal[1], entity))
        rules.append(replace(spoken, subject=entity.entity_id, when=when, trigger=trigger, normal=normal))
    # A name that means a smoke alarm is refused whole: it is no wish to hear less of the alarm's battery.
    return rules[:1] + [rule for rule in rules[1:] if not _quietens_a_hazard(parts, rule)]


async def _one_for(parts: Parts, name: str, check: Check) -> str:
    """Find the entity that a check can be made of. Of a room's sensors, "above 25 degrees" picks the thermometer."""

    def suits(entity: Entity) -> bool:
        is_numeric = naming.is_numeric(parts, entity)
        return is_numeric if check.active is None else not is_numeric or role_of(entity) is Role.FLOW

    unit = units.unit_of(check.above) or units.unit_of(check.below)
    try:
        return await naming.one(parts, name, lambda entity: suits(entity) and units.fits(unit, entity))
    except UnclearError:
        raise
    except RefusalError:
        return await naming.one(parts, name, suits)


def _in_unit_of(entity: Entity, check: Check) -> Check:
    above, below = (None if limit is None else units.convert(limit, entity) for limit in (check.above, check.below))
    return replace(check, above=above, below=below)


async def add(parts: Parts, rules: Iterable[Rule]) -> Change:
    """Put rules in force, all or none, and return once they are on disk."""
    now = parts.driver.catch_up()
    added = tuple(replace(rule, created=now) for rule in rules)
    for rule in added:
        _check(parts, rule, now)
    parts.engine.rulebook.check_room(added)
    replaced = tuple(old for rule in added if (old := parts.engine.rulebook.add(rule)))
    change, tracks = Change(added, replaced), parts.engine.watcher.tracks
    if any(entity_id not in tracks for rule in added for entity_id in rule.entities):
        await parts.feed.refresh()  # a rule makes its entities watched
        if excluded := [e for rule in added for e in rule.entities if e not in tracks]:
            await undo(parts, change)
            raise RefusalError("excluded", name=parts.entity(excluded[0]).name)
    await parts.driver.commit()
    return change


async def remove(parts: Parts, rules: Iterable[Rule]) -> Change:
    """Take rules out of force."""
    parts.driver.catch_up()
    removed = tuple(old for rule in list(rules) if (old := parts.engine.rulebook.remove(rule.id)))
    if not removed:
        raise RefusalError("no_such_rule")
    await parts.driver.commit()
    return Change(removed=removed)


async def undo(parts: Parts, change: Change) -> Change:
    """Put the rules back as they were before a change."""
    parts.driver.catch_up()
    for rule in change.added:
        parts.engine.rulebook.remove(rule.id)
    for rule in change.removed:
        parts.engine.rulebook.add(rule)
    await parts.driver.commit()
    return Change(change.removed, change.added)


async def rules_about(parts: Parts, name: str) -> list[Rule]:
    """Return the rules whose subject a spoken name means."""
    subjects = {rule.subject for rule in parts.engine.state.rules.values()}
    try:
        found = await naming.candidates(parts, name, lambda entity: entity.entity_id in subjects)
    except RefusalError:
        return []
    return [rule for candidate in found for rule in parts.engine.house.rules.about(candidate.entity.entity_id)]


def _quietens_a_hazard(parts: Parts, rule: Rule) -> bool:
    return rule.kind in _WOULD_QUIETEN and role_of(parts.entity(rule.subject)) is Role.HAZARD


def _check(parts: Parts, rule: Rule, now: float) -> None:
    for entity_id in rule.entities:
        if parts.hass.states.get(entity_id) is None:
            raise RefusalError("not_found", name=entity_id)
    entity = parts.entity(rule.subject)
    if _quietens_a_hazard(parts, rule):
        raise RefusalError("hazard", name=entity.name)
    if rule.until is not None and rule.until <= now:
        raise RefusalError("already_over")
    needs_a_number = rule.kind is RuleKind.BASELINE or (rule.trigger is not None and rule.trigger.active is None)
    if needs_a_number and not naming.is_numeric(parts, entity):
        raise RefusalError("not_a_number", name=entity.name)
    if rule.trigger and rule.trigger.active is False and role_of(entity) is Role.BUTTON:
        raise RefusalError("inexpressible")
    if rule.kind is RuleKind.NOT_A_HAZARD and not parts.engine.rulebook.may_dismiss(rule.subject):
        raise RefusalError("hazard", name=entity.name)
