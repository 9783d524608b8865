"""Whatever makes the household hear less, with who and when, and undoing it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.core import valid_entity_id
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import label_registry as lr

from ... import options
from ...core.detectors.upkeep.chores import Topic
from ...core.engine.problem import Problem
from ...core.judging.aras import Sensitivity
from ...core.problems.topics import ProblemTopic
from ...core.roles.shape import Urgency
from ...core.rules.rule import THAT_TELL, RuleKind
from ...language.reading.search import Row
from ...language.writing.wording import describe_problem, status_of
from .command import LISTING, PROBLEM, Request, command
from .dates import Dates

_THAT_ADD = (*THAT_TELL, RuleKind.AWAY, RuleKind.CARE)
_IMPORTANT = 2
_EXCLUSIONS = ("exclude_entities", "exclude_areas", "exclude_labels")


@dataclass(frozen=True, slots=True)
class _Entry:
    """`label` is a key under `panel`. The text is written only if it is shown or searched."""

    label: str
    text: Callable[[], str]
    subject: str = ""
    by: str | None = None
    at: float | None = None
    undo: tuple[str, dict[str, str]] | None = None
    """A command and its fields."""


def _saying(request: Request, key: str, /, **values: object) -> Callable[[], str]:
    return partial(request.words.say, f"panel.quietened.text.{key}", **values)


def _rules(request: Request) -> Iterator[_Entry]:
    rules = request.app.rules
    for rule in rules.newest_first():
        if rule.kind not in _THAT_ADD and rule.priority != _IMPORTANT:
            text, undo = partial(rules.describe, request.words, rule), ("rules/remove", {"rule_id": rule.id})
            yield _Entry(f"rule.{rule.kind}", text, rule.subject, rule.author, rule.created, undo)


def _answered(request: Request) -> Iterator[_Entry]:
    words, now = request.words, request.app.view.now

    def text(problem: Problem) -> str:
        return f"{describe_problem(words, problem, now)} {status_of(words, problem.message, now)}"

    for problem in request.app.problems.open():
        if (handling := problem.handling).answered is not None:
            label, subject = f"quietened.label.{problem.state}", next(iter(problem.entities), "")
            undo = "quietened/tell_again", {"problem_id": problem.id}
            yield _Entry(label, partial(text, problem), subject, handling.by, handling.answered, undo)


def _by_itself(request: Request) -> Iterator[_Entry]:
    view, overall = request.app.view, request.app.view.state.overall
    for entity_id, since in overall.lowered.items():
        text = _saying(request, "lowered", name=view.entity(entity_id).name)
        undo = "quietened/restore_priority", {"entity_id": entity_id}
        yield _Entry("quietened.label.lowered", text, entity_id, "PERMEAR", since, undo)
    for entity_id in sorted(overall.doubted.keys() & view.tracks.keys()):
        text = _saying(request, "doubted", name=view.entity(entity_id).name)
        undo = "entities/confirm_hazard", {"entity_id": entity_id}
        yield _Entry("quietened.label.doubted", text, entity_id, "PERMEAR", undo=undo)


def _excluded(request: Request) -> Iterator[_Entry]:
    areas, labels = ar.async_get(request.hass), lr.async_get(request.hass)
    finders: list[Callable[[str], Any]] = [request.app.view.entity, areas.async_get_area, labels.async_get_label]
    for option, find in zip(_EXCLUSIONS, finders, strict=True):
        for excluded in request.coordinator.options.get(option, ()):
            text = _saying(request, option, name=found.name if (found := find(excluded)) else excluded)
            undo = "quietened/include", {"option": option, "excluded": excluded}
            yield _Entry("quietened.label.excluded", text, excluded, undo=undo)


def _chosen(request: Request) -> Iterator[_Entry]:
    """Yield the other options that leave something out. They are undone where they were set."""
    chosen, words, texts = request.coordinator.options, request.words, []

    def topics(left_out: list[str]) -> str:
        return words.listing([words.say(f"panel.quietened.topic.{topic}") for topic in left_out])

    for person, own in chosen.get(options.CONF_PEOPLE, {}).items():
        name = request.app.view.entity(person).name
        if (least := own.get(options.CONF_LEAST, Urgency.LOW)) != Urgency.LOW:
            texts.append(_saying(request, f"least_{least}", name=name))
        if left_out := [t.value for t in ProblemTopic if t not in own.get(options.CONF_TOPICS, list(ProblemTopic))]:
            texts.append(_saying(request, "topics", name=name, topics=topics(left_out)))
        if not own.get(options.CONF_PHONES, True):
            texts.append(_saying(request, "phones", name=name))
    if left_out := [topic.value for topic in Topic if topic not in options.read_upkeep(chosen)]:
        texts.append(_saying(request, "upkeep", topics=topics(left_out)))
    if request.app.view.settings.sensitivity is Sensitivity.QUIET:
        texts.append(_saying(request, "sensitivity"))
    return (_Entry("quietened.label.option", text) for text in texts)


@command("quietened/list", LISTING)
async def _list(request: Request) -> object:
    """List the newest first, and last what has no date."""
    entries = [entry for source in (_answered, _rules, _by_itself, _excluded, _chosen) for entry in source(request)]

    def show(entry: _Entry) -> dict[str, Any]:
        return {
            "label": request.words.say(f"panel.{entry.label}"),
            "text": entry.text(),
            "entity_id": entry.subject if valid_entity_id(entry.subject) else None,
            "by": entry.by,
            "at": entry.at,
            "undo": entry.undo,
        }

    def row_of(entry: _Entry) -> Row:
        shown = show(entry)
        texts = (shown[key] for key in ("label", "text", "entity_id", "by"))
        return Row(texts, lambda: [dates.moment(entry.at)] if entry.at else [])

    dates = Dates(request)
    return request.page_of(sorted(await request.found(entries, row_of), key=lambda entry: -(entry.at or 0)), show)


@command("quietened/tell_again", PROBLEM)
async def _tell_again(request: Request) -> None:
    """End a snooze, or take a problem from whoever has it. A snooze that runs out does just that."""
    await request.app.problems.snooze(request.actor, request.data["problem_id"], 1)


@command("quietened/restore_priority", {vol.Required("entity_id"): cv.entity_id})
async def _restore_priority(request: Request) -> None:
    await request.app.attention.restore_priority(request.actor, request.data["entity_id"])


@command("quietened/include", {vol.Required("option"): vol.In(_EXCLUSIONS), vol.Required("excluded"): str})
async def _include(request: Request) -> None:
    option, chosen = request.data["option"], request.coordinator.config_entry.options
    await request.set_options({option: [each for each in chosen.get(option, ()) if each != request.data["excluded"]]})
