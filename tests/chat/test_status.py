"""Answers about the present and the past, with no model."""

from datetime import datetime, timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.recorder.models import StatisticMeanType, StatisticMetaData
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.permear.const import HIDDEN
from tests.home import Holding, opens
from tests.scripted_agent import Talker

DOOR, WINDOW, LOCK = "binary_sensor.front_door", "binary_sensor.kitchen_window", "lock.back_door"
SMOKE, FREEZER, POWER, METER = "binary_sensor.hall_smoke", "sensor.freezer", "sensor.fridge_power", "sensor.water"


async def ask(home, sentence, *, by=None, language="en"):
    home.hass.config.language = language
    return await (by or Talker(home))(sentence)


async def play(home, entity_id, *steps):
    for clock, state in steps:
        await home.wait_until(clock)
        await home.set(entity_id, state)


async def move(home, person, state):
    home.hass.states.async_set(person, state, home.hass.states.get(person).attributes)
    await home.settle()


async def test_all_is_well_says_when_little_is_known_and_which_mode_is_on(home):
    assert await ask(home, "Is everything ok?") == "I know of nothing wrong.\nI am not watching anything yet."
    await home.add(DOOR, "off", "door")
    assert await ask(home, "Is everything ok?") == Holding("only a few days to learn")
    await home.live(days=8, routine=opens(DOOR, times_a_day=2))
    assert await ask(home, "Is everything ok?") == "All is well."
    await home.call("add_rule", kind="guests", until="2026-02-12 18:00")
    assert await ask(home, "Is everything ok?") == "All is well.\nGuest mode is on until Thursday at 18:00."
    assert await ask(home, "Is away mode on?") == "Away mode is off. Guest mode is on until Thursday at 18:00."


async def test_a_problem_is_given_with_who_has_it(home, ana):
    await home.add(SMOKE, "off", "smoke")
    await home.set(SMOKE, "on")
    assert await ask(home, "Is everything ok?") == "Smoke! Hall smoke went off at 00:10. Nobody has taken this yet."
    await ana("I'm on it")
    assert await ask(home, "Is everything ok?") == "Smoke! Hall smoke went off at 00:10. Ana is on it."


async def test_an_unreachable_alarm_and_failing_delivery_are_not_all_well(home):
    await home.add(SMOKE, "off", "smoke")
    await home.add("binary_sensor.leak", "off", "moisture")
    await home.set(SMOKE, "unavailable")
    assert await ask(home, "Is everything ok?") == Holding(
        "nothing wrong.\nI cannot reach Hall smoke, so I could miss an alarm."
    )
    home.telegram.fail()
    await home.set("binary_sensor.leak", "on")
    await home.wait(minutes=20)
    assert await ask(home, "Is everything ok?") == Holding("My messages are not getting through.")


async def test_what_only_another_asked_for_is_kept_from_the_asker(home, ana, ben):
    await home.add(WINDOW, "off", "window")
    await home.call("add_rule", kind="watch", entity_id=WINDOW, active=True, context=ana.context)
    await play(home, WINDOW, ("10:00", "on"))
    for question in ("Is everything ok?", "What happened today?"):
        assert "Kitchen window opened" in await ask(home, question, by=ana)
        assert "Kitchen window opened" not in await ask(home, question, by=ben)
        assert "Kitchen window opened" not in await ask(home, question)
    assert "when Kitchen window opens" in await ask(home, "Would you tell me if the kitchen window opened?", by=ana)
    assert "when Kitchen window opens" not in await ask(home, "Would you tell me if the kitchen window opened?", by=ben)


