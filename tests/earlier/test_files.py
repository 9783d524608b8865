"""The earlier PERMEAR's memories, wishes and priorities."""

import sqlite3
from datetime import timedelta
from unittest.mock import patch

import pytest
from homeassistant.core import Context
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.permear.facts.store import Facts
from tests.home import Holding, opens
from tests.scripted_agent import add_resident
from tests.test_config_flow import TEST_MESSAGE, begin, save_page, submit

WINDOW, SMOKE = "binary_sensor.window", "binary_sensor.smoke"
BOILER, PILLS = "The boiler is serviced in October", "Ana takes her pills at 8 in the evening"


async def exported(home, what, talker=None):
    return (await home.call("export", context=talker and Context(user_id=talker.user_id)))[what]


async def texts(home, talker=None):
    return sorted(fact["text"] for fact in await exported(home, "facts", talker))


async def test_one_message_says_what_came_across_and_the_files_are_untouched(home, earlier, owner):
    await home.add(WINDOW, "off", "window")
    earlier.remember(BOILER)
    earlier.remember(PILLS, "pattern", "systems")
    earlier.remember("Always answer briefly", "behavior_rule", "interaction")
    earlier.remember("Is the window open?", "interaction", "interaction")
    earlier.remember("The window opened at 14:02", source="heartbeat", key=f"observation:{WINDOW}")
    earlier.remember("The old sofa stood here", tier="faded")
    earlier.remember("word " * 300)
    earlier.wish(WINDOW)
    earlier.wish("light.hall", key="restriction:light.hall", metadata={"restriction": True})
    earlier.wish("light.desk", tier="faded")
    earlier.monitor(
        {"entity_id": "lock.shed", "monitor": True, "priority": 2, "priority_source": "user"},
        {"entity_id": "light.desk", "monitor": True, "priority": 1, "priority_source": "memory"},
        {"entity_id": WINDOW, "monitor": False},
        {"entity_id": "switch.tv", "monitor": False, "priority": 2, "priority_source": "user"},
    )
    before = earlier.files
    await earlier.upgrade({"sensitivity": "quiet"})

    [message] = home.messages
    assert "I took over 1 setting, 3 memories, 2 wishes to hear less and 1 priority." in message
    assert "2 memories are not plainly about the home" in message
    assert "1 memory could not come across" in message
    assert earlier.files == before
    assert await texts(home, owner) == ["Always answer briefly", PILLS, BOILER]
    assert sorted(await exported(home, "rules"), key=lambda rule: rule["entity_id"]) == [
        {"kind": "less", "entity_id": WINDOW},
        {"kind": "less", "entity_id": "light.hall"},
        {"kind": "priority", "entity_id": "lock.shed", "priority": 2},
    ]
    [boiler] = await exported(home, "facts")
    assert (boiler["at"], boiler["kept"]) == ("2026-01-30T20:15:00+00:00", False)
    assert (await home.call("explain", entity_id=WINDOW))["watched"]
    assert home.hass.states.get("sensor.permear_memory").attributes["active"] == 1
    assert (home.health, home.repairs) == ("ok", {})


async def test_it_happens_once(home, earlier):
    earlier.remember(BOILER)
    await earlier.upgrade()
    await home.call("forget", text=BOILER)
    earlier.remember("The fuse box is in the cellar")
    await home.restart()
    await save_page(home, "erase", confirm=True)
    assert (len(home.messages), await texts(home)) == (1, [])


async def test_what_may_be_private_is_the_primary_residents_alone(home, earlier, owner):
    ben = await add_resident(home, "Ben", admin=True)
    earlier.remember("The garage door code is 4711", "interaction", "interaction")
    earlier.remember(PILLS)
    await earlier.upgrade({"primary_resident": "Ben"})
    assert (await texts(home), await texts(home, owner), len(await texts(home, ben))) == ([], [], 2)
    assert "4711" not in home.messages[0]
    assert "8 in the evening" in await home.say("What do you know about Ana's pills?")


@pytest.mark.parametrize("is_wished", [True, False])
async def test_a_wish_to_hear_less_quietens_its_entity_but_no_hazard(home, earlier, is_wished):
    await home.add(WINDOW, "off", "door")
    await home.add(SMOKE, "off", "smoke")
    for entity_id in (WINDOW, SMOKE) * is_wished:
        earlier.wish(entity_id)
    await earlier.upgrade()
    await home.live(days=1, routine=opens(WINDOW))
    await home.set(SMOKE, "on")
    assert home.told[1:] == [*[Holding("Window opened")] * (not is_wished), Holding("Smoke")]


async def test_odd_rows_cost_no_others(home, earlier):
    earlier.remember(BOILER, last_seen=None, metadata="{not json")
    earlier.remember(BOILER, last_seen="9999-12-31T23:59:59", metadata="[1]", key="pattern:not an entity")
    earlier.remember(None, None, None, tier=None)
    earlier.remember("The fuse box is in the cellar", last_seen="0001-01-01T00:00:00", metadata={"entity_id": 5})
    earlier.monitor(
        None,
        {"entity_id": "lock.a", "priority": "high", "priority_source": "user"},
        {"entity_id": "lock.b", "priority": 7, "priority_source": "user"},
        {"entity_id": "no id", "priority": 1, "priority_source": "user"},
    )
    await earlier.upgrade()
    assert await texts(home) == [BOILER, "The fuse box is in the cellar"]
    assert await exported(home, "rules") == [{"kind": "priority", "entity_id": "lock.b", "priority": 2}]


