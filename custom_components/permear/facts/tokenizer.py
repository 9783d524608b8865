"""Turning a text into an embedding model's token ids. Importing this needs the optional requirements, and it blocks."""

import json
import re
import unicodedata
from array import array
from collections.abc import Callable
from copy import copy
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, Truncation
from tokenizers.models import Unigram

# What the models were trained on. A longer passage loses its end.
MAX_TOKENS = 128

_UNIGRAM_VOCABULARY = re.compile(rb'"vocab"\s*:\s*\[')
_ENTRY = re.compile(rb'\s*\[\s*("(?:[^"\\]|\\.)*")\s*,([^\]]+)\]\s*,?')
_WORD_START = "\N{LOWER ONE EIGHTH BLOCK}"


def load_tokenizer(file: Path) -> Callable[[str], list[int]]:
    """Read a `tokenizer.json`."""
    source = file.read_bytes()
    if vocabulary := _UNIGRAM_VOCABULARY.search(source):
        return _SmallUnigram(source, vocabulary.end()).ids
    whole = Tokenizer.from_str(source.decode()).compile()
    return lambda text: whole.encode(text, padding=None, truncation=Truncation(max_length=MAX_TOKENS)).ids


def _hash(piece: str) -> int:
    """Hash its UTF-8. As strings, "sk" and "歳" have the same bytes, and so the same hash."""
    return hash(piece.encode())


class _SmallUnigram:
    """Hands the library, for each text, only the pieces that occur in it.

    Given all 250,000 pieces of the multilingual model, it takes 350 MB. Their hashes and scores take 6 MB.
    """

    def __init__(self, source: bytes, start: int) -> None:
        hashes, self._scores = array("q"), array("d")
        self._longest, end = 0, start
        # One entry at a time: parsing the list in one call would hold up the event loop, and take 60 MB.
        while entry := _ENTRY.match(source, end):
            piece = json.loads(entry[1])
            hashes.append(_hash(piece))
            self._scores.append(float(entry[2]))
            self._longest, end = max(self._longest, len(piece)), entry.end()
        self._ids = np.argsort(hashes)
        self._hashes = np.asarray(hashes)[self._ids]
        rest = json.loads(source[:start] + source[end:])
        self._unknown: int = rest["model"]["unk_id"]
        rest["model"] |= {"vocab": [["<unk>", 0]], "unk_id": 0}
        self._steps = Tokenizer.from_str(json.dumps(rest | {"added_tokens": []}))
        self._opening, self._closing = self._steps.compile().encode("", padding=None).ids

    def ids(self, text: str) -> list[int]:
        found = self._pieces_in(text)
        tokenizer = copy(self._steps)
        tokenizer.model = Unigram([("<unk>", 0), *((piece, self._scores[i]) for piece, i in found.items())], 0)
        ids = [self._unknown, *found.values()]
        chosen = tokenizer.compile().encode(text, add_special_tokens=False, padding=None).ids[: MAX_TOKENS - 2]
        return [self._opening, *(ids[place] for place in chosen), self._closing]

    def _pieces_in(self, text: str) -> dict[str, int]:
        # The library does not show its normalised text. That differs from this only around invisible characters.
        words = [_WORD_START + word for word in unicodedata.normalize("NFKC", text).split()[:MAX_TOKENS]]
        parts = list(
            {
                word[start : start + length]
                for word in (_WORD_START, *words)
                for start in range(len(word))
                for length in range(1, min(self._longest, len(word) - start) + 1)
            }
            - {"<unk>"}
        )
        hashes = np.fromiter(map(_hash, parts), np.int64)
        places = np.searchsorted(self._hashes, hashes) % len(self._hashes)
        return {parts[i]: int(self._ids[places[i]]) for i in np.flatnonzero(self._hashes[places] == hashes)}
