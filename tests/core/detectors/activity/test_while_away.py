import pytest

from tests.core.detectors.verbs import mode, pulse, told
from tests.home import opens

DOOR, MOTION, SAM = "binary_sensor.front_door", "binary_sensor.hall", "person.sam"
AT_WORK = opens(SAM, at=["08:00"], seconds=9 * 3600, states=("not_home", "home"))


@pytest.fixture(autouse=True)
async def _one_resident(home):
    await home.add(SAM, "home")
    await home.add(DOOR, "off", "door")
    await home.add(MOTION, "off", "motion")


async def leave(home):
    await home.wait_until("08:00")
    await home.set(SAM, "not_home")
    await home.wait_until("11:00")


async def test_a_door_while_everyone_is_out_is_told(home):
    await leave(home)
    await pulse(home, DOOR)
    await home.wait(minutes=10)
    assert told(home) == ["Front door opened at 11:00, while everyone was out."]


async def test_a_lock_while_everyone_is_out_is_told(home):
    await home.add("lock.back_door", "locked")
    await leave(home)
    await pulse(home, "lock.back_door", states=("unlocked", "locked"))
    await home.wait(minutes=10)
    assert told(home) == ["Back door was unlocked at 11:00, while everyone was out."]


async def test_motion_in_a_home_that_is_usually_still_is_told(home):
    await home.live(days=4, routine=AT_WORK)
    await leave(home)
    await pulse(home, MOTION)
    await home.wait(minutes=10)
    assert told(home) == ["Hall sensed movement at 11:00, while everyone was out."]


async def test_the_away_mode_stands_in_for_phones(home):
    await mode(home, "away", on=True)
    await home.wait_until("11:00")
    await home.set(DOOR, "on")
    assert told(home) == ["Front door opened at 11:00, while everyone was out."]


async def test_silent_on_an_arrival_that_the_phone_reports_late(home):
    await leave(home)
    await pulse(home, DOOR)
    await home.wait(minutes=5)
    await home.set(SAM, "home")
    await home.wait(hours=2)
    assert told(home) == []


async def test_silent_on_a_presence_blip(home):
    await home.wait_until("11:00")
    await home.set(SAM, "not_home")
    await home.wait(minutes=4)
    await pulse(home, DOOR, seconds=120)
    await home.set(SAM, "home")
    await home.wait(hours=2)
    assert told(home) == []


async def test_silent_while_another_resident_is_in(home):
    await home.add("person.alex", "home")
    await leave(home)
    await pulse(home, DOOR)
    await home.wait(hours=2)
    assert told(home) == []


async def test_silent_on_a_pet(home):
    await home.live(days=6, routine=AT_WORK + opens(MOTION, at=["10:00", "14:00"]))
    assert told(home) == []


async def test_silent_on_a_lodger_once_that_is_common(home):
    lodger = AT_WORK + opens(DOOR, at=["12:00"])
    await home.live(days=2, routine=lodger)
    while_learning = told(home)
    await home.live(days=5, routine=lodger)
    assert told(home) == while_learning


async def test_silent_with_guests_in_the_house(home):
    await mode(home, "guest", on=True)
    await leave(home)
    await pulse(home, DOOR)
    await home.wait(hours=2)
    assert told(home) == []


async def test_motion_that_goes_on_through_one_absence_is_one_message(home):
    await home.live(days=4, routine=AT_WORK)
    await leave(home)
    await home.live(days=2, routine=opens(MOTION, times_a_day=4))
    assert len(told(home)) == 1


async def test_a_visitor_who_leaves_hours_later_is_one_message(home):
    await leave(home)
    for _ in range(2):
        await pulse(home, DOOR)
        await home.wait(hours=3)
    assert told(home) == ["Front door opened at 11:00, while everyone was out."]


async def test_a_way_in_that_is_then_left_open_is_added_to_the_same_message(home):
    await home.add("person.sam", "not_home")
    await home.add("cover.garage", "closed", "garage")
    await home.wait_until("14:00")
    await home.set("cover.garage", "open")
    await home.wait(hours=4)
    assert told(home) == ["Garage opened at 14:00, while everyone was out.\nGarage has been open since 14:00."]
