from datetime import datetime, timedelta

import pytest
import voluptuous as vol
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized

from custom_components.permear.diagnostics import async_get_config_entry_diagnostics
from tests.home import Holding

SMOKE, GATE = "binary_sensor.smoke", "binary_sensor.gate"


@pytest.fixture
async def smoke(home):
    """The id of a smoke alarm that is sounding."""
    await home.add(SMOKE, "on", "smoke")
    return (await home.call("problems"))["problems"][0]["id"]


async def test_anyone_may_list_problems_but_a_read_only_user_may_not_answer(home, smoke, hass_read_only_user):
    context = Context(user_id=hass_read_only_user.id)
    for action in ("acknowledge", "snooze"):
        with pytest.raises(Unauthorized):
            await home.call(action, id=smoke, context=context)
    assert (await home.call("problems", context=context))["problems"] == [
        {
            "id": smoke,
            "message": "Smoke! Smoke went off at 00:10.",
            "urgency": "critical",
            "state": "told",
            "entities": [SMOKE],
            "kinds": ["hazard"],
            "hazards": ["smoke"],
            "since": "2026-02-01T23:10:00+00:00",
            "by": None,
            "until": None,
        }
    ]


async def test_acknowledging_stops_the_repeats_and_says_who(home, smoke, ben):
    taken = (await home.call("acknowledge", id=smoke, context=ben.context))["problem"]
    await home.wait(minutes=15)
    assert (taken["state"], taken["by"], home.messages) == ("taken", "Ben", [Holding("Ben is on it.")])


@pytest.mark.parametrize(
    ("fields", "minutes"),
    [({}, 60), ({"duration": 300}, 5), ({"duration": "00:20:00"}, 20), ({"duration": {"hours": 2}}, 120)],
)
async def test_a_snooze_lasts_as_long_as_asked(home, smoke, fields, minutes):
    snoozed = (await home.call("snooze", id=smoke, **fields))["problem"]
    assert datetime.fromisoformat(snoozed["until"]) == home.now + timedelta(minutes=minutes)
    await home.wait(minutes=minutes - 1)
    assert len(home.messages) == 1
    await home.wait(minutes=1)
    assert len(home.messages) == 2


@pytest.mark.parametrize("duration", [0, -60, {"days": 31}, "soon", "inf", "nan", {"days": 1e300}])
async def test_a_senseless_snooze_is_refused(home, smoke, duration):
    with pytest.raises((ServiceValidationError, vol.Invalid)):
        await home.call("snooze", id=smoke, duration=duration)
    assert (await home.call("problems"))["problems"][0]["state"] == "told"


@pytest.mark.parametrize("action", ["acknowledge", "snooze"])
async def test_an_unknown_id_is_refused(home, action):
    with pytest.raises(ServiceValidationError, match="no longer open"):
        await home.call(action, id="m00000000")


async def test_wake_and_tell_apply_to_a_sentence(home, ben):
    await home.add("switch.heater", "off")
    text = "Tell me if the heater turns on"
    [rule] = (await home.call("add_rule", text=text, wake=True, tell="us", context=ben.context))["rules"]
    assert (rule["wake"], home.coordinator.engine.state.rules[rule["id"]].tells) == (True, ())
    await home.wait(minutes=2)
    await home.set("switch.heater", "on")
    await home.wait(minutes=2)
    assert [problem["urgency"] for problem in (await home.call("problems"))["problems"]] == ["urgent"]


@pytest.mark.parametrize("rule", [{"text": "Stop telling me about the gate"}, {"kind": "less", "entity_id": GATE}])
@pytest.mark.parametrize(("field", "value"), [("wake", True), ("tell", "us")])
async def test_wake_and_tell_are_refused_for_a_rule_that_tells_nothing(home, rule, field, value):
    await home.add(GATE, "off", "opening")
    with pytest.raises(ServiceValidationError, match=f"Leave out `{field}`"):
        await home.call("add_rule", **rule, **{field: value})
    assert (await home.call("export"))["rules"] == []


async def test_diagnostics_count_problems_and_recipients_without_names(home, smoke, ben):
    await home.configure(
        people={"person.ben": {"notify_targets": ["notify.ben"]}},
        contacts=[{"name": "Zebra", "notify_targets": ["notify.zebra"]}],
    )
    await home.call("acknowledge", id=smoke, context=ben.context)
    diagnostics = await async_get_config_entry_diagnostics(home.hass, home.entry)
    assert diagnostics["problems"] == {"critical taken": 1}
    assert diagnostics["recipients"] == {"household": 1, "person": 1, "contact": 1}
    assert not any(name in str(diagnostics).lower() for name in ("ben", "zebra"))
