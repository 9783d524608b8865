from dataclasses import replace

import pytest

from custom_components.permear.core.refusal import RefusalError
from custom_components.permear.facts.store import Meant

SECRET = "The present is in locker 12"
OTHERS = pytest.mark.parametrize("viewer", ["other", None, ""])


@pytest.fixture
async def secret(memory):
    old = await memory.tell("The present is under the bed", owner="owner")
    words = "between us, locker 12, and we eat late"
    return await memory.tell(SECRET, owner="owner", words=words, viewer="owner", replaces=[old.id])


async def test_the_owner_gets_a_private_fact_beside_the_households(memory, secret):
    await memory.tell("The locker sticks")
    assert set(await memory.ask("locker", "owner")) == {SECRET, "The locker sticks"}
    assert await memory.facts.count("owner") == 2


@OTHERS
async def test_nobody_else_can_read_it(memory, secret, viewer):
    assert await memory.ask(SECRET, viewer) == await memory.texts(viewer) == []
    assert await memory.facts.count(viewer) == (await memory.facts.page(viewer, is_wanted=bool)).total == 0
    assert await memory.facts.history(secret.id, viewer) == []
    assert await memory.facts.which(SECRET, viewer) == Meant()
    with pytest.raises(RefusalError, match="no_such_fact"):
        await memory.facts.get(secret.id, viewer)


@OTHERS
async def test_nobody_else_can_change_it(memory, secret, viewer):
    await memory.facts.forget([secret.id], viewer)
    with pytest.raises(RefusalError, match="no_such_fact"):
        await memory.facts.edit(replace(secret, owner=None), viewer)
    assert (await memory.tell(SECRET, viewer=viewer)).id != secret.id
    await memory.tell("The present is in locker 13", viewer=viewer, replaces=[secret.id])
    assert await memory.facts.get(secret.id, "owner") == secret


async def test_its_successor_is_private_too(memory, secret):
    await memory.tell("The present is in the car", viewer="owner", replaces=[secret.id])
    assert (await memory.texts("owner"), await memory.texts()) == (["The present is in the car"], [])


async def test_a_private_fact_displaces_none_of_the_households(memory):
    shared = await memory.tell("Bedtime is 23:00")
    await memory.tell("Bedtime is 01:00", owner="owner", viewer="owner", replaces=[shared.id])
    assert await memory.texts() == ["Bedtime is 23:00"]


async def test_a_shared_fact_does_not_quote_a_private_utterance(memory, secret):
    assert (await memory.tell("We eat late", words=secret.words)).words == ""


async def test_only_the_owner_can_tell_that_it_was_forgotten(memory, secret):
    await memory.facts.forget([secret.id], "owner")
    with pytest.raises(RefusalError, match="forgotten"):
        await memory.tell(SECRET, viewer="owner")
    assert (await memory.tell(SECRET, viewer="other")).text == SECRET


async def test_an_edit_can_make_a_fact_private(memory):
    await memory.facts.edit(replace(await memory.tell(SECRET), owner="owner"), "owner")
    assert (await memory.ask("locker", "owner"), await memory.ask("locker")) == ([SECRET], [])
