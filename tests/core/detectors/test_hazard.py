import pytest

from .verbs import mode, pulse

LEAK = "binary_sensor.sink"


@pytest.mark.parametrize(
    ("device_class", "text"),
    [
        ("smoke", "Smoke! Hall went off at 03:30."),
        ("gas", "Gas! Hall went off at 03:30."),
        ("carbon_monoxide", "Carbon monoxide! Hall went off at 03:30."),
        ("moisture", "Leak! Hall turned wet at 03:30."),
        ("safety", "Warning! Hall reported danger at 03:30."),
    ],
)
async def test_a_hazard_is_told_at_once_in_the_night(home, device_class, text):
    await home.add("binary_sensor.hall", "off", device_class)
    await home.wait_until("03:30")
    await home.set("binary_sensor.hall", "on")
    assert home.messages == [text]


async def test_an_alarm_is_told_when_triggered_and_not_when_armed(home):
    await home.add("alarm_control_panel.house", "disarmed")
    for state in ("arming", "armed_away", "pending"):
        await home.set("alarm_control_panel.house", state)
    assert home.messages == []
    await home.set("alarm_control_panel.house", "triggered")
    assert home.messages == ["Alarm! House was triggered at 00:10."]


async def test_a_hazard_is_told_with_guests_in_the_house(home):
    await home.add("binary_sensor.hall", "off", "smoke")
    await mode(home, "guest", on=True)
    await home.set("binary_sensor.hall", "on")
    assert home.messages == ["Smoke! Hall went off at 00:10."]


async def test_a_leak_that_keeps_coming_back_is_never_learned_away(home):
    await home.add(LEAK, "off", "moisture")
    for _ in range(6):
        await home.live(days=1)
        await pulse(home, LEAK, seconds=120)
    assert len(home.messages) == 6


async def test_a_probe_at_the_edge_of_a_puddle_does_not_flood_the_chat(home):
    await home.add(LEAK, "off", "moisture")
    for _ in range(10):
        await home.wait(minutes=1)
        await pulse(home, LEAK)
    assert len(home.told) == 2


async def test_silent_on_one_marked_not_a_hazard(home):
    await home.add(LEAK, "off", "moisture")
    await pulse(home, LEAK)
    await home.call("add_rule", kind="not_a_hazard", entity_id=LEAK)
    await home.wait(hours=2)
    await home.set(LEAK, "on")
    await home.wait(hours=1)
    assert len(home.messages) == 1


async def test_a_leak_just_after_a_reload_is_told_at_once(home):
    await home.add(LEAK, "off", "moisture")
    await home.wait(minutes=5)
    await home.configure(sensitivity="quiet")
    await home.set(LEAK, "on")
    assert len(home.messages) == 1


async def test_a_leak_just_after_the_install_is_told_at_once(bare_home):
    await bare_home.add(LEAK, "off", "moisture")
    await bare_home.install()
    await bare_home.set(LEAK, "on")
    assert len(bare_home.notifications) == 1


async def test_silent_on_a_few_wet_seconds_after_the_sensor_boots(home):
    await home.add(LEAK, "off", "moisture")
    await home.set(LEAK, "unavailable")
    await home.wait(minutes=2)
    await pulse(home, LEAK, seconds=16)
    await home.wait(hours=1)
    assert home.messages == []
