from tests.core.detectors.verbs import NEW, expose, pulse
from tests.home import opens


async def test_things_that_are_merely_new_share_one_message_a_day(home):
    await home.add("binary_sensor.hatch", "off", "opening")
    expose(home, "sensor.mixer")
    await home.add("sensor.mixer", "idle")
    await home.add("switch.fountain", "off")
    await home.wait_until("09:10")
    await pulse(home, "binary_sensor.hatch")
    await home.set("sensor.mixer", "spinning")
    await home.wait_until("12:00")
    await pulse(home, "switch.fountain", seconds=600)
    await home.wait_until("23:00")
    assert home.messages == [f"{NEW}\n• Hatch opened at 09:10.\n• Mixer changed to “spinning” at 09:10."]


async def test_silent_on_a_routine_switch(home):
    await home.add("switch.kettle", "off")
    await home.live(days=6, routine=opens("switch.kettle", times_a_day=3, seconds=200))
    assert home.messages == [f"{NEW}\n• Kettle came on at 08:00."]


async def test_silent_on_lights_and_occupancy(home):
    await home.add("light.lamp", "off")
    await home.add("binary_sensor.sofa", "off", "occupancy")
    await home.live(days=2, routine=opens("light.lamp", seconds=600) + opens("binary_sensor.sofa", seconds=600))
    assert home.messages == []


async def test_silent_on_what_an_automation_does(home):
    await home.add("switch.fountain", "off")
    await home.live(days=2, routine=opens("switch.fountain", times_a_day=2, seconds=600), automated=True)
    assert home.messages == []
