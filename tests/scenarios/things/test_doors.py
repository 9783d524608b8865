"""What is, and is not, a way in or somebody who is up."""

import pytest

from .story import MINUTE, SECOND, at

NIGHT = at(16, 3)


def texts(story):
    return [line.text.partition("\n")[0] for line in story.tell()]


def is_an_entry(story):
    return [text[:19] for text in texts(story)] == ["N1 opened at 03:00,"]


@pytest.mark.parametrize("name", ["groceries_cupboard", "bathroom_door", "vorratsschrank", "armario"])
def test_a_cupboard_or_an_inner_door_may_stand_open(story, name):
    story.every_day(door := story.add(f"binary_sensor.{name}", "off", "opening"), [8, 13, 19])
    story.pulse(door, at(16, 0.5), 12)
    assert texts(story) == []


@pytest.mark.parametrize(("name", "hours"), [("fridge_door", 1 / 3), ("n5", 2)])
def test_at_night_a_door_that_may_be_a_cupboard_waits_longer_than_a_fridge(story, name, hours):
    story.every_day(door := story.add(f"binary_sensor.{name}", "off", "opening"), [8, 13, 19])
    story.pulse(door, at(16, 0.5), 5)
    assert [line.at for line in story.tell()] == [pytest.approx(at(16, 0.5 + hours))]


def test_the_residents_word_outranks_a_name(story):
    story.every_day(door := story.add("binary_sensor.drinks_cabinet", "off", "opening"), [8, 13, 19])
    story.pulse(door, at(16, 12), 1)
    story.rules = [{"kind": "role", "entity_id": door, "role": "cold_store"}]
    assert texts(story) == ["Drinks cabinet has been open for 20 min. It usually shuts within 10 s."]


@pytest.mark.parametrize(
    "name",
    [
        "pool_door",
        "boot_room_door",
        "bedroom_balcony_door",
        "auto_door",
        "bedroom_door_to_lawn",
        "washer_room_back_door",
    ],
)
def test_a_doubtful_name_does_not_unguard_a_way_in(story, name):
    story.every_day(door := story.add(f"binary_sensor.{name}", "off", "door"), [8, 18])
    story.pulse(door, NIGHT)
    assert ["opened at 03:00" in text for text in texts(story)] == [True]


def test_somebody_who_is_up_may_open_the_door(story):
    _, door, hall = story.resident()
    story.pulse(hall, NIGHT - 0.1)
    story.pulse(door, NIGHT)
    assert texts(story) == []


@pytest.mark.parametrize("details", [{"area": "Garden"}, {"device": "camera"}])
def test_movement_out_of_doors_is_nobody_up(story, details):
    _, door, _ = story.resident()
    story.add("camera.n8", "idle", device="camera")
    story.pulse(story.add("binary_sensor.n7", "off", "motion", **details), NIGHT - 0.1)
    story.pulse(door, NIGHT)
    assert is_an_entry(story)


@pytest.mark.parametrize("hours", [[1.2, 2.2, 2.8, 3.7, 4.6], [11, 14]], ids=["by night", "in the empty home"])
def test_a_sensor_that_a_pet_sets_off_is_nobody_up(story, hours):
    _, door, _ = story.resident()
    story.every_day(sensor := story.add("binary_sensor.n7", "off", "motion"), hours)
    story.pulse(sensor, NIGHT - 0.1)
    story.pulse(door, NIGHT)
    assert is_an_entry(story)


def test_a_dishwasher_that_opens_itself_is_no_entry_and_hides_none(story):
    _, door, _ = story.resident()
    plug, lid = (
        story.add("sensor.n6", "0", "power", "W", device="d"),
        story.add("binary_sensor.n7", "off", "door", device="d"),
    )
    for start in [*(at(day, 18) for day in range(0, 14, 2)), NIGHT - 1.7]:
        story.pulse(lid, story.trace(plug, start, (20, 1900), (70, 60)), 0.1)
    story.pulse(door, NIGHT)
    assert is_an_entry(story)


def test_a_cars_lock_is_no_entry(story):
    story.resident()
    lock = story.add("lock.n9", "locked", integration="renault")
    for moment in (NIGHT, at(17, 12)):
        story.pulse(lock, moment, 0.5, ("unlocked", "locked"))
    assert texts(story) == []


@pytest.mark.parametrize(("robot_starts", "hours", "count"), [(11, 1, 0), (14, 1, 1), (-10, 40, 1)])
def test_a_robot_explains_movement_only_while_it_is_on_its_round(story, robot_starts, hours, count):
    _, _, hall = story.resident()
    story.pulse(story.add("vacuum.n9", "docked"), at(16, robot_starts), hours, ("cleaning", "docked"))
    story.pulse(hall, at(16, 11.5))
    assert sum("sensed movement" in text for text in texts(story)) == count


def test_a_phone_stuck_on_away_is_told_twice_at_most_and_blinds_no_door(story):
    story.days = 21
    person, door, _ = story.resident()
    story.clear(person, at(14, 10), at(17, 10))
    story.pulse(door, at(19, 13))
    *stuck, entry = texts(story)
    assert (len(stuck), entry) == (2, "N1 opened at 13:00, while everyone was out.")


def test_a_door_that_reads_open_after_a_restart_wakes_nobody(story):
    _, door, _ = story.resident()
    story.downtime = [(NIGHT - 2 * MINUTE, NIGHT)]
    story.set(door, NIGHT + 3 * SECOND, "on")
    assert [(line.at, line.text[:28]) for line in story.tell()] == [(at(16, 8), "N1 has been open since 03:00")]


@pytest.mark.parametrize(("length", "count"), [(SECOND, 0), (12 * SECOND, 1)])
def test_an_old_state_that_a_hub_repeats_as_it_reconnects_is_no_entry(story, length, count):
    _, door, _ = story.resident()
    story.set(door, NIGHT - MINUTE, "unavailable")
    story.pulse(door, NIGHT, length)
    assert len(texts(story)) == count


def test_a_cleaners_mornings_excuse_no_afternoon(story):
    _, door, hall = story.resident()
    for sensor, hours in ((door, [10, 12.3]), (hall, [10.05, 11, 12])):
        story.every_day(sensor, hours, days=[1, 4, 8, 11, 15], stray=0.02)
    story.pulse(door, at(17, 14.5))
    assert texts(story) == ["N1 opened at 14:30, while everyone was out."]
