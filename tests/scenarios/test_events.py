"""Things that devices and restarts do in real homes."""

from datetime import datetime, time

import pytest
from homeassistant.util import dt as dt_util

from custom_components.permear.core.engine.cycles.sleep import Sleep
from tests.core.detectors.verbs import NEW, briefing, expose, pulse, told
from tests.home import opens, reads

BELL, LEAK, FRIDGE, TV = "event.doorbell", "binary_sensor.sink", "binary_sensor.fridge", "media_player.tv"
FRIDGE_OPEN = "Fridge has been open for 20 min. It usually shuts within 10 s."


async def a_fridge(home, entity_id=FRIDGE, **place):
    await home.add(entity_id, "off", "opening", name="Fridge", **place)
    await home.live(days=5, routine=opens(entity_id, times_a_day=3))
    await home.wait_until("12:00")


async def move_to(home, moment):
    """Have Home Assistant off until a local time."""
    await home.stop()
    home.freezer.move_to(datetime.fromisoformat(moment).replace(tzinfo=dt_util.get_default_time_zone()))
    await home.start()


async def test_a_doorbell_that_comes_back_with_its_old_time_has_not_rung(home):
    last_ring = "2026-02-01T15:00:00.000+00:00"
    await home.add(BELL, last_ring, "doorbell")
    await home.wait_until("09:10")
    await pulse(home, BELL, states=("unavailable", last_ring))
    await home.wait_until("11:10")
    assert home.messages == []

    await pulse(home, BELL, states=("unavailable", home.now.isoformat()))
    await home.wait(hours=1)
    assert home.messages == [f"{NEW}\n• Doorbell was pressed at 11:10."]


async def test_a_leak_sensor_that_is_wet_at_start_is_told_once(home):
    await home.stop()
    await home.add(LEAK, "on", "moisture")
    await home.start()
    await home.wait(minutes=1)
    assert home.told == ["Leak! Sink turned wet at 00:10."]
    await home.restart()
    await home.wait(hours=12)
    assert len(home.told) == 1


@pytest.mark.parametrize(("seconds", "messages"), [(16, 0), (60, 1)])
async def test_a_leak_sensor_may_read_wet_for_a_moment_after_boot(home, seconds, messages):
    await home.add(LEAK, "off", "moisture")
    await home.wait(hours=1)
    await home.restart()
    await pulse(home, LEAK, seconds=seconds)
    await home.wait(minutes=5)
    assert len(home.messages) == messages


@pytest.mark.parametrize("device_class", ["smoke", "carbon_monoxide"])
async def test_smoke_and_carbon_monoxide_never_wait_for_a_boot(home, device_class):
    await home.add("binary_sensor.hall", "off", device_class)
    await home.restart()
    await home.set("binary_sensor.hall", "on")
    assert len(home.messages) == 1


async def test_a_condition_is_not_told_again_after_a_dropout_or_a_restart(home):
    await a_fridge(home)
    await home.set(FRIDGE, "on")
    await home.wait(hours=1)
    await pulse(home, FRIDGE, seconds=1800, states=("unavailable", "on"))
    await home.wait(hours=1)
    await home.restart()
    await home.wait(hours=2)
    assert told(home) == [FRIDGE_OPEN]


async def test_a_restart_does_not_move_the_time_that_a_door_was_unlocked(home):
    await home.add("lock.door", "locked")
    await home.live(days=5, routine=opens("lock.door", at=["09:00"], seconds=5 * 3600, states=("unlocked", "locked")))
    await home.wait_until("20:00")
    await home.set("lock.door", "unlocked")
    await home.wait_until("05:16")
    await home.restart()
    await home.wait_until("09:00")
    assert told(home)[1:] == ["Door has been unlocked since 20:00. It is usually locked again within 5 h."]


