"""The export format: writing it, and reading it back from data, text or a file."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from math import inf
from pathlib import Path
from typing import Any

import voluptuous as vol
import yaml  # type: ignore[import-untyped]
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ...const import DOMAIN
from ...core import fact
from ...core.engine.rulebook import MOST_RULES
from ...core.fact import Category, Draft, Fact, Speaker
from ...core.kinds import Kind
from ...core.refusal import RefusalError
from ...core.rules.checks import check_parts
from ...core.rules.fields import RULE_FIELDS, data_of, rule_from
from ...core.rules.rule import THAT_TELL, Rule, RuleKind
from ...core.text import clean
from ...facts.store import MAX_FACTS
from ...language.reading.privacy import asks_secrecy

VERSION = 5
"""Raise it when a release writes what an earlier one would misread, and go on reading every earlier one."""
# A full memory of ordinary facts is under half of this.
MOST_MEGABYTES = 10
_MOST_BYTES = MOST_MEGABYTES * 2**20
_LONGEST_NAME = 255
_MOST_USERS = 100


def _text(longest: int) -> Any:
    return vol.All(cv.string, clean, vol.Length(max=longest))


def _moment(value: Any) -> datetime:
    try:
        moment = dt_util.as_utc(cv.datetime(value))
    except (OverflowError, ValueError):
        raise vol.Invalid("expected a date and time") from None
    if not 1970 <= moment.year < 9999:
        raise vol.Invalid("expected a year from 1970 on")
    return moment


_FACT = vol.Schema(
    {
        vol.Required("text"): vol.All(_text(fact.MAX_FACT_LENGTH), vol.Length(min=1)),
        vol.Optional("category", default=Category.PREFERENCE.value): vol.In([each.value for each in Category]),
        vol.Optional("words", default=""): _text(fact.MAX_WORDS_LENGTH),
        vol.Optional("speaker"): _text(_LONGEST_NAME),
        vol.Optional("speaker_id"): _text(_LONGEST_NAME),
        vol.Optional("at"): _moment,
        vol.Optional("until"): _moment,
        vol.Optional("cues", default=list): vol.All(vol.Length(max=fact.MAX_CUES), [_text(fact.MAX_CUE_LENGTH)]),
        vol.Optional("entities", default=list): vol.All(vol.Length(max=fact.MAX_LINKS), [cv.entity_id]),
        vol.Optional("kept", default=True): cv.boolean,
        vol.Optional("private", default=False): cv.boolean,
    }
)
_RULE = vol.Schema({key: _moment if key == "until" else check for key, check in RULE_FIELDS.items()}).extend(
    {
        vol.Optional("users"): vol.All(list, vol.Length(max=_MOST_USERS), [_text(_LONGEST_NAME)]),
        vol.Optional("keeps_sound"): cv.boolean,
    }
)
# A mute of a notification, an error, an outage or a chore has its subject in the place of an entity.
_MUTE_OF_NO_ENTITY = _RULE.extend({vol.Optional("entity_id"): vol.All(_text(2 * _LONGEST_NAME), vol.Length(min=1))})
_OF_NO_ENTITY = [kind.value for kind in Kind if not kind.description.is_entity]
_UNITS = vol.All(dict, vol.Length(max=2 * MOST_RULES), {cv.entity_id: _text(_LONGEST_NAME)})
_LISTS = {"facts": MAX_FACTS, "rules": MOST_RULES}


@dataclass(frozen=True, slots=True)
class Entry:
    """A fact from a file, which does not say whose a private one is."""

    draft: Draft
    at: float
    is_private: bool
    was_confided: bool
    """Its speaker asked for secrecy, in words that the release which wrote format 1 shared all the same."""


@dataclass(frozen=True, slots=True)
class Contents:
    """All of a file, checked."""

    facts: list[Entry]
    rules: list[Rule]
    units: dict[str, str]
    """By entity: what the rules' limits are in."""


def write(facts: Iterable[Fact], rules: Iterable[Rule], units: Mapping[str, str]) -> dict[str, Any]:
    """Return an export. A priority is a rule."""
    return {
        "format": DOMAIN,
        "version": VERSION,
        "facts": [_fact_data(fact) for fact in facts],
        "rules": [_rule_data(rule) for rule in rules],
        "units": dict(units),
    }


def _rule_data(rule: Rule) -> dict[str, Any]:
    more = {"users": list(rule.tells or ()), "keeps_sound": rule.keeps_sound}
    return data_of(rule) | {key: value for key, value in more.items() if value}


def _fact_data(fact: Fact) -> dict[str, Any]:
    data = {
        "text": fact.text,
        "category": fact.category.value,
        "words": fact.words,
        "speaker": fact.speaker.name,
        "speaker_id": fact.speaker.id,
        "at": dt_util.utc_from_timestamp(fact.at).isoformat(),
        "until": fact.until and dt_util.utc_from_timestamp(fact.until).isoformat(),
        "cues": list(fact.cues),
        "entities": list(fact.entity_ids),
        "kept": fact.kept,
        "private": fact.owner is not None,
    }
    return {key: value for key, value in data.items() if value not in (None, "", [])}