async def test_what_is_open(home):
    assert await ask(home, "What is open?") == "I know of nothing of that kind in this home."
    await home.add(DOOR, "off", "door", area="Hall")
    await home.add(WINDOW, "off", "window", area="Kitchen")
    await home.add(LOCK, "locked")
    await home.add("light.desk", "on")
    assert await ask(home, "What is open?") == "Nothing is open or unlocked."
    await play(home, WINDOW, ("08:00", "on"))
    await play(home, LOCK, ("10:00", "unlocked"))
    await home.set(DOOR, "unavailable")
    await home.wait(minutes=5)
    assert (await ask(home, "What is open?")).splitlines() == [
        "Kitchen window has been open since 08:00.",
        "Back door has been unlocked for 5 min.",
        "I cannot read Front door.",
    ]
    assert await ask(home, "Is anything open in the kitchen?") == "Kitchen window has been open since 08:00."
    assert await ask(home, "Which doors are open?") == "I cannot read Front door."
    assert await ask(home, "What is offline?") == "Front door has been offline for 5 min."
    await home.restart()
    assert await ask(home, "Was ist in der Kitchen offen?", language="de") == "Kitchen window ist seit 08:00 offen."


async def test_a_long_list_is_cut_and_people_are_home_or_not(home, ana, ben):
    for number in range(8):
        await home.add(f"light.lamp_{number}", "on")
    lines = (await ask(home, "Which lights are on?")).splitlines()
    assert (len(lines), lines[-1]) == (6, "And 3 more.")
    await move(home, "person.ben", "not_home")
    await home.wait(hours=3)
    assert await ask(home, "Who is home?") == "Ana has been home since 00:10."
    await move(home, "person.ana", "Work")
    assert await ask(home, "Who is home?") == "Nobody is home."


async def test_low_batteries_are_named_at_once_and_no_others(home):
    assert await ask(home, "Which batteries are low?") == "Nothing in this home reports its battery."
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    await home.add("sensor.door_battery", 20, "battery", unit="%", device="door")
    assert await ask(home, "Which batteries are low?") == "No battery is low."
    await home.set("sensor.door_battery", 12)
    await home.add("binary_sensor.door_battery_low", "on", "battery", device="door")
    await home.add("binary_sensor.bell_battery", "on", "battery")
    assert await ask(home, "Which batteries are low?") == "Door battery is low, at 12 %.\nBell battery is low."


async def test_states_in_plain_words(home):
    await home.add(FREEZER, -18.25, "temperature", unit="°C")
    await home.add("binary_sensor.leak", "off", "moisture")
    await home.add(LOCK, "jammed")
    await home.add(DOOR, "unknown", "door")
    home.hass.states.async_set("climate.hall", "heat", {"current_temperature": 19.5, "temperature": 21})
    questions = ["What is the freezer temperature?", "Is the leak sensor wet?", "Is the back door locked?"]
    questions += ["Is the front door open?", "How warm is the hall?"]
    assert [await ask(home, question) for question in questions] == [
        "Freezer is at -18.25 °C.",
        "Leak: Dry.",
        "Back door: Jammed.",
        "Front door has no reading just now.",
        "hall: Heat. It reads 19.5 °C. It is set to 21 °C.",
    ]
    assert await ask(home, "Wie kalt ist der Freezer?", language="de") == "Freezer steht bei -18,25 °C."
    assert await ask(home, "Ist Leak nass?", language="de") == "Leak: Trocken."


@pytest.mark.parametrize("is_exposed", [True, False])
@pytest.mark.parametrize(
    "question",
    [
        "Is the kitchen window open?",
        "What is open?",
        "Are you watching the kitchen window?",
        "When was the kitchen window last opened?",
        "How often was the kitchen window opened today?",
    ],
)
async def test_an_answer_about_what_is_not_exposed_is_kept_from_a_model_and_sets_the_focus(
    home, agent, ana, question, is_exposed
):
    await home.add(WINDOW, "on", "window")
    async_expose_entity(home.hass, "conversation", WINDOW, is_exposed)
    await home.wait(seconds=2)
    agent.fails = True  # else it would answer most of these itself
    assert "Kitchen window" in (answer := await ana(question))
    assert "Kitchen window" in await ana("Is it open?")
    agent.fails = False
    await ana("Write me a poem")
    assert (answer in agent.last.history) == is_exposed
    assert (f"(An answer about {HIDDEN}.)" in agent.last.history) != is_exposed


