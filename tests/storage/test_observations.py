import pytest

from custom_components.permear.storage.database import Database
from custom_components.permear.storage.tables.observations import Observations

from .notes import add_note


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "permear.db")
    yield database
    await database.close()


async def test_notes_follow_a_renamed_entity(database):
    moved, _ = [await add_note(database, entity_id, "run", "Ran.") for entity_id in ("switch.dryer", "switch.new")]
    notes = Observations(database)
    await notes.rename("switch.dryer", "switch.new")
    assert [(stored.id, stored.entity_id) for stored in await notes.all()] == [(moved, "switch.new")]


async def test_erased_notes_are_gone_from_the_index_too(database):
    first, _, third = [await add_note(database, "switch.dryer", text, text) for text in ("Hummed", "Rattled", "Beeped")]
    notes = Observations(database)
    await notes.keep_only([first, third])
    await notes.erase([third])
    assert [stored.id for stored in await notes.about("switch.dryer")] == [first]
    assert [terms for (terms,) in await database.fetch("SELECT terms FROM observation_index")] == ["hummed"]
