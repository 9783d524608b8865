"""The decision log, silences included."""

from dataclasses import asdict
from functools import partial

import voluptuous as vol
from homeassistant.helpers import config_validation as cv

from ...app.decision_log import Wanted
from ...core.judging.aras import Decision, Verdict
from ...language.reading.search import Row
from ...language.writing.findings import sentence
from ...language.writing.wording import reason_of
from ...language.writing.words import Words
from .command import LISTING, PAGE, Request, command, page
from .dates import Dates


def _row(words: Words, dates: Dates, decision: Decision) -> Row:
    finding, at = decision.finding, decision.at
    labels = words.say(f"panel.verdict.{decision.verdict}"), words.say(f"panel.kind.{finding.kind}")
    names = finding.name, finding.area, finding.subject if finding.is_entity else None
    score = f"{words.say('panel.axis.total')} {round(decision.score.total, 1):g}"
    return Row(
        (*labels, sentence(words, finding, at), reason_of(words, decision), *names),
        lambda: (dates.weekday(at), dates.moment(at), score),
    )


@command(
    "decisions/list", {**LISTING, vol.Optional("entity_id"): cv.entity_id, vol.Optional("verdict"): vol.Coerce(Verdict)}
)
async def _list(request: Request) -> object:
    log, words, data = request.app.view.decisions, request.words, request.data
    wanted = Wanted(data.get("entity_id"), data.get("verdict"), data["offset"], PAGE)
    if request.search:
        reader = request.language, data.get("hour12")
        decisions, total = await log.search(wanted, request.search, partial(_row, words, Dates(request)), reader)
    else:
        decisions, total = await log.page(wanted)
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