async def test_what_is_watched_and_what_would_be_told(home):
    await home.add(POWER, 80, "power", unit="W")
    await home.add(SMOKE, "off", "smoke")
    await home.add(DOOR, "off", "door")
    await home.add(WINDOW, "off", "window")
    await home.add("sensor.price", 3)
    await home.call("add_rule", kind="less", entity_id=POWER)
    assert await ask(home, "What are you watching?") == (
        "I am watching one hazard sensor, 2 doors and windows and one appliance.\nOne rule is in force."
    )
    told = await ask(home, "Would you tell me if the fridge stopped?")
    assert told.startswith("Fridge power: I take it for a fridge or freezer.")
    assert "I would tell you if it did not run for 6 h. That holds until I know its habits." in told
    assert "I will keep quiet about Fridge power" in told
    assert await ask(home, "Are you watching the price?") == Holding("I do not watch Price.")


async def test_help_offers_what_the_asker_may_do(home, ben, hass_read_only_user):
    assert "Remind me" in await ask(home, "Help", by=ben)
    assert len((await ask(home, "Help", by=Talker(home, hass_read_only_user.id))).splitlines()) == 2


async def test_what_happened_has_alerts_that_are_over_what_was_held_and_the_ways_in(recorder_mock, home):
    await home.add(DOOR, "off", "door")
    await home.add(SMOKE, "off", "smoke")
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    assert await ask(home, "What happened today?") == "Nothing unusual happened."
    await home.live(days=8, routine=opens(DOOR, at=["09:00", "17:00"]))
    await play(home, DOOR, ("09:00", "on"), ("09:00:10", "off"))
    await play(home, SMOKE, ("12:00", "on"), ("12:04", "off"))
    await home.set("sensor.remote_battery", 10)
    await play(home, DOOR, ("17:00", "on"), ("17:00:10", "off"))
    assert (await ask(home, "What happened today?")).splitlines() == [
        "Hall smoke sensed smoke at 12:00. It cleared after 4 min.",
        Holding("Remote battery is low, at 10 %."),
        "Front door was opened 2 times. The last time was at 17:00.",
    ]
    await home.wait(days=1)
    await home.restart()
    yesterday = await ask(home, "What happened yesterday?")
    assert yesterday.startswith("Hall smoke sensed smoke yesterday at 12:00.")
    assert yesterday.count("Remote battery") == 1
    assert await ask(home, "What happened on 5 January?") == (
        "I know only what I have told and noted since 2 February at 00:10."
    )


async def test_while_out_takes_the_askers_absence_else_the_households_else_today(recorder_mock, home, ana, ben):
    await home.add(SMOKE, "off", "smoke")
    assert await ask(home, "What happened while I was out?", by=ana) == Holding(
        "so this is for today.\nNothing unusual happened."
    )
    for clock, person, state in (("08:00", "ana", "Work"), ("10:00", "ben", "not_home"), ("11:00", "ben", "home")):
        await home.wait_until(clock)
        await move(home, f"person.{person}", state)
    await play(home, SMOKE, ("12:00", "on"), ("12:04", "off"))
    assert await ask(home, "What happened while I was out?", by=ana) == Holding(
        "You have been out since 08:00.\nHall smoke"
    )
    for clock, state in (("17:00", "home"), ("18:00", "not_home"), ("18:02", "home")):
        await home.wait_until(clock)
        await move(home, "person.ana", state)
    assert await ask(home, "What happened while I was out?", by=ana) == Holding(
        "You were out from 08:00 until 17:00.\nHall smoke"
    )
    assert (
        await ask(home, "What happened while I was out?")
        == "Everyone was out from 10:00 until 11:00.\nNothing unusual happened."
    )


