"""A message as the engine knows it: its findings and its fate, not yet its words."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from secrets import token_hex
from typing import Self

from ..finding import Finding, Lane
from ..judging.aras import Decision, Reason
from ..kinds import LOST_TOGETHER, Feedback, Kind
from ..problems.handling import Handling, ProblemState
from ..problems.household import HOUSEHOLD, Call
from ..problems.normal import may_be_normal
from ..roles.shape import Urgency
from ..rules.rule import Rule, RuleKind
from ..sequences.habit_pairs import Suggestion
from .welcome import Welcome

# A message that lists more than this points at none of them.
MOST_NAMED = 5
# But each hazard is somewhere to go, so all are named. This many fit a push.
MOST_HAZARDS = 20
# In a chat each repeat is a message of its own. Besides the first and the latest, so many are kept up to date.
_EARLIER_COPIES = 2
_GRAVITY = {"moisture": 3, "burst": 3, "alarm": 5, "safety": 5, "test": 3}
_ANSWERS: dict[ProblemState | None, tuple[Feedback, ...]] = {
    **dict.fromkeys((ProblemState.OPEN, ProblemState.TOLD), (Feedback.TAKE, Feedback.SNOOZE)),
    ProblemState.TAKEN: (Feedback.SNOOZE,),
    ProblemState.SNOOZED: (Feedback.TAKE, Feedback.UNTIL_MORNING),
}


class Channel(StrEnum):
    """An interruption, the morning's round-up, the week's, or the one message after set-up."""

    ALERT = auto()
    BRIEFING = auto()
    SUMMARY = auto()
    WELCOME = auto()


@dataclass(frozen=True, slots=True)
class Receipt:
    """Which revision of a message a target has. Without a handle, it cannot be edited there."""

    handle: str | None
    revision: int
    round: int = 0
    at: float | None = None
    """When that round arrived. An edit does not move the times in the text."""
    earlier: tuple[str, ...] = ()
    """The handles of some earlier rounds, where each is a copy of its own."""
    state: ProblemState | None = None
    """What the copy says of the problem."""
    lines: int = 1
    """How many findings the copy tells."""

    @property
    def handles(self) -> list[str]:
        """Return those of all the copies that are kept up to date, the latest first."""
        return [self.handle, *reversed(self.earlier)] if self.handle else []

    def after(self, old: "Receipt") -> Self:
        """Take on the copies of an earlier round. While those are out of date, so is this."""
        copies = [handle for handle in reversed(old.handles) if handle != self.handle]
        if not copies:
            return self
        *earlier, latest = [*copies, self.handle] if self.handle else copies
        kept = (*earlier[:1], *earlier[1:][-_EARLIER_COPIES:])
        return replace(self, handle=latest, earlier=kept, revision=old.revision)


@dataclass(slots=True)
class Summary:
    """What Systems found."""

    suggestions: list[Suggestion] = field(default_factory=list)
    lowered: list[str] = field(default_factory=list)
    """Names."""
    refused: list[int] = field(default_factory=list)
    """The numbers of those that were refused one by one."""
    offers: list[tuple[RuleKind, str]] = field(default_factory=list)
    """Rules that would fit this home, each with the name of its thing."""
    is_early: bool = False
    """It was found at set-up, and waits for the end of the first week."""

    @property
    def offered(self) -> dict[int, Suggestion]:
        """Return the suggestions that still stand, by the numbers that the text gives them."""
        return {number: each for number, each in enumerate(self.suggestions, 1) if number not in self.refused}


@dataclass(slots=True)
class Message:
    """It is kept after it is sent, so that it can be edited, explained and answered."""

    id: int
    at: float
    channel: Channel
    decisions: list[Decision]
    left_over: int = 0
    """How many more things are waiting for the next briefing."""
    addressee: str | None = None
    summary: Summary | None = None
    welcome: Welcome | None = None
    asks: bool = False
    """It is an orienting reflex."""
    phrasing: str | None = None
    """A model's words for it, which stand until anything about it changes."""
    answered: bool = False
    is_spent: bool = False
    """Its being ignored has already lowered a priority."""
    ended: dict[str, float] = field(default_factory=dict)
    delivered: float | None = None
    feedback: Feedback | None = None
    revision: int = 0
    receipts: dict[str, Receipt] = field(default_factory=dict)
    in_outbox: bool = True
    token: str = field(default_factory=lambda: f"m{token_hex(4)}")
    """What its buttons and notifications know it by. After a restore or a fresh start, ids come round again."""
    is_announced: bool = False
    """The event entity has fired for it."""
    is_delayed: bool = False
    """The decision log says that it is waiting to be delivered."""
    is_dismissed: bool = False
    """Someone has cleared it from Home Assistant's notifications."""
    handling: Handling | None = None
    """An alert that tells of a problem has one."""
    round: int = 0
    """How often it has been told again."""
    calls: dict[str, Call] = field(default_factory=lambda: {HOUSEHOLD: Call()})
    """By recipient."""
    waiting: set[str] = field(default_factory=set)
    """The recipients who are to be called once their quiet hours are over."""
    askers: frozenset[str] | None = None
    """The users who alone asked for it. Empty is everyone."""
    is_shared: bool = False
    """More than one person's rule asked for it, or one person's and one for everyone."""
    made: list[Rule] = field(default_factory=list)
    """The rules that its button made."""
    replaced: list[Rule] = field(default_factory=list)
    """The rules that gave way to those, which Undo puts back."""

    @property
    def progress(self) -> tuple[int, int, bool, int, bool]:
        """Of two copies of a message, the later has more."""
        return (
            self.round,
            self.revision,
            not self.is_open,
            sum(1 + each.round for each in self.receipts.values()),
            self.is_announced,
        )

    @property
    def state(self) -> ProblemState | None:
        return self.handling.state(is_told=self.delivered is not None) if self.handling else None

    @property
    def is_open(self) -> bool:
        """Tell whether it is a problem that is not over."""
        return self.handling is not None and self.handling.over is None

    @property
    def findings(self) -> list[Finding]:
        return [decision.finding for decision in self.decisions]

    @property
    def lines(self) -> list[tuple[Decision, int]]:
        """Return what gets a sentence, each with how many more of the same cause it stands for."""
        if self.channel is Channel.ALERT:
            return _with_the_rest(self.decisions[: MOST_HAZARDS if self.is_hazard else MOST_NAMED], self.decisions)
        groups = by_cause(self.decisions)
        lines, spare = list[tuple[Decision, int]](), MOST_NAMED - len(groups)
        for group in groups:
            # Each cause gets a sentence, and what room is left goes to naming more of its entities.
            is_one_thing = group[0].finding.kind.description.has_one_line_a_cause  # a device, or an integration
            things = list({d.finding.cause: d for d in reversed(group)}.values())[::-1] if is_one_thing else group
            named = things[: 1 + max(spare, 0)]
            spare -= len(named) - 1
            lines += _with_the_rest(named, group)
        return lines

    @property
    def entities(self) -> list[str]:
        """Return the entities that the text is about. A welcome is about none, whichever it mentions."""
        if self.summary:
            return list(dict.fromkeys(e for s in self.summary.suggestions for e in (s.pair.trigger, s.pair.action)))
        return list(dict.fromkeys(d.finding.subject for d, _ in self.lines if d.finding.is_entity))

    @property
    def is_urgent(self) -> bool:
        return self.channel is Channel.ALERT and any(finding.lane is Lane.AT_ONCE for finding in self.findings)

    @property
    def urgency(self) -> Urgency:
        return self.urgency_of(self.findings)

    def urgency_of(self, findings: list[Finding]) -> Urgency:
        """Return the urgency of what is left of it."""
        urgencies = (finding.urgency for finding in findings if self.channel is Channel.ALERT)
        return max(urgencies, key=lambda urgency: urgency.rank, default=Urgency.LOW)

    @property
    def is_reminder(self) -> bool:
        return bool(self.decisions) and all(finding.is_repeat for finding in self.findings)

    @property
    def is_hazard(self) -> bool:
        return any(finding.kind is Kind.HAZARD for finding in self.findings)

    @property
    def is_vital(self) -> bool:
        return any(finding.kind.description.is_vital for finding in self.findings)

    @property
    def is_private(self) -> bool:
        """Tell whether only those whom it was sent to may read it."""
        return any(finding.is_private for finding in self.findings)

    @property
    def is_over(self) -> bool:
        return bool(self.decisions) and all(finding.key in self.ended for finding in self.findings)

    @property
    def has_made_a_rule(self) -> bool:
        return self.feedback in (Feedback.MUTE, Feedback.NORMAL, Feedback.NOT_A_HAZARD)

    @property
    def is_doubted(self) -> bool:
        """Tell whether it asks if its sensor is a hazard at all."""
        return self.feedback is None and any(decision.reason is Reason.DOUBTED for decision in self.decisions)

    @property
    def gravity(self) -> int:
        """Rank it: danger to life, any other alarm, one that has ended, a leak, what is urgent, an alert."""
        gravest = max(map(gravity_of, self.findings), default=0)
        if gravest and not self.is_over:
            return gravest
        if gravest > _GRAVITY["moisture"]:
            return 4
        return 2 if self.is_urgent else int(self.channel is Channel.ALERT)

    @property
    def buttons(self) -> tuple[Feedback, ...]:
        if self.welcome:
            return ()
        if self.summary:
            return (Feedback.YAML, Feedback.REFUSE) if self.summary.offered and not self.feedback else ()
        if self.has_made_a_rule:
            return Feedback.WHY, Feedback.UNDO
        answers = _ANSWERS.get(self.state, ())
        if self.is_vital:  # no button may silence the next
            return *answers, Feedback.WHY, *[Feedback.REAL_HAZARD] * self.is_doubted
        # Under a briefing of several things, "this" would be anyone's guess.
        is_clear = self.channel is Channel.ALERT or len(self.lines) == 1
        comes_again = not any((each.kind, each.phrase) == (Kind.NOTICE, "once") for each in self.findings)
        offered = {
            Feedback.USEFUL: not (answers or self.feedback),
            Feedback.NORMAL: is_clear and all(map(may_be_normal, self.findings)),
            Feedback.MUTE: is_clear and comes_again and not self.is_shared,  # nobody may speak for the other
        }
        return *answers, Feedback.WHY, *(button for button, is_offered in offered.items() if is_offered)

    def accepts(self, feedback: Feedback) -> bool:
        """Tell whether an answer applies. "Useful" can be said of any message, though a problem has no room for it."""
        return feedback in self.buttons or (feedback is Feedback.USEFUL and bool(self.decisions) and not self.feedback)


def gravity_of(finding: Finding) -> int:
    """Rank what is critical: danger to life, any other alarm, a leak. All else is 0."""
    return _GRAVITY.get(finding.phrase, 6) if finding.urgency is Urgency.CRITICAL else 0


def _with_the_rest(named: list[Decision], group: list[Decision]) -> list[tuple[Decision, int]]:
    return [(decision, len(group) - len(named) if decision is named[-1] else 0) for decision in named]


def by_cause(decisions: list[Decision]) -> list[list[Decision]]:
    """Group decisions, keeping their order."""
    groups: dict[str, list[Decision]] = {}
    losses: list[float] = []
    for decision in decisions:
        finding = decision.finding
        groups.setdefault(_loss(finding, losses) or finding.cause or finding.key, []).append(decision)
    return list(groups.values())


def _loss(finding: Finding, losses: list[float]) -> str | None:
    """Name what became unreachable together, as everything behind one router does."""
    if finding.phrase != finding.kind.description.lost_phrase:
        return None
    at = next((at for at in losses if abs(at - finding.since) <= LOST_TOGETHER), None)
    if at is None:
        losses.append(at := finding.since)
    return f"lost:{at}"
