from tests.core.detectors.verbs import briefing, told

CELL = "sensor.lock_battery"


async def a_cell(home, level):
    await home.add(CELL, 80, "battery", unit="%")
    await home.set(CELL, level)


async def test_a_low_battery_is_briefed_and_again_a_week_later(home):
    await a_cell(home, 15)
    await home.live(days=7)
    assert told(home) == [briefing("Lock battery is low, at 15 %.")]
    await home.live(days=2)
    assert told(home) == [briefing("Lock battery is low, at 15 %.")] * 2


async def test_one_that_turns_critical_is_told_sooner(home):
    await a_cell(home, 15)
    await home.live(days=2)
    await home.set(CELL, 3)
    await home.live(days=1)
    assert told(home)[1:] == [briefing("Lock battery is almost flat, at 3 %.")]


async def test_a_binary_low_is_briefed(home):
    await home.add("binary_sensor.remote_battery", "off", "battery")
    await home.set("binary_sensor.remote_battery", "on")
    await home.live(days=1)
    assert told(home) == [briefing("Remote battery is low.")]


async def test_the_briefing_is_edited_when_the_cell_is_changed(home):
    await a_cell(home, 15)
    await home.live(days=1)
    await home.set(CELL, 100)
    assert told(home) == [briefing("Lock battery was low. It is fine again.")]


async def test_silent_on_wobble_around_the_limit_once_it_is_told(home):
    await a_cell(home, 19)
    await home.live(days=5, routine=[(10 * 3600, CELL, "22"), (23 * 3600, CELL, "19")])
    assert told(home) == [briefing("Lock battery is low, at 19 %.")]


async def test_silent_on_a_phone_that_is_charged_as_a_routine(home):
    await a_cell(home, 90)
    day = [(7 * 3600, CELL, "100"), (14 * 3600, CELL, "50"), (20 * 3600, CELL, "12")]
    await home.live(days=4, routine=day)
    await home.wait_until("09:00")
    assert told(home) == []


async def test_a_cell_that_was_changed_twice_is_still_a_cell(home):
    await a_cell(home, 90)
    for _ in range(3):
        await home.set(CELL, 12)
        await home.live(days=1)
        await home.set(CELL, 100)
        await home.live(days=1)
    assert len(told(home)) == 3
