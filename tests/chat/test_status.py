"""Answers about the present and the past, with no model."""

from datetime import datetime, timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.recorder.models import StatisticMeanType, StatisticMetaData
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.helpers import area_registry as ar
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.permear.chat.answering.past import Past
from custom_components.permear.chat.answering.status import Status
from custom_components.permear.chat.understanding.measure import Measure
from custom_components.permear.core.rules.rule import Among, Check
from custom_components.permear.ha.actors import actor_of
from tests.home import Holding, opens
from tests.scripted_agent import Talker

DOOR, WINDOW, LOCK = "binary_sensor.front_door", "binary_sensor.kitchen_window", "lock.back_door"
SMOKE, FREEZER, POWER, METER = "binary_sensor.hall_smoke", "sensor.freezer", "sensor.fridge_power", "sensor.water"
ACTIVE, OFFLINE = Check(active=True), Check(states=("unavailable",))


async def answer(home, question, *arguments, by=None, language="en"):
    actor = await actor_of(home.hass, by and by.context, language)
    coordinator = home.coordinator
    responder = (Status if hasattr(Status, question) else Past)(
        coordinator.app, coordinator.agent.threads, actor, False
    )
    return await getattr(responder, question)(*arguments)


async def ask(home, *question, **how):
    return (await answer(home, *question, **how)).text


def at(home, text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=home.now.tzinfo).timestamp()


def today(home):
    midnight = home.now.replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()


async def play(home, entity_id, *steps):
    for clock, state in steps:
        await home.wait_until(clock)
        await home.set(entity_id, state)


async def move(home, person, state):
    home.hass.states.async_set(person, state, home.hass.states.get(person).attributes)
    await home.settle()


async def test_all_is_well_says_when_little_is_known_and_which_mode_is_on(home):
    assert await ask(home, "all_well") == "I know of nothing wrong.\nI am not watching anything yet."
    await home.add(DOOR, "off", "door")
    assert await ask(home, "all_well") == Holding("only a few days to learn")
    await home.live(days=8, routine=opens(DOOR, times_a_day=2))
    assert await ask(home, "all_well") == "All is well."
    await home.call("add_rule", kind="guests", until="2026-02-12 18:00")
    assert await ask(home, "all_well") == "All is well.\nGuest mode is on until Thursday at 18:00."
    assert await ask(home, "modes") == "Away mode is off. Guest mode is on until Thursday at 18:00."


async def test_a_problem_is_given_with_who_has_it(home, ana):
    await home.add(SMOKE, "off", "smoke")
    await home.set(SMOKE, "on")
    assert await ask(home, "all_well") == "Smoke! Hall smoke went off at 00:10. Nobody has taken this yet."
    await ana("I'm on it")
    assert await ask(home, "all_well") == "Smoke! Hall smoke went off at 00:10. Ana is on it."


async def test_an_unreachable_alarm_and_failing_delivery_are_not_all_well(home):
    await home.add(SMOKE, "off", "smoke")
    await home.add("binary_sensor.leak", "off", "moisture")
    await home.set(SMOKE, "unavailable")
    assert await ask(home, "all_well") == Holding(
        "nothing wrong.\nI cannot reach Hall smoke, so I could miss an alarm."
    )
    home.telegram.fail()
    await home.set("binary_sensor.leak", "on")
    await home.wait(minutes=20)
    assert await ask(home, "all_well") == Holding("My messages are not getting through.")


async def test_what_only_another_asked_for_is_kept_from_the_asker(home, ana, ben):
    await home.add(WINDOW, "off", "window")
    await home.call("add_rule", kind="watch", entity_id=WINDOW, active=True, context=ana.context)
    await play(home, WINDOW, ("10:00", "on"))
    for question in (("all_well",), ("happened", *today(home))):
        assert "Kitchen window opened" in await ask(home, *question, by=ana)
        assert "Kitchen window opened" not in await ask(home, *question, by=ben)
        assert "Kitchen window opened" not in await ask(home, *question)
    assert "when Kitchen window opens" in await ask(home, "would_tell", [WINDOW], by=ana)
    assert "when Kitchen window opens" not in await ask(home, "would_tell", [WINDOW], by=ben)


