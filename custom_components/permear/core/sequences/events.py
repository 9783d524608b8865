"""A day's events, held without an object each."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from ..entity import Cause, Event
from ..text import interner


class Events:
    """In columns. A large home has tens of thousands, which as objects would hasten a full garbage collection."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._times = array("d")
        self._entity_ids: list[str] = []
        self._states: list[str] = []
        self._causes: list[Cause] = []
        self._one_copy = interner()
        self.extend(events)

    def extend(self, events: Iterable[Event]) -> None:
        """Keep them in order of time. One that had to be confirmed arrives late."""
        for event in events:
            position = bisect_right(self._times, event.at)
            self._times.insert(position, event.at)
            self._entity_ids.insert(position, self._one_copy(event.entity_id))
            self._states.insert(position, self._one_copy(event.state))
            self._causes.insert(position, event.cause)

    def __iter__(self) -> Iterator[Event]:
        return map(Event, self._times, self._entity_ids, self._states, self._causes)
