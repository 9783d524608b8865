import pytest
from homeassistant.core import Context, callback
from homeassistant.setup import async_setup_component

from tests.home import Holding, opens

DOOR, RENAMED = "binary_sensor.door", "binary_sensor.side_door"


async def causes(home, entity_id):
    await home.coordinator.driver.save()
    events, _ = await home.coordinator.storage.records.events_after(0)
    return [event.cause for event in events if event.entity_id == entity_id]


async def test_a_wall_switch_and_the_app_are_people_and_automations_are_not(home, hass_admin_user):
    hass, lamp = home.hass, "input_boolean.lamp"
    toggle = {"action": "input_boolean.toggle", "target": {"entity_id": lamp}}
    triggers = [{"trigger": "time", "at": "00:20:00"}, {"trigger": "state", "entity_id": DOOR, "to": "on"}]
    assert await async_setup_component(hass, "input_boolean", {"input_boolean": {"lamp": None}})
    assert await async_setup_component(hass, "automation", {"automation": {"triggers": triggers, "actions": toggle}})
    await home.add(DOOR, "off", "door")
    await home.add("light.lamp", "off")

    def follow(event):  # a light that reports in the context of whoever switched it, as real ones do
        if event.data["entity_id"] == lamp:
            hass.states.async_set("light.lamp", event.data["new_state"].state, context=event.context)

    hass.bus.async_listen("state_changed", callback(follow))
    await home.wait_until("00:20")
    await home.wait(minutes=5)
    await home.set(DOOR, "on")
    await hass.services.async_call(
        "input_boolean", "toggle", {"entity_id": lamp}, blocking=True, context=Context(user_id=hass_admin_user.id)
    )
    assert await causes(home, "light.lamp") == ["automation", "automation", "person"]
    assert await causes(home, DOOR) == ["person"]
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)


async def test_an_update_of_attributes_alone_is_no_event(home):
    await home.add("light.lamp", "off")
    for brightness in (10, 20, 30):
        home.hass.states.async_set("light.lamp", "on", {"brightness": brightness})
    assert len(await causes(home, "light.lamp")) == 1


@pytest.mark.parametrize("running", [True, False])
async def test_a_renamed_entity_keeps_its_habits_its_message_and_its_decisions(home, running):
    await home.add(DOOR, "off", "door", integration="test")
    await home.live(days=8, routine=opens(DOOR, times_a_day=4))
    await home.wait_until("09:00")
    home.chat.messages.clear()
    await home.set(DOOR, "on")
    await home.wait(hours=1)
    if not running:
        await home.stop()
    await home.rename(DOOR, RENAMED)
    await (home.restart() if running else home.start())
    await home.wait(hours=1)
    await home.set(RENAMED, "off")

    assert home.messages == ["Door was open for 2 h. It was shut at 11:00."]
    assert (await home.call("explain", entity_id=RENAMED))["summary"] == Holding("Door has been open")
    assert (await home.call("explain", entity_id=RENAMED))["summary"] == Holding("for 8 days")
    assert not (await home.call("explain", entity_id=DOOR))["watched"]


async def test_a_door_whose_integration_loads_late_did_not_open_just_then(home):
    await home.add(DOOR, "off", "door")
    await home.live(days=8, routine=opens(DOOR, times_a_day=4))
    await home.wait_until("18:00")
    home.chat.messages.clear()
    await home.stop()
    home.hass.states.async_remove(DOOR)
    await home.wait_until("02:00")
    await home.start()
    await home.set(DOOR, "on")
    await home.wait(minutes=5)
    assert home.messages == []
