from tests.core.detectors.verbs import mode, pulse, told
from tests.home import opens

DOOR, MOTION = "binary_sensor.front_door", "binary_sensor.landing"
BY_DAY = opens(DOOR, at=["08:00", "18:00"])


def entry(at):
    return f"Front door opened at {at}, with nobody up and about. It is not normally opened at that hour."


async def settle_in(home, routine=BY_DAY, days=8):
    await home.add(DOOR, "off", "door")
    await home.add(MOTION, "off", "motion")
    await home.live(days=days, routine=routine)


async def test_an_entry_at_night_is_told_at_once(home):
    await settle_in(home)
    await home.wait_until("03:20")
    await home.set(DOOR, "on")
    assert told(home) == [entry("03:20")]


async def test_a_second_night_is_told_like_the_first(home):
    await settle_in(home)
    for _ in range(2):
        await home.wait_until("03:20")
        await pulse(home, DOOR)
        await home.live(days=2, routine=BY_DAY)
    assert told(home) == [entry("03:20")] * 2


async def test_a_lock_and_its_door_are_one_message(home):
    await home.add("lock.front", "locked")
    await settle_in(home, BY_DAY + opens("lock.front", at=["07:59:55"], seconds=30, states=("unlocked", "locked")))
    await home.wait_until("03:20")
    await home.set("lock.front", "unlocked")
    await home.wait(seconds=40)
    await home.set(DOOR, "on")
    [message] = told(home)
    assert message.startswith("Front was unlocked at 03:20")
    assert entry("03:20") in message


async def test_silent_on_what_always_runs_at_night(home):
    await settle_in(home, BY_DAY + opens(DOOR, at=["03:00"]))
    await home.wait_until("03:20")
    await pulse(home, DOOR)
    await home.wait(hours=10)
    assert told(home) == []


async def test_silent_when_someone_is_up_and_about(home):
    await settle_in(home)
    await home.wait_until("03:15")
    await pulse(home, MOTION, seconds=300)
    await pulse(home, DOOR)
    await home.wait(hours=10)
    assert told(home) == []


async def test_silent_on_a_resident_who_comes_home_late(home):
    await home.add("person.sam", "home")
    await settle_in(home)
    await home.set("person.sam", "not_home")
    await home.wait_until("03:20")
    await pulse(home, DOOR, seconds=60)
    await home.set("person.sam", "home")
    await home.wait(hours=10)
    assert told(home) == []


async def test_silent_on_a_cupboard_at_night(home):
    await home.add("binary_sensor.cupboard", "off", "opening")
    await settle_in(home, opens("binary_sensor.cupboard"))
    await home.wait_until("03:20")
    await pulse(home, "binary_sensor.cupboard")
    await home.wait(hours=10)
    assert told(home) == []


async def test_silent_on_what_an_automation_does(home):
    await settle_in(home)
    await home.wait_until("03:20")
    await pulse(home, DOOR, automated=True)
    await home.wait(hours=10)
    assert told(home) == []


async def test_silent_until_a_week_has_been_seen(home):
    await settle_in(home, days=4)
    await home.wait_until("03:20")
    await pulse(home, DOOR)
    await home.wait(hours=10)
    assert told(home) == []


async def test_guests_come_and_go_at_night_and_teach_nothing(home):
    await settle_in(home)
    await mode(home, "guest", on=True)
    await home.live(days=3, routine=BY_DAY + opens(DOOR, at=["03:20"]))
    assert told(home) == []
    await mode(home, "guest", on=False)
    await home.wait_until("03:20")
    await home.set(DOOR, "on")
    assert told(home) == [entry("03:20")]


async def test_one_early_start_long_ago_does_not_excuse_an_entry(home):
    await settle_in(home, BY_DAY + opens(DOOR, at=["04:10"]), days=1)
    await home.live(days=10, routine=BY_DAY)
    await home.wait_until("04:40")
    await home.set(DOOR, "on")
    assert told(home) == [entry("04:40")]


async def test_silent_while_a_lamp_shows_that_someone_still_sits_up(home):
    await home.add("light.lamp", "off")
    await settle_in(home)
    await home.set("light.lamp", "on")
    await home.wait(hours=1)
    await pulse(home, DOOR)
    assert told(home) == []
