"""From a spoken wish to rules: its names become entities, and its words for a state become checks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from homeassistant.components.zone import ENTITY_ID_HOME

from ...app.view import View
from ...core.entity import Entity, Signal, number_in, signal_of
from ...core.refusal import RefusalError, UnclearError
from ...core.roles.form import form_of, roles_for
from ...core.roles.shape import Shape
from ...core.rules.checks import quietens_a_hazard
from ...core.rules.rule import ABOUT_A_WHOLE_APPLIANCE, WITHOUT_A_SUBJECT, Among, Check, Rule, RuleKind, When
from ...core.rules.states import KNOWN_STATES
from ...language.reading.lexicon import read, split, stems
from . import amounts, naming
from .amounts import Quantity
from .commands import ME, AddRule, Group
from .doings import ACTIVE, INACTIVE, Load, Meaning, is_a_load, is_of_kind, meaning_for, negated
from .groups import among_in
from .senses import Doing

# A machine that draws more than this is at work.
_WORKING = Quantity(10, "W")
_READINGS = {"°": "current_temperature", "%": "current_humidity"}
_WITH_READINGS = ("climate", "humidifier", "water_heater")
_MOST_NAMES = 5


@dataclass(frozen=True, slots=True)
class Resolver:
    """`focus` is what "it" means, and `me` the speaker's person. Names are matched locally: no model is told."""

    view: View
    focus: Sequence[str] = ()
    me: str | None = None

    async def rules(self, wish: AddRule) -> list[Rule]:
        """Return the rules that a wish comes to. One for a group has yet to be shared out."""
        spoken = replace(wish.rule, when=await self._when(wish))
        if spoken.kind in WITHOUT_A_SUBJECT:
            return [spoken]
        if wish.group and not await naming.is_a_whole_name(self.view, spoken.subject):
            rules = await self._for_a_group(spoken, wish, wish.group)
        else:
            names = (spoken.subject, *wish.more)[:_MOST_NAMES]
            rules = [rule for name in names for rule in await self._for_a_name(spoken, wish, name)]
        # A name that means a smoke alarm is refused whole: it is no wish to hear less of the alarm's battery.
        return rules[:1] + [rule for rule in rules[1:] if not quietens_a_hazard(rule, self.view.entity(rule.subject))]

    async def doer(self, name: str, doings: tuple[Doing, ...]) -> tuple[Entity, Meaning]:
        """Find the entity that can do this. Of "the front door", "unlocked" picks the lock."""
        view, is_a_plug = self.view, any("plug" in word.concepts for word in read(name))

        def meaning(entity: Entity) -> tuple[int, Meaning] | None:
            if is_a_plug and entity.domain == "switch" and {"on", "off"} & set(doings):
                return -1, ACTIVE if "on" in doings else INACTIVE
            return meaning_for(doings, entity)

        if name in ("", ME):
            found = [view.entity(each) for each in self._unnamed(name)]
        else:
            found = await naming.able(view, name, lambda entity: meaning(entity) is not None)
        if not (ranked := [(each, means) for each in found if (means := meaning(each))]):
            raise RefusalError("cannot_do", name=found[0].name)
        best = min(rank for _, (rank, _) in ranked)
        likeliest = {entity.entity_id: (entity, means) for entity, (rank, means) in ranked if rank == best}
        is_one_device = len({entity.device or entity.entity_id for entity, _ in likeliest.values()}) == 1
        if is_one_device and {"offline", "online", "finished"} & set(doings):
            return next(iter(likeliest.values()))
        return likeliest[naming.single_out(view, name, list(likeliest))]

    async def meter(self, name: str, unit: str | None) -> tuple[Entity, str | None]:
        """Find what has such a reading, and the attribute if it is in one. "25 degrees" picks a room's thermometer."""
        view = self.view
        if not name:
            return view.entity(naming.single_out(view, name, self._unnamed(name))), None
        may_be_a_battery = unit == "%" or any("battery" in word.concepts for word in read(name))

        def measures(entity: Entity) -> bool:
            is_beside_it = signal_of(entity) is Signal.BATTERY and not may_be_a_battery
            return view.is_numeric(entity) and amounts.fits(unit, entity) and not is_beside_it

        try:
            return view.entity(await naming.one(view, name, measures)), None
        except UnclearError:
            raise
        except RefusalError:
            return await self._attribute(name, unit) or (
                view.entity(await naming.one(view, name, view.is_numeric)),
                None,
            )

    async def _attribute(self, name: str, unit: str | None) -> tuple[Entity, str] | None:
        """Find a thermostat's reading, or the "battery" of "the vacuum's battery"."""
        view, words = self.view, read(name)
        for word in (None, *words):
            rest = " ".join(other.text for other in words if other is not word) if word else name
            with suppress(RefusalError):
                for candidate in await naming.candidates(view, rest):
                    entity, state = (
                        view.entity(candidate.entity.entity_id),
                        view.hass.states.get(candidate.entity.entity_id),
                    )
                    keys = [
                        key
                        for key, value in (state.attributes if state else {}).items()
                        if number_in(str(value)) is not None
                    ]
                    if word:
                        keys = [key for key in keys if not (word.forms | word.concepts).isdisjoint(key.split("_"))]
                    else:
                        reading = _READINGS["%" if unit == "%" or entity.domain == "humidifier" else "°"]
                        keys = [key for key in keys if key == reading and entity.domain in _WITH_READINGS]
                    if keys:
                        return entity, min(keys, key=lambda key: (not key.startswith("current_"), len(key)))
        return None

    def _unnamed(self, name: str) -> list[str]:
        if not (found := list(filter(None, [self.me])) if name == ME else list(self.focus)):
            raise RefusalError("who_are_you" if name == ME else "about_what")
        return found

    async def _when(self, wish: AddRule) -> When | None:
        when = wish.rule.when
        if not when or when.other is None or not when.other_is:
            return when
        if when.other == ME and not self.me:  # whoever speaks at a satellite speaks for the household
            return replace(when, other=None, other_is=None, someone_home="home" in wish.other_doings)
        entity, check = await self._checked(when.other, when.other_is, wish.other_doings)
        return replace(when, other=entity.entity_id, other_is=_by_power(check, entity))

    async def _checked(self, name: str, check: Check | None, doings: tuple[Doing, ...]) -> tuple[Entity, Meaning]:
        if doings or not check:
            return await self.doer(name, doings)
        if check.is_numeric and not check.attribute:
            entity, attribute = await self.meter(name, amounts.unit_of(check.above) or amounts.unit_of(check.below))
            return entity, replace(amounts.convert_check(check, entity), attribute=attribute)
        if check.active is not None and not check.attribute:  # a model's "active" is any of these
            doings = (
                ("open", "on", "triggered", "unlocked", "home") if check.active else ("closed", "off", "locked", "away")
            )
            entity, meaning = await self.doer(name, doings)
            return entity, meaning if isinstance(meaning, Load) else check
        found = await naming.one(self.view, name) if name else naming.single_out(self.view, name, self._unnamed(name))
        return self.view.entity(found), amounts.convert_check(check, Entity(found, name))

    async def _for_a_name(self, spoken: Rule, wish: AddRule, name: str) -> list[Rule]:
        view = self.view
        if spoken.kind is RuleKind.WATCH:
            if wish.state and not wish.doings:
                return [_watch(view, spoken, wish, *await self._in_state(name, wish.state))]
            entity, meaning = await self._checked(name, spoken.trigger, wish.doings)
            if wish.state:
                meaning = Check(states=(_zone(view, wish.state),), is_not="away" in wish.doings)
            return [_watch(view, spoken, wish, entity, meaning)]
        if spoken.normal:
            entity, attribute = await self.meter(name, amounts.unit_of(spoken.normal[1]))
            if attribute:
                raise RefusalError("not_a_number", name=entity.name)
            low, high = sorted(amounts.convert(end, entity) for end in spoken.normal)
            return [replace(spoken, subject=entity.entity_id, normal=(low, high))]
        if not name:
            subjects = self._unnamed(name)
        elif spoken.kind in ABOUT_A_WHOLE_APPLIANCE:
            subjects = await naming.appliance(view, name)
        elif spoken.kind is RuleKind.FINISHED:
            subjects = [(await self.doer(name, ("finished",)))[0].entity_id]
        else:
            subjects = [await naming.one(view, name, lambda entity: _may_take(spoken, entity))]
        return [replace(spoken, subject=subject) for subject in subjects]

    async def _in_state(self, name: str, said: str) -> tuple[Entity, Check]:
        """Find what can be in a state that is said in the entity's own word."""

        def state_of(entity: Entity) -> str | None:
            state = self.view.hass.states.get(entity.entity_id)
            listed = state and (state.attributes.get("options") or state.attributes.get("hvac_modes"))
            states = map(str, listed) if isinstance(listed, list | tuple) else KNOWN_STATES.get(entity.domain, ())
            if entity.domain == "person":
                states = _zones(self.view)
            return next((each for each in states if _is_the_same(each, said)), None)

        found = await naming.able(self.view, name, lambda entity: state_of(entity) is not None)
        entity = self.view.entity(naming.single_out(self.view, name, [each.entity_id for each in found]))
        if (state := state_of(entity)) is None:
            raise RefusalError("cannot_do", name=entity.name)
        return entity, Check(states=(state,))

    async def _for_a_group(self, spoken: Rule, wish: AddRule, group: Group) -> list[Rule]:
        view, unit = (
            self.view,
            spoken.trigger and (amounts.unit_of(spoken.trigger.above) or amounts.unit_of(spoken.trigger.below)),
        )
        among = among_in(view, group, wish.doings)
        if among is None and not group.place and group.kind != "rooms":
            raise RefusalError("about_what")

        def fits(entity: Entity) -> bool:
            kind = among or among_in(view, Group(group.kind), wish.doings if group.kind else ()) or Among()
            if spoken.kind is not RuleKind.WATCH or not is_of_kind(entity, kind):
                return is_of_kind(entity, kind)
            if wish.doings:
                return meaning_for(wish.doings, entity) is not None
            return view.is_numeric(entity) and entity.unit is not None and amounts.fits(unit, entity)

        if among is not None and spoken.kind is RuleKind.WATCH and "low" not in wish.doings:
            if not (example := next(filter(fits, map(view.entity, (await view.names()).entities)), None)):
                raise RefusalError("no_members")
            if spoken.trigger and not among.device_classes and example.device_class:
                among = replace(among, device_classes=(example.device_class,))
            rule = _watch(view, spoken, wish, example, _meaning_of(spoken, wish, example))
            return [replace(rule, subject="", among=among)]
        if group.place:
            members = [view.entity(each.entity.entity_id) for each in await naming.candidates(view, group.place, fits)]
        elif among is not None:
            members = [track.entity for track in view.tracks.values() if fits(track.entity)]
        else:
            members = [track.entity for track in view.tracks.values() if track.role == "room" and fits(track.entity)]
        if not members:
            raise RefusalError("no_members")
        if spoken.kind is not RuleKind.WATCH:
            return [replace(spoken, subject=each.entity_id) for each in members]
        return [_watch(view, spoken, wish, each, _meaning_of(spoken, wish, each)) for each in members]


