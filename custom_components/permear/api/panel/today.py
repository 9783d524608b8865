"""How things stand today, apart from the open problems, which are pushed."""

from dataclasses import asdict
from typing import Any

from ...core.engine.message import Message
from ...core.engine.state import Condition, Phase
from ...core.finding import Finding
from ...core.judging.aras import THRESHOLDS
from ...language.writing.findings import sentence
from ...language.writing.wording import text_of
from .command import PAGE, Request, command, page

_MESSAGES_SHOWN = 5


@command("today")
async def _today(request: Request) -> object:
    view, words = request.app.view, request.words
    now, state = view.now, view.state
    stock = request.coordinator.snapshot()

    def listed(conditions: list[Condition]) -> dict[str, Any]:
        latest = sorted(conditions, key=lambda condition: -condition.finding.since)[:PAGE]
        items = [
            {
                "text": sentence(words, condition.finding, now),
                "entity_id": condition.finding.subject if condition.finding.is_entity else None,
                "standing": condition.phase,
            }
            for condition in latest
        ]
        return page(items, len(conditions))

    def is_still_so(finding: Finding) -> bool:
        is_there = finding.subject in view.tracks and request.hass.states.get(finding.subject) is not None
        return finding.momentary or (not finding.easing and (is_there or not finding.is_entity))

    def is_above(message: Message) -> bool:
        return bool(message.welcome and request.app.welcoming.shown)

    shown = {finding.key for problem in request.app.problems.open() for finding in problem.findings}
    rest = [each for key, each in state.conditions.items() if key not in shown and is_still_so(each.finding)]
    untold = [each for each in rest if each.phase is not Phase.HELD and each.message is None]
    earlier = (message for message in state.messages.values() if not (message.is_open or is_above(message)))
    messages = sorted(earlier, key=lambda message: -message.id)[:_MESSAGES_SHOWN]
    return {
        **{key: value for key, value in asdict(stock).items() if key not in ("facts", "rules", "troubles")},
        "modes": list(stock.modes),
        "sensitivity": view.settings.sensitivity,
        "threshold_range": THRESHOLDS[view.settings.sensitivity],
        "checks": [view.settings.heartbeat_start, view.settings.heartbeat_end],
        "gives_briefing": view.settings.gives_briefing,
        "open": listed([condition for condition in untold if not condition.finding.momentary]),
        "held": listed([condition for condition in rest if condition.phase is Phase.HELD]),
        "messages": [
            {
                "at": message.at,
                "channel": message.channel,
                "delivered": message.delivered is not None,
                "text": text_of(words, message, now),
            }
            for message in messages
        ],
    }
