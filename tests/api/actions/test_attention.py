import asyncio
import json

import pytest
import voluptuous as vol
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.permear.diagnostics import async_get_config_entry_diagnostics
from tests.app.cycles.verbs import SHED, sensor, use, use_model
from tests.home import Holding


async def test_run_cycle_judges_now_and_the_sensors_follow(home):
    await home.wait_until("07:10")
    await home.add(SHED, "off", "opening")
    await use(home, SHED)
    assert (await home.call("run_cycle", cycle="heartbeat"))["today"]["told"] == 1
    assert home.messages == [Holding("Shed opened at 07:10.")]
    assert (sensor(home, "decisions").state, sensor(home, "decisions").attributes["messages"]) == ("1", 1)

    for _ in range(3):
        await home.call("run_cycle", cycle="sleep")
    assert (sensor(home, "memory").state, sensor(home, "memory").attributes["ephemeral"]) == ("1", 1)
    await home.wait_until("00:01")
    assert sensor(home, "decisions").state == "0"


async def test_run_cycle_counts_a_message_that_is_slower_than_the_disk(home):
    await home.wait_until("07:10")
    await home.add(SHED, "off", "opening")
    await use(home, SHED)
    home.telegram.slow()
    running = asyncio.create_task(home.call("run_cycle", cycle="heartbeat"))
    await home.telegram.hanging.wait()
    await home.coordinator.driver.save()
    home.telegram.recover()
    assert (await running)["today"]["told"] == 1


async def test_run_cycle_is_for_admins_and_takes_three_cycles(home, hass_read_only_user):
    with pytest.raises(Unauthorized):
        await home.call("run_cycle", cycle="sleep", context=Context(user_id=hass_read_only_user.id))
    with pytest.raises(vol.Invalid):
        await home.call("run_cycle", cycle="briefing")


async def test_a_submitted_notification_is_told_once_until_it_is_routine(home):
    text = "Washer done after {} min. {{{{ 1 }}}}"
    assert await home.call("submit", message=text.format(50)) == {"verdict": "tell", "reason": "threshold"}
    assert (await home.call("submit", message=text.format(51)))["verdict"] == "drop"
    assert home.messages == ["Washer done after 50 min. {{ 1 }}"]
    assert (sensor(home, "decisions").state, sensor(home, "memory").state) == ("1", "1")

    await home.wait_until("12:00")
    told = []
    for minutes in range(4):
        await home.live(days=1)
        told.append((await home.call("submit", message=text.format(minutes)))["verdict"])
    assert told == ["tell", "tell", "drop", "drop"]
    await home.live(days=1)
    assert (await home.call("submit", message=text.format(9), priority=2))["verdict"] == "tell"


async def test_a_submitted_notification_can_be_muted(home):
    await home.call("submit", message="The post has come.", key="post")
    await home.press("Not this again")
    await home.wait(hours=2)
    assert await home.call("submit", message="A parcel has come.", key="post") == {"verdict": "drop", "reason": "muted"}


@pytest.mark.parametrize("message", [" ", "x" * 10_001], ids=["empty", "long"])
async def test_submit_refuses_an_empty_or_endless_text(home, message):
    with pytest.raises(ServiceValidationError):
        await home.call("submit", message=message)
    assert not home.messages


async def test_the_voice_hook_is_called_only_on_request_with_the_message_alone(home):
    spoken = async_mock_service(home.hass, "script", "announce")
    with pytest.raises(ServiceValidationError):
        await home.call("speak", message="Hello")
    await home.configure(voice_hook="script.announce")
    with pytest.raises(ServiceValidationError):
        await home.call("speak")

    await home.add("binary_sensor.attic", "off", "smoke")
    await home.set("binary_sensor.attic", "on")
    assert not spoken
    await home.call("speak")
    await home.call("speak", message="Dinner at {{ 1 }}")
    assert [call.data for call in spoken] == [{"message": home.messages[0]}, {"message": "Dinner at {{ 1 }}"}]


async def test_diagnostics_hold_counts_and_no_private_text(home):
    await use_model(home, "Zebra")
    await home.configure(persona="Zebra", agent_name="Zebra", exclude_entities=["light.zebra"])
    await home.add("binary_sensor.zebra", "off", "smoke", area="Zebra")
    await home.set("binary_sensor.zebra", "on")
    await home.add("switch.zebra_pump", "off")
    await home.call("remember", text="The key is under the zebra.")
    await home.call("add_rule", text="Stop telling me about the zebra pump")
    await home.call("submit", message="Zebra", key="zebra")
    diagnostics = await async_get_config_entry_diagnostics(home.hass, home.entry)
    assert "zebra" not in json.dumps(diagnostics).lower()
    assert (diagnostics["facts"], diagnostics["rules"], diagnostics["messages"]) == (1, {"less": 1}, {"alert": 2})


async def test_a_silent_decision_shows_in_the_sensor_at_once(home):
    await home.add(SHED, "off", "opening")
    await home.configure(sensitivity="quiet")
    await use(home, SHED)
    await home.wait_until("08:59:58")
    await home.add("switch.pump", "off")
    await home.wait_until("09:50")
    await use(home, "switch.pump")
    await home.wait_until("09:59:58")
    await home.wait(seconds=3)
    assert sensor(home, "decisions").state == "2"