async def test_what_is_open(home):
    assert await ask(home, "in_state", ACTIVE, None) == "I know of nothing of that kind in this home."
    await home.add(DOOR, "off", "door", area="Hall")
    await home.add(WINDOW, "off", "window", area="Kitchen")
    await home.add(LOCK, "locked")
    await home.add("light.desk", "on")
    assert await ask(home, "in_state", ACTIVE, None) == "Nothing is open or unlocked."
    await play(home, WINDOW, ("08:00", "on"))
    await play(home, LOCK, ("10:00", "unlocked"))
    await home.set(DOOR, "unavailable")
    await home.wait(minutes=5)
    assert (await ask(home, "in_state", ACTIVE, None)).splitlines() == [
        "Kitchen window has been open since 08:00.",
        "Back door has been unlocked for 5 min.",
        "I cannot read Front door.",
    ]
    kitchen = Among(areas=(ar.async_get(home.hass).async_get_area_by_name("Kitchen").id,))
    assert await ask(home, "in_state", ACTIVE, kitchen) == "Kitchen window has been open since 08:00."
    assert await ask(home, "in_state", ACTIVE, Among(device_classes=("door",))) == "I cannot read Front door."
    assert await ask(home, "in_state", OFFLINE, None) == "Front door has been offline for 5 min."
    await home.restart()
    assert await ask(home, "in_state", ACTIVE, kitchen, language="de") == "Kitchen window ist seit 08:00 offen."


async def test_a_long_list_is_cut_and_people_are_home_or_not(home, ana, ben):
    for number in range(8):
        await home.add(f"light.lamp_{number}", "on")
    lines = (await ask(home, "in_state", ACTIVE, Among(domains=("light",)))).splitlines()
    assert (len(lines), lines[-1]) == (6, "And 3 more.")
    await move(home, "person.ben", "not_home")
    await home.wait(hours=3)
    assert await ask(home, "in_state", ACTIVE, Among(domains=("person",))) == "Ana has been home since 00:10."
    await move(home, "person.ana", "Work")
    assert await ask(home, "in_state", ACTIVE, Among(domains=("person",))) == "Nobody is home."


async def test_low_batteries_are_named_at_once_and_no_others(home):
    assert await ask(home, "batteries") == "Nothing in this home reports its battery."
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    await home.add("sensor.door_battery", 20, "battery", unit="%", device="door")
    assert await ask(home, "batteries") == "No battery is low."
    await home.set("sensor.door_battery", 12)
    await home.add("binary_sensor.door_battery_low", "on", "battery", device="door")
    await home.add("binary_sensor.bell_battery", "on", "battery")
    assert await ask(home, "batteries") == "Door battery is low, at 12 %.\nBell battery is low."


async def test_states_in_plain_words(home):
    await home.add(FREEZER, -18.25, "temperature", unit="°C")
    await home.add("binary_sensor.leak", "off", "moisture")
    await home.add(LOCK, "jammed")
    await home.add(DOOR, "unknown", "door")
    home.hass.states.async_set("climate.hall", "heat", {"current_temperature": 19.5, "temperature": 21})
    ids = [FREEZER, "binary_sensor.leak", LOCK, DOOR, "climate.hall"]
    assert (await ask(home, "state_of", ids)).splitlines() == [
        "Freezer is at -18.25 °C.",
        "Leak: Dry.",
        "Back door: Jammed.",
        "Front door has no reading just now.",
        "hall: Heat. It reads 19.5 °C. It is set to 21 °C.",
    ]
    assert await ask(home, "state_of", ids[:2], language="de") == "Freezer steht bei -18,25 °C.\nLeak: Trocken."


async def test_an_answer_about_what_is_not_exposed_is_kept_from_a_model_and_sets_the_focus(home, ana):
    await home.add(WINDOW, "on", "window")
    questions = [("state_of", [WINDOW]), ("in_state", ACTIVE, None), ("would_tell", [WINDOW])]
    questions += [("last_time", WINDOW, ACTIVE), ("measure", WINDOW, Measure.COUNT, *today(home), None)]
    for is_exposed in (True, False):
        async_expose_entity(home.hass, "conversation", WINDOW, is_exposed)
        for question in questions:
            assert ((await answer(home, *question, by=ana)).for_a_model is None) == is_exposed
    assert home.coordinator.agent.threads.focus(await actor_of(home.hass, ana.context, "en")) == [WINDOW]


