import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from custom_components.permear.core.fact import SemanticUnavailableError
from custom_components.permear.facts.encoder import Encoder

ROOT = Path(__file__).parents[2]
FACT, QUERY = "The violin is tuned before each concert", "Who plays the fiddle?"


def python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def model():
    """Download the model as switching the option on does, in another process since tests have no network."""
    folder = ROOT / ".models" / "embedding"
    python(
        "from pathlib import Path; from custom_components.permear.facts.semantic import load;"
        f"load(Path({str(folder)!r}), download=True)"
    )
    return folder


async def vector_count(memory):
    return (await memory.database.fetch("SELECT count(*) FROM fact_vectors"))[0][0]


def test_the_forward_pass_gives_what_onnx_runtime_does(model):
    expected = [0.04258, 0.02577, -0.04825, 0.00458, 0.05091]
    assert Encoder(model).encode("The window is open.")[:5].tolist() == pytest.approx(expected, abs=1e-3)


def test_nothing_of_the_model_is_imported_until_it_is_switched_on():
    loaded = python("import sys, custom_components.permear.facts.store; print(*sys.modules)").split()
    assert {"tokenizers", "safetensors", "huggingface_hub"}.isdisjoint(loaded)


async def test_older_facts_are_found_by_meaning_once_filled_in_and_after_a_restart(memory, model):
    await memory.tell(FACT)
    for number in range(20):
        await memory.tell(f"Box {number} is full")
    await memory.facts.enable_semantic(model, download=True)
    assert (await memory.ask(QUERY), await memory.ask("violin")) == ([], [FACT])
    await memory.facts.backfill()
    assert await memory.ask(QUERY) == [FACT]
    await memory.restart()
    await memory.facts.enable_semantic(model, download=False)
    assert await memory.ask(QUERY) == [FACT]
    assert await memory.ask("What is the capital of Peru?") == []
    await memory.restart()
    assert await memory.ask(QUERY) == []


async def test_a_vector_follows_its_fact_through_privacy_editing_and_forgetting(memory, model):
    await memory.facts.enable_semantic(model, download=False)
    fact = await memory.tell(FACT, owner="owner")
    assert (await memory.ask(QUERY, "owner"), await memory.ask(QUERY)) == ([FACT], [])
    await memory.facts.edit(replace(fact, text="The tulips bloom early"), "owner")
    assert (await memory.ask(QUERY, "owner"), await vector_count(memory)) == ([], 1)
    await memory.facts.forget([fact.id], "owner")
    assert await vector_count(memory) == 0


@pytest.mark.parametrize("broken", ["config.json", "tokenizer.json", "model.safetensors"])
async def test_a_model_that_cannot_load_says_so_and_words_still_work(memory, model, tmp_path, broken):
    for file in model.glob("*.*"):
        if file.name != broken:
            (tmp_path / file.name).symlink_to(file)
    (tmp_path / broken).write_text("{}")
    await memory.tell(FACT)
    with pytest.raises(SemanticUnavailableError, match=str(tmp_path)):
        await memory.facts.enable_semantic(tmp_path, download=False)
    assert await memory.ask("violin") == [FACT]
