"""Facts that wait for something to be done with them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

# Far more than a day brings. The oldest give way.
_MOST_WAITING = 100


@dataclass(slots=True)
class Waiting:
    """Their ids, each with the thread that it was said in."""

    entries: list[tuple[int, str]] = field(default_factory=list)

    def add(self, fact_id: int, thread: str) -> None:
        self.drop([fact_id])
        self.entries = [*self.entries[1 - _MOST_WAITING :], (fact_id, thread)]

    def drop(self, fact_ids: Iterable[int]) -> None:
        gone = set(fact_ids)
        self.entries = [entry for entry in self.entries if entry[0] not in gone]
