"""What the form for a rule offers: the entities that fit it, their kinds, and what each can be asked."""

from collections.abc import Mapping
from typing import Any

import voluptuous as vol
from homeassistant.core import State
from homeassistant.helpers import entity_registry as er

from ...const import DOMAIN
from ...core.entity import MISSING, Signal, Verb, is_active, number_in, signal_of, verb_of
from ...core.refusal import RefusalError
from ...core.rules.checks import Shown, check_rule, states_of
from ...core.rules.fields import RULE_FIELDS, among_from
from ...core.rules.rule import Check, Rule, RuleKind
from ...core.rules.states import unit_of_check
from ...ha.watching.among import states_among
from ...ha.watching.selection import text_attribute
from .command import Request, command

_MOST_OPTIONS, _MOST_GROUPS, _MOST_NAMED, _LONGEST_VALUE = 40, 300, 5, 255
# These say what an entity is or can do, and do not change.
_DESCRIBING = frozenset({
    "assumed_state", "attribution", "code_arm_required", "code_format", "device_class", "editable", "entity_picture",
    "entity_picture_local", "friendly_name", "icon", "id", "initial", "max", "min", "restored", "state_class", "step",
    "supported_features", "target_temp_step", "unit_of_measurement", "user_id", "access_token", "percentage_step",
})  # fmt: skip
# An alarm would be "on" only while it sounds, which nobody would take that for.
_NEITHER_ON_NOR_OFF = ("alarm_control_panel", "input_select", "select", "sensor", "timer")
_SUBJECT = {key: value for key, value in RULE_FIELDS.items() if key == "entity_id" or str(key).startswith("any_")}


def _of_the_home(request: Request, states: list[State]) -> list[State]:
    registry = er.async_get(request.hass)
    return [each for each in states if not ((entry := registry.async_get(each.entity_id)) and entry.platform == DOMAIN)]


@command("rules/entities", {vol.Optional("kind", default="watch"): vol.Coerce(RuleKind)})
async def _entities(request: Request) -> object:
    """Say what a kind of rule can be about, as the options of Home Assistant's entity selector."""
    hass, view = request.hass, request.app.view

    def fits(entity_id: str) -> bool:
        entity, rule = view.entity(entity_id), Rule(kind=request.data["kind"], subject=entity_id, created=0)
        try:
            check_rule(rule, entity, 0, has_numbers=view.is_numeric(entity))
        except RefusalError:
            return False
        return True

    fitting = {state.entity_id for state in _of_the_home(request, hass.states.async_all()) if fits(state.entity_id)}
    others = set(hass.states.async_entity_ids()) - fitting
    # The picker goes through the whole list for each entity, so it is given the shorter one.
    if len(fitting) < len(others):
        return {"include_entities": sorted(fitting)}
    return {"exclude_entities": sorted(others)}


@command("rules/groups")
async def _groups(request: Request) -> object:
    hass, kinds = request.hass, set[tuple[str, str | None]]()
    for state in _of_the_home(request, hass.states.async_all()):
        kinds.update([(state.domain, None), (state.domain, text_attribute(state, "device_class"))])
    return {"kinds": sorted(kinds, key=lambda kind: (kind[1] or "", kind[0]))[:_MOST_GROUPS]}


@command("rules/subject", _SUBJECT)
async def _subject(request: Request) -> object:
    """Say what an entity can be asked or, of a group, what any of its members can."""
    hass, view = request.hass, request.app.view
    if among := among_from(request.data):
        states = _of_the_home(request, states_among(hass, among))
    else:
        states = [state] if (state := hass.states.get(request.data.get("entity_id", ""))) else []
    aspects = dict[str | None, dict[str, Any]]()
    for shown in filter(None, (view.shown(state.entity_id) for state in states[:_MOST_GROUPS])):
        for aspect in (_of_its_state(shown), *_of_its_attributes(shown)):
            known = aspects.get(aspect["attribute"])
            aspects[aspect["attribute"]] = _either(known, aspect) if known else aspect
    is_of_one_kind = len({(state.domain, text_attribute(state, "device_class")) for state in states}) == 1
    return {
        "entity_id": states[0].entity_id if is_of_one_kind else None,
        "aspects": list(aspects.values())[:_MOST_OPTIONS],
        "count": len(states),
        "names": sorted(str(state.name) for state in states)[:_MOST_NAMED],
    }


def _of_its_state(shown: Shown) -> dict[str, Any]:
    entity, possible = shown.entity, states_of(shown) or ()
    has_both = len({is_active(entity.domain, state) for state in possible}) == 2
    is_on_or_off = has_both and entity.domain not in _NEITHER_ON_NOR_OFF
    signal = signal_of(entity)
    seen = [] if possible or shown.has_numbers or signal is Signal.BUTTON or shown.state in MISSING else [shown.state]
    return {
        "attribute": None,
        "now": shown.state,
        "unit": entity.unit,
        "has_numbers": shown.has_numbers,
        "verb": verb_of(entity) if is_on_or_off or signal in (Signal.BUTTON, Signal.FLOW) else None,
        "states": [*possible[:_MOST_OPTIONS], *seen, "unavailable"],
        "is_open": not possible or len(possible) > _MOST_OPTIONS,
    }


def _of_its_attributes(shown: Shown) -> list[dict[str, Any]]:
    aspects = []
    for name, value in shown.attributes.items():
        if name in _DESCRIBING or name.startswith(("min_", "max_")) or not isinstance(value, str | int | float | None):
            continue
        is_a_flag, now = isinstance(value, bool), "" if value is None else str(value)[:_LONGEST_VALUE]
        has_numbers = value is None or (not is_a_flag and number_in(now) is not None)
        listed = _listed_for(name, shown.attributes)
        aspects.append(
            {
                "attribute": name,
                "now": "" if is_a_flag else now,
                "unit": unit_of_check(Check(above=0, attribute=name), shown.entity),
                "has_numbers": has_numbers and not listed,
                "verb": Verb.ON if is_a_flag else None,
                "states": listed[:_MOST_OPTIONS] or ([now] if now and not (has_numbers or is_a_flag) else []),
                "is_open": not 0 < len(listed) <= _MOST_OPTIONS,
            }
        )
    return aspects


def _listed_for(name: str, attributes: Mapping[str, object]) -> list[str]:
    """Return the values that an entity lists for an attribute, as `fan_modes` does for `fan_mode`."""
    listed = attributes.get(f"{name}s") or attributes.get(f"{name}_list")
    return [str(each) for each in listed] if isinstance(listed, list | tuple) else []


def _either(one: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    verbs = {one["verb"], other["verb"]} - {None}
    return one | {
        "unit": one["unit"] if one["unit"] == other["unit"] else None,
        "has_numbers": one["has_numbers"] or other["has_numbers"],
        "verb": Verb.ON if len(verbs) > 1 else next(iter(verbs), None),
        "states": list(dict.fromkeys([*one["states"], *other["states"]]))[:_MOST_OPTIONS],
        "is_open": one["is_open"] or other["is_open"],
    }
