"""The five actions, and who may call them."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from tests.chat.verbs import facts


async def recalled(home, query, **how):
    return [fact["text"] for fact in (await home.call("recall", query=query, **how))["facts"]]


async def test_a_fact_is_remembered_recalled_and_forgotten(home, ben):
    fact = (await home.call("remember", text="The filter is model AB-7734", context=ben.context))["fact"]
    assert (fact["speaker"], fact["private"]) == ("Ben", False)
    assert await recalled(home, "filter") == ["The filter is model AB-7734"]
    assert await home.call("forget", text="the filter") == {"forgotten": [fact["id"]]}
    assert await recalled(home, "filter") == []


async def test_a_baseline_that_is_remembered_makes_its_rule_and_a_sentence_makes_any(home, ben):
    await home.add("sensor.nox", 20, "nitrogen_dioxide", name="NOx", unit="ppm")
    [rule] = (await home.call("remember", text="100 is normal for the NOx sensor", context=ben.context))["rules"]
    assert (await home.call("remove_rule", entity_id="sensor.nox"))["rules"] == [rule]
    [watch] = (await home.call("add_rule", text="Tell me if the NOx goes above 300"))["rules"]
    assert (watch["entity_id"], watch["above"]) == ("sensor.nox", 300)


async def test_no_action_touches_anothers_private_fact(home, ana, ben):
    text = "The shed code is 4711"
    fact = (await home.call("remember", text=text, private=True, context=ben.context))["fact"]
    for context in (ana.context, None):
        assert await recalled(home, text, context=context) == []
        for target in ({"id": fact["id"]}, {"text": text}):
            with pytest.raises(ServiceValidationError, match="nothing like that stored"):
                await home.call("forget", context=context, **target)
    assert (await home.call("remember", text="The shed code is 1234", context=ana.context))["replaced"] == []
    assert text in await facts(home, ben)


@pytest.mark.parametrize(
    ("action", "data", "reason"),
    [
        ("remember", {"text": "  "}, "no text"),
        ("remember", {"text": "x" * 1001}, "too long"),
        ("remember", {"text": "I smoke", "private": True}, "cannot keep it private"),
        ("forget", {}, "needs"),
        ("add_rule", {"text": "Make it nice"}, "cannot make a rule"),
        ("add_rule", {"kind": "less", "entity_id": "switch.gone"}, "cannot find"),
        ("add_rule", {"kind": "less", "entity_id": "binary_sensor.smoke"}, "hazard"),
        ("add_rule", {"kind": "not_a_hazard", "entity_id": "binary_sensor.smoke"}, "hazard"),
        ("add_rule", {"kind": "guests", "until": "2020-01-01 00:00"}, "already have ended"),
        ("remove_rule", {}, "needs"),
        ("remove_rule", {"kind": "away"}, "no such rule"),
    ],
)
async def test_bad_input_gets_a_reason(home, action, data, reason):
    await home.add("binary_sensor.smoke", "off", "smoke")
    with pytest.raises(ServiceValidationError, match=reason):
        await home.call(action, **data)
