"""The blueprints, as they are installed and as the real automation integration runs them."""

import asyncio
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.core import CoreState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import save_yaml

from custom_components.permear.ha import blueprints

from .test_problem_entities import LEAK, SMOKE, listed, press_test_alarm, start_leak

SIREN, VALVE, PUMP = "siren.hall", "valve.main", "switch.pump"
_EFFECTS = {"turn_on": "on", "turn_off": "off", "close_valve": "closed", "open_valve": "open"}


@pytest.fixture
async def folder(home, tmp_path):
    """PERMEAR's blueprints, once it has started beside the automation integration."""
    assert await async_setup_component(home.hass, "automation", {})
    await home.settle()
    await home.restart()
    return tmp_path / "blueprints/automation/permear"


@pytest.fixture
async def calls(home, folder, monkeypatch):
    """What a siren, a valve and a switch are asked to do. They do it, unless they are unavailable."""
    hass, made = home.hass, []

    async def obey(call):
        for entity_id in call.data["entity_id"]:
            if hass.states.get(entity_id).state == "unavailable":
                raise HomeAssistantError("out of reach")
            made.append((call.service, entity_id))
            hass.states.async_set(entity_id, _EFFECTS[call.service])

    for entity_id, state in ((SIREN, "off"), (VALVE, "open"), (PUMP, "on")):
        hass.states.async_set(entity_id, state)
        for service in _EFFECTS:
            hass.services.async_register(entity_id.partition(".")[0], service, obey)

    async def settle_but_for_automations(wait_background_tasks=False):
        """The siren's run lasts as long as the alarm does."""
        while True:
            for _ in range(20):
                await asyncio.sleep(0)
            others = hass._tasks - {asyncio.current_task()}
            if not (pending := [task for task in others if not (task.done() or _is_an_automation(task))]):
                return
            await asyncio.wait(pending)

    with monkeypatch.context() as patching:
        patching.setattr(hass, "async_block_till_done", settle_but_for_automations)
        yield made
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)


def _is_an_automation(task):
    source = task.get_coro().cr_code.co_filename
    return "/components/automation/" in source or source.endswith(("helpers/script.py", "helpers/trigger.py"))


async def use(home, blueprint, **inputs):
    config = {"automation": {"alias": "Mine", "use_blueprint": {"path": f"permear/{blueprint}.yaml", "input": inputs}}}
    await home.hass.async_add_executor_job(save_yaml, home.hass.config.path("configuration.yaml"), config)
    await home.hass.services.async_call("automation", "reload", blocking=True)
    await home.settle()
    assert home.hass.states.get("automation.mine").state == "on"


async def switch_automation(home, service):
    await home.hass.services.async_call("automation", service, {"entity_id": "automation.mine"}, blocking=True)


async def go_down(home):
    await switch_automation(home, "turn_off")
    await home.stop()


async def come_up(home):
    """Start in Home Assistant's own order: integrations, then automations."""
    home.hass.set_state(CoreState.not_running)
    await home.start()
    await switch_automation(home, "turn_on")
    # Or the oldest version would open its web server, on every interface.
    with patch("homeassistant.components.http.HomeAssistantHTTP.start"):
        await home.hass.async_start()
        await home.settle()


def is_sounding(home):
    return home.hass.states.is_state(SIREN, "on")


async def test_they_are_listed_beside_home_assistants_own(home, folder):
    found = await async_get_blueprints(home.hass).async_get_blueprints()
    assert {"permear/sound_a_siren.yaml", "permear/shut_a_valve.yaml", "homeassistant/motion_light.yaml"} <= set(found)
    assert not any(isinstance(blueprint, Exception) for blueprint in found.values())


async def test_the_folder_is_left_for_home_assistant_to_make(home, tmp_path):
    assert not (tmp_path / "blueprints").exists()


async def test_an_update_replaces_only_what_nobody_has_edited(home, folder, tmp_path, monkeypatch):
    newer = shutil.copytree(blueprints._SHIPPED, tmp_path / "newer")
    for path in newer.iterdir():
        path.write_text(path.read_text() + "# newer\n")
    monkeypatch.setattr(blueprints, "_SHIPPED", newer)
    siren = folder / "sound_a_siren.yaml"
    siren.write_text(edited := siren.read_text().replace("minutes: 5", "minutes: 1"))
    await home.restart()
    assert (siren.read_text(), (folder / "shut_a_valve.yaml").read_text().endswith("# newer\n")) == (edited, True)


async def test_a_disk_that_cannot_be_written_fails_nothing(home, folder, monkeypatch, caplog):
    def refuse(path, content):
        raise OSError(30, "Read-only file system")

    shutil.rmtree(folder)
    monkeypatch.setattr(Path, "write_bytes", refuse)
    await home.restart()
    assert (home.health, list(folder.iterdir())) == ("ok", [])
    assert "Could not put the blueprints in place" in caplog.text


