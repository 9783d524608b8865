"""A rule as flat data: the form that actions, tools, the panel and export files use."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, tzinfo
from math import isfinite
from typing import Any

import voluptuous as vol

from ..clock import MINUTE
from ..kinds import Kind
from ..refusal import RefusalError
from ..roles.role import Role
from ..roles.shape import Shape, Urgency
from ..text import clean
from .rule import THAT_TELL, WITHOUT_A_SUBJECT, Among, Check, Rule, RuleKind, When
from .states import ARMED

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
LONGEST_MESSAGE = 300
_LONGEST_NAME = 255
_MOST_LISTED = 20


def _finite(value: float) -> float:
    if not isfinite(value):
        raise vol.Invalid("expected a finite number")
    return value


def _time(text: object) -> time:
    hour, minute, second, *_ = map(int, f"{text}:0".split(":"))
    return time(hour, minute, second)


def _datetime(text: str) -> datetime:
    """Read ISO 8601, whose leading zeros people leave out."""
    return datetime.fromisoformat(re.sub(r"(?<![\d.,])(?<!W\d\d-)\d(?!\d)", r"0\g<0>", text))


def _date(value: object) -> date:
    day = value.date() if isinstance(value, datetime) else value
    return day if isinstance(day, date) else _datetime(str(value)).date()


def _state(value: object) -> str:
    """Read a state. YAML makes `on` a boolean, and `3` a number."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, str | int | float):
        raise vol.Invalid("expected a state")
    return str(value)


def _one_or_more(each: Any) -> Any:
    def listed(value: object) -> list[object]:
        return list(value) if isinstance(value, list | tuple) else [value]

    return vol.All(listed, vol.Length(max=_MOST_LISTED), [each])


_NAME = vol.All(str, clean, vol.Length(1, _LONGEST_NAME))
_STATES = _one_or_more(vol.All(_state, _NAME))
_AMONG = {"any_domain": "domains", "any_device_class": "device_classes", "any_area": "areas", "any_label": "labels"}
_NUMBER = vol.All(vol.Coerce(float), _finite)
ENTITY_ID = re.compile(r"(?!.*__)(?!_)[\da-z_]+(?<!_)\.(?!_)[\da-z_]+(?<!_)\Z")
_ENTITY_ID = vol.All(str, vol.Lower, vol.Match(ENTITY_ID), msg="expected an entity id")
_BOOLEAN = vol.All(vol.Any(int, float, vol.All(str, vol.Strip)), vol.Boolean(), msg="expected true or false")
_TIME = vol.Any(time, _time, msg="expected a time of day")
_DATETIME = vol.Any(datetime, vol.All(str, _datetime), msg="expected a date and time")

RULE_FIELDS: dict[Any, Any] = {
    vol.Optional("kind"): vol.In([kind.value for kind in RuleKind]),
    vol.Optional("entity_id"): _ENTITY_ID,
    vol.Optional("finding"): vol.In([kind.value for kind in Kind]),
    vol.Optional("priority"): vol.All(vol.Coerce(int), vol.Range(0, 2)),
    vol.Optional("normal_min"): _NUMBER,
    vol.Optional("normal_max"): _NUMBER,
    **{vol.Optional(f"{of}active"): _BOOLEAN for of in ("", "other_")},
    **{vol.Optional(f"{of}{side}"): _NUMBER for of in ("", "other_") for side in ("above", "below")},
    vol.Optional("other_entity_id"): _ENTITY_ID,
    vol.Optional("after"): _TIME,
    vol.Optional("before"): _TIME,
    vol.Optional("someone_home"): _BOOLEAN,
    vol.Optional("minutes"): vol.All(_NUMBER, vol.Range(0, 60 * 24 * 30, min_included=False)),
    vol.Optional("until"): _DATETIME,
    vol.Optional("role"): vol.In([role.value for role in Role]),
    vol.Optional("expectation"): vol.In([shape.value for shape in Shape]),
    vol.Optional("limit"): vol.All(_NUMBER, vol.Range(-1e9, 1e9)),
    vol.Optional("wake"): _BOOLEAN,
    vol.Optional("tell"): vol.In(["me", "us"]),
    **{vol.Optional(f"{of}{key}"): _STATES for of in ("", "other_") for key in ("state", "not_state")},
    **{vol.Optional(f"{of}attribute"): _NAME for of in ("", "other_")},
    vol.Optional("standing"): _BOOLEAN,
    vol.Optional("at"): _TIME,
    vol.Optional("by"): _TIME,
    vol.Optional("weekdays"): _one_or_more(vol.All(str, vol.Lower, vol.In(WEEKDAYS))),
    vol.Optional("day_of_month"): vol.All(_NUMBER, vol.Coerce(int), vol.Range(1, 31)),
    vol.Optional("date"): vol.All(_date, vol.Range(date(1970, 1, 2), date(9000, 1, 1)), msg="expected a date"),
    vol.Optional("message"): vol.All(str, clean, vol.Length(max=LONGEST_MESSAGE)),
    vol.Optional("urgency"): vol.In([urgency.value for urgency in Urgency]),
    **{vol.Optional(key): _one_or_more(_NAME) for key in _AMONG},
}
_WITH_CIRCUMSTANCES = (RuleKind.WATCH, RuleKind.CONDITION, RuleKind.UP_BY, RuleKind.NOTICE)
_ONLY_FOR = (
    dict.fromkeys(("state", "not_state", "attribute", "standing", *_AMONG), (RuleKind.WATCH,))
    | dict.fromkeys(("other_state", "other_not_state", "other_attribute"), _WITH_CIRCUMSTANCES)
    | dict.fromkeys(("day_of_month", "date"), _WITH_CIRCUMSTANCES)
    | {
        "weekdays": (*_WITH_CIRCUMSTANCES, RuleKind.MUTE),
        "at": (RuleKind.WATCH, RuleKind.NOTICE),
        "by": (RuleKind.WATCH, RuleKind.UP_BY),
        "message": (RuleKind.WATCH, RuleKind.UP_BY, RuleKind.NOTICE),
        "urgency": (RuleKind.WATCH, RuleKind.UP_BY),
    }
)


