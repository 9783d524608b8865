"""Spoken rules mean what was said, or get a question first."""

from dataclasses import replace

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import floor_registry as fr

from custom_components.permear.ha.actors import Actor, Rights
from tests.home import Holding, opens
from tests.scripted_agent import Use

DOOR, LOCK, FREEZER, ALARM = (
    "binary_sensor.front_door",
    "lock.front_door",
    "sensor.freezer",
    "alarm_control_panel.alarm",
)
WINDOWS = KITCHEN, BEDROOM = "binary_sensor.kitchen_window", "binary_sensor.bedroom_window"


@pytest.fixture
async def home(home, hass):
    await home.add(DOOR, "off", "door")
    await home.add(LOCK, "locked", name="Front door lock")
    await home.add(FREEZER, -18, "temperature", unit="°C")
    await home.add(ALARM, "disarmed")
    await home.add(KITCHEN, "off", "window", area="Kitchen")
    await home.add(BEDROOM, "off", "window", area="Bedroom")
    await home.wait_until("12:00")
    return home


async def rules(home):
    return (await home.call("export"))["rules"]


async def told_by(home, *changes, **wait):
    """Return the messages that follow some changes of state, a minute apart."""
    before = len(home.messages)
    for entity_id, state in changes:
        await home.wait(minutes=1)
        await home.set(entity_id, state)
    await home.wait(**wait or {"seconds": 5})
    return home.messages[before:]


async def test_left_unlocked_is_about_the_lock_and_asks_for_how_long(home):
    assert await home.say("Tell me if the front door is left unlocked") == Holding("or after how long instead?")
    assert await rules(home) == []
    assert await home.say("20 minutes") == "I will tell you when Front door lock is unlocked for more than 20 min."
    assert await told_by(home, (DOOR, "on"), (DOOR, "off"), (LOCK, "unlocked"), minutes=19) == []
    assert await told_by(home, minutes=2) == [Holding("Front door lock")]


async def test_left_open_takes_the_offered_length_on_a_yes(home):
    await home.say("Let me know if the kitchen window is left open")
    assert await home.say("Yes please") == Holding("Kitchen window is open for more than 10 min")
    assert await told_by(home, (KITCHEN, "on"), minutes=9) == []
    assert await told_by(home, minutes=2) == [Holding("Kitchen window")]


@pytest.mark.parametrize(
    ("language", "name", "text"),
    [
        ("de", "Haustürschloss", "Sag mir Bescheid, wenn die Haustür aufgeschlossen wird"),
        ("pt-BR", "Fechadura da frente", "Me avise se a porta da frente for destrancada"),
    ],
)
async def test_a_lock_is_found_by_its_door(home, language, name, text):
    await home.add(DOOR, "off", "door", name="Haustür" if language == "de" else "Porta da frente")
    await home.add("lock.other", "locked", name=name)
    await home.say(text)
    assert [(rule["entity_id"], rule["active"]) for rule in await rules(home)] == [("lock.other", True)]


@pytest.mark.parametrize(
    ("entity_id", "device_class", "name", "active"),
    [
        ("binary_sensor.smoke_detector", "smoke", "smoke detector", True),
        ("binary_sensor.hall_motion", "motion", "motion sensor", True),
        ("light.porch", None, "porch light", False),
    ],
)
async def test_what_goes_off_is_set_off_unless_it_is_switched(home, entity_id, device_class, name, active):
    await home.add(entity_id, "off", device_class)
    await home.say(f"Tell me if the {name} goes off")
    assert [(rule["entity_id"], rule["active"]) for rule in await rules(home)] == [(entity_id, active)]


@pytest.mark.parametrize("text", ["the washing machine turns off", "the washing is done", "the laundry has finished"])
async def test_a_machine_that_turns_off_has_finished_its_wash(home, text):
    await home.add("switch.washing_machine", "on", device="Plug")
    await home.add("sensor.washing_machine_power", 1, "power", unit="W", device="Plug")
    assert await home.say(f"Tell me when {text}") == "I will tell you when Washing machine has finished."
    power = "sensor.washing_machine_power"
    assert await told_by(home, (power, 500), minutes=40) == []
    assert await told_by(home, (power, 1), minutes=15) == [Holding("has finished")]


