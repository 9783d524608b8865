"""Making and removing rules, for speech, tools, actions and the panel alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...chat.understanding import naming, quantities
from ...core.engine.message import Message
from ...core.entity import Entity, Role, role_of
from ...core.kinds import Feedback
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.checks import check_rule, quietens_a_hazard
from ...core.rules.rule import MODES, Check, Rule, RuleKind
from ...ha.actors import Actor, Rights
from ...language.writing.rule_wording import describe_removal, describe_rule
from ...language.writing.words import Words
from .. import rights
from ..parts import Parts

_ABOUT_A_WHOLE_APPLIANCE = (RuleKind.LESS, RuleKind.PRIORITY)


@dataclass(frozen=True, slots=True)
class Change:
    """What was done to the rules, which is all that it takes to undo it."""

    added: tuple[Rule, ...] = ()
    removed: tuple[Rule, ...] = ()

    @property
    def replaced(self) -> list[Rule]:
        """Return the rules that gave way to different ones."""
        return [
            old for old in self.removed if any(new.id == old.id and not new.says_the_same(old) for new in self.added)
        ]


def describe(parts: Parts, words: Words, rule: Rule) -> str:
    """State a rule's scope in one sentence."""
    return describe_rule(words, rule, parts.entity, parts.engine.clock.now)


def confirmation(parts: Parts, words: Words, change: Change) -> str:
    """Say what now holds, or no longer does, and what gave way to it. The parts of one appliance share a sentence."""
    rules, name_of = change.added or change.removed, parts.entity
    if len({replace(rule, subject="") for rule in rules}) == 1 and rules[0].kind in _ABOUT_A_WHOLE_APPLIANCE:
        whole = Entity(rules[0].subject, words.listing([parts.entity(rule.subject).name for rule in rules]))
        rules, name_of = rules[:1], lambda entity_id: whole
    if change.added:
        sentences = [describe_rule(words, rule, name_of, parts.engine.clock.now) for rule in rules]
        return " ".join(
            sentences + [words.say("chat.rule_replaced", old=describe(parts, words, old)) for old in change.replaced]
        )
    return " ".join(describe_removal(words, rule, name_of) for rule in rules)


async def resolve(parts: Parts, spoken: Rule, focus: Sequence[str] = ()) -> list[Rule]:
    """Put entities in the place of a rule's spoken names. An empty name is "it": what is in `focus`."""
    if spoken.kind in MODES:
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
        when = replace(when, other=other, other_is=quantities.convert_check(when.other_is, parts.entity(other)))
    rules = []
    for entity in map(parts.entity, subjects):
        trigger = spoken.trigger and quantities.convert_check(spoken.trigger, entity)
        ends = sorted(quantities.convert(end, entity) for end in spoken.normal or ())
        normal = (ends[0], ends[1]) if ends else None
        rules.append(replace(spoken, subject=entity.entity_id, when=when, trigger=trigger, normal=normal))
    # A name that means a smoke alarm is refused whole: it is no wish to hear less of the alarm's battery.
    return rules[:1] + [rule for rule in rules[1:] if not quietens_a_hazard(rule, parts.entity(rule.subject))]


async def _one_for(parts: Parts, name: str, check: Check) -> str:
    """Find the entity that a check can be made of. Of a room's sensors, "above 25 degrees" picks the thermometer."""

    def suits(entity: Entity) -> bool:
        is_numeric = naming.is_numeric(parts, entity)
        return is_numeric if check.active is None else not is_numeric or role_of(entity) is Role.FLOW

    unit = quantities.unit_of(check.above) or quantities.unit_of(check.below)
    try:
        return await naming.one(parts, name, lambda entity: suits(entity) and quantities.fits(unit, entity))
    except UnclearError:
        raise
    except RefusalError:
        return await naming.one(parts, name, suits)


def signed(parts: Parts, actor: Actor, rule: Rule) -> Rule:
    """Return a rule as the actor's own. Saying someone else's again does not make it theirs."""
    old = parts.engine.state.rules.get(rule.id)
    if old and old.says_the_same(rule) and (old.author_id or actor.speaker.id is None):
        return replace(rule, author_id=old.author_id, author=old.author)
    return replace(rule, author_id=actor.speaker.id, author=actor.speaker.name)


