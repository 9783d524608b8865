"""The preview, with progress, and the test message."""

import logging

from homeassistant.exceptions import HomeAssistantError

from ...core.refusal import RefusalError
from ...ha.calls import DeliveryError
from ..actions.preview import PREVIEW_FIELDS, preview_data
from .command import Request, command

_LOGGER = logging.getLogger(__name__)


@command("preview", PREVIEW_FIELDS)
async def _run(request: Request) -> None:
    """Subscribe to one preview: events with a `percent`, and last a `result` or an `error`. Unsubscribing cancels."""
    app, words, connection, message_id = request.app, request.words, request.connection, request.data["id"]
    reported = 0

    def progress(share: float) -> None:
        nonlocal reported
        if (percent := int(share * 100)) > reported:
            reported = percent
            connection.send_event(message_id, {"percent": percent})

    async def finish() -> None:
        try:
            connection.send_event(message_id, {"result": await preview_data(app, task)})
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


@command("test_message")
async def _test_message(request: Request) -> None:
    try:
        await request.coordinator.household.send_test(request.app.view.words)
    except DeliveryError as error:
        raise HomeAssistantError(request.words.say("panel.preview.cannot_send", reason=error)) from error
