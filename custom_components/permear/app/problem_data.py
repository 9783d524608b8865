"""A problem as plain data, in the one form that actions, events and the problem sensor give."""

import json
from collections.abc import Iterable
from typing import Any

from homeassistant.util.dt import utc_from_timestamp

from ..core.engine.effects import Faults
from ..core.engine.message import MOST_HAZARDS
from ..core.engine.problem import Problem
from ..core.finding import Finding
from ..core.kinds import Kind
from ..core.problems.handling import ProblemState
from ..core.text import fitting
from ..language.writing.wording import describe_problem
from ..language.writing.words import Words

LONGEST_TEXT = 2000
_MOST_ENTITIES, _LONGEST_NAME = 50, 100
# Every browser gets a state's attributes at each change. The room is half of what the recorder takes, in bytes.
_MOST_LISTED, _LONGEST_LISTED, _ROOM = 10, 300, 8000


def problem_data(words: Words, problem: Problem, now: float) -> dict[str, Any]:
    """Describe a problem, worded as of `now`."""
    handling = problem.handling
    until = handling.snoozed_until if problem.state is ProblemState.SNOOZED else None
    return {
        "id": problem.id,
        "message": _cut(describe_problem(words, problem, now), LONGEST_TEXT),
        "urgency": problem.urgency.value,
        "state": problem.state.value,
        "entities": problem.entities[:_MOST_ENTITIES],
        "kinds": kinds_of(problem.findings),
        "hazards": hazards_of(problem.findings),
        "since": _iso(problem.since),
        "by": handling.by and _cut(handling.by, _LONGEST_NAME),
        "until": until and _iso(until),
    }


def short_list(words: Words, problems: list[Problem], faults: Faults) -> list[dict[str, Any]]:
    """Describe the first few, so that they fit a state's attributes and do not change as time passes."""
    listed = []
    for problem in problems[:_MOST_LISTED]:
        with faults.contained("problems"):
            data = problem_data(words, problem, _told_at(problem))
            short = {"message": _cut(data["message"], _LONGEST_LISTED), "entities": data["entities"][:MOST_HAZARDS]}
            listed.append(data | short)
    return fitting(listed, _ROOM, lambda data: len(json.dumps(data, ensure_ascii=False).encode(errors="replace")))


def kinds_of(findings: Iterable[Finding]) -> list[str]:
    """Name the kinds among some findings."""
    return sorted({finding.kind.value for finding in findings})


def hazards_of(findings: Iterable[Finding]) -> list[str]:
    """Name the hazards among some findings. Carbon monoxide is one, whether an alarm or a level shows it."""
    return sorted({finding.phrase.removesuffix("_level") for finding in findings if finding.kind is Kind.HAZARD})


def _told_at(problem: Problem) -> float:
    """Return when it was told or, if only the briefing tells it, when it was found."""
    message = problem.message
    told = (message.delivered or message.at) if message.id else problem.handling.since
    return max(told, *(finding.since for finding in problem.findings))


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _iso(at: float) -> str:
    return utc_from_timestamp(at).isoformat(timespec="seconds")
