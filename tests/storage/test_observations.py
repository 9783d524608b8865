import pytest

from custom_components.permear.storage.database import Database
from custom_components.permear.storage.tables import observations
from custom_components.permear.storage.tables.observations import MAX_PER_ENTITY, Observation, Observations


@pytest.fixture
async def notes(tmp_path):
    database = await Database.open(tmp_path / "permear.db")
    yield Observations(database)
    await database.close()


def note(key, text="Ran.", entity_id="switch.dryer"):
    return Observation(entity_id, key, text)


async def test_notes_merge_by_key_and_count_once(notes):
    ids = await notes.merge([note("run", "Ran for 95 min.")], 1)
    assert await notes.merge([note("run", "Was busy."), note("run", "Two loads.")], 2) == ids
    [stored] = await notes.about("switch.dryer")
    assert (stored.text, stored.last_at) == ("Two loads.", 2)


async def test_similar_notes_merge_within_one_entity_only(notes):
    ids = await notes.merge([note("late", "The dryer started late, at 23:10.")], 1)
    assert await notes.merge([note("night", "Dryer starts late at 22:40")], 2) == ids
    others = [
        note("early", "The dryer started early, at 05:00."),
        note("on_time", "The dryer did not start late."),
        note("late", "The dryer started late, at 23:10.", "switch.dryer_2"),
        note("odd", '" OR * NEAR(\0\ud800'),
        note("digits", "12"),
    ]
    assert len({*ids, *await notes.merge(others, 3)}) == 6


async def test_the_longest_unmentioned_make_room(notes, monkeypatch):
    for day in range(MAX_PER_ENTITY + 2):
        await notes.merge([note(f"k{day}", str(day))], day)
    assert [int(stored.text) for stored in await notes.about("switch.dryer")] == [*range(MAX_PER_ENTITY + 1, 1, -1)]
    monkeypatch.setattr(observations, "MAX_OBSERVATIONS", 3)
    ids = await notes.merge([note("run", entity_id=f"light.l{n}") for n in range(5)], 99)
    assert len(await notes.all()) == 3
    assert [stored.id for stored in await notes.all()] == ids[::-1]


async def test_notes_follow_a_renamed_entity(notes):
    moved, _ = await notes.merge([note("run"), note("run", entity_id="switch.new")], 1)
    await notes.rename("switch.dryer", "switch.new")
    assert [(stored.id, stored.entity_id) for stored in await notes.all()] == [(moved, "switch.new")]


async def test_erased_notes_are_gone_and_their_ids_are_not_used_again(notes):
    first, second, third = await notes.merge([note("a", "Hummed."), note("b", "Rattled."), note("c", "Beeped.")], 1)
    await notes.keep_only([first, third])
    await notes.erase([third])
    assert [stored.id for stored in await notes.all()] == [first]
    assert min(await notes.merge([note("b", "Rattled.")], 2)) > max(second, third)
