"""Recall by knowledge of homes in general, with no cue, entity or model."""

import subprocess
import sys

import pytest

from custom_components.permear.core.fact import NamedEntity
from custom_components.permear.language.folders import TAGS, read_toml
from custom_components.permear.language.reading.lexicon import read, split
from custom_components.permear.language.reading.topics import MAX_PHRASE_WORDS
from tests.test_packaging import ROOT

ASKED = {
    "Noor is coeliac": ["Can I make lasagne for everyone?", "Which diets must we think of?"],
    "The plunger is behind the boiler": ["The sink is clogged again"],
    "The candles are in the sideboard": ["We have a power cut", "Stromausfall!"],
    "Ingrid's inhaler is in her coat": ["She is wheezing badly"],
    "The orchid wants rainwater only": [
        "Anything to know about the houseplants?",
        "We had a long drive back from the coast, everybody was grumpy, and then I nearly knocked the orchid over",
        "Tell me a joke. And is the orchid due?",
    ],
    "The study should be 21": ["Which temperature do we want?"],
    "The porch lamp is called the lighthouse": ["Turn on the porch light"],
    "Der Schornsteinfeger kommt im Oktober": ["Wann wird der Kamin gekehrt?"],
    "Die Winterreifen lagern bei Firma Okonkwo": ["Wo sind die Autoreifen?"],
    "A dedetização é feita em março": ["Apareceram formigas na despensa"],
    "O eletricista é o Valdir": ["Os disjuntores desarmaram de novo"],
}


async def test_a_fact_is_found_by_what_goes_with_it(memory):
    for text in ASKED:
        await memory.tell(text)
    for text, queries in ASKED.items():
        for query in queries:
            assert text in (await memory.ask(query))[:2], query


async def test_a_word_shared_by_chance_recalls_nothing(memory):
    for text in ASKED:
        await memory.tell(text)
    for query in (
        "Turn off the bedroom lamp",
        "Open the porch window",
        "Who invented candles?",
        "How old can a lighthouse keeper get?",
        "What is the population of Noor?",
        "Wer hat das Oktoberfest erfunden?",
        "Quem descobriu Marte em março?",
        "Thanks, I wanted only that one",
    ):
        assert await memory.ask(query) == [], query


async def test_the_telling_word_of_a_long_turn_is_kept(memory):
    await memory.tell("The orchid wants rainwater only")
    rambling = " ".join(read_toml("en", "topics")["common"].split()[:60])
    assert await memory.ask(f"I {rambling} the orchid") == ["The orchid wants rainwater only"]


async def test_forgetting_offers_a_fact_that_only_shares_a_word(memory):
    fact = await memory.tell("The porch lamp is called the lighthouse")
    words = "what is a lighthouse keeper"
    assert await memory.ask(words) == []
    assert (await memory.facts.which(words, None)).candidates == (fact,)


@pytest.mark.parametrize(
    ("name", "introduction", "question"),
    [
        ("Pickle", "Pickle is our six-year-old whippet", "Anything about the dog?"),
        ("Pickle", "The dog is called Pickle", "Anything about the dog?"),
        ("Tobi", "Unser Hund Tobi ist sechs", "Was weißt du über den Hund?"),
        ("Tobi", "A nossa cachorra Tobi tem seis anos", "O que você sabe do cachorro?"),
    ],
)
async def test_a_name_stands_for_its_kind_to_those_who_may_know(memory, name, introduction, question):
    await memory.tell(f"{name} bolts at gates")
    await memory.tell(introduction, owner="ada")
    await memory.restart()
    assert await memory.ask(question, "ada") == [introduction, f"{name} bolts at gates"]
    assert await memory.ask(question, "bo") == []


async def test_a_place_is_not_taken_for_a_name(memory):
    await memory.tell("Our dentist is in Ghent")
    await memory.tell("Ghent has a good market")
    assert await memory.ask("Who is the dentist?") == ["Our dentist is in Ghent"]


async def test_a_phone_number_is_not_about_the_phones(memory):
    await memory.set_entities([NamedEntity("device_tracker.work", "Phone"), NamedEntity("sensor.b", "Phone battery")])
    number = await memory.tell("The roofer's phone is (020) 555-0188")
    device = await memory.tell("I bought the phone on 2025-11-03")
    assert (number.entity_ids, device.entity_ids) == ((), ("device_tracker.work",))
    assert await memory.ask("Where is my mobile?") == [device.text]
    assert (await memory.ask("Whom can I contact?"))[:1] == [number.text]


