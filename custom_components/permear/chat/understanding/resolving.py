"""From a spoken wish to rules: its names become entities, and its words for a state become checks."""

from dataclasses import dataclass, replace

from ...app.view import View
from ...core.entity import Entity, Signal, signal_of
from ...core.refusal import RefusalError
from ...core.roles.form import form_of, roles_for
from ...core.roles.role import Role
from ...core.roles.shape import Shape
from ...core.rules.checks import quietens_a_hazard
from ...core.rules.rule import ABOUT_A_WHOLE_APPLIANCE, WITHOUT_A_SUBJECT, Among, Check, Rule, RuleKind, When
from . import amounts, naming
from .amounts import Quantity
from .commands import ME, AddRule, Group
from .doings import ACTIVE, INACTIVE, Load, Meaning, among_for, is_a_load, is_of_kind, meaning_for, negated
from .groups import among_in
from .senses import Doing
from .things import Things, reading_of

# A machine that draws more than this is at work.
_WORKING = Quantity(10, "W")
# What a model's "active" or "not active" may stand for.
_ANY_DOING: dict[bool, tuple[Doing, ...]] = {
    True: ("open", "on", "triggered", "unlocked", "home"),
    False: ("closed", "off", "locked", "away"),
}


@dataclass(frozen=True, slots=True)
class Resolver(Things):
    """A name that fits several entities raises an `UnclearError`, and one that fits none a `RefusalError`."""

    async def rules(self, wish: AddRule) -> list[Rule]:
        """Return the rules that a wish comes to. One for a group has yet to be shared out."""
        wish = replace(wish, rule=replace(wish.rule, when=await self._when(wish)))
        if wish.rule.kind in WITHOUT_A_SUBJECT:
            return [wish.rule]
        if wish.group and not await naming.is_a_whole_name(self.view, wish.rule.subject):
            rules = await self._for_a_group(wish, wish.group)
        else:
            rules = [rule for name in (wish.rule.subject, *wish.more) for rule in await self._for_a_name(wish, name)]
        # A name that means a smoke alarm is refused whole: it is no wish to hear less of the alarm's battery.
        return rules[:1] + [rule for rule in rules[1:] if not quietens_a_hazard(rule, self.view.entity(rule.subject))]

    async def _when(self, wish: AddRule) -> When | None:
        when = wish.rule.when
        if not when or when.other is None or not when.other_is:
            return when
        if when.other == ME and not self.me:  # whoever speaks at a satellite speaks for the household
            return replace(when, other=None, other_is=None, someone_home="home" in wish.other_doings)
        entity, meaning = await self._asked_of(when.other, when.other_is, wish.other_doings)
        return replace(when, other=entity.entity_id, other_is=_as_a_check(meaning, entity))

    async def _asked_of(self, name: str, check: Check | None, doings: tuple[Doing, ...]) -> tuple[Entity, Meaning]:
        """Find the entity, and what is asked of it in its own unit."""
        if doings or not check:
            return await self.doer(name, doings)
        if check.attribute or check.states:
            entity = await self.one(name)
            return entity, amounts.convert_check(check, replace(entity, unit=None))
        if check.active is not None:
            entity, meaning = await self.doer(name, _ANY_DOING[check.active])
            return entity, meaning if isinstance(meaning, Load) else check
        entity, attribute = await self.meter(name, amounts.unit_in(check))
        return entity, replace(amounts.convert_check(check, entity), attribute=attribute)

    async def _for_a_name(self, wish: AddRule, name: str) -> list[Rule]:
        spoken = wish.rule
        if spoken.kind is RuleKind.WATCH:
            return [await self._watch(wish, name)]
        if spoken.normal:
            unit = amounts.unit_of(spoken.normal[1])
            entity, attribute = await self.meter(name, unit) if name else (self.showing(spoken.normal[1], unit), None)
            if attribute:
                raise RefusalError("not_a_number", name=entity.name)
            low, high = sorted(amounts.convert(end, entity) for end in spoken.normal)
            return [replace(spoken, subject=entity.entity_id, normal=(low, high))]
        if not name and spoken.kind is not RuleKind.ROLE:  # of several things, "it" can be only one
            subjects = self.unnamed(name)
        elif spoken.kind in ABOUT_A_WHOLE_APPLIANCE:
            subjects = await naming.appliance(self.view, name)
        elif spoken.kind is RuleKind.FINISHED:
            subjects = [(await self.doer(name, ("finished",)))[0].entity_id]
        else:
            subjects = [(await self.one(name, lambda entity: _may_be(spoken.role, entity))).entity_id]
        return [replace(spoken, subject=subject) for subject in subjects]

    async def _watch(self, wish: AddRule, name: str) -> Rule:
        if wish.state and not wish.doings:
            return _telling(self.view, wish, *await self.in_state(name, wish.state))
        entity, meaning = await self._asked_of(name, wish.rule.trigger, wish.doings)
        if wish.state:
            meaning = Check(states=(self.zone(wish.state),), is_not="away" in wish.doings)
        return _telling(self.view, wish, entity, meaning)

    async def _for_a_group(self, wish: AddRule, group: Group) -> list[Rule]:
        view, is_a_watch = self.view, wish.rule.kind is RuleKind.WATCH
        among = among_in(view, group, wish.doings)
        kind = among or (among_for(group.kind, wish.doings) if group.kind else None) or Among()

        def fits(entity: Entity) -> bool:
            return is_of_kind(entity, kind) and (not is_a_watch or _meaning_of(view, wish, entity) is not None)

        # Some batteries give a level and some only "low", so no one check serves them all.
        is_a_kind = among is not None and is_a_watch and "low" not in wish.doings
        if group.place and not is_a_kind:
            members = [view.entity(each.entity.entity_id) for each in await naming.candidates(view, group.place, fits)]
        elif among is not None:
            members = list(filter(fits, map(view.entity, (await view.names()).entities)))
        elif group.kind == "rooms":
            members = [track.entity for track in view.tracks.values() if track.role is Role.ROOM and fits(track.entity)]
        else:
            raise RefusalError("about_what")
        if not members:
            raise RefusalError("no_members")
        if not is_a_watch:
            return [replace(wish.rule, subject=each.entity_id) for each in members]
        meanings = ((each, _meaning_of(view, wish, each)) for each in (members[:1] if is_a_kind else members))
        rules = [_telling(view, wish, each, meaning) for each, meaning in meanings if meaning]
        if not is_a_kind:
            return rules
        if wish.rule.trigger and not kind.device_classes and members[0].device_class:  # "anything above 30 degrees"
            kind = replace(kind, device_classes=(members[0].device_class,))
        return [replace(rules[0], subject="", among=kind)]


