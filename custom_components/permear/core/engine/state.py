"""All that the engine must remember over a restart. It lives in memory, and notes what has yet to be written."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto

from ..daily_count import DailyCount
from ..detectors.upkeep.chores import UpkeepHistory
from ..detectors.upkeep.error import ErrorHistory
from ..finding import Finding
from ..judging.tiers import Memory
from ..problems.handling import Handling
from ..rules.rule import Rule
from ..sequences.habit_pairs import Suggestion, Tallies
from ..waiting import Waiting
from ..watching.habits import Habits, Peaks
from ..watching.life import Life
from ..watching.progress import Progress
from ..watching.track import Status
from ..watching.warmth import Warmth
from .message import Message, Summary
from .welcome import Welcome

# Several for each entity of the largest homes.
_MOST_MEMORIES = 20_000


class Records[T](dict[str, T]):
    """Records of one type. `dirty` holds the keys that were put, changed or dropped since the last write."""

    def __init__(self) -> None:
        super().__init__()
        self.dirty: set[str] = set()

    def put(self, key: str, record: T) -> T:
        self[key] = record
        self.dirty.add(key)
        return record

    def drop(self, key: str) -> T | None:
        if key in self:
            self.dirty.add(key)
        return self.pop(key, None)

    def take_dirty(self) -> set[str]:
        taken, self.dirty = self.dirty, set()
        return taken


class Phase(StrEnum):
    """How far a condition has got."""

    WAITING = auto()
    HELD = auto()
    """For the briefing."""
    EXCUSED = auto()
    """By a rule, for as long as that applies."""
    DONE = auto()


@dataclass(slots=True)
class Condition:
    """One episode of a finding, from when it arises until it ends."""

    finding: Finding
    novelty: int
    seen: float
    phase: Phase = Phase.WAITING
    message: int | None = None
    handling: Handling | None = None
    """If only the briefing tells it, and someone has answered. An alert has its own."""


@dataclass(slots=True)
class Funnel:
    """Today's counts, from state changes down to messages."""

    changes: int = 0
    suppressed: int = 0
    held: int = 0
    told: int = 0
    messages: int = 0


@dataclass(slots=True)
class Overall:
    """What concerns the home as a whole."""

    alive: float = 0.0
    """The last moment known to have been watched."""
    downtime: list[tuple[float, float]] = field(default_factory=list)
    has_learned: bool = False
    """False until the history at set-up has been read. Meanwhile only hazards are told."""
    day: int = 0
    days_lived: int = 0
    last_day_lived: int = 0
    paused_days: list[int] = field(default_factory=list)
    empty_days: Peaks = field(default_factory=Peaks)
    life: Life = field(default_factory=Life)
    warmth: Warmth = field(default_factory=Warmth)
    knows_things: bool = False
    """False until the history has been read for the habits of loads, meters and the household."""
    offered: set[str] = field(default_factory=set)
    """Ids of the rules that a weekly summary has offered."""
    statistics_read: int = 0
    """The local date, as an ordinal, on which long-term statistics were last read."""
    cycles_run: dict[str, float] = field(default_factory=dict)
    unreachable: frozenset[str] = frozenset()
    last_spoke: float = 0.0
    last_message: int = 0
    funnel: Funnel = field(default_factory=Funnel)
    data_calls: DailyCount = field(default_factory=DailyCount)
    provider_turns: DailyCount = field(default_factory=DailyCount)
    """The turns that went to a conversation provider."""
    days_asked: list[int] = field(default_factory=list)
    """When the orienting reflex last fired."""
    spoken_of: set[str] = field(default_factory=set)
    """Entities that residents' consolidated facts concern."""
    lowered: dict[str, float] = field(default_factory=dict)
    """Entities whose alerts are ignored, and since when they have been a step lower for it."""
    phrased_briefing: tuple[str, str] | None = None
    """The briefing as Sleep wrote it, and as a model put that."""
    summary: Summary | None = None
    welcome: Welcome | None = None
    """What the panel's first view shows, until it is dismissed."""
    facts: int = 0
    """The household's, without private ones."""
    unsettled: Waiting = field(default_factory=Waiting)
    """The new facts that Sleep has yet to hold against the older ones."""
    unshown: Waiting = field(default_factory=Waiting)
    """The facts that were picked up in passing, of which the next reply is to tell."""
    merged: Waiting = field(default_factory=Waiting)
    """Those that Sleep has put in an older one's place, of which the next reply is to tell too."""
    zone: str | None = None
    utc_offset: float = 0.0
    """Of the time zone that the habits were learned in."""
    doubted: dict[str, int] = field(default_factory=dict)
    """Hazard sensors that may be rain sensors, until an admin says. Each has the day on which it was last told."""
    unconverted: set[str] = field(default_factory=set)
    """Ids of the rules whose limits could not follow their sensor into a new unit."""
    upkeep: UpkeepHistory = field(default_factory=UpkeepHistory)
    errors: ErrorHistory = field(default_factory=ErrorHistory)
    progress: dict[str, Progress] = field(default_factory=dict)
    """By rule id."""
    members: dict[str, set[str]] = field(default_factory=dict)
    """By group of watches: the entities that have been seen to fit it, whether or not they still have their watch."""


