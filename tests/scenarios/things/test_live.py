"""Things in a running Home Assistant: its registries, attributes and actions, restarts, and what a resident asks."""

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.permear.core.rules.fields import data_of
from tests.core.detectors.verbs import told
from tests.home import Holding, opens
from tests.telegram_server import add_bot

FRIDGE = "sensor.fridge"
CYCLES = opens(FRIDGE, at=[f"{hour:02}:30" for hour in range(24)], seconds=1200, states=("80", "1"))


async def test_a_stopped_fridge_is_timed_through_a_restart_told_once_and_edited_when_it_runs_again(home):
    await home.add(FRIDGE, "1", "power", unit="W")
    await home.live(days=4, routine=CYCLES)
    await home.wait(hours=1)
    await home.restart()
    assert "At this hour" not in (await home.call("explain", entity_id=FRIDGE))["summary"]
    assert (await home.call("explain", entity_id=FRIDGE))["summary"] == Holding(
        "It has not run for 80 min; I tell you after 150 min."
    )
    await home.wait(hours=3)
    await home.restart()
    await home.wait(hours=1)
    assert told(home) == [
        "Fridge seems to have stopped cooling: it has not run since 23:50. It usually runs again within 40 min."
    ]
    await home.set(FRIDGE, "80")
    await home.wait(hours=1)
    assert told(home) == [Holding("It ran again at 05:50.")]


async def test_asked_why_it_is_silent_it_says_what_it_is_timing(home):
    await home.add("binary_sensor.fridge_door", "off", "opening")
    await home.add("sensor.freezer", "-18", "temperature", unit="°C")
    await home.wait(hours=1)
    await home.set("sensor.freezer", "-8")
    await home.set("binary_sensor.fridge_door", "on")
    await home.wait(minutes=3)
    assert (await home.say("Why did you not tell me?")).splitlines() == [
        "Fridge door: It has been open for 3 min; I tell you after 20 min.",
        "Freezer: It is at -8 °C, and has been above -9 °C for 3 min; I tell you after 90 min.",
    ]
    await home.wait(hours=2)
    assert told(home)[-1] == "Freezer is at -8 °C, and has been above -9 °C for 90 min. The food may thaw."


async def test_a_door_that_always_stands_open_is_not_said_to_shut(home):
    await home.add("binary_sensor.hatch", "on", "door")
    await home.live(days=5)
    assert "shuts" not in (await home.call("explain", entity_id="binary_sensor.hatch"))["summary"]


@pytest.mark.parametrize(("step", "count"), [(-0.5, 1), (0.2, 0)])
async def test_heating_that_is_called_for_must_warm_its_room(home, step, count):
    await home.wait_until("08:00")
    for hour in range(7):
        state = {"hvac_action": "heating", "temperature": 21, "current_temperature": 18 + hour * step}
        home.hass.states.async_set("climate.hall", "heat", {"friendly_name": "Hall", **state})
        await home.wait(hours=1)
    assert (
        told(home) == [Holding("Hall has called for heat since 08:00, and has cooled from 18 °C to 16.5 °C.")] * count
    )


async def test_a_real_group_helper_does_not_double_a_leak_even_at_a_start(bare_home):
    home = bare_home
    await home.add("binary_sensor.sink", "off", "moisture")
    group = {"platform": "group", "name": "All", "device_class": "moisture", "entities": ["binary_sensor.sink"]}
    assert await async_setup_component(home.hass, "binary_sensor", {"binary_sensor": [group]})
    await add_bot(home.hass, home.telegram)
    await home.install()
    await home.stop()
    await home.set("binary_sensor.sink", "on")
    assert home.hass.states.get("binary_sensor.all").state == "on"
    await home.start()
    await home.wait(minutes=2)
    assert home.messages == ["Leak! Sink turned wet at 00:10."]


async def test_the_registries_tell_a_copy_and_a_file_server(home):
    await home.add("sensor.cell", "12", "battery", unit="%", device="d")
    await home.add("binary_sensor.nas", "off", "safety", integration="synology_dsm")
    registry = er.async_get(home.hass)
    device_id = registry.async_get("sensor.cell").device_id
    registry.async_get_or_create("sensor", "battery_notes", "plus", suggested_object_id="plus", device_id=device_id)
    await home.add("sensor.plus", "12", "battery", unit="%")
    await home.wait(minutes=1)
    await home.set("binary_sensor.nas", "on")
    await home.wait_until("08:01")
    assert home.messages == ["Morning briefing\n• Cell is low, at 12 %.\n• Nas has reported a problem since 00:11."]


