"""A rule as flat data: the form that actions, tools, the panel and export files use."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from datetime import UTC, datetime, time, tzinfo
from math import isfinite
from typing import Any

import voluptuous as vol

from ..clock import MINUTE
from ..kinds import Kind
from ..refusal import RefusalError
from ..roles.role import Role
from ..roles.shape import Shape
from .rule import THAT_TELL, WITHOUT_A_SUBJECT, Check, Rule, RuleKind, When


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


_NUMBER = vol.All(vol.Coerce(float), _finite)
_ID = vol.Match(r"(?!.*__)(?!_)[\da-z_]+(?<!_)\.(?!_)[\da-z_]+(?<!_)\Z")
_ENTITY_ID = vol.All(str, vol.Lower, _ID, msg="expected an entity id")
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
}


def _check_from(data: Mapping[str, Any], prefix: str = "") -> Check | None:
    above, below = data.get(f"{prefix}above"), data.get(f"{prefix}below")
    if above is not None or below is not None:
        return Check(above=above, below=below)
    return Check(active=data[f"{prefix}active"]) if f"{prefix}active" in data else None


def _when_from(data: Mapping[str, Any]) -> When | None:
    other = data.get("other_entity_id")
    when = When(
        other=other,
        other_is=(_check_from(data, "other_") or Check(active=True)) if other else None,
        after=data.get("after"),
        before=data.get("before"),
        someone_home=data.get("someone_home"),
        lasting=data["minutes"] * MINUTE if "minutes" in data else None,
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
    parts: dict[str, Any] = {}
    if kind not in WITHOUT_A_SUBJECT:
        parts["subject"] = needed(data.get("entity_id"), "entity_id")
    if kind in THAT_TELL and data.get("tell") == "us":
        parts["tells"] = ()
    match kind:
        case RuleKind.MUTE:
            parts["finding"] = Kind(needed(data.get("finding"), "finding"))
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
        **asdict(trigger),
        "other_entity_id": when.other,
        **{f"other_{key}": value for key, value in asdict(other).items()},
        "after": when.after and when.after.isoformat(),
        "before": when.before and when.before.isoformat(),
        "someone_home": when.someone_home,
        "minutes": when.lasting and when.lasting / MINUTE,
        "until": rule.until and datetime.fromtimestamp(rule.until, UTC).isoformat(),
        "role": rule.role and rule.role.value,
        "expectation": rule.shape and rule.shape.value,
        "limit": rule.limit and rule.shape and rule.limit / unit_of(rule.shape),
        "wake": rule.wakes or None,
    }
    return {key: value for key, value in data.items() if value is not None}
