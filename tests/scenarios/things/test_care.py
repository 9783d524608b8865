"""Looking after someone who lives alone."""

from datetime import timedelta

import pytest

from .story import MINUTE, START, at


@pytest.fixture
def rooms(story):
    """Up at seven and in bed by half past ten, with no phone, and out for an hour on some afternoons."""
    story.rules = [{"kind": "care"}]
    story.every_day(story.add("binary_sensor.n1", "off", "door"), [15, 16], days=range(0, 14, 3), stray=0)
    hall, kitchen = (story.add(f"binary_sensor.{name}", "off", "motion") for name in ("hall", "kitchen"))
    story.every_day(hall, [7, 9, 11, 13, 14.6, 17, 20, 22.3], MINUTE)
    story.every_day(kitchen, [7.5, 12, 18.5], MINUTE)
    return hall, kitchen


def still(story, rooms, start, end):
    for room in rooms:
        story.clear(room, start, end)


def test_not_getting_up_is_told_by_late_morning_with_the_last_thing_that_moved(story, rooms):
    still(story, rooms, at(16), at(18))
    [line] = story.tell()
    assert (line.at <= at(16, 11), line.urgency) == (True, "urgent")
    assert line.text.endswith("nobody seems to have gone out. The last thing to move was Hall.")


def test_stillness_by_day_is_told_within_hours(story, rooms):
    still(story, rooms, at(16, 11.5), at(17, 6))
    assert [line.at < at(16, 16.5) for line in story.tell()] == [True]


def test_a_pet_does_not_stand_in_for_a_person(story, rooms):
    story.every_day(story.add("binary_sensor.n4", "off", "motion"), [hour / 2 for hour in range(1, 47)])
    still(story, rooms, at(16), at(17))
    assert len(story.tell()) == 1


def test_a_lie_in_is_no_news(story, rooms):
    still(story, rooms, at(16), at(16, 8.6))
    assert story.tell() == []


def test_going_out_is_not_stillness_even_with_no_phone(story, rooms):
    still(story, rooms, at(16, 9.5), at(18, 16))
    for moment in (at(16, 9.6), at(18, 15.9)):
        story.pulse("binary_sensor.n1", moment)
    assert story.tell() == []


def test_care_is_off_until_asked_for(story, rooms):
    story.rules = []
    still(story, rooms, at(16), at(17))
    assert story.tell() == []


def press(story, button, moment):
    story.set(button, moment, (START + timedelta(hours=moment)).isoformat())


@pytest.mark.parametrize(
    ("name", "rules", "texts"),
    [
        ("sos_button", [], ["A call for help! Sos button was pressed at 03:00."]),
        (
            "n5",
            [{"kind": "role", "entity_id": "event.n5", "role": "call_button"}],
            ["A call for help! N5 was pressed at 03:00."],
        ),
        ("n5", [{"kind": "care"}], ["N5 was pressed at 03:00. It hardly ever is, so it may be a call for help."]),
        ("n5", [], []),
    ],
)
def test_the_first_press_of_a_call_button_is_told_at_once(story, name, rules, texts):
    story.rules = rules
    press(story, story.add(f"event.{name}", "unknown", "button"), at(16, 3))
    assert [(line.at, line.urgency, line.text) for line in story.tell()] == [
        (at(16, 3), "critical", text) for text in texts
    ]


def test_a_button_that_is_pressed_daily_is_no_call(story, rooms):
    button = story.add("event.n5", "unknown", "button")
    for day in range(19):
        press(story, button, at(day, 21))
    assert story.tell() == []


@pytest.mark.parametrize(
    ("entity_id", "first", "states"),
    [
        ("binary_sensor.sos_button", "unknown", ["on"]),
        ("binary_sensor.sos_button", "off", ["unavailable", "on"]),
        ("sensor.n5_action", "", ["emergency", "", "emergency"]),
    ],
)
def test_a_call_is_told_though_the_button_had_no_state_before_it(story, entity_id, first, states):
    story.add(entity_id, first)
    for hour, state in enumerate(states):
        story.set(entity_id, at(16, hour), state)
    assert [line.at for line in story.tell()] == [
        at(16, hour) for hour, state in enumerate(states) if state in ("on", "emergency")
    ]


def test_a_pendant_lamps_switch_and_a_remote_are_no_call_buttons(story):
    story.rules = [{"kind": "care"}]
    for name in ("pendant_up", "pendant_down"):
        press(story, story.add(f"event.{name}", "unknown", "button", device="remote"), at(16, 3))
    assert story.tell() == []


def test_whoever_has_come_home_and_then_lies_still_is_not_taken_to_be_out(story, rooms):
    still(story, rooms, at(16, 9.5), at(17, 6))
    for sensor, hour in (("binary_sensor.n1", 9.6), ("binary_sensor.n1", 11), (rooms[0], 11.03)):
        story.pulse(sensor, at(16, hour))
    assert [line.at < at(16, 17) for line in story.tell()] == [True]


def test_a_cleaner_is_no_pet_and_leaves_care_its_sensors(story):
    story.rules = [{"kind": "care"}]
    _, door, hall = story.resident()
    for sensor, hours in ((door, [10, 12]), (hall, [10.1, 11])):
        story.every_day(sensor, hours, days=range(1, 14, 2), stray=0)
    story.stick("person.resident", at(16), "home")
    still(story, [door, hall], at(16), at(19))
    assert [(line.at < at(16, 12), line.text[-13:]) for line in story.tell() if line.channel == "alert"] == [
        (True, " move was N2.")
    ]


def test_care_is_offered_once_to_someone_who_is_alone_and_mostly_in(story):
    story.days = 36
    story.add("person.resident", "home")
    for name in ("hall", "kitchen"):
        story.every_day(story.add(f"binary_sensor.{name}", "off", "motion"), [7.5, 11, 15, 19, 22], MINUTE)
    assert ["switch on Care" in line.text for line in story.tell_all()] == [True]
