"""The notification that shows how far a long import is, and what came of it. Every user sees it, so it only counts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import timedelta
from enum import StrEnum, auto

from homeassistant.components import persistent_notification
from homeassistant.core import callback
from homeassistant.helpers.event import async_track_time_interval

from ...const import DOMAIN, TITLE
from ...ha.notifiers import is_shown
from ..view import View

_NOTIFICATION = f"{DOMAIN}_import"
# An import that is over sooner needs no notification.
_EVERY = timedelta(seconds=3)


class Stage(StrEnum):
    """Each has a sentence under `importing`. Nothing is changed before the last."""

    READING = auto()
    COMPARING = auto()
    STORING = auto()


@dataclass(slots=True)
class Progress:
    """The import keeps it up to date."""

    stage: Stage = Stage.READING
    done: int = 0
    total: int = 0
    added: int = 0
    known: int = 0
    left_out: int = 0
    rules: int = 0

    def begin(self, stage: Stage, total: int) -> None:
        self.stage, self.done, self.total = stage, 0, total


@contextmanager
def showing_progress(view: View) -> Iterator[Progress]:
    """Show it for as long as the block runs, unless someone dismisses it, and then the outcome."""
    hass, progress, is_long = view.hass, Progress(), False

    def show(key: str) -> None:
        text = view.words.say(f"importing.{key}", **asdict(progress))
        persistent_notification.async_create(hass, text, TITLE, _NOTIFICATION)

    @callback
    def update(_: object) -> None:
        nonlocal is_long
        if not is_long or is_shown(hass, _NOTIFICATION):
            is_long = True
            show(progress.stage)

    stop, outcome = async_track_time_interval(hass, update, _EVERY, cancel_on_shutdown=True), None
    try:
        yield progress
        outcome = "finished"
    finally:
        stop()
        # What an earlier import left there would now mislead.
        if is_long or (outcome and is_shown(hass, _NOTIFICATION)):
            show(outcome or ("cut_short" if progress.stage is Stage.STORING else "failed"))
