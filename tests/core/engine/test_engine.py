"""States and time in, effects out."""

from datetime import UTC

import pytest

from custom_components.permear.core.clock import DAY, HOUR, MINUTE
from custom_components.permear.core.engine.effects import Handled, Renamed, Revise, Send, SleepDue
from custom_components.permear.core.finding import Overrun, Quote
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.rules.rule import Check, Rule, RuleKind
from custom_components.permear.core.watching.track import Charge
from custom_components.permear.language.writing.words import Words

GATE, SMOKE, CELL = "binary_sensor.gate", "binary_sensor.smoke", "sensor.cell"


@pytest.fixture
def gate(bench):
    """A gate that has shut within ten seconds on each of five days, and has just been opened at noon."""
    bench.add(GATE, "off", "garage_door")
    bench.wait(12 * HOUR)
    for _ in range(5):
        bench.set(GATE, "on")
        bench.wait(9)
        bench.set(GATE, "off")
        bench.wait(DAY - 11)
    bench.sent.clear()
    bench.effects.clear()
    bench.set(GATE, "on")
    return bench


def test_a_condition_is_sent_once_with_its_evidence_and_revised_when_it_ends(gate):
    gate.wait(19 * MINUTE)
    assert gate.sent == []
    gate.wait(2 * HOUR)
    [message] = gate.sent
    assert message.findings[0].evidence == Overrun(pytest.approx(10))
    gate.set(GATE, "off")
    assert [type(effect) for effect in gate.effects] == [Send, Revise, Revise, Handled]
    assert message.is_over


def test_a_restart_neither_repeats_a_message_nor_loses_its_end(gate):
    gate.wait(HOUR)
    gate.restart(after=MINUTE)
    gate.wait(HOUR)
    gate.set(GATE, "off")
    assert gate.texts == ["Gate was open for 2 h. It was shut at 14:01."]


def test_time_that_was_not_watched_counts_toward_no_limit(gate):
    gate.restart(after=3 * HOUR)
    gate.wait(19 * MINUTE)
    assert gate.sent == []
    gate.wait(2 * MINUTE)
    assert len(gate.sent) == 1


def test_what_a_rule_excused_is_told_once_the_rule_ends(gate):
    mute = Rule(kind=RuleKind.MUTE, subject=GATE, finding=Kind.LEFT_ON, created=gate.now, until=gate.now + HOUR)
    gate.engine.rulebook.add(mute)
    gate.wait(HOUR - 1)
    assert gate.sent == []
    gate.wait(2)
    assert len(gate.sent) == 1


def test_a_renamed_entity_keeps_its_open_watch(bench):
    bench.add("sensor.old", "5", "temperature", uid="1")
    bench.engine.rulebook.add(
        Rule(kind=RuleKind.WATCH, subject="sensor.old", created=bench.now, trigger=Check(above=3))
    )
    bench.add("sensor.new", "5", "temperature", uid="1")
    bench.wait(HOUR)
    [condition] = bench.engine.state.conditions.values()
    assert [condition.finding.rule_id] == list(bench.engine.state.rules)
    assert (len(bench.sent), bench.effects[-1]) == (1, Renamed("sensor.old", "sensor.new"))


def test_setting_the_clock_moves_moments_and_not_levels(bench):
    bench.add(CELL, "15", "battery", unit="%")
    status = bench.engine.state.statuses[CELL]
    low_since, jumps = status.moments["low"], [DAY]
    bench.engine.clock_jump = lambda: jumps.pop() if jumps else 0
    bench.engine.advance(bench.now + DAY)
    assert (status.moments["low"], status.charge) == (low_since + DAY, Charge(15, 15))


def test_sleep_is_due_once_after_days_of_downtime(bench):
    bench.restart(after=3 * DAY + 12 * HOUR)
    bench.wait(HOUR)
    assert bench.effects == [SleepDue()]


def test_only_hazards_and_what_was_asked_for_are_told_before_the_history_is_learned(gate):
    gate.engine.state.overall.has_learned = False
    gate.add(SMOKE, "on", "smoke")
    gate.wait(HOUR)
    assert [message.findings[0].kind for message in gate.sent] == [Kind.HAZARD]


def test_a_repeated_error_is_counted_in_its_evidence(bench):
    for number in range(5):
        bench.engine.report_error("Printer", f"Job {number} failed", 2)
        bench.wait(HOUR)
    [condition] = bench.engine.state.conditions.values()
    assert condition.finding.evidence == Quote("Job 3 failed", times=10)


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_has_a_description_and_its_sentences(kind):
    words = Words.load("en", UTC)
    assert words.say(f"why.{kind}")
    section = kind.description.sentence.format(kind=kind, phrase="").rstrip(".")
    catalogue = words._catalogue
    for part in section.split("."):
        catalogue = catalogue[part]
    assert catalogue
