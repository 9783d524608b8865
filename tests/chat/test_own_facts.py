"""One who is no admin looks after their own facts by speech."""

import pytest

from tests.home import Holding
from tests.scripted_agent import add_satellite

from .verbs import facts

RING, GYM = "the ring is in the toolbox", "my gym is PureFit"


@pytest.fixture(autouse=True)
async def told(home, ana, ben):
    await ana("Remember privately that my diary is in the desk")
    await ana("Remember that the ladder is in the shed")
    await ben(f"Remember privately that {RING}")
    await ben(f"Remember for everyone that {GYM}")
    await home.wait(hours=1)


@pytest.mark.parametrize(
    "said", ["List my facts", "What have I told you?", "Zeig meine Notizen", "Mostra minhas anotações"]
)
async def test_they_are_listed_newest_first_with_the_private_ones_marked(ben, said):
    assert await ben(said) == f"This is what I know:\n• {GYM} (2 February 2026)\n• {RING} (private, 2 February 2026)"


async def test_the_private_ones_are_listed_alone(ben):
    assert await ben("Show my private notes") == f"This is what I know:\n• {RING} (private, 2 February 2026)"


async def test_one_is_edited_for_the_same_people(home, ben):
    assert await ben("Change the note about the ring to the sock drawer") == Holding("for you alone")
    assert "the ring is in the sock drawer" in await facts(home, ben)
    assert not any("ring" in text for text in await facts(home))


@pytest.mark.parametrize("said", ["Share the note about the ring", "Teile die Notiz über ring"])
async def test_one_is_shared(home, ben, said):
    assert await ben(said) == f"“{RING}” is now for the whole household."
    assert RING in await facts(home)


async def test_one_is_made_private(home, ben):
    assert await ben("Make the note about my gym private") == f"“{GYM}” is now for you alone."
    assert GYM not in await facts(home)


async def test_anothers_cannot_be_made_private_shared_or_forgotten(home, ben):
    before = await facts(home)
    assert await ben("Make the note about the ladder private") == Holding("Someone else told me that")
    assert await ben("Share the note about the diary") == "I have nothing like that stored."
    assert await add_satellite(home)("Share the note about the ring") == "I have nothing like that stored."
    assert await ben("Forget the ladder") == Holding("Someone else told me that")
    assert await facts(home) == before