async def test_the_siren_sounds_until_every_critical_problem_is_answered(home, calls):
    await use(home, "sound_a_siren", sirens=[SIREN])
    await home.call("submit", message="The freezer has stopped.", priority=2)
    assert calls == []
    await start_leak(home)
    assert calls == [("turn_on", SIREN)]
    await home.add(SMOKE, "on", "smoke")
    smoke, leak, _ = listed(home, "id")
    await home.call("acknowledge", id=smoke)
    assert is_sounding(home)
    await home.call("snooze", id=leak, duration=600)
    assert not is_sounding(home)
    await home.wait(minutes=11)
    assert is_sounding(home)
    await home.set(LEAK, "off")
    assert not is_sounding(home)


async def test_a_siren_that_something_else_turned_on_is_left_alone(home, calls):
    await use(home, "sound_a_siren", sirens=[SIREN])
    home.hass.states.async_set(SIREN, "on")
    await home.call("submit", message="The post has come.")
    await home.restart()
    await go_down(home)
    await come_up(home)
    assert calls == []


async def test_the_siren_goes_on_through_a_reload_and_stops_if_the_leak_did(home, calls):
    await use(home, "sound_a_siren", sirens=[SIREN])
    await start_leak(home)
    await home.restart()
    await use(home, "sound_a_siren", sirens=[SIREN], include_test=True)
    assert ("turn_off", SIREN) not in calls
    await home.stop()
    await home.set(LEAK, "off")
    await home.start()
    assert not is_sounding(home)


async def test_the_siren_stops_if_permear_stays_away(home, calls):
    await use(home, "sound_a_siren", sirens=[SIREN])
    await start_leak(home)
    await home.stop()
    await home.wait(minutes=4)
    assert is_sounding(home)
    await home.wait(minutes=2)
    assert not is_sounding(home)


@pytest.mark.parametrize(("before", "leak"), [("off", "on"), ("on", "off")])
async def test_after_a_restart_the_siren_is_as_the_leak_is(home, calls, before, leak):
    await use(home, "sound_a_siren", sirens=[SIREN])
    await start_leak(home)
    await go_down(home)
    home.hass.states.async_set(SIREN, before)
    await home.set(LEAK, leak)
    await come_up(home)
    assert home.hass.states.get(SIREN).state == leak


@pytest.mark.parametrize("inputs", [{}, {"include_test": True}])
async def test_the_test_alarm_sounds_the_siren_only_if_chosen(home, calls, inputs):
    await use(home, "sound_a_siren", sirens=[SIREN], **inputs)
    await press_test_alarm(home)
    assert is_sounding(home) is bool(inputs)
    await home.wait(minutes=16)
    assert not is_sounding(home)


async def test_a_leak_shuts_the_water_and_nothing_opens_it_or_shuts_it_again(home, calls):
    await use(home, "shut_a_valve", valves=[VALVE, PUMP])
    await home.add(SMOKE, "on", "smoke")
    await press_test_alarm(home)
    assert calls == []
    await start_leak(home)
    await home.wait(minutes=11)
    await home.set(LEAK, "off")
    await home.restart()
    await go_down(home)
    await come_up(home)
    assert calls == [("close_valve", VALVE), ("turn_off", PUMP)]


async def test_a_burst_pipe_shuts_a_valve_that_a_switch_closes(home, calls):
    await use(home, "shut_a_valve", valves=[PUMP], on_shuts=True)
    await home.add("sensor.water_main", "0", "volume_flow_rate", unit="L/min")
    await home.call("add_rule", kind="limit", entity_id="sensor.water_main", expectation="draws", limit=100)
    await home.set("sensor.water_main", "20")
    await home.wait(minutes=6)
    assert (listed(home, "hazards"), calls) == ([["burst"]], [("turn_on", PUMP)])


async def test_a_leak_that_is_found_during_a_start_shuts_the_valve(home, calls):
    await use(home, "shut_a_valve", valves=[VALVE])
    await home.add(LEAK, "off", "moisture")
    await home.wait(minutes=2)
    await switch_automation(home, "turn_off")
    await home.set(LEAK, "on")
    await home.stop()
    await come_up(home)
    assert calls == [("close_valve", VALVE)]


@pytest.mark.allow_errors("out of reach")
async def test_a_valve_that_is_out_of_reach_holds_up_no_other_and_is_shut_when_it_is_back(home, calls):
    await use(home, "shut_a_valve", valves=[VALVE, PUMP])
    await home.set(VALVE, "unavailable")
    await start_leak(home)
    assert calls == [("turn_off", PUMP)]
    await home.set(VALVE, "open")
    assert ("close_valve", VALVE) in calls
