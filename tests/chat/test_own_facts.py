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


@pytest.mark.parametrize("said", ["Share the note about the ring with everyone", "Make the note about the ring public"])
async def test_one_is_shared_and_keeps_its_date(home, ana, ben, said):
    await home.live(days=2)
    assert await ben(said) == f"“{RING}” is now for the whole household."
    assert await ana("What do you know about the ring?") == Holding(f"{RING} (2 February 2026)")


@pytest.mark.parametrize(
    "said",
    ["Share the note about the ring", "Share what you know about the ring", "Teile die Notiz über ring"],
)
async def test_a_share_that_may_mean_tell_me_is_asked_about(home, ben, said):
    assert await ben(said) == f"Shall I let the household hear “{RING}”?"
    assert RING not in await facts(home)
    await ben("Yes")
    assert RING in await facts(home)


async def test_a_password_is_shared_only_on_a_yes(home, ben):
    await ben("Remember privately that the wifi password is hunter2")
    await home.wait(hours=1)
    assert await ben("Share the wifi password with everyone") == Holding("Shall I let the household hear")
    assert not any("hunter2" in text for text in await facts(home))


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
