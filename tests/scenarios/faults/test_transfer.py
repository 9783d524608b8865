import json
from pathlib import Path

import pytest
import yaml
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from pytest_homeassistant_custom_component.common import MockUser

from tests.home import Holding
from tests.test_config_flow import save_page

from .conftest import recalled, rules_of

FIXTURE = Path(__file__).parents[2] / "fixtures/export-1.json"
JSON = FIXTURE.read_text(encoding="utf-8")
EXPORT = json.loads(JSON)
YAML = yaml.safe_dump(EXPORT, allow_unicode=True).replace("'22:00:00'", "22:00")
# A watch from before there were quiet hours keeps its sound.
RULES = [rule | {"keeps_sound": True} if rule["kind"] == "watch" else rule for rule in EXPORT["rules"]]
EXPORTED = EXPORT | {"version": 5, "rules": RULES, "units": {"sensor.freezer": "°C"}}
EMPTY = EXPORTED | {"facts": [], "rules": [], "units": {}}


@pytest.fixture
async def home(hass, home):
    await home.add("binary_sensor.gate", "off", "door")
    await home.add("binary_sensor.rain", "off", "moisture")
    await home.add("sensor.freezer", -18, "temperature", unit="°C")
    await home.add("light.lamp", "off")
    return home


async def refusal(home, **source):
    with pytest.raises(ServiceValidationError) as raised:
        await home.call("import", **source)
    assert await home.call("export") == EMPTY
    return str(raised.value)


async def test_an_export_comes_back_whole_and_a_second_import_changes_nothing(home):
    first = await home.call("import", data=EXPORT)
    assert (first["facts"]["added"], first["rules"]["added"]) == (3, 9)
    await home.wait(minutes=5)
    second = await home.call("import", data=EXPORT)
    assert second == {
        "facts": {"added": 0, "known": 3, "forgotten": 0, "private_skipped": 0},
        "rules": {"added": 0, "known": 9, "skipped": [], "replaced": [], "waiting_for": []},
    }
    assert await home.call("export") == EXPORTED
    await home.restart()
    assert await recalled(home, "spare part") == [Holding("AB-7734")]
    assert sorted(await rules_of(home), key=RULES.index) == RULES
    assert home.messages == []


@pytest.mark.parametrize(("name", "text"), [("a.json", JSON), ("a.yaml", YAML)], ids=["json", "yaml"])
@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16"])
async def test_text_and_files_as_windows_saves_them_read_alike(home, tmp_path, name, text, encoding):
    if encoding:
        (tmp_path / name).write_text(text, encoding, newline="\r\n")
    await home.call("import", **({"path": name} if encoding else {"data": f"\ufeff{text}"}))
    assert await home.call("export") == EXPORTED


async def test_a_fault_anywhere_is_named_and_nothing_is_stored(home, tmp_path):
    def with_last(name, item):
        return EXPORT | {name: [*EXPORT[name], item]}

    for data, reason in (
        (EXPORT | {"version": 6, "moods": []}, "newer release"),
        (EXPORT | {"fact": []}, "top level"),
        ({"facts": []}, "not a PERMEAR export"),
        (JSON[:400], "see line"),
        ("format: [permear", "see line"),
        ("a: !!python/name:os.getcwd", "not a PERMEAR export"),
        ('{"a":' + "[" * 200_000, "Nothing was imported"),
        (" " * (10 * 2**20 + 1), "at most 10 MB"),
        (EXPORT | {"facts": [{"text": "a"}] * 10_001}, "at most 10000 facts"),
        (with_last("facts", {"text": "a" * 1001}), "fact 4, text"),
        (with_last("facts", {"text": " "}), "fact 4, text"),
        (with_last("facts", "text"), "fact 4"),
        (with_last("facts", {"text": "a", "at": "01/02/2024"}), "fact 4, at"),
        (with_last("facts", {"text": "a", "at": "0001-01-01 00:00"}), "fact 4, at"),
        (with_last("rules", {"kind": "watch", "entity_id": "light.lamp"}), "rule 10"),
        (with_last("rules", {"kind": "watch", "entity_id": "light.lamp", "above": "nan"}), "rule 10, above"),
    ):
        assert reason in await refusal(home, data=data)
    (tmp_path / "old.yaml").write_text(YAML, "cp1252", "replace")
    assert "UTF-8" in await refusal(home, path="old.yaml")
    assert "either" in await refusal(home)


