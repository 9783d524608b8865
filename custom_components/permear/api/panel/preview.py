"""The preview, with progress, and choosing a sensitivity by it."""

import logging

import voluptuous as vol

from ...app.last_preview import last_preview
from ...core.judging.aras import Sensitivity
from ...core.refusal import RefusalError
from ...options import CONF_SENSITIVITY
from ..actions.preview import PREVIEW_FIELDS, finish_preview, preview_data
from .command import Request, command

_LOGGER = logging.getLogger(__name__)


@command("preview", PREVIEW_FIELDS)
async def _run(request: Request) -> None:
    """Subscribe to one preview: events with a `percent`, and last `is_done` or an `error`. Unsubscribing cancels."""
    app, words, connection, message_id = request.app, request.words, request.connection, request.data["id"]
    reported = 0

    def progress(share: float) -> None:
        nonlocal reported
        if (percent := int(share * 100)) > reported:
            reported = percent
            connection.send_event(message_id, {"percent": percent})

    async def finish() -> None:
        try:
            await finish_preview(app, task)
            connection.send_event(message_id, {"is_done": True})
        except RefusalError as refusal:
            connection.send_event(message_id, {"error": words.refusal(refusal)})
        except Exception:  # whatever is wrong with the recorder, the page must not wait for ever
            _LOGGER.exception("The preview failed")
            connection.send_event(message_id, {"error": words.say("panel.preview.failed")})

    def cancel() -> None:
        waiting.cancel()
        task.cancel()  # now, so that the very next message can start another

    task = app.previews.start(request.actor, words, request.data["days"], progress)
    waiting = request.hass.async_create_background_task(finish(), task.get_name())
    connection.subscriptions[message_id] = cancel


@command("preview/last")
async def _last(request: Request) -> object:
    result = last_preview(request.hass)
    return result and preview_data(request.app, request.words, result) | {"made": result.made}


@command("preview/use_sensitivity", {vol.Required("sensitivity"): vol.In([level.value for level in Sensitivity])})
async def _use_sensitivity(request: Request) -> None:
    await request.set_options({CONF_SENSITIVITY: request.data["sensitivity"]})
