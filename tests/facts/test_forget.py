import pytest

from custom_components.permear.core.fact import Speaker
from custom_components.permear.core.refusal import RefusalError

FACTS = (
    "Bedtime is 23:00",
    "The bedroom filter is AB-1",
    "The office filter is AB-2",
    "We leave the door ajar for the cat",
    "The neighbour's birthday is in June",
)


async def test_nothing_of_a_forgotten_fact_is_left_on_disk(memory):
    for number in range(40):
        await memory.tell(f"Box {number} is full")
    old = await memory.tell("The xylophone code is 918273", words="quagga says 918273", cues=("zeppelin",))
    await memory.restart()
    words = "the xylophone code is 564738, and we eat late"
    fact = await memory.tell("The xylophone code is 564738", words=words, replaces=[old.id])
    await memory.tell("We eat late", words=words)
    secrets = (b"ylophon", b"918273", b"564738", b"uagga", b"eppelin")
    assert all(secret in memory.on_disk() for secret in secrets)

    assert (await memory.facts.history(fact.id, None))[0].words == "quagga says 918273"
    await memory.facts.forget([fact.id], None)

    assert [secret for secret in secrets if secret in memory.on_disk()] == []
    assert await memory.ask("xylophone") == []
    assert await memory.ask("eat") == ["We eat late"]


async def test_what_was_forgotten_is_not_extracted_again_but_can_be_taught(memory):
    fact = await memory.tell("The key is under the mat", words="oh, we hide it under the mat")
    await memory.facts.forget([fact.id], None)
    await memory.restart()
    for text in (fact.text, "Oh, we hide it under the mat.", "Our keys are under a mat"):
        with pytest.raises(RefusalError, match="forgotten"):
            await memory.tell(text)
    await memory.tell("The key is in the shed")
    taught = await memory.tell(fact.text, kept=True)
    assert taught.id != fact.id
    await memory.tell("The key is in the car", replaces=[taught.id])
    assert fact.text not in await memory.texts()
    await memory.tell(fact.text)
    assert fact.text in await memory.texts()


@pytest.mark.parametrize(
    ("description", "sure", "candidates"),
    [
        ("bedtime", FACTS[0], ()),
        ("that the office filter is AB-2", FACTS[2], ()),
        ("the filter", None, FACTS[1:3]),
        ("the cat", None, FACTS[3:4]),
        ("my birthday", None, FACTS[4:]),
        ("that bedtime is 21:00", None, FACTS[:1]),
        ("the garage filter", None, FACTS[1:3]),
        ("to water the plants", None, ()),
        ("it", None, ()),
        ("everything", None, ()),
        ("", None, ()),
    ],
)
async def test_forget_is_sure_only_of_one_fact_that_is_about_the_words(memory, description, sure, candidates):
    for text in FACTS:
        await memory.tell(text)
    meant = await memory.facts.which(description, None)
    assert (meant.fact and meant.fact.text) == sure
    assert {fact.text for fact in meant.candidates} == set(candidates)


async def test_forget_my_means_the_speakers_own(memory):
    mine = await memory.tell("My bedtime is 23:00", speaker=Speaker("a"))
    await memory.tell("My bedtime is 21:00", speaker=Speaker("b"))
    assert (await memory.facts.which("my bedtime", "a")).fact == mine
    assert (await memory.facts.which("my bedtime", None)).fact is None
