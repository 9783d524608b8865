from collections import defaultdict
from itertools import pairwise

import pytest

from rig.load_home import history, things

ENTITIES, DAYS = 500, 2


@pytest.fixture(scope="module")
def readings():
    found = defaultdict(list)
    rows = list(history(ENTITIES, 0, DAYS))
    assert all(a[0] <= b[0] for a, b in pairwise(rows))
    for _, entity_id, state in rows:
        if entity_id.startswith("sensor.") and state != "unavailable":
            found[entity_id].append(float(state))
    return found


def of_class(*device_classes):
    return [thing for thing in things(ENTITIES) if thing.kind.device_class in device_classes]


def test_plugs_rest_and_run_and_a_few_report_every_few_seconds(readings):
    house, *plugs = (readings[thing.entity_id] for thing in of_class("power"))
    assert len(house) > DAYS * 17_000
    assert 100 < min(house) < 2000 < max(house)
    assert sum(plug.count(0) > 1 and max(plug) > 50 for plug in plugs) > 0.8 * len(plugs)
    assert 3 <= sum(len(plug) > DAYS * 3000 for plug in plugs) <= 5


def test_totals_never_run_back(readings):
    for thing in of_class("water", "energy"):
        totals = readings[thing.entity_id]
        assert totals == sorted(totals)
        assert totals[0] < totals[-1]
    assert readings["sensor.house_water"][-1] == float(of_class("water")[0].initial())