async def test_the_plug_itself_can_be_watched_and_one_with_no_meter_gets_a_question(home):
    await home.add("switch.dryer_plug", "on")
    assert await home.say("Tell me when the dryer is done") == Holding("I see only its switch")
    assert await home.say("No") == "All right, I have changed nothing."
    assert await home.say("Tell me when the dryer plug turns off") == "I will tell you when Dryer plug turns off."


async def test_is_open_after_includes_a_door_that_stood_open_and_opens_after_does_not(home):
    await home.say("Tell me if the kitchen window is open after 22:00")
    await home.say("Tell me if the bedroom window opens after 22:00")
    await home.wait_until("21:50")
    assert await told_by(home, (KITCHEN, "on"), (BEDROOM, "on")) == []
    assert [text for text in await told_by(home, minutes=10) if "You asked" in text] == [Holding("Kitchen window")]


async def test_while_the_alarm_is_on_means_armed(home):
    assert await home.say("Tell me if the kitchen window opens while the alarm is on") == Holding("Alarm is armed")
    assert await told_by(home, (KITCHEN, "on"), (KITCHEN, "off")) == []
    assert await told_by(home, (ALARM, "armed_night"), (KITCHEN, "on")) == [Holding("Kitchen window")]


@pytest.mark.parametrize(
    ("answer", "after"),
    [("22:00", "22"), ("10 pm", "22"), ("in the evening", "22"), ("the second", "22"), ("am", "10"), ("morgens", "10")],
)
async def test_an_hour_that_may_be_either_gets_a_question(home, answer, after):
    assert await home.say("Tell me if the front door opens after 10") == "Do you mean 10:00 or 22:00?"
    assert await rules(home) == []
    assert await home.say(answer) == f"I will tell you when Front door opens after {after}:00."


@pytest.mark.parametrize(("answers", "limit"), [(["yes"], -12), (["minus twelve"], -12), (["no", "yes"], 12)])
async def test_a_minus_that_may_have_been_lost_gets_a_question(home, answers, limit):
    question = await home.say("Tell me if the freezer goes above 12")
    assert question == "Freezer reads -18 °C. Do you mean -12 °C, below zero?"
    for answer in answers:
        assert await rules(home) == []
        await home.say(answer)
    assert [rule["above"] for rule in await rules(home)] == [limit]


async def test_a_limit_that_is_out_of_reach_or_missing_gets_a_question(home):
    assert await home.say("Tell me if the freezer drops below -80") == Holding("I may never tell you")
    assert await home.say("Tell me if the freezer gets too warm") == "From what reading should I tell you?"
    assert await rules(home) == []
    assert await home.say("minus ten") == "I will tell you when Freezer goes above -10 °C."


@pytest.mark.parametrize("answer", ["both", "all of them", "beide", "as duas"])
async def test_both_is_an_answer_and_one_undo_takes_it_back(home, answer):
    assert await home.say("Tell me when the window opens") == Holding("Do you mean")
    await home.say(answer)
    assert {rule["entity_id"] for rule in await rules(home)} == set(WINDOWS)
    await home.say("Undo")
    assert await rules(home) == []


async def test_any_of_a_kind_on_a_floor(home):
    upstairs = fr.async_get(home.hass).async_create("Upstairs")
    ar.async_get(home.hass).async_update("bedroom", floor_id=upstairs.floor_id)
    await home.say("Tell me if any window upstairs opens")
    assert await told_by(home, (KITCHEN, "on"), (DOOR, "on"), (BEDROOM, "on")) == [Holding("Bedroom window")]
    assert await home.say("Tell me if any window in the shed opens") == Holding("I cannot find")


async def test_many_that_are_past_a_limit_already_get_a_question(home):
    for number in range(5):
        await home.add(f"sensor.battery_{number}", 60, "battery", unit="%")
    assert await home.say("Warn me if any battery is below 70%") == Holding("Many of them are past that already")
    assert await home.say("Warn me if any battery is below 30%") == Holding("I will tell you when any")
    assert len(await rules(home)) == 5


