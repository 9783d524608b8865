"""Refusing, restoring and finding suggestions, and why there are none."""

from datetime import timedelta

import pytest

from tests.app.cycles.test_systems import CELLAR, HABITS, PANTRY, suggested
from tests.home import Holding, opens

from .conftest import RefusedError


@pytest.fixture(autouse=True)
async def _doors_and_lights(home):
    for door, light in HABITS.items():
        await home.add(door, "off", "opening", device=door)
        await home.add(light, "off")


async def rows(panel):
    return (await panel("suggestions/list"))["items"]


@pytest.mark.parametrize("where", ["chat", "panel"])
async def test_a_refused_one_is_restored_whole_after_a_restart_and_its_summary_follows(home, connect, where):
    await suggested(home, PANTRY)
    panel, summary = await connect(), home.chat.messages[-1]
    [offered], as_sent = await rows(panel), (summary.text, summary.buttons)
    await (home.press("No, thanks") if where == "chat" else panel("suggestions/refuse", suggestion_id=offered["id"]))
    await home.restart()
    assert (summary.text, await panel.listed("suggestions", "fate")) == (Holding("I will not suggest"), ["refused"])

    await panel("suggestions/restore", suggestion_id=offered["id"])
    await home.restart()
    assert await rows(panel) == [offered | {"made": pytest.approx(home.now.timestamp(), abs=1)}]
    assert (summary.text, summary.buttons) == as_sent
    await home.press("Show the YAML", summary)
    assert home.messages[-1] == offered["yaml"].strip()


async def test_restoring_one_of_two_leaves_the_other_refused(home, connect):
    await suggested(home, PANTRY, CELLAR)
    panel, summary = await connect(), home.chat.messages[-1]
    first, second = await panel.listed("suggestions", "id")
    for pair_id in (first, second):
        await panel("suggestions/refuse", suggestion_id=pair_id)
    await panel("suggestions/restore", suggestion_id=first)
    await home.settle()
    assert await panel.listed("suggestions", "fate") == ["open", "refused"]
    assert summary.text.split("\n")[1:] == [Holding("An automation could"), Holding("2. I will not suggest this again")]


async def test_an_expired_one_is_restored_for_as_long_as_a_new_one(home, connect):
    await suggested(home, PANTRY)
    await home.live(days=22)
    panel = await connect()
    [expired] = await rows(panel)
    assert (expired["fate"], expired["yaml"]) == ("retired", None)
    await panel("suggestions/restore", suggestion_id=expired["id"])
    await home.call("run_cycle", cycle="systems")
    assert [(row["fate"], row["yaml"]) for row in await rows(panel)] == [("open", Holding(PANTRY))]


async def test_a_restored_one_follows_a_renamed_entity_and_one_whose_entity_is_gone_says_so(home, connect):
    await suggested(home, PANTRY)
    panel = await connect()
    await home.press("No, thanks")
    await home.rename(PANTRY, "binary_sensor.larder")
    [pair_id] = await panel.listed("suggestions", "id")
    home.hass.states.async_remove("binary_sensor.larder")
    with pytest.raises(RefusedError, match="one of its entities is missing"):
        await panel("suggestions/restore", suggestion_id=pair_id)
    await home.set("binary_sensor.larder", "off")
    await panel("suggestions/restore", suggestion_id=pair_id)
    assert await panel.listed("suggestions", "yaml") == [Holding("entity_id: binary_sensor.larder")]


@pytest.mark.parametrize("verb", ["refuse", "restore"])
async def test_one_that_is_not_there_says_so(home, connect, verb):
    with pytest.raises(RefusedError, match="no longer there"):
        await (await connect())(f"suggestions/{verb}", suggestion_id="any")


async def test_a_search_looks_at_all_that_a_row_shows(home, connect):
    await suggested(home, PANTRY, CELLAR)
    panel = await connect()
    first, second = await panel.listed("suggestions", "id")
    await panel("suggestions/refuse", suggestion_id=second)
    wanted = {"automation could": [first, second], "max_exceeded": [first], "refused": [second], "giraffe": []}
    assert {search: await panel.listed("suggestions", "id", search=search) for search in wanted} == wanted
    assert await panel.listed("suggestions", "id", search="abgelehnt", language="de") == [second]


async def test_it_says_why_there_are_none_and_when_it_looks_next(home, connect):
    await home.configure(systems_day="wed", systems_time="05:00:00")
    wednesday = (home.now + timedelta(days=2)).replace(hour=5, minute=0, second=0, microsecond=0)
    assert await (await connect())("suggestions/outlook") == {
        "why_none": Holding("have not watched that long yet"),
        "next_review": wednesday.timestamp(),
    }
    await home.live(days=6, routine=opens("light.shelf", times_a_day=2, seconds=600))
    assert await (await connect())("suggestions/outlook") == {
        "why_none": Holding("I have found nothing"),
        "next_review": (wednesday + timedelta(days=7)).timestamp(),
    }