async def test_what_is_watched_and_what_would_be_told(home):
    await home.add(POWER, 80, "power", unit="W")
    await home.add(SMOKE, "off", "smoke")
    await home.add(DOOR, "off", "door")
    await home.add(WINDOW, "off", "window")
    await home.add("sensor.price", 3)
    await home.call("add_rule", kind="less", entity_id=POWER)
    assert await ask(home, "watching") == (
        "I am watching one hazard sensor, 2 doors and windows and one appliance.\nOne rule is in force."
    )
    told = await ask(home, "would_tell", [POWER])
    assert told.startswith("Fridge power: I take it for a fridge or freezer.")
    assert "I would tell you if it did not run for 6 h. That holds until I know its habits." in told
    assert "I will keep quiet about Fridge power" in told
    assert await ask(home, "would_tell", ["sensor.price"]) == Holding("I do not watch Price.")


async def test_help_offers_what_the_asker_may_do(home, ben, hass_read_only_user):
    assert "Remind me" in await ask(home, "help", by=ben)
    assert len((await ask(home, "help", by=Talker(home, hass_read_only_user.id))).splitlines()) == 2


async def test_what_happened_has_alerts_that_are_over_what_was_held_and_the_ways_in(recorder_mock, home):
    await home.add(DOOR, "off", "door")
    await home.add(SMOKE, "off", "smoke")
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    assert await ask(home, "happened", *today(home)) == "Nothing unusual happened."
    await home.live(days=8, routine=opens(DOOR, at=["09:00", "17:00"]))
    await play(home, DOOR, ("09:00", "on"), ("09:00:10", "off"))
    await play(home, SMOKE, ("12:00", "on"), ("12:04", "off"))
    await home.set("sensor.remote_battery", 10)
    await play(home, DOOR, ("17:00", "on"), ("17:00:10", "off"))
    span = today(home)
    assert (await ask(home, "happened", *span)).splitlines() == [
        "Hall smoke sensed smoke at 12:00. It cleared after 4 min.",
        Holding("Remote battery is low, at 10 %."),
        "Front door was opened 2 times. The last time was at 17:00.",
    ]
    await home.wait(days=1)
    await home.restart()
    yesterday = await ask(home, "happened", *span)
    assert yesterday.startswith("Hall smoke sensed smoke yesterday at 12:00.")
    assert yesterday.count("Remote battery") == 1
    assert await ask(home, "happened", at(home, "01-05"), at(home, "01-06")) == (
        "I know only what I have told and noted since 2 February at 00:10."
    )
    assert await ask(home, "happened", at(home, "03-05"), at(home, "03-06")) == "That time has not come yet."


async def test_while_out_takes_the_askers_absence_else_the_households_else_today(recorder_mock, home, ana, ben):
    await home.add(SMOKE, "off", "smoke")
    assert await ask(home, "while_out", by=ana) == Holding("so this is for today.\nNothing unusual happened.")
    for clock, person, state in (("08:00", "ana", "Work"), ("10:00", "ben", "not_home"), ("11:00", "ben", "home")):
        await home.wait_until(clock)
        await move(home, f"person.{person}", state)
    await play(home, SMOKE, ("12:00", "on"), ("12:04", "off"))
    assert await ask(home, "while_out", by=ana) == Holding("You have been out since 08:00.\nHall smoke")
    for clock, state in (("17:00", "home"), ("18:00", "not_home"), ("18:02", "home")):
        await home.wait_until(clock)
        await move(home, "person.ana", state)
    assert await ask(home, "while_out", by=ana) == Holding("You were out from 08:00 until 17:00.\nHall smoke")
    assert await ask(home, "while_out") == "Everyone was out from 10:00 until 11:00.\nNothing unusual happened."