async def test_a_thermostats_own_reading_is_watched_and_not_its_battery(home):
    await home.add("sensor.thermostat_battery", 80, "battery", unit="%")
    attributes = {"friendly_name": "Thermostat", "current_temperature": 20, "temperature": 21}
    home.hass.states.async_set("climate.thermostat", "heat", attributes)
    await home.say("Tell me if the thermostat drops below 17")
    home.hass.states.async_set("climate.thermostat", "heat", attributes | {"current_temperature": 16})
    await home.wait(seconds=5)
    assert home.messages[-1] == Holding("16 °C")


async def test_a_state_in_the_entitys_own_word_and_the_residents_own_wording(home):
    attributes = {"friendly_name": "Dishwasher phase", "device_class": "enum", "options": ["wash", "rinse", "dry"]}
    home.hass.states.async_set("sensor.dishwasher_phase", "wash", attributes)
    await home.say("Tell me when the dishwasher phase is rinse, saying Add the rinse aid")
    await home.wait(minutes=1)
    home.hass.states.async_set("sensor.dishwasher_phase", "rinse", attributes)
    await home.wait(seconds=5)
    assert home.messages[-1] == "Add the rinse aid"


async def test_what_an_entity_cannot_do_is_refused(home):
    assert await home.say("Tell me when the freezer opens") == Holding("Freezer does not report that")
    assert await rules(home) == []


async def test_words_that_fit_no_name_get_the_nearest_reading_for_a_yes(home):
    assert await home.say("Tell me if the front door opens twice") == Holding("I have made no rule yet")
    assert await home.say("My key is important") == Holding("I have made no rule yet")
    assert await rules(home) == []


async def test_a_name_may_hold_words_of_the_vocabulary(home):
    await home.add("binary_sensor.left_gate", "off", "door")
    await home.add("binary_sensor.right_gate", "off", "door")
    assert await home.say("Tell me when the left gate opens") == "I will tell you when Left gate opens."


async def test_everyone_is_away_is_the_mode_and_i_am_away_a_question(home, ana, ben):
    assert await ana("I'm away until Friday") == Holding("Is everyone away?")
    assert await ana("Everyone is away") == Holding("Away mode is on")
    assert await ana("Is away mode on?") == Holding("Away mode is on")


async def test_a_statement_or_a_televisions_mute_is_no_rule(home, agent, ana):
    await home.add("media_player.tv", "playing", name="TV")
    for text in ("Mute the TV", "The front door was open for ten minutes yesterday", "Tell me when the shop opens"):
        agent.will("As you say.")
        assert await ana(text) == "As you say."
    assert await rules(home) == []


async def test_with_no_model_a_statement_operates_nothing(home):
    await home.add("cover.garage_door", "closed", "garage")
    assert await home.say("the garage door was open for 10 minutes yesterday") == Holding("I have changed nothing")


async def test_that_is_normal_ends_the_limit_that_told_it(home):
    await home.say("Tell me if the freezer goes above -16")
    assert await told_by(home, (FREEZER, -15)) == [Holding("-15 °C")]
    assert await home.say("That's normal") == Holding("I will no longer tell you when Freezer goes above -16 °C.")
    await home.say("Undo")
    assert [rule["above"] for rule in await rules(home)] == [-16]


async def test_a_models_rule_gets_the_same_question_and_the_resident_answers_it(home, agent, ana):
    agent.will(Use("add_rule", kind="watch", name="freezer", above=12), "Do you mean minus twelve?")
    await ana("The freezer worries me, twelve would be a disaster")
    assert agent.last.results == [{"ask_the_resident": Holding("Do you mean -12 °C")}]
    assert await ana("Yes") == "I will tell you when Freezer goes above -12 °C."


