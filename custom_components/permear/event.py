"""The events that messages and problems fire, for the user's own automations."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.event import EventEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.signal_type import SignalType

from .app.problem_data import LONGEST_TEXT, hazards_of, kinds_of, problem_data
from .coordinator import SIGNAL_HANDLED, SIGNAL_TOLD, PermearConfigEntry
from .core.engine.effects import Handled
from .core.engine.message import Channel, Message
from .core.problems.handling import ProblemState
from .entity import PermearEntity
from .ha.events import DistinctEventEntity
from .language.writing.wording import text_of
from .language.writing.words import Words

PARALLEL_UPDATES = 0

type _Event = tuple[str, dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class PermearEventDescription(EventEntityDescription):
    """The signal that fires an event, and how what it carries becomes the event's type and attributes."""

    signal: SignalType[Any]
    event: Callable[[Words, Any], _Event]


def _told(words: Words, message: Message) -> _Event:
    text = words.say("taught.private_notice") if message.is_private else text_of(words, message, time.time())
    return message.channel.value, {
        "message": text[:LONGEST_TEXT],
        "entities": message.entities,
        "kinds": kinds_of(message.findings),
        "hazards": hazards_of(message.findings),
        "urgent": message.is_urgent,
        "urgency": message.urgency.value,
        "problem_id": message.token if message.handling else None,
    }


def _handled(words: Words, handled: Handled) -> _Event:
    data = problem_data(words, handled.problem, time.time())
    shown = ("message", "urgency", "entities", "kinds", "hazards", "by", "until")
    return handled.state.value, {"problem_id": data["id"], **{key: data[key] for key in shown}}


EVENTS = (
    PermearEventDescription(
        key="alert", event_types=[channel.value for channel in Channel], signal=SIGNAL_TOLD, event=_told
    ),
    PermearEventDescription(
        key="problem",
        event_types=[state.value for state in (ProblemState.TAKEN, ProblemState.SNOOZED, ProblemState.OVER)],
        signal=SIGNAL_HANDLED,
        event=_handled,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the event entities."""
    async_add_entities(PermearEvent(entry.runtime_data, Platform.EVENT, description) for description in EVENTS)


class PermearEvent(PermearEntity, DistinctEventEntity):
    """Fires each time that its signal is sent."""

    entity_description: PermearEventDescription

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, self.entity_description.signal, self._on_signal))

    @callback
    def _on_signal(self, subject: Message | Handled) -> None:
        self.fire(*self.entity_description.event(self.coordinator.app.view.words, subject))
