"""Errors in Home Assistant's log."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.start import async_at_started

from ...const import DOMAIN
from ...core.text import clean
from .selection import integration_name

_INTEGRATION = re.compile(r"(?:homeassistant\.components|custom_components)\.(\w+)")
# A failed send is logged by whoever was to send it. Health reports those, and telling of them could loop.
# A failed backup has a sentence of its own.
_IGNORED = re.compile(rf"\b({DOMAIN}|telegram|telegram_bot|notify)\b|^homeassistant\.components\.backup\b")
_NUMBERS = re.compile(r"\d+")
# For some minutes after a start, integrations and templates complain of what has not loaded yet.
_SETTLING = timedelta(minutes=5)
# However fast errors come, the engine hears of them only this often.
_BATCH = timedelta(seconds=10)
# More different errors than this in one batch are one failure, and the first of them tell enough.
_MOST_IN_A_BATCH = 50
# Only the beginning of an error is ever told, and some hold a whole web page.
_LONGEST_TEXT = 500


@dataclass(slots=True)
class _Repeats:
    text: str
    times: int = 0


class ErrorLog(logging.Handler):
    """Counts the errors that any thread logs, and reports each one's source, text and count on the event loop."""

    def __init__(self, hass: HomeAssistant, report: Callable[[str, str, int], None]) -> None:
        super().__init__(logging.ERROR)
        self._hass = hass
        self._report = report
        self._batch: dict[tuple[str, str], _Repeats] = {}
        self._cancel_timer: CALLBACK_TYPE = lambda: None
        self._is_stopped = False

    @callback
    def start(self) -> CALLBACK_TYPE:
        """Listen once Home Assistant has started and settled. Return what stops it."""
        cancel_start = async_at_started(self._hass, self._on_started)

        @callback
        def stop() -> None:
            self._is_stopped = True
            logging.root.removeHandler(self)
            cancel_start()
            self._cancel_timer()
            self.close()

        return stop

    def emit(self, record: logging.LogRecord) -> None:
        """Count one error. The caller holds the handler's lock, and must never see an exception."""
        if _IGNORED.search(record.name):
            return
        try:
            text = record.getMessage()[:_LONGEST_TEXT]
        except Exception:
            return  # Its arguments do not fit its format, which the log's own handler reports.
        key, is_first = (record.name, _NUMBERS.sub("", text)), not self._batch
        if key in self._batch or len(self._batch) < _MOST_IN_A_BATCH:
            self._batch.setdefault(key, _Repeats(text)).times += 1
        if is_first and not self._hass.loop.is_closed():
            self._hass.loop.call_soon_threadsafe(self._later, _BATCH, self._flush)

    @callback
    def _on_started(self, _: HomeAssistant) -> None:
        self._later(_SETTLING, self._listen)

    @callback
    def _later(self, delay: timedelta, action: Callable[[datetime], None]) -> None:
        if not self._is_stopped:
            self._cancel_timer = async_call_later(self._hass, delay, HassJob(action, cancel_on_shutdown=True))

    @callback
    def _listen(self, _: datetime) -> None:
        logging.root.addHandler(self)

    @callback
    def _flush(self, _: datetime) -> None:
        self.acquire()
        batch, self._batch = self._batch, {}
        self.release()
        for (logger, _shape), repeats in batch.items():
            found = _INTEGRATION.match(logger)
            source = integration_name(self._hass, found[1] if found else logger.partition(".")[0])
            # A file name that is not UTF-8 is logged with characters that could be neither stored nor sent.
            if text := clean(repeats.text):
                self._report(clean(source), text, repeats.times)
