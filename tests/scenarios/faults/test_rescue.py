"""What a damaged, emptied or deleted database still gives back."""

import json
import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from custom_components.permear.core.fact import Category, Draft
from custom_components.permear.facts.store import Facts
from custom_components.permear.storage.database import Database
from custom_components.permear.storage.files import NewerDatabaseError, is_damage
from custom_components.permear.storage.rescue import rescue
from tests.home import Holding

from .conftest import SMOKE, breaks_the_database, query, recalled, rules_of, run_sql
from .test_release_1 import FOLDER

pytestmark = breaks_the_database

FACTS = [f"The k{number}z cable is in the attic" for number in range(45)]
RULE = {"kind": "less", "entity_id": "light.lamp"}


@pytest.fixture
async def home(hass, home):
    """Stopped, with facts and a rule on disk."""
    await home.add(SMOKE, "off", "smoke")
    await home.add("light.lamp", "off")
    await home.call("import", data={"format": "permear", "version": 1, "facts": [{"text": text} for text in FACTS]})
    await home.call("add_rule", **RULE)
    await home.stop()
    return home


async def exported(home):
    return [fact["text"] for fact in (await home.call("export"))["facts"]]


def flip(path, position, bit):
    data = bytearray(path.read_bytes())
    data[position] ^= 1 << bit
    path.write_bytes(data)


async def assert_rebuilt_whole(home):
    await home.start()
    await home.set(SMOKE, "on")
    assert (home.messages, home.health) == ([Holding("Smoke!")], "storage_rebuilt")
    assert (await exported(home), await rules_of(home)) == (FACTS, [RULE])
    assert (await recalled(home, "k7z cable"))[0] == FACTS[7]


@pytest.mark.parametrize("lost", [4096, 5000])
async def test_a_file_that_lacks_its_end_gives_back_all_that_lay_before(home, path, lost):
    run_sql(path, "INSERT INTO events VALUES (1000, 0, 'light.lamp', hex(zeroblob(20000)), 'person')")
    path.write_bytes(path.read_bytes()[:-lost])
    await assert_rebuilt_whole(home)


@pytest.mark.parametrize(
    ("text", "bit"),
    [
        (b"CREATE TABLE facts", 7),
        (b"CREATE TABLE facts", 0),
        (b"speaker_name TEXT", 0),
        (b"collection TEXT", 1),
        (b"SQLite", 0),
    ],
)
async def test_one_flipped_bit_in_the_schema_costs_nothing(home, path, text, bit):
    # A table that has been altered leaves its old text behind in the file.
    for found in re.finditer(re.escape(text), path.read_bytes()):
        flip(path, found.start(), bit)
    await assert_rebuilt_whole(home)


async def test_nor_does_the_loss_of_the_whole_first_page(home, path):
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    await assert_rebuilt_whole(home)


