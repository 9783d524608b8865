"""The decision log, silences included."""

from dataclasses import asdict

import voluptuous as vol
from homeassistant.helpers import config_validation as cv

from ...core.judging.aras import Verdict
from ...language.writing.wording import reason_of, sentence
from .command import LISTING, PAGE, Request, command, page


@command(
    "decisions/list", {**LISTING, vol.Optional("entity_id"): cv.entity_id, vol.Optional("verdict"): vol.Coerce(Verdict)}
)
async def _list(request: Request) -> object:
    app, words, data = request.app, request.words, request.data
    decisions, total = await app.attention.decisions(
        data["search"], data.get("entity_id"), data.get("verdict"), data["offset"], PAGE
    )
    items = [
        {
            "at": decision.at,
            "entity_id": decision.finding.subject if decision.finding.is_entity else None,
            "kind": decision.finding.kind,
            "verdict": decision.verdict,
            "text": sentence(words, decision.finding, decision.at),
            "reason": reason_of(words, decision),
            "total": decision.score.total,
            **asdict(decision.score),
        }
        for decision in decisions
    ]
    return page(items, total)
