"""The facts' vectors in memory. Importing this needs the optional requirements, and everything in it blocks."""

from collections.abc import Collection, Mapping
from itertools import chain

import numpy as np

from ..language.folders import read_toml
from .encoder import Encoder, Floats

# A query is compared with the mean of so many off-topic sentences, as a single one may share a word with it.
NEAREST_OFF_TOPIC = 6

# By model. They take seconds to embed, and every change of an option loads the model again.
_off_topic: dict[str, Floats] = {}


class Vectors:
    """A matrix with a row for each fact. Ten thousand rows are searched in milliseconds, so it needs no index."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.model = encoder.fingerprint
        self.is_multilingual = encoder.is_multilingual
        if self.model not in _off_topic:
            sentences = chain.from_iterable(read_toml("reading", "off_topic").values())
            _off_topic[self.model] = np.array([encoder.encode(sentence) for sentence in sentences])
        # Replaced as a pair, so that a search in another thread never sees half of a change.
        self._rows = np.empty(0, np.int64), np.empty((0, encoder.dimensions), np.float32)

    def embed(self, passages: Mapping[int, str]) -> dict[int, bytes]:
        """Return vectors as they are stored."""
        return {fact_id: self._encoder.encode(text).astype("<f2").tobytes() for fact_id, text in passages.items()}

    def put(self, stored: Mapping[int, bytes]) -> None:
        ids, matrix = self._rows
        others = ~np.isin(ids, list(stored))
        new = np.frombuffer(b"".join(stored.values()), "<f2").reshape(-1, matrix.shape[1])
        self._rows = np.append(ids[others], np.fromiter(stored, np.int64)), np.vstack((matrix[others], new))

    def drop(self, fact_ids: Collection[int]) -> None:
        ids, matrix = self._rows
        others = ~np.isin(ids, list(fact_ids))
        self._rows = ids[others], matrix[others]

    def likeness(self, query: str, hidden: Collection[int]) -> tuple[dict[int, float], float]:
        """Return how like a query each fact is that is not hidden, and how like it the nearest off-topic talk is."""
        ids, matrix = self._rows
        asked, shown = self._encoder.encode(query), ~np.isin(ids, list(hidden))
        off_topic = np.sort(_off_topic[self.model] @ asked)[-NEAREST_OFF_TOPIC:].mean()
        return dict(zip(ids[shown].tolist(), (matrix @ asked)[shown].tolist(), strict=True)), float(off_topic)
