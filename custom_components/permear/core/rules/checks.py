"""Whether a rule makes sense for its entity, whoever asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta, tzinfo

from ..entity import DOUBTFUL_HAZARDS, GASES, MISSING, Entity, Signal, number_in, signal_of
from ..refusal import RefusalError
from ..roles.form import Form, form_of, roles_for, shapes_for
from ..roles.shape import Urgency
from .fields import LONGEST_MESSAGE
from .rule import Among, Check, Rule, RuleKind, When
from .states import KNOWN_STATES, NO_STATE, PERCENT_ATTRIBUTES

_WOULD_QUIETEN = (RuleKind.LESS, RuleKind.PRIORITY, RuleKind.CONDITION, RuleKind.MUTE)
# These never rest at zero, as a load, a flow or the rain does, so they are never off.
_LEVELS = GASES | {
    "aqi", "atmospheric_pressure", "battery", "carbon_dioxide", "energy", "humidity", "moisture", "ph", "pm1", "pm10",
    "pm25", "pm4", "signal_strength", "sound_pressure", "temperature",
}  # fmt: skip
_UNITS_OF_LEVELS = ("°C", "°F", "K", "hPa", "dBm")
_PERCENTAGES = ("battery", "humidity", "moisture")
_MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class Shown:
    """What an entity shows just now."""

    entity: Entity
    state: str
    attributes: Mapping[str, object]
    has_numbers: bool
    zones: tuple[str, ...] = ()
    """The names of the places that a person can be in."""


def quietens_a_hazard(rule: Rule, entity: Entity) -> bool:
    """Tell whether a rule would make PERMEAR say less of a hazard sensor."""
    return rule.kind in _WOULD_QUIETEN and signal_of(entity) is Signal.HAZARD


def check_rule(rule: Rule, entity: Entity, now: float, *, has_numbers: bool) -> None:
    """Raise a `RefusalError` for a rule that is unsafe, or could never apply."""
    if quietens_a_hazard(rule, entity) or (rule.finding and rule.finding.description.is_vital):
        raise RefusalError("hazard", name=entity.name)
    if rule.until is not None and rule.until <= now:
        raise RefusalError("already_over")
    has_a_limit = rule.trigger is not None and rule.trigger.is_numeric and not rule.trigger.attribute
    if not has_numbers and (rule.kind is RuleKind.BASELINE or has_a_limit):
        raise RefusalError("not_a_number", name=entity.name)
    if rule.trigger and rule.trigger.active is False and signal_of(entity) is Signal.BUTTON:
        raise RefusalError("inexpressible")
    if not _fits(rule, entity, has_numbers=has_numbers):
        raise RefusalError(f"unfit_{rule.kind}", name=entity.name)
    if rule.kind is RuleKind.NOT_A_HAZARD and not may_be_no_hazard(entity):
        raise RefusalError("hazard", name=entity.name)


def check_parts(rule: Rule, now: float, zone: tzinfo) -> None:
    """Refuse a rule whose parts contradict each other, whatever its entities are."""
    when = rule.when or When()
    is_timed, is_a_notice = bool(when.at or when.by), rule.kind is RuleKind.NOTICE
    faults = {
        "notice_without_message": is_a_notice and not (rule.message or "").strip(),
        "notice_without_time": is_a_notice and when.at is None,
        "up_by_without_time": rule.kind is RuleKind.UP_BY and when.by is None,
        "at_and_by": when.at and when.by,
        "time_and_hours": (when.at and when.after) or (is_timed and when.before),
        "one_calendar": sum(map(bool, (when.weekdays, when.day_of_month, when.on))) > 1,
        "in_the_past": is_over(replace(rule, until=None), now, zone),
        "never_critical": rule.urgency is Urgency.CRITICAL,
        "wake_or_wait": rule.wakes and rule.urgency in (Urgency.LOW, Urgency.NORMAL),
    }
    if fault := next((key for key, is_so in faults.items() if is_so), None):
        raise RefusalError(fault)
    if len(rule.message or "") > LONGEST_MESSAGE:
        raise RefusalError("too_long", limit=LONGEST_MESSAGE)
    if when.lasting and rule.kind in (RuleKind.NOTICE, RuleKind.UP_BY):
        raise RefusalError("unfit_field", fields="minutes")


def is_over(rule: Rule, now: float, zone: tzinfo) -> bool:
    """Tell whether a rule's end, or the moment on its one date, has passed."""
    if (when := rule.when) and when.on:
        moment = when.at or when.by or when.before or time.max
        day = when.on + timedelta(days=when.after is not None and moment < when.after)
        if datetime.combine(day, moment, zone).timestamp() <= now:
            return True
    return rule.until is not None and rule.until <= now


