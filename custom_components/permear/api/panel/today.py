"""How things stand today."""

from dataclasses import asdict
from typing import Any

from ...core.engine.state import Condition, Phase
from ...core.judging.aras import THRESHOLDS
from ...language.writing.wording import sentence, text_of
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
                "standing": condition.phase if condition.message is None else "told",
            }
            for condition in latest
        ]
        return page(items, len(conditions))

    others = [condition for condition in state.conditions.values() if condition.phase is not Phase.HELD]
    messages = sorted(state.messages.values(), key=lambda message: -message.id)[:_MESSAGES_SHOWN]
    return {
        **{key: value for key, value in asdict(stock).items() if key not in ("facts", "rules")},
        "modes": list(stock.modes),
        "sensitivity": view.settings.sensitivity,
        "threshold_range": THRESHOLDS[view.settings.sensitivity],
        "open": listed([condition for condition in others if not condition.finding.momentary]),
        "held": listed([condition for condition in state.conditions.values() if condition.phase is Phase.HELD]),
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