async def test_the_last_time_and_counts_of_a_door(recorder_mock, home):
    await home.add(DOOR, "off", "door")
    assert await ask(home, "last_time", DOOR, ACTIVE) == Holding("no record of when Front door was last open.")
    await play(home, DOOR, ("09:00", "on"), ("09:05", "unavailable"), ("09:06", "on"), ("09:10", "off"))
    await play(home, DOOR, ("14:05", "on"))
    assert await ask(home, "last_time", DOOR, ACTIVE) == "Front door was last opened at 14:05."
    await play(home, DOOR, ("15:15", "off"))
    span = today(home)
    await home.wait(days=9)
    assert await ask(home, "last_time", DOOR, ACTIVE) == "Front door was last opened on 2 February at 14:05."
    assert await ask(home, "last_time", DOOR, ACTIVE, language="pt-BR") == (
        "Front door abriu pela última vez em 2 de fevereiro às 14:05."
    )
    assert await ask(home, "measure", DOOR, Measure.COUNT, *span, None) == Holding("Front door was opened 2 times.")
    assert (
        await ask(home, "measure", DOOR, Measure.DURATION, *span, None) == "Front door was open for 1 h 19 min in all."
    )
    assert (
        await ask(home, "measure", DOOR, Measure.SUMMARY, *today(home), None) == "Front door was not open in that time."
    )
    assert await ask(home, "measure", DOOR, Measure.COUNT, *span, OFFLINE) == Holding("went offline once.")
    assert await ask(home, "measure", DOOR, Measure.MEAN, *span, None) == "Front door does not measure a number."


async def test_each_ring_counts(recorder_mock, home):
    await home.add("event.bell", "unknown", "doorbell")
    await play(home, "event.bell", ("09:00", "2026-02-02T08:00:00+00:00"), ("09:30", "unavailable"))
    await play(home, "event.bell", ("09:40", "2026-02-02T08:00:00+00:00"), ("11:00", "2026-02-02T10:00:00+00:00"))
    assert await ask(home, "measure", "event.bell", Measure.COUNT, *today(home), None) == (
        "Bell was pressed 2 times. The last time was at 11:00."
    )


async def test_with_no_recorder_the_track_answers_and_says_what_it_lacks(home):
    await home.add(DOOR, "off", "door")
    await play(home, DOOR, ("09:00", "on"))
    await home.wait(minutes=5)
    await home.restart()
    assert await ask(home, "last_time", DOOR, ACTIVE) == "Front door has been open since 09:00."
    await play(home, DOOR, ("09:10", "off"))
    await home.wait(hours=3)
    assert await ask(home, "last_time", DOOR, ACTIVE) == Holding("Front door has been closed since 09:10.")
    assert await ask(home, "measure", DOOR, Measure.COUNT, *today(home), None) == Holding("only the time since 09:10.")


async def test_extremes_say_when_and_the_mean_goes_by_time(recorder_mock, home):
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await play(home, FREEZER, ("06:10", -24), ("09:10", -10), ("10:10", "unavailable"), ("12:10", -18))

    async def measure(what, check=None):
        return await ask(home, "measure", FREEZER, what, *today(home), check)

    gap = " It had no reading for 2 h of that time."
    assert await measure(Measure.LOWEST) == f"Freezer was lowest at 06:10, at -24 °C.{gap}"
    assert await measure(Measure.HIGHEST) == f"Freezer was highest at 09:10, at -10 °C.{gap}"
    assert await measure(Measure.MEAN) == f"Freezer averaged -19 °C.{gap}"
    assert await measure(Measure.SUMMARY) == f"Freezer ranged from -24 °C at 06:10 to -10 °C at 09:10.{gap}"
    assert await measure(Measure.DURATION, Check(above=-12)) == f"Freezer was above -12 °C for 1 h in all.{gap}"
    assert await measure(Measure.TOTAL) == Holding("nothing that adds up")


async def test_a_load_runs_above_its_standby_and_a_meter_is_summed_across_a_reset(recorder_mock, home):
    await home.add(POWER, 2, "power", unit="W")
    await home.add(METER, 100, "water", unit="L")
    await play(home, POWER, ("01:00", 1000), ("02:30", 2), ("04:00", 1000), ("04:30", 2))
    await play(home, METER, ("05:00", 160), ("06:00", "unavailable"), ("06:01", 5), ("07:00", 25))
    span = today(home)
    assert (
        await ask(home, "measure", POWER, Measure.DURATION, *span, ACTIVE) == "Fridge power was running for 2 h in all."
    )
    assert await ask(home, "measure", POWER, Measure.TOTAL, *span, None) == "Fridge power came to 2.01 kWh in all."
    assert await ask(home, "measure", METER, Measure.TOTAL, *span, None) == "Water came to 85 L in all."


