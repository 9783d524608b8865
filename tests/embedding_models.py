"""Embedding models for tests. They are downloaded once, in another process since tests have no network."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from custom_components.permear.facts.model_files import EmbeddingModel

ROOT = Path(__file__).parents[1]
MODELS = ROOT / ".models"
FACT, QUERY = "The ale ferments for two weeks", "How long does the homebrew take?"


def python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def downloaded(model):
    """Download a model as switching the option on does."""
    python(
        "from custom_components.permear.facts.model_files import *;"
        f"download(EmbeddingModel({model.value!r}), Path({str(MODELS)!r}))"
    )
    return MODELS / model.hub_name


def link_files(source, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for file in source.glob("[a-z]*"):
        (folder / file.name).symlink_to(file)
    return folder


def write_mirrored(source, folder):
    """Write a model that is as good as another, but whose vectors all point the opposite way. It has half floats."""
    link_files(source, folder)
    weights = load_file(source / "model.safetensors")
    last = json.loads((source / "config.json").read_text())["num_hidden_layers"] - 1
    for part in ("weight", "bias"):
        weights[f"encoder.layer.{last}.output.LayerNorm.{part}"] *= -1
    (folder / "model.safetensors").unlink()
    save_file({name: array.astype(np.float16) for name, array in weights.items()}, folder / "model.safetensors")


@pytest.fixture(scope="session")
def english():
    return downloaded(EmbeddingModel.ENGLISH)


@pytest.fixture(scope="session")
def multilingual():
    """The whole of it is 480 MB, so only tests that are marked `model` use this."""
    return downloaded(EmbeddingModel.MULTILINGUAL)


@pytest.fixture(scope="session")
def multilingual_tokenizer():
    name = EmbeddingModel.MULTILINGUAL.hub_name
    if not (file := MODELS / name / "tokenizer.json").is_file():
        python(
            "from huggingface_hub import hf_hub_download;"
            f"hf_hub_download('sentence-transformers/{name}', {file.name!r}, local_dir={str(file.parent)!r})"
        )
    return file