def _meaning_of(view: View, wish: AddRule, entity: Entity) -> Meaning | None:
    if wish.doings:
        return found[1] if (found := meaning_for(wish.doings, entity)) else None
    check = wish.rule.trigger
    if (
        check
        and check.is_numeric
        and view.is_numeric(entity)
        and entity.unit
        and amounts.fits(amounts.unit_in(check), entity)
    ):
        return amounts.convert_check(check, entity)
    return None


def _may_be(role: Role | None, entity: Entity) -> bool:
    return role is None or role in roles_for(entity, form_of(entity, signal_of(entity)))


def _telling(view: View, wish: AddRule, entity: Entity, meaning: Meaning) -> Rule:
    """Make the rule that tells of it, which for a machine's work may be no watch."""
    rule, when = replace(wish.rule, subject=entity.entity_id), wish.rule.when or When()
    meaning = negated(meaning) if wish.is_negated else meaning
    is_plain = not (rule.wakes or rule.message or rule.urgency) and when == When(lasting=when.lasting)
    if isinstance(meaning, Load) and is_a_load(entity) and is_plain and when.lasting:
        # A limit allows for the machine's own pauses, as no number of watts could.
        shape = Shape.IN_USE if meaning is Load.RUNS else Shape.RESTS
        return replace(rule, kind=RuleKind.LIMIT, trigger=None, when=None, tells=None, shape=shape, limit=when.lasting)
    if meaning is Load.FINISHES and not (when.lasting or when.at):
        if not is_plain:
            raise RefusalError("finished_is_plain", name=entity.name)
        return replace(rule, kind=RuleKind.FINISHED, trigger=None)
    check = _as_a_check(meaning, entity)
    reading = reading_of(view, entity.entity_id, check) if wish.is_vague else None
    if reading is not None and check.above is not None and reading > check.above:
        check = replace(check, above=None, below=check.above)
    if signal_of(entity) is Signal.BUTTON or check.is_numeric:
        when = replace(when, is_standing=False)
    return replace(rule, trigger=check, when=None if when == When() else when)


def _as_a_check(meaning: Meaning, entity: Entity) -> Check:
    if isinstance(meaning, Check):
        return meaning
    if not is_a_load(entity):
        return ACTIVE if meaning is Load.RUNS else INACTIVE
    limit = amounts.convert(_WORKING, entity)
    return Check(above=limit) if meaning is Load.RUNS else Check(below=limit)