async def add(parts: Parts, actor: Actor, rules: Iterable[Rule]) -> Change:
    """Put rules in force, all or none, and return once they are on disk."""
    now = parts.driver.catch_up()
    added = tuple(signed(parts, actor, replace(rule, created=now)) for rule in rules)
    for rule in added:
        _check(parts, rule, now)
        rights.check_may_add(parts, actor, rule)
    parts.engine.rulebook.check_room(added)
    replaced = tuple(old for rule in added if (old := parts.engine.rulebook.add(rule)))
    change, tracks = Change(added, replaced), parts.engine.watcher.tracks
    if any(entity_id not in tracks for rule in added for entity_id in rule.entities):
        await parts.feed.refresh()  # a rule makes its entities watched
        if excluded := [e for rule in added for e in rule.entities if e not in tracks]:
            await _revert(parts, change)
            raise RefusalError("excluded", name=parts.entity(excluded[0]).name)
    await parts.driver.commit()
    return change


async def remove(parts: Parts, actor: Actor, rules: Iterable[Rule]) -> Change:
    """Take rules out of force, all or none."""
    rights.check_may_change(actor)
    parts.driver.catch_up()
    removed = tuple(rule for rule in dict.fromkeys(rules) if rule.id in parts.engine.state.rules)
    if not removed:
        raise RefusalError("no_such_rule")
    for rule in removed:
        rights.check_may_remove(actor, rule)
    for rule in removed:
        parts.engine.rulebook.remove(rule.id)
    await parts.driver.commit()
    return Change(removed=removed)


async def undo(parts: Parts, actor: Actor, change: Change) -> Change:
    """Put the rules back as they were before a change, unless someone has changed them since."""
    rights.check_may_change(actor)
    parts.driver.catch_up()
    left = {rule.id: rule for rule in change.added}
    for rule_id in left.keys() | {rule.id for rule in change.removed}:
        current, own = parts.engine.state.rules.get(rule_id), left.get(rule_id)
        if current and not (own and own.says_the_same(current) and own.author_id == current.author_id):
            raise RefusalError("changed_since")
    for rule in change.removed:
        if rule.kind is RuleKind.NOT_A_HAZARD:
            _check(parts, rule, rule.created)
        if rule.id not in left:
            rights.check_may_add(parts, actor, rule)
    await _revert(parts, change)
    return Change(change.removed, change.added)


async def _revert(parts: Parts, change: Change) -> None:
    for rule in change.added:
        parts.engine.rulebook.remove(rule.id)
    for rule in change.removed:
        parts.engine.rulebook.add(rule)
    await parts.driver.commit()


def answer(parts: Parts, actor: Actor, message: Message, feedback: Feedback) -> Change:
    """Act on a message's button, pressed or spoken. A stale one, which the message no longer shows, does nothing."""
    rulebook, only_asks = parts.engine.rulebook, feedback in (Feedback.WHY, Feedback.YAML)
    if feedback not in message.buttons or (only_asks and actor.rights is Rights.READ_ONLY):
        return Change()
    rights.check_may_change(actor)
    now = parts.driver.catch_up()
    if feedback is Feedback.REAL_HAZARD and actor.rights is not Rights.ADMIN:
        raise rights.NotAllowedError("admin_hazard")
    rules = rulebook.rules_for(message, feedback)
    if feedback is Feedback.UNDO:
        for rule in rules:
            rights.check_may_remove(actor, rule)
        rulebook.answer(message, feedback, rules)
        return Change(removed=tuple(rules))
    rules = [signed(parts, actor, rule) for rule in rules]
    for rule in rules:
        rights.check_may_add(parts, actor, rule)
        if rule.kind is RuleKind.NOT_A_HAZARD:  # it may have become a smoke alarm since
            _check(parts, rule, now)
    replaced = tuple(old for rule in rules if (old := parts.engine.state.rules.get(rule.id)))
    rulebook.answer(message, feedback, rules)
    return Change(tuple(rules), replaced)


async def rules_about(parts: Parts, name: str) -> list[Rule]:
    """Return the rules whose subject a spoken name means."""
    subjects = {rule.subject for rule in parts.engine.state.rules.values()}
    try:
        found = await naming.candidates(parts, name, lambda entity: entity.entity_id in subjects)
    except RefusalError:
        return []
    return [rule for candidate in found for rule in parts.engine.house.rules.about(candidate.entity.entity_id)]


def _check(parts: Parts, rule: Rule, now: float) -> None:
    for entity_id in rule.entities:
        if parts.hass.states.get(entity_id) is None:
            raise RefusalError("not_found", name=entity_id)
    entity = parts.entity(rule.subject)
    check_rule(rule, entity, now, has_numbers=naming.is_numeric(parts, entity))
    if rule.kind is RuleKind.NOT_A_HAZARD and not parts.engine.rulebook.may_dismiss(rule.subject):
        raise RefusalError("hazard", name=entity.name)