async def test_a_value_that_recovers_while_home_assistant_is_down_is_closed_at_start(home):
    await home.add("sensor.study", 20, "temperature", unit="°C")
    await home.live(days=8, routine=reads("sensor.study", 19, 22, hours_apart=4))
    await home.wait_until("10:00")
    await home.set("sensor.study", 10)
    await home.wait(hours=3)
    await home.stop()
    await home.wait(hours=1)
    await home.set("sensor.study", 20)
    await home.start()
    assert told(home) == ["Study was low for 4 h. It was back to normal at 14:00."]


async def test_200_entities_unavailable_for_90_seconds_after_boot_are_silent(home):
    doors = [f"binary_sensor.door_{number}" for number in range(200)]
    for door in doors:
        await home.add(door, "off", "door")
    await home.wait_until("08:59")
    await home.stop()
    for door in doors:
        await home.set(door, "unavailable")
    await home.start()
    await home.wait(seconds=90)
    for door in doors:
        await home.set(door, "off")
    await home.live(days=1)
    assert (home.messages, home.health) == ([], "ok")


async def test_a_mesh_that_has_been_dead_for_days_is_one_message_and_shows_in_health(home):
    await home.stop()
    for number in range(12):
        await home.add(f"binary_sensor.door_{number}", "unavailable", "door", integration="zigbee")
    await home.start()
    await home.live(days=4)
    assert home.messages == ["zigbee has been unreachable since 00:10. I cannot see 12 of its sensors and controls."]
    assert home.health == "reduced_perception"


async def test_a_battery_that_jumps_about_is_one_notice(home):
    await home.add("sensor.cell", 80, "battery", unit="%")
    for level in (19, 35, 12, 40, 15):
        await home.set("sensor.cell", level)
        await home.live(days=1)
    assert home.messages == [briefing("Cell is low, at 19 %.")]


@pytest.mark.parametrize("device_class", ["voltage", "battery"])
async def test_three_volts_are_not_three_percent(home, device_class):
    expose(home, "sensor.battery_voltage")
    await home.add("sensor.battery_voltage", 3, device_class, unit="V")
    await home.live(days=2)
    assert home.messages == []


async def test_a_tv_that_blinks_on_for_a_minute_is_silent(home):
    await home.add(TV, "off")
    await home.live(days=9, routine=opens(TV, at=["04:00", "15:00"], seconds=60))
    assert home.messages == []


async def test_a_tv_that_leaves_the_network_nightly_is_silent(home):
    await home.add(TV, "off")
    await home.live(days=9, routine=opens(TV, at=["00:30"], seconds=9 * 3600, states=("unavailable", "off")))
    assert home.messages == []


async def test_a_window_shut_before_the_heartbeat_is_not_reported_as_open(home):
    await home.add("binary_sensor.window", "off", "window")
    await home.live(days=5, routine=opens("binary_sensor.window", at=["10:00"], seconds=1800))
    await home.wait_until("21:00")
    await pulse(home, "binary_sensor.window", seconds=10 * 3600)
    await home.wait(hours=3)
    assert told(home) == []


@pytest.mark.parametrize(
    ("entity_id", "states"), [("climate.den", ("dry", "cool")), ("media_player.den", ("playing", "paused"))]
)
async def test_a_change_of_mode_is_one_run_and_not_two(home, entity_id, states):
    await home.add(entity_id, "off")
    await home.live(days=5, routine=opens(entity_id, at=["10:00"], seconds=1200, states=(states[0], "off")))
    await home.wait_until("10:00")
    await pulse(home, entity_id, seconds=2 * 3600, states=states)
    await home.wait_until("08:05")
    [message] = told(home)
    assert "Den has been on since 10:00" in message


