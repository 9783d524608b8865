"""Hazards that are none, copies, and states that report a fault."""

import pytest

from .story import MINUTE, SECOND, at


@pytest.mark.parametrize(
    ("device_class", "details", "urgencies"),
    [
        ("safety", {"integration": "synology_dsm"}, ["low"]),
        ("safety", {"integration": "nina"}, ["normal"]),
        ("moisture", {"integration": "matter", "translation_key": "rain"}, []),
        ("heat", {"integration": "opentherm_gw"}, []),
        ("smoke", {"integration": "deconz", "entity_category": "diagnostic"}, []),
        ("smoke", {"integration": "deconz"}, ["critical"]),
        ("moisture", {"integration": "matter"}, ["critical"]),
        ("safety", {"integration": "tuya"}, ["critical"]),
        ("heat", {"integration": "never_heard_of"}, ["critical"]),
        ("glass_break", {}, ["critical"]),
    ],
)
def test_only_the_registries_make_a_hazard_class_harmless(story, device_class, details, urgencies):
    story.pulse(story.add("binary_sensor.rain", "off", device_class, **details), at(16, 2), 20)
    assert [line.urgency for line in story.tell()] == urgencies


@pytest.mark.parametrize(("members", "names"), [(["sink", "bath"], ["Sink", "Bath"]), (["unseen"], ["All", "Bath"])])
def test_a_group_is_silent_where_its_members_speak(story, members, names):
    group = story.add("binary_sensor.all", "off", "moisture", members=[f"binary_sensor.{name}" for name in members])
    story.pulse(group, at(16, 12) - SECOND, 3)
    for hour, name in ((12, "sink"), (14, "bath")):
        story.pulse(story.add(f"binary_sensor.{name}", "off", "moisture"), at(16, hour), 3)
    assert [line.text.split()[1] for line in story.tell()] == names


def test_a_copy_of_a_battery_is_not_told_again(story):
    for name, integration in (("cell", "zha"), ("cell_plus", "battery_notes")):
        story.set(
            story.add(f"sensor.{name}", "25", "battery", "%", device="d", integration=integration), at(16, 12), 12
        )
    assert [line.text for line in story.tell()] == ["Cell is low, at 12 %."]


@pytest.mark.parametrize(
    ("length", "texts"), [(9, ["Lock jammed at 22:00. It may not be locked, and needs a hand."]), (MINUTE, [])]
)
def test_a_lock_that_stays_jammed_is_called_so(story, length, texts):
    story.every_day(lock := story.add("lock.lock", "locked"), [8, 18], MINUTE, ("unlocked", "locked"))
    story.set(lock, at(16, 22) - MINUTE, "unlocked")
    story.pulse(lock, at(16, 22), length, ("jammed", "locked"))
    assert [line.text for line in story.tell()] == texts


def test_a_stuck_robot_is_told_by_day_and_once(story):
    story.every_day(robot := story.add("vacuum.robot", "docked"), [21], 0.9, ("cleaning", "docked"), days=range(16))
    story.set(robot, at(16, 21.2), "cleaning")
    story.set(robot, at(16, 21.9), "error")
    assert [(line.at, line.text) for line in story.tell()] == [(at(17, 8), "Robot has been stuck since 21:54.")]


@pytest.mark.parametrize(("first", "days", "count"), [("off", [16], 1), ("off", range(1, 18, 3), 0), ("on", [], 0)])
def test_a_problem_is_news_unless_it_is_frequent_or_always_on(story, first, days, count):
    story.every_day(story.add("binary_sensor.bin", first, "problem"), [12], 23, days=days)
    assert [line.channel for line in story.tell()] == ["briefing"] * count


@pytest.mark.parametrize(("hour", "length", "urgencies"), [(12, 1, ["urgent"]), (19.5, 4 * MINUTE, [])])
def test_tampering_in_the_empty_home_is_urgent_and_a_change_of_battery_is_none(story, hour, length, urgencies):
    story.resident()
    story.pulse(story.add("binary_sensor.cover", "off", "tamper"), at(16, hour), length)
    assert [line.urgency for line in story.tell()] == urgencies


@pytest.mark.parametrize(
    ("name", "device_class", "text"),
    [
        ("pipe", "cold", "Pipe has reported cold for 60 min."),
        ("sump_pump", "problem", "Sump pump has reported a problem for 60 min."),
    ],
)
def test_a_fault_that_can_do_harm_does_not_wait_for_the_briefing(story, name, device_class, text):
    story.pulse(story.add(f"binary_sensor.{name}", "off", device_class), at(16, 12), 5)
    assert [(line.urgency, line.text) for line in story.tell()] == [("normal", text)]