@pytest.mark.parametrize("name", ["permear_memory.db", "monitored_entities.json"])
async def test_a_damaged_file_is_named_and_the_other_comes_across(home, earlier, name):
    earlier.wish("lock.shed")
    earlier.monitor({"entity_id": "lock.shed", "priority": 0, "priority_source": "user"})
    earlier.connection.close()
    (earlier.folder / name).write_bytes(b"\xff" * 5000)
    await earlier.upgrade()
    assert home.messages == [Holding(f"I could not read memory/{name}.")]
    assert len(await exported(home, "rules")) == 1


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        ("custom_components.permear.facts.store.Facts.seen_by", sqlite3.OperationalError("database is locked")),
        ("shutil.copyfile", OSError("No space left on device")),
    ],
)
async def test_a_move_that_a_disk_fails_is_tried_again_and_hazards_are_told_meanwhile(home, earlier, failing, error):
    await home.add(SMOKE, "off", "smoke")
    earlier.remember(BOILER)
    with patch(failing, side_effect=error):
        await earlier.upgrade()
        await home.set(SMOKE, "on")
        await home.set(SMOKE, "off")
        await home.wait(minutes=11)
    assert home.messages == [Holding("Smoke")]
    await home.wait(minutes=11)
    assert (home.messages[1:], await texts(home)) == ([Holding("I took over 1 memory")], [BOILER])


async def test_a_file_that_can_never_be_opened_does_not_hold_the_welcome_up_for_ever(home, earlier):
    with patch("shutil.copyfile", side_effect=PermissionError):
        await earlier.upgrade()
        for _ in range(5):
            await home.wait(minutes=11)
    assert home.messages == [Holding("I could not read memory/permear_memory.db.")]


async def test_a_reload_before_the_welcome_undoes_nothing_that_was_done_since(home, earlier):
    earlier.remember(BOILER, "behavior_rule")
    earlier.wish("light.hall")
    with patch("custom_components.permear.first_start.FirstStart._welcome"):
        await earlier.upgrade()
    await home.call("forget", text=BOILER)
    await home.call("remove_rule", entity_id="light.hall")
    await home.restart()
    assert (await texts(home), await exported(home, "rules")) == ([], [])
    assert home.messages == [Holding("1 memory and 1 wish")]


async def test_of_what_was_said_to_it_only_statements_are_kept(home, earlier, owner):
    chatter = ("ok", "thanks", "/start", "turn on the kitchen light", "is the window open", "a janela está aberta?")
    for said in (*chatter, PILLS):
        earlier.remember(said, "interaction", "interaction")
    await earlier.upgrade()
    assert await texts(home, owner) == [PILLS]


async def test_a_limit_keeps_what_is_best_known_and_the_message_counts_the_rest(home, earlier, owner):
    earlier.remember(PILLS, "behavior_rule", last_seen="2026-01-01T10:00:00")
    earlier.remember(f"{PILLS.upper()}.", "interaction", "interaction")
    earlier.remember(BOILER, tier="stable", last_seen="2025-11-01T10:00:00")
    earlier.remember("The hall light was on late", tier="ephemeral")
    earlier.wish("light.hall")
    earlier.monitor({"entity_id": "lock.shed", "priority": 2, "priority_source": "user"})
    with patch.multiple("custom_components.permear.earlier.takeover", _MOST_MEMORIES=2, _MOST_RULES=1):
        await earlier.upgrade()
    assert {fact["text"]: fact["kept"] for fact in await exported(home, "facts", owner)} == {PILLS: True, BOILER: False}
    assert "I took over 2 memories and 1 priority." in home.messages[0]
    assert "2 memories could not come across" in home.messages[0]


@pytest.mark.parametrize("name", ["Maria", "Somebody"])
async def test_a_primary_residents_confidence_goes_to_nobody_else(home, earlier, owner, name):
    home.hass.states.async_set("person.maria", "home", {"friendly_name": "Maria"})
    earlier.remember("I am seeing a lawyer on Thursdays")
    earlier.remember(BOILER)
    await earlier.upgrade({"primary_resident": name})
    assert (await texts(home, owner), home.messages) == ([BOILER], [Holding("1 memory could not come across")])


async def test_a_long_move_shows_no_notification_of_an_import(home, earlier):
    earlier.remember(BOILER)
    remember_all = Facts.remember_all

    async def slowly(*arguments):
        async_fire_time_changed(home.hass, home.now + timedelta(seconds=5))
        return await remember_all(*arguments)

    with patch.object(Facts, "remember_all", slowly):
        await earlier.upgrade()
    assert (len(home.messages), home.notifications) == (1, [])


async def test_someone_who_deleted_the_earlier_entry_still_gets_its_memories(home, earlier):
    earlier.remember(BOILER)
    await submit(home, await begin(home))
    assert (home.messages, await texts(home)) == ([TEST_MESSAGE, Holding("I took over 1 memory.")], [BOILER])