def refusal(key: str, **values: object) -> ServiceValidationError:
    """Word a refusal. It may be logged, so it says where the fault is and never quotes the file."""
    placeholders = {name: str(value) for name, value in values.items()}
    return ServiceValidationError(translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders)


def read_file(folder: Path, name: str, now: float) -> Contents:
    """Read a file within a folder. It blocks."""
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()) or not path.is_file():
            raise refusal("import_no_file")
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError):
        raise refusal("import_no_file") from None
    return _contents(_parse(content, is_json=path.suffix.lower() == ".json"), now)


def read(data: Mapping[str, Any] | str, now: float) -> Contents:
    """Read an export, or its JSON or YAML. A large one takes seconds."""
    if isinstance(data, str):
        return _contents(_parse(data.encode(errors="replace"), is_json=data.lstrip("\ufeff \t\r\n")[:1] == "{"), now)
    return _contents(data, now)


def _parse(content: bytes, *, is_json: bool) -> Any:
    if len(content) > _MOST_BYTES:
        raise refusal("import_too_large", limit=MOST_MEGABYTES)
    try:
        # The base loader leaves every value a text. Others take 22:00 for a number, and "No" for false.
        return json.loads(content) if is_json else yaml.load(content, yaml.BaseLoader)
    except json.JSONDecodeError as error:
        raise refusal("import_syntax", line=error.lineno) from None
    except yaml.MarkedYAMLError as error:
        raise refusal("import_syntax", line=error.problem_mark.line + 1 if error.problem_mark else 1) from None
    except (UnicodeError, yaml.YAMLError):
        raise refusal("import_encoding") from None
    except (RecursionError, ValueError):
        raise refusal("import_not_an_export") from None


def _contents(data: Any, now: float) -> Contents:
    if isinstance(data, Mapping):
        data = data.get("service_response", data)  # as the REST API wraps it
    if not isinstance(data, Mapping) or data.get("format") != DOMAIN:
        raise refusal("import_not_an_export")
    if (version := _valid(vol.All(vol.Coerce(int), vol.Range(min=1)), data.get("version"), "version")) > VERSION:
        raise refusal("import_newer", version=version)
    if data.keys() - {"format", "version", "units", *_LISTS}:
        raise refusal(
            "import_invalid", where="top level", problem="expected only format, version, facts, rules and units"
        )
    for name, most in _LISTS.items():
        if len(_valid(list, data.get(name) or [], name)) > most:
            raise refusal("import_too_many", what=name, limit=most)
    facts, rules = (enumerate(data.get(name) or [], 1) for name in _LISTS)
    return Contents(
        [_entry(_valid(_FACT, fact, f"fact {number}"), now, version) for number, fact in facts],
        [
            _rule(_valid(_schema_of(rule), rule, f"rule {number}"), now, version, f"rule {number}")
            for number, rule in rules
        ],
        _valid(_UNITS, data.get("units") or {}, "units"),
    )


def _schema_of(rule: Any) -> vol.Schema:
    is_a_mute = isinstance(rule, Mapping) and rule.get("kind") == RuleKind.MUTE
    return _MUTE_OF_NO_ENTITY if is_a_mute and rule.get("finding") in _OF_NO_ENTITY else _RULE


def _valid(schema: Any, value: Any, where: str) -> Any:
    if isinstance(value, Mapping):
        value = {key: each for key, each in value.items() if each is not None}
    try:
        return (schema if isinstance(schema, vol.Schema) else vol.Schema(schema))(value)
    except vol.Invalid as error:
        field = "".join(f", {str(step)[:40]}" for step in error.path[:1])
        raise refusal("import_invalid", where=where + field, problem=error.msg[:200]) from None
    except OverflowError:
        raise refusal("import_invalid", where=where, problem="a number is too large") from None


def _entry(data: dict[str, Any], now: float, version: int) -> Entry:
    speaker = Speaker(data.get("speaker_id"), data.get("speaker"))
    cues, entities = tuple(data["cues"]), tuple(data["entities"])
    draft = Draft(data["text"], Category(data["category"]), data["words"], speaker, cues, entities, data["kept"])
    draft = replace(draft, until=data["until"].timestamp() if "until" in data else None)
    was_confided = (
        version == 1 and not data["private"] and bool(speaker.id) and asks_secrecy(f"{draft.text}. {draft.words}")
    )
    return Entry(draft, data["at"].timestamp() if "at" in data else now, data["private"], was_confided)


def _rule(data: dict[str, Any], now: float, version: int, where: str) -> Rule:
    try:
        rule = rule_from(data, now, dt_util.get_default_time_zone())
        check_parts(rule, -inf, dt_util.get_default_time_zone())
    except RefusalError as error:
        problem = "it lacks a field that its kind needs" if error.key == "lacks" else "its fields do not go together"
        raise refusal("import_invalid", where=where, problem=problem) from None
    if rule.kind not in THAT_TELL:
        return rule
    # Before format 3 there were no quiet hours.
    keeps_sound = rule.kind is RuleKind.WATCH and data.get("keeps_sound", version < 3)
    return replace(rule, tells=tuple(data.get("users", ())), keeps_sound=keeps_sound)
