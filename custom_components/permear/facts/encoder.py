"""A BERT sentence encoder in numpy, since neither PyTorch nor ONNX Runtime has wheels for Home Assistant OS.

Importing this needs the optional requirements, and everything in it blocks.
"""

import hashlib
import json
import math
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer, Truncation

type Floats = NDArray[np.float32]

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
# What the model was trained on. A longer passage loses its end.
MAX_TOKENS = 128


def download(folder: Path) -> None:
    """Fetch the model, unless it is there already: after the first time, nothing is contacted."""
    if not all((folder / name).is_file() for name in FILES):
        snapshot_download(MODEL, local_dir=folder, allow_patterns=list(FILES), token=False)


class Encoder:
    """Turns a text into a vector of length 1."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        if (config["model_type"], config["hidden_act"]) != ("bert", "gelu"):
            raise ValueError("only BERT models are supported")
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        weights = load_file(folder / "model.safetensors")
        self._weights: dict[str, Floats] = {name: np.asarray(array, np.float32) for name, array in weights.items()}
        with (folder / "model.safetensors").open("rb") as file:
            # Vectors of different models cannot be compared.
            self.fingerprint = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        # Also shows now, not at the first question, whether the files belong together.
        self.dimensions = len(self.encode(""))

    def encode(self, text: str) -> Floats:
        ids = self._tokenizer.encode(text, padding=None, truncation=Truncation(max_length=MAX_TOKENS)).ids
        states = self._norm(
            self._weights["embeddings.word_embeddings.weight"][ids]
            + self._weights["embeddings.position_embeddings.weight"][: len(ids)]
            + self._weights["embeddings.token_type_embeddings.weight"][0],
            "embeddings",
        )
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._dense(self._attend(states, f"{layer}.attention.self"), f"{layer}.attention.output.dense")
            states = self._norm(states + attended, f"{layer}.attention.output")
            widened = _gelu(self._dense(states, f"{layer}.intermediate.dense"))
            states = self._norm(states + self._dense(widened, f"{layer}.output.dense"), f"{layer}.output")
        mean = states.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)

    def _attend(self, states: Floats, name: str) -> Floats:
        query, key, value = (
            self._dense(states, f"{name}.{part}").reshape(len(states), self._heads, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / math.sqrt(query.shape[-1])
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Floats = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _dense(self, states: Floats, name: str) -> Floats:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled: Floats = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(x: Floats) -> Floats:
    """Approximate by tanh, since numpy has no error function."""
    return np.asarray(0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))), np.float32)