async def test_a_chattering_entity_neither_delays_a_leak_nor_fills_the_buffer(home, monkeypatch):
    buffered = []
    monkeypatch.setattr(Sleep, "consolidate", lambda _, events: buffered.extend(events))
    await home.add("binary_sensor.loose_wire", "off", "motion")
    await home.add(LEAK, "off", "moisture")
    for number in range(2000):
        home.freezer.tick(0.6)
        home.hass.states.async_set(
            "binary_sensor.loose_wire", "off" if number % 2 else "on", {"device_class": "motion"}
        )
    await home.set(LEAK, "on")
    assert home.messages == ["Leak! Sink turned wet at 00:30."]
    await home.wait_until("04:00")
    assert 0 < len(buffered) < 20


async def test_habits_follow_a_renamed_entity_and_it_is_not_novel(home):
    await a_fridge(home, integration="zigbee")
    before = home.messages
    await home.rename(FRIDGE, "binary_sensor.cooler")
    await home.set("binary_sensor.cooler", "on")
    await home.wait(hours=2)
    assert home.messages == [*before, FRIDGE_OPEN]


async def test_a_mute_follows_a_renamed_entity(home):
    await a_fridge(home, integration="zigbee")
    await pulse(home, FRIDGE, seconds=1800)
    await home.press("Not this again")
    await home.rename(FRIDGE, "binary_sensor.cooler")
    await home.wait(hours=2)
    await pulse(home, "binary_sensor.cooler", seconds=1800)
    assert len(told(home)) == 1


async def test_muting_a_light_does_not_mute_one_whose_id_begins_the_same(home):
    await home.add("person.sam", "home")
    await home.add("light.x", "on")
    await home.add("light.x_2", "off")
    await home.wait_until("09:00")
    await pulse(home, "person.sam", seconds=4 * 3600, states=("not_home", "home"))
    await home.press("Not this again")
    await home.set("light.x_2", "on")
    await home.wait_until("09:00")
    await home.set("person.sam", "not_home")
    await home.wait_until("08:05")
    [message] = home.messages[1:]
    assert "X 2 is still on" in message
    assert "X is" not in message


async def test_what_happens_after_the_last_heartbeat_is_still_judged(home):
    await home.add("binary_sensor.hatch", "off", "opening")
    await home.wait_until("22:30")
    await pulse(home, "binary_sensor.hatch")
    await home.wait_until("08:05")
    assert home.messages == [f"{NEW}\n• Hatch opened yesterday at 22:30."]


@pytest.fixture
async def sleeps(home, monkeypatch):
    """The local times at which Sleep, set to 02:30, has run."""
    times, finish = [], Sleep.finish

    def noting(sleep):
        times.append(home.now)
        finish(sleep)

    monkeypatch.setattr(Sleep, "finish", noting)
    await home.configure(sleep_time="02:30:00")
    return times


@pytest.mark.parametrize(("eve", "days"), [("2026-03-27", [28, 29, 30]), ("2026-10-23", [24, 25, 26])])
async def test_sleep_runs_once_a_local_date_across_a_clock_change(home, sleeps, eve, days):
    await move_to(home, f"{eve} 12:00")
    await home.wait(hours=1)
    sleeps.clear()
    await home.live(days=3)
    assert [moment.day for moment in sleeps] == days


async def test_a_sleep_that_was_missed_is_caught_up_once(home, sleeps):
    await move_to(home, "2026-02-04 06:00")
    await home.wait_until("12:00")
    await home.restart()
    await home.wait_until("23:00")
    [moment] = sleeps
    assert time(6) <= moment.time() < time(6, 30)


async def test_today_starts_at_local_midnight_in_india(home):
    await home.hass.config.async_set_time_zone("Asia/Kolkata")
    await home.restart()
    await home.add("binary_sensor.hatch", "off", "opening")
    await home.add("binary_sensor.gate", "off", "opening")
    await home.wait_until("23:55")
    await pulse(home, "binary_sensor.hatch")
    await home.wait_until("00:05")
    await pulse(home, "binary_sensor.gate")
    await home.wait_until("08:05")
    assert home.messages == [f"{NEW}\n• Hatch opened yesterday at 23:55.\n• Gate opened at 00:05."]
