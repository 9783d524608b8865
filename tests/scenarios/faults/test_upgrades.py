import json

import pytest

from custom_components.permear.storage.migrations import MIGRATIONS
from custom_components.permear.storage.tables.codec import Codec
from tests.fixtures.make import FOLDER, RECORDS, samples
from tests.home import Holding

from .conftest import SMOKE, errors, query, recalled, rules_of, run_sql

SCHEMAS = range(1, len(MIGRATIONS) + 1)
LAYOUT = "SELECT name, sql FROM sqlite_master ORDER BY name"


def leaves(tree, path=()):
    if isinstance(tree, dict | list):
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from leaves(value, (*path, key))
    else:
        yield path, tree


@pytest.mark.parametrize("schema", SCHEMAS)
async def test_the_database_of_every_release_opens_with_all_that_it_held(home, path, caplog, schema):
    await home.stop()
    fresh = query(path, LAYOUT)
    path.unlink()
    run_sql(path, (FOLDER / f"schema-{schema}.sql").read_text("utf-8"))
    assert {name for name, *_ in query(path, "SELECT * FROM records")} >= {"habits", "messages"}
    await home.start()
    assert home.messages == [Holding("Attic")]  # it was still in the outbox
    assert await recalled(home, "bedtime") == ["Bedtime is 22:30"]
    watch = {"kind": "watch", "entity_id": "sensor.freezer", "above": -12}
    assert await rules_of(home) == [watch | {"keeps_sound": True} if schema < 4 else watch]
    assert (await home.call("explain", entity_id="binary_sensor.smoke"))["decisions"]
    for cycle in ("sleep", "systems"):
        await home.call("run_cycle", cycle=cycle)
    assert (home.health, home.repairs, errors(caplog)) == ("ok", {}, [])
    assert query(path, LAYOUT) == fresh, "A released migration was edited: add a new one instead"


def test_every_field_that_this_schema_ever_stored_still_reads():
    """To rename, retype or require a field, add a migration that rewrites the rows."""
    stored = json.loads((FOLDER / f"records-{len(MIGRATIONS)}.json").read_bytes())
    for name, record in stored["records"].items():
        codec = Codec(RECORDS[name])
        assert set(leaves(record)) <= set(leaves(json.loads(codec.encode(codec.decode(json.dumps(record)))))), name
    enums = samples()["enums"]
    for name, values in stored["enums"].items():
        assert set(values) <= set(enums[name]), name


async def test_a_hazard_that_only_the_earlier_file_of_open_hazards_knows_is_not_told_again(home, path, hass_storage):
    await home.add(SMOKE, "off", "smoke")
    await home.set(SMOKE, "on")
    await home.stop()
    run_sql(path, "DELETE FROM records WHERE collection IN ('conditions', 'messages')")
    file = hass_storage["permear.hazards"]
    conditions = file["data"]["conditions"]
    conditions.update({key: text.replace('"phase"', '"standing"') for key, text in conditions.items()})
    file["version"] = 1
    await home.start()
    await home.set(SMOKE, "off")
    assert home.messages == [Holding("It cleared")]
