from tests.home import Holding

from .verbs import COMINGS, DOOR, calls, enter_at_night, hide, settle_in, use_model

OPENED = "Front door opened at 02:30, with nobody up and about. It is not normally opened at that hour."
WRITTEN = f"{OPENED}\nI have not seen that lately. Was it someone you expected?"
PHRASED = (
    "With nobody up, Front door opened at 02:30. That is not normal at that hour, and not seen lately. Was it you?"
)


async def test_with_no_model_the_question_is_part_of_the_one_message_and_is_not_followed_up(home):
    await settle_in(home)
    await enter_at_night(home)
    await home.live(days=2, routine=COMINGS)
    assert [text for text in home.messages if "Front door" in text] == [WRITTEN]


async def test_it_goes_out_as_written_and_the_phrasing_is_edited_in(home):
    await settle_in(home)
    model = await use_model(home)
    model.say({"message": PHRASED})
    await enter_at_night(home)
    [message] = home.chat.messages
    assert (message.edits, message.text) == ([WRITTEN], PHRASED)
    assert model.calls[0].tools is None


async def test_a_phrasing_that_plays_it_down_is_not_used(home):
    await settle_in(home)
    model = await use_model(home)
    model.say({"message": "Nothing to report. Did you sleep well?"})
    await enter_at_night(home)
    assert calls(model, "reflex")
    assert home.messages == [WRITTEN]


async def test_an_unexposed_door_keeps_the_written_form(home):
    await settle_in(home)
    model = await use_model(home)
    hide(home, DOOR)
    await enter_at_night(home)
    assert home.messages == [WRITTEN]
    assert not model.calls


async def test_it_asks_three_times_a_week_at_most_and_never_two_days_running(home):
    doors = [f"binary_sensor.door_{number}" for number in range(8)]
    for door in doors:
        await home.add(door, "off", "door")
    for door in doors:
        await home.wait_until("12:00")
        for action in ("turn_on", "turn_off"):
            await home.hass.services.async_call("switch", action, {"entity_id": "switch.permear_away_mode"}, True)
            await home.wait(minutes=30)
            await home.set(door, "on" if action == "turn_on" else "off")
            await home.set(door, "off")
            await home.wait(minutes=30)
    asked = [text.endswith("?") for text in home.messages if "while everyone was out" in text]
    assert asked == [True, False, True, False, True, False, False, True]


async def test_a_hazard_asks_nothing_and_is_shown_to_no_model(home):
    model = await use_model(home)
    await home.add("binary_sensor.attic", "off", "smoke")
    await home.set("binary_sensor.attic", "on")
    assert home.messages == [Holding("Smoke!")]
    assert "?" not in home.messages[0]
    assert not model.calls