def _meaning_of(spoken: Rule, wish: AddRule, entity: Entity) -> Meaning:
    if found := meaning_for(wish.doings, entity):
        return found[1]
    if not spoken.trigger:
        raise RefusalError("cannot_do", name=entity.name)
    return amounts.convert_check(spoken.trigger, entity)


def _may_take(rule: Rule, entity: Entity) -> bool:
    return rule.role is None or rule.role in roles_for(entity, form_of(entity, signal_of(entity)))


def _watch(view: View, spoken: Rule, wish: AddRule, entity: Entity, meaning: Meaning) -> Rule:
    """Make the rule that tells of it, which for a machine's work may be no watch."""
    rule, when = replace(spoken, subject=entity.entity_id), spoken.when or When()
    meaning = negated(meaning) if wish.is_negated else meaning
    is_plain = not (rule.wakes or rule.message or rule.urgency)
    if meaning is Load.FINISHES and when == When():
        if not is_plain:
            raise RefusalError("finished_is_plain", name=entity.name)
        return replace(rule, kind=RuleKind.FINISHED, trigger=None)
    if (
        isinstance(meaning, Load)
        and is_a_load(entity)
        and when == When(lasting=when.lasting)
        and when.lasting
        and is_plain
    ):
        # Its own pauses are allowed for, as no limit in watts could.
        shape = Shape.IN_USE if meaning is Load.RUNS else Shape.RESTS
        return replace(rule, kind=RuleKind.LIMIT, trigger=None, when=None, tells=None, shape=shape, limit=when.lasting)
    if meaning is Load.FINISHES and not (when.lasting or when.at):
        raise RefusalError("finished_is_plain", name=entity.name)
    check = _by_power(meaning, entity)
    if wish.is_vague and check.above is not None and (reading := reading_of(view, entity, check)) is not None:
        check = replace(check, above=None, below=check.above) if reading > check.above else check
    if signal_of(entity) is Signal.BUTTON or check.is_numeric:
        when = replace(when, is_standing=False)
    return replace(rule, trigger=check, when=None if when == When() else when)


def _by_power(meaning: Meaning, entity: Entity) -> Check:
    if isinstance(meaning, Check):
        return meaning
    if not is_a_load(entity):
        return ACTIVE if meaning is Load.RUNS else INACTIVE
    limit = amounts.convert(_WORKING, entity)
    return Check(above=limit) if meaning is Load.RUNS else Check(below=limit)


def reading_of(view: View, entity: Entity, check: Check | None = None) -> float | None:
    """Return the number that a check would be made of just now."""
    state = view.hass.states.get(entity.entity_id)
    return (
        number_in(str(state.attributes.get(check.attribute) if check and check.attribute else state.state))
        if state
        else None
    )


def _zones(view: View) -> list[str]:
    return [zone.name for zone in view.hass.states.async_all("zone") if zone.entity_id != ENTITY_ID_HOME]


def _zone(view: View, said: str) -> str:
    if not (zone := next((each for each in _zones(view) if _is_the_same(each, said)), None)):
        raise RefusalError("not_found", name=said)
    return zone


def _is_the_same(state: str, said: str) -> bool:
    return split(state) == split(said) or set() < stems(state.replace("_", " ")) == stems(said)