async def test_the_last_time_and_counts_of_a_door(recorder_mock, home):
    await home.add(DOOR, "off", "door")
    assert await ask(home, "When was the front door last opened?") == Holding(
        "no record of when Front door was last open."
    )
    await play(home, DOOR, ("09:00", "on"), ("09:05", "unavailable"), ("09:06", "on"), ("09:10", "off"))
    await play(home, DOOR, ("14:05", "on"))
    assert await ask(home, "When was the front door last opened?") == "Front door was last opened at 14:05."
    await play(home, DOOR, ("15:15", "off"))
    await home.wait(days=9)
    assert (
        await ask(home, "When was the front door last opened?") == "Front door was last opened on 2 February at 14:05."
    )
    assert await ask(home, "Quando a Front door foi aberta pela última vez?", language="pt-BR") == (
        "Front door abriu pela última vez em 2 de fevereiro às 14:05."
    )
    assert await ask(home, "How often was the front door opened on 2 February?") == Holding(
        "Front door was opened 2 times."
    )
    assert (
        await ask(home, "How long was the front door open on 2 February?")
        == "Front door was open for 1 h 19 min in all."
    )
    assert await ask(home, "Was the front door opened today?") == "Front door was not open in that time."
    assert await ask(home, "How often was the front door offline on 2 February?") == Holding("went offline once.")


async def test_each_ring_counts(recorder_mock, home):
    await home.add("event.bell", "unknown", "doorbell")
    await play(home, "event.bell", ("09:00", "2026-02-02T08:00:00+00:00"), ("09:30", "unavailable"))
    await play(home, "event.bell", ("09:40", "2026-02-02T08:00:00+00:00"), ("11:00", "2026-02-02T10:00:00+00:00"))
    assert await ask(home, "How often did the bell ring today?") == (
        "Bell was pressed 2 times. The last time was at 11:00."
    )


async def test_with_no_recorder_the_track_answers_and_says_what_it_lacks(home):
    await home.add(DOOR, "off", "door")
    await play(home, DOOR, ("09:00", "on"))
    await home.wait(minutes=5)
    await home.restart()
    assert await ask(home, "When was the front door last opened?") == "Front door has been open since 09:00."
    await play(home, DOOR, ("09:10", "off"))
    await home.wait(hours=3)
    assert await ask(home, "When was the front door last opened?") == Holding("Front door has been closed since 09:10.")
    assert await ask(home, "How often was the front door opened today?") == Holding("only the time since 09:10.")


async def test_extremes_say_when_and_the_mean_goes_by_time(recorder_mock, home):
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await play(home, FREEZER, ("06:10", -24), ("09:10", -10), ("10:10", "unavailable"), ("12:10", -18))
    gap = " It had no reading for 2 h of that time."
    assert await ask(home, "How cold did the freezer get today?") == f"Freezer was lowest at 06:10, at -24 °C.{gap}"
    assert await ask(home, "How warm did the freezer get today?") == f"Freezer was highest at 09:10, at -10 °C.{gap}"
    assert await ask(home, "What was the average freezer temperature today?") == f"Freezer averaged -19 °C.{gap}"
    assert (
        await ask(home, "What was the freezer temperature today?")
        == f"Freezer ranged from -24 °C at 06:10 to -10 °C at 09:10.{gap}"
    )
    assert await ask(home, "What was the total of the freezer today?") == Holding("nothing that adds up")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How long was the freezer above -12 today?", "Freezer was above -12 °C for 1 h in all."),
        ("What was the average of the front door today?", "Front door does not measure a number."),
        ("How often was the freezer above 10 °F today?", Holding("once")),
        ("When was the freezer last above -12?", Holding("09:10")),
        ("What happened tomorrow?", "That time has not come yet."),
    ],
)
async def test_a_limit_the_mean_of_a_door_and_the_future(recorder_mock, home, question, answer):
    await home.add(DOOR, "off", "door")
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await play(home, FREEZER, ("09:10", -10), ("10:10", -18))
    assert await ask(home, question) == answer