def _check_from(data: Mapping[str, Any], prefix: str = "") -> Check | None:
    above, below = data.get(f"{prefix}above"), data.get(f"{prefix}below")
    states, not_states, attribute = (data.get(f"{prefix}{key}") for key in ("state", "not_state", "attribute"))
    is_numeric, active = above is not None or below is not None, data.get(f"{prefix}active")
    if states or not_states:
        if (states and not_states) or is_numeric or active is not None:
            raise RefusalError("one_question")
        named = set(states or not_states or ())
        domains = data.get("any_domain") if not prefix and "entity_id" not in data else None
        is_an_alarm = "alarm_control_panel" in (domains or [data.get(f"{prefix}entity_id", "").partition(".")[0]])
        if is_an_alarm and not attribute and "armed" in named:
            named = named - {"armed"} | set(ARMED)
        return Check(states=tuple(sorted(named)), is_not=not states, attribute=attribute)
    if is_numeric:
        return Check(above=above, below=below, attribute=attribute)
    if active is None and attribute:
        raise RefusalError("lacks", fields=" / ".join(prefix + key for key in ("state", "above", "below")))
    return None if active is None else Check(active=active, attribute=attribute)


def _check_data(check: Check, prefix: str = "") -> dict[str, Any]:
    data = {"active": check.active, "above": check.above, "below": check.below, "attribute": check.attribute}
    states = {"not_state" if check.is_not else "state": list(check.states) or None}
    return {f"{prefix}{key}": value for key, value in (data | states).items()}


def among_from(data: Mapping[str, Any]) -> Among | None:
    """Return the group that the fields name, if any."""
    lists = {field: tuple(sorted(set(data[key]))) for key, field in _AMONG.items() if data.get(key)}
    return Among(**lists) if lists else None


def _when_from(data: Mapping[str, Any]) -> When | None:
    other = data.get("other_entity_id")
    if not other and any(data.get(f"other_{key}") for key in ("state", "not_state", "attribute")):
        raise RefusalError("lacks", fields="other_entity_id")
    when = When(
        other=other,
        other_is=(_check_from(data, "other_") or Check(active=True)) if other else None,
        after=data.get("after"),
        before=data.get("before"),
        someone_home=data.get("someone_home"),
        lasting=data["minutes"] * MINUTE if "minutes" in data else None,
        is_standing=data.get("standing", False),
        at=data.get("at"),
        by=data.get("by"),
        weekdays=tuple(sorted({WEEKDAYS.index(day) for day in data.get("weekdays", ())})),
        day_of_month=data.get("day_of_month"),
        on=data.get("date"),
    )
    return None if when == When() else when


def unit_of(shape: Shape) -> float:
    """Return what one of a stated limit comes to. Lengths are stated in minutes."""
    return MINUTE if shape.is_a_length else 1.0


