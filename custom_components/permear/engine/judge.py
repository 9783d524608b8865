"""Scoring a condition with what the home remembers and what its residents have said."""

from ..attention import aras
from ..attention.aras import Decision, Reason, Score, Sensitivity, Verdict
from ..attention.finding import Kind
from ..attention.house import House
from ..attention.rules import RuleKind
from .state import Condition, State


class Judge:
    """Applies ARAS and the rules."""

    def __init__(self, state: State, house: House, sensitivity: Sensitivity) -> None:
        self._state = state
        self._house = house
        self._sensitivity = sensitivity
        self.maturity = 0.0
        self.take_stock()

    def take_stock(self) -> None:
        """Work out the maturity, which changes only when tiers move."""
        prefix = f"{Kind.CHANGE}:"
        entities = [memory for key, memory in self._state.memories.items() if key.startswith(prefix)]
        self.maturity = aras.maturity(sum(memory.is_consolidated for memory in entities), len(entities))

    @property
    def threshold(self) -> float:
        silence = self._house.clock.elapsed(self._state.ledger.last_spoke)
        return aras.threshold(self._sensitivity, self.maturity, silence)

    def score(self, condition: Condition) -> Score:
        finding, rules = condition.finding, self._house.rules
        if finding.kind is Kind.HAZARD:
            return Score(condition.novelty, finding.anomaly, finding.priority, 0, self.threshold)
        priority = rules.priority(finding.subject)
        return Score(
            novelty=condition.novelty,
            anomaly=finding.anomaly,
            priority=finding.priority if priority is None else priority,
            user_match=-2 if rules.find(RuleKind.LESS, finding.subject) else 0,
            threshold=self.threshold,
        )

    def decide(self, condition: Condition) -> Decision:
        finding, rules, score = condition.finding, self._house.rules, self.score(condition)
        verdict, reason = aras.decide(finding, score)
        if finding.kind is Kind.HAZARD:
            if rules.find(RuleKind.NOT_A_HAZARD, finding.subject):
                verdict, reason = Verdict.DROP, Reason.NOT_A_HAZARD
        elif rules.mutes(finding):
            verdict, reason = Verdict.DROP, Reason.MUTED
        return Decision(self._house.clock.now, finding, score, verdict, reason)
