from datetime import timedelta

import pytest
from homeassistant.util import dt as dt_util

from custom_components.permear.app import driver
from tests.home import Holding, opens, reads

from .conftest import SMOKE, errors, recalled, rules_of

FRIDGE, PUMP, BELL, FREEZER = "binary_sensor.fridge", "switch.pump", "event.bell", "sensor.freezer"
ROUTINE = [*opens(FRIDGE, times_a_day=4), *opens(PUMP, at=["11:00"], seconds=1800)]
FACT = "The spare key is under the blue pot"
HOURS, YEARS = timedelta(hours=7), timedelta(days=3653)


@pytest.fixture
async def home(hass, home):
    await home.add(FRIDGE, "off", "door")
    await home.add(PUMP, "off")
    await home.add(SMOKE, "off", "smoke")
    await home.call("import", data={"format": "permear", "version": 1, "facts": [{"text": FACT, "kept": False}]})
    await home.live(days=9, routine=ROUTINE, automated=True)
    await home.wait_until("07:40")
    home.chat.messages.clear()
    return home


@pytest.fixture
def set_clock(home, monkeypatch):
    """Move the wall clock alone. The frozen one takes the monotonic clock along."""

    def move(by):
        offset = driver._clock_offset(home.hass) + by.total_seconds()
        monkeypatch.setattr(driver, "_clock_offset", lambda _: offset)
        home.freezer.move_to(dt_util.utcnow() + by)

    return move


async def notice(home):
    home.catch_up()
    await home.settle()


async def change_clock(home, set_clock, by, is_running):
    if not is_running:
        await home.stop()
    set_clock(by)
    await (notice(home) if is_running else home.start())
    await home.wait(minutes=1)


async def assert_life_goes_on(home, caplog):
    began = home.now.timestamp()
    await home.live(days=1, routine=ROUTINE, automated=True)
    assert home.messages == []
    state = home.coordinator.engine.state
    assert began < state.overall.cycles_run["sleep"] <= home.now.timestamp()
    assert state.overall.days_lived <= 13
    assert state.memories[f"change:{FRIDGE}"].is_consolidated
    assert await recalled(home, "spare key") == [FACT]
    await home.set(FRIDGE, "on")
    await home.wait(minutes=40)
    assert home.messages == [Holding("Fridge has been open for")]
    assert errors(caplog) == []


@pytest.mark.parametrize("jumps", [[HOURS], [-2 * HOURS], [YEARS], [-YEARS], [YEARS, -YEARS]], ids=str)
async def test_a_clock_that_is_set_while_running_floods_nothing_and_stalls_nothing(home, set_clock, caplog, jumps):
    for jump in jumps:
        set_clock(jump)
        await notice(home)
    await assert_life_goes_on(home, caplog)


@pytest.mark.parametrize("jump", [HOURS, -2 * HOURS, YEARS, -YEARS], ids=str)
async def test_nor_does_one_that_is_set_across_a_restart(home, set_clock, caplog, jump):
    await home.stop()
    set_clock(jump)
    await home.start()
    await assert_life_goes_on(home, caplog)


async def test_nor_does_a_start_in_1970_that_is_put_right(home, set_clock, caplog):
    behind = dt_util.utcnow() - dt_util.utc_from_timestamp(200)
    await home.stop()
    set_clock(-behind)
    await home.start()
    set_clock(behind)
    await notice(home)
    await assert_life_goes_on(home, caplog)


@pytest.mark.parametrize("jump", [YEARS, -YEARS], ids=str)
async def test_a_hazard_is_told_when_it_is_the_first_sign_of_the_jump(home, set_clock, jump):
    set_clock(jump)
    await home.set(SMOKE, "on")
    await notice(home)
    assert home.messages == [Holding("Smoke!")]


async def test_a_rule_and_a_doorbell_from_the_future_work_once_the_clock_is_put_back(home, set_clock):
    await home.add(BELL, dt_util.utcnow().isoformat(), "doorbell")
    await home.call("add_rule", kind="watch", entity_id=BELL, active=True)
    set_clock(-YEARS)
    await notice(home)
    await home.wait(minutes=5)
    assert home.messages == []
    await home.set(BELL, dt_util.utcnow().isoformat())
    assert home.messages == [Holding("Bell")]


