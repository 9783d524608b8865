"""Quoting PERMEAR's own messages to a model, as far as it may see them."""

from homeassistant.util import dt as dt_util

from ...app.view import View
from ...const import HIDDEN
from ...core.engine.message import Message
from ...language.writing.findings import sentence
from ...language.writing.wording import evidence_of, text_of

_LONGEST = 600


def quoted(view: View, message: Message) -> str:
    """Give the time and the text. Of a line on what is not exposed, only that there is one."""
    at = f"{dt_util.as_local(dt_util.utc_from_timestamp(message.at)):%a %H:%M}"
    named = message.welcome.entities if message.welcome else message.entities
    if all(map(view.is_exposed, named)) and all(map(view.may_show, message.findings)):
        return f"{at}: {text_of(view.words, message, message.at)[:_LONGEST]}"
    if seen := " ".join(_open_lines(view, message)):
        return f"{at}, {message.channel}: {seen[:_LONGEST]} (You cannot see the rest.)"
    return f"{at}: A message about {HIDDEN}."


def _open_lines(view: View, message: Message) -> list[str]:
    if message.summary:
        offered = message.summary.offered.values()
        seen = [each for each in offered if view.is_exposed(each.pair.trigger) and view.is_exposed(each.pair.action)]
        return [evidence_of(view.words, suggestion) for suggestion in seen]
    told = message.delivered or message.at
    return [
        sentence(view.words, decision.finding, max(told, decision.at), message.ended.get(decision.finding.key))
        for decision, _ in message.lines
        if view.may_show(decision.finding)
    ]
