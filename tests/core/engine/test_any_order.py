"""Whatever happens in a home, in whatever order, and whatever a model says of it."""

from collections import Counter
from datetime import UTC, datetime

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from custom_components.permear.core.clock import DAY, HOUR, MINUTE
from custom_components.permear.core.detectors.asked.submitted import Submission
from custom_components.permear.core.engine.effects import Ask, Send, SleepDue, drain
from custom_components.permear.core.engine.engine import Engine
from custom_components.permear.core.engine.message import Channel
from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.engine.state import State
from custom_components.permear.core.entity import Entity
from custom_components.permear.core.judging.aras import Sensitivity
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.rules.rule import Rule, RuleKind

START = datetime(2026, 2, 2, tzinfo=UTC).timestamp()
SMOKE = "binary_sensor.smoke"
CLASSES = {SMOKE: "smoke", "binary_sensor.front": "door", "binary_sensor.garage": "garage_door", "switch.dryer": None}
ids = st.sampled_from(list(CLASSES))
steps = st.one_of(
    st.tuples(st.just("set"), ids, st.sampled_from(["on", "off", "unavailable"])),
    st.tuples(st.just("set"), ids, st.sampled_from(["on", "off"])),
    st.tuples(st.just("wait"), st.sampled_from([1, 5 * MINUTE, HOUR, 4 * HOUR, DAY])),
    st.tuples(st.just("submit"), st.text("abcdef", min_size=4, max_size=6), st.integers(0, 2)),
    st.tuples(st.just("rule"), ids, st.sampled_from([RuleKind.LESS, RuleKind.MUTE])),
    st.tuples(st.just("answer"), st.lists(st.booleans(), max_size=3)),
)


class Run:
    def __init__(self, sensitivity):
        self.engine = Engine(Settings(sensitivity=sensitivity), State(), START)
        self.engine.triage.has_model = True
        self.sent, self.asks, self.alarms, self.is_smoking = [], [], 0, False
        for entity_id, device_class in CLASSES.items():
            self.engine.watch(Entity(entity_id, entity_id, device_class), "off", START)
        self.engine.adopt(None)

    def set(self, entity_id, state):
        if entity_id == SMOKE and state != "unavailable":
            self.alarms += state == "on" and not self.is_smoking
            self.is_smoking = state == "on"
        self.engine.observe(entity_id, state, self.engine.clock.now)

    def wait(self, seconds):
        end = self.engine.clock.now + seconds
        while self.engine.clock.now < end:
            self.engine.advance(min(self.engine.due, end))
            self.act()

    def submit(self, text, priority):
        self.engine.submit(Submission(text, priority=priority))

    def rule(self, entity_id, kind):
        muted = Kind.HAZARD if kind is RuleKind.MUTE else None
        self.engine.rulebook.add(Rule(kind=kind, subject=entity_id, finding=muted, created=self.engine.clock.now))

    def answer(self, verdicts):
        for ask in drain(self.asks):
            self.engine.triage.answer(ask, dict(enumerate(verdicts)))

    def act(self):
        for effect in drain(self.engine.output.effects):
            match effect:
                case Send(message):
                    self.engine.dispatch.delivered(message, self.engine.clock.now)
                    self.sent.append(message)
                case Ask():
                    self.asks.append(effect)
                case SleepDue():
                    self.engine.sleep.consolidate(drain(self.engine.output.events))
                    self.engine.end_sleep()


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=[HealthCheck.too_slow])
@given(st.sampled_from(Sensitivity), st.lists(steps, min_size=30, max_size=60))
def test_scores_stay_in_range_the_budget_holds_and_every_alarm_is_told_at_once(sensitivity, story):
    run = Run(sensitivity)
    for verb, *arguments in story:
        getattr(run, verb)(*arguments)
        run.act()
        assert sum(len(message.findings) for message in run.sent if message.is_hazard) == run.alarms

    for score in (decision.score for decision in run.engine.output.decisions):
        assert {score.novelty, score.priority, -score.user_match} <= {0, 1, 2}
        assert 0 <= score.anomaly <= 1
        assert 2 <= score.threshold <= 5
    unprompted = [m for m in run.sent if m.channel is Channel.ALERT and not m.urgency.is_pressing]
    assert (
        max(Counter((m.delivered // DAY, m.findings[0].kind is Kind.SUBMITTED) for m in unprompted).values(), default=0)
        <= 3
    )
