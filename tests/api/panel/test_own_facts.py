"""The facts of a user who is no admin."""

import pytest
from homeassistant.auth.const import GROUP_ID_READ_ONLY, GROUP_ID_USER
from homeassistant.setup import async_setup_component

from tests.chat.conftest import model  # noqa: F401
from tests.scripted_agent import Talker, add_agent

from .conftest import RefusedError

ALL = {"edit": True, "make_private": True, "forget": True}
NOTHING = dict.fromkeys(ALL, False)
TEN, ELEVEN, RING = "The boiler is due at 10:00", "The boiler is due at 11:00", "The ring is in the toolbox"
CHANGES = [
    ("facts/edit", {"text": "Mine now"}),
    ("facts/edit", {"private": True}),
    ("facts/undo", {}),
    ("facts/forget", {}),
]


@pytest.fixture
async def anas(home, connect):
    return await connect("Ana", GROUP_ID_USER)


@pytest.fixture
async def bens(home, connect):
    return await connect("Ben", GROUP_ID_USER)


async def add(panel, text, *, private=False):
    return (await panel("facts/add", text=text, private=private))["fact"]["id"]


async def only(panel):
    [fact] = (await panel("facts/list"))["items"]
    return fact


async def user_named(home, name):
    return next(user for user in await home.hass.auth.async_get_users() if user.name == name)


async def test_a_resident_adds_shares_hides_edits_and_forgets_their_fact(anas, bens):
    fact_id = await add(anas, RING, private=True)
    assert ((await only(anas))["private"], await bens.listed("facts")) == (True, [])
    assert (await anas("facts/edit", fact_id=fact_id, private=False))["may"] == ALL
    assert await bens.listed("facts", search="toolbox") == [RING]
    await anas("facts/edit", fact_id=fact_id, private=True)
    await anas("facts/edit", fact_id=fact_id, text="The ring is in the attic")
    assert (await anas.listed("facts", search="attic"), await bens.listed("facts")) == (
        ["The ring is in the attic"],
        [],
    )
    await anas("facts/forget", fact_id=fact_id)
    assert await anas.listed("facts") == []


@pytest.mark.parametrize(("private", "reason"), [(True, "nothing like that"), (False, "Someone else told me")])
async def test_anothers_fact_cannot_be_changed(anas, bens, private, reason):
    await add(anas, TEN, private=private)
    fact_id = await add(anas, ELEVEN, private=private)
    for command, data in CHANGES:
        with pytest.raises(RefusedError, match=reason):
            await bens(command, fact_id=fact_id, **data)
    seen = [(fact["may"], fact["words"]) for fact in (await bens("facts/list"))["items"]]
    assert seen == ([] if private else [(NOTHING, "")])
    assert len(await bens("facts/history", fact_id=fact_id)) == (0 if private else 1)
    assert (await only(anas))["words"] == ELEVEN


async def test_nobodys_fact_can_be_edited_but_not_taken_private(home, anas):
    fact_id = (await home.call("remember", text=TEN))["fact"]["id"]
    assert (await only(anas))["may"] == ALL | {"make_private": False}
    with pytest.raises(RefusedError, match="cannot make it private"):
        await anas("facts/edit", fact_id=fact_id, private=True)
    assert (await anas("facts/edit", fact_id=fact_id, text=ELEVEN))["text"] == ELEVEN


@pytest.mark.parametrize("command", ["facts/undo", "facts/forget"])
async def test_a_correction_is_no_way_to_erase_anothers_fact(anas, bens, command):
    await add(anas, TEN)
    fact_id = await add(bens, ELEVEN)
    fact = await only(bens)
    assert (fact["replaced"], fact["may"]) == (TEN, NOTHING | {"forget": True})
    for change in ({"text": "Something else"}, {"private": True}, {"kept": False, "category": "pattern"}):
        with pytest.raises(RefusedError, match="only an admin can edit it"):
            await bens("facts/edit", fact_id=fact_id, **change)
    await bens(command, fact_id=fact_id)
    fact = await only(anas)
    assert (fact["text"], fact["speaker"], fact["may"]) == (TEN, "Ana", ALL)


async def test_a_read_only_user_sees_the_households_facts_and_changes_nothing(home, connect):
    fact_id = (await home.call("remember", text=TEN))["fact"]["id"]
    panel = await connect("Wall", GROUP_ID_READ_ONLY)
    for command, data in CHANGES:
        with pytest.raises(RefusedError, match="read-only"):
            await panel(command, fact_id=fact_id, **data)
    with pytest.raises(RefusedError, match="read-only"):
        await add(panel, RING)
    fact = await only(panel)
    assert (fact["text"], fact["may"]) == (TEN, NOTHING)


async def test_what_was_picked_up_in_passing_is_marked_and_undo_brings_back_the_old(home, model, connect):  # noqa: F811
    assert await async_setup_component(home.hass, "assist_pipeline", {})
    anas = await connect("Ana", GROUP_ID_USER)
    await home.configure(conversation_provider=(await add_agent(home.hass)).entity_id)
    await add(anas, TEN)
    await Talker(home, (await user_named(home, "Ana")).id)(ELEVEN)
    fact = await only(anas)
    assert (fact["text"], fact["private"], fact["replaced"]) == (ELEVEN, False, TEN)
    await anas("facts/undo", fact_id=fact["id"])
    assert await anas.listed("facts") == [TEN]

    await Talker(home, (await user_named(home, "Ana")).id)("My sister is called Marta")
    [fact] = (await anas("facts/list", search="Marta"))["items"]
    assert (fact["kept"], fact["private"], fact["at"]) == (False, True, home.now.timestamp())
    await anas("facts/undo", fact_id=fact["id"])
    assert await anas.listed("facts") == [TEN]


async def test_the_action_recall_marks_the_callers_private_facts(home, anas, bens):
    await add(anas, "The present is in the toolbox", private=True)
    await add(bens, "The toolbox is red")
    for name, expected in (("Ana", [False, True]), ("Ben", [False])):
        context = Talker(home, (await user_named(home, name)).id).context
        found = (await home.call("recall", query="toolbox", context=context))["facts"]
        assert sorted(fact["private"] for fact in found) == expected
        assert all(fact["private"] == ("present" in fact["text"]) for fact in found)