async def test_a_load_runs_above_its_standby_and_a_meter_is_summed_across_a_reset(recorder_mock, home):
    await home.add(POWER, 2, "power", unit="W")
    await home.add(METER, 100, "water", unit="L")
    await play(home, POWER, ("01:00", 1000), ("02:30", 2), ("04:00", 1000), ("04:30", 2))
    await play(home, METER, ("05:00", 160), ("06:00", "unavailable"), ("06:01", 5), ("07:00", 25))
    assert await ask(home, "How long did the fridge run today?") == "Fridge power was running for 2 h in all."
    assert await ask(home, "How much energy did the fridge use today?") == "Fridge power came to 2.01 kWh in all."
    assert await ask(home, "How much water did we use today?") == "Water came to 85 L in all."


async def test_a_wash_is_one_run_through_its_pauses(recorder_mock, home):
    washer = "sensor.washing_machine_power"
    await home.add(washer, 1, "power", unit="W")
    await play(home, washer, ("10:00", 2000), ("10:20", 3), ("10:23", 200), ("11:00", 1))
    assert await ask(home, "How often did the washing machine run today?") == (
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

    if is_a_meter:
        assert await ask(home, "How much water did we use on Saturday?") == "Water came to 240 L in all."
        assert await ask(home, "How much water did we use since yesterday?") == "Water came to 245 L in all."
    else:
        assert await ask(home, "What was the freezer temperature in the last 30 days?") == (
            "Freezer ranged from -25 °C on Friday in the hour from 05:00 to -11 °C at 03:00. "
            "That covers only the time since Friday at 00:00."
        )
    question = "How much water did we use" if is_a_meter else "How warm did the freezer get"
    assert await ask(home, f"{question} on 1 January?") == Holding("I have no record of")


async def test_the_first_opening_after_a_purge_counts_and_a_new_sensors_first_state_does_not(recorder_mock, home):
    await home.add(DOOR, "off", "door", area="Hall")
    await home.wait(days=12)
    await home.hass.services.async_call("recorder", "purge", {"keep_days": 10}, blocking=True)
    for _ in range(3):
        await async_wait_recording_done(home.hass)
    assert await ask(home, "How often was the front door opened today?") == "Front door was not open in that time."
    await play(home, DOOR, ("09:00", "on"), ("09:01", "off"))
    await home.add(WINDOW, "on", "window", area="Hall")
    await home.wait(minutes=5)
    assert await ask(home, "When was the front door last opened?") == "Front door was last opened at 09:00."
    assert await ask(home, "When was the kitchen window last opened?") == "Kitchen window has been open since 09:01."


async def test_what_waits_for_the_heartbeat_is_not_left_out(home):
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    await home.set("sensor.remote_battery", 10)
    await home.wait(hours=2)
    assert await ask(home, "Is everything ok?") == "Remote battery is low, at 10 %."
    assert await ask(home, "What happened today?") == "At 01:10: Remote battery is low, at 10 %."


@pytest.mark.parametrize("form", ["%-d %B %Y", "%B %-d, %Y", "%Y-%m-%d"])
async def test_a_day_with_its_year(recorder_mock, home, form):
    await home.add(DOOR, "off", "door")
    await play(home, DOOR, ("09:10", "on"), ("09:20", "off"))
    day, question = dt_util.now().date(), "How often was the front door opened on"
    await home.wait(days=2)
    assert await ask(home, f"{question} {day:{form}}?") == Holding("opened once")
    assert "once" not in await ask(home, f"{question} {day.replace(year=day.year - 1):{form}}?")


async def test_a_name_that_is_a_word_of_no_weight_elsewhere(home):
    await home.add("switch.range", "off")
    await home.add("light.desk", "on")
    assert await ask(home, "Is the range on?") == Holding("Range")
    assert await ask(home, "Are you watching it?") == Holding("Range")


async def test_what_is_neither_watched_nor_exposed_is_in_no_list(home):
    await home.add(DOOR, "on", "door")
    await home.add("binary_sensor.vault", "on", "door")
    async_expose_entity(home.hass, "conversation", "binary_sensor.vault", False)
    await home.configure(exclude_entities=["binary_sensor.vault"])
    assert await ask(home, "What is open?") == Holding("Front door")
    assert "Vault" not in await ask(home, "What is open?")
