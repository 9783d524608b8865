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


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Bedtime is 23:00", "Bedtime is 22:30"),
        ("Bedtime is 11 pm", "Bedtime is now 22:30"),
        ("100 is normal for the NOx sensor", "150 is normal for the NOx sensor"),
        ("The freezer runs at -18 degrees", "The freezer runs at 18 degrees"),
        ("Keep bedroom 2 between 18 and 20", "Keep bedroom 2 between 17 and 19"),
        ("The filter is model AB-1", "The filter is model AB-2"),
        ("Bin day is Monday", "Bin day is Friday"),
        ("The cat likes fish", "The cat doesn't like fish"),
        ("Die Schlafenszeit ist um 23 Uhr", "Die Schlafenszeit ist um 22 Uhr"),
        ("O jantar é às 19:00", "O jantar é às 20:00"),
    ],
)
async def test_a_newer_fact_replaces_the_one_it_contradicts(memory, old, new):
    await memory.tell(old, kept=True)
    fact = await memory.tell(new)
    assert await memory.ask(old) == await memory.texts() == [new]
    assert [version.text for version in await memory.facts.history(fact.id, None)] == [old]
    assert fact.kept


@pytest.mark.parametrize(
    "both",
    [
        ["The cat is called Soot", "The dog is called Bran"],
        ["Bedroom filter is AB-1", "Office filter is AB-2"],
        ["Bedroom 1 is cold", "Bedroom 2 is cold"],
        ["The dog sleeps in bedroom 1", "The dog sleeps in bedroom 2"],
        ["PM10 is high in spring", "PM25 is high in spring"],
        ["Bedtime is 23:00", "Bedtime is 01:00 on Fridays"],
        ["Heat to 20 degrees at 7:00", "Heat to 20 degrees at 18:00"],
        ["100 is normal for NOx", "400 is not normal for NOx"],
        ["The lamp goes on at 18:00", "The lamp goes off at 23:00"],
        ["We swim on Monday", "We swim on Friday"],
    ],
)
async def test_facts_that_can_both_be_true_both_stay(memory, both):
    for text in both:
        await memory.tell(text)
    assert await memory.texts() == both


async def test_my_means_another_person_from_each_speaker(memory):
    await memory.tell("My bedtime is 23:00", speaker=Speaker("a", "Alpha"))
    await memory.tell("My bedtime is 23:00", speaker=Speaker("b", "Beta"))
    await memory.tell("My bedtime is 21:00", speaker=Speaker("b", "Beta"))
    assert await memory.texts() == ["My bedtime is 23:00", "My bedtime is 21:00"]
    assert (await memory.ask("When does Alpha go to bed?"))[0] == "My bedtime is 23:00"


async def test_a_model_can_name_what_is_replaced(memory):
    old = await memory.tell("The key is under the mat")
    await memory.tell("The key is in the shed", replaces=[old.id, 999])
    assert await memory.texts() == ["The key is in the shed"]
    assert await memory.ask("mat") == []


async def test_history_keeps_the_latest_versions(memory):
    for number in range(MAX_HISTORY + 5):
        fact = await memory.tell(f"The meter is at {number}", now=number)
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
    await memory.tell("Bedtime is 23:00")
    with pytest.raises(RefusalError, match="memory_full"):
        await memory.tell("One too many")
    assert (await memory.tell("Bedtime is 22:00")).text in await memory.texts()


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
    page = await memory.facts.page(None, search="FUL box", offset=1, limit=2)
    assert (page.facts, page.total) == ((boxes[3], boxes[2]), 5)
    for asked in ({"category": Category.PATTERN}, {"entity_id": "switch.dryer"}, {"search": "rumbler"}):
        assert (await memory.facts.page(None, **asked)).facts == (dryer,)


async def test_a_prompt_takes_whole_facts_until_it_is_full_and_gives_the_newest_first(memory):
    first = await memory.tell("I nap\nat noon", speaker=Speaker(name="Alpha"))
    long, last = await memory.tell("word " * 100), await memory.tell("Short")
    day = f"{datetime.fromtimestamp(first.at, UTC):%Y-%m-%d}"
    lines = fill([first, long, first, last], UTC, budget=24)
    assert lines == [f"[3] ({day}) Short", f"[1] ({day}, Alpha) I nap at noon"]
