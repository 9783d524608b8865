"""The action that shows what PERMEAR would have sent."""

import asyncio
from typing import Any

import voluptuous as vol
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.util.dt import utc_from_timestamp

from ...app.app import App
from ...app.last_preview import Listed, PreviewResult, keep_preview
from ...app.operations.preview import MOST_DAYS, USUAL_DAYS, NoPreviewError, Preview
from ...core.clock import DAY
from ...ha.actors import Actor, Rights
from ...language.writing.words import Words
from ...replay.player import Said
from .action import action

PREVIEW_FIELDS: dict[Any, Any] = {
    vol.Optional("days", default=USUAL_DAYS): vol.All(vol.Coerce(int), vol.Range(1, MOST_DAYS))
}


async def finish_preview(app: App, task: asyncio.Task[Preview]) -> PreviewResult:
    """Wait for a preview, and keep its result as the last one. Giving up the wait ends it."""
    try:
        await asyncio.wait([task])
    finally:
        task.cancel()
    if task.cancelled():
        raise NoPreviewError("interrupted")
    preview = task.result()
    result = PreviewResult(
        made=preview.end,
        days_learned=round((preview.install - preview.start) / DAY, 1),
        days_judged=round((preview.end - preview.install) / DAY, 1),
        changes=preview.changes,
        listed={level: Listed.of(said) for level, said in preview.said.items()},
    )
    keep_preview(app.view.hass, result)
    return result


def preview_data(app: App, words: Words, result: PreviewResult) -> dict[str, Any]:
    """Word a result as response data."""
    return {
        "days_learned": result.days_learned,
        "days_judged": result.days_judged,
        "changes": result.changes,
        "sensitivity": app.view.settings.sensitivity.value,
        "sensitivities": {
            level.value: {"count": listed.count, "messages": [_message_data(words, said) for said in listed.latest]}
            for level, listed in result.listed.items()
        },
    }


def _message_data(words: Words, said: Said) -> dict[str, Any]:
    return {
        "at": utc_from_timestamp(said.at).isoformat(),
        "channel": said.channel.value,
        "entities": list(said.entities),
        "text": said.text_in(words),
        "urgency": said.urgency,
        "is_reminder": said.is_reminder,
    }


@action("preview", PREVIEW_FIELDS, SupportsResponse.ONLY, needs=Rights.ADMIN)
async def _preview(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    words = app.view.words
    return preview_data(app, words, await finish_preview(app, app.previews.start(actor, words, call.data["days"])))
