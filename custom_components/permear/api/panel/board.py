"""What the card and Today show: the open problems as one user may answer them, and how far PERMEAR can see."""

from enum import StrEnum, auto
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import CoreState

from ...app.health import Health
from ...core.engine.message import MOST_NAMED
from ...core.engine.problem import Problem
from ...core.entity import Signal
from ...core.roles.shape import Urgency
from ...core.rules.checks import may_be_no_hazard
from ...ha.actors import Rights
from ...language.writing.wording import describe_problem, status_of
from .command import Request

# Of the low problems, and of the rest. Each kind has its own room, so that neither can crowd the other out.
MOST_LISTED = 20


class Sight(StrEnum):
    """Why an empty list may not mean that all is well. Gravest first."""

    NOT_RUNNING = auto()
    FAILING = auto()
    STARTING = auto()
    NOTHING_WATCHED = auto()
    BLIND = auto()
    PARTLY_BLIND = auto()
    LEARNING = auto()
    CLEAR = auto()


def board_of(request: Request) -> dict[str, Any]:
    """Return all of it. PERMEAR must be running."""
    problems = request.app.problems.open()
    low = [problem for problem in problems if problem.urgency is Urgency.LOW]
    others = [problem for problem in problems if problem.urgency is not Urgency.LOW]
    now = request.app.view.now
    return _sight(request) | {
        name: {"items": [_show(request, problem, now) for problem in group[:MOST_LISTED]], "total": len(group)}
        for name, group in (("problems", others), ("low", low))
    }


def _sight(request: Request) -> dict[str, Any]:
    """Go by the states as they are now. The engine waits a while before it calls anything unreachable."""
    hass, tracks, stock = request.hass, request.app.view.tracks, request.coordinator.snapshot()
    lost = [
        track
        for entity_id, track in tracks.items()
        if (state := hass.states.get(entity_id)) is None or state.state == STATE_UNAVAILABLE
    ]
    alarms = sorted(track.entity.name for track in lost if track.signal is Signal.HAZARD)
    holds = {
        Sight.FAILING: bool(request.coordinator.driver.failing_parts),
        Sight.STARTING: hass.state is not CoreState.running,
        Sight.NOTHING_WATCHED: not tracks,
        Sight.BLIND: len(lost) > len(tracks) / 2,
        Sight.PARTLY_BLIND: bool(alarms or stock.unreachable),
        Sight.LEARNING: stock.learning,
    }
    sight = next((sight for sight in Sight if holds.get(sight)), Sight.CLEAR)
    notes = []
    if alarms and sight is not Sight.STARTING:
        names = ", ".join(alarms[:MOST_NAMED] + ["…"] * (len(alarms) > MOST_NAMED))
        notes.append(request.words.say("panel.problems.unseen", names=names))
    if stock.health not in (Health.OK, Health.REDUCED_PERCEPTION, Health.PART_FAILING):
        notes.append(request.words.say(f"panel.today.health.{stock.health}"))
    return {"sight": sight, "watched": len(tracks) - len(lost), "notes": notes}


def _show(request: Request, problem: Problem, now: float) -> dict[str, Any]:
    words, message, view = request.words, problem.message, request.app.view
    is_admin = request.actor.rights is Rights.ADMIN
    sensors = [entity for entity in map(view.entity, problem.entities) if is_admin and may_be_no_hazard(entity)]
    return {
        "id": problem.id,
        "urgency": problem.urgency,
        "state": problem.state,
        "text": describe_problem(words, problem, now),
        "status": status_of(words, message, now),
        "entity_id": next(iter(problem.entities), None),
        "is_doubted": message.is_doubted,
        "sensors": [{"entity_id": entity.entity_id, "name": entity.name} for entity in sensors[:MOST_NAMED]],
        "buttons": [
            {"button": button, "label": words.say(f"button.{button}")}
            for button in message.buttons
            if request.app.rules.may_answer(request.actor, message, button)
        ],
    }
