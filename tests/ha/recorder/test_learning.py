"""A new install goes on with what the recorder's history ends in."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from homeassistant.helpers.recorder import get_instance
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.permear.ha.recorder import history, learning
from tests.home import Holding, opens

from .pasts import COMPRESSOR, METER, PLUG, on_days, record

HALL = "climate.hall"


def report(home, entity_id, state):
    home.hass.states.async_set(entity_id, str(state), home.hass.states.get(entity_id).attributes)


@pytest.fixture
def meanwhile(home, monkeypatch):
    """Call it with an entity's states, to have them reported once the history has been read."""

    def plan(entity_id, *states):
        pass_on = learning.pass_on

        def pass_on_later(*args):
            for state in states:
                report(home, entity_id, state)
            pass_on(*args)

        monkeypatch.setattr(learning, "pass_on", pass_on_later)

    return plan


async def fridge_until(home, last, until, routine=COMPRESSOR):
    """Record ten days and a morning, with nothing after the hour `last`, and come to the hour `until`."""
    await home.add(PLUG, "1", "power", name="Fridge", unit="W")
    rows = on_days(home, range(10), routine) + on_days(home, [10], [row for row in routine if row[0] < last * 3600])
    await record(home, rows, home.now.replace(hour=until, minute=0) + timedelta(days=10))


def assert_is_consistent(home, *, is_running):
    engine = home.coordinator.engine
    track = engine.watcher.tracks[PLUG]
    assert (track.habits, track.status) == (engine.state.habits[PLUG], engine.state.statuses[PLUG])
    assert track.load.use is track.habits.use
    assert track.gauge.levels is track.habits.levels
    assert track.load.low <= track.status.value < track.load.high
    assert track.status.active == track.status.activity.is_stirring == is_running


@pytest.mark.parametrize("readings", [(), ("1.4",), ("unavailable", "0.8")])
async def test_a_fridge_that_has_rested_for_hours_is_timed_from_then(home, meanwhile, readings):
    await fridge_until(home, 7, 12)
    meanwhile(PLUG, *readings)
    await home.install()
    await home.wait(minutes=1)
    assert home.messages == [Holding("Fridge seems to have stopped cooling: it has not run since 06:40.")]
    assert_is_consistent(home, is_running=False)


async def test_so_is_one_whose_standby_would_pass_for_running_until_it_is_learned(home, meanwhile):
    await fridge_until(home, 7, 12, [(at, PLUG, {"90": "250", "1": "30"}[state]) for at, _, state in COMPRESSOR])
    meanwhile(PLUG, "31")
    await home.install()
    await home.wait(minutes=1)
    assert home.messages == [Holding("has not run since 06:40.")]
    assert_is_consistent(home, is_running=False)


@pytest.mark.parametrize("readings", [(), ("93",)])
async def test_a_fridge_that_has_run_for_hours_is_timed_from_then(home, meanwhile, readings):
    await fridge_until(home, 3.5, 12)
    meanwhile(PLUG, *readings)
    await home.install()
    await home.wait(hours=1)
    assert home.messages == [Holding("running without a break since 03:20.")]
    assert_is_consistent(home, is_running=True)


async def test_a_fridge_that_has_just_started_is_taken_as_running(home, meanwhile):
    await fridge_until(home, 12, 12)
    meanwhile(PLUG, "90")
    await home.install()
    await home.wait(minutes=20)
    assert_is_consistent(home, is_running=True)
    assert home.messages == []


async def test_a_run_while_a_long_history_is_being_read_counts(home, monkeypatch):
    await fridge_until(home, 12, 12)
    play = history.play

    async def play_slowly(*args):
        monkeypatch.setattr(history, "play", play)
        await play(*args)
        for state in ("90", "1"):
            home.freezer.tick(timedelta(minutes=20))
            report(home, PLUG, state)
        await async_wait_recording_done(home.hass)

    monkeypatch.setattr(history, "play", play_slowly)
    await home.install()
    await home.wait(minutes=60)
    assert home.messages == []


async def test_a_fridge_that_is_no_longer_recorded_has_not_stopped(home):
    await fridge_until(home, 1, 12)
    with patch.object(get_instance(home.hass), "entity_filter", lambda entity_id: entity_id != PLUG):
        await home.install()
    await home.wait(minutes=30)
    assert home.messages == []


@pytest.mark.parametrize("is_a_total", [True, False])
async def test_water_that_has_trickled_for_hours_is_timed_from_then(home, meanwhile, is_a_total):
    await home.add(
        METER, "0", *(["water"] if is_a_total else ["volume_flow_rate"]), unit="L" if is_a_total else "L/min"
    )
    uses = on_days(home, range(10), opens(METER, times_a_day=4, seconds=120, states=("6", "0")))
    drips = on_days(home, [10], [(6 * 3600 + 300 * n, METER, f"0.{2 + n % 2}") for n in range(72)])
    rows = sorted(uses + drips)
    if is_a_total:
        rows = [(at, METER, str(litres)) for litres, (at, _, _) in enumerate(rows, 1)]
    await record(home, rows, rows[-1][0] + timedelta(minutes=4))
    meanwhile(METER, len(rows) + 1 if is_a_total else 0.25)
    await home.install()
    await home.call("run_cycle", cycle="heartbeat")
    await home.wait(minutes=1)
    await home.call("run_cycle", cycle="heartbeat")
    assert home.messages == [Holding("since 06:00.")]


async def test_a_heat_sensor_that_joins_later_and_went_off_on_many_days_is_asked_about(home):
    flame = "binary_sensor.flame"
    await home.add(flame, "off", "heat")
    await record(home, on_days(home, range(6), opens(flame, at=["07:00"])), home.now + timedelta(days=6))
    await home.install(exclude_entities=[flame])
    await home.configure(exclude_entities=[])
    await home.coordinator.feed.learning
    await home.set(flame, "on")
    assert home.messages == [Holding("Is it a real hazard?")]


async def test_the_days_before_a_short_history_teach_nothing_of_the_household(home):
    await home.add(PLUG, "1", "power", unit="W")
    await record(home, on_days(home, range(2), COMPRESSOR), home.now + timedelta(days=2))
    await home.install()
    house = home.coordinator.engine.house
    assert len(house.life.days.values) == len(house.warmth.falls.values) == 2


async def heating_fails(home, days, hours):
    """Record days of a warm hall, and then hours in which it calls for heat from 06:00 and cools all the same."""
    midnight = home.now.replace(minute=0)
    warm = [(hour, "idle" if hour % 2 else "heating", 20.5 + hour % 2 / 2) for hour in range(1, days * 24 + 6)]
    cold = [(days * 24 + 6 + hour, "heating", 20.5 - hour) for hour in range(hours)]
    for hour, action, degrees in warm + cold:
        home.freezer.move_to(midnight + timedelta(hours=hour))
        about = {"friendly_name": "Hall", "hvac_action": action, "current_temperature": degrees, "temperature": 21}
        home.hass.states.async_set(HALL, "heat", about)
    home.freezer.tick(60)
    await async_wait_recording_done(home.hass)


@pytest.mark.parametrize("days", [3, 23])
async def test_heat_that_has_been_called_for_in_vain_is_timed_from_then(home, days):
    await heating_fails(home, days, 5)
    await home.install()
    await home.wait(hours=1)
    assert home.messages == [Holding("Hall has called for heat since 06:00, and has cooled from 20.5 °C to 16.5 °C.")]


async def test_a_preview_sees_what_a_thermostat_measured(home):
    await heating_fails(home, 4, 7)
    await home.install()
    assert "Hall has called for heat" in str(await home.call("preview"))
