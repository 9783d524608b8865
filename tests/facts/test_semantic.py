from dataclasses import replace

import pytest

from custom_components.permear.core.fact import SemanticUnavailableError
from custom_components.permear.facts.encoder import Encoder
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
    assert (await memory.ask(QUERY), await memory.ask("violin")) == ([], [FACT])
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
    assert await memory.ask("violin") == [FACT]
