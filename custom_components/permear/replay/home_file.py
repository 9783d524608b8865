"""Reading the file that describes a history's home."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import voluptuous as vol

from ..core.engine.rulebook import MOST_RULES
from ..core.entity import COPIERS, Entity
from ..core.refusal import RefusalError
from ..core.rules.checks import check_parts, check_rule
from ..core.rules.fields import RULE_FIELDS, rule_from
from ..core.rules.rule import Rule
from ..language.hints import appliance_in, hints_for
from ..language.writing.words import Words
from .files import InputError, seconds_of
from .guess import guess
from .player import Home

# Enough for 100,000 entities.
_MOST_HOME_MEGABYTES = 20


_SHAPES: dict[type, str] = {dict: "an object, in { }", list: "a list, in [ ]", str: "text, in quotes"}
_CLASS = re.compile(r"[a-z0-9_]+")


def _shaped(shape: type, inner: object = object) -> Any:
    """Check a value's shape, in words that need no knowledge of Python. A missing value is empty."""

    def check(value: object) -> object:
        if value is not None and not isinstance(value, shape):
            raise vol.Invalid(f"must be {_SHAPES[shape]}, not {json.dumps(value)[:60]}.")
        return value or shape()

    return vol.All(check, inner)


def _record(**fields: object) -> Any:
    optional = {vol.Optional(name, default=None): check for name, check in fields.items()}
    return _shaped(dict, vol.Schema(optional, extra=vol.REMOVE_EXTRA))


def _class(name: str) -> str | None:
    if name and not _CLASS.fullmatch(name):
        raise vol.Invalid(f"is {name!r}. Use only a to z, digits and _.")
    return name or None


_TEXT = _shaped(str, lambda text: text or None)


_ENTITY = _record(
    **dict.fromkeys(("name", "unit", "area", "device", "integration", "translation_key", "entity_category"), _TEXT),
    members=_shaped(list, vol.All([_shaped(str)], vol.Coerce(tuple))),
    **dict.fromkeys(("device_class", "state_class"), _shaped(str, _class)),
)


_HOME = vol.Schema(
    _record(
        entities=_shaped(dict, {str: _ENTITY}),
        downtime=_shaped(list),
        time_zone=_TEXT,
        language=_TEXT,
        rules=_shaped(list, [_shaped(dict)]),
        zones_at_home=_shaped(list, [_shaped(str)]),
    )
)


@dataclass(frozen=True, slots=True)
class HomeFile:
    """What `--home` gives."""

    home: Home
    zone: tzinfo = UTC
    language: str = "en"


def read_home(path: Path, zone: tzinfo | None = None) -> HomeFile:
    """Read the description of a home. `zone` is that of times which state none."""
    try:
        if path.stat().st_size > _MOST_HOME_MEGABYTES * 10**6:
            raise ValueError(f"it is over {_MOST_HOME_MEGABYTES} MB. --home takes a description of the home, in JSON.")
        about = _HOME(json.loads(path.read_bytes()))
        entities = _with_neighbours(
            {entity_id: _entity(entity_id, each) for entity_id, each in about["entities"].items()}
        )
        own_zone = time_zone(about["time_zone"]) if about["time_zone"] else UTC
        if len(about["rules"]) > MOST_RULES:
            raise ValueError(f"it has over {MOST_RULES} rules.")
        rules = tuple(_rule(number, data, entities, own_zone) for number, data in enumerate(about["rules"], 1))
        downtime = tuple(_span(span, zone) for span in about["downtime"])
        return HomeFile(
            Home(entities, downtime, frozenset(about["zones_at_home"]), rules), own_zone, about["language"] or "en"
        )
    except vol.Invalid as error:
        raise InputError(f"{path}: {_place(*error.path)} {error.msg}") from error
    except json.JSONDecodeError as error:
        found = error.doc[error.pos :].partition("\n")[0][:40]
        raise InputError(f"{path}: line {error.lineno}: not valid JSON at {found!r}. {error.msg}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: it is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def _entity(entity_id: str, details: dict[str, Any]) -> Entity:
    name = details.pop("name") or guess(entity_id).name
    hints = hints_for(name, place=details["area"])
    details |= {"is_diagnostic": details.pop("entity_category") is not None, "platform": details["integration"]}
    return Entity(entity_id, name, **details, appliance=appliance_in(name, details["device_class"]), hints=hints)


def _with_neighbours(entities: dict[str, Entity]) -> dict[str, Entity]:
    """Add what a device's other entities show, as the registries would: a copy's original, and a camera."""
    cameras = {entity.device for entity in entities.values() if entity.domain == "camera" and entity.device}
    originals = {
        e.device: e.entity_id for e in entities.values() if e.device_class == "battery" and e.platform not in COPIERS
    }
    for entity in list(entities.values()):
        if entity.platform in COPIERS and entity.device and not entity.members and entity.device in originals:
            entities[entity.entity_id] = replace(entity, members=(originals[entity.device],))
        elif entity.device in cameras and entity.domain == "binary_sensor":
            entities[entity.entity_id] = replace(entity, is_on_a_camera=True)
    return entities


def _rule(number: int, data: object, entities: Mapping[str, Entity], zone: tzinfo) -> Rule:
    try:
        rule = rule_from(vol.Schema(RULE_FIELDS)(data), 0, zone)
        check_parts(rule, 0, zone)
        if rule.among and not rule.subject:  # a file has no areas or labels to find the members by
            raise RefusalError("lacks", fields="entity_id")
        if rule.subject:
            entity = entities.get(rule.subject) or guess(rule.subject)
            check_rule(rule, entity, 0, has_numbers=entity.domain in ("sensor", "number", "input_number", "counter"))
    except vol.Invalid as error:
        raise ValueError(f"rule {number}: {error}.") from None
    except OverflowError:
        raise ValueError(f"rule {number}: a number is too large.") from None
    except RefusalError as refusal:
        raise ValueError(f"rule {number}: {Words.load('en', zone).refusal(refusal)}") from None
    return rule


def time_zone(name: str) -> tzinfo:
    """Look a zone up by its IANA name."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"there is no time zone {name!r}. Write it like Europe/Berlin.") from None


def _place(section: object = "the whole file", item: object = None, field: object = None, *within: object) -> object:
    if field is not None:
        return f"{'each of ' if within else ''}the {field} of {item}"
    return f"each of {section}" if isinstance(item, int) else item or section


def _span(span: object, zone: tzinfo | None) -> tuple[float, float]:
    match span:
        case [str(down), str(up)] if seconds_of(down, zone) <= seconds_of(up, zone):
            return seconds_of(down, zone), seconds_of(up, zone)
    raise ValueError(f"each downtime must be two times, the earlier first, not {json.dumps(span)[:80]}.")
