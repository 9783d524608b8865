"""When conditions are judged: at once, at the Heartbeat, after a model's verdict, or for the briefing."""

from collections.abc import Mapping

from ...finding import Lane
from ...judging.aras import Decision, Outcome, Reason, break_tie
from ..conditions import Conditions
from ..effects import Ask, Output, drain
from ..state import Condition, Phase, State
from ..watcher import Watcher
from .dispatch import Dispatch
from .judge import Judge

_BY_THE_FIXED_RULE = (Reason.MATTERS, Reason.MINOR, Reason.ORDINARY, Reason.NO_BRIEFING)


class Triage:
    """Everything is re-checked here, just before it is judged."""

    def __init__(
        self, state: State, conditions: Conditions, watcher: Watcher, judge: Judge, dispatch: Dispatch, output: Output
    ) -> None:
        self._state = state
        self._conditions = conditions
        self._watcher = watcher
        self._judge = judge
        self._dispatch = dispatch
        self._output = output
        self._asked: dict[str, Condition] = {}
        self.has_model = False

    def at_once(self) -> None:
        """Judge what cannot wait, and take up again what a rule no longer excuses."""
        if self._conditions.urgent:
            conditions = {condition.finding.key: condition for condition in drain(self._conditions.urgent)}.values()
            for condition in conditions:
                if condition.phase is Phase.EXCUSED and not self._judge.excuse(condition.finding):
                    condition.phase = Phase.WAITING
            self.judge_now([condition for condition in conditions if condition.finding.lane is Lane.AT_ONCE])

    def judge_now(self, conditions: list[Condition]) -> list[Decision]:
        """Return what became of those that were ready."""
        decisions = self._decide(conditions)
        return self._dispatch.carry_out(decisions) if decisions else []

    def heartbeat(self) -> None:
        """Judge all that has arisen since the last one and still holds. The gray zone goes to the model, if any."""
        self._conditions.prune()
        decisions = self._decide(self._conditions.in_phase(Phase.WAITING))
        ties = [decision for decision in decisions if self.has_model and self._is_a_tie(decision)]
        self._asked |= {tie.finding.key: self._state.conditions[tie.finding.key] for tie in ties}
        self._dispatch.carry_out([decision for decision in decisions if decision.finding.key not in self._asked])
        if ties:
            self._output.effects.append(Ask(ties))

    def answer(self, ask: Ask, verdicts: Mapping[int, bool]) -> None:
        """Take a model's verdicts, by position. What it left out falls to the fixed rule."""
        keys = [decision.finding.key for decision in ask.decisions]
        asked = [self._asked.pop(key) for key in keys]
        still_open = [
            condition for condition in asked if self._state.conditions.get(condition.finding.key) is condition
        ]
        by_key = {key: verdicts.get(position) for position, key in enumerate(keys)}
        self._dispatch.carry_out(
            [break_tie(d, by_key.get(d.finding.key)) if self._is_a_tie(d) else d for d in self._decide(still_open)]
        )

    def write_briefing(self) -> list[Condition]:
        """Return what the briefing would hold now. It stays on the stored conditions until it is sent."""
        self._conditions.prune()
        self.judge_now([c for c in self._conditions.in_phase(Phase.WAITING) if c.finding.lane is Lane.BRIEFING])
        held = self._conditions.in_phase(Phase.HELD)
        return [c for c in held if c.handling is None and self._watcher.can_confirm(c.finding)]

    def _decide(self, conditions: list[Condition]) -> list[Decision]:
        return [self._judge.decide(condition) for condition in conditions if self._is_ready(condition)]

    def _is_ready(self, condition: Condition) -> bool:
        finding = condition.finding
        if condition.phase is not Phase.WAITING or finding.key in self._asked:
            return False
        if not self._state.overall.has_learned:
            return not finding.kind.description.is_noticed
        return self._watcher.can_confirm(finding)

    def _is_a_tie(self, decision: Decision) -> bool:
        track = self._watcher.tracks.get(decision.finding.subject)
        return (
            decision.score.outcome is Outcome.GRAY
            and decision.reason in _BY_THE_FIXED_RULE
            and decision.finding.lane is Lane.HEARTBEAT
            and track is not None
            and track.entity.exposed
        )
