"""Whether the home already has an automation for a habit."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_component import DATA_INSTANCES

from ..core.entity import MISSING, is_active
from ..core.sequences.habit_pairs import Pair
from ..core.sequences.steps import Step
from .automation_yaml import SERVICES
from .watching.selection import area_of, device_of

type _Config = Mapping[str, Any]


# The kinds of device trigger and of named trigger, such as `door.opened`, that say which way an entity goes.
_STOPS = re.compile(r"(.*_)?(turned_off|closed|cleared|locked|not_opened|no_motion|not_occupied|leaves?|left(_home)?)")
_STARTS = re.compile(r"(.*_)?(turned_on|opened|detected|unlocked|motion|occupied|enters?|entered(_home)?)")
# What a service or a device action leaves an entity as. Any other, such as `toggle`, may leave it either way.
_OUTCOMES = {service: state for (_, state), service in SERVICES.items()} | {
    "close": "closed",
    "open_valve": "open",
    "unlock": "unlocked",
}
# A home may have hundreds of automations to read for each pair, which must not stall the event loop.
_READ_AT_ONCE = 50
_TARGET_KEYS = ("area_id", "device_id", "entity_id", "floor_id", "label_id")


async def automated_among(hass: HomeAssistant, pairs: Iterable[Pair]) -> set[str]:
    """Return the ids of the pairs that some automation may do, even one that the resident has switched off."""
    automated, automations = set(), _automations(hass)
    for pair in pairs:
        reader = _Reader(hass, pair)
        for start in range(0, len(automations), _READ_AT_ONCE):
            if any(map(reader.does_pair, automations[start : start + _READ_AT_ONCE])):
                automated.add(pair.id)
                break
            await asyncio.sleep(0)
    return automated


def _automations(hass: HomeAssistant) -> list[_Config]:
    """Return them as they were written, with blueprints filled in."""
    component = hass.data.get(DATA_INSTANCES, {}).get("automation")
    return _mappings([getattr(entity, "raw_config", None) for entity in (component.entities if component else ())])


def _entity(hass: HomeAssistant, entity_id: str) -> object:
    component = hass.data.get(DATA_INSTANCES, {}).get(entity_id.partition(".")[0])
    return component.get_entity(entity_id) if component else None


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _mappings(value: object) -> list[_Config]:
    return [each for each in _listed(value) if isinstance(each, Mapping)]


def _either(config: _Config, *keys: str) -> Any:
    """Return the value under whichever of its spellings was used."""
    return next((config[key] for key in keys if key in config), None)


def _is_template(value: object) -> bool:
    return isinstance(value, str) and ("{{" in value or "{%" in value)


def _triggers(value: object) -> Iterator[_Config]:
    for trigger in _mappings(value):
        if "triggers" in trigger:
            yield from _triggers(trigger["triggers"])
        else:
            yield trigger


def _targets(config: _Config, key: str) -> list[str]:
    """Return the ids of one kind that a trigger, a condition or an action names, wherever it may do so."""
    values = [config.get(key)]
    for place in ("target", "data", "data_template", "event_data"):
        if isinstance(holder := config.get(place), Mapping):
            values.append(holder.get(key))
        elif _is_template(holder):
            values.append(holder)
    return [part.strip() for value in values for each in _listed(value) for part in str(each).split(",")]


class _End:
    """One end of a pair, and the ways in which an automation can refer to it."""

    def __init__(self, hass: HomeAssistant, step: Step) -> None:
        self._hass, self.step = hass, step
        self._is_active = is_active(step.domain, step.state)
        entry = er.async_get(hass).async_get(step.entity_id)
        device, area = device_of(hass, entry), area_of(hass, entry)
        self._ids = {step.entity_id, "all", entry and entry.id}
        self._holders: dict[str, set[str | None]] = {
            "device_id": {device.id} if device else set(),
            "area_id": {area.id} if area else set(),
            "floor_id": {area.floor_id} if area else set(),
            "label_id": {label for holder in (entry, device, area) if holder for label in holder.labels},
        }
        self._mention = re.compile(rf"\b{re.escape(step.entity_id)}\b")

    def is_among(self, entity_ids: Iterable[str]) -> bool:
        """Tell whether it is one of these, or in a group that is."""
        waiting, seen = list(entity_ids), set()
        while waiting:
            if (entity_id := waiting.pop()) in self._ids:
                return True
            if entity_id not in seen and (state := self._hass.states.get(entity_id)):
                seen.add(entity_id)
                waiting += map(str, _listed(state.attributes.get(ATTR_ENTITY_ID)))
        return False

    def is_target_of(self, config: _Config) -> bool:
        entity_ids = _targets(config, ATTR_ENTITY_ID)
        # A device trigger or action that names an entity means that one alone.
        is_narrowed = entity_ids and "device_id" in config
        return self.is_among(entity_ids) or (
            not is_narrowed and any(not ids.isdisjoint(_targets(config, key)) for key, ids in self._holders.items())
        )

    def is_mentioned_in(self, value: object) -> bool:
        return bool(self._mention.search(str(value)))

    def includes(self, state: object) -> bool:
        """Tell whether the entity may be in that state once it has taken the step."""
        if self.step.domain == "event" or _is_template(state):
            return True
        if self.step.domain == "sensor" or state in tuple(MISSING):
            return str(state) == self.step.state
        if state in ("closing", "locking"):
            return not self._is_active
        return is_active(self.step.domain, str(state)) == self._is_active

    def may_cause(self, trigger: _Config) -> bool:
        """Tell whether taking the step may fire the trigger."""
        kind = str(_either(trigger, "trigger", "platform"))
        if kind in ("event", "template") and self.is_mentioned_in(trigger):
            return True
        if not self.is_target_of(trigger):
            return False
        if kind == "state":
            to, before = _listed(trigger.get("to")), _listed(trigger.get("from"))
            if "attribute" in trigger or self.step.domain == "event":
                return True
            if to:
                return any(map(self.includes, to))
            return not (before and all(map(self.includes, before))) and self.step.state not in _listed(
                trigger.get("not_to")
            )
        way = str(_either(trigger, "type", "event") or kind.rpartition(".")[2])
        # Leaving a zone other than home may well be the way to come home.
        is_elsewhere = _either(trigger, "zone") not in (None, "zone.home")
        if self.step.domain in ("event", "sensor") or is_elsewhere:
            return True
        if _STOPS.fullmatch(way) and way != "not_locked":
            return not self._is_active
        return self._is_active or not _STARTS.fullmatch(way)


class _Reader:
    """Follows automations as they would run on a pair's trigger. What it cannot work out counts as doing the pair."""

    def __init__(self, hass: HomeAssistant, pair: Pair) -> None:
        self._hass = hass
        self._trigger, self._action = _End(hass, pair.trigger_step), _End(hass, pair.action_step)

    def does_pair(self, automation: _Config) -> bool:
        has_variable = self._trigger.is_mentioned_in(automation.get("trigger_variables"))
        fired = frozenset(
            str(trigger.get("id", position))
            for position, trigger in enumerate(_triggers(_either(automation, "triggers", "trigger")))
            if self._trigger.may_cause(trigger) or (has_variable and "value_template" in trigger)
        )
        is_triggered = bool(fired) and self._holds(_either(automation, "conditions", "condition"), fired) is not False
        return self._runs(_either(automation, "actions", "action"), fired if is_triggered else None, set())

    def _runs(self, steps: object, fired: frozenset[str] | None, called: set[str]) -> bool:
        """Tell whether these steps may take the action on the trigger.

        `fired` is None while the steps follow from something else. It has the ids of the automation's triggers that
        fired, or none once it is a wait that the trigger has ended.
        """
        for step in _mappings(steps):
            if "condition" in step:
                fired = None if self._holds(step, fired) is False else fired
            elif any(self._runs(block, state, called) for block, state in self._blocks(step, fired)) or (
                fired is not None and self._acts(step, called)
            ):
                return True
            elif self._awaits_trigger(step):
                fired = frozenset()
            elif (waits := list(_triggers(step.get("wait_for_trigger")))) and all(
                map(self._trigger.is_target_of, waits)
            ):
                fired = None
        return False

    def _awaits_trigger(self, step: _Config) -> bool:
        """Tell whether the trigger may end a wait or a loop, in this step or in any within it."""
        ends = [step[key] for key in ("until", "wait_template", "while") if key in step]
        return (
            any(map(self._trigger.may_cause, _triggers(step.get("wait_for_trigger"))))
            or any(map(self._trigger.is_mentioned_in, ends))
            or any(self._awaits_trigger(each) for block, _ in self._blocks(step, None) for each in _mappings(block))
        )

    def _blocks(self, step: _Config, fired: frozenset[str] | None) -> Iterator[tuple[object, frozenset[str] | None]]:
        """Yield the steps within a step, each lot with what it follows from."""
        branches = [(option.get("conditions"), option.get("sequence")) for option in _mappings(step.get("choose"))]
        for conditions, block in [(step["if"], step.get("then"))] if "if" in step else branches:
            holds = self._holds(conditions, fired)
            yield block, None if holds is False else fired
            fired = None if holds else fired
        for key in ("default", "else", "parallel", "repeat", "sequence"):
            if key in step:
                yield step[key], fired

    def _holds(self, conditions: object, fired: frozenset[str] | None) -> bool | None:
        """Tell whether all of them hold on the trigger, or return None if that depends on something else."""
        answers = {self._answer(each, fired) if isinstance(each, Mapping) else None for each in _listed(conditions)}
        return False if False in answers else None if None in answers else True

    def _answer(self, condition: _Config, fired: frozenset[str] | None) -> bool | None:
        if condition.get("enabled", True) is not True:
            return None
        match condition.get("condition"):
            case "trigger" if fired:
                ids = set(map(str, _listed(condition.get("id"))))
                return True if fired <= ids else False if fired.isdisjoint(ids) else None
            case "state" if self._is_about_trigger(condition):
                states = _listed(condition.get("state"))
                if not any(map(self._trigger.includes, states)):
                    return False
                # Of the many states that a step can stand for, another may be the one that was taken.
                return True if self._trigger.step.state in states and "for" not in condition else None
            case "and":
                return self._holds(condition.get("conditions"), fired)
            case "or" | "not" as kind:
                answers = {self._holds(each, fired) for each in _listed(condition.get("conditions"))}
                return kind == "or" if True in answers else None if None in answers else kind == "not"
            case _:
                return None

    def _is_about_trigger(self, condition: _Config) -> bool:
        return _targets(condition, ATTR_ENTITY_ID) == [self._trigger.step.entity_id] and "attribute" not in condition

    def _acts(self, step: _Config, called: set[str]) -> bool:
        if "scene" in step:
            return self._calls(str(step["scene"]), called)
        service = _either(step, "action", "service", "service_template")
        if service is None and "device_id" not in step:
            return False
        service = service or f"{step.get('domain')}.{step.get('type')}"
        domain, _, name = str(service).partition(".")
        entity_ids, data = _targets(step, ATTR_ENTITY_ID), step.get("data")
        data = data if isinstance(data, Mapping) else {}
        if service == "scene.apply":
            return self._sets(data.get("entities"))
        if domain == "script" and name not in ("reload", "toggle", "turn_off", "turn_on"):
            return self._calls(er.async_get(self._hass).async_get_entity_id(domain, domain, name) or service, called)
        if service == "automation.trigger" or name in ("toggle", "turn_on"):
            runnable = ("automation.",) if name == "trigger" else ("scene.", "script.")
            if any(self._calls(each, called) for each in entity_ids if each.startswith(runnable)):
                return True
        is_vague = any(_is_template(each) for key in _TARGET_KEYS for each in _targets(step, key))
        if domain in ("scene", "script"):
            return is_vague and name == "turn_on"
        if not (is_vague or self._action.is_target_of(step)):
            return False
        if _is_template(service):
            return True
        if domain not in (self._action.step.domain, "homeassistant"):
            # Another integration's service may drive an entity that it names, but not all that is in a room.
            return self._action.is_among(entity_ids)
        brightness = _either(data, "brightness", "brightness_pct")
        outcome = "off" if brightness == 0 else None if _is_template(brightness) else _OUTCOMES.get(name)
        return outcome is None or self._action.includes(outcome)

    def _calls(self, entity_id: str, called: set[str]) -> bool:
        """Tell whether a script, a scene or another automation may take the action. A bridge's scene cannot be read."""
        if entity_id in called:
            return False
        called.add(entity_id)
        entity = _entity(self._hass, entity_id)
        if scene := getattr(entity, "scene_config", None):
            return self._sets({member: state.state for member, state in scene.states.items()})
        if config := getattr(entity, "raw_config", None):
            return self._runs(_either(config, "sequence", "actions", "action"), frozenset(), called)
        return True

    def _sets(self, states: object) -> bool:
        if not isinstance(states, Mapping):
            return True
        for entity_id, wanted in states.items():
            state = wanted.get("state") if isinstance(wanted, Mapping) else wanted
            if self._action.is_among([str(entity_id)]) and self._action.includes("off" if state is False else state):
                return True
        return False
