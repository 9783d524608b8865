"""What the home file says of things: rules, and what the registries would know."""

import pytest

from .conftest import FREEZER, FRIDGE, HOME, SMOKE, sample, text_of

ROWS = sample()
CLEAN = text_of(ROWS)


def told(result):
    first = [m for m in result.messages if m["channel"] == "alert" and "reminder" not in m]
    return [entity for message in first for entity in message["entities"]]


def with_entity(entity_id, **details):
    return HOME | {"entities": HOME["entities"] | {entity_id: details}}


@pytest.mark.parametrize(
    ("rule", "is_told"),
    [
        ({"kind": "mute", "finding": "left_on"}, False),
        ({"kind": "mute", "finding": "left_on", "until": "2025-01-17 09:00"}, True),
        ({"kind": "role", "role": "cupboard"}, False),
        ({"kind": "limit", "expectation": "runs", "limit": 120}, False),
        ({"kind": "limit", "expectation": "runs", "limit": 60}, True),
    ],
)
def test_a_rule_is_in_force(replay, rule, is_told):
    result = replay(CLEAN, "--json", home=HOME | {"rules": [rule | {"entity_id": FRIDGE}]})
    assert told(result) == [FRIDGE] * is_told + [FREEZER, SMOKE]


def test_a_rule_that_asks_for_messages_is_silent_in_the_days_of_learning(replay):
    home = HOME | {"rules": [{"kind": "watch", "entity_id": FRIDGE, "active": True}]}
    messages = replay(CLEAN, "--json", "--learn-days", "13", home=home).messages
    assert len([said for said in messages if said["entities"] == [FRIDGE] and said["channel"] == "alert"]) == 7


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"kind": "care"}, "rules must be a list"),
        (["care"], "each of rules must be an object"),
        ([None], "rule 1: "),
        ([{"kind": "care"}, {"kind": "shout"}], "rule 2: "),
        ([{"kind": "care", "colour": "red"}], "colour"),
        ([{"kind": "finished"}], "entity_id"),
        ([{"kind": "less", "entity_id": "Fridge"}], "rule 1: expected an entity id"),
        ([{"kind": "less", "entity_id": SMOKE}], "Attic"),
        ([{"kind": "role", "entity_id": FREEZER, "role": "cupboard"}], "Freezer"),
        ([{"kind": "limit", "entity_id": FRIDGE, "expectation": "runs", "limit": 0}], "rule 1: "),
        ([{"kind": "priority", "entity_id": FRIDGE, "priority": float("inf")}], "rule 1: "),
        ([{"kind": "away", "until": "Friday"}], "rule 1: expected a date and time"),
        ([{"kind": "care"}] * 1001, "over 1000 rules"),
    ],
)
def test_a_bad_rule_is_refused_with_the_cause(replay, rules, cause):
    result = replay(CLEAN, home=HOME | {"rules": rules})
    assert (result.code, result.out) == (2, "")
    assert cause in result.err.partition("home.json: ")[2]


@pytest.mark.parametrize(
    ("integration", "key", "is_told"),
    [("opentherm_gw", "flame", False), ("zwave_js", None, True), ("OpenTherm Gateway", "flame", True)],
)
def test_the_integrations_domain_and_the_translation_key_say_what_an_entity_is(replay, integration, key, is_told):
    home = with_entity(SMOKE, device_class="heat", integration=integration, translation_key=key)
    assert any(said["urgency"] == "critical" for said in replay(CLEAN, "--json", home=home).messages) == is_told


@pytest.mark.parametrize(("members", "is_told"), [([FRIDGE], False), (["binary_sensor.other"], True), (None, True)])
def test_a_group_leaves_it_to_its_members(replay, members, is_told):
    group = "binary_sensor.fridges"
    history = text_of([*ROWS, *((group, *row[1:]) for row in ROWS if row[0] == FRIDGE)])
    result = replay(history, "--json", home=with_entity(group, device_class="door", members=members))
    assert (FRIDGE in told(result), group in told(result)) == (True, is_told)


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"members": SMOKE}, f"the members of {FRIDGE} must be a list"),
        ({"members": [3]}, f"each of the members of {FRIDGE} must be text"),
        ({"translation_key": 3}, f"the translation_key of {FRIDGE} must be text"),
        ({"integration": ["zha"]}, f"the integration of {FRIDGE} must be text"),
    ],
)
def test_a_bad_description_is_refused_with_the_cause(replay, details, cause):
    result = replay(CLEAN, home=with_entity(FRIDGE, **details))
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