async def test_any_flipped_bit_in_the_header_or_schema_of_an_old_file_leaves_its_facts_and_rules(tmp_path):

    whole, chance = (FOLDER / "permear.db").read_bytes(), random.Random(0)
    pages = {0} | {found // 4096 for found in range(len(whole)) if whole.startswith(b"CREATE TABLE", found)}
    spots = [at for page in pages for at in range(page * 4096, page * 4096 + 4096) if whole[at]]
    results = set()
    for number, position in enumerate([None, *chance.sample(spots, 40), *range(16, 64, 4)]):
        (path := tmp_path / f"{number}.db").write_bytes(whole)
        if position is not None:
            flip(path, position, chance.randrange(8))
        try:
            await (await Database.open(path)).close()
        except NewerDatabaseError:  # nothing tells that from a flipped version, so the file is left alone
            continue
        except sqlite3.Error as error:
            assert is_damage(error), position  # noqa: PT017
            rescue(path)
        kept = "SELECT text, owner FROM facts UNION SELECT key, '' FROM records WHERE collection = 'rules'"
        results.add(tuple(query(path, kept)))
    assert len(results) == 1


async def test_rows_between_two_bad_pages_are_read(home, path):
    run_sql(path, "PRAGMA secure_delete = ON; UPDATE facts SET words = hex(zeroblob(700)), cues = '[]'")
    data = bytearray(path.read_bytes())
    for name in (b"k10z cable is", b"k30z cable is"):
        for page in {
            at // 4096 for at in range(len(data)) if data.startswith(b"The " + name + b" in the atticpreference0", at)
        }:
            data[page * 4096 : page * 4096 + 8] = b"\xff" * 8
    path.write_bytes(data)
    await home.start()
    assert len(set(await exported(home)) & set(FACTS)) >= 41


@pytest.mark.parametrize("repair", ["database_set_aside", "database_missing"])
async def test_an_emptied_or_deleted_file_does_not_pass_for_a_new_install(home, path, repair):
    path.write_bytes(b"") if repair == "database_set_aside" else path.unlink()
    await home.start()
    assert (home.health, set(home.repairs)) == ("storage_rebuilt", {repair})


@pytest.mark.parametrize(
    "damage",
    [
        "text = CAST(CAST(text AS BLOB) || x'ff' AS TEXT)",
        "cues = '[\"k7z cable'",
        "category = 'k7z cable'",
    ],
)
async def test_a_damaged_fact_is_mended_and_never_quoted(home, path, caplog, damage):
    run_sql(path, f"UPDATE facts SET {damage} WHERE text LIKE '%k7z%'")
    await home.start()
    shown = []
    home.hass.bus.async_listen("repairs_issue_registry_updated", lambda _: shown.append(repr(home.repairs)))
    with pytest.raises(Exception, match="database") as refused:
        await recalled(home, "k7z cable")
    await home.wait(seconds=1)
    assert "k7z" not in f"{caplog.text} {shown} {refused.value}"
    assert (home.health, len(await exported(home))) == ("storage_rebuilt", 45)
    assert (await recalled(home, "k7z cable"))[0].startswith(FACTS[7])


async def test_rescued_rows_are_migrated_like_any_others(home, path, later_release):
    shutil.copyfile(FOLDER / "permear.db", path)
    flip(path, path.read_bytes().index(b"CREATE TABLE turns"), 0)
    later_release("ALTER TABLE facts ADD COLUMN length INTEGER; UPDATE facts SET length = length(text)")
    await home.start()
    await home.stop()
    with closing(sqlite3.connect(FOLDER.joinpath("permear.db").as_uri() + "?immutable=1", uri=True)) as old:
        assert query(path, "SELECT length FROM facts") == old.execute("SELECT length(text) FROM facts").fetchall()
    [(overall,)] = query(path, "SELECT data FROM records WHERE collection = 'overall'")
    assert list(json.loads(overall)["doubted"]) == ["binary_sensor.rain"]


@pytest.mark.parametrize("where", ["facts", "version"])
async def test_a_flipped_bit_in_the_page_that_leads_to_the_rows_loses_no_fact(home, path, where):
    [(root,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'facts'")
    flip(path, (root - 1) * 4096 if where == "facts" else 60, 1)
    await home.start()
    assert sorted(fact["text"] for fact in (await home.call("export"))["facts"]) == sorted(FACTS)


@pytest.mark.parametrize("schema", [1, 3])
def test_without_its_first_page_a_file_is_still_told_from_one_of_another_schema(tmp_path, schema):
    run_sql(path := tmp_path / "any.db", (FOLDER.parent / f"schema-{schema}.sql").read_text("utf-8"))
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    rescue(path)
    assert query(path, "SELECT text FROM observations") == [("It is steady at night",)]
    assert query(path, "SELECT count(*) FROM records WHERE collection = 'overall'") == [(1,)]


async def test_facts_on_pages_that_nothing_leads_to_are_not_confused_with_their_index(tmp_path):
    database = await Database.open(path := tmp_path / "any.db")
    facts = await Facts.open(database)
    texts = [f"Box {number} holds the spare part called item{number}x for bay {number * 7}" for number in range(300)]
    for text in texts:
        await facts.remember(Draft(text, Category.DEVICE, "said so"), 1)
    await database.close()
    [(root,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'facts'")
    data = path.read_bytes()
    path.write_bytes(data[: (root - 1) * 4096] + bytes(4096) + data[root * 4096 :])
    rescue(path)
    assert query(path, "SELECT text FROM facts ORDER BY id") == [(text,) for text in texts]
