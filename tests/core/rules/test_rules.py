import subprocess
import sys
from dataclasses import dataclass, fields, replace
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
import voluptuous as vol

from custom_components.permear.core.entity import Entity, is_numeric
from custom_components.permear.core.refusal import RefusalError
from custom_components.permear.core.rules.checks import check_rule
from custom_components.permear.core.rules.fields import RULE_FIELDS, rule_from
from custom_components.permear.core.rules.rule import Check, When
from tests.test_packaging import PACKAGE


def rule(zone=UTC, **data):
    return rule_from(vol.Schema(RULE_FIELDS)({"kind": "watch", "entity_id": "sensor.x"} | data), 0, zone)


@pytest.mark.parametrize(
    ("data", "matter"),
    [
        ({"above": -12}, "b3d7a322"),
        ({"below": 3}, "20d57a90"),
        ({"above": 25, "below": 18}, "413df277"),
        ({"active": False}, "f21902f6"),
        ({"active": True, "after": "22:00", "before": "06:00", "someone_home": False, "minutes": 5}, "c6a1ad30"),
        ({"active": True, "after": "00:00:30"}, "c036e5ac"),
        ({"active": True, "other_entity_id": "switch.heating"}, "79bf2126"),
        (
            {"above": 1, "other_entity_id": "sensor.outside", "other_below": 10, "other_above": 1e20, "minutes": 0.5},
            "2284590f",
        ),
    ],
)
def test_a_watch_has_the_id_that_the_first_release_gave_it(data, matter):
    assert rule(**data).id == f"watch:{matter}:sensor.x"


def test_a_new_field_leaves_ids_as_they_are():
    @dataclass(frozen=True, kw_only=True)
    class Later(When):
        season: str | None = None

    watch = rule(active=True, after="22:00", minutes=5)
    assert replace(watch, when=Later(after=time(22), lasting=300)).id == watch.id


def test_every_circumstance_tells_two_watches_apart():
    others = {
        "other": "a.b",
        "other_is": Check(below=1),
        "after": time(1),
        "before": time(1),
        "someone_home": True,
        "lasting": 1,
        "is_standing": True,
        "at": time(1),
        "by": time(1),
        "weekdays": (0,),
        "day_of_month": 1,
        "on": date(2026, 1, 1),
    }
    watch = rule(active=True)
    ids = {replace(watch, when=When(**{field.name: others[field.name]})).id for field in fields(When)}
    assert len(ids | {watch.id}) == len(others) + 1


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"active": " On "}, {"active": True}),
        ({"active": "no"}, {"active": False}),
        ({"active": 0}, {"active": False}),
        ({"above": "1.5", "entity_id": "Sensor.X"}, {"above": 1.5}),
        ({"above": 1, "after": "7:5"}, {"above": 1, "after": time(7, 5)}),
        ({"above": 1, "until": "2026-2-3 7:00"}, {"above": 1, "until": "2026-02-03T06:00:00Z"}),
        (
            {"above": 1, "until": "2026-02-03T07:00:00.5+01:00"},
            {"above": 1, "until": datetime(2026, 2, 3, 6, 0, 0, 500_000, UTC)},
        ),
    ],
)
def test_fields_are_read_as_people_type_them(typed, clean):
    assert rule(ZoneInfo("Europe/Berlin"), **typed) == rule(**clean)


@pytest.mark.parametrize(
    "data",
    [
        {"active": "perhaps"},
        {"active": None},
        {"entity_id": "freezer"},
        {"entity_id": "sensor.x\n"},
        {"after": "25:00"},
        {"after": 1320},
        {"after": "22:00+01:00"},
        {"until": "Monday"},
        {"above": "nan"},
    ],
)
def test_a_bad_field_is_named(data):
    with pytest.raises(vol.Invalid) as refused:
        rule(**data)
    assert refused.value.path == list(data)


@pytest.mark.parametrize(
    ("data", "entity", "key"),
    [
        ({"kind": "less"}, Entity("binary_sensor.x", "X", "smoke"), "hazard"),
        ({"kind": "not_a_hazard"}, Entity("binary_sensor.x", "X", "gas"), "hazard"),
        ({"above": 3}, Entity("binary_sensor.x", "X", "door"), "not_a_number"),
        ({"active": False}, Entity("event.x", "X"), "inexpressible"),
        ({"active": True, "until": "1970-01-01 00:01"}, Entity("switch.x", "X"), "already_over"),
    ],
)
def test_a_rule_that_makes_no_sense_for_its_entity_is_refused(data, entity, key):
    with pytest.raises(RefusalError) as refused:
        check_rule(rule(**data), entity, 3600, has_numbers=is_numeric(entity))
    assert refused.value.key == key


def test_a_rule_is_validated_where_home_assistant_cannot_be_imported():
    program = """
import sys; sys.modules["homeassistant"] = None
import datetime, voluptuous
from core.entity import Entity
from core.rules import checks, fields
data = voluptuous.Schema(fields.RULE_FIELDS)({"kind": "watch", "entity_id": "sensor.x", "above": "-12", "active": "on"})
rule = fields.rule_from(data, 0, datetime.UTC)
checks.check_rule(rule, Entity("sensor.x", "X"), 0, has_numbers=True)
print(rule.id)
"""
    result = subprocess.run([sys.executable, "-c", program], cwd=PACKAGE, capture_output=True, text=True, check=False)
    assert result.stdout == "watch:b3d7a322:sensor.x\n", result.stderr
