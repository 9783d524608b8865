from dataclasses import replace
from itertools import islice, product

import pytest

from custom_components.permear.core.fact import SemanticUnavailableError
from custom_components.permear.facts.encoder import Encoder
from custom_components.permear.facts.semantic import blend, load
from tests.embedding_models import FACT, QUERY, python


async def vector_count(memory):
    return (await memory.database.fetch("SELECT count(*) FROM fact_vectors"))[0][0]


def test_the_forward_pass_gives_what_onnx_runtime_does(english):
    expected = [0.04258, 0.02577, -0.04825, 0.00458, 0.05091]
    assert Encoder(english).encode("The window is open.")[:5].tolist() == pytest.approx(expected, abs=1e-3)


@pytest.mark.model
def test_the_multilingual_forward_pass_gives_what_pytorch_does(multilingual):
    expected = [0.01227, -0.04484, -0.02249, 0.0702, 0.01612]
    assert Encoder(multilingual).encode("Das Fenster ist offen.")[:5].tolist() == pytest.approx(expected, abs=1e-3)


def test_nothing_of_the_model_is_imported_until_it_is_switched_on():
    loaded = python("import sys, custom_components.permear.facts.store; print(*sys.modules)").split()
    assert {"tokenizers", "safetensors", "huggingface_hub"}.isdisjoint(loaded)


async def test_older_facts_are_found_by_meaning_once_filled_in_and_after_a_restart(memory, english):
    await memory.tell(FACT)
    for number in range(20):
        await memory.tell(f"Box {number} is full")
    await memory.facts.enable_semantic(english)
    assert (await memory.ask(QUERY), await memory.ask("ale")) == ([], [FACT])
    await memory.facts.backfill()
    assert await memory.ask(QUERY) == [FACT]
    await memory.restart()
    await memory.facts.enable_semantic(english)
    assert await memory.ask(QUERY) == [FACT]
    assert await memory.ask("What is the capital of Peru?") == []
    await memory.restart()
    assert await memory.ask(QUERY) == []


async def test_a_vector_follows_its_fact_through_privacy_editing_and_forgetting(memory, english):
    await memory.facts.enable_semantic(english)
    fact = await memory.tell(FACT, owner="owner")
    assert (await memory.ask(QUERY, "owner"), await memory.ask(QUERY)) == ([FACT], [])
    await memory.facts.edit(replace(fact, text="The tulips bloom early"), "owner")
    assert (await memory.ask(QUERY, "owner"), await vector_count(memory)) == ([], 1)
    await memory.facts.forget([fact.id], "owner")
    assert await vector_count(memory) == 0


@pytest.mark.parametrize("broken", ["config.json", "tokenizer.json", "model.safetensors"])
async def test_a_model_that_cannot_load_says_so_and_words_still_work(memory, english, tmp_path, broken):
    for file in english.glob("*.*"):
        if file.name != broken:
            (tmp_path / file.name).symlink_to(file)
    (tmp_path / broken).write_text("{}")
    await memory.tell(FACT)
    with pytest.raises(SemanticUnavailableError, match=str(tmp_path)):
        await memory.facts.enable_semantic(tmp_path)
    assert await memory.ask("ale") == [FACT]


HOME = (
    FACT,
    "Our tortoise hibernates from November",
    "The spare key is under the blue pot",
    "Nora is allergic to walnuts",
    "The tulips bloom early",
)
OFF_TOPIC = (
    "Which country has the most islands?",
    "Who built the pyramids?",
    "What is nine squared?",
    "How long do sharks live?",
    "Nice to meet you",
    "Wer hat das Radio erfunden?",
)


@pytest.mark.parametrize("others", [0, 120])
async def test_nothing_is_recalled_when_nothing_fits_among_few_facts_or_many(memory, english, others):
    await memory.facts.enable_semantic(english)
    assert await memory.ask(QUERY) == []
    things = product(
        ("red", "old", "small", "new"),
        ["tent", "atlas", "kite", "vase", "wok", "scarf", "globe", "drill", "flask", "rug"],
    )
    for (sort, thing), place in islice(product(things, ("chest", "crate", "wardrobe")), others):
        await memory.tell(f"The {place} holds a {sort} {thing}")
    for text in HOME:
        await memory.tell(text)
    assert {query: found for query in OFF_TOPIC if (found := await memory.ask(query))} == {}
    assert await memory.ask(QUERY) == [FACT]


def test_what_the_words_found_stands_and_else_a_general_question_finds_nothing(english):
    vectors, query = load(english), "Which river is the longest in Africa?"
    vectors.put(vectors.embed({1: "The longest screws are in the toolbox", 2: "The tulips bloom early"}))
    assert list(blend(query, {1: 1.0}, vectors, ())) == [1]
    assert blend(query, {}, vectors, ()) == {}


async def test_a_private_fact_does_not_change_what_others_recall(memory, english):
    await memory.facts.enable_semantic(english)
    await memory.tell(FACT)
    await memory.tell("The homebrew takes Nora a month", owner="nora")
    assert await memory.ask(QUERY) == [FACT]


@pytest.mark.model
async def test_the_multilingual_model_finds_by_meaning_within_and_across_languages(memory, multilingual):
    dog, tulips = "El perro come a las siete", "As tulipas florescem cedo"
    for text in (dog, tulips, *HOME[2:4]):
        await memory.tell(text)
    await memory.facts.enable_semantic(multilingual)
    await memory.facts.backfill()
    for query in ("¿Cuándo hay que alimentar a la mascota?", "Quand mange le chien ?"):
        assert await memory.ask(query) == [dog]
    assert await memory.ask("Wann blühen die Blumen?") == [tulips]
    assert await memory.ask("Wer hat das Radio erfunden?") == []
