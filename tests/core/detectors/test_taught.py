import pytest

from tests.home import Holding

from .verbs import pulse, told

FREEZER, GATE, BELL = "sensor.freezer", "binary_sensor.gate", "event.doorbell"


async def teach(home, sentence):
    await home.call("add_rule", text=sentence)
    await home.wait(minutes=1)


@pytest.fixture
async def freezer_home(home):
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await teach(home, "Tell me if the freezer goes above -12")
    return home


async def test_a_limit_is_told_at_once_at_night_and_only_once_across_wobble_and_a_restart(freezer_home):
    home = freezer_home
    await home.set(FREEZER, -12)
    assert told(home) == []
    await home.set(FREEZER, -11.5)
    assert told(home) == [Holding("-11.5 °C")]
    for value in (-12.2, -11.8, "unavailable", -11):
        await home.set(FREEZER, value)
        await home.wait(minutes=5)
    await home.restart()
    await home.wait(hours=1)
    assert len(told(home)) == 1


async def test_a_limit_is_told_again_after_it_has_settled(freezer_home):
    for value in (-11, -18, -10):
        await freezer_home.set(FREEZER, value)
        await freezer_home.wait(minutes=30)
    assert len(told(freezer_home)) == 2


async def test_a_one_sample_glitch_stays_silent(freezer_home):
    await pulse(freezer_home, FREEZER, states=(85, -18))
    await freezer_home.wait(hours=1)
    assert told(freezer_home) == []


async def test_a_limit_passed_while_home_assistant_was_down_is_told_at_start(freezer_home):
    await freezer_home.stop()
    await freezer_home.set(FREEZER, -5)
    await freezer_home.start()
    await freezer_home.wait(minutes=2)
    assert told(freezer_home) == [Holding("-5 °C")]


async def test_a_raised_limit_is_told_when_it_too_is_passed(freezer_home):
    await freezer_home.set(FREEZER, -11)
    await teach(freezer_home, "Tell me if the freezer goes above -8")
    await freezer_home.set(FREEZER, -7)
    assert told(freezer_home) == [Holding("-11 °C"), Holding("-7 °C")]


async def test_each_ring_is_told_but_not_the_same_one_coming_back(home):
    await home.add(BELL, "2026-02-01T10:00:00+00:00", "doorbell")
    await teach(home, "Tell me when the doorbell rings")
    assert told(home) == []
    for _ in range(2):
        await home.set(BELL, ring := home.now.isoformat())
        await home.wait(minutes=5)
        await pulse(home, BELL, states=("unavailable", ring))
        await home.restart()
    assert told(home) == [Holding("Doorbell")] * 2


@pytest.mark.parametrize(("hour", "count"), [("21:50", 0), ("22:10", 1), ("03:30", 1), ("06:10", 0)])
async def test_after_ten_at_night_lasts_until_morning(home, hour, count):
    await home.add(GATE, "off", "opening")
    await teach(home, "Tell me if the gate opens after 22:00")
    await home.wait_until(hour)
    await home.set(GATE, "on")
    await home.wait(minutes=20)
    assert len(told(home)) == count


async def test_what_was_open_before_the_rule_has_not_opened(home):
    await home.add(GATE, "off", "opening")
    await home.wait(minutes=1)
    await home.set(GATE, "on")
    await home.wait(minutes=1)
    await teach(home, "Tell me when the gate opens")
    await home.restart()
    assert told(home) == []


async def test_a_duration_is_waited_out_across_a_restart(home):
    await home.add(GATE, "off", "opening")
    await teach(home, "Tell me if the gate is open for more than 10 minutes")
    await pulse(home, GATE, seconds=540)
    await home.wait(minutes=5)
    await home.set(GATE, "on")
    await home.wait(minutes=6)
    await home.restart()
    await home.wait(minutes=3)
    assert told(home) == []
    await home.wait(minutes=2)
    assert told(home) == [Holding("Gate")]


async def test_a_watch_can_depend_on_another_entity(home):
    await home.add(GATE, "off", "opening")
    await home.add("switch.sprinkler", "off")
    await teach(home, "Tell me if the gate opens while the sprinkler is on")
    await pulse(home, GATE)
    await home.set("switch.sprinkler", "on")
    await home.wait(minutes=5)
    assert told(home) == []
    await pulse(home, GATE)
    assert len(told(home)) == 1


async def test_the_daily_budget_does_not_apply(home):
    await home.add(GATE, "off", "opening")
    await teach(home, "Tell me when the gate opens")
    for _ in range(5):
        await pulse(home, GATE)
        await home.wait(minutes=5)
    assert len(told(home)) == 5
