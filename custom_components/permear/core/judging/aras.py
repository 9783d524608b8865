"""ARAS, the filter: four axes, a moving threshold and three outcomes."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from ..clock import DAY
from ..finding import Finding, Lane
from ..roles.shape import Urgency


class Sensitivity(StrEnum):
    """The only knob."""

    SENSITIVE = auto()
    BALANCED = auto()
    QUIET = auto()


THRESHOLDS = {Sensitivity.SENSITIVE: (2, 3), Sensitivity.BALANCED: (2, 4), Sensitivity.QUIET: (3, 5)}
# The fixed rule tells the same anomalies under any threshold, so the knob also moves the detectors' limits.
PATIENCE = {Sensitivity.SENSITIVE: 0.85, Sensitivity.BALANCED: 1.0, Sensitivity.QUIET: 1.5}

_SUPPRESSED_UP_TO = 1
_ANOMALOUS = 0.5
_RELAXES_FROM, _RELAXED_BY = 7 * DAY, 21 * DAY


class Outcome(StrEnum):
    """What the score alone says."""

    EMIT = auto()
    GRAY = auto()
    SUPPRESS = auto()


class Verdict(StrEnum):
    """What becomes of a finding."""

    TELL = auto()
    BRIEF = auto()
    DROP = auto()
    WAIT = auto()
    """It is to be told, but has not been delivered."""


class Reason(StrEnum):
    """Why. Each has a sentence in the message catalogues."""

    HAZARD = auto()
    THRESHOLD = auto()
    MATTERS = auto()
    MINOR = auto()
    MODEL_YES = auto()
    MODEL_NO = auto()
    TAUGHT = auto()
    CONDITION = auto()
    CAN_WAIT = auto()
    BRIEFED = auto()
    NO_BRIEFING = auto()
    BUDGET = auto()
    ORDINARY = auto()
    ROUTINE = auto()
    MUTED = auto()
    LESS = auto()
    NOT_A_HAZARD = auto()
    SAME_CAUSE = auto()
    OVER = auto()
    UNDELIVERED = auto()
    DELAYED = auto()
    DOUBTED = auto()
    ASKED_TODAY = auto()
    QUIET_HOURS = auto()
    ALREADY_TOLD = auto()


@dataclass(frozen=True, slots=True)
class Score:
    """The four axes, and the threshold that their sum met."""

    novelty: int
    anomaly: float
    priority: int
    user_match: int
    threshold: float

    @property
    def total(self) -> float:
        return self.novelty + self.anomaly + self.priority + self.user_match

    @property
    def is_anomalous(self) -> bool:
        return self.anomaly >= _ANOMALOUS

    @property
    def outcome(self) -> Outcome:
        if self.user_match < 0:
            return Outcome.GRAY if self.anomaly >= 1 else Outcome.SUPPRESS
        if self.total <= _SUPPRESSED_UP_TO:
            return Outcome.SUPPRESS
        return Outcome.EMIT if self.total >= self.threshold else Outcome.GRAY


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry of the decision log."""

    at: float
    finding: Finding
    score: Score
    verdict: Verdict
    reason: Reason


def maturity(consolidated: int, entities: int) -> float:
    """Return 0 for a new install, and 1 once half of what produces events is well known."""
    return min(consolidated / entities / 0.5, 1.0) if entities else 0.0


def threshold(sensitivity: Sensitivity, matured: float, silence: float) -> float:
    """Return the score to reach: it rises with maturity, and slides back as a long silence wears the habit off."""
    least, most = THRESHOLDS[sensitivity]
    worn = min(max((silence - _RELAXES_FROM) / (_RELAXED_BY - _RELAXES_FROM), 0.0), 1.0)
    return least + matured * (1 - worn) * (most - least)


def decide(finding: Finding, score: Score) -> tuple[Verdict, Reason]:
    """Judge a finding with no model: by its outcome and, in the gray zone, by the fixed rule."""
    if finding.kind.description.is_always_told:
        if finding.rule_id and finding.lane is Lane.BRIEFING:
            return Verdict.BRIEF, Reason.CAN_WAIT
        return Verdict.TELL, Reason.HAZARD if finding.urgency is Urgency.CRITICAL else Reason.TAUGHT
    outcome = score.outcome
    if outcome is Outcome.SUPPRESS:
        return Verdict.DROP, Reason.LESS if score.user_match else Reason.ROUTINE
    if finding.lane is Lane.BRIEFING:
        return Verdict.BRIEF, Reason.CAN_WAIT
    if outcome is Outcome.EMIT:
        return Verdict.TELL, Reason.THRESHOLD
    if not score.is_anomalous:
        return Verdict.DROP, Reason.ORDINARY
    return (Verdict.TELL, Reason.MATTERS) if score.priority else (Verdict.BRIEF, Reason.MINOR)


def break_tie(decision: Decision, worth_telling: bool | None) -> Decision:
    """Apply a model's verdict on the gray zone. It can put an anomaly off until the briefing, but not bury it."""
    if worth_telling is None:
        return decision
    if worth_telling:
        return replace(decision, verdict=Verdict.TELL, reason=Reason.MODEL_YES)
    verdict = Verdict.BRIEF if decision.score.is_anomalous else Verdict.DROP
    return replace(decision, verdict=verdict, reason=Reason.MODEL_NO)
