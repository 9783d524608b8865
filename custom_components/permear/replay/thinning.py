"""Leaving out the readings that cannot matter to a watch on a limit, which are nearly all of a sensor's."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from math import inf

from ..core.clock import HOUR
from ..core.entity import number_in
from .player import Row

# The engine doubts a leap until the next reading agrees, so it needs a few on either side of a crossing.
_AROUND = 3


@dataclass(slots=True)
class _Sensor:
    side: object = None
    owed: int = 0
    kept_at: float = -inf
    latest: deque[int] = field(default_factory=lambda: deque(maxlen=_AROUND))


def thinned(rows: Iterable[Row], limits: Mapping[str, Sequence[float]]) -> Iterator[Row]:
    """Of entities with sorted `limits`, keep the rows around each crossing and one an hour. Reads `rows` twice."""
    sensors, kept = {entity_id: _Sensor() for entity_id in limits}, bytearray()
    for position, (at, entity_id, state) in enumerate(rows):
        if (sensor := sensors.get(entity_id)) is None:
            kept.append(True)
            continue
        value, own = number_in(state), limits[entity_id]
        side = state if value is None else (bisect_left(own, value), bisect_right(own, value))
        if side != sensor.side:
            sensor.side, sensor.owed = side, _AROUND
            for earlier in sensor.latest:
                kept[earlier] = True
        kept.append(sensor.owed > 0 or at - sensor.kept_at >= HOUR)
        if kept[position]:
            sensor.owed, sensor.kept_at = max(sensor.owed - 1, 0), at
        sensor.latest.append(position)
    return compress(rows, kept)
