"""Those who can be told, and what each has chosen to hear."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from datetime import time

from ..clock import Clock
from ..roles.shape import Urgency
from .topics import ProblemTopic

HOUSEHOLD = "household"
"""The id of the recipient that has the entry's own targets, and takes everything."""


@dataclass(frozen=True, slots=True)
class QuietHours:
    """Local times. If they are the same, there are none."""

    # The day's last Heartbeat, at 22:00, is still told.
    start: time = time(22, 30)
    end: time = time(7)

    def hold(self, clock: Clock) -> bool:
        now = clock.local(clock.now).time()
        return self.start <= now < self.end if self.start <= self.end else not self.end <= now < self.start

    def next_end(self, clock: Clock) -> float:
        today = clock.at(clock.day, self.end)
        return today if today > clock.now else clock.at(clock.day + 1, self.end)


@dataclass(frozen=True, slots=True)
class Recipient:
    """The household, a person who has a target, or a contact outside the home."""

    id: str
    """A person's is their entity id."""
    name: str | None = None
    _: KW_ONLY
    user_id: str | None = None
    quiet: QuietHours = QuietHours()
    least: Urgency = Urgency.LOW
    topics: frozenset[ProblemTopic] = frozenset(ProblemTopic)
    is_contact: bool = False
    """A contact takes only what is critical, and care."""

    def takes(self, urgency: Urgency, topics: Iterable[ProblemTopic | None]) -> bool:
        is_of_interest = any(topic is None or topic in self.topics for topic in topics)
        return not self.is_contact and urgency.rank >= self.least.rank and is_of_interest


@dataclass(frozen=True, slots=True)
class Call:
    """A message is to reach one recipient."""

    at: float = 0.0
    round: int = 0
    """A target that has had this round of the message is not notified again."""
    is_silent: bool = False
    left_out: frozenset[str] = frozenset()
    """The keys of the findings in a briefing that this recipient does not take."""