def check_sense(rule: Rule, shown: Mapping[str, Shown]) -> None:
    """Refuse a new rule that would be met always or never. One that is stored or imported is not asked this."""
    when = rule.when or When()
    if when.after and when.after in (when.before, when.by):
        raise RefusalError("no_hours")
    for entity_id, check in ((rule.subject, rule.trigger), (when.other, when.other_is)):
        if check and check.above is not None and check.below is not None and check.above <= check.below:
            raise RefusalError("always_true", above=f"{check.above:g}", below=f"{check.below:g}")
        if check and entity_id and entity_id in shown:
            check_question(check, shown[entity_id])
    is_a_button = rule.subject in shown and signal_of(shown[rule.subject].entity) is Signal.BUTTON
    if is_a_button and rule.trigger and rule.trigger.active and (when.is_standing or when.at):
        raise RefusalError("inexpressible")


def suits_a_group(rule: Rule, shown: Shown) -> bool:
    """Tell whether a group's watch is sure to make sense for an entity. Nobody has picked this one by name."""
    entity, check, among = shown.entity, rule.trigger or Check(), rule.among or Among()
    try:
        own = replace(rule, subject=entity.entity_id, until=None)
        check_rule(own, entity, rule.created, has_numbers=shown.has_numbers)
        check_sense(own, {entity.entity_id: shown})
    except RefusalError:
        return False
    if entity.members:  # they speak for themselves
        return False
    if check.attribute:
        return check.attribute in shown.attributes
    if check.is_numeric or among.device_classes:
        return True
    if check.states:
        return bool(among.domains or states_of(shown)) or set(check.states) <= set(NO_STATE)
    return entity.domain != "sensor" and (bool(among.domains) or signal_of(entity) is not Signal.BACKGROUND)


def check_question(check: Check, shown: Shown) -> None:
    """Refuse a question that an entity can give only one answer to."""
    entity = shown.entity
    if check.attribute:
        _check_attribute(check, check.attribute, shown)
    elif check.states:
        possible = states_of(shown)
        known = {state.casefold() for state in (*(possible or ()), *NO_STATE, shown.state)}
        for state in check.states:
            if state.casefold() in known:
                continue
            if possible:
                states = ", ".join(possible[:_MOST_NAMED])
                raise RefusalError("no_such_state", name=entity.name, state=state, states=states)
            if shown.has_numbers and number_in(state) is None:
                raise RefusalError("only_numbers", name=entity.name)
    elif check.is_numeric:
        if not shown.has_numbers and shown.state not in MISSING and number_in(shown.state) is None:
            raise RefusalError("not_a_number", name=entity.name)
        if entity.unit == "%" and entity.device_class in _PERCENTAGES:
            _check_percentage(check, entity)
    elif entity.domain == "sensor" and (entity.device_class in _LEVELS or entity.unit in _UNITS_OF_LEVELS):
        raise RefusalError("only_numbers", name=entity.name)


def states_of(shown: Shown) -> tuple[str, ...] | None:
    """Return all that it can be in, if that is known."""
    domain = shown.entity.domain
    if domain in ("person", "device_tracker"):
        return "home", "not_home", *shown.zones
    listed = shown.attributes.get({"climate": "hvac_modes", "water_heater": "operation_list"}.get(domain, "options"))
    return tuple(map(str, listed)) if isinstance(listed, list | tuple) and listed else KNOWN_STATES.get(domain)


def _check_attribute(check: Check, attribute: str, shown: Shown) -> None:
    name, value = shown.entity.name, shown.attributes.get(attribute)
    if attribute not in shown.attributes and shown.state != "unavailable":  # which hides nearly all of them
        raise RefusalError("no_such_attribute", name=name, attribute=attribute)
    if isinstance(value, list | tuple | set | Mapping):
        raise RefusalError("attribute_is_a_list", name=name, attribute=attribute)
    if check.is_numeric and value is not None and number_in(str(value)) is None:
        raise RefusalError("attribute_not_a_number", name=name, attribute=attribute)
    if check.is_numeric and attribute in PERCENT_ATTRIBUTES:
        _check_percentage(check, shown.entity)


def _check_percentage(check: Check, entity: Entity) -> None:
    above, below = check.above, check.below
    if (above is not None and not 0 <= above < 100) or (below is not None and not 0 < below <= 100):
        raise RefusalError("out_of_reach", name=entity.name)


def _fits(rule: Rule, entity: Entity, *, has_numbers: bool) -> bool:
    signal = signal_of(entity)
    form = form_of(entity, Signal.MEASUREMENT if has_numbers and signal is Signal.STATUS else signal)
    match rule.kind:
        case RuleKind.ROLE:
            return rule.role in roles_for(entity, form)
        case RuleKind.LIMIT:
            return rule.shape in shapes_for(entity, form)
        case RuleKind.FINISHED:
            return form in (Form.LOAD, Form.SWITCH) or signal is Signal.STATUS
    return True


def may_be_no_hazard(entity: Entity) -> bool:
    """Tell whether an entity can be marked "Not a hazard". Smoke, gas and alarms never can."""
    return signal_of(entity) is Signal.HAZARD and entity.device_class in DOUBTFUL_HAZARDS
