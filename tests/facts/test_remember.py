import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from custom_components.permear.core.fact import (
    Category,
    Speaker,
)
from custom_components.permear.core.refusal import RefusalError
from custom_components.permear.facts import store
from custom_components.permear.facts.prompt import fill
from custom_components.permear.storage.tables.fact_table import MAX_HISTORY

DAY = 86_400


async def test_a_fact_survives_a_restart_whole(memory):
    fact = await memory.tell(
        "The filter is model AB-7734",
        words="oh, the filter's AB-7734",
        speaker=Speaker("a", "A"),
        cues=("part",),
        now=5,
    )
    await memory.restart()
    assert await memory.facts.recall("filter", None) == [fact]
    assert (fact.words, fact.speaker, fact.cues, fact.at) == (
        "oh, the filter's AB-7734",
        Speaker("a", "A"),
        ("part",),
        5,
    )


async def test_an_echo_adds_no_row_and_no_strength(memory):
    fact = await memory.tell("Bedtime is 23:00")
    await asyncio.gather(*(memory.tell("bedtime  is 23:00.", now=day * DAY) for day in range(50)))
    assert (await memory.facts.page(None)).facts == (fact,)


async def test_asking_to_keep_a_known_fact_keeps_it(memory):
    fact = await memory.tell("Bedtime is 23:00")
    assert await memory.tell("Bedtime is 23:00", kept=True) == replace(fact, kept=True)


async def test_a_replaced_fact_goes_into_the_history_of_one_that_is_kept_as_it_was(memory):
    old = await memory.tell("Bedtime is 23:00", kept=True)
    fact = await memory.tell("Bedtime is 22:30", replaces=[old.id])
    assert await memory.ask(old.text) == await memory.texts() == [fact.text]
    assert [version.text for version in await memory.facts.history(fact.id, None)] == [old.text]
    assert fact.kept


async def test_my_means_another_person_from_each_speaker(memory):
    await memory.tell("My bedtime is 23:00", speaker=Speaker("a", "Alpha"))
    second = await memory.tell("My bedtime is 23:00", speaker=Speaker("b", "Beta"))
    await memory.tell("My bedtime is 21:00", speaker=Speaker("b", "Beta"), replaces=[second.id])
    assert await memory.texts() == ["My bedtime is 23:00", "My bedtime is 21:00"]
    assert (await memory.ask("When does Alpha go to bed?"))[0] == "My bedtime is 23:00"


async def test_a_model_can_name_what_is_replaced(memory):
    old = await memory.tell("The key is under the mat")
    await memory.tell("The key is in the shed", replaces=[old.id, 999])
    assert await memory.texts() == ["The key is in the shed"]
    assert await memory.ask("mat") == []


async def test_history_keeps_the_latest_versions(memory):
    for number in range(MAX_HISTORY + 5):
        fact = await memory.tell(f"The meter is at {number}", now=number, replaces=[number])
    assert [version.at for version in await memory.facts.history(fact.id, None)] == list(range(MAX_HISTORY + 3, 3, -1))


async def test_limits_are_stated(memory, monkeypatch):
    monkeypatch.setattr(store, "MAX_FACTS", 2)
    with pytest.raises(RefusalError, match="empty"):
        await memory.tell(" \n")
    with pytest.raises(RefusalError, match="too_long"):
        await memory.tell("x" * 1_001)
    with pytest.raises(RefusalError, match="too_long"):
        await memory.facts.which("x" * 1_001, None)
    await memory.tell("x" * 1_000)
    old = await memory.tell("Bedtime is 23:00")
    with pytest.raises(RefusalError, match="memory_full"):
        await memory.tell("One too many")
    assert (await memory.tell("Bedtime is 22:00", replaces=[old.id])).text in await memory.texts()


async def test_an_edit_changes_what_a_fact_is_found_by(memory, entities):
    await memory.set_entities(entities)
    fact = await memory.tell("The dryer squeaks", cues=("bearing",))
    edited = await memory.facts.edit(replace(fact, text="The freezer ices up"), None)
    assert edited.entity_ids == ("sensor.freezer",)
    assert await memory.ask("freezer") == ["The freezer ices up"]
    assert await memory.ask("dryer bearing squeaks") == []
    with pytest.raises(RefusalError, match="duplicate"):
        await memory.facts.edit(replace(await memory.tell("Other"), text=edited.text), None)


async def test_a_list_is_paged_searched_and_filtered(memory, entities):
    await memory.set_entities(entities)
    boxes = [await memory.tell(f"Box {number} is full") for number in range(5)]
    dryer = await memory.tell("The dryer runs on Sundays", Category.PATTERN)
    page = await memory.facts.page(None, is_wanted=lambda fact: "Box" in fact.text, offset=1, limit=2)
    assert (page.facts, page.total) == ((boxes[3], boxes[2]), 5)
    for asked in ({"category": Category.PATTERN}, {"entity_id": "switch.dryer"}):
        assert (await memory.facts.page(None, **asked)).facts == (dryer,)


async def test_a_prompt_takes_whole_facts_until_it_is_full_and_gives_the_newest_first(memory):
    first = await memory.tell("I nap\nat noon", speaker=Speaker(name="Alpha"))
    long, last = await memory.tell("word " * 100), await memory.tell("Short")
    day = f"{datetime.fromtimestamp(first.at, UTC):%Y-%m-%d}"
    lines = fill([first, long, first, last], UTC, budget=24)
    assert lines == [f"[3] ({day}) Short", f"[1] ({day}, Alpha) I nap at noon"]
