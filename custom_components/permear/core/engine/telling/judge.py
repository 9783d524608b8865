"""Scoring a condition with what the home remembers and what its residents have said."""

from collections import Counter

from ...clock import DAY
from ...entity import DOUBTFUL_HAZARDS, Signal
from ...finding import Finding
from ...judging import aras
from ...judging.aras import Decision, Reason, Score, Sensitivity, Verdict
from ...judging.tiers import Tier
from ...kinds import Kind
from ...roles.role import Role
from ...rules.rule import Rule, RuleKind, When
from ...watching.circumstances import holds
from ...watching.house import House
from ...watching.track import Track
from ..state import Condition, State
from .asking import asking_for


class Judge:
    """Applies ARAS and the rules."""

    def __init__(self, state: State, house: House, sensitivity: Sensitivity, *, gives_briefing: bool) -> None:
        self._state = state
        self._house = house
        self._sensitivity = sensitivity
        self.gives_briefing = gives_briefing
        self.maturity = 0.0
        self.recount_maturity()

    def recount_maturity(self) -> None:
        """Work out the maturity, which changes only when tiers move."""
        self._tiers = Counter[Tier]()
        prefix = f"{Kind.CHANGE}:"
        entities = [memory for key, memory in self._state.memories.items() if key.startswith(prefix)]
        self.maturity = aras.maturity(sum(memory.is_consolidated for memory in entities), len(entities))

    @property
    def tiers(self) -> Counter[Tier]:
        """Count the memories. Tiers move in Sleep, so by day it is only worth doing again when there are new ones."""
        if self._tiers.total() != len(self._state.memories):
            self._tiers = Counter(memory.tier for memory in self._state.memories.values())
        return self._tiers

    @property
    def threshold(self) -> float:
        silence = self._house.clock.elapsed(self._state.overall.last_spoke)
        return aras.threshold(self._sensitivity, self.maturity, silence)

    def score(self, condition: Condition) -> Score:
        finding = condition.finding
        if finding.kind.description.is_always_told:
            return Score(condition.novelty, finding.anomaly, finding.priority, 0, self.threshold)
        less = self._house.rules.find(RuleKind.LESS, finding.subject) is not None
        priority = self.priority(finding.subject, finding.priority)
        return Score(condition.novelty, finding.anomaly, priority, -2 * less, self.threshold)

    def priority(self, subject: str, default: int) -> int:
        """Return the user's setting or else the default, moved by what residents have said and what they ignore."""
        rules, overall = self._house.rules, self._state.overall
        if (chosen := rules.priority(subject)) is not None:
            return chosen
        spoken_of = subject in overall.spoken_of or rules.find(RuleKind.BASELINE, subject) is not None
        raised = spoken_of and not rules.find(RuleKind.LESS, subject)
        return min(max(default + raised - (subject in overall.lowered), 0), 2)

    def decide(self, condition: Condition) -> Decision:
        finding, score = condition.finding, self.score(condition)
        excuse = self.excuse(finding)
        if finding.kind is Kind.CHANGE and not excuse and self._was_told_today(finding.subject):
            excuse = Reason.ALREADY_TOLD
        verdict, reason = (Verdict.DROP, excuse) if excuse else aras.decide(finding, score)
        if reason is Reason.HAZARD and self._is_doubted(finding):
            reason = Reason.DOUBTED
        if verdict is Verdict.BRIEF and not (self.gives_briefing or self._is_always_briefed(finding)):
            reason = Reason.NO_BRIEFING
        return Decision(self._house.clock.now, finding, score, verdict, reason)

    def excuse(self, finding: Finding) -> Reason | None:
        """Name the rule, if any, that keeps a finding from being told. No spoken rule silences a hazard."""
        rules, subject = self._house.rules, finding.subject
        if finding.kind is Kind.HAZARD:
            if finding.phrase in DOUBTFUL_HAZARDS and rules.find(RuleKind.NOT_A_HAZARD, subject):
                return Reason.NOT_A_HAZARD
            was_asked = self._is_doubted(finding) and self._state.overall.doubted[subject] == self._house.clock.day
            return Reason.ASKED_TODAY if was_asked else None
        if (asking := asking_for(finding, self._state, self._house)) is not None:
            if (reason := self._withdrawn(asking, subject)) or finding.rule_id:
                return reason
        elif finding.kind.description.is_vital:
            return None
        elif any(rule.when is None or self._counts(finding, rule.when) for rule in rules.mutes_of(finding)):
            return Reason.MUTED
        rule = rules.find(RuleKind.CONDITION, subject)
        is_about_the_sensor = finding.kind.description.is_about_the_sensor
        # "The window only matters when the heating is on" is about airing, and must not hide a break-in.
        track = self._house.tracks.get(subject)
        is_a_break_in = finding.kind is Kind.WHILE_AWAY and track is not None and track.entity.device_class == "window"
        if rule and rule.when and not (is_about_the_sensor or is_a_break_in) and not self._counts(finding, rule.when):
            return Reason.CONDITION
        return None

    def _is_always_briefed(self, finding: Finding) -> bool:
        """Tell what someone has asked for, and trouble with what raises alarms, such as its battery."""
        tracks = self._house.tracks
        if (track := tracks.get(finding.subject)) is None or finding.rule_id:
            return bool(finding.rule_id)
        device = track.entity.device
        parts = [part for part in tracks.values() if part.entity.device == device] if device else [track]
        return any(map(_raises_alarms, parts))

    def _was_told_today(self, subject: str) -> bool:
        recent = (m for m in self._state.messages.values() if m.handling and self._house.clock.now - m.at < DAY)
        return any(decision.finding.subject == subject for message in recent for decision in message.decisions)

    def _is_doubted(self, finding: Finding) -> bool:
        return finding.phrase in DOUBTFUL_HAZARDS and finding.subject in self._state.overall.doubted

    def _withdrawn(self, asking: list[Rule], subject: str) -> Reason | None:
        """Tell whether all who asked for it have since removed their rule, or said to stop."""
        against = [self._house.rules.against(rule, subject) for rule in asking]
        if not all(against):
            return None
        return Reason.LESS if any(rule and rule.kind is RuleKind.LESS for rule in against) else Reason.MUTED

    def _counts(self, finding: Finding, when: When) -> bool:
        now, track = self._house.clock.now, self._house.tracks.get(finding.subject)
        has_stopped = finding.momentary and track is not None and not track.status.active
        end = track.status.since if track and has_stopped else now
        is_long_enough = when.lasting is None or end - finding.since >= when.lasting
        return is_long_enough and holds(when, self._house, finding.since if finding.momentary else now)


def _raises_alarms(track: Track) -> bool:
    measures_gas = track.entity.device_class == "carbon_monoxide"
    return track.signal is Signal.HAZARD or measures_gas or track.role in (Role.CALL_BUTTON, Role.WATER_MAIN)
