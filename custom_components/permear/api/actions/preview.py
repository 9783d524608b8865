"""The action that shows what PERMEAR would have sent."""

import asyncio
from dataclasses import asdict
from typing import Any

import voluptuous as vol
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.util.dt import utc_from_timestamp

from ...app.app import App
from ...app.operations.preview import MOST_DAYS, USUAL_DAYS, NoPreviewError, Preview
from ...core.clock import DAY
from ...ha.actors import Actor, Rights
from ...replay.player import Said
from .action import action

PREVIEW_FIELDS: dict[Any, Any] = {
    vol.Optional("days", default=USUAL_DAYS): vol.All(vol.Coerce(int), vol.Range(1, MOST_DAYS))
}
# Three a day for the longest preview. Only a rule that fires all day long makes more.
_MOST_LISTED = 100


def _listed(said: list[Said]) -> dict[str, Any]:
    messages = [
        asdict(each) | {"at": utc_from_timestamp(each.at).isoformat(), "channel": each.channel.value}
        for each in said[-_MOST_LISTED:]
    ]
    return {"count": len(said), "messages": messages}


async def preview_data(app: App, task: asyncio.Task[Preview]) -> dict[str, Any]:
    """Wait for a preview, and return it as response data. Giving up the wait ends it."""
    sensitivity = app.view.settings.sensitivity
    try:
        await asyncio.wait([task])
    finally:
        task.cancel()
    if task.cancelled():
        raise NoPreviewError("interrupted")
    preview = task.result()
    return {
        "days_learned": round((preview.install - preview.start) / DAY, 1),
        "days_judged": round((preview.end - preview.install) / DAY, 1),
        "changes": preview.changes,
        "sensitivity": sensitivity.value,
        "sensitivities": {level.value: _listed(said) for level, said in preview.said.items()},
    }


@action("preview", PREVIEW_FIELDS, SupportsResponse.ONLY, needs=Rights.ADMIN)
async def _preview(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    return await preview_data(app, app.previews.start(actor, app.view.words, call.data["days"]))
