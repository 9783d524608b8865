import asyncio
from dataclasses import replace

import pytest
from homeassistant.components.binary_sensor import BinarySensorDeviceClass
from homeassistant.components.sensor import SensorDeviceClass
from hypothesis import example, given, settings
from hypothesis import strategies as st

from custom_components.permear.core.fact import Category, Draft, NamedEntity
from custom_components.permear.core.text import clean
from custom_components.permear.facts.store import Facts
from custom_components.permear.language.folders import TAGS, read_toml
from custom_components.permear.language.reading.concepts import concepts_of
from custom_components.permear.language.reading.search import Row, Search
from custom_components.permear.storage.database import Database

ASKED = {
    "NOx at 100 ppm is normal here": [
        "How is the air quality?",
        "Wie ist die Luftqualität?",
        "Como está a qualidade do ar?",
        "any polution?",
    ],
    '"How\'s it going" is how the parrot greets': ["How's it?", "parot", 'parrot" OR (NEAR *:'],
    "Quiet hours start at 10:30pm": ["10:30pm", "22:30"],
    "卧室的温度通常是二十度": ["温度", "卧室温度是多少", "卧"],
    "Die Raumtemperatur ist zu niedrig": ["Temperatur", "raumtemperaturen"],
    "Der Gartenschlauch liegt im Schuppen": ["Wo ist der Schlauch?"],
    "The filter is model AB-7734": ["AB-7734", "ab7734", "Which fitler?"],
    "The pump is model AB-1200": ["AB-1200"],
    "The refrigerator hums": ["Why is the fridge noisy?", "Kühlschrank"],
    "O portão emperra no inverno": ["portao", "Does the gate stick?"],
}


@pytest.fixture
async def told(memory):
    for text in ASKED:
        await memory.tell(text)
    await memory.restart()
    return memory


@pytest.mark.parametrize(("query", "fact"), [(query, fact) for fact in ASKED for query in ASKED[fact]])
async def test_the_right_fact_comes_first_with_no_cue_or_entity(told, query, fact):
    assert (await told.ask(query))[:1] == [fact]


@pytest.mark.parametrize("query", ["What is the capital of Peru?", "Tell me a joke", "thanks", "", "?!", "the"])
async def test_a_query_with_nothing_relevant_returns_nothing(told, query):
    assert await told.ask(query) == []


async def test_a_long_query_is_read_up_to_the_limit(told):
    assert await told.ask("parrot " + "lorem ipsum " * 10_000 + "pump") == await told.ask("parrot") != []


async def test_a_fact_is_found_by_its_cues(told):
    await told.tell("Keep the lid on", cues=("sourdough",))
    assert await told.ask("How is the sourdough?") == ["Keep the lid on"]


@pytest.mark.parametrize("query", ["Is Old Rumbler done?", "Anything about the utility?"])
async def test_a_fact_is_found_through_an_entity_that_came_later(told, entities, query):
    await told.tell("The dryer takes ages")
    assert await told.ask(query) == []
    await told.set_entities(entities)
    assert await told.ask(query) == ["The dryer takes ages"]


async def test_a_fact_is_found_by_the_device_class_of_its_entity(memory):
    await memory.set_entities([NamedEntity("sensor.probe", "Zorp", device_class="humidity")])
    await memory.tell("The Zorp sits at 70")
    assert await memory.ask("Is it muggy?") == await memory.ask("Está úmido?") == ["The Zorp sits at 70"]


async def test_a_link_follows_a_renamed_entity(memory):
    dryer = NamedEntity("switch.dryer", "Dryer")
    await memory.set_entities([dryer])
    fact = await memory.tell("The dryer takes ages")
    await memory.facts.rename_entity("switch.dryer", "switch.zorp")
    await memory.set_entities([replace(dryer, entity_id="switch.zorp", name="Zorp")])
    assert await memory.facts.recall("zorp", None) == [replace(fact, entity_ids=("switch.zorp",))]


def test_every_device_class_of_a_sensor_has_a_concept():
    classes = [("sensor", c) for c in SensorDeviceClass] + [("binary_sensor", c) for c in BinarySensorDeviceClass]
    without = {c for domain, c in classes if not concepts_of(NamedEntity(f"{domain}.x", "X", device_class=c))}
    assert without <= {"area", "date", "enum", "timestamp", "uptime"}


def test_every_concept_has_words_in_every_language():
    structure, known = read_toml("reading", "concepts"), read_toml("en", "lexicon")["concepts"].keys()
    assert all(read_toml(tag, "lexicon")["concepts"].keys() == known for tag in TAGS)
    used = [*structure["classes"].values()]
    assert set(" ".join(used).split()) <= known


ANY_TEXT = st.text(st.characters() | st.sampled_from("\"'*:^(){}-+ .,10apm\0\ud800"), max_size=60)


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(text=ANY_TEXT.filter(clean), query=ANY_TEXT)
@example(text="NOT a AND", query='said: "')
@example(text="\ufdfa" * 900, query="9" * 5_000)
def test_any_text_goes_through_remember_and_recall(text, query):
    async def go():
        database = await Database.open(None)
        try:
            facts = await Facts.open(database)
            await facts.set_names([NamedEntity("sensor.any", query, (text,), query)])
            fact = (await facts.remember(Draft(f"zorp {text}", Category.DEVICE, words=text, cues=(query,)), 0)).fact
            assert fact.words == clean(text)
            assert await facts.recall(f"zorp {query}", None) == [fact]
            assert await facts.recall(query, None) in ([], [fact])
            assert Search(text, ["en", "de"]).finds(Row([fact.text]))
            await facts.forget([fact.id], None)
            assert await facts.count(None) == 0
        finally:
            await database.close()

    # Not asyncio.run, which would leave the thread without the loop that other tests' fixtures expect.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(go())