async def test_a_wash_is_one_run_through_its_pauses(recorder_mock, home):
    washer = "sensor.washing_machine_power"
    await home.add(washer, 1, "power", unit="W")
    await play(home, washer, ("10:00", 2000), ("10:20", 3), ("10:23", 200), ("11:00", 1))
    assert await ask(home, "measure", washer, Measure.COUNT, *today(home), None) == (
        "Washing machine power ran once. That was at 10:00."
    )


@pytest.mark.parametrize("is_a_meter", [False, True])
async def test_statistics_reach_beyond_the_kept_states(recorder_mock, home, is_a_meter):
    entity_id, device_class, unit = (METER, "water", "L") if is_a_meter else (FREEZER, "temperature", "°C")
    first = datetime.fromisoformat("2026-01-30").replace(tzinfo=home.now.tzinfo)
    hours = [
        {"start": first + timedelta(hours=n)}
        | ({"sum": 10 * (n + 1)} if is_a_meter else {"mean": -18, "min": -25 if n == 5 else -19, "max": -17})
        for n in range(72)
    ]
    described = {"source": "recorder", "statistic_id": entity_id, "name": None, "unit_of_measurement": unit}
    mean_type = StatisticMeanType.NONE if is_a_meter else StatisticMeanType.ARITHMETIC
    described |= {"has_sum": is_a_meter, "mean_type": mean_type}
    if "unit_class" in StatisticMetaData.__annotations__:  # older versions have none
        described["unit_class"] = "volume" if is_a_meter else "temperature"
    async_import_statistics(home.hass, described, hours)
    await async_wait_recording_done(home.hass)
    await home.add(entity_id, 720 if is_a_meter else -18, device_class, unit=unit)
    await play(home, entity_id, ("03:00", 725 if is_a_meter else -11))

    async def measure(what, start, end="02-03"):
        return await ask(home, "measure", entity_id, what, at(home, start), at(home, end), None)

    if is_a_meter:
        assert await measure(Measure.TOTAL, "01-31", "02-01") == "Water came to 240 L in all."
        assert await measure(Measure.TOTAL, "02-01") == "Water came to 245 L in all."
    else:
        assert await measure(Measure.SUMMARY, "01-01") == (
            "Freezer ranged from -25 °C on Friday in the hour from 05:00 to -11 °C at 03:00. "
            "That covers only the time since Friday at 00:00."
        )
    assert await measure(Measure.HIGHEST, "01-01", "01-02") == Holding("I have no record of")


async def test_the_first_opening_after_a_purge_counts_and_a_new_sensors_first_state_does_not(recorder_mock, home):
    await home.add(DOOR, "off", "door", area="Hall")
    await home.wait(days=12)
    await home.hass.services.async_call("recorder", "purge", {"keep_days": 10}, blocking=True)
    for _ in range(3):
        await async_wait_recording_done(home.hass)
    assert (
        await ask(home, "measure", DOOR, Measure.COUNT, *today(home), None) == "Front door was not open in that time."
    )
    await play(home, DOOR, ("09:00", "on"), ("09:01", "off"))
    await home.add(WINDOW, "on", "window", area="Hall")
    await home.wait(minutes=5)
    assert await ask(home, "last_time", DOOR, ACTIVE) == "Front door was last opened at 09:00."
    assert await ask(home, "last_time", WINDOW, ACTIVE) == "Kitchen window has been open since 09:01."


async def test_what_waits_for_the_heartbeat_is_not_left_out(home):
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    await home.set("sensor.remote_battery", 10)
    await home.wait(hours=2)
    assert await ask(home, "all_well") == "Remote battery is low, at 10 %."
    assert await ask(home, "happened", *today(home)) == "At 01:10: Remote battery is low, at 10 %."