async def test_facts_of_an_older_version_get_their_topics(memory):
    await memory.tell("Noor is coeliac")
    async with memory.database.transaction() as connection:
        await connection.execute("UPDATE fact_index SET concepts = ''")
    await memory.restart()
    assert await memory.ask("Is bread all right?") == []
    await memory.facts.relink()
    assert await memory.ask("Is bread all right?") == ["Noor is coeliac"]


def test_every_topic_has_words_in_every_language():
    structure = read_toml("reading", "topics")
    used = {*structure["within"], *structure["goes_with"]}
    for names in (*structure.pop("within").values(), *structure.pop("goes_with").values(), *structure.values()):
        used.update(names.split())
    for tag in TAGS:
        topics = read_toml(tag, "topics")["topics"]
        assert used <= topics.keys() | read_toml(tag, "lexicon")["concepts"].keys(), tag
        assert [p for each in topics.values() for p in each.split() if len(split(p)) > MAX_PHRASE_WORDS] == []


def test_the_topics_are_not_read_at_import():
    code = (
        "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]));"
        "import custom_components.permear.facts.store"
    )
    opened = subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True, text=True).stdout
    assert "lexicon.toml" in opened
    assert "topics.toml" not in opened


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("The boiler is due in October", "Tell me about the boiler"),
        ("The boiler is due in October", "What do you know about our furnace"),
        ("Der Trockner steht im Keller", "Erzähl mir was über den Trockner"),
        ("O freezer fica na garagem", "Me fala do freezer"),
        ("Ingrid takes naproxen for her sciatica", "Her back has gone again, what does she take?"),
        ("The mousetraps are in the sideboard", "Something gnawed through the cereal box"),
        ("Ingrid hat Heuschnupfen", "Sie niest schon den ganzen Tag"),
        ("O Valdir é alérgico a frutos do mar", "Quero fazer vatapá"),
    ],
)
async def test_a_thing_is_found_by_its_name_and_by_everyday_words(memory, text, query):
    await memory.tell("The orchid wants rainwater only")
    await memory.tell(text)
    assert await memory.ask(query) == [text]


@pytest.mark.parametrize(
    ("ours", "general"),
    [
        ("How old is our tortoise?", "How old can a tortoise get?"),
        ("I forgot the saffron, where is it?", "How do you grow crocuses for saffron?"),
        ("Put the comet on", "Who discovered the first comet?"),
    ],
)
async def test_a_word_recalls_in_talk_of_this_home_and_not_in_a_general_question(memory, ours, general):
    for text in ("The tortoise hatched in 2009", "The saffron is in the red jar", "The comet is the lamp by the sofa"):
        await memory.tell(text)
    assert len(await memory.ask(ours)) == 1
    assert await memory.ask(general) == []


async def test_a_nickname_makes_a_question_one_about_this_home(memory):
    await memory.set_entities([NamedEntity("switch.dehumidifier", "Dehumidifier", ("the camel",))])
    await memory.tell(fact := "The dehumidifier stops when its bucket fills")
    assert await memory.ask("Why has the camel gone quiet?") == [fact]
    assert await memory.ask("How long can a camel go without water?") == []


async def test_an_alias_leads_to_facts_about_its_kind_of_thing(memory):
    await memory.set_entities([NamedEntity("sensor.van", "Caravan battery", ("Gertrude",))])
    await memory.tell("The motorhome is insured until May")
    assert await memory.ask("We are taking Gertrude out") == ["The motorhome is insured until May"]


@pytest.mark.parametrize(
    "text", ["I turn in at ten", "We hit the sack early", "Ich haue mich aufs Ohr", "Eu me recolho às dez"]
)
def test_idioms_for_going_to_bed_mean_sleep(text):
    assert any("sleep" in word.concepts for word in read(text))


async def test_a_greeting_neither_recalls_nor_hides_a_fact(memory):
    await memory.tell("The bins go out in the morning")
    await memory.tell("The boiler is due in October")
    assert await memory.ask("Good morning") == []
    assert await memory.ask("Good morning, how is the boiler?") == ["The boiler is due in October"]
