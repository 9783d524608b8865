import pytest

from tests.core.detectors.verbs import briefing, mode, pulse, told
from tests.home import opens

PUMP, PILLS = "switch.pump", "binary_sensor.pill_box"


async def a_pump(home):
    await home.add(PUMP, "off")
    await home.live(days=9, routine=opens(PUMP, at=["09:05"], seconds=1800), automated=True)


async def a_habit(home):
    await home.add("person.sam", "home")
    await home.add(PILLS, "off", "opening")
    for at in ("08:10", "09:40"):
        await home.live(days=8, routine=opens(PILLS, at=[at]))


async def test_a_pump_that_did_not_run_is_told_and_edited_when_it_does(home):
    await a_pump(home)
    await home.wait_until("12:00")
    assert told(home) == ["Pump was due to come on at 09:00, and has not. It normally does by 09:30 every day."]
    await home.set(PUMP, "on", automated=True)
    assert told(home) == ["Pump was late, and came on at 12:00."]


async def test_a_pump_is_missed_while_the_residents_are_away(home):
    await a_pump(home)
    await mode(home, "away", on=True)
    await home.wait_until("12:00")
    assert told(home) == ["Pump was due to come on at 09:00, and has not. It normally does by 09:30 every day."]


async def test_what_a_person_skipped_waits_for_the_briefing(home):
    await a_habit(home)
    await home.wait(hours=32)
    text = "Pill box was due to open yesterday at 08:00, and has not. It normally does by 10:00 every day."
    assert told(home) == [briefing(text)]


async def test_silent_on_what_people_do_while_they_are_away(home):
    await a_habit(home)
    await home.set("person.sam", "not_home")
    await home.live(days=3)
    assert told(home) == []


async def test_silent_on_a_pump_that_is_a_little_late(home):
    await a_pump(home)
    await home.wait_until("10:10")
    await pulse(home, PUMP, seconds=1800, automated=True)
    await home.wait(hours=4)
    assert told(home) == []


async def test_silent_when_home_assistant_was_down_at_the_time(home):
    await a_pump(home)
    await home.wait_until("08:50")
    await home.stop()
    await home.wait_until("09:50")
    await home.start()
    await home.wait_until("14:00")
    assert told(home) == []


@pytest.mark.parametrize("hours", [(6, 16), range(0, 24, 4), range(0, 24, 2)])
async def test_each_run_of_a_timer_is_checked(home, hours):
    await home.add(PUMP, "off")
    runs = [f"{hour:02}:15" for hour in hours]
    await home.live(days=9, routine=opens(PUMP, at=runs, seconds=600), automated=True)
    assert told(home) == []
    await home.live(days=1, routine=opens(PUMP, at=[at for at in runs if at < "16"], seconds=600), automated=True)
    assert told(home) == ["Pump was due to come on at 16:00, and has not. It normally does by 16:30 every day."]


async def test_the_second_missed_run_of_a_fortnight_is_told_like_the_first(home):
    await a_pump(home)
    await home.live(days=1)
    await home.live(days=3, routine=opens(PUMP, at=["09:05"], seconds=1800), automated=True)
    await home.wait_until("12:00")
    assert told(home)[1:] == ["Pump was due to come on at 09:00, and has not. It normally does by 09:30 every day."]