@pytest.mark.parametrize(
    ("rule", "confirmation"),
    [
        ({"kind": "role", "entity_id": FRIDGE, "role": "pump"}, "I will take Fridge for a pump."),
        (
            {"kind": "limit", "entity_id": FRIDGE, "expectation": "rests", "limit": 60},
            "I will tell you when Fridge has not run for 1 h.",
        ),
        ({"kind": "finished", "entity_id": FRIDGE}, "I will tell you when Fridge has finished."),
        ({"kind": "care"}, Holding("This is no medical alarm.")),
    ],
)
async def test_the_new_rules_are_confirmed_and_outlast_a_restart(home, rule, confirmation):
    await home.add(FRIDGE, "1", "power", unit="W")
    added = await home.call("add_rule", **rule)
    assert [each["text"] for each in added["rules"]] == [confirmation]
    await home.restart()
    [stored] = home.coordinator.engine.state.rules.values()
    assert data_of(stored) == rule


@pytest.mark.parametrize(
    "rule",
    [
        {"kind": "role", "entity_id": "binary_sensor.smoke", "role": "equipment"},
        {"kind": "role", "entity_id": "sensor.co", "role": "equipment"},
        {"kind": "limit", "entity_id": "sensor.co", "expectation": "above", "limit": 900},
        {"kind": "limit", "entity_id": FRIDGE, "expectation": "rests", "limit": 0},
        {"kind": "finished", "entity_id": "sensor.co"},
    ],
)
async def test_a_rule_that_makes_no_sense_or_would_quieten_a_hazard_is_refused(home, rule):
    await home.add("binary_sensor.smoke", "off", "smoke")
    await home.add("sensor.co", "0", "carbon_monoxide", unit="ppm")
    await home.add(FRIDGE, "1", "power", unit="W")
    with pytest.raises(ServiceValidationError):
        await home.call("add_rule", **rule)


@pytest.mark.parametrize(
    "rule",
    [
        {"kind": "role", "entity_id": "binary_sensor.iron_gate", "role": "cupboard"},
        {"kind": "role", "entity_id": "binary_sensor.cover", "role": "vehicle"},
        {"kind": "less", "entity_id": "binary_sensor.iron_gate"},
    ],
)
async def test_only_an_admin_may_quieten_a_way_in_by_any_of_its_parts(home, rule):
    await home.add("binary_sensor.iron_gate", "off", "door", device="gate")
    await home.add("binary_sensor.cover", "off", "tamper", device="gate")
    await home.hass.auth.async_create_user("Owner")
    user = await home.hass.auth.async_create_user("Resident", group_ids=["system-users"])
    with pytest.raises((ServiceValidationError, Unauthorized)):
        await home.call("add_rule", **rule, context=Context(user_id=user.id))
    assert not home.coordinator.engine.state.rules
    assert (await home.call("add_rule", **rule))["rules"]


@pytest.mark.parametrize(("reading", "texts"), [(0, []), (4, ["Risk of frost indoors: Hall is at 4 °C."])])
async def test_a_thermostat_shows_frost_but_not_by_the_zero_that_it_reads_when_off(home, reading, texts):
    for value in (22, reading):
        home.hass.states.async_set("climate.hall", "off", {"friendly_name": "Hall", "current_temperature": value})
        await home.wait(hours=1)
    assert told(home) == texts


@pytest.mark.parametrize("role", ["cold_store", "other"])
async def test_answering_what_a_stopped_load_is_neither_repeats_the_alert_nor_says_that_it_ran_again(home, role):
    await home.add(FRIDGE, "1", "power", unit="W")
    await home.live(days=4, routine=CYCLES)
    await home.wait(hours=4)
    await home.call("add_rule", kind="role", entity_id=FRIDGE, role=role)
    await home.wait(hours=1)
    assert told(home) == [Holding("it has not run since")]
