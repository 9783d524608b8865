import pytest

from custom_components.permear.core.detectors.activity.left_on import LeftOn
from custom_components.permear.core.detectors.upkeep.outage import Outage
from custom_components.permear.core.engine import watcher
from custom_components.permear.core.engine.cycles.schedule import Schedule
from custom_components.permear.core.engine.cycles.sleep import Sleep
from custom_components.permear.core.engine.rulebook import Rulebook
from custom_components.permear.core.engine.telling.judge import Judge
from custom_components.permear.core.engine.telling.triage import Triage
from tests.home import Holding, opens

from .conftest import SMOKE, errors

pytestmark = pytest.mark.allow_errors("(?s)A part has failed.*ZeroDivisionError")

DOOR, LEAK = "binary_sensor.door", "binary_sensor.leak"


def broken(*_, **__):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("owner", "name", "part"),
    [
        (LeftOn, "check", "left_on"),
        (watcher, "check_watches", "taught"),
        (watcher, "take_stock", "habits"),
        (Outage, "check", "outage"),
        (Triage, "heartbeat", "heartbeat"),
        (Rulebook, "expire", "rules"),
        (Schedule, "take_due", "schedule"),
        (Sleep, "finish", "sleep"),
    ],
)
async def test_a_failing_part_is_named_and_logged_once_and_the_timers_go_on(
    home, monkeypatch, caplog, owner, name, part
):
    await home.add(DOOR, "off", "door")
    await home.call("add_rule", kind="watch", entity_id=DOOR, active=True, minutes=60)
    await home.call("add_rule", kind="guests", until="2026-02-02 05:00")
    monkeypatch.setattr(owner, name, broken)
    await home.live(days=1, routine=opens(DOOR))
    await home.add(LEAK, "on", "moisture")
    await home.wait(minutes=1)  # only a timer tells a leak sensor that came up wet
    assert home.chat.messages[-1].text == Holding("Leak")
    assert (home.health, len(errors(caplog))) == ("part_failing", 1)
    assert home.repairs["part_failing"].translation_placeholders["parts"].replace("\\", "") == part


async def test_the_repair_goes_once_the_part_has_worked_for_a_day(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(LeftOn, "check", broken)
        await home.add(DOOR, "off", "door")
    assert home.health == "part_failing"
    await home.live(days=2)
    assert (home.health, home.repairs) == ("ok", {})


async def test_a_hazard_outlives_a_failure_in_judging_what_came_with_it(home, monkeypatch):
    decide = Judge.decide
    monkeypatch.setattr(Judge, "decide", lambda judge, c: decide(judge, c) if c.finding.kind == "hazard" else broken())
    await home.add(SMOKE, "off", "smoke")
    await home.call("add_rule", kind="watch", entity_id=SMOKE, active=True)
    await home.wait(minutes=1)
    await home.set(SMOKE, "on")
    assert (home.messages, home.health) == ([Holding("Smoke!")], "part_failing")