@dataclass(slots=True)
class State:
    """The field names are the collections' names in the database."""

    overall: Overall = field(default_factory=Overall)
    statuses: Records[Status] = field(default_factory=Records)
    habits: Records[Habits] = field(default_factory=Records)
    memories: Records[Memory] = field(default_factory=Records)
    conditions: Records[Condition] = field(default_factory=Records)
    messages: Records[Message] = field(default_factory=Records)
    rules: Records[Rule] = field(default_factory=Records)
    expired: Records[Rule] = field(default_factory=Records)
    """Rules as they were before their end passed or was moved, kept in case it was the clock that was wrong."""
    suggestions: Records[Suggestion] = field(default_factory=Records)
    sequences: Records[Tallies] = field(default_factory=Records)

    @property
    def tallies(self) -> Tallies:
        return self.sequences.get("") or Tallies()

    @tallies.setter
    def tallies(self, tallies: Tallies) -> None:
        self.sequences.put("", tallies)

    def findings_of(self, subject: str) -> list[Finding]:
        """Return what is open about a subject. This goes through all conditions."""
        return [condition.finding for condition in self.conditions.values() if condition.finding.subject == subject]

    def touch_all(self) -> None:
        """Have every record written at the next save."""
        for each in fields(self):
            if isinstance(records := getattr(self, each.name), Records):
                records.dirty.update(records)

    def take_hazards(self, other: "State") -> None:
        """Take over what is vital, told yet or not, where this state lacks it or knows less of it."""
        known = {message.token: message for message in self.messages.values()}
        for message in other.messages.values():
            own = known.get(message.token)
            if not message.is_vital or (own and own.progress >= message.progress):
                continue
            number = own.id if own else self.next_message_id()
            self.messages.put(str(number), replace(message, id=number))
            for key in message.ended:
                if (condition := self.conditions.get(key)) and condition.message == number:
                    self.conditions.drop(key)
            for key, condition in other.conditions.items():
                if condition.message == message.id:
                    self.conditions.put(key, replace(condition, message=number))

    def next_message_id(self) -> int:
        # A rescued database may have its messages and not the `Overall` record.
        self.overall.last_message = max([self.overall.last_message, *(m.id for m in self.messages.values())]) + 1
        return self.overall.last_message

    def novelty(self, key: str) -> int:
        memory = self.memories.get(key)
        return memory.novelty if memory else 2

    def mention(self, key: str, at: float) -> None:
        day, memory = self.overall.days_lived, self.memories.get(key) or Memory()
        if day not in memory.mentions and (memory.mentions or len(self.memories) < _MOST_MEMORIES):
            self.memories.put(key, memory)
        memory.mention(day, at)