async def test_a_model_can_teach_a_state_of_any_of_a_kind(home, agent, ana):
    use = Use("add_rule", kind="watch", name="windows", any=True, state="open", other_name="alarm", other_state="armed")
    agent.will(use, "Done.")
    await ana("Burglars like windows, and the alarm should know better")
    assert [(len(rule["other_state"]), rule["active"]) for rule in await rules(home)] == [(5, True)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Stop telling me when the front door closes",
        "Don't tell me if the front door opens during the day",
        "Don't wake me if the front door opens",
    ],
)
async def test_a_rule_that_differs_from_what_is_said_of_it_stays(home, text):
    await home.say("Tell me if the front door opens")
    assert await home.say(text) == Holding("I have removed nothing")
    assert await home.say("Stop telling me when the front door opens") == Holding("I will no longer tell you")


async def test_not_that_one_chooses_the_other_of_two(home):
    await home.say("Tell me when the window opens")
    assert await home.say("Not the kitchen one") == "I will tell you when Bedroom window opens."


async def test_tell_me_if_it_is_so_is_answered_and_offered_as_a_watch(home):
    answer = await home.say("Tell me if the front door is unlocked")
    assert answer == "Front door lock is locked. Shall I tell you whenever that is so?"
    assert await home.say("Yes") == "I will tell you when Front door lock is unlocked."


async def test_a_floor_is_never_taken_for_a_stray_word(home):
    upstairs = fr.async_get(home.hass).async_create("Obergeschoss")
    ar.async_get(home.hass).async_update("bedroom", floor_id=upstairs.floor_id)
    await home.say("Sag Bescheid, wenn im Obergeschoss ein Fenster aufgeht")
    assert [rule["entity_id"] for rule in await rules(home)] == [BEDROOM]
    await home.set(KITCHEN, "on")
    assert "Kitchen" not in await home.say("Ist im Obergeschoss ein Fenster offen?")


async def test_undo_takes_away_neither_a_newcomer_to_a_group_nor_an_edited_rule(home, ana):
    app, rules = home.coordinator.app, home.coordinator.engine.state.rules
    await ana("Tell me if any window opens")
    await home.wait(days=2)
    await home.add("binary_sensor.new_window", "off", "window")
    await home.wait(minutes=5)
    members = {rule.subject for rule in rules.values()}
    assert "binary_sensor.new_window" in members
    assert await ana("Undo") == Holding("nothing")
    old = list(rules.values())
    new = app.editing.successors(old, replace(old[0], subject="", message="A window!"))
    await app.editing.replace(Actor("panel", "en", Rights.ADMIN), old, new)
    assert await ana("Undo") == Holding("nothing")
    assert {rule.subject for rule in rules.values()} == members


async def test_speech_with_no_commas(home):
    await home.set(KITCHEN, "on")
    assert await home.say("we're about to leave is everything closed") == Holding("Kitchen window")
    assert await home.say("we're about to leave, is everything closed") == Holding("Kitchen window")
    for said in ("I'm lucky my neighbours tell me when the front door opens", "the kids tell me when the door opens"):
        await home.say(said)
    assert not await rules(home)
    assert await home.say("I'm jumpy today tell me when the front door opens") == Holding("I have made no rule yet")
    assert not await rules(home)
    assert await home.say("yes") == "I will tell you when Front door opens until the end of today."
    said = "let me know if the bedroom window opens between ten am and four pm nobody should be in"
    assert await home.say(said) == Holding("I will tell you when Bedroom window opens between 10:00 and 16:00")


async def test_why_not_names_the_rule_that_quietens_it(home):
    await home.say("Stop telling me about the kitchen window")
    assert await home.say("Why didn't you tell me about the kitchen window?") == Holding("keep quiet about Kitchen")


async def test_is_over_a_number_is_a_limit(home):
    assert await home.say("Warn me if the freezer is over -12") == "I will tell you when Freezer goes above -12 °C."


async def test_it_is_a_fridge_after_a_message_about_several_things_asks_which(home):
    await home.chat_as_admin()
    doors = ["binary_sensor.north", "binary_sensor.south"]
    for door in doors:
        await home.add(door, "off", "door")
    await home.live(days=8, routine=[row for door in doors for row in opens(door)])
    for door in doors:
        await home.set(door, "unavailable")
    for _ in range(2):
        if "briefing" not in home.messages[-1]:
            await home.wait_until("08:01")
    assert await home.say("It is a fridge") == Holding("North or South")
    assert (await home.call("export"))["rules"] == []
