"""The facts' vectors in memory. Importing this needs the optional requirements, and everything in it blocks."""

from collections.abc import Collection, Mapping

import numpy as np

from .encoder import Encoder


class Vectors:
    """A matrix with a row for each fact. Ten thousand rows are searched in milliseconds, so it needs no index."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.model = encoder.fingerprint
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

    def similarities(self, query: str) -> dict[int, float]:
        ids, matrix = self._rows
        return dict(zip(ids.tolist(), (matrix @ self._encoder.encode(query)).tolist(), strict=True))