def rule_from(data: Mapping[str, Any], now: float, zone: tzinfo) -> Rule:
    """Build a rule from data that has passed `RULE_FIELDS`, or say what it lacks. An end may be in local time."""

    def needed[T](value: T | None, fields: str) -> T:
        if value is None:
            raise RefusalError("lacks", fields=fields)
        return value

    kind = RuleKind(needed(data.get("kind"), "kind"))
    if unfit := [key for key, kinds in _ONLY_FOR.items() if data.get(key) and kind not in kinds]:
        raise RefusalError("unfit_field", fields=", ".join(unfit))
    parts: dict[str, Any] = {
        "among": among_from(data),
        "message": data.get("message") or None,
        "urgency": Urgency(data["urgency"]) if "urgency" in data else None,
    }
    if kind not in WITHOUT_A_SUBJECT and not (parts["among"] and "entity_id" not in data):
        parts["subject"] = needed(data.get("entity_id"), "entity_id")
    if kind in THAT_TELL and data.get("tell") == "us":
        parts["tells"] = ()
    match kind:
        case RuleKind.MUTE:
            parts["finding"] = Kind(needed(data.get("finding"), "finding"))
            parts["when"] = _when_from({key: data[key] for key in ("after", "before", "weekdays") if key in data})
        case RuleKind.PRIORITY:
            parts["priority"] = needed(data.get("priority"), "priority")
        case RuleKind.BASELINE:
            values = needed(
                [data[key] for key in ("normal_min", "normal_max") if key in data] or None, "normal_min / normal_max"
            )
            parts["normal"] = min(values), max(values)
        case RuleKind.WATCH:
            parts |= {"trigger": needed(_check_from(data), "active / above / below"), "when": _when_from(data)}
            parts["wakes"] = data.get("wake", False)
        case RuleKind.UP_BY:
            needed(data.get("by"), "by")
            parts |= {"when": _when_from(data), "wakes": data.get("wake", False)}
        case RuleKind.NOTICE:
            parts["when"] = _when_from(data)
        case RuleKind.ROLE:
            parts["role"] = Role(needed(data.get("role"), "role"))
        case RuleKind.LIMIT:
            shape = Shape(needed(data.get("expectation"), "expectation"))
            parts |= {"shape": shape, "limit": needed(data.get("limit"), "limit") * unit_of(shape)}
            if not shape.is_a_level and parts["limit"] <= 0:
                raise RefusalError("limit_too_small")
        case RuleKind.CONDITION:
            parts["when"] = needed(_when_from(data), "other_entity_id / after / before / someone_home / minutes")
    until = end.replace(tzinfo=end.tzinfo or zone).timestamp() if (end := data.get("until")) else None
    return Rule(kind=kind, created=now, until=until, **parts)


def data_of(rule: Rule) -> dict[str, Any]:
    """Return the data that `rule_from` builds this rule from, whomever it tells."""
    trigger, when = rule.trigger or Check(), rule.when or When()
    other, (low, high) = when.other_is or Check(), rule.normal or (None, None)
    data = {
        "kind": rule.kind.value,
        "entity_id": rule.subject or None,
        "finding": rule.finding and rule.finding.value,
        "priority": rule.priority,
        "normal_min": low,
        "normal_max": high,
        **_check_data(trigger),
        "other_entity_id": when.other,
        **_check_data(other, "other_"),
        "after": when.after and when.after.isoformat(),
        "before": when.before and when.before.isoformat(),
        "someone_home": when.someone_home,
        "minutes": when.lasting and when.lasting / MINUTE,
        "until": rule.until and datetime.fromtimestamp(rule.until, UTC).isoformat(),
        "role": rule.role and rule.role.value,
        "expectation": rule.shape and rule.shape.value,
        "limit": rule.limit and rule.shape and rule.limit / unit_of(rule.shape),
        "wake": rule.wakes or None,
        "standing": when.is_standing or None,
        "at": when.at and when.at.isoformat(),
        "by": when.by and when.by.isoformat(),
        "weekdays": [WEEKDAYS[day] for day in when.weekdays] or None,
        "day_of_month": when.day_of_month,
        "date": when.on and when.on.isoformat(),
        "message": rule.message,
        "urgency": rule.urgency and rule.urgency.value,
        **{key: list(getattr(rule.among, field, ())) or None for key, field in _AMONG.items()},
    }
    return {key: value for key, value in data.items() if value is not None}
