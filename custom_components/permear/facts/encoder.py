"""A BERT sentence encoder in numpy, since neither PyTorch nor ONNX Runtime has wheels for Home Assistant OS.

Importing this needs the optional requirements, and everything in it blocks.
"""

import hashlib
import json
import math
import os
import weakref
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from .tokenizer import load_tokenizer

type Floats = NDArray[np.float32]

_WORD_TABLE = "embeddings.word_embeddings.weight"
# Models for one language have about 30,000 tokens.
_FEWEST_MULTILINGUAL_TOKENS = 100_000


class _WordTable:
    """Reads each token's row from the file when it is needed. The table is 384 MB of the multilingual model's 471.

    The library reads all of a table to return one row, and a mapped file that is overwritten would kill the process.
    """

    def __init__(self, file: Path) -> None:
        self._file = os.open(file, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        header_size = int.from_bytes(os.read(self._file, 8), "little")
        table = json.loads(os.read(self._file, header_size))[_WORD_TABLE]
        self._type = np.dtype({"F16": "<f2", "F32": "<f4"}[table["dtype"]])
        self._start: int = 8 + header_size + table["data_offsets"][0]
        self._row_size: int = table["shape"][1] * self._type.itemsize
        self.size: int = table["shape"][0]

    def rows(self, ids: Sequence[int]) -> Floats:
        read = b"".join(os.pread(self._file, self._row_size, self._start + row * self._row_size) for row in ids)
        return np.frombuffer(read, self._type).reshape(len(ids), -1).astype(np.float32)


class Encoder:
    """Turns a text into a vector of length 1."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        if (config["model_type"], config["hidden_act"]) != ("bert", "gelu"):
            raise ValueError("only BERT models are supported")
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._tokenize = load_tokenizer(folder / "tokenizer.json")
        with safe_open(folder / "model.safetensors", "numpy") as file:
            names = sorted(set(file.keys()) - {_WORD_TABLE})
            self._weights: dict[str, Floats] = {name: np.asarray(file.get_tensor(name), np.float32) for name in names}
        self._words = _WordTable(folder / "model.safetensors")
        self.is_multilingual = self._words.size >= _FEWEST_MULTILINGUAL_TOKENS
        digest = hashlib.sha256()
        for weights in self._weights.values():
            digest.update(weights.data)
        # Vectors of different models cannot be compared.
        self.fingerprint = digest.hexdigest()[:16]
        # Also shows now, not at the first question, whether the files belong together.
        self.dimensions = len(self.encode(""))

    def encode(self, text: str) -> Floats:
        ids = self._tokenize(text)
        states = self._norm(
            self._words.rows(ids)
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
