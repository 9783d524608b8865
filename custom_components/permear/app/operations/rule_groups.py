"""Watches on any of a kind, an area or a label: one ordinary watch for each member."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import State

from ...core.engine.rulebook import MOST_RULES
from ...core.entity import Entity
from ...core.refusal import RefusalError
from ...core.rules.checks import suits_a_group
from ...core.rules.conversion import has_limits_on, restated
from ...core.rules.rule import Among, Check, Rule
from ...ha.watching.among import states_among
from ...ha.watching.feed import Feed
from ...ha.watching.selection import describe
from ...ha.watching.units import converter
from ..driver import Driver
from ..view import View

# A quarter of all the rules that a home may have.
_MOST_MEMBERS = 250


@dataclass(eq=False, repr=False)
class RuleGroups:
    """Who has been a member is stored, so only a newcomer joins, and one whose watch was removed stays out."""

    _driver: Driver
    _view: View
    _feed: Feed

    def share_out(self, rule: Rule, among: Among, unit: str | None) -> list[Rule]:
        """Return a watch for each entity that fits now. A limit is in this unit, else in the one that most have."""
        members = self._suitable(rule, states_among(self._view.hass, among))
        units, usual = Counter(each.unit for each in members), self._view.hass.config.units.temperature_unit.value
        if unit is None or unit not in units:
            are_temperatures = usual in units and {*units} <= {"°C", "°F", "K"}
            unit = usual if are_temperatures else max(units, key=units.__getitem__, default=None)
        if not (rules := [copy for member in members if (copy := _for(member, rule, unit))]):
            raise RefusalError("no_members")
        if len(rules) > _MOST_MEMBERS:
            raise RefusalError("too_many_members", limit=_MOST_MEMBERS)
        return rules

    def grouped(self, rules: Iterable[Rule]) -> list[list[Rule]]:
        """Put together the members that one sentence is true of, keeping the order. Any other rule is by itself."""
        groups, units = defaultdict[object, list[Rule]](list), dict[str, str | None]()
        for position, rule in enumerate(rules):
            if not (rule.among and rule.subject):
                groups[position].append(rule)
                continue
            entity = self._view.entity(rule.subject)
            alike = _for(replace(entity, unit=units.setdefault(rule.group_id, entity.unit)), rule, entity.unit) or rule
            trigger = alike.trigger or Check()
            limits = [limit if limit is None else f"{limit:.4g}" for limit in (trigger.above, trigger.below)]
            groups[alike.group_id, *limits, rule.message, rule.urgency, rule.wakes, rule.until].append(rule)
        return list(groups.values())

    async def follow(self) -> list[str]:
        """Have newcomers join and those that were moved out leave, and return the entities of both."""
        state, changed = self._driver.engine.state, list[str]()
        groups = self._driver.engine.house.rules.groups
        for gone in state.overall.members.keys() - groups.keys():
            del state.overall.members[gone]
        for group_id in list(groups):
            changed += self._follow(group_id)
            await asyncio.sleep(0)
        return changed

    def _follow(self, group_id: str) -> list[str]:
        engine, states = self._driver.engine, self._view.hass.states
        siblings = engine.house.rules.groups.get(group_id, [])
        model = max((rule for rule in siblings if states.get(rule.subject)), key=lambda r: r.created, default=None)
        if model is None or model.among is None:
            return []
        fitting = {state.entity_id: state for state in states_among(self._view.hass, model.among)}
        subjects, members = {rule.subject for rule in siblings}, engine.state.overall.members
        if (known := members.get(group_id)) is None:  # it was just taught or imported, with all that it should have
            suitable = {entity.entity_id for entity in self._suitable(model, fitting.values())}
            members[group_id] = suitable | (subjects & fitting.keys())
            return []
        # One that is unavailable may have lost its class for the while.
        left = {e for e in known - fitting.keys() if (state := states.get(e)) and state.state != STATE_UNAVAILABLE}
        known |= subjects & fitting.keys()
        unit, room = self._view.entity(model.subject).unit, _MOST_MEMBERS - len(siblings)
        newcomers = self._suitable(model, (state for entity_id, state in fitting.items() if entity_id not in known))
        joining = [copy for entity in newcomers if (copy := _for(entity, model, unit))]
        del joining[max(0, min(room, MOST_RULES - len(engine.state.rules))) :]
        if not (left or joining):
            return []
        with self._driver.step():
            leaving = (rule.id for rule in siblings if rule.subject in left)
            engine.rulebook.exchange(leaving, [replace(rule, created=engine.clock.now) for rule in joining])
        known -= left
        if len(known) > MOST_RULES:
            known &= fitting.keys()
        known.update(rule.subject for rule in joining)
        self._driver.save_soon()
        return [*left, *(rule.subject for rule in joining)]

    def _suitable(self, rule: Rule, states: Iterable[State]) -> list[Entity]:
        """Leave out what is excluded, PERMEAR's own, and what the watch makes no sense for."""
        suitable = []
        for state in states:
            entity = describe(self._view.hass, state, self._feed.selection, has_rule=True)
            shown = entity and self._view.shown(state.entity_id, entity)
            if entity and shown and suits_a_group(rule, shown):
                suitable.append(entity)
        return suitable


def _for(member: Entity, rule: Rule, unit: str | None) -> Rule | None:
    """Return a watch whose limits are in this unit as the member's own, if they can be put in the member's."""
    own = replace(rule, subject=member.entity_id)
    bare = replace(own, when=None)  # its other entity may be this very member, and has its own unit already
    if unit == member.unit or not has_limits_on(bare, member.entity_id):
        return own
    conversion = converter(member.device_class, unit, member.unit) if unit and member.unit else None
    converted = restated(bare, member.entity_id, conversion)
    return converted and replace(converted, when=rule.when)