async def test_only_a_file_in_the_config_folder_is_read(home, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "export.json"
    outside.write_text(JSON, "utf-8")
    (tmp_path / "link.json").symlink_to(outside)
    for path in (outside, f"../{outside.parent.name}/export.json", "link.json", "missing.json", ".", "\0"):
        assert "no such file" in await refusal(home, path=str(path))


async def test_private_facts_travel_only_with_their_owner(home, hass_admin_user, hass_read_only_user):
    other = MockUser(groups=hass_admin_user.groups).add_to_hass(home.hass)
    mine, theirs = Context(user_id=hass_admin_user.id), Context(user_id=other.id)
    await home.call("remember", text="My diary is behind the piano", private=True, context=mine)
    export = await home.call("export", context=mine)
    assert [fact["private"] for fact in export["facts"]] == [True]

    await save_page(home, "erase", confirm=True)
    assert (await home.call("import", data=export))["facts"]["private_skipped"] == 1
    await home.call("import", data=export, context=mine)
    assert await home.call("export", context=mine) == export
    assert await home.call("export", context=theirs) == await home.call("export") == EMPTY
    for action, data in (("export", {}), ("import", {"data": EXPORT})):
        with pytest.raises(Unauthorized):
            await home.call(action, context=Context(user_id=hass_read_only_user.id), **data)


async def test_an_old_export_does_not_undo_what_was_said_since(home):
    await home.call("remember", text="Bedtime is 23:00")
    for _ in range(2):
        await home.call("import", data=EMPTY | {"facts": EXPORT["facts"]})
        assert [text for text in await recalled(home, "bedtime") if "Bedtime" in text] == ["Bedtime is 23:00"]


async def test_a_later_fact_in_an_export_replaces_the_stored_one(home):
    await home.call("remember", text="Bin day is Monday")
    await home.wait(hours=1)
    await home.call("import", data=EMPTY | {"facts": [{"text": "Bin day is Friday"}]})
    assert await recalled(home, "bin day") == ["Bin day is Friday"]


async def test_facts_that_stood_side_by_side_both_come_across_even_after_a_break(home):
    both = [{"text": "Bin day is Monday", "at": "2025-01-01 10:00"}, {"text": "Bin day is Friday", "speaker": None}]
    for part in (both[:1], both):
        await home.call("import", data=EMPTY | {"facts": part})
    await home.call("run_cycle", cycle="sleep")
    assert sorted(await recalled(home, "bin day")) == ["Bin day is Friday", "Bin day is Monday"]


async def test_what_was_picked_up_and_then_forgotten_stays_forgotten(home):
    await home.call("import", data=EXPORT)
    await home.call("forget", text="Bedtime is 22:30")
    assert (await home.call("import", data=EXPORT))["facts"]["forgotten"] == 1
    assert await recalled(home, "bedtime") == []


async def test_a_rule_waits_for_its_entity_but_none_can_silence_a_smoke_alarm(home):
    rules = [
        {"kind": "watch", "entity_id": "sensor.cellar", "above": 5},
        {"kind": "not_a_hazard", "entity_id": "binary_sensor.attic"},
        {"kind": "mute", "entity_id": "binary_sensor.attic", "finding": "hazard"},
        {"kind": "away", "until": "2025-01-01 00:00"},
    ]
    report = (await home.call("import", data=EMPTY | {"rules": rules}))["rules"]
    assert report["skipped"] == ["not_a_hazard:binary_sensor.attic", "away"]
    assert report["waiting_for"] == ["binary_sensor.attic", "sensor.cellar"]
    await home.add("sensor.cellar", 9, unit="cm")
    await home.add("binary_sensor.attic", "on", "smoke")
    assert home.messages == [Holding("Cellar"), Holding("Smoke!")]


async def test_more_facts_than_a_page_holds_all_travel(home):
    facts = [{"text": f"Box {n} holds the k{n}x cables"} for n in range(250)]
    await home.call("import", data=EMPTY | {"facts": facts})
    assert [fact["text"] for fact in (await home.call("export"))["facts"]] == [fact["text"] for fact in facts]


async def test_limits_follow_a_sensor_whose_unit_has_changed_since_the_export(home):
    await home.add("sensor.freezer", 0, "temperature", unit="°F")
    rules = [{"kind": "watch", "entity_id": "sensor.freezer", "above": -12}]
    await home.call("import", data=EXPORTED | {"rules": rules})
    assert await rules_of(home) == [rules[0] | {"above": 10.4}]


async def test_a_fact_that_says_less_replaces_none(home):
    await home.call("remember", text="The dentist is on Thursday at 15:00")
    await home.wait(hours=1)
    await home.call("import", data=EMPTY | {"facts": [{"text": "The dentist is at 16:00 now"}]})
    assert len(await recalled(home, "dentist")) == 2