@pytest.mark.parametrize("life_moves_too", [False, True])
async def test_a_new_time_zone_makes_no_routine_odd_or_missed(home, life_moves_too):
    await home.hass.config.async_update(time_zone="America/Los_Angeles")
    await home.settle()
    shift = 0 if life_moves_too else -9 * 3600
    await home.live(days=2, routine=[((at + shift) % 86400, *rest) for at, *rest in ROUTINE], automated=True)
    assert home.messages == []
    await home.wait_until("10:30")
    await home.set(FRIDGE, "on")
    await home.wait(minutes=40)
    assert Holding("Fridge has been open for") in home.messages


@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_new_unit_is_no_alarm_and_limits_keep_their_meaning(home, while_stopped):
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await home.call("add_rule", kind="watch", entity_id=FREEZER, above=-12)
    await home.call("add_rule", kind="baseline", entity_id=FREEZER, normal_min=-20, normal_max=-15)
    await home.call("add_rule", kind="condition", entity_id=PUMP, other_entity_id=FREEZER, other_below=0)
    await home.live(days=5, routine=[*ROUTINE, *reads(FREEZER, -19, -17)], automated=True)
    if while_stopped:
        await home.stop()
    await home.add(FREEZER, 0, "temperature", unit="°F")
    if while_stopped:
        await home.start()
    await home.live(days=1, routine=[*ROUTINE, *reads(FREEZER, -2, 2)], automated=True)
    await home.restart()
    assert home.messages == []
    limits = [value for rule in await rules_of(home) for value in rule.values() if isinstance(value, float)]
    assert sorted(limits) == [-4, 5, 10.4, 32]
    await home.set(FREEZER, 11)
    assert home.messages == [Holding("10.4")]


@pytest.mark.parametrize("is_running", [True, False])
async def test_rules_that_a_wrong_clock_ended_come_back_when_it_is_put_right(home, set_clock, is_running):
    until = home.now + timedelta(days=2)
    await home.call("add_rule", kind="watch", entity_id=FRIDGE, active=True, until=until)
    await home.call("add_rule", kind="guests", until=until)
    rules = await rules_of(home)
    for jump in (YEARS, -YEARS):
        await change_clock(home, set_clock, jump, is_running)
    assert sorted(map(str, await rules_of(home))) == sorted(map(str, rules))
    await home.set(FRIDGE, "on")
    assert home.messages == [Holding("Fridge opened")]
    await home.live(days=2)
    await home.restart()
    assert await rules_of(home) == []


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_silence_asked_for_under_a_wrong_clock_does_not_last_for_years(home, set_clock, is_running):
    set_clock(YEARS)
    await notice(home)
    await home.wait(minutes=1)
    await home.call("add_rule", kind="guests", until=home.now + timedelta(days=1))
    if not is_running:
        await home.stop()
    set_clock(-YEARS)
    await (notice(home) if is_running else home.start())
    await home.wait(hours=23)
    assert [rule["kind"] for rule in await rules_of(home)] == ["guests"]
    await home.wait(hours=2)
    assert await rules_of(home) == []


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_rule_that_ran_its_length_under_a_wrong_clock_does_not_come_back(home, set_clock, is_running):
    await change_clock(home, set_clock, YEARS, is_running)
    await home.call("add_rule", kind="guests", until=home.now + timedelta(hours=1))
    await home.wait(hours=2)
    await change_clock(home, set_clock, -YEARS, is_running)
    assert await rules_of(home) == []


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_start_with_a_stale_clock_leaves_a_rule_its_end(home, set_clock, is_running):
    await home.call("add_rule", kind="guests", until=home.now + timedelta(days=2))
    await home.wait(hours=3)
    rules = await rules_of(home)
    await change_clock(home, set_clock, -YEARS, is_running=False)
    await change_clock(home, set_clock, YEARS, is_running)
    assert await rules_of(home) == rules
