"""Errors in Home Assistant's log."""

import re
from collections.abc import Callable

from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback

from ...const import DOMAIN
from .selection import integration_name

_INTEGRATION = re.compile(r"(?:homeassistant\.components|custom_components)\.(\w+)")
# A failed send is logged by whoever was to send it. Health reports those, and telling of them could loop.
_OWN = re.compile(rf"\b({DOMAIN}|telegram|telegram_bot|notify)\b")


def log_fires_events(hass: HomeAssistant) -> bool | None:
    """Tell whether system_log is set to fire events. The switch is not public, so it may be unknown."""
    return getattr(hass.data.get("system_log"), "fire_event", None)


@callback
def listen_for_errors(hass: HomeAssistant, report: Callable[[str, str], None]) -> CALLBACK_TYPE:
    """Call `report` with the source and the text of each error."""

    @callback
    def on_record(event: Event) -> None:
        logger, lines = str(event.data.get("name", "")), event.data.get("message")
        if event.data.get("level") in ("ERROR", "CRITICAL") and lines and not _OWN.search(logger):
            found = _INTEGRATION.match(logger)
            # A file name that is not UTF-8 is logged with characters that could be neither stored nor sent.
            text = str(lines[-1]).encode(errors="replace").decode()
            report(integration_name(hass, found[1] if found else logger.partition(".")[0]), text)

    return hass.bus.async_listen("system_log_event", on_record)
