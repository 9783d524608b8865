import pytest

from custom_components.permear.core.clock import DAY
from custom_components.permear.core.engine.cycles.systems import ignored
from custom_components.permear.core.finding import Finding, Lane
from custom_components.permear.core.judging import budget
from custom_components.permear.core.judging.aras import (
    Decision,
    Outcome,
    Reason,
    Score,
    Sensitivity,
    Verdict,
    break_tie,
    decide,
    maturity,
    threshold,
)
from custom_components.permear.core.judging.tiers import Memory, Tier
from custom_components.permear.core.kinds import Kind


def decision(novelty, anomaly, priority, match=0, *, kind=Kind.LEFT_ON, lane=Lane.HEARTBEAT):
    finding = Finding(kind=kind, subject="switch.x", name="X", phrase="on", since=0, lane=lane)
    score = Score(novelty, anomaly, priority, match, threshold=4)
    return Decision(0, finding, score, *decide(finding, score))


@pytest.mark.parametrize(
    ("axes", "outcome", "verdict"),
    [
        ((0, 1, 0), Outcome.SUPPRESS, Verdict.DROP),
        ((2, 0, 0), Outcome.GRAY, Verdict.DROP),
        ((2, 1, 0), Outcome.GRAY, Verdict.BRIEF),
        ((0, 1, 1), Outcome.GRAY, Verdict.TELL),
        ((2, 1, 1), Outcome.EMIT, Verdict.TELL),
        ((2, 0, 2, -2), Outcome.SUPPRESS, Verdict.DROP),
        ((0, 1, 0, -2), Outcome.GRAY, Verdict.BRIEF),
    ],
)
def test_the_score_gives_the_outcome_and_the_fixed_rule_settles_the_gray(axes, outcome, verdict):
    made = decision(*axes)
    assert (made.score.outcome, made.verdict) == (outcome, verdict)


@pytest.mark.parametrize("kind", [Kind.HAZARD, Kind.TAUGHT])
def test_a_hazard_or_a_taught_rule_is_told_at_any_score(kind):
    assert decision(0, 0, 0, -2, kind=kind).verdict is Verdict.TELL


def test_what_can_wait_goes_to_the_briefing_at_any_score():
    assert decision(2, 1, 2, lane=Lane.BRIEFING).verdict is Verdict.BRIEF


def test_a_model_can_put_an_anomaly_off_but_not_bury_it():
    anomaly, novelty = decision(0, 1, 1), decision(2, 0, 0)
    assert break_tie(anomaly, None) == anomaly
    assert break_tie(anomaly, False).verdict is Verdict.BRIEF
    assert break_tie(novelty, False).verdict is Verdict.DROP
    assert (break_tie(novelty, True).verdict, break_tie(novelty, True).reason) == (Verdict.TELL, Reason.MODEL_YES)


def test_maturity_is_whole_when_half_the_home_is_known():
    assert [maturity(*counts) for counts in ((0, 0), (0, 8), (2, 8), (4, 8), (8, 8))] == [0, 0, 0.5, 1, 1]


def test_the_threshold_spans_the_sensitivitys_range_and_slides_back_in_silence():
    assert [(threshold(each, 0, 0), threshold(each, 1, 0)) for each in Sensitivity] == [(2, 3), (2, 4), (3, 5)]
    assert [threshold(Sensitivity.BALANCED, 1, days * DAY) for days in (7, 14, 21, 99)] == [4, 3, 2, 2]


def test_the_budget_keeps_its_last_message_for_what_matters_and_gives_novelty_one():
    matters, minor, new = decision(2, 1, 1), decision(2, 1, 0), decision(2, 0, 0)
    entry = decision(2, 1, 2, kind=Kind.WHILE_AWAY, lane=Lane.AT_ONCE)
    assert budget.allows(matters, [minor, minor, entry])
    assert not budget.allows(minor, [minor, minor])
    assert not budget.allows(new, [new])
    assert not budget.allows(matters, [matters] * 3)
    assert budget.allows(entry, [matters] * 3)


def test_only_a_long_run_of_ignored_alerts_counts_and_only_where_others_are_answered():
    others = [("other", True)] * 3 + [("other", False)] * 5
    assert ignored([("door", False)] * 6 + others) == ["door"]
    assert ignored([("door", False)] * 5 + others) == []
    assert ignored([("door", False)] * 9 + [("door", True)] + others) == []
    assert ignored([("door", False)] * 6 + [(f"other {n}", n % 8 == 0) for n in range(24)]) == []


def moves(mentioned, days):
    memory, moved = Memory(), {}
    for day in range(days):
        for _ in range(3 * (day in mentioned)):
            memory.mention(day, 0)
        if memory.settle(day):
            moved[day] = memory.tier
    return moved


def test_a_stable_memory_comes_down_a_tier_at_a_time():
    assert moves(range(10), 200) == {
        2: Tier.ACTIVE,
        9: Tier.STABLE,
        99: Tier.ACTIVE,
        129: Tier.EPHEMERAL,
        136: Tier.FADED,
    }


def test_mentions_from_before_it_faded_or_too_far_apart_promote_nothing():
    assert moves((0, 1, 10), 12) == {8: Tier.FADED}
    assert moves((0, 1, 2, *range(20, 200, 20)), 200) == {2: Tier.ACTIVE}
