"""Switching the morning briefing off."""

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError

from tests.api.panel.conftest import connect  # noqa: F401
from tests.home import Holding
from tests.test_config_flow import save_page

SWITCH, BATTERY = "switch.permear_daily_briefing", "sensor.remote_battery"


async def turn(home, way, user_id=None):
    context = Context(user_id=user_id)
    await home.hass.services.async_call("switch", f"turn_{way}", {"entity_id": SWITCH}, True, context)
    await home.settle()


async def test_what_can_wait_is_not_sent_until_it_is_on_again(home):
    await home.add(BATTERY, "8", "battery", unit="%")
    running = home.coordinator
    await turn(home, "off")
    assert (home.hass.states.get(SWITCH).state, home.coordinator) == ("off", running)
    await home.wait(days=2)
    await home.restart()
    await home.wait(days=1)
    assert (home.hass.states.get(SWITCH).state, home.messages) == ("off", [])
    assert (await home.call("explain", entity_id=BATTERY))["summary"] == Holding("switched off")
    await turn(home, "on")
    await home.wait(days=1)
    assert home.messages == [Holding("Remote battery")]


async def test_an_alarms_battery_and_a_watch_are_told_all_the_same(home):
    await save_page(home, "attention", daily_briefing=False)
    assert home.hass.states.get(SWITCH).state == "off"
    await home.add(BATTERY, "8", "battery", unit="%")
    await home.add("binary_sensor.smoke", "off", "smoke", device="alarm")
    await home.add("sensor.smoke_battery", "8", "battery", unit="%", device="alarm")
    await home.add("sensor.salt", "50", unit="%")
    await home.call("add_rule", kind="watch", entity_id="sensor.salt", below=20, urgency="low")
    await home.set("sensor.salt", "10")
    await home.wait(days=2)
    told = "\n".join(home.messages)
    assert ("Smoke battery" in told, "Salt" in told, "Remote" in told) == (True, True, False)


async def test_so_is_a_call_buttons(home):
    await turn(home, "off")
    await home.add("event.pendant", "unknown", "button", device="pendant")
    await home.add("sensor.pendant_battery", "3", "battery", unit="%", device="pendant")
    await home.call("add_rule", kind="role", entity_id="event.pendant", role="call_button")
    await home.wait(days=2)
    assert home.messages == [Holding("Pendant battery")]


async def test_the_panel_follows_the_switch(home, connect):  # noqa: F811
    await turn(home, "off")
    assert (await (await connect())("today"))["gives_briefing"] is False


async def test_it_is_an_admins(home, ana, ben):
    with pytest.raises(ServiceValidationError, match="admin"):
        await turn(home, "off", ben.user_id)
    assert home.hass.states.get(SWITCH).state == "on"
    await turn(home, "off", ana.user_id)
    assert home.entry.options["daily_briefing"] is False
