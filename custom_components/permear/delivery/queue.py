"""What a target gets next: the gravest first, then the oldest."""

from collections.abc import Iterable

from ..core.clock import MINUTE
from ..core.engine.message import Message

# Messages that have waited this long go out together.
LATE = 15 * MINUTE
# Telegram takes about twenty messages a minute. More hazards than this go several at once, to leave room for worse.
FLOOD = 10
_HAZARDS_AT_ONCE = 25
_URGENT = 2


def next_batch(waiting: Iterable[Message], now: float, *, may_merge: bool) -> list[Message]:
    """Return the messages that make the next notification."""
    queue = sorted(waiting, key=lambda message: (-_gravity(message, now), not message.is_hazard, message.id))
    if not queue or not may_merge:
        return queue[:1]
    first = queue[0]
    if _is_late(first, now):
        return [message for message in queue if _is_late(message, now)]
    peers = [message for message in queue if message.is_hazard and message.gravity == first.gravity]
    return peers[:_HAZARDS_AT_ONCE] if len(peers) > FLOOD else [first]


def _gravity(message: Message, now: float) -> int:
    """Put an alarm that ended long ago behind every hazard that goes on."""
    return min(message.gravity, _URGENT) if _is_late(message, now) else message.gravity


def _is_late(message: Message, now: float) -> bool:
    return now - message.at > LATE and (message.is_over or not message.is_hazard)
