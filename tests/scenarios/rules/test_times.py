"""Watches that stand across their hours, or look at or by a time, and "nobody is up by ten"."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from tests.home import Holding

from .conftest import ALARM, ASKED, DOOR, heard, rules, watch

MOTION = "binary_sensor.landing"


@pytest.fixture(autouse=True)
async def things(home):
    await home.add(DOOR, "off", "opening", device="Shed")
    await home.call("add_rule", kind="mute", entity_id=DOOR, finding="left_on")
    await home.wait(minutes=1)


def asked(home):
    return [text.removesuffix(ASKED) for text in heard(home) if text.endswith(ASKED)]


async def use(home, entity_id, at):
    await home.wait_until(at)
    await home.set(entity_id, "on")
    await home.wait(seconds=10)
    await home.set(entity_id, "off")


async def test_a_door_that_stands_open_is_told_when_the_hours_begin_each_night(home):
    text = await watch(home, DOOR, active=True, standing=True, after="22:00")
    assert text == "I will tell you when Shed is open after 22:00."
    await home.wait_until("21:00:20")
    await home.set(DOOR, "on")
    await home.wait_until("21:59:59")
    assert asked(home) == []
    await home.wait(seconds=2)
    assert asked(home) == ["Shed has been open for 60 min."]
    await home.restart()
    await home.rename(DOOR, "binary_sensor.hut")
    await home.wait_until("12:00")
    assert (len(asked(home)), (await home.call("problems"))["count"]) == (1, 0)
    await home.wait_until("22:01")
    assert len(asked(home)) == 2


async def test_a_standing_watch_is_not_told_again_when_its_other_entity_is_renamed(home):
    await home.add(ALARM, "armed_away", device="Alarm")
    await watch(home, DOOR, active=True, standing=True, other_entity_id=ALARM, other_state="armed")
    await home.set(DOOR, "on")
    await home.rename(ALARM, "alarm_control_panel.house")
    await home.wait(minutes=5)
    assert heard(home) == [Holding("Shed has been open")]
    for state in ("disarmed", "armed_home"):
        await home.set("alarm_control_panel.house", state)
        await home.wait(seconds=1)
    assert len(asked(home)) == 2


async def test_hours_past_midnight_belong_to_the_day_on_which_they_begin(home):
    text = await watch(home, DOOR, active=True, after="22:00", weekdays="mon")
    assert text == "I will tell you when Shed opens on Mondays after 22:00."
    await use(home, DOOR, "01:00")
    assert asked(home) == []
    await use(home, DOOR, "01:00")
    await use(home, DOOR, "23:00")
    assert asked(home) == ["Shed opened at 01:00."]


async def test_at_looks_just_then_on_its_days(home):
    text = await watch(home, DOOR, active=True, at="01:00", weekdays=["mon", "wed"])
    assert text == "I will tell you when Shed is open on Mondays and Wednesdays at 01:00."
    await home.set(DOOR, "on")
    await home.wait_until("01:01")
    assert asked(home) == ["Shed has been open for 49 min."]
    await home.restart()
    await home.wait(days=1)
    assert len(asked(home)) == 1
    await home.wait(days=1)
    assert len(asked(home)) == 2


@pytest.mark.parametrize(("back", "times"), [("01:20", 1), ("03:00", 0)])
async def test_at_looks_late_within_reason(home, back, times):
    await watch(home, DOOR, active=True, at="01:00")
    await home.set(DOOR, "on")
    await home.stop()
    await home.wait_until(back)
    await home.start()
    await home.wait(minutes=5)
    assert len(asked(home)) == times


async def test_by_tells_of_the_day_on_which_it_did_not_happen(home):
    text = await watch(home, DOOR, active=True, after="06:00", by="09:00")
    assert text == "I will tell you every day at 09:00, unless Shed opens between 06:00 and then."
    await use(home, DOOR, "07:00")
    await home.restart()
    await home.rename(DOOR, "binary_sensor.hut")
    await use(home, "binary_sensor.hut", "05:00")
    assert asked(home) == []
    await home.wait_until("09:01")
    assert asked(home) == ["Shed had still not opened at 09:00."]


async def test_by_is_silent_on_a_day_that_it_did_not_see(home):
    await watch(home, DOOR, active=True, by="02:00")  # the door has been known only since 00:10
    await home.wait_until("23:00")
    await home.stop()
    await home.wait_until("02:30")
    await home.start()
    await home.wait_until("01:50")
    assert asked(home) == []
    await home.stop()
    await home.wait_until("02:30")
    await home.start()
    await home.wait(minutes=3)
    assert asked(home) == ["Shed had still not opened at 02:00."]


async def test_being_home_in_the_night_is_not_coming_home(home):
    await home.add("person.ana", "home")
    await watch(home, "person.ana", active=True, by="18:00")
    await home.wait(hours=32)
    assert asked(home) == []
    await home.set("person.ana", "not_home")
    await home.wait_until("18:01")
    assert asked(home) == ["Ana had still not come home at 18:00."]


async def test_a_button_that_was_not_pressed(home):
    await home.add("event.pills", "unknown", "button")
    await watch(home, "event.pills", active=True, after="01:00", by="02:00")
    await home.wait_until("02:01")
    assert asked(home) == ["Pills had still not been pressed at 02:00."]
    await home.wait_until("01:30")
    await home.set("event.pills", home.now.isoformat())
    await home.wait_until("03:30")
    assert len(asked(home)) == 1


async def test_nobody_is_up(home):
    await home.add(MOTION, "off", "motion")
    [rule] = (await home.call("add_rule", kind="up_by", by="10:00"))["rules"]
    assert rule["text"] == "I will tell you every day if nobody is up by 10:00, unless the home is empty."
    await use(home, MOTION, "03:00")
    await home.wait_until("10:01")
    assert asked(home) == ["Nobody seemed to be up yet at 10:00."]
    await use(home, MOTION, "07:00")
    await home.restart()
    await home.wait_until("10:01")
    await home.call("add_rule", kind="away")
    await home.wait_until("10:01")
    assert len(asked(home)) == 1


async def test_not_this_again_removes_an_up_by_rule(home):
    await home.add(MOTION, "off", "motion")
    await home.call("add_rule", kind="up_by", after="00:30", by="01:00")
    await home.wait_until("01:01")
    await home.press("Not this again")
    assert [rule["kind"] for rule in await rules(home)] == ["mute"]
    await home.press("Undo")
    assert [rule["kind"] for rule in await rules(home)] == ["mute", "up_by"]


async def test_up_by_needs_something_that_shows_life(home):
    home.hass.states.async_remove(DOOR)
    with pytest.raises(ServiceValidationError) as error:
        await home.call("add_rule", kind="up_by", by="10:00")
    assert "no motion sensor" in error.value.translation_placeholders["reason"]
